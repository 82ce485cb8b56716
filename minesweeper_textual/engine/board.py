"""The rules: what each move does to the board."""

from enum import StrEnum
from typing import NamedTuple, Self

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, Cell, neighbours
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.engine.moves import NO_CELL, Action, Move
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION, Position


class Status(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Change(NamedTuple):
    """The cells that one move altered, and what they showed before."""

    move_index: int
    cells: list[Cell]
    before: bytes


class Board:
    """A board in play, driven by moves. Flags may be placed before the mines are laid."""

    def __init__(self, size: BoardSize, layout: Layout | None = None) -> None:
        self.size = size
        self.layout = layout
        self.cells = bytearray([COVERED]) * size.area
        self.status = Status.READY
        self.moves: list[Move] = []
        self.changes: list[Change] = []
        self.exploded: list[Cell] = []
        self._neighbours = neighbours(size)
        self._safe_left = size.area - size.mines
        self._undo_floor = 0

    @classmethod
    def showing(cls, position: Position) -> Self:
        """Make a board from a position. It has no layout, so it takes only flags."""
        board = cls(position.size)
        board.cells[:] = position.cells
        return board

    @property
    def position(self) -> Position:
        return Position(self.size, bytes(self.cells))

    @property
    def is_over(self) -> bool:
        return self.status in (Status.WON, Status.LOST)

    @property
    def mines_left(self) -> int:
        return 0 if self.status is Status.WON else self.size.mines - self.cells.count(FLAG)

    @property
    def can_undo(self) -> bool:
        """The first opening stays, because the mines were laid around it."""
        return self.status in (Status.PLAYING, Status.LOST) and len(self.changes) > self._undo_floor

    def targets(self, action: Action, cell: Cell) -> list[Cell]:
        """The cells that a move would try to open, before any flood."""
        if cell == NO_CELL:
            return []
        cells = self.cells
        if action is Action.OPEN:
            return [cell] if cells[cell] in (COVERED, QUESTION) else []
        if action is Action.CHORD:
            around = self._neighbours[cell]
            if cells[cell] == sum(cells[other] == FLAG for other in around):
                return [other for other in around if cells[other] in (COVERED, QUESTION)]
        return []

    def apply(self, move: Move) -> list[Cell]:
        """Log a move, wasted or not, and return the cells that it changed."""
        self._check(move)
        if move.action is Action.UNDO:
            changed = self._undo()
        elif move.action in (Action.FLAG, Action.QUESTION):
            changed = self._mark(move)
        elif targets := self.targets(move.action, move.cell):
            changed = self._open(targets)
        else:
            changed = []
        self.moves.append(move)
        return changed

    def _check(self, move: Move) -> None:
        if not NO_CELL <= move.cell < self.size.area:
            raise InputError("A move lies off the board.")
        if move.action is Action.UNDO:
            if not self.can_undo:
                raise InputError("There is no move to undo.")
        elif self.is_over:
            if self.status is Status.WON:
                raise InputError("The game is over: it was won.")
            raise InputError("The game is over: it was lost.")

    def _mark(self, move: Move) -> list[Cell]:
        if move.cell == NO_CELL or (shown := self.cells[move.cell]) < COVERED:
            return []
        if move.action is Action.QUESTION:
            self.cells[move.cell] = QUESTION
        else:
            self.cells[move.cell] = FLAG if shown == COVERED else COVERED
        self.changes.append(Change(len(self.moves), [move.cell], bytes([shown])))
        return [move.cell]

    def _open(self, targets: list[Cell]) -> list[Cell]:
        if self.layout is None:
            raise InputError("A cell was opened before the mines were laid.")
        before = bytes(self.cells)
        self.exploded = [cell for cell in targets if cell in self.layout.mines]
        opened = self._flood([cell for cell in targets if cell not in self.exploded], self.layout)
        self._safe_left -= len(opened)
        changed = opened + self.exploded
        shown = bytes(map(before.__getitem__, changed))
        self.changes.append(Change(len(self.moves), changed, shown))
        if self.status is Status.READY:
            self._undo_floor = len(self.changes)
        if self.exploded:
            self.status = Status.LOST
        else:
            self.status = Status.PLAYING if self._safe_left else Status.WON
        return changed

    def _flood(self, opened: list[Cell], layout: Layout) -> list[Cell]:
        """Open safe cells and spread from the zeros, breadth first. Flags stay closed."""
        cells, numbers, around = self.cells, layout.numbers, self._neighbours
        for cell in opened:
            cells[cell] = numbers[cell]
        for cell in opened:  # the list grows as it is walked
            if not numbers[cell]:
                for other in around[cell]:
                    if cells[other] >= COVERED and cells[other] != FLAG:
                        cells[other] = numbers[other]
                        opened.append(other)
        return opened

    def _undo(self) -> list[Cell]:
        change = self.changes.pop()
        for cell, shown in zip(change.cells, change.before, strict=True):
            self._safe_left += self.cells[cell] < COVERED
            self.cells[cell] = shown
        self.exploded = []
        self.status = Status.PLAYING
        return change.cells
