"""A paged table of games or players that keeps itself fresh."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from rich.cells import cell_len
from rich.text import Span, Text
from textual import events, getters
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import DataTable

from minesweeper_textual.club.pages import Page
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.language.columns import GameColumn
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.input.messages import Chosen
from minesweeper_textual.ui.look.widths import room_for
from minesweeper_textual.ui.widgets.background import BackgroundJob

_REFRESH_SECONDS = 2.0
_LEAST_FLEXIBLE_WIDTH = 10


@dataclass(frozen=True)
class Column:
    title: str
    cell: Callable[[Any], str | Content]
    is_number: bool = False
    priority: int = 0
    """When the window is narrow, those with the highest go first. Those with 0 always stay."""
    is_flexible: bool = False
    is_player: bool = False
    unit: str = ""
    """It follows a figure that has no title above it, on a row's second line."""

    @classmethod
    def of(cls, column: GameColumn, **changes: Any) -> Self:
        """It is blank in a row that is not an ended game."""

        def cell(row: object) -> str:
            return column.cell(row) if isinstance(row, Entry) else ""

        own = cls(column.title, cell, column.is_number, column.priority, unit=column.unit)
        return replace(own, **changes)


class Listed(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def player_id(self) -> int: ...

    @property
    def player(self) -> str | None: ...


Row = TypeVar("Row", bound=Listed)


class PagedTable(DataTable[Text], Generic[Row]):
    """It is hidden while it has no rows."""

    app = getters.app(MinesweeperApp)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("home", "scroll_top"),  # Textual's own go sideways
        Binding("end", "scroll_bottom"),
    ]

    class Shown(Message):
        pass

    @dataclass
    class Failed(Message):
        error: Exception

    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__(cursor_type="row", zebra_stripes=self.app.client.is_touch)
        self.display = False  # a click on a table with no columns crashes Textual
        self.page: Page[Row] | None = None
        self._game_columns = columns
        self._loading = BackgroundJob(self, self._fail)
        self._query: Callable[[int], Page[Row]] = lambda _: Page([])
        self._wanted_page = 0
        self._filled_width = 0

    @property
    def selected(self) -> Row | None:
        entries = self.page.entries if self.page else []
        return entries[self.cursor_row] if 0 <= self.cursor_row < len(entries) else None

    def place_of(self, row: Row) -> int:
        assert self.page
        return self.page.first_place + [each.id for each in self.page.entries].index(row.id)

    def on_mount(self) -> None:
        self.set_interval(_REFRESH_SECONDS, self.refresh_page)

    def on_resize(self) -> None:
        if self.page and self._filled_width != self._room:
            self._fill(self.page, self.selected)
        self.call_after_refresh(lambda: self.move_cursor(row=self.cursor_row))

    def list_rows(
        self, query: Callable[[int], Page[Row]], first: Callable[[], Page[Row]] | None = None
    ) -> None:
        """``query`` reads a page by number, off the UI thread. ``first`` may read the first."""
        self._query, self._wanted_page = query, 0
        self._loading.run(first or (lambda: query(0)), self._show_page)

    def refresh_page(self) -> None:
        if self.screen.is_active and not self._loading.is_busy:
            self._load(self._wanted_page, keep_selection=True)

    def commands(self) -> Actions:
        return {
            "up": self.action_cursor_up,
            "down": self.action_cursor_down,
            "next_page": self._next_page,
            "previous_page": self._previous_page,
        }

    def _next_page(self) -> None:
        if self.page and self.page.has_more:
            self._load(self.page.number + 1)

    def _previous_page(self) -> None:
        if self.page and self.page.number:
            self._load(self.page.number - 1)

    def on_click(self, event: events.Click) -> None:
        """A click on a name opens that player."""
        if event.style.meta.get("player") and (row := event.style.meta.get("row", -1)) >= 0:
            event.prevent_default()
            self.move_cursor(row=row)
            self.post_message(Chosen("player"))

    def _load(self, number: int, *, keep_selection: bool = False) -> None:
        query, self._wanted_page = self._query, number
        self._loading.run(lambda: query(number), lambda page: self._show_page(page, keep_selection))

    def _fail(self, error: Exception) -> None:
        self.page = None
        if isinstance(error, InputError):  # The rows on show may no longer be seen.
            self.display = False
        self.post_message(self.Failed(error))

    def _show_page(self, page: Page[Row], keep_selection: bool = False) -> None:
        if page.number and not page.entries:
            self._load(page.number - 1)
        elif page != self.page or not keep_selection:
            selected = self.selected if keep_selection else None
            self.page, self._wanted_page = page, page.number
            self._fill(page, selected)
            self.post_message(self.Shown())

    def _fill(self, page: Page[Row], selected: Row | None) -> None:
        ids = [entry.id for entry in page.entries]
        wanted = selected.id if selected else page.wanted_id
        row = ids.index(wanted) if wanted in ids else self.cursor_row if selected else 0
        lines_above = self.cursor_row * self._row_height - self.scroll_y if selected else None
        self.display, self._filled_width = bool(ids), self._room
        self._add_rows(page)
        self.move_cursor(row=row)
        if lines_above is not None:
            self.call_after_refresh(
                self.scroll_to,
                y=row * self._row_height - lines_above,
                animate=False,
                immediate=True,
            )
        self.screen.set_focus(self if ids else None)

    @property
    def _room(self) -> int:
        return self.query_ancestor(".list", Widget).size.width or self.app.size.width

    @property
    def _row_height(self) -> int:
        return 3 if self.app.client.is_touch else 1

    def _add_rows(self, page: Page[Row]) -> None:
        """On a touch screen a row has three lines, and the last takes what the middle cannot."""
        columns = self._game_columns
        rows = [[self._rich(each.cell(entry)) for each in columns] for entry in page.entries]
        widths = _widths(columns, rows, self._filled_width - 1)
        if columns[_flexible(columns)].is_player:
            for row in rows:
                row[_flexible(columns)].apply_meta({"player": True})
        self.clear(columns=True)
        for index, width in widths.items():
            self.add_column(_aligned(Text(columns[index].title), columns[index]), width=width)
        if self.app.client.is_touch:
            for row, details in zip(rows, _second_lines(columns, rows, widths), strict=True):
                row[_flexible(columns)].append("\n" + details, "not bold italic")
                row[:] = [Text("\n") + cell for cell in row]
        for row in rows:
            self.add_row(
                *(_aligned(row[index], columns[index]) for index in widths), height=self._row_height
            )

    def _rich(self, cell: str | Content) -> Text:
        """The table takes Rich's text, which knows nothing of the theme's variables."""
        if isinstance(cell, str):
            return Text(cell)
        parse = self.app.stylesheet.parse_style
        spans = [Span(start, end, parse(style).rich_style) for start, end, style in cell.spans]
        return Text(cell.plain, spans=spans)


