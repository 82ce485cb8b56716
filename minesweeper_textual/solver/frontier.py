"""Joins independent components, and the cells that touch no number, under one mine total."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import comb, nextafter, perm
from operator import mul

from minesweeper_textual.solver.component import (
    Box,
    Component,
    UnsatisfiableError,
    WorkLimitError,
    connected_groups,
    solve_group,
)
from minesweeper_textual.solver.knowledge import Constraint

NEARLY_SAFE = nextafter(0.0, 1.0)
NEARLY_CERTAIN = nextafter(1.0, 0.0)
# Joining costs about the fourth power of the spread between the fewest and most mines.
_MAX_SPREAD = 400


class Frontier:
    """Exact odds. All counting is in integers, so a risk of 0 or 1 is a proof."""

    def __init__(self, components: Sequence[Component], interior: int, mines: int) -> None:
        self.components = components
        self.interior = interior
        """How many unknown cells touch no number."""
        self.mines = mines
        if sum(c.tally_cost for c in components if len(c.boxes) > 30) > 1:
            raise WorkLimitError
        tallies = [component.tally for component in components]
        if sum(len(tally.layouts) - 1 for tally in tallies) > _MAX_SPREAD:
            raise WorkLimitError
        self._products = [[1]]
        for tally in tallies:
            self._products.append(_convolve(self._products[-1], tally.layouts))
        self._spare = mines - sum(tally.fewest for tally in tallies)
        self._fillings = _relative_binomials(interior, self._spare, len(self._products[-1]))
        self.weight: int = sum(map(mul, self._products[-1], self._fillings))
        """Proportional to the number of layouts, and 0 when there is none."""

    @cached_property
    def layout_count(self) -> int:
        if not self.weight:
            return 0
        extra = next(index for index, ways in enumerate(self._fillings) if ways)
        return self.weight * comb(self.interior, self._spare - extra) // self._fillings[extra]

    @cached_property
    def interior_risk(self) -> float:
        if not self.interior:
            return 1.0
        mines = sum(
            layouts * ways * (self._spare - extra)
            for extra, (layouts, ways) in enumerate(
                zip(self._products[-1], self._fillings, strict=True)
            )
        )
        return chance(mines, self.weight * self.interior)

    @cached_property
    def box_risks(self) -> list[tuple[Box, float]]:
        risks = []
        later = self._fillings  # by extra mines used so far: the ways to finish the board
        for component, earlier in zip(self.components[::-1], self._products[-2::-1], strict=True):
            tally = component.tally
            spread = len(tally.layouts)
            outside = [sum(map(mul, earlier, later[extra:])) for extra in range(spread)]
            for box, mines in zip(component.boxes, tally.box_mines, strict=True):
                risks.append((box, chance(sum(map(mul, mines, outside)), self.weight * len(box))))
            later = [
                sum(map(mul, tally.layouts, later[extra : extra + spread]))
                for extra in range(len(earlier))
            ]
        return risks

    def supposing(self, extra: Sequence[Constraint], safe: Iterable[int] = ()) -> "Frontier | None":
        """The frontier with more constraints, and ``safe`` cells taken out. None if impossible."""
        removed = set(safe)
        touched = removed.union(*[constraint.cells for constraint in extra])
        kept, affected = [], list(extra)
        from_interior = set(touched)
        for component in self.components:
            if component.cells.isdisjoint(touched):
                kept.append(component)
            else:
                affected += component.constraints
                from_interior.difference_update(component.cells)
        constraints = []
        for constraint in affected:
            if not removed.isdisjoint(constraint.cells):
                cells = tuple([cell for cell in constraint.cells if cell not in removed])
                constraint = Constraint(constraint.number, constraint.mines, cells)
            if not 0 <= constraint.mines <= len(constraint.cells):
                return None
            if constraint.cells:
                constraints.append(constraint)
        try:
            kept += [solve_group(group) for group in connected_groups(constraints)]
        except UnsatisfiableError:
            return None
        result = Frontier(kept, self.interior - len(from_interior), self.mines)
        return result if result.weight else None

    def share_of(self, narrower: "Frontier | None") -> float:
        """The chance that a supposition holds, given the frontier that it led to."""
        return chance(narrower.layout_count, self.layout_count) if narrower else 0.0


def chance(part: int, whole: int) -> float:
    """Divide, without letting rounding turn a near certainty into a proof."""
    ratio = part / whole
    if 0.0 < ratio < 1.0 or part in (0, whole):
        return ratio
    return NEARLY_CERTAIN if ratio else NEARLY_SAFE


def _convolve(first: list[int], second: list[int]) -> list[int]:
    if len(second) == 1:
        return [value * second[0] for value in first]
    result = [0] * (len(first) + len(second) - 1)
    for offset, factor in enumerate(second):
        for index, value in enumerate(first, offset):
            result[index] += value * factor
    return result


def _relative_binomials(cells: int, mines: int, count: int) -> list[int]:
    """``comb(cells, mines - i)`` for each ``i`` below ``count``, all scaled by one factor.

    On a large board the scaled values are thousands of bits shorter.
    """
    most, fewest = min(mines, cells), max(mines - count + 1, 0)
    values = [0] * count
    if fewest <= most:
        ways = perm(cells - fewest, most - fewest)
        for laid in range(most, fewest - 1, -1):
            values[mines - laid] = ways
            ways = ways * laid // (cells - laid + 1)
    return values
