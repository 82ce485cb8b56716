"""A whole game, judged move by move."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import prod
from statistics import median

from minesweeper_textual.analysis.playback import Playback, steps_of
from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.analysis.verdicts import GUESSES, Judgement, Verdict, judge
from minesweeper_textual.engine.position import Position
from minesweeper_textual.engine.record import Record
from minesweeper_textual.solver.hints import Coach, Hint

_LONG_THINK_MS = 3000
_LONG_THINK_MEDIANS = 5


@dataclass(frozen=True)
class Puzzle:
    """The position just before a mistake."""

    position: Position
    near: int


class Review:
    """Judgements fill in as ``analyse`` runs, so a screen can open before it ends."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.steps = steps_of(record)
        self.statistics = statistics_of(record)
        self.judgements: dict[int, Judgement] = {}
        """By index into ``steps``."""
        self.lessons: dict[int, Hint | None] = {}
        self.is_analysed = False
        self._lesson_playback = Playback(record, self.steps)
        gaps = [later.move.time_ms - step.move.time_ms for step, later in pairwise(self.steps)]
        long = max(_LONG_THINK_MS, _LONG_THINK_MEDIANS * median(gaps or [0]))
        self.long_thinks = {index: gap for index, gap in enumerate(gaps, 1) if gap >= long}

    def analyse(self) -> Iterator[int]:
        """Judge each step that opened cells, and yield its index."""
        playback = Playback(self.record, self.steps)
        for index, step in enumerate(self.steps):
            if step.targets:
                self.judgements[index] = judge(playback.position_at(index), step)
                yield index
        self.is_analysed = True

    def steps_judged(self, verdicts: frozenset[Verdict]) -> list[int]:
        judged = self.judgements.copy()  # analysis may be adding to it on another thread
        return sorted(index for index, each in judged.items() if each.verdict in verdicts)

    @property
    def survival_chance(self) -> float:
        """The chance of getting through every guess that was made."""
        return prod(1 - self.judgements[index].risk for index in self.steps_judged(GUESSES))

    def puzzle(self, index: int) -> Puzzle:
        position = Playback(self.record, self.steps).position_at(index)
        return Puzzle(position, self.steps[index].move.cell)

    def lesson(self, index: int) -> Hint | None:
        """What a hint would have said about an opening step. Kept in ``lessons``."""
        if index not in self.lessons:
            self.lessons[index] = self._teach(index, self._lesson_playback.position_at(index))
        return self.lessons[index]

    def _teach(self, index: int, position: Position) -> Hint | None:
        step = self.steps[index]
        judgement = self.judgements[index] = self.judgements.get(index) or judge(position, step)
        if judgement.verdict is Verdict.FIRST:
            return None
        coach = Coach(position)
        if judgement.verdict is Verdict.SAFE:
            return coach.explain(step.targets[0])
        if known := set(step.targets).intersection(coach.odds.mine_cells()):
            return coach.explain(min(known))
        return coach.hint(step.move.cell)
