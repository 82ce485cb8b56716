"""The daily boards: a day's table, streaks and seasons."""

from dataclasses import dataclass
from datetime import date
from statistics import median
from typing import NamedTuple

from minesweeper_textual import storage
from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.club.access import Access
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.schedule import Schedule
from minesweeper_textual.rules.seasons import Attempt, AttemptState, DailyStreak, Month, SeasonRow
from minesweeper_textual.storage.values import Ranking

_MOST_WINS_LISTED = 1000


class DailyTable(NamedTuple):
    day: date
    wins: list[Entry]
    others: list[Attempt]
    schedule: Schedule


@dataclass(frozen=True)
class DailyMonth:
    """One player's view of a season."""

    month: Month
    streak: DailyStreak
    attempts: dict[date, Attempt]
    places: dict[date, int]
    season: list[SeasonRow]
    times_ms: dict[date, int]
    """Of the player's wins in this month, ranked or not."""
    ranked_times_ms: dict[int, int]
    """Of all their ranked daily wins, by game."""

    def usual_ms(self, apart_from: int | None = None) -> int | None:
        """The median of their ranked daily wins, leaving out one game."""
        times = [time_ms for game, time_ms in self.ranked_times_ms.items() if game != apart_from]
        return round(median(times)) if times else None


class Dailies(Access):
    def table(self, day: date | None = None) -> DailyTable:
        """By default, today's."""
        if (day := day or self.today) > self.today:
            raise InputError("The board of {day} is not out yet.", day=day)
        ranking = Ranking(Leaderboard.daily(day))
        wins = self._read(storage.rankings.ranked_wins, ranking, _MOST_WINS_LISTED)
        return DailyTable(day, wins, self.unranked_attempts(day), self._read(storage.club.schedule))

    def unranked_attempts(self, day: date) -> list[Attempt]:
        return self._read(storage.daily.unranked_attempts, day)

    def finished_game_id(self, day: date) -> int | None:
        """The viewer's attempt, if they played it to a win or a loss."""
        attempts = self._read(storage.daily.attempts, [day], self.viewer_id)
        return next((a.game_id for a in attempts if a.state is not AttemptState.GIVEN_UP), None)

    def streak(self, player_id: int, day: date | None = None) -> DailyStreak:
        """As it stood on a day, which by default is today."""
        return self._read(storage.daily.streak, player_id, day or self.today)

    def season(self, month: Month) -> list[SeasonRow]:
        return self._read(storage.daily.season, month)

    def month(self, month: Month) -> DailyMonth:
        own_id = self.viewer_id
        season, tried = self.season(month), self._read(storage.daily.attempts, month.days, own_id)
        places = next((row.places for row in season if row.player_id == own_id), {})
        attempts = {each.day: each for each in tried}
        days = {each.game_id: each.day for each in tried if each.game_id}
        games = self._read(storage.entries.by_id, own_id, list(days)).values()
        times = {days[each.id]: each.time_ms for each in games if each.result is Result.WON}
        outcomes = self._read(storage.history.outcomes, own_id, Leaderboard.daily(self.today))
        ranked = {each.id: each.time_ms for each in outcomes if each.is_timed_win}
        return DailyMonth(month, self.streak(own_id), attempts, places, season, times, ranked)
