"""The screens of the Records that list players or games."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic

from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.language.labels import leaderboard_name, player_name, seconds
from minesweeper_textual.language.results import whose_outcome
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.storage.values import PastGame
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.look.text import place_mark
from minesweeper_textual.ui.records.screen import Place, RecordsScreen
from minesweeper_textual.ui.records.table import Column, Listed, PagedTable, Row
from minesweeper_textual.ui.screens.confirm import confirm
from minesweeper_textual.ui.widgets.line import Line


class ListScreen(RecordsScreen[Place], Generic[Place, Row]):
    """A table with a line under it, or words in its place when it is empty or has failed."""

    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self.table: PagedTable[Row] = PagedTable(self.columns())
        self.empty = Line(tr("Reading the games…"), name="empty")

    def columns(self) -> Sequence[Column]:
        raise NotImplementedError

    def why_empty(self) -> str:
        raise NotImplementedError

    def footer_words(self) -> str:
        raise NotImplementedError

    def above(self) -> Iterable[Widget]:
        return [self.heading]

    def body(self) -> Iterable[Widget]:
        return *self.above(), Vertical(self.table, self.empty, self.footer, classes="list")

    def commands(self) -> Actions:
        return super().commands() | self.table.commands() | {"player": self._open_player}

    def page_keys(self) -> dict[str, str]:
        keys = {"previous_page": tr("Page up"), "next_page": tr("More")}
        return keys if self.table.has_pages else {}

    def rank_column(self) -> Column:
        return Column(tr("Rank"), lambda row: place_mark(self.table.place_of(row)), is_number=True)

    def player_column(self) -> Column:
        def name(row: Listed) -> Content:
            return self.lit_if_own(row, player_name(row.player))

        return Column(tr("Player"), name, is_flexible=True, is_player=True)

    def lit_if_own(self, row: Listed, cell: str) -> Content:
        is_own = row.player_id == self.app.account.id
        return Content.styled(cell, "bold $accent") if is_own else Content(cell)

    def own_place(self, rows: Sequence[Listed]) -> str:
        places = (at for at, row in enumerate(rows, 1) if row.player_id == self.app.account.id)
        place = next(places, None)
        return tr("You are {place} of {all}.", place=place, all=len(rows)) if place else ""

    def open_row(self) -> None:
        self._open_player()

    def follow_names(self) -> None:
        self.table.refresh_page()

    def on_screen_resume(self) -> None:
        self.table.refresh_page()

    def on_data_table_row_selected(self) -> None:
        if self.is_active:
            self.open_row()

    def on_paged_table_shown(self) -> None:
        self.empty.display = not self.table.display
        self.empty.show(self.why_empty())
        self.footer.show(self.footer_words())
        self.update_keys()

    def on_paged_table_failed(self, message: PagedTable.Failed) -> None:
        self.empty.display = not self.table.display
        (self.footer if self.table.display else self.empty).show(self.app.describe(message.error))

    def on_data_table_row_highlighted(self) -> None:
        """Replaces any error about the last row."""
        if self.table.page:
            self.footer.show(self.footer_words())

    def _open_player(self) -> None:
        if row := self.table.selected:
            page = routes.PlayerPage(self.leaderboard, self.place.compare, player=row.player_id)
            self.app.navigator.open(page)


class GameListScreen(ListScreen[Place, Row]):
    def keys(self) -> dict[str, str]:
        keys = {"review": tr("Review"), **self.page_keys(), "chase": tr("Ghost")}
        compare = tr("With this") if self.place.compare else tr("Compare")
        return keys | {"compare": compare, "delete": tr("Delete")}

    def commands(self) -> Actions:
        return super().commands() | {
            "review": self.open_row,
            "chase": lambda: self._pick(self._chase),
            "compare": lambda: self._pick(self._compare),
            "delete": self._delete,
        }

    def open_row(self) -> None:
        self._pick(lambda game: self.app.navigator.open(routes.GameReview(game.replay)))

    def _pick(self, then: Callable[[PastGame], object]) -> None:
        if isinstance(entry := self.table.selected, Entry):
            self.with_game(entry.id, then)
        elif entry:
            self.say(tr("Only a ranked win can be opened from here."))

    def _chase(self, game: PastGame) -> None:
        if game.entry.result is Result.WON:
            self.app.account.prefer(ghost=str(game.entry.id))
            self.app.navigator.open(routes.Play(replace(game.entry.leaderboard, day=None)))
        else:
            self.say(tr("Only a win can be raced as a ghost."))

    def _compare(self, game: PastGame) -> None:
        if first := self.place.compare != game.entry.id and self.place.compare:
            self.app.navigator.open(routes.Comparison(first, game.replay))
        else:
            chosen = whose_outcome(game.replay)
            self.say(tr("{game}. Choose another game, and then “With this”.", game=chosen))
        self._mark_to_compare(None if first else game.entry.id)

    def _mark_to_compare(self, game_id: int | None) -> None:
        """On the lists beneath too, so that the choice outlasts a player's page."""
        for screen in self.app.screen_stack:
            if isinstance(screen, RecordsScreen):
                screen.place = replace(screen.place, compare=game_id)
                screen.update_keys()

    def _delete(self) -> None:
        entry = self.table.selected
        if not (isinstance(entry, Entry) and entry.player_id == self.app.account.id):
            self.say(tr("You can delete only your own games."))
            return

        def delete() -> None:
            self._mark_to_compare(None)
            deletion = partial(self.app.club.games.delete, [entry.id])
            self.job.run(deletion, lambda _: self.table.refresh_page())

        question = tr(
            "Delete this game of {time} on {board}, and its replay, for good?",
            time=seconds(entry.time_ms),
            board=leaderboard_name(entry.leaderboard),
        )
        if entry.ranked and entry.leaderboard.day:
            question = sentences(question, tr("That day then leaves your streak and the season."))
        confirm(self.app, tr("Delete"), question, delete)