def _flexible(columns: Sequence[Column]) -> int:
    return next(index for index, column in enumerate(columns) if column.is_flexible)


def _second_lines(
    columns: Sequence[Column], rows: list[list[Text]], widths: dict[int, int]
) -> list[str]:
    """From the columns that were left out: the same ones in every row, and as many as fit."""
    lines = [""] * len(rows)
    left_out = (index for index in range(len(columns)) if index not in widths)
    for index in sorted(left_out, key=lambda index: columns[index].priority):
        details = (row[index].plain + columns[index].unit if row[index] else "" for row in rows)
        longer = [f"{line}  {more}".strip() for line, more in zip(lines, details, strict=True)]
        if max(map(cell_len, longer), default=0) > widths[_flexible(columns)]:
            break
        lines = longer
    return lines


def _widths(columns: Sequence[Column], rows: list[list[Text]], room: int) -> dict[int, int]:
    """By index, for the columns that fit. Each has a space on either side.

    The flexible one takes what is left, but shares a surplus with the others, except the first.
    """
    flexible = _flexible(columns)
    widths = {
        index: max([cell_len(column.title), *(row[index].cell_len for row in rows)])
        for index, column in enumerate(columns)
    }
    longest = max((room_for(row[flexible].plain) for row in rows), default=0)
    widths[flexible] = least = min(max(longest, _LEAST_FLEXIBLE_WIDTH), room // 2)
    while (spare := room - sum(widths.values()) - 2 * len(widths)) < 0:
        least_needed = max(widths, key=lambda index: columns[index].priority)
        if not columns[least_needed].priority:
            break
        del widths[least_needed]
    share = max(spare, 0) // len(widths) * (len(widths) == len(columns))
    shared = {index: width + share * bool(index) for index, width in widths.items()}
    return shared | {flexible: max(least + spare - share * (len(widths) - 2), 4)}


def _aligned(text: Text, column: Column) -> Text:
    text.justify, text.no_wrap, text.overflow = (
        "right" if column.is_number else "left",
        True,
        "ellipsis",
    )
    return text
