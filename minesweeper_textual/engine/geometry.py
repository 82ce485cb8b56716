"""Board sizes, and which cells touch which."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from minesweeper_textual.engine.errors import InputError

Cell: TypeAlias = int
"""A place on a board: ``row * width + col``, counting from 0."""

MAX_SIDE = 255


@dataclass(frozen=True)
class BoardSize:
    """A board's width, height and number of mines."""

    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        if not 1 <= self.width <= MAX_SIDE:
            raise InputError(
                "The width must be from 1 to {most}, not {given}.", most=MAX_SIDE, given=self.width
            )
        if not 1 <= self.height <= MAX_SIDE:
            raise InputError(
                "The height must be from 1 to {most}, not {given}.",
                most=MAX_SIDE,
                given=self.height,
            )
        if not 0 <= self.mines < self.area:
            raise InputError(
                "A {width}x{height} board takes from 0 to {most} mines, not {mines}.",
                most=self.area - 1,
                **vars(self),
            )

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def origin(self) -> tuple[int, int]:
        """What people call its first row and column."""
        return 1, 1


LEVELS = {
    "beginner": BoardSize(9, 9, 10),
    "intermediate": BoardSize(16, 16, 40),
    "expert": BoardSize(30, 16, 99),
}


def usual_mines(width: int, height: int) -> int | None:
    """The total of a level with these sides, even if it is turned, or of the old 8x8 Beginner."""
    sizes, sides = (*LEVELS.values(), BoardSize(8, 8, 10)), {width, height}
    return next((size.mines for size in sizes if {size.width, size.height} == sides), None)


def cell_at(size: BoardSize, row: int, col: int) -> Cell:
    if not (0 <= row < size.height and 0 <= col < size.width):
        raise InputError(
            "({row}, {col}) is off the board: rows run from 0 to {last_row}"
            " and columns from 0 to {last_col}.",
            row=row,
            col=col,
            last_row=size.height - 1,
            last_col=size.width - 1,
        )
    return row * size.width + col


def middle_of(size: BoardSize) -> Cell:
    return cell_at(size, size.height // 2, size.width // 2)


def row_and_col(size: BoardSize, cell: Cell) -> dict[str, int]:
    """A cell's ``row`` and ``col`` as people count them, from 1."""
    top, left = size.origin
    return {"row": cell // size.width + top, "col": cell % size.width + left}


def distance(size: BoardSize, first: Cell, second: Cell) -> int:
    width = size.width
    return abs(first // width - second // width) + abs(first % width - second % width)


def neighbours(size: BoardSize) -> list[tuple[Cell, ...]]:
    """For each cell, the cells around it in reading order."""
    return _neighbour_table(size.width, size.height)


@lru_cache(maxsize=8)
def _neighbour_table(width: int, height: int) -> list[tuple[Cell, ...]]:
    # Slicing one list shares its integers, and is several times faster than a loop over cells.
    cells = list(range(width * height))
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    table: list[tuple[Cell, ...]] = []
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
