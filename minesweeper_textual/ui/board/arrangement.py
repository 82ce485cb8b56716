"""Where a board and the things around it go, in a window of any shape."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from textual.geometry import Region, Size, clamp
from textual.widget import Widget

from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.ui.board.viewport import Shape, Viewport
from minesweeper_textual.ui.widgets.status_bar import StatusBar, panel_width

MESSAGE_WIDTH = 100
COLUMN_WIDTH, _WIDEST_COLUMN = 26, 36
_LEAST_COLUMN_ROWS, _USUAL_COLUMN_ROWS = 16, 33
_RULER_WIDTH = 2
_BOXED_STATUS_ROWS, _LARGE_STATUS_ROWS, _LEAST_STATUS_WIDTH = 6, 3, 40
_STRIP_ROWS, _USUAL_BOX_ROWS = 5, 12
_LEAST_PANEL_ROWS, _LEAST_MESSAGE_ROWS, _LEAST_ROWS_UNDER = 5, 3, 2
_ROWS_FOR_A_GLIMPSE = 5
_WIDEST_PHONE_COLUMN = 48


@dataclass(frozen=True)
class Surroundings:
    """What a screen wants around its board."""

    top: Sequence[Widget] = ()
    status: StatusBar | None = None
    aside: Widget | None = None
    """It is shown only where there is room for a column beside the board."""
    result: Widget | None = None
    """While it is displayed, it heads the column, or else has the message's place."""
    below: Sequence[Widget] = ()
    message_rows: int = 3
    bottom: Sequence[Widget] = ()

    @property
    def widgets(self) -> list[Widget]:
        middle = (self.status, self.aside, self.result, *self.below)
        return [each for each in (*self.top, *middle, *self.bottom) if each is not None]


@dataclass
class Arrangement:
    viewport: Viewport
    board: Region
    message: Region
    regions: dict[Widget, Region] = field(default_factory=dict)
    has_column: bool = False
    ruler_row: int | None = None
    """Where the numbers of the columns go, if there is no room for them above the cells."""

    @property
    def is_case_whole(self) -> bool:
        """Whether the status stands right on the board's frame, and is as wide."""
        on_top = (each for each in self.regions.values() if each.bottom == self.board.y)
        return bool(self.viewport.frame) and any(
            each.column_span == self.board.column_span for each in on_top
        )


class Need(NamedTuple):
    """The rows that a message takes, if it must be shown in full."""

    rows: int = 0
    rows_in_column: int = 0
    has_rulers: bool = False
    stays_in_place: bool = False
    """A short message then goes where the long ones do, so that the words do not wander."""


class _Plan(NamedTuple):
    viewport: Viewport
    status_rows: int
    """Above the board."""
    has_column: bool


