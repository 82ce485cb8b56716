"""The overall ranking: the sum of each player's best three levels."""

from collections.abc import Iterable, Sequence

from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.club.pages import STANDINGS_PAGE, Page
from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.language.labels import mode_name, seconds, size_name, time_figure
from minesweeper_textual.language.records import lacking
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.rivals import Overall, OverallRow
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.records.board_tabs import BoardTabs
from minesweeper_textual.ui.records.lists import ListScreen
from minesweeper_textual.ui.records.table import Column
from minesweeper_textual.ui.routes import BestTimes, OverallRanking, Play
from minesweeper_textual.ui.widgets.action_bar import Item
from minesweeper_textual.ui.widgets.podium import Podium


class OverallScreen(ListScreen[OverallRanking, OverallRow]):
    SCOPE = Scope.OVERALL

    def __init__(self, place: OverallRanking) -> None:
        super().__init__(place)
        self._tabs = BoardTabs(self.leaderboard, self._open_board, Item("overall", tr("Overall")))
        self._overall, self._podium = Overall([], []), Podium()

    def columns(self) -> Sequence[Column]:
        def total(row: OverallRow) -> Content:
            return self.lit_if_own(row, time_figure(row.total_time_ms))

        def level(size: BoardSize) -> Column:
            def time(row: OverallRow) -> str:
                return time_figure(row.times_ms[size])

            return Column(size_name(size), time, is_number=True, priority=1, unit=" s")

        first = self.rank_column(), self.player_column(), Column(tr("Total"), total, is_number=True)
        return *first, *map(level, LEVELS.values())

    def commands(self) -> Actions:
        other = Leaderboard(LEVELS["expert"], next_after(self.leaderboard.mode, list(Mode)))
        return (
            super().commands()
            | self._tabs.commands()
            | {"mode": lambda: self.change(board=other), "play_board": self._play_next_level}
        )

    def controls(self) -> Iterable[Widget]:
        return [self._tabs]

    def body(self) -> Iterable[Widget]:
        return [Vertical(self._podium, self.list_panel)]

    def on_paged_table_shown(self) -> None:
        rows = self._overall.rows
        self._podium.show([(each.player, time_figure(each.total_time_ms)) for each in rows])

    def keys(self) -> dict[str, str]:
        return {"player": tr("Player"), **self.page_keys(), "mode": tr("Mode"), **self.copy_key()}

    def title_to_copy(self) -> str:
        mode = mode_name(self.leaderboard.mode)
        return tr("Overall, {mode}: the sum of the three levels", mode=mode)

    def figures_to_copy(self, row: OverallRow) -> Sequence[str]:
        return [seconds(row.total_time_ms)]

    def load(self) -> None:
        def read(number: int) -> Page[OverallRow]:
            self._overall = self.app.club.rankings.overall(mode)
            return Page.of(self._overall.rows, number, STANDINGS_PAGE)

        mode = self.leaderboard.mode
        self._tabs.show_board(Leaderboard(LEVELS["expert"], mode), is_summary=True)
        self.list_panel.show_title(self.title_to_copy())
        self.table.list_rows(read)

    def _play_next_level(self) -> None:
        size = next(iter(self._overall.lacking), LEVELS["beginner"])
        self.app.navigator.open(Play(Leaderboard(size, self.leaderboard.mode)))

    def _open_board(self, board: Leaderboard) -> None:
        self.app.navigator.open(BestTimes(board, self.place.compare), replacing=True)

    def why_empty(self) -> tuple[str, str]:
        return tr("Nobody has won all three levels in this mode yet."), "play_board"

    def note_words(self) -> str:
        return lacking(self._overall.lacking) or self.own_place(self._overall.rows)
