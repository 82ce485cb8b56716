"""Finds coin tosses that no later move can settle, and those that may yet arise."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from minesweeper_textual.engine.geometry import BoardSize, neighbours
from minesweeper_textual.solver.frontier import Frontier
from minesweeper_textual.solver.knowledge import Constraint

_SUPPOSED = -1  # in place of a number's cell, for a constraint that is only supposed
_MAX_MISSING_MINES = 2
_MAX_PAIRS = 40


def unavoidable_guess(
    frontier: Frontier, risks: Mapping[int, float], size: BoardSize
) -> int | None:
    """A cell that must be risked sooner or later, so may as well give its number now."""
    around = neighbours(size)
    for first, second, witnesses in _twin_pairs(frontier, risks, size):
        both_mined = [Constraint(_SUPPOSED, 2, (first, second))]
        if not witnesses and not frontier.supposing(both_mined):
            return first
    for component in frontier.components:
        if component.layout_count == 2 and len(component.tally.layouts) == 1:
            one, other = map(set, component.layouts(range(len(component.cells) + 1)))
            differing = one ^ other
            outside = {near for cell in differing for near in around[cell]} - differing
            if all(
                risks.get(cell) == 1
                or len(one.intersection(around[cell])) == len(other.intersection(around[cell]))
                for cell in outside
            ):
                return min(differing)
    return None


def coin_toss_relief(
    frontier: Frontier, risks: Mapping[int, float], size: BoardSize
) -> dict[int, float]:
    """For each cell, the chance of a later lost coin toss that opening it now would pre-empt.

    A pair becomes a toss if its few remaining witnesses are all mines. Opening one of the pair
    or a witness dies in layouts that were half lost anyway.
    """
    relief: dict[int, float] = defaultdict(float)
    pairs = sorted(_twin_pairs(frontier, risks, size), key=lambda pair: len(pair[2]))
    for first, second, witnesses in pairs[:_MAX_PAIRS]:
        mined = [Constraint(_SUPPOSED, 1, (cell,)) for cell in (first, *witnesses)]
        share = frontier.share_of(frontier.supposing(mined, [second]))
        for cell in (first, second, *witnesses):
            relief[cell] += share
    return relief


def _twin_pairs(
    frontier: Frontier, risks: Mapping[int, float], size: BoardSize
) -> Iterator[tuple[int, int, list[int]]]:
    """Side-by-side cells that touch the same numbers, with the few cells that could part them."""
    around = neighbours(size)
    for component in frontier.components:
        for box in component.boxes:
            for first in box if len(box) > 1 and risks[box[0]] < 1 else ():
                for second in {first + 1, first + size.width}.intersection(box, around[first]):
                    touching_one = set(around[first]) ^ set(around[second])
                    witnesses = [c for c in sorted(touching_one - {first, second}) if risks[c] < 1]
                    if len(witnesses) <= _MAX_MISSING_MINES:
                        yield first, second, witnesses
