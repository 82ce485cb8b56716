"""The best times, with a view for each difficulty."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta
from functools import partial

from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.club.rankings import LeaderboardPage
from minesweeper_textual.language.labels import player_name
from minesweeper_textual.language.records import attempt_name
from minesweeper_textual.language.results import gap_to, score_cells, totals_of
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.play import clock
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.seasons import Attempt
from minesweeper_textual.storage.values import Ranking
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.look.text import place_mark
from minesweeper_textual.ui.records.board_tabs import BoardTabs
from minesweeper_textual.ui.records.tab import GamesTab
from minesweeper_textual.ui.records.table import Column
from minesweeper_textual.ui.widgets.action_bar import ActionBar

_FILTERS = {
    "only_mine": gettext_noop("Only mine"),
    "best_per_player": gettext_noop("Best per player"),
    "no_flag": gettext_noop("No-flag"),
    "this_week": gettext_noop("This week"),
}


class LeaderboardTab(GamesTab[Entry | Attempt]):
    SCOPE = Scope.LEADERBOARD
    KEPT = ("_filters", "_by_rate")

    def __init__(self, leaderboard: Leaderboard, latest_uid: str = "") -> None:
        """It opens on the row of the latest game, if that was ranked."""
        columns = (
            Column(tr("Rank"), is_number=True),
            Column(tr("Player"), is_flexible=True, is_player=True),
            Column(tr("Time"), is_number=True),
            Column(tr("Gap"), is_number=True, priority=1),
            Column("3BV", is_number=True, priority=4, unit=" 3BV"),
            Column("3BV/s", is_number=True, priority=2, unit=" 3BV/s"),
            Column(tr("Eff."), is_number=True, priority=5),
            Column(tr("Input"), priority=6),
            Column(tr("Date"), priority=3),
        )
        super().__init__(leaderboard, columns)
        self._latest_uid, self._tabs = latest_uid, BoardTabs(leaderboard)
        self._filter_bar = ActionBar(name="filters")
        self._filters: set[str] = set()
        self._by_rate = False

    @property
    def leaderboard(self) -> Leaderboard:
        return self._tabs.chosen

    def above(self) -> Iterable[Widget]:
        return self._tabs, self.heading, self._filter_bar

    def keys(self) -> dict[str, str]:
        return super().keys() | {"player": tr("Player"), "rename": tr("Name")}

    def on_mount(self) -> None:
        self._list_games(self._latest_uid)

    def show_kept(self) -> None:
        self._list_games()

    def on_paged_table_shown(self) -> None:
        self._tabs.played = self._page.played

    def action_choose(self, choice: str) -> None:
        self._tabs.choose(choice)
        self._list_games()

    def action_filter(self, name: str) -> None:
        self._filters ^= {name}
        self._list_games()

    def action_sort(self) -> None:
        self._by_rate = not self._by_rate
        self._list_games()

    def _list_games(self, showing_uid: str = "") -> None:
        ranking = Ranking(
            self._tabs.chosen,
            by_rate=self._by_rate,
            best_per_player="best_per_player" in self._filters,
            no_flag="no_flag" in self._filters,
            since=_start_of_week() if "this_week" in self._filters else None,
        )
        query = partial(self.app.club.rankings.page, ranking, own="only_mine" in self._filters)
        self.table.list_rows(query, lambda: query(0, showing_uid=showing_uid))
        self.heading.show(tr("Best times: {leaderboard}", leaderboard=self._tabs.title))
        sort = self.item("sort", tr("By 3BV/s") if self._by_rate else tr("By time"))
        filters = [
            self.item(name, tr(label), is_on=name in self._filters)
            for name, label in _FILTERS.items()
        ]
        self._filter_bar.show([sort, *filters])

    def why_empty(self) -> str:
        if self._filters:
            return tr("No ranked win matches these filters.")
        nothing = tr(
            "No ranked wins on {leaderboard} yet.\nWin it without help, and your time is here.",
            leaderboard=self._tabs.title,
        )
        return self._tabs.why_empty(nothing, self._page.played)

    def cells_of(self, row: Entry | Attempt, place: int) -> list[str | Content]:
        own = Content.styled("▶ " * (row.player_id == self.app.account.id), "$accent")
        if isinstance(row, Attempt):
            outcome = Content.styled(attempt_name(row), "$text-muted")
            return [own + "-", *self.lit_if_own(row, player_name(row.player)), outcome, *[""] * 6]
        leader, (name, time, *rest) = self._page.leader, score_cells(row)
        gap = gap_to(leader, row, by_rate=self._by_rate) if leader and place > 1 else ""
        return [own + place_mark(place), *self.lit_if_own(row, name, time), gap, *rest]

    def footer_words(self) -> str:
        return totals_of(self.app.account.name, self._page.totals)

    @property
    def _page(self) -> LeaderboardPage:
        page = self.table.page
        return page if isinstance(page, LeaderboardPage) else LeaderboardPage([])


def _start_of_week() -> datetime:
    """Monday at midnight, local time."""
    today = clock.utc_now().astimezone().date()
    return datetime.combine(today - timedelta(days=today.weekday()), time()).astimezone()