@dataclass(frozen=True)
class Arranger:
    """A game's board is placed by the window alone, so that no message or result moves it."""

    board_size: BoardSize
    around: Surroundings
    room: Size
    shapes: Sequence[Shape]
    is_touch: bool
    is_drawn: bool
    """In pictures, where the status is a panel on top of the board."""
    likes_a_frame: bool = False
    """In characters, the status may lie in the top edge of a frame, if no column holds it."""

    def place(self, need: Need) -> Arrangement:
        if self.is_touch and self.room.width > 3 * self.room.height:
            return self._side_by_side()
        placed = self._stacked(self.around.message_rows, need)
        if need.rows <= placed.message.height or placed.has_column:
            return placed
        if not (self.around.status and placed.viewport.is_whole):
            return self._stacked(need.rows + need.has_rulers, need)
        missing = min(need.rows - placed.message.height, placed.board.height)
        placed.message = placed.message.grow((missing, 0, 0, 0))  # It covers the last rows.
        return placed

    def _stacked(self, message_rows: int, need: Need) -> Arrangement:
        around, regions = self.around, dict[Widget, Region]()
        middle = _dock(around.top, around.bottom, self.room.region, regions)
        below = {each: _rows_of(each, min(middle.width, MESSAGE_WIDTH)) for each in around.below}
        rows = middle.height - sum(below.values())
        message_rows = clamp(rows - _ROWS_FOR_A_GLIMPSE - 1, 1, message_rows)
        viewport, status_rows, has_column = self._plan(Size(middle.width, rows), message_rows)

        width, height = viewport.size
        across = clamp(middle.width - width - _RULER_WIDTH - 3, COLUMN_WIDTH, _WIDEST_COLUMN)
        gap = clamp(middle.width - width - _RULER_WIDTH - across, 1, 3)
        odd_column = not self.is_touch  # A finger's keys leave theirs on the right.
        left = max((middle.width - width - (across + gap) * has_column + odd_column) // 2, 0)
        left = max(left, _RULER_WIDTH * has_column)
        usual_rows = min(message_rows, around.message_rows)
        spare = rows - status_rows - height - (usual_rows if viewport.is_whole else message_rows)
        top = middle.y + clamp(
            (spare + 1) // 2, 0, max(rows - status_rows - height - message_rows + 1, 0)
        )
        if not viewport.is_whole:
            top = middle.y
        elif has_column and not viewport.frame and rows - height > _LEAST_ROWS_UNDER:
            top = max(top, middle.y + 1)  # Bare cells must not touch the words above them.
        board = Region(left, top + status_rows, width, height)
        under = middle.split_horizontal(min(board.bottom - middle.y, middle.height))[1]
        if has_column:
            under = under.intersection(board.grow((0, gap, middle.height, gap)))
        under = _centred_on(board, under, MESSAGE_WIDTH)
        ruler_row = None
        if need.has_rulers and not viewport.frame and (status_rows or top == middle.y):
            ruler_row, under = under.y, under.shrink((1, 0, 0, 0))
        for widget, wanted in below.items():
            regions[widget], under = under.split_horizontal(min(wanted, under.height))
        placed = Arrangement(viewport, board, under, regions, has_column, ruler_row)
        if around.status and status_rows:
            least = panel_width(status_rows) if self.is_drawn else _LEAST_STATUS_WIDTH
            row = Region(0, top, middle.width, status_rows)
            regions[around.status] = _centred_on(board, row, max(width, least))
        elif around.status and not has_column:
            edge = Region(board.x + 2, board.y, width - 4, 1)
            regions[around.status], placed.ruler_row = edge, board.bottom - 1
        if has_column:
            tall = clamp(status_rows + height, min(_USUAL_COLUMN_ROWS, rows), middle.height)
            y = clamp(top, middle.y, middle.bottom - tall)
            self._fill_column(Region(board.right + gap, y, across, tall), placed, need)
        else:
            self._put_result_under(placed)
        return placed

    def _plan(self, room: Size, message_rows: int) -> _Plan:
        """The largest tiles that show the whole board, or else a window onto it."""
        may_have_column = self.around.aside and not self.is_touch
        columns = (
            [True, False] if may_have_column and room.height >= _LEAST_COLUMN_ROWS else [False]
        )
        least_rows = min(message_rows, _LEAST_MESSAGE_ROWS)
        for shape in self.shapes:
            whole = self._whole(shape)
            for has_column in columns:
                width = whole.size.width + (_RULER_WIDTH + 1 + COLUMN_WIDTH) * has_column
                if self.likes_a_frame and not has_column and width >= _LEAST_STATUS_WIDTH + 2:
                    framed = self._whole(Shape(shape.tile, 1, 1))
                    if width + 2 <= room.width and framed.size.height + least_rows <= room.height:
                        return _Plan(framed, 0, has_column=False)
                rows = 1 if has_column else message_rows if self.is_drawn else least_rows
                for status_rows in self._status_rows(whole, has_column=has_column):
                    if (
                        width <= room.width
                        and whole.size.height + status_rows + rows <= room.height
                    ):
                        return _Plan(whole, status_rows, has_column)
        if self.is_touch and self.around.status and message_rows > _LEAST_ROWS_UNDER:
            tight = self._plan(room, _LEAST_ROWS_UNDER)
            if tight.viewport.is_whole:  # A whole board is worth more than a long message.
                return tight
        has_column = columns[0] and room.width >= 4 * COLUMN_WIDTH
        room -= ((_RULER_WIDTH + 1 + COLUMN_WIDTH) * has_column, message_rows)
        window = Viewport.fitting(self.board_size, room, self.shapes)
        status_rows = next(self._status_rows(window, has_column=has_column))
        window = Viewport.fitting(self.board_size, room - (0, status_rows), self.shapes)
        return _Plan(window, status_rows, has_column)

    def _whole(self, shape: Shape) -> Viewport:
        return Viewport(self.board_size, *shape, self.board_size.width, self.board_size.height)

    def _status_rows(self, viewport: Viewport, *, has_column: bool) -> Iterator[int]:
        """The heights that are in proportion to the board, best first."""
        if not self.around.status or (has_column and not self.is_drawn):
            yield 0
        elif not self.is_drawn:
            yield _LARGE_STATUS_ROWS if self.is_touch else 1
        else:
            tile_rows = _LARGE_STATUS_ROWS if self.is_touch else viewport.tile.height
            narrow_enough = (rows for rows in (3, 2) if panel_width(rows) <= viewport.size.width)
            most = min(next(narrow_enough, 1), tile_rows + 1)
            yield from range(most, min(most, tile_rows) - 1, -1)

    def _fill_column(self, column: Region, placed: Arrangement, need: Need) -> None:
        around, regions = self.around, placed.regions
        if around.result and around.result.display:
            rows = _rows_of(around.result, column.width)
            rows = rows if column.height >= rows + _LEAST_PANEL_ROWS else column.height
            regions[around.result], column = column.split_horizontal(rows)
        elif around.status and around.status not in regions:
            regions[around.status], column = column.split_horizontal(_BOXED_STATUS_ROWS)
        rows = max(need.rows, _LEAST_MESSAGE_ROWS * need.stays_in_place)
        if rows > placed.message.height and column.height:
            left = column.height - max(need.rows_in_column + 2, _USUAL_BOX_ROWS)
            column, placed.message = column.split_horizontal(left * (left >= _USUAL_BOX_ROWS))
        if around.aside and column.height >= _LEAST_PANEL_ROWS:
            regions[around.aside] = column

    def _put_result_under(self, placed: Arrangement) -> None:
        """It also takes the rows of anything at the bottom that has hidden itself for it."""
        if (result := self.around.result) and result.display:
            hidden = [placed.regions.pop(each) for each in self.around.bottom if not each.visible]
            rows = placed.message.height + sum(each.height for each in hidden)
            most = rows if self.is_touch else _STRIP_ROWS
            place = Region(*placed.message.offset, placed.message.width, rows)
            gap = int(rows > most)
            placed.regions[result] = place.translate((0, gap)).crop_size((place.width, most))
            placed.message = placed.message.crop_size((0, 0))

    def _side_by_side(self) -> Arrangement:
        """For a phone on its side: the board has the whole height, and all else is in a column."""
        around, room, regions = self.around, self.room, dict[Widget, Region]()
        least = panel_width(_LARGE_STATUS_ROWS)
        viewport = Viewport.fitting(self.board_size, room - (least, 0), self.shapes)
        width, height = viewport.size
        across = clamp(room.width - width - 2 * _RULER_WIDTH, least, _WIDEST_PHONE_COLUMN)
        left, column = room.region.split_vertical(room.width - across)
        rest = _dock(around.top, around.bottom, column, regions)
        if around.status:
            regions[around.status], rest = rest.split_horizontal(_LARGE_STATUS_ROWS)
        board = Region((left.width - width) // 2, (room.height - height + 1) // 2, width, height)
        placed = Arrangement(viewport, board, _dock(around.below, (), rest, regions), regions)
        self._put_result_under(placed)
        return placed


def _centred_on(board: Region, area: Region, most_width: int) -> Region:
    width = min(most_width, area.width)
    x = clamp(board.x + (board.width - width) // 2, area.x, area.right - width)
    return Region(x, area.y, width, area.height)


def _dock(
    top: Sequence[Widget], bottom: Sequence[Widget], area: Region, regions: dict[Widget, Region]
) -> Region:
    """Place widgets along two edges of an area, and return what is left of it."""
    for widget in top:
        regions[widget], area = area.split_horizontal(
            min(_rows_of(widget, area.width), area.height)
        )
    for widget in reversed(bottom):
        area, regions[widget] = area.split_horizontal(
            max(area.height - _rows_of(widget, area.width), 0)
        )
    return area


def _rows_of(widget: Widget, width: int) -> int:
    room = Size(width, 0)
    return widget.get_content_height(room, room, width) if widget.display else 0
