"""A sitting is a run of games with no long break between them."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import COMPETITIVE, Leaderboard

_LONGEST_BREAK = timedelta(minutes=30)
WINS_AVERAGED = 5


class Sitting(NamedTuple):
    played: int = 0
    streak: int = 0
    times_ms: tuple[int, ...] = ()
    """Of its wins, oldest first."""

    @classmethod
    def on(cls, board: Leaderboard, newest_first: Iterable[Entry], now: datetime) -> "Sitting":
        """Practice, races and imports are left out."""
        games = [
            each
            for each in _since_the_last_break(newest_first, now)
            if each.leaderboard == board and each.origin in COMPETITIVE and not each.is_practice
        ]
        streak = len(list(takewhile(lambda each: each.result is Result.WON, games)))
        wins = (each.time_ms for each in reversed(games) if each.result is Result.WON)
        return cls(len(games), streak, tuple(wins))

    @property
    def recent_mean_ms(self) -> float | None:
        recent = self.times_ms[-WINS_AVERAGED:]
        return sum(recent) / len(recent) if recent else None


def _since_the_last_break(newest_first: Iterable[Entry], now: datetime) -> Iterator[Entry]:
    for game in newest_first:
        if now - game.ended_at > _LONGEST_BREAK:
            return
        now = game.ended_at - timedelta(milliseconds=game.time_ms)
        yield game
