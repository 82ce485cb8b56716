"""The chance of a mine in each covered cell."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Self

from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.lanes import LaneSet
from minesweeper_textual.engine.position import Position
from minesweeper_textual.solver.component import (
    MAX_EDGES,
    Component,
    UnsatisfiableError,
    WorkLimitError,
    connected_groups,
    solve_group,
)
from minesweeper_textual.solver.estimate import estimate_risks
from minesweeper_textual.solver.frontier import NEARLY_CERTAIN, Frontier
from minesweeper_textual.solver.knowledge import Constraint, ContradictionError, Knowledge


def count_components(knowledge: Knowledge) -> tuple[list[Component], list[Constraint]]:
    """The components that fit in the work limit, and the constraints of those that do not."""
    counted: list[Component] = []
    uncounted: list[Constraint] = []
    edges_left = MAX_EDGES
    for group in sorted(connected_groups(knowledge.constraints()), key=len):
        try:
            counted.append(solve_group(group, edges_left))
            edges_left -= counted[-1].edge_count
        except WorkLimitError:
            uncounted += group
            edges_left = 0
        except UnsatisfiableError as error:
            raise knowledge.contradiction_at(error.number) from None
    return counted, uncounted


class Odds:
    """Exact where the work limit allows. Either way, a risk of 0 or 1 is proved."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        lanes = knowledge.lanes
        self._interior = knowledge.unknown ^ (knowledge.unknown & lanes.spread(knowledge.open))
        counted, uncounted = count_components(knowledge)
        self._counted = counted
        self.frontier: Frontier | None = None
        """None when the odds are estimates."""
        if not uncounted:
            with suppress(WorkLimitError):
                self.frontier = Frontier(counted, self._interior.bit_count(), knowledge.mines_left)
        if self.frontier is None:
            self._estimate(counted, uncounted)
        elif self.frontier.weight:
            self.box_risks = self.frontier.box_risks
            self.interior_risk = self.frontier.interior_risk
        else:
            raise self._wrong_total()

    @classmethod
    def of(cls, position: Position) -> Self:
        return cls(Knowledge.of(position))

    @property
    def exact(self) -> bool:
        return self.frontier is not None

    @property
    def is_finished(self) -> bool:
        """Whether every covered cell is a mine."""
        knowledge = self.knowledge
        return knowledge.open.bit_count() + knowledge.size.mines == knowledge.size.area

    @cached_property
    def interior_cells(self) -> list[Cell]:
        return self.knowledge.lanes.cells(self._interior)

    def risks(self) -> dict[Cell, float]:
        cells = self.knowledge.lanes.cells
        risks = dict.fromkeys(self.interior_cells, self.interior_risk)
        risks.update(dict.fromkeys(cells(self.knowledge.mines), 1.0))
        risks.update(dict.fromkeys(cells(self.knowledge.safe), 0.0))
        for box, risk in self.box_risks:
            for cell in box:
                risks[cell] = risk
        return risks

    @property
    def lowest_risk(self) -> float:
        risks = [risk for _, risk in self.box_risks] + [self.interior_risk] * bool(self._interior)
        return 0.0 if self.knowledge.safe else min(risks, default=1.0)

    def risk_of(self, cell: Cell) -> float:
        """The risk of one covered cell. On a large board, this is quicker than ``risks``."""
        lane = 1 << 8 * cell
        if not self.knowledge.unknown & lane:
            return 1.0 if self.knowledge.mines & lane else 0.0
        return next((risk for box, risk in self.box_risks if cell in box), self.interior_risk)

    def safe_cells(self) -> list[Cell]:
        return self._cells_with_risk(0.0, self.knowledge.safe)

    def mine_cells(self) -> list[Cell]:
        return self._cells_with_risk(1.0, self.knowledge.mines)

    def proved_without_counter(self) -> set[Cell]:
        """The safe cells and mines that the numbers prove by themselves."""
        proved = set(self.knowledge.lanes.cells(self.knowledge.safe | self.knowledge.mines))
        return proved.union(*(cells for each in self._counted for cells in each.certain))

    def risk_of_opening(self, cells: Sequence[Cell]) -> float:
        """The chance that at least one of the cells is a mine, as in a chord."""
        risks = {cell: self.risk_of(cell) for cell in cells}
        uncertain = [cell for cell in cells if risks[cell]]
        worst = max(risks[cell] for cell in cells)
        if len(uncertain) < 2 or worst == 1:
            return worst
        if self.frontier:
            with suppress(WorkLimitError):
                survival = self.frontier.share_of(self.frontier.supposing((), uncertain))
                return max(worst, min(1 - survival, NEARLY_CERTAIN)) if survival else 1.0
        return min(sum(risks[cell] for cell in uncertain), NEARLY_CERTAIN)

    def _cells_with_risk(self, wanted: float, already_known: LaneSet) -> list[Cell]:
        cells = self.knowledge.lanes.cells(already_known)
        cells += [cell for box, risk in self.box_risks if risk == wanted for cell in box]
        return sorted(cells + self.interior_cells if self.interior_risk == wanted else cells)

    def _estimate(self, counted: list[Component], uncounted: list[Constraint]) -> None:
        knowledge = self.knowledge
        if not 0 <= knowledge.mines_left <= knowledge.unknown.bit_count():
            raise self._wrong_total()
        tallied, work = [], 0.0
        for component in counted:
            work += component.tally_cost
            if work < 1:
                tallied.append(component)
            else:
                uncounted += component.constraints
        estimates, self.interior_risk = estimate_risks(
            tallied, uncounted, self._interior.bit_count(), knowledge.mines_left
        )
        proved = {cell: 0.0 for component in counted for cell in component.certain[0]}
        proved |= {cell: 1.0 for component in counted for cell in component.certain[1]}
        self.box_risks = [(box, proved.get(box[0], risk)) for box, risk in estimates]

    def _wrong_total(self) -> ContradictionError:
        return ContradictionError(
            "The position is impossible: its numbers and covered cells do not fit"
            " a mine total of {mines}.",
            mines=self.knowledge.size.mines,
        )
