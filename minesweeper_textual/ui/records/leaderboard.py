"""The best times on one board."""

from collections.abc import Iterable, Sequence
from datetime import datetime, time, timedelta
from functools import partial

from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.club.rankings import LeaderboardPage
from minesweeper_textual.language import columns
from minesweeper_textual.language.labels import leaderboard_name, seconds
from minesweeper_textual.language.records import attempt_name, own_totals
from minesweeper_textual.language.results import gap_to
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.play import clock
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.seasons import Attempt
from minesweeper_textual.storage.values import Ranking
from minesweeper_textual.ui.input.commands import COMMANDS, Actions, Scope
from minesweeper_textual.ui.records.board_tabs import BoardTabs
from minesweeper_textual.ui.records.lists import GameListScreen
from minesweeper_textual.ui.records.table import Column
from minesweeper_textual.ui.routes import BestTimes
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item
from minesweeper_textual.ui.widgets.podium import Podium

_FILTERS = {
    "only_mine": gettext_noop("My games"),
    "best_per_player": gettext_noop("Best each"),
    "no_flag": gettext_noop("No flags"),
    "this_week": gettext_noop("This week"),
}
"""Each is a command and a field of the route. These short labels are for a narrow list."""


class LeaderboardScreen(GameListScreen[BestTimes, Entry | Attempt]):
    SCOPE, LIST_WIDTH = Scope.LEADERBOARD, 54

    def __init__(self, place: BestTimes) -> None:
        super().__init__(place)
        overall = Item("overall", tr("Overall"))
        self._tabs = BoardTabs(self.leaderboard, lambda board: self.change(board=board), overall)
        self._filter_bar, self._podium = ActionBar(name="switches"), Podium()

    def columns(self) -> Sequence[Column]:
        # The preview has the input.
        listed = (each for each in columns.LEADERBOARD if each is not columns.INPUT)
        figures = (columns.WHEN if each is columns.DATE else each for each in listed)
        return (
            self.rank_column(),
            self.player_column(),
            Column.of(columns.TIME, cell=self._time),
            Column(tr("Gap"), self._gap, is_number=True, priority=4),
            *(
                Column.of(each, priority=1) if each is columns.RATE else Column.of(each)
                for each in figures
            ),
        )

    def controls(self) -> Iterable[Widget]:
        return [self._tabs]

    def body(self) -> Iterable[Widget]:
        return Vertical(self._podium, self.list_panel), self.preview

    def own_keys(self) -> dict[str, str]:
        is_nameless = self.app.client.is_touch and not self.app.account.name
        name = {"rename": tr("Name")} if is_nameless else {}
        return {"sort": tr("Sort"), "filters": tr("Filter")} | self.copy_key() | name

    def title_to_copy(self) -> str:
        named = [tr(words) for name, words in _FILTERS.items() if getattr(self.place, name)]
        return " · ".join([leaderboard_name(self.leaderboard), *named])

    def figures_to_copy(self, row: Entry | Attempt) -> Sequence[str]:
        if isinstance(row, Attempt):
            return [attempt_name(row)]
        rate = columns.RATE.cell(row) + columns.RATE.unit
        return [seconds(row.time_ms), *[rate] * self.place.by_rate]

    def preview_widths(self) -> Sequence[int]:
        """A small board leaves the room to the list, unless there is plenty for both."""
        widths = super().preview_widths()
        is_small = 2 * self.leaderboard.size.width + 4 <= widths[-2]
        return widths[:-1] if is_small and self.size.width < 160 else widths

    def commands(self) -> Actions:
        return {
            **super().commands(),
            **self._tabs.commands(),
            **{name: partial(self._toggle, name) for name in _FILTERS},
            "sort": partial(self._toggle, "by_rate"),
            "filters": self._ask_filter,
            "clear_filters": lambda: self.change(**dict.fromkeys(_FILTERS, False)),
        }

    def on_mount(self) -> None:
        self.list_panel.mount(self._filter_bar, before=0)

    def on_paged_table_shown(self) -> None:
        page, figure = self._page, columns.RATE if self.place.by_rate else columns.TIME
        self._tabs.played = page.played
        self._podium.show([(each.player, figure.cell(each)) for each in page.leaders])
        self.list_panel.show_title(self._title, own_totals(page.totals))

    def _toggle(self, field: str) -> None:
        self.change(**{field: not getattr(self.place, field)})

    def _ask_filter(self) -> None:
        self.ask(tr("Filter"), {each.command: each.label for each in self._filters()}, self._toggle)

    @property
    def _title(self) -> str:
        """A touch screen has no row of filters, so its title names those that are on."""
        named = [tr(words) for name, words in _FILTERS.items() if getattr(self.place, name)]
        by_rate = [tr("By 3BV/s")] * self.place.by_rate
        return " · ".join([self._tabs.title, *by_rate, *named * self.app.client.is_touch])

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
        self.list_panel.show_title(self._title)
        self.fit_preview()

    def fit_preview(self) -> None:
        super().fit_preview()
        room, items = self.size.width - self.preview_width - 4, self._filters()
        fits = sum(each.content(hovered=False).cell_length for each in items) <= room
        self._filter_bar.show(items if fits else self._filters(is_short=True))

    def _filters(self, *, is_short: bool = False) -> list[Item]:
        boxes = ("_", "x") if self.app.client.ascii_only else ("☐", "☑")
        labels = _FILTERS if is_short else {name: COMMANDS[name].label for name in _FILTERS}
        states = {name: getattr(self.place, name) for name in _FILTERS}
        return [
            Item(name, f"{boxes[is_on]} {tr(labels[name])}", is_on=is_on, is_quiet=True)
            for name, is_on in states.items()
        ]

    def why_empty(self) -> tuple[str, str]:
        if any(each.is_on for each in self._filters()):
            return tr("No ranked win matches these filters."), "clear_filters"
        nothing = tr(
            "No ranked wins on {leaderboard} yet.\nWin it without help, and your time is here.",
            leaderboard=self._tabs.title,
        )
        return self._tabs.why_empty(nothing, self._page.played), "play_board"

    def _time(self, row: Entry | Attempt) -> Content:
        if isinstance(row, Attempt):
            return Content.styled(attempt_name(row), "$text-muted")
        return self.lit_if_own(row, columns.TIME.cell(row))

    def _gap(self, row: Entry | Attempt) -> str:
        if isinstance(row, Entry) and (leaders := self._page.leaders) and leaders[0].id != row.id:
            return gap_to(leaders[0], row, by_rate=self.place.by_rate)
        return ""

    @property
    def _page(self) -> LeaderboardPage:
        page = self.table.page
        return page if isinstance(page, LeaderboardPage) else LeaderboardPage([])


def start_of_week(now: datetime) -> datetime:
    """Monday at midnight, local time."""
    today = now.astimezone().date()
    return datetime.combine(today - timedelta(days=today.weekday()), time()).astimezone()
