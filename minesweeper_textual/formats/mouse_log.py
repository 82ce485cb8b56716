"""Turns another program's log of mouse buttons into a game of ours."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from minesweeper_textual.engine.board import Board, Status
from minesweeper_textual.engine.buttons import Button, Buttons, Click, refine
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.moves import NO_CELL, Action, Device, Move
from minesweeper_textual.engine.record import Origin, Record


class Gesture(Enum):
    PRESS = auto()
    RELEASE = auto()
    TOGGLE = auto()  # a press or a release, whichever is due
    SECOND_PRESS = auto()  # a press of left or right, whichever is still up
    EARLY_FLAG = auto()  # a flag placed before recording began


PRESSES_AND_RELEASES = {
    2: (Gesture.PRESS, Button.LEFT),
    3: (Gesture.RELEASE, Button.LEFT),
    4: (Gesture.PRESS, Button.RIGHT),
    5: (Gesture.RELEASE, Button.RIGHT),
    6: (Gesture.PRESS, Button.MIDDLE),
    7: (Gesture.RELEASE, Button.MIDDLE),
}
"""By the codes that EVF and RMV share."""


class MouseEvent(NamedTuple):
    gesture: Gesture
    button: Button
    cell: Cell
    time_ms: int


def cell_under(size: BoardSize, x: int, y: int, cell_pixels: int) -> Cell:
    row, col = y // cell_pixels, x // cell_pixels
    return row * size.width + col if 0 <= row < size.height and 0 <= col < size.width else NO_CELL


def record_from_mouse(
    layout: Layout, mode: Mode, events: Iterable[MouseEvent], *, question_marks: bool
) -> tuple[Record, Board]:
    board = Board(layout.size, layout)
    start, start_ms, time_ms = None, 0, 0
    for (action, cell), event_ms in _clicks(board, events):
        if start is not None:
            time_ms = max(time_ms, event_ms - start_ms)
        action = refine(action, board, cell, click_chords=False, question_marks=question_marks)
        board.apply(Move(action, cell, time_ms, Device.MOUSE))
        if start is None and board.status is not Status.READY:
            start, start_ms = cell, event_ms
        if board.is_over:
            break
    if start is None:
        raise InputError("The replay never opens a cell.")
    moves = tuple(board.moves)
    return Record(layout.size, mode, Origin.IMPORT, layout, moves, time_ms, start), board


def _clicks(board: Board, events: Iterable[MouseEvent]) -> Iterator[tuple[Click, int]]:
    buttons = Buttons()
    for gesture, button, cell, time_ms in events:
        if gesture is Gesture.SECOND_PRESS:
            button = Button.RIGHT if Button.LEFT in buttons.down else Button.LEFT
        if gesture is Gesture.EARLY_FLAG:
            click: Click | None = Click(Action.FLAG, cell)
        elif gesture is Gesture.RELEASE or (gesture is Gesture.TOGGLE and button in buttons.down):
            if board.status is Status.READY and button is Button.LEFT and not buttons.down:
                buttons.press(button, board, cell)  # the first press is often not recorded
            click = buttons.release(button, cell)
        else:
            click = buttons.press(button, board, cell)
        if click:
            yield click, time_ms
