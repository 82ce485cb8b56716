"""The best times on one board."""

from collections.abc import Iterable, Sequence
from datetime import datetime, time, timedelta
from functools import partial

from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.club.rankings import LeaderboardPage
from minesweeper_textual.language import columns
from minesweeper_textual.language.records import attempt_name
from minesweeper_textual.language.results import gap_to, totals_of
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.seasons import Attempt
from minesweeper_textual.storage.values import Ranking
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.look.text import place_mark
from minesweeper_textual.ui.records.board_tabs import BoardTabs
from minesweeper_textual.ui.records.lists import GameListScreen
from minesweeper_textual.ui.records.table import Column
from minesweeper_textual.ui.routes import BestTimes
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item


class LeaderboardScreen(GameListScreen[BestTimes, Entry | Attempt]):
    SCOPE = Scope.LEADERBOARD

    def __init__(self, place: BestTimes) -> None:
        super().__init__(place)
        self._tabs = BoardTabs(self.leaderboard, lambda board: self.change(board=board))
        self._filter_bar = ActionBar(name="filters")

    def columns(self) -> Sequence[Column]:
        return (
            Column(tr("Rank"), self._rank, is_number=True),
            self.player_column(),
            Column.of(columns.TIME, cell=self._time),
            Column(tr("Gap"), self._gap, is_number=True, priority=1),
            *map(Column.of, columns.LEADERBOARD),
        )

    def above(self) -> Iterable[Widget]:
        return self._tabs, self.heading, self._filter_bar

    def keys(self) -> dict[str, str]:
        return super().keys() | {"player": tr("Player"), "rename": tr("Name")}

    def commands(self) -> Actions:
        place = self.place
        return {
            **super().commands(),
            **self._tabs.commands(),
            "sort": lambda: self.change(by_rate=not place.by_rate),
            "only_mine": lambda: self.change(only_mine=not place.only_mine),
            "best_per_player": lambda: self.change(best_per_player=not place.best_per_player),
            "no_flag": lambda: self.change(no_flag=not place.no_flag),
            "this_week": lambda: self.change(this_week=not place.this_week),
        }

    def on_paged_table_shown(self) -> None:
        self._tabs.played = self._page.played

    def load(self) -> None:
        """It first opens on the row of the game in hand, if that was ranked."""
        place, session = self.place, self.app.session
        ranking = Ranking(
            self.leaderboard,
            by_rate=place.by_rate,
            best_per_player=place.best_per_player,
            no_flag=place.no_flag,
            since=start_of_week(clock.utc_now()) if place.this_week else None,
        )
        query = partial(self.app.club.rankings.page, ranking, own=place.only_mine)
        uid = session.game.uid if session and not self.table.page else ""
        self.table.list_rows(query, lambda: query(0, showing_uid=uid))
        self._tabs.show_board(self.leaderboard)
        self.heading.show(tr("Best times: {leaderboard}", leaderboard=self._tabs.title))
        sort = self.item("sort", tr("By 3BV/s") if place.by_rate else tr("By time"))
        self._filter_bar.show([sort, *self._filters])

    @property
    def _filters(self) -> list[Item]:
        return [
            self.item("only_mine", tr("Only mine"), is_on=self.place.only_mine),
            self.item("best_per_player", tr("Best per player"), is_on=self.place.best_per_player),
            self.item("no_flag", tr("No-flag"), is_on=self.place.no_flag),
            self.item("this_week", tr("This week"), is_on=self.place.this_week),
        ]

    def why_empty(self) -> str:
        if any(each.is_on for each in self._filters):
            return tr("No ranked win matches these filters.")
        nothing = tr(
            "No ranked wins on {leaderboard} yet.\nWin it without help, and your time is here.",
            leaderboard=self._tabs.title,
        )
        return self._tabs.why_empty(nothing, self._page.played)

    def _rank(self, row: Entry | Attempt) -> Content:
        own = Content.styled("▶ " * (row.player_id == self.app.account.id), "$accent")
        return own + (place_mark(self.table.place_of(row)) if isinstance(row, Entry) else "-")

    def _time(self, row: Entry | Attempt) -> Content:
        if isinstance(row, Attempt):
            return Content.styled(attempt_name(row), "$text-muted")
        return self.lit_if_own(row, columns.TIME.cell(row))

    def _gap(self, row: Entry | Attempt) -> str:
        if isinstance(row, Entry) and (leader := self._page.leader) and leader.id != row.id:
            return gap_to(leader, row, by_rate=self.place.by_rate)
        return ""

    def footer_words(self) -> str:
        return totals_of(self.app.account.name, self._page.totals)

    @property
    def _page(self) -> LeaderboardPage:
        page = self.table.page
        return page if isinstance(page, LeaderboardPage) else LeaderboardPage([])


def start_of_week(now: datetime) -> datetime:
    """Monday at midnight, local time."""
    today = now.astimezone().date()
    return datetime.combine(today - timedelta(days=today.weekday()), time()).astimezone()
