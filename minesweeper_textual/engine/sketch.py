"""A position as someone gives it: a whole board with its mine total, or a fragment with none."""

from dataclasses import dataclass, replace
from enum import Flag
from functools import cached_property, lru_cache
from typing import Self

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import MAX_SIDE, BoardSize, Cell
from minesweeper_textual.engine.position import (
    COVERED,
    QUESTION,
    Position,
    cells_of,
    read_position,
)


class Edges(Flag):
    """The values are written in position codes, so they never change."""

    NONE = 0
    TOP = 1
    BOTTOM = 2
    LEFT = 4
    RIGHT = 8
    ALL = 15


@dataclass(frozen=True)
class SizeWithMargin(BoardSize):
    """People count from the fragment's own first cell, so the margin is row or column 0."""

    open_edges: Edges

    @property
    def origin(self) -> tuple[int, int]:
        return int(Edges.TOP not in self.open_edges), int(Edges.LEFT not in self.open_edges)


@dataclass(frozen=True)
class Sketch:
    """It need not be possible. In a fragment, ``size.mines`` is 0 and means nothing."""

    size: BoardSize
    cells: bytes
    open_edges: Edges | None = None
    """Where a fragment may go on out of sight. It is None for a whole board."""

    def __post_init__(self) -> None:
        if self.open_edges and max(self.size.width, self.size.height) > MAX_SIDE - 2:
            raise InputError("A fragment may have at most {most} cells a side.", most=MAX_SIDE - 2)

    @classmethod
    def of(cls, position: Position) -> Self:
        return cls(position.size, position.cells.replace(bytes([QUESTION]), bytes([COVERED])))

    @classmethod
    def blank(cls, size: BoardSize) -> Self:
        return cls(size, bytes([COVERED]) * size.area)

    @classmethod
    def parse_fragment(cls, text: str) -> Self:
        rows = read_position(text, is_fragment=True).rows
        return cls(BoardSize(len(rows[0]), len(rows), 0), cells_of(rows), Edges.ALL)

    @property
    def is_fragment(self) -> bool:
        return self.open_edges is not None

    @cached_property
    def position(self) -> Position:
        """It has a margin of question marks, one cell deep, beyond each open edge."""
        if not self.open_edges:
            return Position(self.size, self.cells)
        top, bottom, left, right = (edge in self.open_edges for edge in Edges)
        unseen, width = bytes([QUESTION]), self.size.width + left + right
        rows = [unseen * left + row + unseen * right for row in self.rows]
        rows = [*[unseen * width] * top, *rows, *[unseen * width] * bottom]
        return Position(SizeWithMargin(width, len(rows), 0, self.open_edges), b"".join(rows))

    @property
    def rows(self) -> list[bytes]:
        width = self.size.width
        return [self.cells[start : start + width] for start in range(0, self.size.area, width)]

    @property
    def places(self) -> list[Cell]:
        """Where each of its own cells is in ``position``."""
        return _places(self.size, self.position.size)

    def with_cells(self, places: list[Cell], shown: int) -> Self:
        """The places are those of ``position``. Any in its margin is left alone."""
        cells = bytearray(self.position.cells)
        for cell in places:
            cells[cell] = QUESTION if cells[cell] == QUESTION else shown
        return replace(self, cells=bytes(cells).replace(bytes([QUESTION]), b""))

    def with_total(self, mines: int) -> Self:
        return type(self)(replace(self.size, mines=mines), self.cells)

    def without_total(self, open_edges: Edges) -> Self:
        return type(self)(replace(self.size, mines=0), self.cells, open_edges)

    def resized(self, size: BoardSize, open_edges: Edges | None) -> Self:
        """It keeps its top left corner."""
        covered = bytes([COVERED])
        rows = (row[: size.width].ljust(size.width, covered) for row in self.rows[: size.height])
        return type(self)(size, b"".join(rows).ljust(size.area, covered), open_edges)

    def __str__(self) -> str:
        return str(Position(self.size, self.cells))


@lru_cache(maxsize=2)
def _places(own: BoardSize, whole: BoardSize) -> list[Cell]:
    top, left = (1 - first for first in whole.origin)
    rows, columns = range(top, top + own.height), range(left, left + own.width)
    return [row * whole.width + col for row in rows for col in columns]
