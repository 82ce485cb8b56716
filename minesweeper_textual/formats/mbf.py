"""MBF layouts: width, height, a 16-bit mine count, then each mine's column and row."""

import re
import struct
from contextlib import suppress

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, cell_at
from minesweeper_textual.engine.layout import Layout

_HEADER = struct.Struct(">BBH")


def write_mbf(layout: Layout) -> bytes:
    size = layout.size
    places = [(cell % size.width, cell // size.width) for cell in sorted(layout.mines)]
    return _HEADER.pack(size.width, size.height, size.mines) + b"".join(map(bytes, places))


def is_whole_mbf(data: bytes) -> bool:
    return len(data) == _HEADER.size + 2 * int.from_bytes(data[2:4])


def mbf_in_hex(text: str) -> bytes | None:
    """The bytes, if a text is an MBF written out in hex, and so no grid. They may be too few."""
    with suppress(ValueError):
        data = bytes.fromhex(text.replace(",", " "))
        is_in_pairs = re.search(r"\b\w\w[ ,]+\w\w\b", text)
        if len(data) >= _HEADER.size and all(data[:2]) and (is_in_pairs or is_whole_mbf(data)):
            return data
    return None


def read_mbf(data: bytes) -> Layout:
    if not is_whole_mbf(data):
        raise InputError("This is not a whole MBF file: its length does not fit its mine count.")
    size = BoardSize(*_HEADER.unpack_from(data))
    places = struct.iter_unpack("BB", data[_HEADER.size :])
    return Layout(size, frozenset(cell_at(size, row, col) for col, row in places))
