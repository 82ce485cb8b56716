"""What the screens with a board share: fitting it in, the cursor and the mouse."""

from textwrap import wrap
from typing import ClassVar

from textual import events
from textual.content import Content
from textual.geometry import Size, clamp
from textual.widget import Widget

from minesweeper_textual.engine.buttons import Click
from minesweeper_textual.engine.game import Board
from minesweeper_textual.engine.lanes import lanes_for
from minesweeper_textual.engine.moves import NO_CELL, Action, Device
from minesweeper_textual.engine.position import COVERED, QUESTION
from minesweeper_textual.solver.phrases import percent
from minesweeper_textual.ui.pointer import Pointer
from minesweeper_textual.ui.screens.base import KeyedScreen
from minesweeper_textual.ui.widgets.board import BoardView
from minesweeper_textual.ui.widgets.line import Line

_MESSAGE_WIDTH = 80
_ROWS_FOR_A_BOARD = 8
_ROWS_FOR_A_GLIMPSE = 5
_JUMP = 5
_FAR = 1000
_MOVES = {
    "up": (-1, 0),
    "down": (1, 0),
    "left": (0, -1),
    "right": (0, 1),
    "jump_up": (-_JUMP, 0),
    "jump_down": (_JUMP, 0),
    "jump_left": (0, -_JUMP),
    "jump_right": (0, _JUMP),
    "top_edge": (-_FAR, 0),
    "bottom_edge": (_FAR, 0),
    "left_edge": (0, -_FAR),
    "right_edge": (0, _FAR),
}
_IS_NUMBER = bytes(0 < value < COVERED for value in range(256))
_IS_UNDECIDED = bytes(value in (COVERED, QUESTION) for value in range(256))


class BoardScreen(KeyedScreen):
    BAR_ROWS: ClassVar[int]
    """The rows taken by everything but the board and the message."""
    MESSAGE_ROWS: ClassVar[int] = 3

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.view = BoardView(board, self.app.painter)
        self.pointer = Pointer(self.view)
        self.message = Line(name="message")
        self._message_rows = 0
        self._in_full = False

    @property
    def scene(self) -> object:
        return self.view.board, self.view.veil

    def click_cell(self, click: Click, device: Device, moment: float | None) -> None:
        """The player opened, flagged or chorded."""

    def aim_moved(self) -> None:
        """The cursor or the mouse is on another cell."""

    def fit(self) -> None:
        width, height = self.app.size
        self._message_rows = rows = self._rows_for_message()
        self.message.styles.height = rows
        self.view.fit(Size(width, height - self.BAR_ROWS - rows))
        self.centre(self.view, self.view.viewport.size.width)
        self.centre(self.message, _MESSAGE_WIDTH)

    def tell(self, words: str | Content, *, in_full: bool = True) -> None:
        """In a small terminal, a message shown ``in_full`` borrows rows from the board."""
        self.message.show(words)
        self._in_full = in_full
        if self._rows_for_message() != self._message_rows:
            self.fit()

    def _rows_for_message(self) -> int:
        width, height = self.app.size
        spare = height - self.BAR_ROWS
        usual = clamp(spare - _ROWS_FOR_A_BOARD, 1, self.MESSAGE_ROWS)
        if not self._in_full or (usual == self.MESSAGE_ROWS and width >= _MESSAGE_WIDTH):
            return usual
        lines = self.message.text.plain.splitlines()
        needed = sum(len(wrap(line, clamp(width, 3, _MESSAGE_WIDTH) - 2)) for line in lines)
        return max(usual, min(needed, spare - _ROWS_FOR_A_GLIMPSE))

    def centre(self, widget: Widget, width: int) -> None:
        """Containers could do this, but each one adds to the cost of every frame."""
        widget.styles.width = width = min(width, self.app.size.width)
        widget.styles.offset = ((self.app.size.width - width) // 2, 0)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.view.use(self.app.painter))

    def on_resize(self) -> None:
        self.fit()

    def on_screen_suspend(self) -> None:
        self.pointer.release_all()

    def take_input(self, event: events.InputEvent) -> bool:
        if not isinstance(event, events.MouseEvent):
            return super().take_input(event)
        view, aim = self.view, self.view.aim
        was_on_board = view.hover != NO_CELL
        wanted = self.pointer.wants(event) and not self.app.mouse_captured
        if not wanted:
            view.point_at(NO_CELL, set())
        elif click := self.pointer.track(event):
            if click.cell != NO_CELL:
                view.cursor = click.cell
            self.click_cell(click, Device.MOUSE, event.time)
        if view.aim != aim:
            self.aim_moved()
        # Textual still sees the move that enters the board, so that it can end other hovers.
        return wanted and (was_on_board or not isinstance(event, events.MouseMove))

    def perform(self, command: str, moment: float | None = None) -> None:
        if command in ("open", "flag"):
            self._press_key(command, moment)
            return
        if command not in _MOVES:
            super().perform(command, moment)
            return
        size = self.view.board.size
        row, col = divmod(self.view.cursor, size.width)
        down, right = _MOVES[command]
        row, col = clamp(row + down, 0, size.height - 1), clamp(col + right, 0, size.width - 1)
        self.view.move_cursor(row * size.width + col)
        self.aim_moved()

    def action_next_number(self) -> None:
        if numbers := self._unfinished_numbers():
            self.view.move_cursor(next((n for n in numbers if n > self.view.aim), numbers[0]))
            self.aim_moved()

    def action_previous_number(self) -> None:
        if numbers := self._unfinished_numbers()[::-1]:
            self.view.move_cursor(next((n for n in numbers if n < self.view.aim), numbers[0]))
            self.aim_moved()

    def risk_in_words(self, *, exact: bool) -> str:
        risk = self.view.risks.get(self.view.aim)
        if risk is None:
            return "Point at a covered cell to see its risk."
        if risk in (0, 1):
            return f"This cell is {'a mine: 100%' if risk else 'safe: 0%'} risk."
        return f"This cell: {'' if exact else 'an estimated '}{percent(risk)} risk."

    def _press_key(self, command: str, moment: float | None) -> None:
        view = self.view
        opening = Action.CHORD if view.board.cells[view.aim] < COVERED else Action.OPEN
        action = Action.FLAG if command == "flag" else opening
        if view.hover == NO_CELL and not view.viewport.region_of(view.cursor):
            view.bring_into_view(view.cursor)  # never act on a cell that was scrolled out of sight
        else:
            device = Device.KEYBOARD if view.hover == NO_CELL else Device.MOUSE
            self.click_cell(Click(action, view.aim), device, moment)

    def _unfinished_numbers(self) -> list[int]:
        if self.view.veil:  # or the cursor could trace the board with the clock stopped
            return []
        cells, lanes = self.view.board.cells, lanes_for(self.view.board.size)
        undecided = lanes.pack(cells.translate(_IS_UNDECIDED))
        return lanes.cells(lanes.pack(cells.translate(_IS_NUMBER)) & lanes.spread(undecided))
