"""How a player's results on one leaderboard change over time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.analysis.verdicts import MISTAKES, Verdict

_WIN_RATE_WINDOW = 20
MASTERY_GAMES = 100


class Outcome(NamedTuple):
    result: str
    is_timed_win: bool
    time_ms: int
    bbbv_per_second: float
    loss_verdict: str | None
    efficiency: float = 0.0
    is_imported: bool = False


@dataclass(frozen=True)
class Progress:
    games: int
    wins: int
    seconds: list[float]
    """For each ranked or imported win, oldest first."""
    bbbv_per_second: list[float]
    efficiency_percent: list[float]
    win_percent: list[float]
    """After each game, over it and the few before."""
    mastery: int
    """The most wins in any run of ``MASTERY_GAMES`` games."""
    unlucky_losses: int
    mistaken_losses: int
    imported: int
    imported_wins: frozenset[int]
    """By index into ``seconds``."""


def progress_of(outcomes: Sequence[Outcome]) -> Progress:
    timed = [outcome for outcome in outcomes if outcome.is_timed_win]
    won = [100.0 * (outcome.result == Result.WON) for outcome in outcomes]
    wins = [0, *accumulate(outcome.result == Result.WON for outcome in outcomes)]
    verdicts = Counter(outcome.loss_verdict for outcome in outcomes)
    return Progress(
        games=len(outcomes),
        wins=wins[-1],
        seconds=[outcome.time_ms / 1000 for outcome in timed],
        bbbv_per_second=[outcome.bbbv_per_second for outcome in timed],
        efficiency_percent=[100 * outcome.efficiency for outcome in timed],
        mastery=max(wins[end] - wins[max(end - MASTERY_GAMES, 0)] for end in range(len(wins))),
        win_percent=_moving_mean(won, _WIN_RATE_WINDOW),
        unlucky_losses=verdicts[Verdict.FORCED_GUESS],
        mistaken_losses=sum(verdicts[verdict] for verdict in MISTAKES),
        imported=sum(outcome.is_imported for outcome in outcomes),
        imported_wins=frozenset(at for at, outcome in enumerate(timed) if outcome.is_imported),
    )


def _moving_mean(values: list[float], window: int) -> list[float]:
    sums = [0.0, *accumulate(values)]
    return [
        (sums[end] - sums[max(end - window, 0)]) / min(end, window) for end in range(1, len(sums))
    ]
