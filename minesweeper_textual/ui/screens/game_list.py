"""What the leaderboard and the history share: a paged table of games that keeps itself fresh."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.widgets import DataTable

from minesweeper_textual.formats.mouse_log import Replay
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage.entries import Entry
from minesweeper_textual.ui.background import Background
from minesweeper_textual.ui.screens.base import KeyedScreen
from minesweeper_textual.ui.screens.review import ReviewScreen
from minesweeper_textual.ui.widgets.line import Line

PAGE_SIZE = 100
_REFRESH_SECONDS = 2.0
_FLUSH_SECONDS = 0.5


@dataclass(frozen=True)
class Column:
    title: str
    width: int
    """0 for the one column that takes what is left."""
    is_number: bool = False


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    """Up to one more than fits, which shows that there is a next page."""
    footer: str = ""
    number: int = 0
    select: int | None = None


class GameListScreen(KeyedScreen):
    COLUMNS: ClassVar[Sequence[Column]]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.table: DataTable[Text] = DataTable(cursor_type="row")
        self.table.display = False  # a click on a table with no columns crashes Textual
        self.empty = Line(name="empty")
        self.footer = Line(name="footer")
        self.page: Page | None = None
        self.errands = Background(self, self.show_error)
        self.session = session
        self._loading = Background(self, self._show_load_error)
        self._wanted_page = 0

    def loader(self, page_number: int) -> Callable[[], Page]:
        """The query for a page, fixed now, to run off the UI thread."""
        raise NotImplementedError

    def cells(self, entry: Entry, place: int) -> Sequence[str]:
        raise NotImplementedError

    def empty_words(self) -> str:
        raise NotImplementedError

    def show_bars(self) -> None:
        raise NotImplementedError

    def footer_words(self, page: Page) -> str:
        return page.footer

    @property
    def selected(self) -> Entry | None:
        entries = self.page.entries if self.page else []
        row = self.table.cursor_row
        return entries[row] if 0 <= row < len(entries) else None

    @property
    def has_pages(self) -> bool:
        return bool(self.page and (self.page.number or len(self.page.entries) > PAGE_SIZE))

    def on_mount(self) -> None:
        self.load(0)
        self.set_interval(_REFRESH_SECONDS, self.refresh_page)

    def on_resize(self) -> None:
        if self.page:
            self._fill(self.page, self.selected)

    def load(self, page_number: int, *, keep_selection: bool = False) -> None:
        def fetch() -> Page:
            if not self.session.storage_error:
                self.session.saver.flush(_FLUSH_SECONDS)  # so that a game just ended is listed
            return query()

        query, self._wanted_page = self.loader(page_number), page_number
        self._loading.run(fetch, lambda page: self._show(page, keep_selection=keep_selection))
        self.show_bars()

    def refresh_page(self) -> None:
        if self.is_active and not self._loading.is_busy:
            self.load(self._wanted_page, keep_selection=True)

    def show_error(self, error: Exception) -> None:
        self.footer.show(self.app.account.describe(error))

    def action_up(self) -> None:
        self.table.action_cursor_up()

    def action_down(self) -> None:
        self.table.action_cursor_down()

    def action_next_page(self) -> None:
        if self.page and len(self.page.entries) > PAGE_SIZE:
            self.load(self.page.number + 1)

    def action_previous_page(self) -> None:
        if self.page and self.page.number:
            self.load(self.page.number - 1)

    def on_data_table_row_highlighted(self) -> None:
        """Replaces any error about the last row."""
        if self.page:
            self.footer.show(self.footer_words(self.page))

    def on_data_table_row_selected(self) -> None:
        self.action_review()

    def action_review(self) -> None:
        def show(replay: Replay) -> None:
            if self.is_active:
                self.app.push_screen(ReviewScreen(replay))

        account = self.app.account
        if entry := self.selected:
            self.errands.run(lambda: account.replay_of(entry.id), show)

    def _show_load_error(self, error: Exception) -> None:
        if self.page:
            self.show_error(error)
        else:
            self.table.display = False
            self.empty.show(self.app.account.describe(error))
        self.page = None

    def _show(self, page: Page, *, keep_selection: bool) -> None:
        if page.number and not page.entries:
            self.load(page.number - 1)
        elif page != self.page or not keep_selection:
            selected = self.selected if keep_selection else None
            self.page, self._wanted_page = page, page.number
            self._fill(page, selected)
            self.footer.show(self.footer_words(page))
            self.show_bars()

    def _fill(self, page: Page, selected: Entry | None) -> None:
        table, entries = self.table, page.entries[:PAGE_SIZE]
        ids = [entry.id for entry in entries]
        wanted = selected.id if selected else page.select
        row = ids.index(wanted) if wanted in ids else table.cursor_row if selected else 0
        lines_above = table.cursor_row - table.scroll_y if selected else None
        self.empty.show("" if entries else self.empty_words())
        table.display, self.empty.display = bool(entries), not entries
        table.clear(columns=True)
        spare = min(self.app.size.width, 104) - 1 - sum(each.width + 2 for each in self.COLUMNS)
        widths = [column.width or max(spare, 8) for column in self.COLUMNS]
        for column, width in zip(self.COLUMNS, widths, strict=True):
            table.add_column(_cell(column.title, column), width=width)
        for place, entry in enumerate(entries, page.number * PAGE_SIZE + 1):
            table.add_row(*map(_cell, self.cells(entry, place), self.COLUMNS))
        table.move_cursor(row=row)
        if lines_above is not None:
            self.call_after_refresh(table.scroll_to, y=row - lines_above, animate=False)
        self.set_focus(table if entries else None)


def _cell(text: str, column: Column) -> Text:
    justify = "right" if column.is_number else "left"
    return Text(text, justify=justify, no_wrap=True, overflow="ellipsis")  # type: ignore[arg-type]
