"""The service that says how players are doing: dailies, seasons, rivals and progress.

All of it is derived from the stored games when asked. Its methods may be slow.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import NamedTuple

from minesweeper_textual import storage
from minesweeper_textual.analysis.progress import Outcome, Progress
from minesweeper_textual.analysis.verdicts import judge_loss
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.formats.stored import decode_record
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.course import TUTORIAL, attainments, next_lesson
from minesweeper_textual.play.scores import Scores
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.rivals import Best, Overall, next_above, overall_of
from minesweeper_textual.rules.seasons import Attempt, DailyStreak, Month, SeasonRow
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.values import PastGame

_JUDGED_AT_ONCE = 100


@dataclass(frozen=True)
class DailyMonth:
    """One player's view of a season."""

    month: Month
    streak: DailyStreak
    attempts: dict[date, Attempt]
    places: dict[date, int]
    season: list[SeasonRow]


class BoardFigures(NamedTuple):
    """A daily ``leaderboard`` stands for all of them."""

    leaderboard: Leaderboard
    progress: Progress
    streak: int
    best_streak: int

    @property
    def months(self) -> tuple[Progress, Progress]:
        """This one and the last, by local time."""
        month = Month.of(clock.utc_now().astimezone())
        return self.progress.in_month(*month), self.progress.in_month(*month.after(-1))


class News(NamedTuple):
    needs_tutorial: bool = True
    is_daily_waiting: bool = False
    streak: int = 0
    passed_on: tuple[Leaderboard, list[Best]] | None = None


class Records:
    def __init__(self, account: Account) -> None:
        self._account, self._read = account, account.database.read

    @property
    def own_id(self) -> int:
        self._account.catch_up()
        return self._account.read(lambda _, player_id: player_id)

    def player_named(self, name: str) -> tuple[int, str | None]:
        profile = self._read(storage.players.named, name)
        return profile.id, profile.name

    def daily_streak(self, player_id: int, day: date | None = None) -> DailyStreak:
        """As it stood on a day, which by default is today."""
        return self._read(storage.daily.streak, player_id, day or self._account.today)

    def season(self, month: Month) -> list[SeasonRow]:
        return self._read(storage.daily.season, month)

    def daily_month(self, month: Month) -> DailyMonth:
        own_id = self.own_id
        season, tried = self.season(month), self._read(storage.daily.attempts, month.days, own_id)
        places = next((row.places for row in season if row.player_id == own_id), {})
        attempts = {each.day: each for each in tried}
        return DailyMonth(month, self.daily_streak(own_id), attempts, places, season)

    def unranked_attempts(self, day: date) -> list[Attempt]:
        return self._read(storage.daily.unranked_attempts, day)

    def overall(self, mode: Mode) -> Overall:
        own_id, sizes = self.own_id, LEVELS.values()
        levels = {
            size: self._read(storage.rankings.bests, Leaderboard(size, mode)) for size in sizes
        }
        return overall_of(levels, own_id)

    def figures(self, player_id: int, leaderboard: Leaderboard) -> BoardFigures:
        outcomes = self._read(storage.history.outcomes, player_id, leaderboard)
        progress = Progress(self._with_guesses_judged(outcomes))
        if leaderboard.day:
            return BoardFigures(leaderboard, progress, *self.daily_streak(player_id))
        totals = self._read(storage.rankings.totals, player_id, leaderboard)
        return BoardFigures(leaderboard, progress, totals.streak, totals.best_streak)

    def all_figures(self, player_id: int) -> list[BoardFigures]:
        """For each board with a game that counts."""
        boards = [*self.boards_of(player_id), Leaderboard.daily(self._account.today)]
        found = (self.figures(player_id, each) for each in boards)
        return [each for each in found if each.progress.games]

    def boards_of(self, player_id: int) -> list[Leaderboard]:
        return self._read(storage.rankings.leaderboards_played, player_id)

    def to_chase(self, leaderboard: Leaderboard, whom: str) -> PastGame | None:
        """Their own best, if nobody is above, or the game is closed, gone or of another size."""
        scores, own_id = Scores(self._account), self.own_id
        with suppress(ValueError):
            if (picked := scores.past_game(int(whom))).record.size == leaderboard.size:
                return picked
        bests = self._read(storage.rankings.bests, leaderboard) if whom == "next" else []
        if above := next_above(bests, own_id):
            with suppress(InputError):
                return scores.past_game(above.game_id)
        other_modes = (Leaderboard(leaderboard.size, mode) for mode in Mode)
        return scores.fastest_win(leaderboard) or scores.fastest_win(*other_modes)

    def news(self) -> News:
        own_id, today = self.own_id, self._account.today
        since = datetime.fromtimestamp(self._account.preferences.news_read_at, UTC)
        boards = [Leaderboard.daily(today), *reversed(self.boards_of(own_id))]
        passings = (
            (each, rivals)
            for each in boards
            if (rivals := self._read(storage.rankings.overtakers, own_id, each, since))
        )
        is_guest = self._account.identity.is_guest
        return News(
            next_lesson(attainments(self._account)) == TUTORIAL,
            not (is_guest or self._read(storage.daily.attempts, [today], own_id)),
            self.daily_streak(own_id).current,
            next(passings, None),
        )

    def _with_guesses_judged(self, outcomes: list[Outcome]) -> list[Outcome]:
        """Earlier releases did not say which were poor. The latest few are judged at each look."""
        if not (ids := [each.id for each in outcomes if each.is_unjudged_guess][-_JUDGED_AT_ONCE:]):
            return outcomes
        are_poor = dict.fromkeys(ids, False)
        for game_id, data in self._read(storage.history.records_of, ids).items():
            with suppress(InputError):
                are_poor[game_id] = judge_loss(decode_record(data)).is_poor
        with suppress(StorageError):
            self._account.database.write(storage.history.note_poor_guesses, are_poor)
        return [o._replace(is_poor_guess=are_poor.get(o.id, o.is_poor_guess)) for o in outcomes]
