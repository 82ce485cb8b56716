"""The player's past games."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical

from minesweeper_textual.play.announce import history_cells
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage import history
from minesweeper_textual.storage.entries import Entry, Leaderboard
from minesweeper_textual.ui.keymap import Scope
from minesweeper_textual.ui.screens.game_list import PAGE_SIZE, Column, GameListScreen, Page
from minesweeper_textual.ui.widgets.line import Line


class HistoryScreen(GameListScreen):
    SCOPE = Scope.HISTORY
    COLUMNS = (
        Column("Ended", 16),
        Column("Board", 0),
        Column("Result", 9),
        Column("Time", 8, is_number=True),
        Column("Note", 12),
    )

    def __init__(self, board: Leaderboard, session: Session) -> None:
        super().__init__(session)
        self._board = board

    def compose(self) -> ComposeResult:
        yield Line("History", name="title")
        yield Vertical(self.table, self.empty, classes="list")
        yield from (self.footer, self.key_bar)

    def loader(self, page_number: int) -> Callable[[], Page]:
        account, first = self.app.account, page_number * PAGE_SIZE

        def load() -> Page:
            entries = account.read(history.ended_games, PAGE_SIZE + 1, first)
            last = first + min(len(entries), PAGE_SIZE)
            footer = f"Games {first + 1} to {last}, newest first." if entries else ""
            return Page(entries, footer, page_number)

        return load

    def cells(self, entry: Entry, place: int) -> Sequence[str]:
        return history_cells(entry)

    def footer_words(self, page: Page) -> str:
        return f"{page.footer} This one's ID is {self.selected.id}." if self.selected else ""

    def empty_words(self) -> str:
        return "No games yet.\nEvery game that you win, lose or give up is listed here."

    def show_bars(self) -> None:
        pages = {"previous_page": "Newer", "next_page": "Older"} if self.has_pages else {}
        self.show_keys(review="Review", progress="Progress", **pages, help="Help", back="Back")

    def action_progress(self) -> None:
        from minesweeper_textual.ui.screens.progress import ProgressScreen

        entry = self.selected
        self.app.push_screen(ProgressScreen(entry.leaderboard if entry else self._board))
