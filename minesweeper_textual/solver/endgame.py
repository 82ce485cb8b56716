"""Perfect play when few layouts are left, by searching the whole game tree.

A set of layouts is an integer with one bit for each.
"""

from collections.abc import Sequence
from itertools import combinations

from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.solver.component import WorkLimitError
from minesweeper_textual.solver.frontier import Frontier

_MAX_CELL_VISITS = 250_000

# An option is the layouts in which a cell is safe, those split by its number, and the cell.
_Option = tuple[int, list[int], int]


def all_layouts(frontier: Frontier, interior_cells: Sequence[Cell]) -> list[tuple[int, ...]]:
    """The mined cells of every layout that fits."""
    tallies = [component.tally for component in frontier.components]
    fewest_later = sum(tally.fewest for tally in tallies)
    most_later = len(interior_cells) + sum(t.fewest + len(t.layouts) - 1 for t in tallies)
    partial: list[tuple[int, ...]] = [()]
    for component, tally in zip(frontier.components, tallies, strict=True):
        fewest_later -= tally.fewest
        most_later -= tally.fewest + len(tally.layouts) - 1
        allowed = range(frontier.mines - most_later, frontier.mines - fewest_later + 1)
        own = list(component.layouts(range(allowed.stop - min(map(len, partial)))))
        partial = [laid + more for laid in partial for more in own if len(laid + more) in allowed]
    return [
        laid + more
        for laid in partial
        for more in combinations(interior_cells, frontier.mines - len(laid))
    ]


def best_endgame_guess(
    layouts: Sequence[tuple[int, ...]], cells: Sequence[Cell], neighbours: list[tuple[int, ...]]
) -> int:
    """The cell that wins in the most layouts. Raises WorkLimitError if the tree is too large."""
    mined = dict.fromkeys(cells, 0)
    for index, layout in enumerate(layouts):
        bit = 1 << index
        for cell in layout:
            mined[cell] |= bit
    everything = (1 << len(layouts)) - 1
    table = []
    for cell in cells:
        by_number = [everything ^ mined[cell]]
        for other in neighbours[cell]:
            if mine := mined.get(other):
                by_number = [
                    (same & ~mine) | (one_less & mine)
                    for same, one_less in zip([*by_number, 0], [0, *by_number], strict=True)
                ]
        table.append((everything ^ mined[cell], [part for part in by_number if part], cell))
    return _Search().best(everything, table)[1]


class _Search:
    def __init__(self) -> None:
        self._wins: dict[int, int] = {}
        self._visits = 0

    def best(self, layouts: int, table: list[_Option]) -> tuple[int, int]:
        """How many of the layouts perfect play wins, and its first cell."""
        self._visits += len(table) + 10
        if self._visits > _MAX_CELL_VISITS:
            raise WorkLimitError
        informative = []
        for entry in table:
            if safe := entry[0] & layouts:
                for part in entry[1]:
                    if shown := part & safe:
                        if shown != safe:
                            informative.append((safe.bit_count(), entry))
                        break
        if not informative:  # nothing more can be learnt, so just one layout can be won
            return 1, max(table, key=lambda entry: (entry[0] & layouts).bit_count())[2]
        informative.sort(key=lambda pair: -pair[0])
        has_safe_cell = informative[0][0] == layouts.bit_count()
        options = informative[:1] if has_safe_cell else informative  # a safe cell never hurts
        return self._best_option(layouts, options, [entry for _, entry in informative])

    def _best_option(
        self, layouts: int, options: list[tuple[int, _Option]], table: list[_Option]
    ) -> tuple[int, int]:
        most, choice = 0, options[0][1][2]
        for at_most, (_, parts, cell) in options:
            if at_most <= most:
                break
            for part in parts:
                left = part & layouts
                if (count := left.bit_count()) > 1:
                    if left not in self._wins:
                        self._wins[left] = self.best(left, table)[0]
                    at_most -= count - self._wins[left]
                    if at_most <= most:
                        break
            else:
                most, choice = at_most, cell
        return most, choice
