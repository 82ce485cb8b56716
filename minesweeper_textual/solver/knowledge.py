"""What one or two numbers prove, worked out for the whole board at once."""

from typing import NamedTuple, Self

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, Cell, neighbours, row_and_col
from minesweeper_textual.engine.lanes import LaneCounts, LaneSet, lanes_for
from minesweeper_textual.engine.position import COVERED, IS_OPEN, Position

_NUMBER = bytes(value if value < COVERED else 0 for value in range(256))
# Bounds passes x cells, so that one long chain of deductions cannot take seconds.
_MAX_PASS_CELLS = 12_000_000


class ContradictionError(InputError):
    """No layout of mines fits the position."""

    cell: Cell | None = None
    """The number at which that showed. It is None if only the mine total is at fault."""


class Constraint(NamedTuple):
    """The number in cell ``number`` needs exactly ``mines`` more mines among ``cells``."""

    number: Cell
    mines: int
    cells: tuple[Cell, ...]


class Knowledge:
    """Splits the cells into four sets of lanes: ``open``, ``safe``, ``mines`` and ``unknown``."""

    def __init__(self, size: BoardSize) -> None:
        self.size = size
        self.lanes = lanes_for(size)
        self.numbers: LaneCounts = 0
        self.open: LaneSet = 0
        self.safe: LaneSet = 0
        self.mines: LaneSet = 0
        self.unknown = self.lanes.everywhere

    @classmethod
    def seen_in(cls, position: Position) -> Self:
        """The open numbers, with nothing deduced yet."""
        knowledge = cls(position.size)
        pack, cells = knowledge.lanes.pack, position.cells
        knowledge.reveal(pack(cells.translate(IS_OPEN)), pack(cells.translate(_NUMBER)))
        return knowledge

    @classmethod
    def of(cls, position: Position) -> Self:
        """Everything that follows from reading one number at a time."""
        return cls.seen_in(position).followed_through()

    def followed_through(self) -> Self:
        for _ in range(_MAX_PASS_CELLS // self.size.area):
            self._check_numbers()
            if not self.deduce():
                return self
        self._check_numbers()
        return self

    @property
    def mines_left(self) -> int:
        return self.size.mines - self.mines.bit_count()

    def reveal(self, cells: LaneSet, numbers: LaneCounts) -> None:
        """Open a set of cells, taking what they show from ``numbers``."""
        self.open |= cells
        self.numbers = numbers & self.open * 15
        self.safe ^= self.safe & cells
        self.unknown ^= self.unknown & cells

    def learn(self, *, safe: LaneSet = 0, mines: LaneSet = 0) -> None:
        self.safe |= safe
        self.mines |= mines
        self.unknown ^= safe | mines

    def forget(self, cells: LaneSet) -> None:
        self.open &= ~cells
        self.mines &= ~cells
        self.unknown |= cells

    def deduce(self) -> bool:
        """Apply the one-number rules once, everywhere. Returns whether they found anything."""
        lanes, open_lanes = self.lanes, self.open * 15
        needed = self.numbers - (lanes.count_around(self.mines) & open_lanes)
        spare = (lanes.count_around(self.unknown) & open_lanes) - needed
        safe = self.unknown & lanes.spread(self.open ^ lanes.nonzero(needed))
        mines = (self.unknown ^ safe) & lanes.spread(self.open ^ lanes.nonzero(spare))
        self.learn(safe=safe, mines=mines)
        return bool(safe or mines)

    def deduce_from_pairs(self) -> bool:
        """Compare side-by-side numbers, everywhere. Returns whether that found anything.

        Each has three cells that the other does not touch. If one needs more than the other by
        as many as it has unknown there, those are mines and the other's are safe.
        """
        lanes = self.lanes
        needed = self.numbers - (lanes.count_around(self.mines) & self.open * 15)
        safe = mines = 0
        for ahead, back, side, other_side in lanes.axes:
            across = self.unknown + side(self.unknown) + other_side(self.unknown)
            on_safe = on_mines = 0
            for towards, away in ((ahead, back), (back, ahead)):
                tight = lanes.nonzero(needed ^ (away(needed) + towards(across)))
                firsts = self.open & away(self.open) & ~tight
                on_mines |= away(firsts)
                on_safe |= towards(towards(firsts))
            safe |= on_safe | side(on_safe) | other_side(on_safe)
            mines |= on_mines | side(on_mines) | other_side(on_mines)
        safe &= self.unknown
        mines &= self.unknown
        self.learn(safe=safe, mines=mines)
        return bool(safe or mines)

    def constraints(self) -> list[Constraint]:
        """One for each number that touches an unknown cell, in reading order."""
        lanes, around = self.lanes, neighbours(self.size)
        needed = lanes.unpack(self.numbers - (lanes.count_around(self.mines) & self.open * 15))
        is_unknown = lanes.unpack(self.unknown).__getitem__
        return [
            Constraint(cell, needed[cell], tuple(filter(is_unknown, around[cell])))
            for cell in lanes.cells(self.open & lanes.spread(self.unknown))
        ]

    def contradiction_at(self, cell: Cell) -> ContradictionError:
        error = ContradictionError(
            "The position is impossible: the {number} at row {row}, column {col}"
            " cannot have that many mines around it.",
            number=self.lanes.unpack(self.numbers)[cell],
            **row_and_col(self.size, cell),
        )
        error.cell = cell
        return error

    def _check_numbers(self) -> None:
        lanes = self.lanes
        guard = lanes.everywhere << 4  # a lane borrows this bit when it goes below zero
        found = lanes.count_around(self.mines)
        not_too_many = (self.numbers | guard) - found
        enough_room = ((found + lanes.count_around(self.unknown)) | guard) - self.numbers
        if broken := self.open ^ (self.open & (not_too_many & enough_room) >> 4):
            raise self.contradiction_at(lanes.cells(broken)[0])
