"""What a player can see."""

from dataclasses import dataclass
from typing import Self

from minesweeper_textual.engine.errors import InputError, remark
from minesweeper_textual.engine.geometry import BoardSize, Cell, cell_at, neighbours
from minesweeper_textual.engine.grid_text import mine_total, read_grid, write_grid
from minesweeper_textual.engine.lanes import lanes_for

# An open cell holds its number, 0 to 8. Anything from COVERED up is not open.
COVERED = 9
FLAG = 10
QUESTION = 11

SYMBOLS = ".12345678#F?"
_FROM_TEXT = bytes.maketrans(b"0.12345678#FXH?", bytes([0, *range(11), *[COVERED] * 3]))
_TO_TEXT = bytes.maketrans(bytes(range(12)), b".12345678#F#")
_IS_NUMBER = bytes(0 < value < COVERED for value in range(256))
_IS_UNDECIDED = bytes(value in (COVERED, QUESTION) for value in range(256))


@dataclass(frozen=True)
class Position:
    """Numbers, covered cells, flags and the mine total. It cannot reveal a hidden mine."""

    size: BoardSize
    cells: bytes

    @classmethod
    def parse(cls, text: str, mines: int | None = None) -> Self:
        """Read rows of ``#`` covered, ``F`` flag, ``.`` or ``0`` empty, and ``1`` to ``8``."""
        rows = (grid := read_grid(text, "#F.012345678XH?", closed="#XH?F")).rows
        size = BoardSize(len(rows[0]), len(rows), mine_total(grid, mines))
        if "X" in (symbols := "".join(rows)) and not set(symbols).isdisjoint("#H?"):
            remark(InputError("Each x was read as a covered cell, and not as a known mine."))
        return cls(size, symbols.encode().translate(_FROM_TEXT))

    def __getitem__(self, place: tuple[int, int]) -> int | None:
        """The number at ``[row, col]``, or None if that cell is not open."""
        shown = self.cells[cell_at(self.size, *place)]
        return shown if shown < COVERED else None

    __iter__ = None  # or Python would try each index in turn

    @property
    def covered(self) -> list[tuple[int, int]]:
        """The row and column of each cell that is not open, in reading order."""
        width = self.size.width
        return [divmod(cell, width) for cell, shown in enumerate(self.cells) if shown >= COVERED]

    def neighbours(self, row: int, col: int) -> list[tuple[int, int]]:
        around = neighbours(self.size)[cell_at(self.size, row, col)]
        return [divmod(cell, self.size.width) for cell in around]

    def unfinished_numbers(self) -> list[Cell]:
        """Those that touch a covered cell with no flag."""
        lanes = lanes_for(self.size)
        undecided = lanes.pack(self.cells.translate(_IS_UNDECIDED))
        return lanes.cells(lanes.pack(self.cells.translate(_IS_NUMBER)) & lanes.spread(undecided))

    def __str__(self) -> str:
        return write_grid(self.cells.translate(_TO_TEXT).decode(), self.size.width)
