"""Which moves are right. Lessons, drills, retries and verdicts all ask here, and hints agree."""

from collections.abc import Sequence

from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.solver.fifty_fifty import unavoidable_guess
from minesweeper_textual.solver.guessing import choose_guess
from minesweeper_textual.solver.odds import Odds

NEARLY_AS_SAFE = 0.05
"""How much more risk than the lowest a guess may take, and still be a fair one."""


def right_answers(odds: Odds) -> list[Cell]:
    """The safe cells; or else the nearly safest, and any just as risky as the solver's choice."""
    if safe := odds.safe_cells():
        return safe
    risks, fair = odds.risks(), odds.lowest_risk + NEARLY_AS_SAFE
    chosen = risks[choose_guess(odds)]
    return sorted(
        cell for cell, risk in risks.items() if risk < 1 and (risk <= fair or risk == chosen)
    )


def is_poor_guess(odds: Odds, cells: Sequence[Cell], risk: float) -> bool:
    """Whether a guess at that ``risk`` was poor, in a position with no safe cell."""
    if risk <= odds.lowest_risk + NEARLY_AS_SAFE:
        return False
    return len(cells) > 1 or cells[0] not in right_answers(odds)


def coin_toss(odds: Odds) -> list[Cell]:
    """The cells of an even 50/50 that no later move can settle."""
    risks, size = odds.risks(), odds.knowledge.size
    cell = unavoidable_guess(odds.frontier, risks, size) if odds.frontier else None
    if odds.frontier is None or cell is None or risks[cell] != 0.5:
        return []
    linked = next(each.cells for each in odds.frontier.components if cell in each.cells)
    return sorted(each for each in linked if risks[each] == 0.5)
