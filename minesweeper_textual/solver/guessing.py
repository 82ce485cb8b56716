"""Chooses the guess that is likeliest to win the game, which is not always the safest."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from heapq import nsmallest
from math import prod
from operator import mul

from minesweeper_textual.engine.geometry import Cell, neighbours
from minesweeper_textual.solver.component import WorkLimitError
from minesweeper_textual.solver.endgame import all_layouts, best_endgame_guess
from minesweeper_textual.solver.fifty_fifty import coin_toss_relief, unavoidable_guess
from minesweeper_textual.solver.frontier import Frontier
from minesweeper_textual.solver.knowledge import Constraint
from minesweeper_textual.solver.odds import Odds

ENDGAME_LAYOUTS = 1500
_ENDGAME_CELLS = 120
_CANDIDATE_SAFETY = 0.9  # of the safest cell's
_INTERIOR_CANDIDATES = 8
# These three were fitted to the wins that followed each candidate, in simulated Expert games.
_RELIEF_WEIGHT = 0.55
_NEXT_RISK_WEIGHTS = (0.66, 0.27, 0.16)
_OPENING_BONUS = 0.035
_MAX_LOOKAHEAD_WORK = 150_000


def choose_guess(odds: Odds, is_wanted: Callable[[], bool] = lambda: True) -> Cell:
    """The cell to open in a position that has no safe cell.

    Once the answer is no longer wanted, it stops looking ahead and returns the safest cell.
    """
    risks = odds.risks()
    if odds.frontier and odds.knowledge.open:
        # The choice must not depend on which mines the caller happens to have worked out.
        known = copy(odds.knowledge)
        known.learn(mines=known.lanes.set_of(odds.mine_cells()) & known.unknown)
        settled = odds if known.mines == odds.knowledge.mines else Odds(known)
        if settled.frontier:
            with suppress(WorkLimitError):
                return _Guess(settled, settled.frontier, risks, is_wanted).choose()
    around = neighbours(odds.knowledge.size)
    return min(risks, key=lambda cell: (risks[cell], len(around[cell]), cell))


class _Guess:
    def __init__(
        self,
        odds: Odds,
        frontier: Frontier,
        risks: dict[Cell, float],
        is_wanted: Callable[[], bool],
    ) -> None:
        self._odds = odds
        self._frontier = frontier
        self._risks = risks
        self._is_wanted = is_wanted
        self._size = odds.knowledge.size
        self._around = neighbours(self._size)
        self._unknown = odds.knowledge.lanes.unpack(odds.knowledge.unknown)
        self._work = 0

    def choose(self) -> Cell:
        frontier = self._frontier
        if (cell := unavoidable_guess(frontier, self._risks, self._size)) is not None:
            return cell
        cells = self._odds.knowledge.lanes.cells(self._odds.knowledge.unknown)
        if len(cells) <= _ENDGAME_CELLS and frontier.layout_count <= ENDGAME_LAYOUTS:
            with suppress(WorkLimitError):
                layouts = all_layouts(frontier, self._odds.interior_cells)
                return best_endgame_guess(layouts, cells, self._around)
        return self._look_ahead()

    def _look_ahead(self) -> Cell:
        """Score each promising cell by the chance of surviving it and the move after it."""
        relief = coin_toss_relief(self._frontier, self._risks, self._size)
        worth = {
            cell: 1 - self._risks[cell] + _RELIEF_WEIGHT * relief.get(cell, 0)
            for cell in self._candidates()
        }
        ranked = sorted(worth, key=lambda cell: (-worth[cell], cell))
        best_score, best = 0.0, ranked[0]
        floor = 0.0
        for cell in ranked:
            hopeless = worth[cell] < floor or worth[cell] * (1 + _OPENING_BONUS) <= best_score
            if hopeless or self._work > _MAX_LOOKAHEAD_WORK:
                break
            score = worth[cell] * self._outlook(cell, best_score / worth[cell])
            if score > best_score:
                best_score, best = score, cell
                floor = floor or worth[cell] * _CANDIDATE_SAFETY
        return best

    def _candidates(self) -> Iterator[Cell]:
        for box, _ in self._odds.box_risks:
            yield from box
        interior = set(self._odds.interior_cells)

        def unlikely_to_open_up(cell: Cell) -> tuple[bool, int]:
            """Corners come first, and cells whose neighbours a number has already counted."""
            around = self._around[cell]
            uncounted = len(interior.intersection(around))
            return not (uncounted or any(self._unknown[other] for other in around)), uncounted

        yield from nsmallest(_INTERIOR_CANDIDATES, self._odds.interior_cells, unlikely_to_open_up)

    def _outlook(self, cell: Cell, to_beat: float) -> float:
        """How safe the next move is, on average over the numbers that the cell may show.

        0 for a cell that can show only one number, or that cannot reach ``to_beat``.
        """
        frontier, safety = self._frontier, 1 - self._risks[cell]
        unknown = tuple([other for other in self._around[cell] if self._unknown[other]])
        expected = sum(self._risks[other] for other in unknown)
        perfect = 1 + _OPENING_BONUS
        outlook, unseen = 0.0, 1.0
        for mines in sorted(range(len(unknown) + 1), key=lambda mines: abs(mines - expected)):
            if not self._is_wanted():
                raise WorkLimitError
            after = frontier.supposing([Constraint(cell, mines, unknown)], [cell])
            if after is None:
                continue
            self._work += sum(c.edge_count + 4 * len(c.boxes) for c in after.components)
            share = frontier.share_of(after) / safety
            if share > 1 - 1e-9:
                return 0.0
            outlook += share * self._next_move_safety(after, cell)
            unseen -= share
            if outlook + unseen * perfect <= to_beat:
                return 0.0
            if unseen < 1e-9:
                break
        return outlook

    def _next_move_safety(self, after: Frontier, opened: Cell) -> float:
        """Blends the three safest cells, since one good option alone may lead nowhere.

        A safe cell counts only if it can teach something, and for more if it may open an area.
        """
        interior = after.interior_risk
        risk_of = {cell: risk for box, risk in after.box_risks for cell in box} | {opened: 0.0}
        risks = [risk for risk in risk_of.values() if 0 < risk < 1]
        risks += [interior] * min(after.interior, 3) * (interior < 1)
        if not risks or interior == 0:
            return 1 + _OPENING_BONUS
        opening = 0.0
        for cell in (cell for box, risk in after.box_risks if risk == 0 for cell in box):
            near = (risk_of.get(n, interior) for n in self._around[cell] if self._unknown[n])
            if clear := [1 - risk for risk in near if 0 < risk < 1]:
                risks.append(0.0)
                opening = max(opening, prod(clear))
        safest = sorted(risks)[:3]
        safest += safest[-1:] * 2
        return 1 - float(sum(map(mul, _NEXT_RISK_WEIGHTS, safest))) + _OPENING_BONUS * opening
