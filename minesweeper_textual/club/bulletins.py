"""What is going on in the club, for its screen, its page and its digest."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from minesweeper_textual import storage
from minesweeper_textual.club.access import Access
from minesweeper_textual.club.dailies import Dailies, DailyTable
from minesweeper_textual.club.races import Races
from minesweeper_textual.club.sprints import Sprints
from minesweeper_textual.play import clock
from minesweeper_textual.rules.news import Company, NewsItem, SeasonWinner
from minesweeper_textual.rules.races import ListedRace
from minesweeper_textual.rules.schedule import Schedule
from minesweeper_textual.rules.seasons import Month, SeasonRow

NEWS_DAYS = 7
_MOST_BESTS, _MOST_SPRINTS, _MOST_RACES = 30, 10, 10
_LOBBY_IS_STALE_AFTER = timedelta(hours=12)


@dataclass(frozen=True)
class Bulletin:
    name: str | None
    site: str | None
    first_day: date
    """The first that its news covers."""
    daily: DailyTable
    """Today's."""
    season: list[SeasonRow]
    open_races: list[ListedRace]
    joined: set[str]
    """The codes of the viewer's own."""
    news: list[NewsItem]
    """Newest first."""
    company: Company


class Bulletins(Access):
    def latest(self, days: int = NEWS_DAYS) -> Bulletin:
        """Its news is of today and that many whole days before it."""
        now, settings = clock.utc_now(), self._read(storage.club.settings)
        today = settings.schedule.day_at(now)
        dailies, races = Dailies(self._database), Races(self._database)
        first_day = today - timedelta(days)
        since = settings.schedule.end_of(first_day - timedelta(1))
        finished = races.listed(_MOST_RACES, finished_since=since)
        news = [
            *self._bests(since),
            *self._days_and_seasons(settings.schedule, first_day, now),
            *(NewsItem(race.ends_at, race) for race in finished if race.ends_at and race.winners),
        ]
        return Bulletin(
            settings.name,
            self._read(storage.races.site),
            first_day,
            dailies.table(today),
            dailies.season(Month.of(today)),
            [race for race in races.listed(_MOST_RACES, only_open=True) if _is_on(race, now)],
            set(dict(self._read(storage.races.open_races, own_id := self.viewer_id))),
            sorted(news, key=lambda item: item.at, reverse=True),
            self._read(storage.presence.company, own_id, now),
        )

    def podiums(self, bulletin: Bulletin) -> dict[str, list[tuple[int, str | None, int]]]:
        """By code, the first three of each race and cup in it: place, name and points."""
        finished = (each.event for each in bulletin.news if isinstance(each.event, ListedRace))
        states = (Races(self._database).state(it.code) for it in (*finished, *bulletin.open_races))
        return {
            state.code: [
                (each.rank, state.names[each.player_id], each.points)
                for each in state.standings[:3]
                if each.rank
            ]
            for state in states
        }

    def note_visitors(self, server: str, keys: Collection[str], life: timedelta) -> None:
        self._write(storage.presence.note, server, keys, clock.utc_now(), life)

    def _bests(self, since: datetime) -> list[NewsItem]:
        times = self._read(storage.news.new_bests, since, _MOST_BESTS)
        sprints = Sprints(self._database).bests_since(since)[:_MOST_SPRINTS]
        return [
            *(NewsItem(each.best.ended_at, each) for each in times),
            *(NewsItem(each.ended_at, each) for each in sprints),
        ]

    def _days_and_seasons(
        self, schedule: Schedule, first_day: date, now: datetime
    ) -> list[NewsItem]:
        """Nobody has won a day or a season until it has closed."""
        count = (schedule.last_closed_day(now) - first_day).days + 1
        days = [first_day + timedelta(each) for each in range(count)]
        last_moment = {day: schedule.end_of(day) - timedelta(seconds=1) for day in days}
        seasons = (
            NewsItem(last_moment[day], SeasonWinner(month, rows[0]))
            for day in days
            if day == (month := Month.of(day)).days[-1]
            and (rows := self._read(storage.daily.season, month))
        )
        winners = self._read(storage.news.daily_winners, days)
        return [*seasons, *(NewsItem(last_moment[each.day], each) for each in winners)]


def _is_on(race: ListedRace, now: datetime) -> bool:
    """A cup closes by itself, but a race that its maker walked away from never does."""
    is_recent = race.made_at is not None and now - race.made_at < _LOBBY_IS_STALE_AFTER
    return race.plan.is_cup or is_recent
