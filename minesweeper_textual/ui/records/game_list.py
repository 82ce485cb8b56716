"""A table of games with a line under it, or words in its place when it is empty or has failed."""

from collections.abc import Callable
from dataclasses import dataclass

from textual import getters
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message

from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.scores import Page, Scores
from minesweeper_textual.storage.values import PastGame
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.records.game_table import GameTable
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line


class GameList(Vertical):
    app = getters.app(MinesweeperApp)

    @dataclass
    class Opened(Message):
        replay: Replay

    def __init__(
        self, table: GameTable, *, when_empty: Callable[[Page], str], footer: Callable[[], str]
    ) -> None:
        super().__init__()
        self._table = table
        self._words_when_empty, self._footer_words = when_empty, footer
        self._empty, self._footer = (
            Line(tr("Reading the games…"), name="empty"),
            Line(name="footer", grows=True),
        )
        self._fetching = BackgroundJob(self, self.show_error)

    def compose(self) -> ComposeResult:
        yield from (self._table, self._empty, self._footer)

    def show_error(self, error: Exception) -> None:
        self._footer.show(self.app.describe(error))

    def on_game_table_shown(self, message: GameTable.Shown) -> None:
        self._empty.display = not message.page.entries
        self._empty.show(self._words_when_empty(message.page))
        self._footer.show(self._footer_words())

    def on_game_table_failed(self, message: GameTable.Failed) -> None:
        if self._table.display:
            self.show_error(message.error)
        else:
            self._empty.show(self.app.describe(message.error))

    def on_data_table_row_highlighted(self) -> None:
        """Replaces any error about the last row."""
        if self._table.page:
            self._footer.show(self._footer_words())

    def on_game_table_opened(self, message: GameTable.Opened) -> None:
        def report(game: PastGame) -> None:
            if self.screen.is_active:
                self.post_message(self.Opened(game.replay))

        self._fetching.run(lambda: Scores(self.app.account).past_game(message.entry.id), report)
