"""Finds coin tosses that no later move can settle, and those that may yet arise."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from minesweeper_textual.engine.geometry import BoardSize, Cell, neighbours
from minesweeper_textual.solver.frontier import Frontier
from minesweeper_textual.solver.knowledge import Constraint

_SUPPOSED = -1  # in place of a number's cell, for a constraint that is only supposed
_MAX_MISSING_MINES = 2
_MAX_SWAPS = 40


class _Swap(NamedTuple):
    """Mines in ``one`` or in ``other`` look the same from every cell but the ``witnesses``."""

    one: tuple[Cell, ...]
    other: tuple[Cell, ...]
    witnesses: list[Cell]


def unavoidable_guess(
    frontier: Frontier, risks: Mapping[int, float], size: BoardSize
) -> int | None:
    """A cell that must be risked sooner or later, so may as well give its number now."""
    around = neighbours(size)
    for (first,), (second,), witnesses in _twin_pairs(frontier, risks, size):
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

    A swap becomes a toss if its few remaining witnesses are all mines. Opening one of its cells
    or a witness dies in layouts that were half lost anyway.
    """
    relief: dict[int, float] = defaultdict(float)
    swaps = [*_twin_pairs(frontier, risks, size), *_squares(frontier, risks, size)]
    for one, other, witnesses in sorted(swaps, key=lambda swap: len(swap.witnesses))[:_MAX_SWAPS]:
        mined = [Constraint(_SUPPOSED, 1, (cell,)) for cell in (*one, *witnesses)]
        share = frontier.share_of(frontier.supposing(mined, other))
        for cell in (*one, *other, *witnesses):
            relief[cell] += share
    return relief


def _twin_pairs(frontier: Frontier, risks: Mapping[int, float], size: BoardSize) -> Iterator[_Swap]:
    """Side-by-side cells that touch the same numbers, with the few cells that could part them."""
    around = neighbours(size)
    for component in frontier.components:
        for box in component.boxes:
            for first in box if len(box) > 1 and risks[box[0]] < 1 else ():
                for second in {first + 1, first + size.width}.intersection(box, around[first]):
                    touching_one = set(around[first]) ^ set(around[second])
                    witnesses = [c for c in sorted(touching_one - {first, second}) if risks[c] < 1]
                    if len(witnesses) <= _MAX_MISSING_MINES:
                        yield _Swap((first,), (second,), witnesses)


def _squares(frontier: Frontier, risks: Mapping[int, float], size: BoardSize) -> Iterator[_Swap]:
    """The two diagonals of a 2x2 square, which only the cells off its corners can part."""
    width, height = size.width, size.height
    cells = {0, width - 1, size.area - width, size.area - 1}
    places = [divmod(cell, width) for cell in cells.union(*(c.cells for c in frontier.components))]
    tops_left = {(row - up, col - left) for row, col in places for up in (0, 1) for left in (0, 1)}

    def on_board(rows: tuple[int, int], cols: tuple[int, int]) -> list[Cell]:
        return [r * width + c for r, c in product(rows, cols) if 0 <= r < height and 0 <= c < width]

    for row, col in sorted(tops_left):
        square = on_board((row, row + 1), (col, col + 1))
        if len(square) == 4 and all(risks.get(cell, 1) < 1 for cell in square):
            corners = on_board((row - 1, row + 2), (col - 1, col + 2))
            witnesses = [cell for cell in corners if risks.get(cell) != 1]
            if len(witnesses) <= _MAX_MISSING_MINES and all(cell in risks for cell in witnesses):
                yield _Swap((square[0], square[3]), (square[1], square[2]), witnesses)
