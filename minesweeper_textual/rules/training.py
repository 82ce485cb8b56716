"""What a player's answers say about each pattern, and what they should train next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from statistics import fmean, median
from typing import NamedTuple

from minesweeper_textual.coach.patterns import GUESS_PATTERNS, Pattern
from minesweeper_textual.coach.series import Level, level_of
from minesweeper_textual.rules.sprint import SprintScore

RIGHT_IN_A_ROW = 4
"""What it takes to have learnt a lesson."""
RECENT_ANSWERS = 40
LEAST_ANSWERS, _LEAST_FOR_A_TREND = 5, 10
SESSION_LENGTH, _MOST_TOPICS = 10, 4
GOOD_SPRINT = 15
_CLEAR_CHANGE_IN_ACCURACY, _CLEAR_CHANGE_IN_TIME = 0.15, 1.2
_FLUENT_MS = {
    Level.ONE_NUMBER: 3000,
    Level.PAIR: 5000,
    Level.REDUCTION: 7000,
    Level.SUPPOSITION: 12_000,
    Level.COUNTING: 12_000,
}
_LEAST_WEAKNESS = 0.5
_COST_WORTH_TRAINING_MS = 30_000


class Attempt(NamedTuple):
    """An answer to a position, or all that one game showed about a pattern."""

    at: datetime | None
    is_right: bool
    time_ms: int | None


class Reason(Enum):
    """Why a pattern is trained."""

    DUE = auto()
    WEAK = auto()
    MISSED = auto()
    """It looks weak, but has too few answers to say so."""
    UNTRIED = auto()
    UPKEEP = auto()
    CHOSEN = auto()


@dataclass(frozen=True)
class Skill:
    """A player's standing on one pattern. A figure is None while there are too few answers."""

    attempts: Sequence[Attempt] = ()
    """The recent ones, oldest first."""
    due_at: datetime | None = None
    """None until its lesson is learnt."""
    cost_ms: int = 0
    """What its mistakes and pauses have cost in recent games."""

    @property
    def accuracy(self) -> float | None:
        is_known = len(self.attempts) >= LEAST_ANSWERS
        return fmean(each.is_right for each in self.attempts) if is_known else None

    @property
    def time_ms(self) -> float | None:
        """The median of the right answers."""
        times = [each.time_ms for each in self.attempts if each.is_right and each.time_ms]
        return median(times) if times and self.accuracy is not None else None

    @property
    def trend(self) -> int | None:
        """1 if the later half is clearly better, by accuracy or else by time, and -1 if worse."""
        if (count := len(self.attempts)) < _LEAST_FOR_A_TREND:
            return None
        then, now = Skill(self.attempts[: count // 2]), Skill(self.attempts[count // 2 :])
        if abs(gain := (now.accuracy or 0) - (then.accuracy or 0)) > _CLEAR_CHANGE_IN_ACCURACY:
            return 1 if gain > 0 else -1
        speed_up = then.time_ms / now.time_ms if then.time_ms and now.time_ms else 1
        return (speed_up > _CLEAR_CHANGE_IN_TIME) - (speed_up < 1 / _CLEAR_CHANGE_IN_TIME)

    def is_due(self, now: datetime) -> bool:
        return self.due_at is not None and self.due_at <= now


Profile = Mapping[Pattern, Skill]


class Topic(NamedTuple):
    pattern: Pattern
    reason: Reason
    positions: int


def weakness(pattern: Pattern, skill: Skill) -> float:
    """A quarter wrong, twice a fluent time, and half a minute lost in games each add about 1."""
    wrong = sum(not each.is_right for each in skill.attempts)
    slowness = (skill.time_ms or 0) / _FLUENT_MS[level_of(pattern)] - 1
    return (
        4 * wrong / max(len(skill.attempts), LEAST_ANSWERS)
        + min(max(slowness, 0), 1)
        + min(skill.cost_ms / _COST_WORTH_TRAINING_MS, 1)
    )


def plan_session(profile: Profile, now: datetime) -> list[Topic]:
    """What is due or weak, and then the first patterns of the course that have few answers."""
    ranked: dict[Pattern, tuple[Reason, float]] = {}
    for pattern, skill in profile.items():
        weight = weakness(pattern, skill)
        if skill.is_due(now):
            ranked[pattern] = Reason.DUE, 1 + weight
        elif weight >= _LEAST_WEAKNESS:
            ranked[pattern] = Reason.MISSED if skill.accuracy is None else Reason.WEAK, weight
        elif skill.accuracy is None and not skill.due_at and pattern not in GUESS_PATTERNS:
            ranked[pattern] = Reason.UNTRIED, _LEAST_WEAKNESS / 2
    if not ranked:
        hardest_first = [each for each in reversed(list(profile)) if each not in GUESS_PATTERNS]
        ranked = {
            each: (Reason.UPKEEP, 1 + weakness(each, profile[each])) for each in hardest_first
        }
    chosen = sorted(ranked, key=lambda each: -ranked[each][1])[:_MOST_TOPICS]
    counts = Counter(chosen)
    while counts.total() < SESSION_LENGTH:
        counts[max(chosen, key=lambda each: ranked[each][1] / (counts[each] + 1))] += 1
    return [Topic(each, ranked[each][0], counts[each]) for each in chosen]


def mastered_in(score: SprintScore) -> set[Pattern]:
    """After a good Sprint, the patterns of one or two numbers that it met and never missed."""
    met = {each.puzzle.pattern for each in score.judged if each.puzzle.level <= Level.PAIR}
    missed = {each.puzzle.pattern for each in score.judged if not each.is_right}
    return met - missed if score.solved >= GOOD_SPRINT else set()
