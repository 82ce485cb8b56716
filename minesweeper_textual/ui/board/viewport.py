"""Which cells of a board are on screen, and where."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Offset, Region, Size, clamp

from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.moves import NO_CELL

_RULER_ROOM = 3
CELL_SIZES = (1, 2, 3, 4)
"""Each painter has a tile for each. They are a touch screen's steps of zoom too."""


class TileSize(NamedTuple):
    width: int
    height: int


class Shape(NamedTuple):
    tile: TileSize
    frame: int = 0
    """The rows that the frame takes above, and again below."""
    side: int = 0
    """The columns that it takes on each side."""


@dataclass
class Viewport:
    board_size: BoardSize
    tile: TileSize
    frame: int
    side: int
    columns: int
    rows: int
    left: int = 0
    top: int = 0

    @classmethod
    def fitting(cls, board_size: BoardSize, room: Size, shapes: Sequence[Shape]) -> "Viewport":
        """The first shape that shows the whole board, or else a window onto it."""
        for shape in shapes:
            whole = cls(board_size, *shape, board_size.width, board_size.height)
            if whole.size.width <= room.width and whole.size.height <= room.height:
                return whole
        tile, frame, side = next(each for each in reversed(shapes) if each.frame)
        margins = 2 * _RULER_ROOM * (room.width > 60)  # a phone has none to spare
        columns = clamp((room.width - 2 * side - margins) // tile.width, 1, board_size.width)
        rows = clamp((room.height - 2 * frame) // tile.height, 1, board_size.height)
        return cls(board_size, tile, frame, side, columns, rows)

    @property
    def size(self) -> Size:
        width, height = self.columns * self.tile.width, self.rows * self.tile.height
        return Size(width + 2 * self.side, height + 2 * self.frame)

    @property
    def is_whole(self) -> bool:
        return self.columns * self.rows == self.board_size.area

    @property
    def thumb_across(self) -> range:
        return _thumb(self.left, self.columns, self.board_size.width, self.tile.width)

    @property
    def thumb_down(self) -> range:
        return _thumb(self.top, self.rows, self.board_size.height, self.tile.height)

    def cell_at(self, point: Offset) -> Cell:
        col = (point.x - self.side) // self.tile.width
        row = (point.y - self.frame) // self.tile.height
        if 0 <= col < self.columns and 0 <= row < self.rows:
            return (self.top + row) * self.board_size.width + self.left + col
        return NO_CELL

    def region_of(self, cell: Cell) -> Region | None:
        row, col = divmod(cell, self.board_size.width)
        row, col = row - self.top, col - self.left
        if 0 <= col < self.columns and 0 <= row < self.rows:
            width, height = self.tile
            return Region(self.side + col * width, self.frame + row * height, width, height)
        return None

    def scroll(self, columns: int, rows: int) -> bool:
        """Returns whether anything moved."""
        before = self.left, self.top
        self.left = clamp(self.left + columns, 0, self.board_size.width - self.columns)
        self.top = clamp(self.top + rows, 0, self.board_size.height - self.rows)
        return before != (self.left, self.top)

    def follow(self, cell: Cell) -> bool:
        """Keep a cell and its neighbours in view. It jumps, since each scroll repaints it all."""
        row, col = divmod(cell, self.board_size.width)
        return self.scroll(_jump(col - self.left, self.columns), _jump(row - self.top, self.rows))


def _thumb(first: int, shown: int, total: int, tile: int) -> range:
    """Where along an edge the cells in view are. Nowhere, if all of them are."""
    length = shown * tile
    size = max(length * shown // total, 1)
    start = round((length - size) * first / max(total - shown, 1))
    return range(start, start + size * (shown < total))


def _jump(place: int, span: int) -> int:
    return 0 if 0 < place < span - 1 else place - span // 2
