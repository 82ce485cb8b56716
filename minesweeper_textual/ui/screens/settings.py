"""Dialogs for preferences and for remapping keys. Changes take effect at once."""

from collections.abc import Iterable, Sequence
from typing import Any

from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.play.session import Session
from minesweeper_textual.ui.cycling import next_after
from minesweeper_textual.ui.keymap import COMMANDS, Keymap, is_bindable, key_name
from minesweeper_textual.ui.screens.dialog import Dialog, text
from minesweeper_textual.ui.themes import PALETTES

_SETTINGS: dict[str, tuple[str, Sequence[Any]]] = {
    "theme": ("Theme", list(PALETTES)),
    "click_chords": ("Left click on a number chords", (True, False)),
    "question_marks": ("Question marks", (True, False)),
    "confirm_giving_up": ("Giving up after 20 s asks twice", (True, False)),
}
_REMAP_PROMPT = "Choose a command, then press its new key."


class SettingsDialog(Dialog[None]):
    def __init__(self, session: Session) -> None:
        super().__init__("Settings", close="Done")
        self._session = session

    def body(self) -> Iterable[Widget]:
        yield text("Enter or a click changes a setting.", "introduction")
        yield OptionList(*(Option(self._row(name), name) for name in _SETTINGS), compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        name, session = str(event.option_id), self._session
        session.prefer(**{name: next_after(getattr(session.preferences, name), _SETTINGS[name][1])})
        self.app.use_theme(session.preferences.theme)
        event.option_list.replace_option_prompt(name, self._row(name))

    def _row(self, name: str) -> Content:
        value = getattr(self._session.preferences, name)
        shown = {True: "on", False: "off"}.get(value, value)
        return Content.assemble(f"{_SETTINGS[name][0]:<34}", (shown, "bold"))


class RemapDialog(Dialog[None]):
    def __init__(self, session: Session) -> None:
        super().__init__("Keys", reset="Reset all", close="Done")
        self._session = session
        self._waiting_for: str | None = None
        self._prompt = text(_REMAP_PROMPT, "introduction")
        self._list = OptionList(*(Option(self._row(name), name) for name in COMMANDS), compact=True)

    def body(self) -> Iterable[Widget]:
        yield from (self._prompt, self._list)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._waiting_for = str(event.option_id)
        self._prompt.update(f"Press the key for {COMMANDS[self._waiting_for].label}. Esc cancels.")

    def take_key(self, key: str) -> bool:
        if (command := self._waiting_for) is None or not is_bindable(key):
            return super().take_key(key)
        keymap, self._waiting_for = self.app.keymap, None
        losers = [rival.label for rival in keymap.rivals(command, key)]
        if key == "escape":
            self._prompt.update(_REMAP_PROMPT)
        else:
            taken = f" It was taken from {', '.join(losers)}." if losers else ""
            self._use(keymap.with_key(command, key), f"{key_name(key)} is set.{taken}")
        return True

    def action_reset(self) -> None:
        self._use(Keymap({}), "The default keys are back.")

    def _use(self, keymap: Keymap, news: str) -> None:
        self.app.keymap, self._waiting_for = keymap, None
        self._session.prefer(keys=keymap.remapped)
        self._prompt.update(news)
        for name in COMMANDS:
            self._list.replace_option_prompt(name, self._row(name))

    def _row(self, name: str) -> Content:
        return Content.assemble(
            f"{COMMANDS[name].label:<28}", (self.app.keymap.names(name), "bold")
        )
