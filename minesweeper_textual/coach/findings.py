"""All that follows from a sketch, be it a whole board or a fragment."""

from collections.abc import Callable
from contextlib import suppress

from minesweeper_textual.coach.explainer import Explainer, explain
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.geometry import Cell, neighbours
from minesweeper_textual.engine.position import FLAG, QUESTION
from minesweeper_textual.engine.sketch import Sketch
from minesweeper_textual.solver.component import WorkLimitError
from minesweeper_textual.solver.knowledge import Constraint, ContradictionError, Knowledge
from minesweeper_textual.solver.odds import Odds, count_components


class Findings:
    """Its cells are those of ``sketch.position``. Making one raises if that is impossible."""

    def __init__(self, sketch: Sketch) -> None:
        self.sketch, self.position = sketch, sketch.position
        self._explainer = None if sketch.is_fragment else Explainer(self.position)
        self.odds: Odds | None = self._explainer.odds if self._explainer else None
        """A fragment has none, since they would depend on what is out of sight."""
        self._truth: dict[Cell, bool] = {}
        if self.odds:
            self.risks, self.exact = self.odds.risks(), self.odds.exact
        else:
            self.exact = self._prove_by_numbers()
            cells, proved = self.position.cells, self._truth.items()
            self.risks = {at: float(is_mine) for at, is_mine in proved if cells[at] != QUESTION}
        self.safe = sorted(cell for cell, risk in self.risks.items() if risk == 0)
        self.mines = sorted(cell for cell, risk in self.risks.items() if risk == 1)

    def _prove_by_numbers(self) -> bool:
        """Returns whether every arrangement was tried."""
        knowledge = Knowledge.of(self.position)
        counted, uncounted = count_components(knowledge)
        evident = knowledge.lanes.cells(knowledge.safe), knowledge.lanes.cells(knowledge.mines)
        for safe, mines in (evident, *(each.certain for each in counted)):
            self._truth |= dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
        return not uncounted

    def best_move(
        self, near: Cell = 0, is_wanted: Callable[[], bool] = lambda: True
    ) -> Explanation | None:
        """A safe cell, or else the best guess. A fragment has no guess, so it gives a new mine."""
        if self.safe:
            return self.why(self.safe, near)
        if self._explainer:
            return None if self._explainer.odds.is_finished else self._explainer.guess(is_wanted)
        unflagged = [cell for cell in self.mines if self.position.cells[cell] != FLAG]
        return self.why(unflagged, near) if unflagged else None

    def why(self, proved: list[Cell], near: Cell) -> Explanation:
        """The simplest to explain among some safe cells or mines."""
        if self._explainer:
            return self._explainer.of_any(set(proved), near)
        return explain(self.position, self._truth, set(self._truth), set(proved), near)

    def numbers_under(self, cell: Cell) -> dict[int, float | None]:
        """Each number that a covered cell could show, with its chance if that can be counted.

        The chances and the cell's risk add up to 1.
        """
        with suppress(WorkLimitError):
            if chances := self._chances_of_numbers(cell):
                return chances
        return dict.fromkeys(number for number in range(9) if self._could_show(cell, number))

    def _chances_of_numbers(self, cell: Cell) -> dict[int, float | None]:
        if not (self.odds and (frontier := self.odds.frontier)) or self.risks[cell] == 1:
            return {}
        knowledge, around = self.odds.knowledge, neighbours(self.position.size)[cell]
        is_unknown, is_mine = map(knowledge.lanes.unpack, (knowledge.unknown, knowledge.mines))
        unknown = tuple(other for other in around if is_unknown[other])
        known = sum(is_mine[other] for other in around)
        chances: dict[int, float | None] = {}
        for more in range(len(unknown) + 1):
            after = frontier.supposing([Constraint(cell, more, unknown)], [cell] * is_unknown[cell])
            if after:
                chances[known + more] = frontier.share_of(after)
        return chances

    def _could_show(self, cell: Cell, number: int) -> bool:
        try:
            count_components(Knowledge.of(self.sketch.with_cells([cell], number).position))
        except ContradictionError:
            return False
        return self.risks.get(cell) != 1
