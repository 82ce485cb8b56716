"""The menu, and the two shorter lists that it leads to."""

from collections.abc import Iterable, Sequence
from itertools import chain

from rich.cells import cell_len
from textual import events
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.board.panel import BOARD_COMMANDS
from minesweeper_textual.ui.input.commands import COMMANDS, Scope
from minesweeper_textual.ui.input.keymap import key_name, key_of
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.screens.dialog import Dialog

_MENUS = {
    "menu": (
        ("new_game", "retry", "review", "daily", "puzzles", "boards", "race", "club"),
        ("coach", "learn", "best_times", "theme", "settings", "help", "quit"),
    ),
    "boards": (
        ("beginner", "intermediate", "expert", "custom"),
        ("modes", "logic", "enter_code"),
    ),
    "coach": (("hint", "odds", "undo", "watch", "analyse"),),
}
"""The commands in each column."""
_ROW_WIDTH = 23
_LEAST_WIDTH_FOR_TWO, _LEAST_WIDTH_FOR_TWO_WITH_KEYS = 36, 60
_LOW_ROWS = 5


class MenuDialog(Dialog[str]):
    """Closes with the name of the chosen command."""

    def __init__(self, menu: str) -> None:
        super().__init__(tr(COMMANDS[menu].label).rstrip("…"), close=tr("Back to the game"))
        self._columns: Sequence[Sequence[str]] = _MENUS[menu]

    def body(self) -> Iterable[Widget]:
        columns, width, is_touch = self._columns, self.app.size.width, self.app.client.is_touch
        commands = list(chain(*columns))
        if width < (_LEAST_WIDTH_FOR_TWO if is_touch else _LEAST_WIDTH_FOR_TWO_WITH_KEYS):
            columns = [commands]
        elif is_touch and width > _LEAST_WIDTH_FOR_TWO_WITH_KEYS:  # A phone on its side is low.
            columns = [commands[at : at + _LOW_ROWS] for at in range(0, len(commands), _LOW_ROWS)]
        lists = [OptionList(*map(self._option, each), compact=True) for each in columns]
        for each in lists:  # taking the focus would scroll the menu from under a finger
            each.can_focus = not is_touch
        yield HorizontalGroup(*lists)

    def _option(self, command: str) -> Option:
        return Option(self.for_a_finger(self._row(command)), command)

    def _row(self, command: str) -> Content:
        label = tr(COMMANDS[command].label)
        if self.app.client.is_touch:
            return Content(label)
        key = self.app.keymap.name(command)
        if command == "quit":  # No letter quits from a dialog, and Ctrl+Q may close a browser.
            key = "" if self.app.client.is_browser else key_name("ctrl+q")
        width = max(_ROW_WIDTH - cell_len(key), cell_len(label) + 1)
        return Content.assemble(padded(label, width), (key, "bold"))

    def on_key(self, event: events.Key) -> None:
        key = key_of(event)
        command = None if key in ("enter", "space") else self.app.keymap.command(Scope.GAME, key)
        if command in ("left", "right"):
            (self.focus_next if command == "right" else self.focus_previous)()
        elif command in ("up", "down") and isinstance(column := self.focused, OptionList):
            (column.action_cursor_up if command == "up" else column.action_cursor_down)()
        elif command == "menu":
            self.action_close()
        elif command and command != "quit" and command not in BOARD_COMMANDS:
            self.finish(command)
        else:
            return
        event.stop()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(event.option_id)
