"""Every key. Help, key bars and remapping are all built from this one table."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Flag, auto

from textual import events


class Scope(Flag):
    """The screens on which a command works."""

    GAME = auto()
    PUZZLE = auto()
    REVIEW = auto()
    LEADERBOARD = auto()
    HISTORY = auto()
    PROGRESS = auto()


_BOARDS = Scope.GAME | Scope.PUZZLE
_LISTS = Scope.LEADERBOARD | Scope.HISTORY
_TABBED = Scope.LEADERBOARD | Scope.PROGRESS
_ALL = _BOARDS | _LISTS | _TABBED | Scope.REVIEW


@dataclass(frozen=True)
class Command:
    id: str
    """Stored with remapped keys, and the name of the screen's action."""
    label: str
    keys: str
    scope: Scope = Scope.GAME


COMMANDS = {
    command.id: command
    for command in (
        Command("open", "Open, or chord", "space enter", _BOARDS),
        Command("flag", "Flag", "f", _BOARDS),
        Command("flag_mode", "Flag mode", "F"),
        Command("up", "Up", "up k", _BOARDS | _LISTS),
        Command("down", "Down", "down j", _BOARDS | _LISTS),
        Command("left", "Left", "left h", _BOARDS),
        Command("right", "Right", "right l", _BOARDS),
        Command("jump_up", "Five up", "K shift+up", _BOARDS),
        Command("jump_down", "Five down", "J shift+down", _BOARDS),
        Command("jump_left", "Five left", "H shift+left", _BOARDS),
        Command("jump_right", "Five right", "L shift+right", _BOARDS),
        Command("top_edge", "Top edge", "pageup g", _BOARDS),
        Command("bottom_edge", "Bottom edge", "pagedown G", _BOARDS),
        Command("left_edge", "Left edge", "home 0", _BOARDS),
        Command("right_edge", "Right edge", "end $", _BOARDS),
        Command("next_number", "Next unfinished number", "tab", _BOARDS),
        Command("previous_number", "Previous unfinished number", "shift+tab", _BOARDS),
        Command("new_game", "New game", "n f2"),
        Command("retry", "Same board again", "r"),
        Command("pause", "Pause, continue", "p"),
        Command("beginner", "Beginner", "1", Scope.GAME | _TABBED),
        Command("intermediate", "Intermediate", "2", Scope.GAME | _TABBED),
        Command("expert", "Expert", "3", Scope.GAME | _TABBED),
        Command("custom", "Custom size", "4", Scope.GAME | _TABBED),
        Command("daily", "Daily board", "d", Scope.GAME | Scope.LEADERBOARD),
        Command("mode", "Change mode", "M", Scope.GAME | _TABBED),
        Command("hint", "Hint", "i", _BOARDS),
        Command("odds", "Odds", "o", Scope.GAME | Scope.REVIEW),
        Command("undo", "Undo", "u"),
        Command("watch", "Watch the solver", "w"),
        Command("play", "Play, pause", "space p", Scope.REVIEW),
        Command("step_forward", "Next move", "right l", Scope.REVIEW),
        Command("step_back", "Previous move", "left h", Scope.REVIEW),
        Command("next_mark", "Next mark", "] tab", Scope.REVIEW),
        Command("previous_mark", "Previous mark", "[ shift+tab", Scope.REVIEW),
        Command("to_start", "To the start", "home", Scope.REVIEW),
        Command("to_end", "To the end", "end", Scope.REVIEW),
        Command("try_again", "Try a mistake again", "t", Scope.REVIEW),
        Command("faster", "Faster", "+ =", Scope.GAME | Scope.REVIEW),
        Command("slower", "Slower", "-", Scope.GAME | Scope.REVIEW),
        Command("next_puzzle", "Next position", "n", Scope.PUZZLE),
        Command("review", "Review", "v", Scope.GAME | _LISTS),
        Command("share", "Share, export", "e", Scope.GAME | Scope.REVIEW),
        Command("next_board", "Next board", "right l", _TABBED),
        Command("previous_board", "Previous board", "left h", _TABBED),
        Command("sort", "Sort by time or 3BV/s", "s", Scope.LEADERBOARD),
        Command("only_mine", "Only mine", "m", Scope.LEADERBOARD),
        Command("best_per_player", "Best per player", "p", Scope.LEADERBOARD),
        Command("no_flag", "No-flag games", "f", Scope.LEADERBOARD),
        Command("this_week", "This week", "w", Scope.LEADERBOARD),
        Command("next_page", "Next page", "]", _LISTS),
        Command("previous_page", "Previous page", "[", _LISTS),
        Command("delete", "Delete my entry", "x delete", Scope.LEADERBOARD),
        Command("rename", "Change name", "c", Scope.GAME | Scope.LEADERBOARD),
        Command("best_times", "Best times", "b"),
        Command("history", "History", "y"),
        Command("progress", "Progress", "s", Scope.GAME | Scope.HISTORY),
        Command("menu", "Menu", "m escape"),
        Command("back", "Back", "escape b", _ALL & ~Scope.GAME),
        Command("help", "Help", "? f1", _ALL),
        Command("quit", "Quit", "q", _ALL),
        Command("suspend", "Suspend", "ctrl+z", _ALL),
    )
}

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
    return "+".join(_KEY_NAMES.get(part, part.title()) for part in key.split("+"))


class Keymap:
    def __init__(self, remapped: Mapping[str, list[str]]) -> None:
        self.remapped = {
            name: list(filter(is_bindable, keys))
            for name, keys in remapped.items()
            if name in COMMANDS and isinstance(keys, list)
            if not keys or any(map(is_bindable, keys))
        }
        # Remapped commands come last, so that they win any key which is also a default.
        order = sorted(COMMANDS.values(), key=lambda command: command.id in self.remapped)
        self._commands = {
            (scope, key): command.id
            for command in order
            for scope in command.scope
            for key in self.keys(command.id)
        }

    def keys(self, command: str) -> list[str]:
        return self.remapped.get(command, COMMANDS[command].keys.split())

    def name(self, command: str) -> str:
        """The command's first key, as it is shown."""
        keys = self.keys(command) if command in COMMANDS else []
        return key_name(keys[0]) if keys else ""

    def names(self, command: str) -> str:
        return ", ".join(map(key_name, self.keys(command))) or "(no key)"

    def command(self, scope: Scope, key: str) -> str | None:
        """A key that means nothing is read as if on a Latin layout, and then without Caps Lock."""
        latin = latin_key(key)
        readings = (self._commands.get((scope, each)) for each in (key, latin, latin.lower()))
        return next(filter(None, readings), None)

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
