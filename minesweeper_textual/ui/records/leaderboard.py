"""The leaderboard screen, with a view for each difficulty."""

from datetime import UTC, datetime, time, timedelta
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.language.labels import seconds
from minesweeper_textual.language.results import gap_to, score_cells, totals_of
from minesweeper_textual.language.translation import later, tr
from minesweeper_textual.play.scores import LeaderboardPage, Page, Scores
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.values import Entry, Ranking
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.look.text import place_mark
from minesweeper_textual.ui.records.game_list import GameList
from minesweeper_textual.ui.records.game_table import Column, GameTable
from minesweeper_textual.ui.records.tabs import LeaderboardTabs
from minesweeper_textual.ui.review.screen import ReviewScreen
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.screens.confirm import ConfirmDialog
from minesweeper_textual.ui.widgets.action_bar import ActionBar
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line

_FILTERS = {
    "only_mine": later("Only mine"),
    "best_per_player": later("Best per player"),
    "no_flag": later("No-flag"),
    "this_week": later("This week"),
}


class LeaderboardScreen(BaseScreen):
    SCOPE = Scope.LEADERBOARD

    def __init__(self, leaderboard: Leaderboard, latest_uid: str) -> None:
        """It opens on the row of the latest game, if that was ranked."""
        super().__init__()
        columns = (
            Column(tr("Rank"), is_number=True),
            Column(tr("Player"), is_flexible=True),
            Column(tr("Time"), is_number=True),
            Column(tr("Gap"), is_number=True, priority=1),
            Column("3BV", is_number=True, priority=4, unit=" 3BV"),
            Column("3BV/s", is_number=True, priority=2, unit=" 3BV/s"),
            Column(tr("Eff."), is_number=True, priority=5),
            Column(tr("Input"), priority=6),
            Column(tr("Date"), priority=3),
        )
        self.table = GameTable(columns, self._row)
        self._scores, self._latest_uid = Scores(self.app.account), latest_uid
        self._tabs = LeaderboardTabs(leaderboard)
        self._heading = Line(name="heading", grows=True)
        self._filter_bar = ActionBar(name="filters")
        self._list = GameList(self.table, when_empty=self._why_empty, footer=self._totals)
        self._deleting = BackgroundJob(self, self._list.show_error)
        self._filters: set[str] = set()
        self._by_rate = False

    def compose(self) -> ComposeResult:
        yield from (self._tabs, self._heading, self._filter_bar, self._list, self.key_bar)

    def on_mount(self) -> None:
        self._list_games(self._latest_uid)

    def on_game_table_shown(self, message: GameTable.Shown) -> None:
        assert isinstance(message.page, LeaderboardPage)
        self._tabs.played = message.page.played
        self._show_bars()

    def action_choose(self, choice: str) -> None:
        self._tabs.choose(choice)
        self._list_games()

    def action_filter(self, name: str) -> None:
        self._filters ^= {name}
        self._list_games()

    def action_sort(self) -> None:
        self._by_rate = not self._by_rate
        self._list_games()

    def on_game_list_opened(self, message: GameList.Opened) -> None:
        self.app.push_screen(ReviewScreen(message.replay))

    def on_screen_resume(self) -> None:
        self.table.refresh_page()

    def action_delete(self) -> None:
        entry = self.table.selected
        if entry is None or not self._scores.is_own(entry):
            self._list.show_error(InputError("You can delete only your own games."))
            return

        def delete(agreed: bool | None) -> None:
            if agreed:
                self._deleting.run(
                    lambda: self._scores.delete(entry), lambda _: self.table.refresh_page()
                )

        question = tr(
            "Delete your win in {time}, and its replay, for good?", time=seconds(entry.time_ms)
        )
        self.app.push_screen(ConfirmDialog(tr("Delete"), question, safe_to_accept=False), delete)

    def _list_games(self, showing_uid: str = "") -> None:
        ranking = Ranking(
            self._tabs.chosen,
            by_rate=self._by_rate,
            best_per_player="best_per_player" in self._filters,
            no_flag="no_flag" in self._filters,
            since=_start_of_week() if "this_week" in self._filters else None,
        )
        query = partial(self._scores.leaderboard_page, ranking, own="only_mine" in self._filters)
        self.table.list_games(query, lambda: query(0, showing_uid=showing_uid))
        self._show_bars()

    def _show_bars(self) -> None:
        self._heading.show(tr("Best times: {leaderboard}", leaderboard=self._tabs.title))
        sort = self.item("sort", tr("By 3BV/s") if self._by_rate else tr("By time"))
        filters = [
            self.item(name, tr(label), is_on=name in self._filters)
            for name, label in _FILTERS.items()
        ]
        self._filter_bar.show([sort, *filters])
        pages = (
            {"previous_page": tr("Earlier"), "next_page": tr("More")}
            if self.table.has_pages
            else {}
        )
        self.show_keys(
            review=tr("Review"),
            mode=tr("Mode"),
            **pages,
            rename=tr("Name"),
            delete=tr("Delete"),
            back=tr("Back"),
        )

    def _why_empty(self, page: Page) -> str:
        assert isinstance(page, LeaderboardPage)
        if self._filters:
            return tr("No ranked win matches these filters.")
        nothing = tr(
            "No ranked wins on {leaderboard} yet.\nWin it without help, and your time is here.",
            leaderboard=self._tabs.title,
        )
        return self._tabs.why_empty(nothing, page.played)

    def _row(self, entry: Entry, place: int) -> list[str | Content]:
        page, (name, time, *rest) = self.table.page, score_cells(entry)
        leader = page.leader if isinstance(page, LeaderboardPage) else None
        gap = gap_to(leader, entry, by_rate=self._by_rate) if leader and place > 1 else ""
        if not self._scores.is_own(entry):
            return [place_mark(place), name, time, gap, *rest]
        name_lit, time_lit = (Content.styled(each, "bold $accent") for each in (name, time))
        return [Content.styled("▶ ", "$accent") + place_mark(place), name_lit, time_lit, gap, *rest]

    def _totals(self) -> str:
        page = self.table.page
        return (
            totals_of(self.app.account.name, page.totals)
            if isinstance(page, LeaderboardPage)
            else ""
        )


def _start_of_week() -> datetime:
    """Monday at midnight, local time."""
    today = datetime.now(UTC).astimezone().date()
    return datetime.combine(today - timedelta(days=today.weekday()), time()).astimezone()
