"""A paged table of ended games that keeps itself fresh, and opens a game's review."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.message import Message
from textual.widgets import DataTable

from minesweeper_textual.play.scores import Page
from minesweeper_textual.storage.values import Entry
from minesweeper_textual.ui.background import BackgroundJob
from minesweeper_textual.ui.input.commands import Scope, bindings, commands_on

_TABLE_COMMANDS = ("up", "down", "next_page", "previous_page", "review")
_REFRESH_SECONDS = 2.0
_GREATEST_WIDTH = 104


def commands_beside_table(scope: Scope) -> list[str]:
    return [command for command in commands_on(scope) if command not in _TABLE_COMMANDS]


@dataclass(frozen=True)
class Column:
    title: str
    width: int
    """0 for the one column that takes what is left."""
    is_number: bool = False


class GameTable(DataTable[Text]):
    """It is hidden while it has no rows."""

    BINDINGS: ClassVar[list[BindingType]] = bindings(_TABLE_COMMANDS)

    @dataclass
    class Shown(Message):
        page: Page

    @dataclass
    class Failed(Message):
        error: Exception

    @dataclass
    class Opened(Message):
        entry: Entry

    def __init__(
        self, columns: Sequence[Column], cells_of: Callable[[Entry, int], Sequence[str]]
    ) -> None:
        """``cells_of`` gives the row for a game and its place in the list."""
        super().__init__(cursor_type="row")
        self.display = False  # a click on a table with no columns crashes Textual
        self.page: Page | None = None
        self._game_columns, self._cells_of = columns, cells_of
        self._loading = BackgroundJob(self, self._fail)
        self._query: Callable[[int], Page] = lambda _: Page([])
        self._wanted_page = 0
        self._filled_width = 0

    @property
    def selected(self) -> Entry | None:
        entries = self.page.entries if self.page else []
        return entries[self.cursor_row] if 0 <= self.cursor_row < len(entries) else None

    @property
    def has_pages(self) -> bool:
        return bool(self.page and (self.page.number or self.page.has_more))

    def on_mount(self) -> None:
        self.set_interval(_REFRESH_SECONDS, self.refresh_page)

    def on_resize(self) -> None:
        if self.page and self._filled_width != self.app.size.width:
            self._fill(self.page, self.selected)

    def list_games(
        self, query: Callable[[int], Page], first: Callable[[], Page] | None = None
    ) -> None:
        """``query`` reads a page by number, off the UI thread. ``first`` may read the first."""
        self._query, self._wanted_page = query, 0
        self._loading.run(first or (lambda: query(0)), self._show_page)

    def refresh_page(self) -> None:
        if self.screen.is_active and not self._loading.is_busy:
            self._load(self._wanted_page, keep_selection=True)

    def action_up(self) -> None:
        self.action_cursor_up()

    def action_down(self) -> None:
        self.action_cursor_down()

    def action_next_page(self) -> None:
        if self.page and self.page.has_more:
            self._load(self.page.number + 1)

    def action_previous_page(self) -> None:
        if self.page and self.page.number:
            self._load(self.page.number - 1)

    def action_review(self) -> None:
        if entry := self.selected:
            self.post_message(self.Opened(entry))

    def on_data_table_row_selected(self) -> None:
        self.action_review()

    def _load(self, number: int, *, keep_selection: bool = False) -> None:
        query, self._wanted_page = self._query, number
        self._loading.run(lambda: query(number), lambda page: self._show_page(page, keep_selection))

    def _fail(self, error: Exception) -> None:
        self.page = None
        self.post_message(self.Failed(error))

    def _show_page(self, page: Page, keep_selection: bool = False) -> None:
        if page.number and not page.entries:
            self._load(page.number - 1)
        elif page != self.page or not keep_selection:
            selected = self.selected if keep_selection else None
            self.page, self._wanted_page = page, page.number
            self._fill(page, selected)
            self.post_message(self.Shown(page))

    def _fill(self, page: Page, selected: Entry | None) -> None:
        ids, columns = [entry.id for entry in page.entries], self._game_columns
        wanted = selected.id if selected else page.wanted_id
        row = ids.index(wanted) if wanted in ids else self.cursor_row if selected else 0
        lines_above = self.cursor_row - self.scroll_y if selected else None
        self.display, self._filled_width = bool(ids), self.app.size.width
        self.clear(columns=True)
        taken = 1 + sum(column.width + 2 for column in columns)
        spare = max(min(self._filled_width, _GREATEST_WIDTH) - taken, 8)
        for column in columns:
            self.add_column(_cell(column.title, column), width=column.width or spare)
        for place, entry in enumerate(page.entries, page.first_place):
            self.add_row(*map(_cell, self._cells_of(entry, place), columns))
        self.move_cursor(row=row)
        if lines_above is not None:
            self.call_after_refresh(self.scroll_to, y=row - lines_above, animate=False)
        self.screen.set_focus(self if ids else None)


def _cell(text: str, column: Column) -> Text:
    justify = "right" if column.is_number else "left"
    return Text(text, justify=justify, no_wrap=True, overflow="ellipsis")  # type: ignore[arg-type]
