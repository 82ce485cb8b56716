"""Finds the fewest numbers that force a cell: the explainer's last resort."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from minesweeper_textual.engine.geometry import Cell, distance
from minesweeper_textual.engine.position import Position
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


class Prover:
    """Proves cells from the numbers, taking ``known_mines`` as settled."""

    def __init__(self, position: Position, known_mines: Collection[Cell]) -> None:
        self._size = position.size
        knowledge = Knowledge.seen_in(position)
        knowledge.learn(mines=knowledge.lanes.set_of(known_mines))
        self._mines_left = knowledge.mines_left
        self._unknown_count = knowledge.unknown.bit_count()
        self._by_number = {constraint.number: constraint for constraint in knowledge.constraints()}
        self._touching: dict[Cell, list[Constraint]] = defaultdict(list)
        for constraint in self._by_number.values():
            for cell in constraint.cells:
                self._touching[cell].append(constraint)

    def proof_from_numbers(self, cell: Cell, is_mine: bool) -> tuple[Constraint, ...]:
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
        return _trim(nearest_first[:count], forces)

    def proof_from_counter(self, cell: Cell, is_mine: bool) -> tuple[Constraint, ...]:
        def forces(constraints: Sequence[Constraint]) -> bool:
            try:
                frontier = self._frontier_otherwise(constraints, cell, is_mine)
            except WorkLimitError:
                return False
            return frontier is None or not frontier.weight

        everything = sorted(
            self._by_number.values(), key=lambda each: distance(self._size, cell, each.number)
        )
        return _trim(everything, forces)

    def _frontier_otherwise(
        self, constraints: Sequence[Constraint], cell: Cell, is_mine: bool
    ) -> Frontier | None:
        """The layouts that these numbers and the mine total allow if the claim is false."""
        components = self._supposing_otherwise(constraints, cell, is_mine)
        if components is None:
            return None
        free = self._unknown_count - sum(len(component.cells) for component in components)
        return Frontier(components, free, self._mines_left)

    def _supposing_otherwise(
        self, constraints: Sequence[Constraint], cell: Cell, is_mine: bool
    ) -> list[Component] | None:
        groups = connected_groups([Constraint(cell, int(not is_mine), (cell,)), *constraints])
        try:
            return [Component(group, _MAX_EDGES) for group in groups]
        except UnsatisfiableError:
            return None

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
