"""A short code for a position. It holds only what a player can see.

After the prefix comes URL-safe Base64 of: width, height, mines, the open edges, the cells at a
byte each under raw Deflate, and a 16-bit checksum.
"""

import re
import struct
import zlib
from functools import lru_cache

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.position import FLAG
from minesweeper_textual.engine.sketch import Edges, Sketch
from minesweeper_textual.formats.board_code import sealed, unsealed

PREFIX = "mp1-"
_HEADER = struct.Struct(">BBHB")
_WHOLE_BOARD = 255
_RAW_DEFLATE = -15
_MAX_LENGTH = 100_000
_CODE = re.compile(rf"(?:https?://\S*?(?:/position/|[?&]code=))?{PREFIX}([^./?]*)/?(\?.*)?", re.I)


@lru_cache(maxsize=1)  # Our page is told the address after every frame.
def position_code_of(sketch: Sketch) -> str:
    size, edges = sketch.size, sketch.open_edges
    header = _HEADER.pack(*vars(size).values(), _WHOLE_BOARD if edges is None else edges.value)
    return PREFIX + sealed(header + zlib.compress(sketch.cells, 9, _RAW_DEFLATE))


def is_position_code(text: str) -> bool:
    """A link that ends in a code counts too."""
    return _code_in(text) is not None


def decode_position_code(text: str) -> Sketch:
    """Spaces and line breaks, as in a wrapped paste, are ignored."""
    if (code := _code_in(text)) is None:
        raise InputError("A position code starts with {prefix}.", prefix=PREFIX)
    mistyped = InputError("The position code is mistyped or cut short.")
    try:
        width, height, mines, edges = _HEADER.unpack_from(body := unsealed(code))
        size = BoardSize(width, height, mines)
        cells = zlib.decompressobj(_RAW_DEFLATE).decompress(body[_HEADER.size :], size.area + 1)
        sketch = Sketch(size, cells, None if edges == _WHOLE_BOARD else Edges(edges))
    except (ValueError, struct.error, zlib.error):
        raise mistyped from None
    if len(cells) != size.area or max(cells) > FLAG:
        raise mistyped
    return sketch


def _code_in(text: str) -> str | None:
    found = _CODE.fullmatch("".join(text[:_MAX_LENGTH].split()))
    return found[1] if found else None
