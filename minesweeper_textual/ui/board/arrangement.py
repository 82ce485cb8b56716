"""Where a board and the things around it go, in a window of any shape."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from textual.geometry import Region, Size, clamp
from textual.widget import Widget

from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.ui.board.viewport import Shape, Viewport
from minesweeper_textual.ui.widgets.status_bar import StatusBar, panel_width

MESSAGE_WIDTH = 100
_STATUS_WIDTH = 46
_LARGE_STATUS_ROWS = 3
_BELOW_WIDTH = 100
_ASIDE_WIDTH, _ASIDE_GAP, _LEAST_ASIDE_ROWS = 28, 2, 12
_GREATEST_ASIDE_WIDTH = 38
_RULER_WIDTH = 2
_LEAST_COLUMN_WIDTH, _GREATEST_COLUMN_WIDTH = panel_width(_LARGE_STATUS_ROWS), 48
_ROWS_FOR_A_BOARD, _ROWS_FOR_A_GLIMPSE = 8, 5


@dataclass(frozen=True)
class Surroundings:
    """What a screen wants around its board."""

    top: Sequence[Widget] = ()
    status: StatusBar | None = None
    aside: Widget | None = None
    """Shown only where there is room."""
    below: Sequence[Widget] = ()
    message_rows: int = 3
    bottom: Sequence[Widget] = ()

    @property
    def widgets(self) -> list[Widget]:
        return [
            each
            for each in (*self.top, self.status, self.aside, *self.below, *self.bottom)
            if each is not None
        ]


@dataclass
class Arrangement:
    viewport: Viewport
    board: Region
    message: Region
    regions: dict[Widget, Region] = field(default_factory=dict)

    @property
    def is_case_whole(self) -> bool:
        """Whether the status stands right on the board's frame, and is as wide."""
        on_top = (each for each in self.regions.values() if each.bottom == self.board.y)
        return bool(self.viewport.frame) and any(
            each.column_span == self.board.column_span for each in on_top
        )


class Need(NamedTuple):
    """The rows that a message takes."""

    rows: int = 0
    may_shrink_board: bool = False
    has_rulers: bool = False


