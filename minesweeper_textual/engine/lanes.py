"""Whole-board arithmetic on one big integer that holds a byte (a lane) for each cell.

Shifting and adding a set of cells counts every cell's neighbours at once, at the speed of C.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import compress
from typing import TypeAlias

from minesweeper_textual.engine.geometry import BoardSize, Cell

LaneSet: TypeAlias = int
"""1 in the lanes of its cells, and 0 in the rest."""
LaneCounts: TypeAlias = int
"""A number from 0 to 15 in each lane."""
Shift = Callable[[LaneCounts], LaneCounts]

_SPARSE = 20
"""With fewer members than one in this many, it is quicker to search than to walk."""
_MEMBER = re.compile(b"\1")


class Lanes:
    def __init__(self, width: int, height: int) -> None:
        self.area = width * height
        self.everywhere = self.pack(b"\1" * self.area)
        self._fifteens = self.everywhere * 15
        self._row_bits = 8 * width
        self._not_first_column = self.pack((b"\0" + b"\x0f" * (width - 1)) * height)
        self._not_last_column = self.pack((b"\x0f" * (width - 1) + b"\0") * height)
        self.axes: list[tuple[Shift, Shift, Shift, Shift]] = [
            (self._right, self._left, self._down, self._up),
            (self._down, self._up, self._right, self._left),
        ]
        """Along rows, then along columns: shifts ahead, back, and to the two sides."""

    @staticmethod
    def pack(values: bytes | bytearray) -> LaneCounts:
        return int.from_bytes(values, "little")

    def unpack(self, lanes: LaneCounts) -> bytes:
        return lanes.to_bytes(self.area, "little")

    def set_of(self, cells: Iterable[Cell]) -> LaneSet:
        members = bytearray(self.area)
        for cell in cells:
            members[cell] = 1
        return self.pack(members)

    def cells(self, members: LaneSet) -> list[Cell]:
        lanes = self.unpack(members)
        if members.bit_count() * _SPARSE > self.area:
            return list(compress(range(self.area), lanes))
        return [found.start() for found in _MEMBER.finditer(lanes)]

    def count_around(self, members: LaneSet) -> LaneCounts:
        """In each lane, how many cells of the 3x3 square around it are in the set."""
        across = (
            members
            + ((members & self._not_last_column) << 8)
            + ((members & self._not_first_column) >> 8)
        )
        return (across + (across << self._row_bits) + (across >> self._row_bits)) & self._fifteens

    def nonzero(self, counts: LaneCounts) -> LaneSet:
        """The set of lanes that hold 1 to 15."""
        return ((counts + self._fifteens) >> 4) & self.everywhere

    def spread(self, members: LaneSet) -> LaneSet:
        """The set together with every cell that touches it."""
        return self.nonzero(self.count_around(members))

    def _right(self, lanes: LaneCounts) -> LaneCounts:
        return (lanes & self._not_last_column) << 8

    def _left(self, lanes: LaneCounts) -> LaneCounts:
        return (lanes & self._not_first_column) >> 8

    def _down(self, lanes: LaneCounts) -> LaneCounts:
        return (lanes << self._row_bits) & self._fifteens

    def _up(self, lanes: LaneCounts) -> LaneCounts:
        return lanes >> self._row_bits


def lanes_for(size: BoardSize) -> Lanes:
    return _lanes(size.width, size.height)


_lanes = lru_cache(maxsize=8)(Lanes)
