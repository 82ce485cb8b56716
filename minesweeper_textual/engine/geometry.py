"""Board sizes, and which cells touch which.

Inside the program a cell is one integer, ``row * width + col``.
"""

from dataclasses import dataclass
from functools import lru_cache

from minesweeper_textual.engine.errors import InputError

MAX_SIDE = 255


@dataclass(frozen=True)
class BoardSize:
    """A board's width, height and number of mines."""

    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        for name, side in (("width", self.width), ("height", self.height)):
            if not 1 <= side <= MAX_SIDE:
                raise InputError(f"The {name} must be from 1 to {MAX_SIDE}, not {side}.")
        if not 0 <= self.mines < self.area:
            raise InputError(
                f"A {self.width}x{self.height} board takes from 0 to {self.area - 1} mines,"
                f" not {self.mines}."
            )

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"

    @property
    def area(self) -> int:
        return self.width * self.height


LEVELS = {
    "beginner": BoardSize(9, 9, 10),
    "intermediate": BoardSize(16, 16, 40),
    "expert": BoardSize(30, 16, 99),
}
_LEVEL_NAMES = {size: name.title() for name, size in LEVELS.items()}


def size_name(size: BoardSize) -> str:
    """``Expert`` for a level, ``20x10/30`` for a custom size."""
    return _LEVEL_NAMES.get(size) or str(size)


def cell_at(size: BoardSize, row: int, col: int) -> int:
    if not (0 <= row < size.height and 0 <= col < size.width):
        raise InputError(
            f"({row}, {col}) is off the board: rows run from 0 to {size.height - 1}"
            f" and columns from 0 to {size.width - 1}."
        )
    return row * size.width + col


def cell_name(size: BoardSize, cell: int) -> str:
    """A cell as people read it, counting from 1."""
    row, col = divmod(cell, size.width)
    return f"row {row + 1}, column {col + 1}"


def distance(size: BoardSize, first: int, second: int) -> int:
    width = size.width
    return abs(first // width - second // width) + abs(first % width - second % width)


def neighbours(size: BoardSize) -> list[tuple[int, ...]]:
    """For each cell, the cells around it in reading order."""
    return _neighbour_table(size.width, size.height)


@lru_cache(maxsize=8)
def _neighbour_table(width: int, height: int) -> list[tuple[int, ...]]:
    # Slicing one list shares its integers, and is several times faster than a loop over cells.
    cells = list(range(width * height))
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    table: list[tuple[int, ...]] = []
    for row in range(height):
        band = rows[max(row - 1, 0) : row + 2]
        shifted = [
            line[shift : width - 2 + shift]
            for line in band
            for shift in range(3)
            if line is not rows[row] or shift != 1
        ]
        edges = [
            tuple(
                cell
                for line in band
                for cell in line[max(col - 1, 0) : col + 2]
                if cell != rows[row][col]
            )
            for col in sorted({0, width - 1})
        ]
        table += [edges[0], *(zip(*shifted, strict=True) if width > 2 else ()), *edges[1:]]
    return table
