"""A layout as one bit for each cell, in reading order, highest bit first."""

import re

from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.formats.byte_reader import cut_short


def bitmap_length(size: BoardSize) -> int:
    return (size.area + 7) // 8


def layout_to_bits(layout: Layout) -> bytes:
    bits = bytearray(bitmap_length(layout.size))
    for cell in layout.mines:
        bits[cell >> 3] |= 0x80 >> (cell & 7)
    return bytes(bits)


def layout_from_bits(size: BoardSize, bits: bytes) -> Layout:
    digits = format(int.from_bytes(bits), f"0{8 * len(bits)}b")
    if len(digits) < size.area:
        raise cut_short()
    return Layout(size, frozenset(found.start() for found in re.finditer("1", digits[: size.area])))
