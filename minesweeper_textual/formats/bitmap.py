"""A layout as one bit for each cell, in reading order, highest bit first."""

from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Layout


def bitmap_length(size: BoardSize) -> int:
    return (size.area + 7) // 8


def layout_to_bits(layout: Layout) -> bytes:
    bits = bytearray(bitmap_length(layout.size))
    for cell in layout.mines:
        bits[cell >> 3] |= 0x80 >> (cell & 7)
    return bytes(bits)


def layout_from_bits(size: BoardSize, bits: bytes) -> Layout:
    mines = (cell for cell in range(size.area) if bits[cell >> 3] & 0x80 >> (cell & 7))
    return Layout(size, frozenset(mines))
