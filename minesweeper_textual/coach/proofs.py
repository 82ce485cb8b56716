"""Finds the simplest set of numbers that forces a cell."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum

from minesweeper_textual.coach.patterns import lines_through
from minesweeper_textual.engine.geometry import Cell, distance, neighbours
from minesweeper_textual.engine.position import COVERED, Position
from minesweeper_textual.solver.component import (
    Component,
    UnsatisfiableError,
    WorkLimitError,
    connected_groups,
)
from minesweeper_textual.solver.frontier import Frontier
from minesweeper_textual.solver.knowledge import Constraint, Knowledge

_MOST_NUMBERS_TO_TRIM = 48
_MAX_EDGES = 5_000


class Rule(IntEnum):
    """Kinds of deduction, simplest first."""

    ONE_NUMBER = 1
    LINE_PATTERN = 2
    TWO_NUMBERS = 3
    SEVERAL_NUMBERS = 4
    MINE_COUNTER = 5


@dataclass(frozen=True)
class Count:
    """The sums behind a proof from the mine counter."""

    mines_left: int
    room: range | None
    """How many mines the board could hold if the claim were false, where that was worked out."""


@dataclass(frozen=True)
class Proof:
    rule: Rule
    cell: Cell
    is_mine: bool
    constraints: tuple[Constraint, ...]
    """For two numbers, the one that is short of room comes first."""
    count: Count | None = None


class Prover:
    """Proves cells from the numbers, taking ``known_mines`` as settled."""

    def __init__(self, position: Position, known_mines: Collection[Cell]) -> None:
        self._size = position.size
        self.known_mines = frozenset(known_mines)
        knowledge = Knowledge.seen_in(position)
        knowledge.learn(mines=knowledge.lanes.set_of(known_mines))
        self.mines_left = knowledge.mines_left
        self._unknown_count = knowledge.unknown.bit_count()
        self._by_number = {constraint.number: constraint for constraint in knowledge.constraints()}
        self._touching: dict[Cell, list[Constraint]] = defaultdict(list)
        for constraint in self._by_number.values():
            for cell in constraint.cells:
                self._touching[cell].append(constraint)

    def simple_proof(self, cell: Cell, is_mine: bool) -> Proof | None:
        """A proof from one number, two numbers or a named pattern."""
        for constraint in self._touching[cell]:
            if constraint.mines == (len(constraint.cells) if is_mine else 0):
                return Proof(Rule.ONE_NUMBER, cell, is_mine, (constraint,))
        if line := self._line_pattern(cell, is_mine):
            return Proof(Rule.LINE_PATTERN, cell, is_mine, line)
        if pair := self._pair(cell, is_mine):
            return Proof(Rule.TWO_NUMBERS, cell, is_mine, pair)
        return None

    def proof_from_numbers(self, cell: Cell, is_mine: bool) -> Proof:
        """For a cell that the numbers are known to force: as few of them as will do."""

        def forces(constraints: Sequence[Constraint]) -> bool:
            try:
                return self._supposing_otherwise(constraints, cell, is_mine) is None
            except WorkLimitError:
                return False

        nearest_first = self._linked_numbers(cell)
        count = 3
        while count < len(nearest_first) and not forces(nearest_first[:count]):
            count += count // 2
        return Proof(Rule.SEVERAL_NUMBERS, cell, is_mine, _trim(nearest_first[:count], forces))

    def proof_from_counter(self, cell: Cell, is_mine: bool) -> Proof:
        def forces(constraints: Sequence[Constraint]) -> bool:
            try:
                frontier = self._frontier_otherwise(constraints, cell, is_mine)
            except WorkLimitError:
                return False
            return frontier is None or not frontier.weight

        everything = sorted(
            self._by_number.values(), key=lambda each: distance(self._size, cell, each.number)
        )
        constraints = _trim(everything, forces)
        count = Count(self.mines_left, self._room_otherwise(constraints, cell, is_mine))
        return Proof(Rule.MINE_COUNTER, cell, is_mine, constraints, count)

    def _room_otherwise(
        self, constraints: Sequence[Constraint], cell: Cell, is_mine: bool
    ) -> range | None:
        try:
            frontier = self._frontier_otherwise(constraints, cell, is_mine)
        except WorkLimitError:
            return None
        if frontier is None:
            return None
        tallies = [component.tally for component in frontier.components]
        fewest = sum(tally.fewest for tally in tallies)
        most = fewest + sum(len(tally.layouts) - 1 for tally in tallies) + frontier.interior
        return range(fewest, most + 1)

    def _frontier_otherwise(
        self, constraints: Sequence[Constraint], cell: Cell, is_mine: bool
    ) -> Frontier | None:
        """The layouts that these numbers and the mine total allow if the claim is false."""
        components = self._supposing_otherwise(constraints, cell, is_mine)
        if components is None:
            return None
        free = self._unknown_count - sum(len(component.cells) for component in components)
        return Frontier(components, free, self.mines_left)

    def _supposing_otherwise(
        self, constraints: Sequence[Constraint], cell: Cell, is_mine: bool
    ) -> list[Component] | None:
        groups = connected_groups([Constraint(cell, int(not is_mine), (cell,)), *constraints])
        try:
            return [Component(group, _MAX_EDGES) for group in groups]
        except UnsatisfiableError:
            return None

    def _pair(self, cell: Cell, is_mine: bool) -> tuple[Constraint, Constraint] | None:
        pairs = []
        for own in self._touching[cell]:
            for other in {other for shared in own.cells for other in self._touching[shared]}:
                cramped, filled = (own, other) if is_mine else (other, own)
                alone = set(cramped.cells).difference(filled.cells)
                if cell not in other.cells and cramped.mines - len(alone) == filled.mines:
                    pairs.append((len(alone), cramped, filled))
        return min(pairs)[1:] if pairs else None

    def _line_pattern(self, cell: Cell, is_mine: bool) -> tuple[Constraint, ...]:
        for near in self._touching[cell]:
            for line in lines_through(self._size, self._by_number, near.number):
                if not self._supposing_otherwise(line, cell, is_mine):
                    return line
        return ()

    def _linked_numbers(self, cell: Cell) -> list[Constraint]:
        linked = list(self._touching[cell])
        seen = set(linked)
        for constraint in linked:
            for shared in constraint.cells:
                fresh = [other for other in self._touching[shared] if other not in seen]
                linked += fresh
                seen.update(fresh)
        return linked


def _trim(
    constraints: list[Constraint], forces: Callable[[Sequence[Constraint]], bool]
) -> tuple[Constraint, ...]:
    """Drop each constraint that the rest can do without, last first."""
    if len(constraints) <= _MOST_NUMBERS_TO_TRIM:
        for candidate in constraints[::-1]:
            if forces(rest := [each for each in constraints if each is not candidate]):
                constraints = rest
    return tuple(constraints)


def obvious_mines(position: Position) -> dict[Cell, Cell]:
    """The mines around numbers that have no covered cell to spare, each with such a number."""
    around, cells = neighbours(position.size), position.cells
    mines: dict[Cell, Cell] = {}
    for number, value in enumerate(cells):
        if 0 < value < COVERED:
            covered = [cell for cell in around[number] if cells[cell] >= COVERED]
            if len(covered) == value:
                for cell in covered:
                    mines.setdefault(cell, number)
    return mines
