"""Where a board and the things around it go, in a window of any shape."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from textual.geometry import Region, Size, clamp
from textual.widget import Widget

from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.ui.board.look import TILE_SIZES
from minesweeper_textual.ui.board.viewport import Viewport

MESSAGE_WIDTH = 80
_STATUS_WIDTH = 46
_LARGE_STATUS_ROWS = 3
_BELOW_WIDTH = 100
_ASIDE_WIDTH, _ASIDE_GAP, _LEAST_ASIDE_ROWS = 28, 2, 12
_RULER_WIDTH = 2
_LEAST_COLUMN_WIDTH, _GREATEST_COLUMN_WIDTH = 30, 44
_ROWS_FOR_A_BOARD, _ROWS_FOR_A_GLIMPSE = 8, 5
_PHONE_WIDTH = 36


@dataclass(frozen=True)
class Surroundings:
    """What a screen wants around its board."""

    top: Sequence[Widget] = ()
    status: Widget | None = None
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


def arrange(
    board_size: BoardSize, around: Surroundings, room: Size, *, is_touch: bool, rows_wanted: int = 0
) -> Arrangement:
    """``rows_wanted`` is for a message that may take rows from the board."""
    if is_touch and room.width > 3 * room.height:
        return _side_by_side(board_size, around, room)
    regions: dict[Widget, Region] = {}
    middle = _dock(around.top, around.bottom, room.region, regions)
    below = {each: _rows_of(each, min(room.width, _BELOW_WIDTH)) for each in around.below}
    least_status = 0 if around.status is None else 1 + is_touch
    spare = middle.height - sum(below.values()) - least_status
    usual_rows = clamp(spare - _ROWS_FOR_A_BOARD, 1, around.message_rows)
    message_rows = max(usual_rows, min(rows_wanted, spare - _ROWS_FOR_A_GLIMPSE))
    viewport = Viewport.fitting(board_size, Size(room.width, spare - message_rows))
    width, height = viewport.size

    beside = _ASIDE_WIDTH + _ASIDE_GAP
    has_aside = (
        around.aside is not None and not is_touch and width + beside + _RULER_WIDTH <= room.width
    )
    free_rows = spare + least_status - max(message_rows, usual_rows) - height
    fits_large = free_rows >= _LARGE_STATUS_ROWS + (not viewport.frame)  # and the column ruler
    status_rows = least_status and (_LARGE_STATUS_ROWS if fits_large else least_status)
    status_is_aside = has_aside and status_rows < _LARGE_STATUS_ROWS and height >= _LEAST_ASIDE_ROWS
    status_rows *= not status_is_aside
    ruler_rows = not viewport.frame and free_rows > status_rows
    block_width = max(width, min(_STATUS_WIDTH, room.width - 2) if status_rows else 0)
    has_aside &= block_width + beside <= room.width

    centre = (room.width + 1) // 2
    if has_aside and centre + block_width // 2 + beside >= room.width:
        centre = (room.width - beside + _RULER_WIDTH) // 2
    slack = free_rows - status_rows - ruler_rows
    # Centred for a message of the usual length: a longer one moves the board only if it must.
    y = middle.y + clamp((slack + message_rows - usual_rows) // 2, 0, max(slack, 0))

    def place(wanted_width: int, rows: int) -> Region:
        nonlocal y
        across, y = min(wanted_width, room.width), y + rows
        return Region(clamp(centre - across // 2, 0, room.width - across), y - rows, across, rows)

    if around.status is not None and status_rows:
        regions[around.status] = place(block_width, status_rows)
    y += ruler_rows
    board = place(width, height)
    if around.aside is not None and has_aside:
        aside = Region(
            centre - block_width // 2 + block_width + _ASIDE_GAP, board.y, _ASIDE_WIDTH, height
        )
        if around.status is not None and status_is_aside:
            regions[around.status], aside = aside.split_horizontal(_LARGE_STATUS_ROWS + 1)
            aside = aside.shrink((1, 0, 0, 0))
        regions[around.aside] = aside
    regions |= {widget: place(_BELOW_WIDTH, rows) for widget, rows in below.items()}
    return Arrangement(viewport, board, place(MESSAGE_WIDTH, middle.bottom - y), regions)


def _side_by_side(board_size: BoardSize, around: Surroundings, room: Size) -> Arrangement:
    """For a phone on its side: the board has the whole height, and all else is in one column."""
    viewport = Viewport.fitting(board_size, Size(room.width - _LEAST_COLUMN_WIDTH, room.height))
    width, height = viewport.size
    column_width = clamp(
        room.width - width - 2 * _RULER_WIDTH, _LEAST_COLUMN_WIDTH, _GREATEST_COLUMN_WIDTH
    )
    left, column = room.region.split_vertical(room.width - column_width)
    regions: dict[Widget, Region] = {}
    rest = _dock(around.top, around.bottom, column, regions)
    if around.status is not None:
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


def grids_wanted(board_size: BoardSize | None) -> dict[str, list[tuple[int, int, int]]]:
    """For a page that chooses its type size: columns, rows, and the least size worth it, in pixels.

    It takes the first that it can fit, and else the last. Each shape of window has its own list.
    """
    on_phones = {"upright": [(_PHONE_WIDTH, 30, 14)], "sideways": [(2 * _PHONE_WIDTH + 4, 19, 14)]}
    if board_size is None:
        return on_phones | {"window": [(100, 30, 16), (80, 24, 6)]}
    width, height = board_size.width, board_size.height
    large, medium, _, small, _, least = (
        (width * tile.width, height * tile.height) for tile in TILE_SIZES
    )
    bars = 6  # the menu, the status, the message and the keys; a ruler and a large status add more
    return on_phones | {
        "window": [
            (max(large[0] + 4, 80), max(large[1] + bars + 3, 24), 16),
            (max(medium[0] + 4, 80), max(medium[1] + bars + 3, 24), 12),
            (max(small[0] + 4, 80), max(small[1] + bars + 1, 24), 18),
            (max(least[0] + 4, 80), max(least[1] + bars, 22), 13),
            (80, 24, 6),
        ]
    }
