"""A short code for a layout and its start cell.

After the prefix comes URL-safe Base64 of: width, height, mines, start, the layout's rank among
all layouts of its size (the combinatorial number system), and a 16-bit checksum. A start on a
mine means that no cell is marked.
"""

import struct
from base64 import b64decode, urlsafe_b64encode
from binascii import crc_hqx
from math import comb

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.engine.record import Record

PREFIX = "ms1-"
_HEADER = struct.Struct(">BBHH")
_MAX_LENGTH = 12_000


def board_code_of(record: Record) -> str:
    layout = record.layout
    assert layout is not None
    size, start = layout.size, min(layout.mines) if record.start is None else record.start
    rank, mines_left, ways = 0, size.mines, comb(size.area, size.mines)
    for cell in range(size.area):
        with_mine = ways * mines_left // (size.area - cell)
        if cell in layout.mines:
            ways, mines_left = with_mine, mines_left - 1
        else:
            ways, rank = ways - with_mine, rank + with_mine
    body = _HEADER.pack(size.width, size.height, size.mines, start)
    body += rank.to_bytes((rank.bit_length() + 7) // 8)
    return PREFIX + sealed(body)


def sealed(body: bytes) -> str:
    """With a checksum, in characters that an address may hold."""
    return urlsafe_b64encode(body + _checksum(body)).decode().rstrip("=")


def unsealed(code: str) -> bytes:
    """Empty if the code is mistyped."""
    try:
        data = b64decode(code + "=" * (-len(code) % 4), altchars="-_", validate=True)
    except ValueError:
        return b""
    return data[:-2] if data[-2:] == _checksum(data[:-2]) else b""


def is_board_code(text: str) -> bool:
    return text.strip().lower().startswith(PREFIX)


def decode_board_code(text: str) -> tuple[Layout, Cell | None]:
    """The layout and start cell. Spaces and line breaks, as in a wrapped paste, are ignored."""
    if not is_board_code(text):
        raise InputError(
            "A board code starts with {prefix}, and a link has b= and m= in it.", prefix=PREFIX
        )
    code = "".join(text.split())[len(PREFIX) :]
    if len(code) > _MAX_LENGTH:
        raise InputError("A board code has at most {most:,} characters.", most=_MAX_LENGTH)
    mistyped = InputError("The board code is mistyped or cut short.")
    if len(body := unsealed(code)) < _HEADER.size:
        raise mistyped
    width, height, mines, start = _HEADER.unpack_from(body)
    size = BoardSize(width, height, mines)
    rank = int.from_bytes(body[_HEADER.size :])
    if start >= size.area or rank >= comb(size.area, mines):
        raise mistyped
    layout = _layout_of_rank(size, rank)
    return layout, None if start in layout.mines else start


def _layout_of_rank(size: BoardSize, rank: int) -> Layout:
    mines: list[int] = []
    ways = comb(size.area, size.mines)
    for cell in range(size.area):
        with_mine = ways * (size.mines - len(mines)) // (size.area - cell)
        if rank < with_mine:
            ways = with_mine
            mines.append(cell)
        else:
            ways, rank = ways - with_mine, rank - with_mine
    return Layout(size, frozenset(mines))


def _checksum(body: bytes) -> bytes:
    return crc_hqx(body, 0xFFFF).to_bytes(2)
