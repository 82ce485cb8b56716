"""How one player is getting on: their figures, and their news."""

from datetime import UTC, datetime
from typing import NamedTuple

from minesweeper_textual import storage
from minesweeper_textual.analysis.progress import Progress
from minesweeper_textual.club.access import Access
from minesweeper_textual.club.course import TUTORIAL, Course, next_lesson
from minesweeper_textual.play import clock
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.rivals import Best
from minesweeper_textual.rules.seasons import Month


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


class ProgressReports(Access):
    def boards_of(self, player_id: int) -> list[Leaderboard]:
        """Every size and mode that they have played, without the dailies."""
        return self._read(storage.rankings.leaderboards_played, player_id)

    def figures(self, player_id: int, leaderboard: Leaderboard) -> BoardFigures:
        progress = Progress(self._read(storage.history.outcomes, player_id, leaderboard))
        if leaderboard.day:
            streak = self._read(storage.daily.streak, player_id, self.today)
            return BoardFigures(leaderboard, progress, *streak)
        totals = self._read(storage.rankings.totals, player_id, leaderboard)
        return BoardFigures(leaderboard, progress, totals.streak, totals.best_streak)

    def all_figures(self, player_id: int) -> list[BoardFigures]:
        """For each board with a game that counts."""
        boards = [*self.boards_of(player_id), Leaderboard.daily(self.today)]
        found = (self.figures(player_id, each) for each in boards)
        return [each for each in found if each.progress.games]

    def news(self) -> News:
        own_id, today, account = self.viewer_id, self.today, self._account
        since = datetime.fromtimestamp(account.preferences.news_read_at, UTC)
        boards = [Leaderboard.daily(today), *reversed(self.boards_of(own_id))]
        passings = (
            (each, rivals)
            for each in boards
            if (rivals := self._read(storage.rankings.overtakers, own_id, each, since))
        )
        return News(
            next_lesson(Course(self._database, account).attainments()) == TUTORIAL,
            not (account.identity.is_guest or self._read(storage.daily.attempts, [today], own_id)),
            self._read(storage.daily.streak, own_id, today).current,
            next(passings, None),
        )
