"""Which cells of a board are on screen, and where."""

from dataclasses import dataclass

from textual.geometry import Offset, Region, Size, clamp

from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.moves import NO_CELL
from minesweeper_textual.ui.board.look import TILE_SIZES, TileSize

_RULER_ROOM = 3


@dataclass
class Viewport:
    board_size: BoardSize
    tile: TileSize
    frame: int
    """The frame's thickness: 1 round small tiles if it fits, and round a board that scrolls."""
    columns: int
    rows: int
    left: int = 0
    top: int = 0

    @classmethod
    def fitting(cls, board_size: BoardSize, room: Size) -> "Viewport":
        """The largest tiles that show the whole board, or else a window onto it."""
        for tile in TILE_SIZES:
            for frame in (1, 0) if tile.height == 1 else (0,):
                whole = cls(board_size, tile, frame, board_size.width, board_size.height)
                if whole.size.width <= room.width and whole.size.height <= room.height:
                    return whole
        margins = 2 * _RULER_ROOM * (room.width > 60)  # a phone has none to spare
        columns = clamp((room.width - 2 - margins) // tile.width, 1, board_size.width)
        return cls(board_size, tile, 1, columns, clamp(room.height - 2, 1, board_size.height))

    @property
    def size(self) -> Size:
        edges = 2 * self.frame
        return Size(self.columns * self.tile.width + edges, self.rows * self.tile.height + edges)

    @property
    def is_whole(self) -> bool:
        return self.columns * self.rows == self.board_size.area

    def cell_at(self, point: Offset) -> Cell:
        col = (point.x - self.frame) // self.tile.width
        row = (point.y - self.frame) // self.tile.height
        if 0 <= col < self.columns and 0 <= row < self.rows:
            return (self.top + row) * self.board_size.width + self.left + col
        return NO_CELL

    def region_of(self, cell: Cell) -> Region | None:
        row, col = divmod(cell, self.board_size.width)
        row, col = row - self.top, col - self.left
        if 0 <= col < self.columns and 0 <= row < self.rows:
            width, height = self.tile
            return Region(self.frame + col * width, self.frame + row * height, width, height)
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


def _jump(place: int, span: int) -> int:
    return 0 if 0 < place < span - 1 else place - span // 2
