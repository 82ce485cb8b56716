"""The mouse rules of competitive Minesweeper: from presses and releases to moves."""

from enum import Enum, auto
from typing import NamedTuple

from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import Cell, neighbours
from minesweeper_textual.engine.moves import NO_CELL, Action
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION


class Button(Enum):
    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()


class Click(NamedTuple):
    action: Action
    cell: Cell


class Buttons:
    """Tracks which buttons are down. Each event returns the click that it completes, if any."""

    def __init__(self) -> None:
        self.down: set[Button] = set()
        self._chord_spent = False
        self._wasted_right = False

    def press(self, button: Button, board: Board, cell: Cell) -> Click | None:
        self.down.add(button)
        self._chord_spent = False
        right_alone = self.down == {Button.RIGHT}
        can_flag = cell != NO_CELL and board.cells[cell] >= COVERED
        # A right press that changes nothing counts at its release, unless it becomes a chord.
        self._wasted_right = right_alone and not can_flag
        return Click(Action.FLAG, cell) if right_alone and can_flag else None

    def release(self, button: Button, cell: Cell) -> Click | None:
        if button not in self.down:
            return None
        chording = self._chording
        self.down.remove(button)
        if self._chord_spent:
            return None
        if chording:
            self._chord_spent = True
            return Click(Action.CHORD, cell)
        if button is Button.LEFT:
            return Click(Action.OPEN, cell)
        return Click(Action.FLAG, NO_CELL) if self._wasted_right else None

    def pressed_cells(self, board: Board, cell: Cell, *, click_chords: bool) -> set[Cell]:
        """The cells to draw pushed in while the pointer is over ``cell``."""
        if cell == NO_CELL or self._chord_spent or self.down <= {Button.RIGHT}:
            return set()
        if self._chording or (click_chords and 0 < board.cells[cell] < COVERED):
            reach = {cell, *neighbours(board.size)[cell]}
        else:
            reach = {cell}
        return {other for other in reach if board.cells[other] in (COVERED, QUESTION)}

    @property
    def _chording(self) -> bool:
        return Button.MIDDLE in self.down or len(self.down) > 1


def refine(
    action: Action, board: Board, cell: Cell, *, click_chords: bool, question_marks: bool
) -> Action:
    """Apply the player's settings, so that the log means the same whatever they are."""
    if cell == NO_CELL:
        return action
    if action is Action.OPEN and click_chords and 0 < board.cells[cell] < COVERED:
        return Action.CHORD
    if action is Action.FLAG and question_marks and board.cells[cell] == FLAG:
        return Action.QUESTION
    return action
