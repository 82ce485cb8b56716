"""What a player can see."""

from dataclasses import dataclass
from typing import Self

from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.grid_text import read_grid, write_grid

# An open cell holds its number, 0 to 8. Anything from COVERED up is not open.
COVERED = 9
FLAG = 10
QUESTION = 11

SYMBOLS = ".12345678#F?"
_FROM_TEXT = bytes.maketrans(b"0.12345678#F", bytes([0, *range(11)]))
_TO_TEXT = bytes.maketrans(bytes(range(12)), b".12345678#F#")


@dataclass(frozen=True)
class Position:
    """Numbers, covered cells, flags and the mine total. It cannot reveal a hidden mine."""

    size: BoardSize
    cells: bytes

    @classmethod
    def parse(cls, text: str, mines: int) -> Self:
        """Read rows of ``#`` covered, ``F`` flag, ``.`` or ``0`` empty, and ``1`` to ``8``."""
        rows = read_grid(text, "#F.012345678")
        size = BoardSize(len(rows[0]), len(rows), mines)
        return cls(size, "".join(rows).encode().translate(_FROM_TEXT))

    def __str__(self) -> str:
        return write_grid(self.cells.translate(_TO_TEXT).decode(), self.size.width)
