"""Judges a move by what the player could see when they made it."""

from dataclasses import dataclass
from enum import StrEnum

from minesweeper_textual.analysis.playback import Playback, Step, steps_of
from minesweeper_textual.engine.geometry import Cell, distance
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import FLAG, Position
from minesweeper_textual.engine.record import Record
from minesweeper_textual.solver.knowledge import Knowledge
from minesweeper_textual.solver.odds import Odds


class Verdict(StrEnum):
    FIRST = "first"
    SAFE = "safe"
    FORCED_GUESS = "forced-guess"
    NEEDLESS_GUESS = "needless-guess"
    KNOWN_MINE = "known-mine"


MISTAKES = frozenset({Verdict.NEEDLESS_GUESS, Verdict.KNOWN_MINE})
GUESSES = frozenset({Verdict.FORCED_GUESS, Verdict.NEEDLESS_GUESS})


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    risk: float = 0.0
    lowest_risk: float = 0.0
    safe_cells: tuple[Cell, ...] = ()
    """After a mistake, the cells that were provably safe: unflagged and near ones first."""
    by_chord: bool = False
    exact: bool = True

    @property
    def safe_cell(self) -> Cell | None:
        return self.safe_cells[0] if self.safe_cells else None


def judge(position: Position, step: Step) -> Judgement:
    """``position`` is the one just before the step, which must have opened cells."""

    def unflagged_and_near(cell: Cell) -> tuple[bool, int]:
        return position.cells[cell] == FLAG, distance(size, cell, step.move.cell)

    size = position.size
    if step.is_first_opening:
        return Judgement(Verdict.FIRST, size.mines / size.area if step.exploded else 0.0)
    knowledge = Knowledge.of(position)
    if not knowledge.lanes.set_of(step.targets) & ~knowledge.safe:
        return Judgement(Verdict.SAFE)
    odds = Odds(knowledge)
    risk = odds.risk_of_opening(step.targets)
    if not risk:
        return Judgement(Verdict.SAFE)
    safe = odds.safe_cells()
    if risk == 1:
        verdict = Verdict.KNOWN_MINE
    else:
        verdict = Verdict.NEEDLESS_GUESS if safe else Verdict.FORCED_GUESS
    return Judgement(
        verdict,
        risk,
        min(odds.risks().values()),
        tuple(sorted(safe, key=unflagged_and_near)),
        by_chord=step.move.action is Action.CHORD,
        exact=odds.exact,
    )


def judge_loss(record: Record) -> Judgement:
    """The verdict on the last move of a lost game."""
    steps = steps_of(record)
    return judge(Playback(record, steps).position_at(len(steps) - 1), steps[-1])
