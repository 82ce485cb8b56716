"""The best times on one board."""

from collections.abc import Iterable, Sequence
from datetime import datetime, time, timedelta
from functools import partial

from textual.containers import Vertical
from textual.content import Content
from textual.style import Style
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
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.records.board_tabs import BoardTabs
from minesweeper_textual.ui.records.lists import GameListScreen
from minesweeper_textual.ui.records.table import Column
from minesweeper_textual.ui.routes import BestTimes
from minesweeper_textual.ui.widgets.action_bar import Item
from minesweeper_textual.ui.widgets.podium import Podium

_CORNERS = 6
_FILTERS = {
    "only_mine": gettext_noop("My games"),
    "best_per_player": gettext_noop("Best each"),
    "no_flag": gettext_noop("No flags"),
    "this_week": gettext_noop("This week"),
}
"""Each is a command and a field of the route. These labels are short, to fit the border."""


class LeaderboardScreen(GameListScreen[BestTimes, Entry | Attempt]):
    SCOPE, LIST_WIDTH = Scope.LEADERBOARD, 52

    def __init__(self, place: BestTimes) -> None:
        super().__init__(place)
        overall = Item("overall", tr("Overall"))
        self._tabs = BoardTabs(self.leaderboard, lambda board: self.change(board=board), overall)
        self._podium, self._totals_left_out = Podium(), ""

    def columns(self) -> Sequence[Column]:
        in_the_preview = (columns.INPUT, columns.BBBV)
        listed = (each for each in columns.LEADERBOARD if each not in in_the_preview)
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
        return " · ".join([leaderboard_name(self.leaderboard), *self._filters_on])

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

    def on_paged_table_shown(self) -> None:
        page, figure = self._page, columns.RATE if self.place.by_rate else columns.TIME
        self._podium.show([(each.player, figure.cell(each)) for each in page.leaders])
        self._show_border()
        self._tabs.keep_played(page.played)

    def _toggle(self, field: str) -> None:
        self.change(**{field: not getattr(self.place, field)})

    def _ask_filter(self) -> None:
        self.ask(tr("Filter"), {name: self._ticked(name) for name in _FILTERS}, self._toggle)

    @property
    def _filters_on(self) -> list[str]:
        return [tr(words) for name, words in _FILTERS.items() if getattr(self.place, name)]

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
        self.fit_preview()

    def fit_preview(self) -> None:
        super().fit_preview()
        self._show_border()

    def _show_border(self) -> None:
        """The filters lie in its lower edge. A finger cannot hit those, so there it names them."""
        panel, totals = self.list_panel, own_totals(self._page.totals)
        parts = [self._tabs.title, *[tr("By 3BV/s")] * self.place.by_rate]
        if self.app.client.is_touch:
            panel.show_title(" · ".join([*parts, *self._filters_on]), totals)
            return
        room, title = self.size.width - self.preview_width - _CORNERS, Content(" · ".join(parts))
        in_full = title + Content.styled(f" · {totals}", "not bold $text-muted")
        self._totals_left_out = totals * (in_full.cell_length > room)
        panel.border_title = in_full if totals and not self._totals_left_out else title
        switches = list(map(self._switch, _FILTERS))
        wide, close = (Content(gap).join(switches) for gap in ("  ", " "))
        panel.border_subtitle = wide if wide.cell_length <= room else close

    def note_words(self) -> str:
        return self._totals_left_out

    def _switch(self, name: str) -> Content:
        click = Style.from_meta({"@click": f"screen.command('{name}')"})
        label = Content(self._ticked(name)).stylize(click)
        return label.stylize("bold") if getattr(self.place, name) else label

    def _ticked(self, name: str) -> str:
        boxes = ("_", "x") if self.app.client.ascii_only else ("☐", "☑")
        return f"{boxes[getattr(self.place, name)]} {tr(_FILTERS[name])}"

    def why_empty(self) -> tuple[str, str]:
        if self._filters_on:
            return tr("No ranked win matches these filters."), "clear_filters"
        nothing = tr(
            "No ranked wins on {leaderboard} yet.\nWin it without help, and your time is here.",
            leaderboard=self._tabs.title,
        )
        return self._tabs.why_empty(nothing, self._page.played), "play_board"

    def _time(self, row: Entry | Attempt) -> Content:
        if isinstance(row, Attempt):
            return Content.styled(attempt_name(row), "$text-muted")
        return Content(columns.TIME.cell(row))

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
