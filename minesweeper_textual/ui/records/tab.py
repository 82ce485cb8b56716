"""What the tabs of the Records screen share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Generic

from textual import getters
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.language.labels import leaderboard_name, seconds
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.values import PastGame
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.records.table import Column, Listed, PagedTable, Row
from minesweeper_textual.ui.screens.confirm import confirm
from minesweeper_textual.ui.widgets.action_bar import Item
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line


class Tab(Vertical):
    """It asks the screen, by message, for anything that lies outside itself."""

    SCOPE: ClassVar[Scope]
    COMMAND = "best_times"
    """The one that is lit on the bar of tabs."""
    app = getters.app(MinesweeperApp)

    class Changed(Message):
        """Its keys may now be different."""

    @dataclass
    class Led(Message):
        """Show another view: a leaderboard or a player."""

        to: Leaderboard | Listed
        comes_back: bool = True

    @dataclass
    class Picked(Message):
        """A game, with the command that is to be done with it."""

        command: str
        game: PastGame

    @dataclass
    class Requested(Message):
        request: GameRequest

    def __init__(self, leaderboard: Leaderboard) -> None:
        super().__init__()
        self._leaderboard = leaderboard
        self.heading, self.footer = (
            Line(name="heading", grows=True),
            Line(name="footer", grows=True),
        )
        self.job = BackgroundJob(self, self.show_error)

    @property
    def leaderboard(self) -> Leaderboard:
        """The one that the next tab opens on."""
        return self._leaderboard

    @property
    def maker(self) -> "Callable[[], Tab]":
        return partial(type(self), self.leaderboard)

    def keys(self) -> dict[str, str]:
        return {}

    def item(self, command: str, label: str, *, is_on: bool = False) -> Item:
        return Item(command, label, self.app.keymap.name(command), is_on)

    def show_error(self, error: Exception) -> None:
        self.footer.show(self.app.describe(error))

    def pick(self, command: str, game_id: int) -> None:
        BackgroundJob(self, self.show_error).run(  # its own, or a quick second pick would undo it
            lambda: self.app.club.games.get(game_id),
            lambda game: self.post_message(self.Picked(command, game)),
        )


class TableTab(Tab, Generic[Row]):
    """A table with a line under it, or words in its place when it is empty or has failed."""

    def __init__(self, leaderboard: Leaderboard, columns: Sequence[Column]) -> None:
        super().__init__(leaderboard)
        self.table: PagedTable[Row] = PagedTable(columns, self.cells_of)
        self.empty = Line(tr("Reading the games…"), name="empty")

    def above(self) -> Iterable[Widget]:
        return [self.heading]

    def cells_of(self, row: Row, place: int) -> Sequence[str | Content]:
        raise NotImplementedError

    def why_empty(self) -> str:
        raise NotImplementedError

    def footer_words(self) -> str:
        return ""

    def compose(self) -> ComposeResult:
        yield from self.above()
        yield Vertical(self.table, self.empty, self.footer, classes="list")

    def page_keys(self) -> dict[str, str]:
        keys = {"previous_page": tr("Page up"), "next_page": tr("More")}
        return keys if self.table.has_pages else {}

    def lit_if_own(self, row: Listed, *cells: str) -> list[Content]:
        style = "bold $accent" if row.player_id == self.app.account.id else ""
        return [Content.styled(each, style) if style else Content(each) for each in cells]

    def own_place(self, rows: Sequence[Listed]) -> str:
        places = (at for at, row in enumerate(rows, 1) if row.player_id == self.app.account.id)
        place = next(places, None)
        return tr("You are {place} of {all}.", place=place, all=len(rows)) if place else ""

    def action_player(self) -> None:
        if row := self.table.selected:
            self.post_message(self.Led(row))

    def on_data_table_row_selected(self) -> None:
        self.open_row()

    def open_row(self) -> None:
        self.action_player()

    def on_paged_table_shown(self) -> None:
        self.empty.display = not self.table.display
        self.empty.show(self.why_empty())
        self.footer.show(self.footer_words())
        self.post_message(self.Changed())

    def on_paged_table_failed(self, message: PagedTable.Failed) -> None:
        self.empty.display = not self.table.display
        (self.footer if self.table.display else self.empty).show(self.app.describe(message.error))

    def on_data_table_row_highlighted(self) -> None:
        """Replaces any error about the last row."""
        if self.table.page:
            self.footer.show(self.footer_words())


class GamesTab(TableTab[Row]):
    def keys(self) -> dict[str, str]:
        keys = {"review": tr("Review"), **self.page_keys(), "chase": tr("Ghost")}
        return keys | {"compare": tr("Compare"), "delete": tr("Delete")}

    def open_row(self) -> None:
        self.action_review()

    def action_review(self) -> None:
        self.action_pick("review")

    def action_pick(self, command: str) -> None:
        if isinstance(entry := self.table.selected, Entry):
            self.pick(command, entry.id)
        elif entry:
            self.footer.show(tr("Only a ranked win can be opened from here."))

    def action_delete(self) -> None:
        entry = self.table.selected
        if not (isinstance(entry, Entry) and (entry.player_id == self.app.account.id)):
            self.show_error(InputError("You can delete only your own games."))
            return

        def delete() -> None:
            self.job.run(
                partial(self.app.club.games.delete, ids), lambda _: self.table.refresh_page()
            )

        ids = [entry.id]
        question = tr(
            "Delete this game of {time} on {board}, and its replay, for good?",
            time=seconds(entry.time_ms),
            board=leaderboard_name(entry.leaderboard),
        )
        if entry.ranked and entry.leaderboard.day:
            question = sentences(question, tr("That day then leaves your streak and the season."))
        confirm(self.app, tr("Delete"), question, delete)
