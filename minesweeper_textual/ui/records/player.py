"""One player's bests and recent wins."""

from collections.abc import Sequence

from textual.content import Content

from minesweeper_textual.club.pages import Page
from minesweeper_textual.club.players import PlayerCard
from minesweeper_textual.language import columns
from minesweeper_textual.language.labels import player_name
from minesweeper_textual.language.records import daily_streak
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.seasons import DailyStreak
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.records.lists import GameListScreen
from minesweeper_textual.ui.records.table import Column, PagedTable
from minesweeper_textual.ui.routes import PlayerPage


class PlayerScreen(GameListScreen[PlayerPage, Entry]):
    SCOPE = Scope.PLAYER
    _card = PlayerCard(None, DailyStreak(), [], [])

    def columns(self) -> Sequence[Column]:
        best = Content.styled("★", "bold $gold")
        return (
            Column("", lambda row: best if row in self._card.bests else ""),
            Column.of(columns.BOARD, is_flexible=True),
            Column.of(columns.TIME),
            Column.of(columns.RATE),
            Column.of(columns.WHEN),
        )

    def load(self) -> None:
        def read(_: int) -> Page[Entry]:
            self._card = card = self.app.club.players.card(self.place.player)
            return Page(
                [*card.bests, *(each for each in card.recent_wins if each not in card.bests)]
            )

        self.table.list_rows(read)

    def on_paged_table_shown(self) -> None:
        title = tr("{name}: bests and recent wins", name=player_name(self._card.name))
        self.list_panel.show_title(title, daily_streak(self._card.streak))

    def on_paged_table_failed(self, message: PagedTable.Failed) -> None:
        self.list_panel.show_title("")

    def why_empty(self) -> tuple[str, str]:
        return tr("No ranked wins to list."), "play_board" * (
            self.place.player == self.app.account.id
        )
