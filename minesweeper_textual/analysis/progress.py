"""How a player's results on one board change over time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.analysis.verdicts import MISTAKES, Verdict

_MOST_POINTS = 60
_WIN_RATE_WINDOW = 20


class Outcome(NamedTuple):
    result: str
    ranked: bool
    time_ms: int
    bbbv_per_second: float
    loss_verdict: str | None


class Series(NamedTuple):
    """Points to plot. ``x`` counts wins or games from 1."""

    x: list[int]
    y: list[float]


@dataclass(frozen=True)
class Progress:
    games: int
    wins: int
    seconds: Series
    best_seconds: Series
    bbbv_per_second: Series
    win_percent: Series
    unlucky_losses: int
    mistaken_losses: int


def progress_of(outcomes: Sequence[Outcome]) -> Progress:
    ranked = [outcome for outcome in outcomes if outcome.ranked]
    seconds = [outcome.time_ms / 1000 for outcome in ranked]
    best = list(accumulate(seconds, min))
    times = _averaged(seconds)
    won = [100.0 * (outcome.result == Result.WON) for outcome in outcomes]
    verdicts = Counter(outcome.loss_verdict for outcome in outcomes)
    return Progress(
        games=len(outcomes),
        wins=won.count(100),
        seconds=times,
        best_seconds=Series(times.x, [best[x - 1] for x in times.x]),
        bbbv_per_second=_averaged([outcome.bbbv_per_second for outcome in ranked]),
        win_percent=_averaged(won, _WIN_RATE_WINDOW),
        unlucky_losses=verdicts[Verdict.FORCED_GUESS],
        mistaken_losses=sum(verdicts[verdict] for verdict in MISTAKES),
    )


def _averaged(values: list[float], window: int = 1) -> Series:
    """Few enough points to read: each is the mean since the last, or of the last ``window``."""
    points = min(len(values), _MOST_POINTS)
    ends = [len(values) * point // points for point in range(1, points + 1)]
    spans = pairwise([0, *ends])
    return Series(
        ends, [fmean(values[min(last, max(end - window, 0)) : end]) for last, end in spans]
    )
