"""A board with a message under it, fitted to the room that there is, which takes its own input."""

from collections.abc import Sequence

from textual import events, getters
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.layout import Layout
from textual.message import Message
from textual.widget import Widget

from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.buttons import Click
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL, Action, Device
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.input.commands import Scope, commands_on
from minesweeper_textual.ui.input.keymap import key_of
from minesweeper_textual.ui.widgets.board import cursor
from minesweeper_textual.ui.widgets.board.pointer import Pointer
from minesweeper_textual.ui.widgets.board.view import BoardView
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.placed import PlacedLayout

BOARD_COMMANDS = frozenset({"open", "flag", *cursor.COMMANDS})

_MESSAGE_WIDTH = 80
_LEAST_WIDTH_ABOVE = 46
_WIDTH_BELOW = 100
_ROWS_FOR_A_BOARD = 8
_ROWS_FOR_A_GLIMPSE = 5


def commands_beside_board(scope: Scope) -> list[str]:
    """Those for a screen to bind. The board reads its own keys, to keep their times."""
    return [command for command in commands_on(scope) if command not in BOARD_COMMANDS]


class BoardPanel(Widget):
    ALLOW_SELECT = False
    app = getters.app(MinesweeperApp)

    class Clicked(Message, bubble=False):
        """The player opened, flagged or chorded, by mouse or by key, at ``moment``."""

        def __init__(self, click: Click, device: Device, moment: float) -> None:
            super().__init__()
            self.click, self.device, self.moment = click, device, moment

    class RiskPointedAt(Message):
        """The cursor or the mouse moved to another cell while the odds were on show."""

    def __init__(
        self,
        board: Board,
        scope: Scope,
        *,
        above: Sequence[Widget] = (),
        below: Sequence[Widget] = (),
        message_rows: int = 3,
    ) -> None:
        """The widgets ``above`` and ``below`` are one row each, and stay beside the board."""
        super().__init__()
        self.view = BoardView(board, self.app.painter)
        self.pointer = Pointer(self.view)
        self._message = Line(name="message")
        self._scope, self._above, self._below = scope, above, below
        self._usual_message_rows = message_rows
        self._is_message_in_full = False
        self._room = Size(0, 0)
        self._regions: dict[Widget, Region] = {}
        self._placement = PlacedLayout(self._regions_in)

    @property
    def layout(self) -> Layout:
        return self._placement

    @property
    def scene(self) -> object:
        """Changes whenever a place on the board comes to stand for something else."""
        return self.view.board, self.view.veil

    def compose(self) -> ComposeResult:
        yield from (*self._above, self.view, *self._below, self._message)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.view.use(self.app.painter))
        self.app.screen_change_signal.subscribe(self, lambda _: self.pointer.release_all())

    def show(self, board: Board, cursor_cell: Cell) -> None:
        is_same_size = board.size == self.view.board.size
        self.view.show(board, cursor_cell)
        if is_same_size:
            self.view.bring_into_view(cursor_cell)
        else:
            self._refit()

    def tell(self, words: str | Content, *, in_full: bool = True) -> None:
        """In a small terminal, a message shown ``in_full`` borrows rows from the board."""
        self._message.show(words)
        self._is_message_in_full = in_full
        if self._regions and self._message_rows() != self._regions[self._message].height:
            self._refit()

    def take_input(self, event: events.InputEvent) -> bool:
        """The app calls this before Textual's own route, which would stamp a click again.

        Returns whether the event was used up.
        """
        if isinstance(event, events.Key):
            command = self.app.keymap.command(self._scope, key_of(event))
            return self.perform(command or "", event.time)
        return isinstance(event, events.MouseEvent) and self._take_mouse(event)

    def perform(self, command: str, moment: float) -> bool:
        """Returns whether the command is one of the board's."""
        view = self.view
        if command in cursor.COMMANDS:
            view.move_cursor(cursor.destination(command, view))
            self._aim_moved()
        elif command not in BOARD_COMMANDS:
            return False
        elif view.hover == NO_CELL and not view.viewport.region_of(view.cursor):
            view.bring_into_view(view.cursor)  # never act on a cell that was scrolled out of sight
        else:
            opening = Action.CHORD if view.board.cells[view.aim] < COVERED else Action.OPEN
            click = Click(Action.FLAG if command == "flag" else opening, view.aim)
            device = Device.KEYBOARD if view.hover == NO_CELL else Device.MOUSE
            self._report(self.Clicked(click, device, moment))
        return True

    def _take_mouse(self, event: events.MouseEvent) -> bool:
        view, aim = self.view, self.view.aim
        was_on_board = view.hover != NO_CELL
        is_wanted = self.pointer.wants(event) and not self.app.mouse_captured
        if not is_wanted:
            view.point_at(NO_CELL, set())
        elif click := self.pointer.track(event):
            if click.cell != NO_CELL:
                view.cursor = click.cell
            self._report(self.Clicked(click, Device.MOUSE, event.time))
        if view.aim != aim:
            self._aim_moved()
        # Textual still sees the move that enters the board, so that it can end other hovers.
        return is_wanted and (was_on_board or not isinstance(event, events.MouseMove))

    def _report(self, clicked: Clicked) -> None:
        """Straight to the screen: if it bubbled, it would miss the next frame."""
        self.screen.post_message(clicked)

    def _aim_moved(self) -> None:
        if self.view.risks:
            self.post_message(self.RiskPointedAt())

    def _refit(self) -> None:
        if self._room:
            self._fit()
        self._message.refresh(layout=True)

    def _regions_in(self, room: Size) -> dict[Widget, Region]:
        if room != self._room:
            self._room = room
            self._fit()
        return self._regions

    def _fit(self) -> None:
        room, message_rows = self._room, self._message_rows()
        self.view.fit(Size(room.width, self._rows_to_share - message_rows))
        viewport = self.view.viewport
        width_above = max(viewport.size.width - 2 * viewport.frame, _LEAST_WIDTH_ABOVE)
        sizes: dict[Widget, tuple[int, int]] = dict.fromkeys(self._above, (width_above, 1))
        sizes[self.view] = viewport.size
        sizes |= dict.fromkeys(self._below, (_WIDTH_BELOW, 1))
        sizes[self._message] = (_MESSAGE_WIDTH, message_rows)
        y = max((room.height - sum(height for _, height in sizes.values())) // 2, 0)
        for widget, (wanted_width, height) in sizes.items():
            width = min(wanted_width, room.width)
            self._regions[widget] = Region((room.width - width) // 2, y, width, height)
            y += height

    @property
    def _rows_to_share(self) -> int:
        return self._room.height - len(self._above) - len(self._below)

    def _message_rows(self) -> int:
        width, spare, most = self._room.width, self._rows_to_share, self._usual_message_rows
        usual = clamp(spare - _ROWS_FOR_A_BOARD, 1, most)
        if not self._is_message_in_full or (usual == most and width >= _MESSAGE_WIDTH):
            return usual
        needed = len(self._message.text.wrap(clamp(width, 4, _MESSAGE_WIDTH) - 2))
        return max(usual, min(needed, spare - _ROWS_FOR_A_GLIMPSE))
