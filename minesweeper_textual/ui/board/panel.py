"""A board with a message and whatever else a screen wants around it. It takes its own input."""

from textual import events, getters
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region, Size
from textual.layout import Layout
from textual.message import Message
from textual.widget import Widget

from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.buttons import Click
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL, Action, Device
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board import cursor
from minesweeper_textual.ui.board.arrangement import (
    MESSAGE_WIDTH,
    Surroundings,
    arrange,
    grids_wanted,
)
from minesweeper_textual.ui.board.pointer import Pointer
from minesweeper_textual.ui.board.rulers import ColumnRuler, RowRuler
from minesweeper_textual.ui.board.view import BoardView
from minesweeper_textual.ui.input.commands import Scope, commands_on
from minesweeper_textual.ui.input.keymap import key_of
from minesweeper_textual.ui.look.text import wrapped
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.placed import PlacedLayout

BOARD_COMMANDS = frozenset({"open", "flag", *cursor.COMMANDS})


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

    def __init__(self, board: Board, scope: Scope, around: Surroundings) -> None:
        super().__init__()
        self.view = BoardView(board, self.app.painter)
        self.view.shows_aim = not self.app.is_touch
        self.pointer = Pointer(self.view)
        self._scope, self._around = scope, around
        self._message = Line(name="message")
        self._row_ruler, self._column_ruler = RowRuler(self.view), ColumnRuler(self.view)
        self.view.on_scroll = lambda: (self._row_ruler.refresh(), self._column_ruler.refresh())
        self._rows_wanted = 0
        self._room = Size(0, 0)
        self._placement = PlacedLayout(self._regions_in)

    @property
    def layout(self) -> Layout:
        return self._placement

    @property
    def scene(self) -> object:
        """Changes whenever a place on the board comes to stand for something else."""
        return self.view.board, self.view.veil

    def compose(self) -> ComposeResult:
        yield from (*self._around.widgets, self.view, self._message)
        yield from (self._row_ruler, self._column_ruler)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.view.use(self.app.painter))
        self.app.screen_change_signal.subscribe(self, self._screen_changed)
        self._ask_for_type_size()

    def show(self, board: Board, cursor_cell: Cell) -> None:
        is_same_size = board.size == self.view.board.size
        self.view.show(board, cursor_cell)
        if not is_same_size:
            self._rearrange()
            self._ask_for_type_size()

    def tell(
        self, words: str | Content, *, naming: Cell | None = None, in_full: bool = True
    ) -> None:
        """Words ``naming`` a cell bring out the rulers. Those ``in_full`` may shrink the board."""
        self._message.show(words)
        self._row_ruler.point_out(naming)
        self._column_ruler.point_out(naming)
        width = max(min(self._room.width, MESSAGE_WIDTH) - 2, 2)
        wanted = len(wrapped(self._message.text, width)) if in_full and words and self._room else 0
        if wanted != self._rows_wanted:
            self._rows_wanted = wanted
            self._rearrange()

    def take_input(self, event: events.InputEvent) -> bool:
        """The app calls this before Textual's own route, which would stamp a click again.

        Returns whether the event was used up.
        """
        if isinstance(event, events.Key | events.MouseDown):
            self.view.stop_ripple()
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
        elif view.hover == NO_CELL and not (
            view.shows_aim and view.viewport.region_of(view.cursor)
        ):
            view.move_cursor(view.cursor)  # never act on a cell that is out of sight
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
        elif (click := self.pointer.track(event)) and self._only_points(click):
            view.move_cursor(click.cell)
            self._aim_moved()
        elif click:
            if click.cell != NO_CELL:
                view.cursor = click.cell
            self._report(self.Clicked(click, Device.MOUSE, event.time))
        if view.aim != aim:
            self._aim_moved()
        # Textual still sees the move that enters the board, so that it can end other hovers.
        return is_wanted and (was_on_board or not isinstance(event, events.MouseMove))

    def _only_points(self, click: Click) -> bool:
        """A finger cannot hover, so with the odds on show it takes a second tap to open a cell."""
        is_new = click.cell in self.view.risks and click.cell != self.view.cursor
        return self.app.is_touch and is_new and click.action is Action.OPEN

    def _report(self, clicked: Clicked) -> None:
        """Straight to the screen: if it bubbled, it would miss the next frame."""
        self.screen.post_message(clicked)

    def _aim_moved(self) -> None:
        if self.view.risks:
            self.post_message(self.RiskPointedAt())

    def _screen_changed(self, screen: object) -> None:
        self.pointer.release_all()
        if screen is self.screen:
            self._ask_for_type_size()

    def _ask_for_type_size(self) -> None:
        self.app.tell_page(grids=grids_wanted(self.view.board.size))

    def _rearrange(self) -> None:
        if self._room:
            self._regions_in(self._room)  # now, for any click that comes before the next frame
        self._message.refresh(layout=True)

    def _regions_in(self, room: Size) -> dict[Widget, Region]:
        self._room, size = room, self.view.board.size
        placed = arrange(
            size, self._around, room, is_touch=self.app.is_touch, rows_wanted=self._rows_wanted
        )
        self.view.look_through(placed.viewport)
        # The rulers take no room of their own, so the board never moves when they appear.
        tiles = placed.board.shrink((placed.viewport.frame,) * 4)
        digits = len(str(size.height))
        ruler_x = max(tiles.x - digits - placed.viewport.frame, 0)
        ruler_y = tiles.y - 1 if tiles.y else tiles.bottom
        return placed.regions | {
            self.view: placed.board,
            self._message: placed.message,
            self._row_ruler: Region(ruler_x, tiles.y, digits, tiles.height),
            self._column_ruler: Region(tiles.x, ruler_y, tiles.width, 1),
        }
