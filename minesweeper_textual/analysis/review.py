"""A whole game, judged move by move."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import prod
from statistics import median
from typing import Self

from minesweeper_textual.analysis.playback import Playback, steps_of
from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.analysis.verdicts import GUESSES, Judgement, Verdict, judge
from minesweeper_textual.coach.hints import Coach, Hint
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.position import Position
from minesweeper_textual.engine.record import Record

_LONG_THINK_MS = 3000
_LONG_THINK_MEDIANS = 5


@dataclass(frozen=True)
class Puzzle:
    """The position just before a mistake."""

    position: Position
    near: Cell


@dataclass(frozen=True)
class Lesson:
    """A step's verdict, and what a hint would have said about it."""

    judgement: Judgement
    hint: Hint | None


class Review:
    """The slow methods change nothing, so that they can run on another thread.

    Their owner puts what they find into ``judgements``, and a screen can open before that is done.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.steps = steps_of(record)
        self.statistics = statistics_of(record)
        self.judgements: dict[int, Judgement] = {}
        """By index into ``steps``."""
        self._steps_to_judge = sum(bool(step.targets) for step in self.steps)
        self._lesson_playback = Playback(record, self.steps)
        gaps = [later.move.time_ms - step.move.time_ms for step, later in pairwise(self.steps)]
        long = max(_LONG_THINK_MS, _LONG_THINK_MEDIANS * median(gaps or [0]))
        self.long_thinks = {index: gap for index, gap in enumerate(gaps, 1) if gap >= long}

    @classmethod
    def analysed(cls, record: Record) -> Self:
        review = cls(record)
        review.judgements.update(review.judge_steps())
        return review

    @property
    def is_analysed(self) -> bool:
        return len(self.judgements) == self._steps_to_judge

    @property
    def survival_chance(self) -> float:
        """The chance of getting through every guess that was made."""
        return prod(1 - self.judgements[index].risk for index in self.steps_judged(GUESSES))

    def judge_steps(self) -> Iterator[tuple[int, Judgement]]:
        """The index and judgement of each step that opened cells."""
        playback = Playback(self.record, self.steps)
        for index, step in enumerate(self.steps):
            if step.targets:
                yield index, judge(playback.position_at(index), step)

    def steps_judged(self, verdicts: frozenset[Verdict]) -> list[int]:
        return sorted(index for index, each in self.judgements.items() if each.verdict in verdicts)

    def puzzle(self, index: int) -> Puzzle:
        position = Playback(self.record, self.steps).position_at(index)
        return Puzzle(position, self.steps[index].move.cell)

    def lesson(self, index: int) -> Lesson:
        """For a step that opened cells. One thread at a time may ask."""
        step, position = self.steps[index], self._lesson_playback.position_at(index)
        judgement = self.judgements.get(index) or judge(position, step)
        if judgement.verdict is Verdict.FIRST:
            return Lesson(judgement, None)
        coach = Coach(position)
        if judgement.verdict is Verdict.SAFE:
            return Lesson(judgement, coach.explain(step.targets[0]))
        if known := set(step.targets).intersection(coach.odds.mine_cells()):
            return Lesson(judgement, coach.explain(min(known)))
        return Lesson(judgement, coach.hint(step.move.cell))
