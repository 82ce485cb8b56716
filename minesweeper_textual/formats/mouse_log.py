"""Turns another program's log of mouse buttons into a game of ours."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from minesweeper_textual.engine.board import Board, Status
from minesweeper_textual.engine.buttons import Button, Buttons, Click, refine
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, Cell, neighbours
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.moves import NO_CELL, Action, Device, Move
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.engine.record import Origin, Record


class Gesture(Enum):
    PRESS = auto()
    RELEASE = auto()
    TOGGLE = auto()  # a press or a release, whichever is due
    SECOND_PRESS = auto()  # a press of left or right, whichever is still up
    EARLY_FLAG = auto()  # a flag placed before recording began
    SHIFTED_PRESS = auto()  # of left, which then acts as the middle button until its release
    SWITCH_MARKS = auto()  # question marks are turned on or off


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


class MouseRules(NamedTuple):
    """Where a program departs from the usual rules."""

    click_chords: bool = False
    floods_clear_flags: bool = False


def cell_under(size: BoardSize, x: int, y: int, cell_pixels: int) -> Cell:
    row, col = y // cell_pixels, x // cell_pixels
    return row * size.width + col if 0 <= row < size.height and 0 <= col < size.width else NO_CELL


def record_from_mouse(
    layout: Layout,
    mode: Mode,
    events: Iterable[MouseEvent],
    rules: MouseRules,
    *,
    question_marks: bool,
) -> tuple[Record, Board]:
    board = Board(layout.size, layout)
    start, start_ms, time_ms = None, 0, 0
    for (action, cell), event_ms in _clicks(board, events, rules, question_marks):
        if start is not None:
            time_ms = max(time_ms, event_ms - start_ms)
        if rules.floods_clear_flags:  # Our floods stop at flags, so those are taken off first.
            for flag in _flags_in_flood(board, layout, board.targets(action, cell)):
                board.apply(Move(Action.FLAG, flag, time_ms, Device.MOUSE))
        board.apply(Move(action, cell, time_ms, Device.MOUSE))
        if start is None and board.status is not Status.READY:
            start, start_ms = cell, event_ms
        if board.is_over:
            break
    if start is None:
        raise InputError("The replay never opens a cell.")
    moves = tuple(board.moves)
    return Record(layout.size, mode, Origin.IMPORT, layout, moves, time_ms, start), board


def _flags_in_flood(board: Board, layout: Layout, targets: list[Cell]) -> list[Cell]:
    if not layout.mines.isdisjoint(targets):
        return []
    reached, seen, around = list(targets), set(targets), neighbours(layout.size)
    for cell in reached:  # The list grows as it is walked.
        if not layout.numbers[cell]:
            new = [
                each for each in around[cell] if board.cells[each] >= COVERED and each not in seen
            ]
            seen.update(new)
            reached += new
    return [cell for cell in reached if board.cells[cell] == FLAG]


def _clicks(
    board: Board, events: Iterable[MouseEvent], rules: MouseRules, question_marks: bool
) -> Iterator[tuple[Click, int]]:
    buttons, is_shifted = Buttons(), False
    for gesture, button, cell, time_ms in events:
        if gesture is Gesture.SWITCH_MARKS:
            question_marks = not question_marks
            continue
        if gesture is Gesture.SHIFTED_PRESS:
            button, is_shifted = Button.MIDDLE, True
        elif is_shifted and (gesture, button) == (Gesture.RELEASE, Button.LEFT):
            button, is_shifted = Button.MIDDLE, False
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
            settings = {"click_chords": rules.click_chords, "question_marks": question_marks}
            yield click._replace(action=refine(click.action, board, cell, **settings)), time_ms
