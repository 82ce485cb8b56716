"""One player's bests and recent wins."""

from functools import partial

from textual.content import Content

from minesweeper_textual.club.pages import Page
from minesweeper_textual.club.players import PlayerCard
from minesweeper_textual.language.labels import leaderboard_name, player_name
from minesweeper_textual.language.records import daily_streak
from minesweeper_textual.language.results import score_cells
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.seasons import DailyStreak
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.records.tab import GamesTab
from minesweeper_textual.ui.records.table import Column, PagedTable


class PlayerTab(GamesTab[Entry]):
    SCOPE = Scope.PLAYER

    def __init__(self, leaderboard: Leaderboard, player_id: int) -> None:
        columns = (
            Column(""),
            Column(tr("Board"), is_flexible=True),
            Column(tr("Time"), is_number=True),
            Column("3BV/s", is_number=True, priority=2, unit=" 3BV/s"),
            Column(tr("Date"), priority=1),
        )
        super().__init__(leaderboard, columns)
        self._player_id, self._card = player_id, PlayerCard(None, DailyStreak(), [], [])

    @property
    def maker(self) -> "partial[PlayerTab]":
        return partial(PlayerTab, self.leaderboard, self._player_id)

    def on_mount(self) -> None:
        def read(_: int) -> Page[Entry]:
            self._card = card = self.app.club.players.card(self._player_id)
            return Page(
                [*card.bests, *(each for each in card.recent_wins if each not in card.bests)]
            )

        self.table.list_rows(read)

    def on_paged_table_shown(self) -> None:
        self.heading.show(tr("{name}: bests and recent wins", name=player_name(self._card.name)))

    def on_paged_table_failed(self, message: PagedTable.Failed) -> None:
        self.heading.show("")
        self.footer.show("")

    def cells_of(self, row: Entry, place: int) -> list[str | Content]:
        _, time, _, rate, *_, date = score_cells(row)
        kind = Content.styled("★ " + tr("best"), "bold $gold") if row in self._card.bests else ""
        return [kind, leaderboard_name(row.leaderboard), time, rate, date]

    def why_empty(self) -> str:
        return tr("No ranked wins to list.")

    def footer_words(self) -> str:
        return daily_streak(self._card.streak)
