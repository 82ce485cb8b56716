"""Which cells of a board are on screen, and where."""

from dataclasses import dataclass

from textual.geometry import Offset, Region, Size, clamp

from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.moves import NO_CELL
from minesweeper_textual.ui.cell_art import CellSize

_CELL_SIZES = (CellSize(7, 3), CellSize(5, 2), CellSize(4, 2), CellSize(2, 1))


@dataclass
class Viewport:
    board: BoardSize
    cell: CellSize
    frame: int
    """The frame's thickness: 1, or 0 when only that lets the board fit."""
    columns: int
    rows: int
    left: int = 0
    top: int = 0

    @classmethod
    def fitting(cls, board: BoardSize, room: Size, *, small_cells: bool = False) -> "Viewport":
        """The largest cells that show the whole board, or else a window onto it."""
        smallest = _CELL_SIZES[-1]
        for cell in (smallest,) if small_cells else _CELL_SIZES:
            for frame in (1, 0):
                fits_across = board.width * cell.width + 2 * frame <= room.width
                if fits_across and board.height * cell.height + 2 * frame <= room.height:
                    return cls(board, cell, frame, board.width, board.height)
        columns = clamp((room.width - 2) // smallest.width, 1, board.width)
        return cls(board, smallest, 1, columns, clamp(room.height - 2, 1, board.height))

    @property
    def size(self) -> Size:
        edges = 2 * self.frame
        return Size(self.columns * self.cell.width + edges, self.rows * self.cell.height + edges)

    def cell_at(self, point: Offset) -> int:
        col = (point.x - self.frame) // self.cell.width
        row = (point.y - self.frame) // self.cell.height
        if 0 <= col < self.columns and 0 <= row < self.rows:
            return (self.top + row) * self.board.width + self.left + col
        return NO_CELL

    def region_of(self, cell: int) -> Region | None:
        row, col = divmod(cell, self.board.width)
        row, col = row - self.top, col - self.left
        if 0 <= col < self.columns and 0 <= row < self.rows:
            width, height = self.cell
            return Region(self.frame + col * width, self.frame + row * height, width, height)
        return None

    def scroll(self, columns: int, rows: int) -> bool:
        """Returns whether anything moved."""
        before = self.left, self.top
        self.left = clamp(self.left + columns, 0, self.board.width - self.columns)
        self.top = clamp(self.top + rows, 0, self.board.height - self.rows)
        return before != (self.left, self.top)

    def follow(self, cell: int) -> bool:
        """Keep a cell and its neighbours in view. It jumps, since each scroll repaints it all."""
        row, col = divmod(cell, self.board.width)
        return self.scroll(_jump(col - self.left, self.columns), _jump(row - self.top, self.rows))


def _jump(place: int, span: int) -> int:
    return 0 if 0 < place < span - 1 else place - span // 2
