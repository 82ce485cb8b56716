"""What anyone may see, with no account: just what the leaderboards show. It may be slow."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from minesweeper_textual import storage
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.formats.stored import UnreadableRecordError
from minesweeper_textual.names import checked_name
from minesweeper_textual.play import clock
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.schedule import Schedule
from minesweeper_textual.rules.seasons import Attempt, DailyStreak
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.values import EVERYONE, Entry, Identity, Ranking, Viewer

_ROWS, _DAILY_ROWS, _RECENT_WINS = 50, 1000, 30
_NOBODY = 0


class DailyTable(NamedTuple):
    day: date
    wins: list[Entry]
    others: list[Attempt]
    schedule: Schedule


class PlayerCard(NamedTuple):
    name: str | None
    streak: DailyStreak
    bests: list[Entry]
    recent_wins: list[Entry]


class Win(NamedTuple):
    entry: Entry
    record: Record | None
    """None while it would give away a daily board."""


class Public:
    def __init__(self, database: Database) -> None:
        self._read = database.read

    def check(self) -> None:
        """Raises if the database does not answer."""
        self._read(storage.races.site)

    def club_name(self) -> str | None:
        return self._read(storage.club.settings).name

    def best_times(self, leaderboard: Leaderboard) -> list[Entry]:
        return self._read(storage.rankings.ranked_wins, Ranking(leaderboard), _ROWS)

    def daily(self, day: date | None) -> DailyTable:
        """By default, today's."""
        schedule = self._read(storage.club.schedule)
        today = schedule.day_at(clock.utc_now())
        if (day := day or today) > today:
            raise InputError("The board of {day} is not out yet.", day=day)
        wins = self._read(
            storage.rankings.ranked_wins, Ranking(Leaderboard.daily(day)), _DAILY_ROWS
        )
        return DailyTable(day, wins, self._read(storage.daily.unranked_attempts, day), schedule)

    def card(self, player_id: int, viewer: Viewer = EVERYONE) -> PlayerCard:
        name = self._read(storage.players.shown_name, viewer, player_id)
        boards = self._read(storage.rankings.leaderboards_played, player_id)
        rankings = (Ranking(each, player_id=player_id) for each in boards)
        today = self._read(storage.club.schedule).day_at(clock.utc_now())
        return PlayerCard(
            name,
            self._read(storage.daily.streak, player_id, today),
            [win for each in rankings for win in self._read(storage.rankings.ranked_wins, each, 1)],
            self._read(storage.history.recent_wins, player_id, _RECENT_WINS),
        )

    def card_named(self, name: str) -> PlayerCard:
        """One answer for the unknown, the hidden and those with no win, so none is told apart."""
        with suppress(InputError):
            profile = self._read(storage.players.find, Identity(checked_name(name)))
            if profile and (card := self.card(profile.id)).recent_wins:
                return card
        raise InputError("Nobody of that name is on the leaderboards.")

    def win(self, game_id: str) -> Win:
        is_id = game_id.isascii() and game_id.isdecimal() and len(game_id) < 12
        if not (is_id and (entry := self._read(storage.history.listed_win, int(game_id)))):
            raise InputError("No leaderboard has that game.")
        try:
            past = self._read(storage.history.past_game, _NOBODY, entry.id, clock.utc_now())
        except UnreadableRecordError:
            raise
        except InputError:  # its day is not over
            return Win(entry, None)
        return Win(entry, past.record)

    def replay(self, game_id: str) -> Replay:
        entry, record = self.win(game_id)
        if record is None:
            raise InputError("This board is shown once its day is over.")
        return Replay(record, entry.player, entry.ended_at, entry.id)

    def link_to(self, replay: Replay, site: str | None) -> str:
        """Empty if it has no page. With no ``site``, the latest server's is used."""
        if not (site := site or self._read(storage.races.site)):
            return ""
        if replay.game_id and self._read(storage.history.listed_win, replay.game_id):
            return f"{site}game/{replay.game_id}"
        return f"{site}daily/{replay.record.day}" if replay.record.day else ""
