"""One game's pace against another's, by the share of the board's 3BV that is solved."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

from minesweeper_textual.analysis.playback import Playback, steps_of
from minesweeper_textual.analysis.speed import solved_over_time
from minesweeper_textual.analysis.statistics import statistics_of, touching_groups
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import neighbours
from minesweeper_textual.engine.lanes import lanes_for
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.engine.record import Record

_PARTS = 10
_MOST_GHOST_POINTS = 200
_IS_ZERO = bytes(shown == 0 for shown in range(256))
_IS_OPEN = bytes(shown < COVERED for shown in range(256))


@dataclass(frozen=True)
class Pace:
    times_ms: list[int]
    shares: list[float]
    """They never fall, even after an undo."""

    @classmethod
    def of(cls, record: Record) -> Self:
        curve, bbbv = solved_over_time(record, steps_of(record)), statistics_of(record).bbbv
        shares = accumulate((solved / bbbv for _, solved in curve), max)
        return cls([time_ms for time_ms, _ in curve], list(shares))

    def time_to(self, share: float) -> int:
        """When that much was first solved."""
        return self.times_ms[min(bisect_left(self.shares, share - 1e-9), len(self.shares) - 1)]

    def share_at(self, time_ms: float) -> float:
        reached = bisect_left(self.times_ms, time_ms + 0.5)
        return self.shares[reached - 1] if reached else 0.0

    @property
    def rhythm(self) -> list[float]:
        """How much was solved in each tenth of the time, against the busiest."""
        marks = [self.share_at(self.times_ms[-1] * part / _PARTS) for part in range(_PARTS + 1)]
        gains = [later - earlier for earlier, later in pairwise(marks)]
        return [gain / (max(gains) or 1) for gain in gains]


class Stretch(NamedTuple):
    """A tenth of the board, and the time that each of two games spent on it."""

    from_share: float
    to_share: float
    began_ms: int
    time_ms: int
    against_time_ms: int

    @property
    def gained_ms(self) -> int:
        return self.against_time_ms - self.time_ms


def stretches_of(own: Pace, other: Pace) -> list[Stretch]:
    """As far as both games got."""
    end = min(own.shares[-1], other.shares[-1])
    marks = [*(part / _PARTS for part in range(_PARTS) if part / _PARTS < end), end]
    return [
        Stretch(
            *(start, stop, own.time_to(start)),
            *(pace.time_to(stop) - pace.time_to(start) for pace in (own, other)),
        )
        for start, stop in pairwise(marks)
    ]


class Ghost:
    """A win to chase during a game.

    The true share would tell a player of openings that they have not found. So both games are
    measured by what shows on the board, and covered cells are taken to be as rich as the ghost's.
    """

    def __init__(self, record: Record) -> None:
        self.time_ms, size, steps = record.time_ms, record.size, steps_of(record)
        self._bbbv_per_cell = statistics_of(record).bbbv / (size.area - size.mines)
        playback, shares = Playback(record, steps), []
        stride = len(steps) // _MOST_GHOST_POINTS + 1
        sampled = [*range(1, len(steps), stride), len(steps)]
        for played in sampled:
            playback.seek(played)
            shares.append(self.share_of(playback.board))
        times = [steps[played - 1].move.time_ms for played in sampled]
        self.pace = Pace(times, list(accumulate(shares, max)))

    def share_of(self, board: Board) -> float:
        size, lanes = board.size, lanes_for(board.size)
        zeros, opened = (board.cells.translate(table) for table in (_IS_ZERO, _IS_OPEN))
        lone_numbers = lanes.pack(opened) & ~lanes.spread(lanes.pack(zeros))
        solved = lone_numbers.bit_count() + len(list(touching_groups(zeros, neighbours(size))))
        covered = size.area - size.mines - opened.count(1)
        return solved / (solved + covered * self._bbbv_per_cell)

    def lead_ms(self, share: float, time_ms: int) -> int:
        """Nothing is lost until the ghost has gone on past that share."""
        reached, left = self.pace.time_to(share), self.pace.time_to(share + 2e-9)
        return reached - time_ms if time_ms < reached else min(left - time_ms, 0)
