"""Which key does what for this player, and how keys are named."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from textual import events
from textual.binding import Binding, BindingType

from minesweeper_textual.language.translation import tr, trc
from minesweeper_textual.ui.input.commands import COMMANDS, Command, Scope, commands_on

_KEY_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "delete": "Del"}
_BARE_MODIFIER = re.compile(r"(.+\+)?((left|right|iso)_\w+|(caps|num|scroll)_lock)")
# What the same keys type on a Russian or Ukrainian keyboard.
_CYRILLIC = "йцукенгшщзфывапролдячсмитьі"
_LATIN = "qwertyuiopasdfghjklzxcvbnms"
_SAME_KEY = str.maketrans(
    _CYRILLIC + _CYRILLIC.upper() + "\u0445\u044a\u0457", _LATIN + _LATIN.upper() + "[]]"
)


def key_of(event: events.Key) -> str:
    """A printable key is its character, whatever the keyboard protocol calls it."""
    plain = event.is_printable and not event.key.startswith(("ctrl+", "alt+", "super+"))
    return event.character if plain and event.character and event.character != " " else event.key


def textual_key(key: str) -> str:
    """Textual's name for a key, such as ``question_mark``."""
    return "comma" if key == "," else next(iter(Binding.make_bindings([(key, "")]))).key


def bindings_on(scope: Scope) -> list[BindingType]:
    """With their default keys. They come before those of a table or a list that has the focus."""
    return [
        Binding(
            _listed(COMMANDS[name].keys.split(), name), f"command({name!r})", id=name, priority=True
        )
        for name in commands_on(scope)
    ]


def _listed(keys: list[str], command: str) -> str:
    """A binding must have a key, so a command with none gets one that no keyboard sends."""
    return ",".join(map(textual_key, keys)) or f"no_key_for_{command}"


def latin_key(key: str) -> str:
    """What the same key would type on a Latin layout, where that is known."""
    return unicodedata.normalize("NFKC", key).translate(_SAME_KEY)


def is_bindable(key: object) -> bool:
    """Shift alone is a key to some terminals, and Ctrl+C and Ctrl+Q always keep their meanings."""
    reserved = ("", "ctrl+c", "ctrl+q")
    return isinstance(key, str) and key not in reserved and not _BARE_MODIFIER.fullmatch(key)


def is_foreign_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha() and not unicodedata.name(key, "").startswith("LATIN")


def key_name(key: str) -> str:
    if len(key) == 1:
        return key
    return "+".join(map(_name_of_part, key.split("+")))


def _name_of_part(part: str) -> str:
    translated = {
        "space": trc("key", "Space"),
        "enter": trc("key", "Enter"),
        "up": trc("key", "Up"),
        "down": trc("key", "Down"),
        "left": trc("key", "Left"),
        "right": trc("key", "Right"),
    }
    return translated.get(part) or _KEY_NAMES.get(part, part.title())


class Keymap:
    def __init__(self, remapped: Mapping[str, list[str]]) -> None:
        self.remapped = {
            name: list(filter(is_bindable, keys))
            for name, keys in remapped.items()
            if name in COMMANDS and isinstance(keys, list)
            if not keys or any(map(is_bindable, keys))
        }
        # A default key that a remapped command has taken is no longer its first owner's.
        taken = {
            (scope, key)
            for name, keys in self.remapped.items()
            for scope in COMMANDS[name].scope
            for key in keys
        }
        self._keys = {
            name: [
                key
                for key in command.keys.split()
                if not any((scope, key) in taken for scope in command.scope)
            ]
            for name, command in COMMANDS.items()
        } | self.remapped
        self._commands = {
            (scope, key): name
            for name, keys in self._keys.items()
            for scope in COMMANDS[name].scope
            for key in keys
        }

    def keys(self, command: str) -> list[str]:
        return self._keys[command]

    def name(self, command: str) -> str:
        """The command's first key, as it is shown."""
        keys = self.keys(command)
        return key_name(keys[0]) if keys else ""

    def names(self, command: str) -> str:
        return ", ".join(map(key_name, self.keys(command))) or tr("(no key)")

    @property
    def for_textual(self) -> dict[str, str]:
        changed = (name for name in COMMANDS if self.keys(name) != COMMANDS[name].keys.split())
        return {name: _listed(self.keys(name), name) for name in changed}

    def meant(self, scope: Scope, key: str) -> str:
        """A key that means nothing is read as if on a Latin layout, and then without Caps Lock."""
        readings = (key, latin_key(key), latin_key(key).lower())
        return next((each for each in readings if (scope, each) in self._commands), key)

    def command(self, scope: Scope, key: str) -> str | None:
        return self._commands.get((scope, self.meant(scope, key)))

    def is_bound(self, key: str) -> bool:
        return any((scope, key) in self._commands for scope in Scope)

    def rivals(self, command: str, key: str) -> Iterator[Command]:
        """The other commands that use a key on any of this command's screens."""
        for other in COMMANDS.values():
            shares_a_screen = other.scope & COMMANDS[command].scope
            if other.id != command and shares_a_screen and key in self.keys(other.id):
                yield other

    def with_key(self, command: str, key: str) -> "Keymap":
        """Give a command this key alone, and take it from its rivals."""
        taken = {
            rival.id: [other for other in self.keys(rival.id) if other != key]
            for rival in self.rivals(command, key)
        }
        return Keymap(self.remapped | taken | {command: [key]})
