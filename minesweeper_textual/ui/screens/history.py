"""The player's past games."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from minesweeper_textual.language.results import history_cells
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.scores import Scores
from minesweeper_textual.storage.values import Leaderboard
from minesweeper_textual.ui.input.commands import Scope, bindings
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.game_list import GameList
from minesweeper_textual.ui.widgets.game_table import Column, GameTable, commands_beside_table
from minesweeper_textual.ui.widgets.line import Line


class HistoryScreen(BaseScreen):
    SCOPE = Scope.HISTORY
    BINDINGS: ClassVar[list[BindingType]] = bindings(commands_beside_table(SCOPE))

    def __init__(self, scores: Scores, leaderboard: Leaderboard) -> None:
        """``leaderboard`` is the one whose progress is shown if there is no game to pick."""
        super().__init__()
        self._scores, self._leaderboard = scores, leaderboard
        columns = (
            Column(tr("Ended"), priority=1),
            Column(tr("Board"), is_flexible=True),
            Column(tr("Result")),
            Column(tr("Time"), is_number=True),
            Column(tr("Note"), priority=2),
        )
        self.table = GameTable(columns, lambda entry, _: history_cells(entry))

    def compose(self) -> ComposeResult:
        nothing = tr("No games yet.\nEvery game that you win, lose or give up is listed here.")
        yield Line(tr("History"), name="title")
        yield GameList(self.table, self._scores, when_empty=lambda _: nothing, footer=self._footer)
        yield self.key_bar

    def on_mount(self) -> None:
        self.table.list_games(self._scores.history_page)
        self.on_game_table_shown()

    def on_game_table_shown(self) -> None:
        pages = (
            {"previous_page": tr("Newer"), "next_page": tr("Older")} if self.table.has_pages else {}
        )
        self.show_keys(
            review=tr("Review"), progress=tr("Progress"), **pages, help=tr("Help"), back=tr("Back")
        )

    def action_go(self, _progress: str) -> None:
        from minesweeper_textual.ui.screens.progress import ProgressScreen

        entry = self.table.selected
        self.app.push_screen(
            ProgressScreen(self._scores, entry.leaderboard if entry else self._leaderboard)
        )

    def _footer(self) -> str:
        page, entry = self.table.page, self.table.selected
        if not (page and entry):
            return ""
        return tr(
            "Games {first} to {last}, newest first. This one's ID is {id}.",
            first=page.first_place,
            last=page.first_place + len(page.entries) - 1,
            id=entry.id,
        )
