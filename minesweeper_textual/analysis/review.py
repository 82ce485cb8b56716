"""A whole game, judged move by move."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import Self

from minesweeper_textual.analysis.follower import Follower
from minesweeper_textual.analysis.playback import Playback, steps_of
from minesweeper_textual.analysis.speed import Speed, hesitations_in, speed_of
from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.analysis.verdicts import (
    GUESSES,
    Judgement,
    Verdict,
    judge,
    judge_following,
)
from minesweeper_textual.coach.exercises import Exercise
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.engine.record import Origin, Record

MOST_MARKED_HESITATIONS = 9
"""Each has a digit on the board."""


@dataclass(frozen=True)
class Comment:
    """A step's verdict, if it opened cells, and what there was to be seen."""

    judgement: Judgement | None
    explanation: Explanation | None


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
        self.moves_to_judge = sum(bool(step.targets) for step in self.steps)
        self._comment_playback = Playback(record, self.steps)
        worst = hesitations_in(self.steps)[:MOST_MARKED_HESITATIONS]
        self.hesitations = {each.index: each for each in worst}
        """Worst first, by index into ``steps``."""

    @classmethod
    def analysed(cls, record: Record) -> Self:
        review = cls(record)
        review.judgements.update(review.judge_steps())
        return review

    @property
    def is_analysed(self) -> bool:
        return len(self.judgements) == self.moves_to_judge

    @property
    def survival_chance(self) -> float:
        """The chance of getting through every guess that was made."""
        return prod(1 - self.judgements[index].risk for index in self.steps_judged(GUESSES))

    @cached_property
    def speed(self) -> Speed:
        return speed_of(self.record, self.steps)

    def judge_steps(self) -> Iterator[tuple[int, Judgement]]:
        """The index and judgement of each step that opened cells."""
        follower = Follower(self.record, self.steps)
        for index, step in enumerate(self.steps):
            if step.targets:
                follower.advance_to(index)
                yield index, judge_following(follower, step)

    def steps_judged(self, verdicts: frozenset[Verdict]) -> list[int]:
        return sorted(index for index, each in self.judgements.items() if each.verdict in verdicts)

    def exercise(self, index: int) -> Exercise:
        """The position just before a step."""
        position = Playback(self.record, self.steps).position_at(index)
        return Exercise(
            position, self.steps[index].cell, is_imported=self.record.origin is Origin.IMPORT
        )

    def drill(self, index: int) -> Exercise:
        """The position before a mistake or a pause, where only what was missed is right."""
        explanation, step = self.comment(index).explanation, self.steps[index]
        is_unflagging = not step.targets and FLAG in step.before
        is_deduction = explanation and not (explanation.steps[0].guess or is_unflagging)
        return replace(self.exercise(index), missed=explanation if is_deduction else None)

    def hesitation_drill(self) -> list[Exercise]:
        """The cursor starts where the player was, and not on what they found."""
        return [
            replace(
                self.drill(index),
                near=self.steps[index - 1].cells[0],
                time_to_beat_ms=hesitation.length_ms,
            )
            for index, hesitation in self.hesitations.items()
        ]

    def has_comment(self, index: int) -> bool:
        is_step = 0 <= index < len(self.steps)
        return is_step and bool(self.steps[index].targets or index in self.hesitations)

    def comment(self, index: int) -> Comment:
        """Calls share one playback, so only one thread at a time may call this."""
        step, position = self.steps[index], self._comment_playback.position_at(index)
        judgement = (self.judgements.get(index) or judge(position, step)) if step.targets else None
        if step.is_first_opening or min(position.cells) >= COVERED:
            return Comment(judgement, None)
        explainer = Explainer(position)
        if judgement is None:
            return Comment(None, explainer.of_move(step.move.cell))
        if judgement.verdict is Verdict.SAFE:
            return Comment(judgement, explainer.of_any(step.targets, step.move.cell))
        if known := set(step.targets).intersection(explainer.odds.mine_cells()):
            return Comment(judgement, explainer.of_any(known, step.move.cell))
        return Comment(judgement, explainer.next_move(step.move.cell))
