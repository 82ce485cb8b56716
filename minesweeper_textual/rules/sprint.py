"""A Sprint's clock and score. Both follow from its seed and its timed answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from statistics import median
from typing import NamedTuple

from minesweeper_textual.coach.series import MOST_PUZZLES, SprintPuzzle, puzzle_at
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.rules.schedule import Schedule

MINUTES = 3
BONUS_EVERY, BONUS_SECONDS = 5, 5
PENALTY_SECONDS = 10
REVEAL_MS = 1500
"""How long a wrong answer's position stays, with the clock running."""
_LEAST_SLOW_MS, _MEDIANS_IN_A_SLOW_ONE = 6000, 2


class Judged(NamedTuple):
    number: int
    """Of the position, from 1."""
    puzzle: SprintPuzzle
    cell: Cell | None
    """None for the position that was on show when the run ended."""
    time_ms: int

    @property
    def is_right(self) -> bool:
        return self.cell in self.puzzle.safe


class SprintScore:
    """The first answer starts the clock, as a game's first click does. Times count from it."""

    def __init__(self, seed: int, answers: Iterable[tuple[Cell, int]] = ()) -> None:
        self.seed = seed
        self.answers: list[tuple[Cell, int]] = []
        self.judged: list[Judged] = []
        self.solved = self.streak = self.best_streak = 0
        self.limit_ms = 60_000 * MINUTES
        self.shown_ms = 0
        """When the position in hand appears."""
        for cell, time_ms in answers:
            self.answer(cell, time_ms)

    @property
    def puzzle(self) -> SprintPuzzle:
        """The one in hand."""
        return puzzle_at(self.seed, len(self.judged))

    @property
    def is_exhausted(self) -> bool:
        return len(self.judged) == MOST_PUZZLES

    @property
    def accuracy(self) -> float:
        return self.solved / max(len(self.judged), 1)

    @property
    def hardest(self) -> SprintPuzzle | None:
        """Of those solved, the latest of the highest level."""
        solved = (each.puzzle for each in reversed(self.judged) if each.is_right)
        return max(solved, key=lambda puzzle: puzzle.level, default=None)

    def answer(self, cell: Cell, time_ms: int) -> Judged | None:
        """None if it came before its position appeared, or after time was up."""
        if self.is_exhausted or not self.shown_ms <= time_ms < self.limit_ms:
            return None
        judged = Judged(len(self.judged) + 1, self.puzzle, cell, time_ms - self.shown_ms)
        self.answers.append((cell, time_ms))
        self.judged.append(judged)
        if judged.is_right:
            self.solved, self.streak, self.shown_ms = self.solved + 1, self.streak + 1, time_ms
            self.best_streak = max(self.best_streak, self.streak)
            self.limit_ms += 1000 * BONUS_SECONDS * (self.streak % BONUS_EVERY == 0)
        else:
            self.streak, self.shown_ms = 0, time_ms + REVEAL_MS
            self.limit_ms -= 1000 * PENALTY_SECONDS
        return judged

    def worth_another_look(self, ended_ms: int) -> list[Judged]:
        """The missed and the slow, and the last if the player was stuck on it."""
        usual = median([each.time_ms for each in self.judged[1:] if each.is_right] or [0])
        slow_ms = max(_LEAST_SLOW_MS, _MEDIANS_IN_A_SLOW_ONE * usual)
        found = [each for each in self.judged if not each.is_right or each.time_ms >= slow_ms]
        if (stuck_ms := ended_ms - self.shown_ms) >= _LEAST_SLOW_MS and not self.is_exhausted:
            found.append(Judged(len(self.judged) + 1, self.puzzle, None, stuck_ms))
        return found


class Period(StrEnum):
    """The values are given on the command line and in addresses."""

    TODAY = "today"
    WEEK = "week"
    ALL = "all"

    def start(self, schedule: Schedule, now: datetime) -> datetime | None:
        """Days change as the daily board does, and a week begins on Monday."""
        today = schedule.day_at(now)
        first = today - timedelta(today.weekday() * (self is Period.WEEK))
        return None if self is Period.ALL else schedule.end_of(first - timedelta(1))


@dataclass(frozen=True)
class SprintEntry:
    """A stored run."""

    id: int
    player_id: int
    player: str | None
    solved: int
    wrong: int
    best_streak: int
    seed: str | None
    """It gives every answer, so it is None until the run is surely over."""
    ended_at: datetime
    """When the last answer was stored."""

    def is_surely_over(self, now: datetime) -> bool:
        """Only answers are stored, so this allows for all the time that the run could have left."""
        earned = BONUS_SECONDS * (self.solved // BONUS_EVERY)
        return now >= self.ended_at + timedelta(minutes=MINUTES, seconds=earned)

    @property
    def accuracy(self) -> float:
        return self.solved / max(self.solved + self.wrong, 1)
