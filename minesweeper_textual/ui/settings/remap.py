"""Gives commands other keys. A change takes effect at once."""

from collections.abc import Iterable

from textual import events
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.language.translation import gettext_noop, sentences, tr
from minesweeper_textual.ui.input.commands import COMMANDS
from minesweeper_textual.ui.input.keymap import Keymap, is_bindable, key_name, key_of
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.screens.confirm import confirm
from minesweeper_textual.ui.screens.dialog import Dialog, text

_PROMPT = gettext_noop("Choose a command, then press its new key.")
_KEEPS_KEYS = gettext_noop("“{command}” still has {keys}.")
_HAS_NO_KEY = gettext_noop("“{command}” has no key left.")
_LABEL_WIDTH = 30


class RemapDialog(Dialog[None]):
    def __init__(self) -> None:
        super().__init__(tr("Keys"), close=tr("Done"), reset=tr("Reset all"))
        self._waiting_for: str | None = None
        self._prompt = text(tr(_PROMPT), "introduction")
        self._list = OptionList(*(Option(self._row(name), name) for name in COMMANDS), compact=True)

    @property
    def wants_any_key(self) -> bool:
        return self._waiting_for is not None

    def body(self) -> Iterable[Widget]:
        yield from (self._prompt, self._list)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._waiting_for = str(event.option_id)
        label = tr(COMMANDS[self._waiting_for].label)
        self._prompt.show(tr("Press the key for {command}. Esc cancels.", command=label))

    def on_key(self, event: events.Key) -> None:
        command, key = self._waiting_for, key_of(event)
        if command is None or not is_bindable(key):
            return
        event.stop()
        if key == "escape":
            self._use(self.app.keymap, tr(_PROMPT))
        elif key == "enter":  # It chose the command too, so this may be a second press of it.
            question = tr(
                "Make Enter the key for “{command}”?", command=tr(COMMANDS[command].label)
            )
            confirm(self.app, tr("Keys"), question, lambda: self._give(command, key))
        else:
            self._give(command, key)

    def _give(self, command: str, key: str) -> None:
        keymap = self.app.keymap
        changed, name = keymap.with_key(command, key), key_name(key)
        news = [tr("{key} is now “{command}”.", key=name, command=tr(COMMANDS[command].label))]
        for rival in keymap.rivals(command, key):
            loss = _KEEPS_KEYS if changed.keys(rival.id) else _HAS_NO_KEY
            news.append(tr(loss, command=tr(rival.label), keys=changed.names(rival.id)))
        self._use(changed, sentences(*news))

    def action_reset(self) -> None:
        def reset() -> None:
            self._use(Keymap({}), tr("The default keys are back."))

        confirm(self.app, tr("Keys"), tr("Put every key back to its default?"), reset)

    def _use(self, keymap: Keymap, news: str) -> None:
        self._waiting_for = None
        self.app.use_keymap(keymap)
        self.app.account.prefer(keys=keymap.remapped)
        self._prompt.show(news)
        for name in COMMANDS:
            self._list.replace_option_prompt(name, self._row(name))

    def _row(self, name: str) -> Content:
        label = padded(tr(COMMANDS[name].label), _LABEL_WIDTH)
        return Content.assemble(label, (self.app.keymap.names(name), "bold"))
