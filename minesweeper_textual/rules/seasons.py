"""Runs of daily wins, and the month of dailies that makes a season."""

from calendar import monthrange
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple, Self

from minesweeper_textual.rules.rivals import Best

MOST_POINTS, LEAST_POINTS = 10, 5
"""So two days in last place are worth as much as one day in first."""
_DAY = timedelta(1)


class Month(NamedTuple):
    year: int
    month: int

    @classmethod
    def of(cls, day: date) -> Self:
        return cls(day.year, day.month)

    @property
    def days(self) -> list[date]:
        return [date(*self, day + 1) for day in range(monthrange(*self)[1])]

    def after(self, months: int) -> "Month":
        year, month = divmod(12 * self.year + self.month - 1 + months, 12)
        return Month(year, month + 1)

    def __str__(self) -> str:
        return f"{self.year:04}-{self.month:02}"


class DailyStreak(NamedTuple):
    current: int = 0
    best: int = 0

    @classmethod
    def of(cls, won: Collection[date], today: date, forgiven: Collection[date] = ()) -> Self:
        """Today does not break a streak until it is over, and a forgiven day never does."""
        runs: dict[date, int] = {}
        wins = set(won)
        for day in sorted(wins.union(forgiven)):
            runs[day] = runs.get(day - _DAY, 0) + (day in wins)
        return cls(runs.get(today) or runs.get(today - _DAY, 0), max(runs.values(), default=0))


class AttemptState(Enum):
    RANKED = auto()
    UNRANKED_WIN = auto()
    LOST = auto()
    GIVEN_UP = auto()
    UNFINISHED = auto()
    WITHDRAWN = auto()  # Its game was deleted.


class Attempt(NamedTuple):
    """One player's first go at one day's board."""

    day: date
    player_id: int
    player: str | None
    state: AttemptState
    game_id: int | None = None

    @property
    def id(self) -> int:
        """It is negative, so that in a list of games it is no game's."""
        return -self.player_id


class SeasonRow(NamedTuple):
    player_id: int
    player: str | None
    places: dict[date, int]
    total_time_ms: int

    @property
    def id(self) -> int:
        return self.player_id

    @property
    def points(self) -> int:
        return sum(max(MOST_POINTS + 1 - place, LEAST_POINTS) for place in self.places.values())


def season_of(wins: Mapping[date, Sequence[Best]]) -> list[SeasonRow]:
    """From each day's wins, fastest first. A tie goes to more days, and then to less time."""
    rows: dict[int, SeasonRow] = {}
    for day, fastest_first in wins.items():
        for place, win in enumerate(fastest_first, 1):
            row = rows.get(win.player_id) or SeasonRow(win.player_id, win.player, {}, 0)
            row.places[day] = place
            rows[win.player_id] = row._replace(total_time_ms=row.total_time_ms + win.time_ms)
    return sorted(rows.values(), key=lambda row: (-row.points, -len(row.places), row.total_time_ms))
