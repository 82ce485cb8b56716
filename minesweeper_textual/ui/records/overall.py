"""The overall ranking: the sum of each player's best three levels."""

from collections.abc import Iterable

from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.club.pages import STANDINGS_PAGE, Page
from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.language.labels import mode_name, player_name, size_name, time_figure
from minesweeper_textual.language.records import lacking
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.rivals import Overall, OverallRow
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.look.text import place_mark
from minesweeper_textual.ui.records.board_tabs import BoardTabs
from minesweeper_textual.ui.records.tab import TableTab
from minesweeper_textual.ui.records.table import Column


class OverallTab(TableTab[OverallRow]):
    SCOPE = Scope.OVERALL

    def __init__(self, leaderboard: Leaderboard) -> None:
        columns = (
            Column(tr("Rank"), is_number=True),
            Column(tr("Player"), is_flexible=True, is_player=True),
            Column(tr("Total"), is_number=True),
            *(
                Column(size_name(each), is_number=True, priority=1, unit=" s")
                for each in LEVELS.values()
            ),
        )
        super().__init__(leaderboard, columns)
        self._tabs, self._overall = BoardTabs(leaderboard), Overall([], [])
        self._tabs.is_overall = True
        self._tabs.show_board(Leaderboard(LEVELS["expert"], leaderboard.mode))

    @property
    def leaderboard(self) -> Leaderboard:
        return self._tabs.chosen

    def above(self) -> Iterable[Widget]:
        return self._tabs, self.heading

    def keys(self) -> dict[str, str]:
        return {"player": tr("Player"), **self.page_keys(), "mode": tr("Mode")}

    def on_mount(self) -> None:
        def read(number: int) -> Page[OverallRow]:
            self._overall = self.app.club.rankings.overall(mode)
            return Page.of(self._overall.rows, number, STANDINGS_PAGE)

        mode = self.leaderboard.mode
        self.heading.show(tr("Overall, {mode}: the sum of the three levels", mode=mode_name(mode)))
        self.table.list_rows(read)

    def action_choose(self, choice: str) -> None:
        self._tabs.choose(choice)
        if choice == "mode":
            self.on_mount()
        else:
            self.post_message(self.Led(self.leaderboard, comes_back=False))

    def cells_of(self, row: OverallRow, place: int) -> list[str | Content]:
        lit = self.lit_if_own(row, player_name(row.player), time_figure(row.total_time_ms))
        return [place_mark(place), *lit, *map(time_figure, row.times_ms.values())]

    def why_empty(self) -> str:
        return tr("Nobody has won all three levels in this mode yet.")

    def footer_words(self) -> str:
        return lacking(self._overall.lacking) or self.own_place(self._overall.rows)
