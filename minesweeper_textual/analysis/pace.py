"""One game's pace against another's, by the share of the board's 3BV that is solved."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

from minesweeper_textual.analysis.playback import steps_of
from minesweeper_textual.analysis.speed import solved_over_time
from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.position import IS_OPEN
from minesweeper_textual.engine.record import Record

_PARTS = 10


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
        """The time at which this share of the board was first solved."""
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
    """Compare two games a tenth of the board at a time, as far as both got."""
    end = min(own.shares[-1], other.shares[-1])
    marks = [*(part / _PARTS for part in range(_PARTS) if part / _PARTS < end), end]
    return [
        Stretch(
            *(start, stop, own.time_to(start)),
            *(pace.time_to(stop) - pace.time_to(start) for pace in (own, other)),
        )
        for start, stop in pairwise(marks)
    ]


class Chase(NamedTuple):
    """How a game stands against its ghost."""

    share: float
    ghost_share: float
    lead_ms: int | None
    """None unless both are on one layout."""


class Ghost:
    """A win to chase during a game.

    Times compare only on one layout. On another, the 3BV still to come is not known, and would
    tell the player about their mines. So there the two games are measured by the cells opened.
    """

    def __init__(self, record: Record) -> None:
        self.time_ms, self._layout, steps = record.time_ms, record.layout, steps_of(record)
        self._solved = Pace.of(record)
        counts = accumulate(_count_open(step.after) - _count_open(step.before) for step in steps)
        shares = (count / (record.size.area - record.size.mines) for count in counts)
        self._opened = Pace([step.move.time_ms for step in steps], list(accumulate(shares, max)))

    def compared_with(self, record: Record, board: Board) -> Chase:
        """``board`` is the record's, as it now stands."""
        time_ms = record.time_ms
        if record.layout != self._layout:
            share = _count_open(board.cells) / (board.size.area - board.size.mines)
            return Chase(share, self._opened.share_at(time_ms), None)
        figures = statistics_of(record, board)
        share = figures.solved_bbbv / figures.bbbv
        # The player is not behind until the ghost has solved more than the player has.
        reached, left = self._solved.time_to(share), self._solved.time_to(share + 2e-9)
        lead_ms = reached - time_ms if time_ms < reached else min(left - time_ms, 0)
        return Chase(share, self._solved.share_at(time_ms), lead_ms)


def _count_open(cells: bytes | bytearray) -> int:
    return cells.translate(IS_OPEN).count(1)
