"""Which patterns a game called for, and what their mistakes and pauses cost."""

from collections import defaultdict
from typing import NamedTuple

from minesweeper_textual.analysis.follower import Follower
from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.verdicts import MISTAKES, Verdict
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.engine.record import Origin, Record

_LARGEST_AREA, _MOST_EXPLAINED = 2500, 30
_LEAST_COST_OF_A_LOSS_MS = 10_000


class PatternUse(NamedTuple):
    """It is stored, as a list."""

    is_right: bool = True
    pause_ms: int = 0
    """The longest pause before it."""
    cost_ms: int = 0
    """A pause costs its time over the pace. A mistake costs the game so far, times its risk."""


def patterns_used(record: Record) -> dict[Pattern, PatternUse]:
    """It runs the solver. A game with help says nothing of its player, and a huge one is slow."""
    if record.assisted or record.origin is Origin.SCRIPT or record.size.area > _LARGEST_AREA:
        return {}
    review = Review.analysed(record)
    judgements, follower = review.judgements, Follower(record, review.steps)
    errors = [at for at, each in judgements.items() if each.verdict in MISTAKES or each.is_poor]
    uses: dict[Pattern, PatternUse] = defaultdict(PatternUse)
    hard = []
    for index in review.steps_judged(frozenset({Verdict.SAFE})):
        follower.advance_to(index)
        if follower.is_evident(review.steps[index].targets):
            uses[Pattern.ONE_NUMBER] = PatternUse()
        else:
            hard.append(index)
    telling = dict.fromkeys([*reversed(errors), *review.hesitations, *hard])
    for index in sorted(list(telling)[:_MOST_EXPLAINED]):
        explanation = review.comment(index).explanation
        if explanation and (pattern := explanation.pattern):
            is_right, pause_ms, cost_ms = uses[pattern]
            if pause := review.hesitations.get(index):
                pause_ms, cost_ms = max(pause_ms, pause.length_ms), cost_ms + pause.lost_ms
            if index in errors:
                step = review.steps[index]
                at_stake = max(step.move.time_ms, _LEAST_COST_OF_A_LOSS_MS)
                is_right = False
                cost_ms += round(at_stake * (1 if step.exploded else judgements[index].risk))
            uses[pattern] = PatternUse(is_right, pause_ms, cost_ms)
    return dict(uses)
