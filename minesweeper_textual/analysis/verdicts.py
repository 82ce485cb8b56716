"""Judges a move by what the player could see when they made it."""

from dataclasses import dataclass
from enum import StrEnum
from heapq import nsmallest

from minesweeper_textual.analysis.follower import Follower
from minesweeper_textual.analysis.playback import Playback, Step, steps_of
from minesweeper_textual.coach.judge import is_poor_guess
from minesweeper_textual.engine.geometry import Cell, distance
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import FLAG, Position
from minesweeper_textual.engine.record import Record
from minesweeper_textual.solver.odds import Odds


class Verdict(StrEnum):
    FIRST = "first"
    SAFE = "safe"
    FORCED_GUESS = "forced-guess"
    NEEDLESS_GUESS = "needless-guess"
    KNOWN_MINE = "known-mine"


MISTAKES = frozenset({Verdict.NEEDLESS_GUESS, Verdict.KNOWN_MINE})
GUESSES = frozenset({Verdict.FORCED_GUESS, Verdict.NEEDLESS_GUESS})
_MOST_SAFE_CELLS_KEPT = 480


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    risk: float = 0.0
    lowest_risk: float = 0.0
    safe_cells: tuple[Cell, ...] = ()
    """After a mistake, the cells that were provably safe: unflagged and near ones first."""
    by_chord: bool = False
    exact: bool = True
    is_poor: bool = False
    """For a forced guess: a much better one was on offer."""

    @property
    def safe_cell(self) -> Cell | None:
        return self.safe_cells[0] if self.safe_cells else None


_SAFE = Judgement(Verdict.SAFE)


def judge(position: Position, step: Step) -> Judgement:
    """``position`` is the one just before the step, which must have opened cells."""
    if step.is_first_opening:
        size = position.size
        return Judgement(Verdict.FIRST, size.mines / size.area if step.exploded else 0.0)
    return _judge_by(Odds.of(position), position, step)


def judge_following(follower: Follower, step: Step) -> Judgement:
    """Judge the next of a run of steps. The whole board is counted only if no proof is near."""
    if step.is_first_opening:
        return judge(follower.position, step)
    if follower.proves_safe_nearby(step.targets):
        return _SAFE
    return _judge_by(Odds(follower.knowledge), follower.position, step)


def _judge_by(odds: Odds, position: Position, step: Step) -> Judgement:
    def unflagged_and_near(cell: Cell) -> tuple[bool, int]:
        return position.cells[cell] == FLAG, distance(position.size, cell, step.move.cell)

    risk = odds.risk_of_opening(step.targets)
    if not risk:
        return _SAFE
    safe = odds.safe_cells()
    if risk == 1:
        verdict = Verdict.KNOWN_MINE
    else:
        verdict = Verdict.NEEDLESS_GUESS if safe else Verdict.FORCED_GUESS
    return Judgement(
        verdict,
        risk,
        odds.lowest_risk,
        tuple(nsmallest(_MOST_SAFE_CELLS_KEPT, safe, key=unflagged_and_near)),
        by_chord=step.move.action is Action.CHORD,
        exact=odds.exact,
        is_poor=verdict is Verdict.FORCED_GUESS and is_poor_guess(odds, step.targets, risk),
    )


def judge_loss(record: Record) -> Judgement:
    """The verdict on the last move of a lost game."""
    steps = steps_of(record)
    return judge(Playback(record, steps).position_at(len(steps) - 1), steps[-1])
