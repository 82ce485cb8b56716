"""Finds the fewest numbers that force a cell: the explainer's last resort."""

from collections.abc import Callable, Sequence

from minesweeper_textual.coach.facts import Facts
from minesweeper_textual.engine.geometry import Cell, distance
from minesweeper_textual.solver.component import (
    Component,
    UnsatisfiableError,
    WorkLimitError,
    connected_groups,
)
from minesweeper_textual.solver.frontier import Frontier
from minesweeper_textual.solver.knowledge import Constraint

_MOST_NUMBERS_TO_TRIM = 48
_MAX_EDGES = 5_000


class Prover:
    """Proves cells from the numbers, taking what the ``facts`` hold as settled."""

    def __init__(self, facts: Facts) -> None:
        self._facts, self._unknown_count = facts, len(facts.unknown)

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

        size, numbers = self._facts.position.size, self._facts.constraints.values()
        everything = sorted(numbers, key=lambda each: distance(size, cell, each.number))
        return _trim(everything, forces)

    def _frontier_otherwise(
        self, constraints: Sequence[Constraint], cell: Cell, is_mine: bool
    ) -> Frontier | None:
        """The layouts that these numbers and the mine total allow if the claim is false."""
        components = self._supposing_otherwise(constraints, cell, is_mine)
        if components is None:
            return None
        free = self._unknown_count - sum(len(component.cells) for component in components)
        return Frontier(components, free, self._facts.mines_left)

    def _supposing_otherwise(
        self, constraints: Sequence[Constraint], cell: Cell, is_mine: bool
    ) -> list[Component] | None:
        groups = connected_groups([Constraint(cell, int(not is_mine), (cell,)), *constraints])
        try:
            return [Component(group, _MAX_EDGES) for group in groups]
        except UnsatisfiableError:
            return None

    def _linked_numbers(self, cell: Cell) -> list[Constraint]:
        constraints, beside = self._facts.constraints, self._facts.numbers_beside
        linked = list(beside[cell])
        seen = set(linked)
        for number in linked:  # The list grows as it is walked.
            for shared in constraints[number].cells:
                fresh = [other for other in beside[shared] if other not in seen]
                linked += fresh
                seen.update(fresh)
        return [constraints[number] for number in linked]


def _trim(
    constraints: list[Constraint], forces: Callable[[Sequence[Constraint]], bool]
) -> tuple[Constraint, ...]:
    """Drop each constraint that the rest can do without, last first."""
    if len(constraints) <= _MOST_NUMBERS_TO_TRIM:
        for candidate in constraints[::-1]:
            if forces(rest := [each for each in constraints if each is not candidate]):
                constraints = rest
    return tuple(constraints)
