"""A link as a QR code."""

from functools import lru_cache
from itertools import zip_longest

import segno

_MARGIN = 2
_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


@lru_cache(maxsize=8)
def qr_lines(link: str) -> tuple[str, ...]:
    """Two rows of modules to a line. The blocks are the light ones: draw them white on black."""
    rows = list(segno.make_qr(link, error="l").matrix_iter(border=_MARGIN))
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
    return tuple("".join(_HALVES[each] for each in zip(*pair, strict=True)) for pair in pairs)


@lru_cache(maxsize=8)
def qr_picture(link: str) -> str:
    """The QR code as a picture in a ``data:`` URL."""
    return segno.make_qr(link).svg_data_uri(border=_MARGIN, light="white", omitsize=True)
