"""The menu: everything that the game screen can do."""

from collections.abc import Iterable

from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.ui.keymap import COMMANDS, Scope
from minesweeper_textual.ui.screens.dialog import Dialog

_COLUMNS = (
    "new_game retry beginner intermediate expert custom mode daily enter_code",
    "hint odds undo watch review drill share pause",
    "best_times history progress settings remap rename help quit",
)
_LABELS = {
    "enter_code": "Play a board code",
    "drill": "Drill my mistakes",
    "settings": "Theme and settings",
    "remap": "Change keys",
}
_COLUMN_WIDTH = 22


class MenuDialog(Dialog[str]):
    """Closes with the name of the chosen command."""

    def __init__(self) -> None:
        super().__init__("Menu", close="Back to the game")

    def body(self) -> Iterable[Widget]:
        columns = (
            _COLUMNS if self.app.size.width >= 3 * _COLUMN_WIDTH + 12 else [" ".join(_COLUMNS)]
        )
        yield HorizontalGroup(
            *(OptionList(*map(self._option, column.split()), compact=True) for column in columns)
        )

    def _option(self, command: str) -> Option:
        label = _LABELS.get(command) or COMMANDS[command].label
        in_game = command in COMMANDS and Scope.GAME in COMMANDS[command].scope
        key = self.app.keymap.name(command) if in_game and command != "quit" else ""
        return Option(Content(label + key.rjust(_COLUMN_WIDTH - 2 - len(label))), command)

    def take_key(self, key: str) -> bool:
        command = None if key in ("enter", "space") else self.app.keymap.command(Scope.GAME, key)
        if command in ("left", "right"):
            (self.focus_next if command == "right" else self.focus_previous)()
        elif command in ("up", "down") and isinstance(column := self.focused, OptionList):
            (column.action_cursor_up if command == "up" else column.action_cursor_down)()
        elif command == "menu":
            self.action_close()
        elif command != "quit" and command in " ".join(_COLUMNS).split():
            self.finish(command)
        else:
            return super().take_key(key)
        return True

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(event.option_id)
