"""The menu: everything that the game screen can do."""

from collections.abc import Iterable

from rich.cells import cell_len
from textual import events
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.dialogs.base import Dialog
from minesweeper_textual.ui.input.commands import COMMANDS, Scope
from minesweeper_textual.ui.input.keymap import key_of
from minesweeper_textual.ui.text import padded

_COLUMNS = (
    "new_game retry beginner intermediate expert custom mode daily enter_code",
    "hint odds undo watch review drill share pause",
    "best_times history progress settings remap rename help quit",
)
_COLUMN_WIDTH = 22


class MenuDialog(Dialog[str]):
    """Closes with the name of the chosen command."""

    def __init__(self) -> None:
        super().__init__(tr("Menu"), close=tr("Back to the game"))

    def body(self) -> Iterable[Widget]:
        columns = (
            _COLUMNS if self.app.size.width >= 3 * _COLUMN_WIDTH + 12 else [" ".join(_COLUMNS)]
        )
        yield HorizontalGroup(
            *(OptionList(*map(self._option, column.split()), compact=True) for column in columns)
        )

    def _option(self, command: str) -> Option:
        key = "" if command == "quit" else self.app.keymap.name(command)
        label = padded(tr(COMMANDS[command].label), _COLUMN_WIDTH - 2 - cell_len(key))
        return Option(Content(label + key), command)

    def on_key(self, event: events.Key) -> None:
        key = key_of(event)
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
            return
        event.stop()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(event.option_id)
