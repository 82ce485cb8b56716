"""How a player's results on one leaderboard change over time."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.analysis.verdicts import MISTAKES, Verdict

MASTERY_GAMES = 100


class Outcome(NamedTuple):
    id: int
    ended_at: datetime
    result: str
    is_timed_win: bool
    time_ms: int
    bbbv_per_second: float = 0.0
    loss_verdict: str | None = None
    efficiency: float = 0.0
    is_imported: bool = False
    is_poor_guess: bool | None = False


@dataclass(frozen=True)
class Progress:
    outcomes: Sequence[Outcome]
    """Oldest first."""

    @property
    def games(self) -> int:
        return len(self.outcomes)

    @property
    def wins(self) -> int:
        return self._wins_so_far[-1]

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None

    @cached_property
    def timed_wins(self) -> list[Outcome]:
        """Those that are ranked or imported."""
        return [each for each in self.outcomes if each.is_timed_win]

    @property
    def best_time_ms(self) -> int | None:
        return min((each.time_ms for each in self.timed_wins), default=None)

    @property
    def mean_time_ms(self) -> int | None:
        return round(fmean(each.time_ms for each in self.timed_wins)) if self.timed_wins else None

    @property
    def mastery(self) -> int:
        """The most wins in any run of ``MASTERY_GAMES`` games."""
        wins = self._wins_so_far
        return max(wins[end] - wins[max(end - MASTERY_GAMES, 0)] for end in range(len(wins)))

    @property
    def unlucky_losses(self) -> int:
        return self._verdicts[Verdict.FORCED_GUESS] - self.poor_guesses

    @property
    def poor_guesses(self) -> int:
        return sum(bool(each.is_poor_guess) for each in self.outcomes)

    @property
    def mistaken_losses(self) -> int:
        return sum(self._verdicts[verdict] for verdict in MISTAKES)

    def in_month(self, year: int, month: int) -> "Progress":
        """By local time."""
        start = datetime(year, month, 1).astimezone()
        end = datetime(year + month // 12, month % 12 + 1, 1).astimezone()
        return Progress([each for each in self.outcomes if start <= each.ended_at < end])

    @cached_property
    def _wins_so_far(self) -> list[int]:
        return [0, *accumulate(int(each.result == Result.WON) for each in self.outcomes)]

    @cached_property
    def _verdicts(self) -> Counter[str | None]:
        return Counter(each.loss_verdict for each in self.outcomes)


def moving_mean(values: Sequence[float], window: int) -> list[float]:
    sums = [0.0, *accumulate(values)]
    return [
        (sums[end] - sums[max(end - window, 0)]) / min(end, window) for end in range(1, len(sums))
    ]


def records_in(values: Sequence[float], better: Callable[[float, float], float]) -> list[int]:
    """The indexes at which a new best was set."""
    bests = list(accumulate(values, better))
    return [at for at, best in enumerate(bests) if not at or best != bests[at - 1]]