@dataclass(frozen=True)
class Arranger:
    board_size: BoardSize
    around: Surroundings
    room: Size
    shapes: Sequence[Shape]
    is_touch: bool
    is_drawn: bool
    """In pictures, where the status is a panel on top of the board."""

    def place(self, need: Need) -> Arrangement:
        """A message that is too long goes beside the board, before it takes rows from that."""
        if self.is_touch and self.room.width > 3 * self.room.height:
            return self._side_by_side()
        placed, aside = self._stacked(need._replace(rows=0)), self.around.aside
        if need.rows <= placed.message.height:
            return placed
        if aside and aside in placed.regions and placed.regions[aside].height >= 4 * need.rows:
            placed.message = placed.regions.pop(aside).grow((0, 1, 0, 1))
            return placed
        return self._stacked(need) if need.may_shrink_board else placed

    def _stacked(self, need: Need) -> Arrangement:
        around, room, regions = self.around, self.room, dict[Widget, Region]()
        middle = _dock(around.top, around.bottom, room.region, regions)
        below = {each: _rows_of(each, min(room.width, _BELOW_WIDTH)) for each in around.below}
        least_status = self._least_status if around.status else 0
        spare = middle.height - sum(below.values()) - least_status
        most_rows = (
            2 if self.is_drawn and around.status and not self.is_touch else around.message_rows
        )
        usual_rows = clamp(spare - _ROWS_FOR_A_BOARD, 1, most_rows)
        message_rows = max(usual_rows, min(need.rows, spare - _ROWS_FOR_A_GLIMPSE))
        viewport = self._viewport(
            spare - message_rows, wants_a_row=self.is_drawn and least_status == 1
        )
        width, height = viewport.size

        beside = _ASIDE_WIDTH + _ASIDE_GAP
        has_aside = (
            bool(around.aside) and not self.is_touch and width + beside + _RULER_WIDTH <= room.width
        )
        free_rows = spare + least_status - message_rows - height
        status = self._status_size(viewport, free_rows) if around.status else Size(0, 0)
        if self.is_drawn and need.has_rulers and not viewport.frame and status.height > 1:
            status = status.with_height(status.height - (free_rows == status.height))
        is_cramped = status.height < _LARGE_STATUS_ROWS and height >= _LEAST_ASIDE_ROWS
        if status_is_aside := has_aside and is_cramped and not self.is_drawn:
            status = Size(0, 0)
        is_panel_joined = self.is_drawn and status and not need.has_rulers
        has_ruler_row = not (viewport.frame or is_panel_joined) and free_rows > status.height
        block_width = max(width, status.width)
        has_aside &= block_width + beside <= room.width

        centre = (room.width + 1) // 2
        if has_aside and centre + block_width // 2 + beside >= room.width:
            centre = (room.width - beside + _RULER_WIDTH) // 2
        slack = free_rows - status.height - has_ruler_row
        # Centred for a message of the usual length: a longer one moves the board only if it must.
        y = middle.y + clamp((slack + message_rows - usual_rows) // 2, 0, max(slack, 0))

        def next_rows(wanted_width: int, rows: int) -> Region:
            nonlocal y
            across, y = min(wanted_width, room.width), y + rows
            return Region(
                clamp(centre - across // 2, 0, room.width - across), y - rows, across, rows
            )

        if around.status and status:
            regions[around.status] = next_rows(block_width, status.height)
        y += has_ruler_row
        board = next_rows(width, height)
        if around.aside and has_aside:
            left = centre - block_width // 2 + block_width + _ASIDE_GAP
            across = clamp(room.width - left - 1, _ASIDE_WIDTH, _GREATEST_ASIDE_WIDTH)
            aside = Region(left, board.y, across, height)
            if around.status and status_is_aside:
                regions[around.status], aside = aside.split_horizontal(_LARGE_STATUS_ROWS + 1)
                aside = aside.shrink((1, 0, 0, 0))
            regions[around.aside] = aside
        regions |= {widget: next_rows(_BELOW_WIDTH, rows) for widget, rows in below.items()}
        return Arrangement(viewport, board, next_rows(MESSAGE_WIDTH, middle.bottom - y), regions)

    @property
    def _least_status(self) -> int:
        return _LARGE_STATUS_ROWS if self.is_touch else 1

    def _viewport(self, rows: int, *, wants_a_row: bool) -> Viewport:
        """The frame is given up for one more row of status, but the size of the tiles is not."""
        largest, other = (
            Viewport.fitting(self.board_size, Size(self.room.width, each), self.shapes)
            for each in (rows, rows - wants_a_row)
        )
        return (
            other if (other.tile, other.is_whole) == (largest.tile, largest.is_whole) else largest
        )

    def _status_size(self, viewport: Viewport, free_rows: int) -> Size:
        least, width = self._least_status, viewport.size.width
        if not self.is_drawn:
            fits_large = free_rows >= _LARGE_STATUS_ROWS + (not viewport.frame)  # and the ruler
            rows = _LARGE_STATUS_ROWS if fits_large else least
            return Size(min(_STATUS_WIDTH, self.room.width - 2), rows)
        most = min(free_rows, viewport.tile.height + 1, _LARGE_STATUS_ROWS)
        rows = next((each for each in range(most, least, -1) if panel_width(each) <= width), least)
        return Size(max(width, panel_width(rows)), rows)

    def _side_by_side(self) -> Arrangement:
        """For a phone on its side: the board has the whole height, and all else is in a column."""
        around, room, regions = self.around, self.room, dict[Widget, Region]()
        beside = Size(room.width - _LEAST_COLUMN_WIDTH, room.height)
        viewport = Viewport.fitting(self.board_size, beside, self.shapes)
        width, height = viewport.size
        column_width = clamp(
            room.width - width - 2 * _RULER_WIDTH, _LEAST_COLUMN_WIDTH, _GREATEST_COLUMN_WIDTH
        )
        left, column = room.region.split_vertical(room.width - column_width)
        rest = _dock(around.top, around.bottom, column, regions)
        if around.status:
            regions[around.status], rest = rest.split_horizontal(_LARGE_STATUS_ROWS)
        board = Region((left.width - width) // 2, (room.height - height + 1) // 2, width, height)
        return Arrangement(viewport, board, _dock(around.below, (), rest, regions), regions)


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
