"""Symbols three rows high, from box-drawing lines and blocks.

Fonts have no upper eighth blocks to match the lower ones. So ``a`` to ``g`` stand for the top one
to seven eighths of a place, and are drawn as the lower block that is left, in reverse.
"""

UPPER_BLOCKS = dict(zip("abcdefg", "▇▆▅▄▃▂▁", strict=True))

_DIGITS = """
┏━┓|╺┓ |╺━┓|╺━┓|╻ ╻|┏━╸|┏━╸|╺━┓|┏━┓|┏━┓|   |┏━┓
┃ ┃| ┃ |┏━┛| ━┫|┗━┫|┗━┓|┣━┓|  ┃|┣━┫|┗━┫|╺━╸| ┏┛
┗━┛|╺┻╸|┗━╸|╺━┛|  ╹|╺━┛|┗━┛|  ╹|┗━┛|╺━┛|   | ╹ 
"""  # noqa: W291
_PICTURES = """
 ▆▅▃▁|▁▃▄▃╱|    ▄|▗▖ ▗▖
 █fda|█████|▄ ▄▀ | ▝█▘ 
╺┻╸  |acdca| ▀   |▝▘ ▝▘
"""  # noqa: RUF001, W291
_SOLID_DIGITS = """
 ▄▄  |▄▄▄▄▖|▄▄▄▄▖|▄▖ ▗▄|▄▄▄▄▄|▗▄▄▄▄|▄▄▄▄▄|▗▄▄▄▖
 ▐█  |▗▄▄▟▛| ▄▄▟▛|█▙▄▟█|█▙▄▄▖|█▙▄▄▖|  ▗█▘|▜▙▄▟▛
▗▟█▄ |█▙▄▄▄|▄▄▄▟▛|   ▐█|▄▄▄▟▛|▜▙▄▟▛| ▐█  |▜▙▄▟▛
"""


def _cut(sheet: str, names: str) -> dict[str, tuple[str, ...]]:
    rows = (row.split("|") for row in sheet.strip("\n").split("\n"))
    return dict(zip(names, zip(*rows, strict=True), strict=True))


LARGE = _cut(_DIGITS, "0123456789-?") | _cut(_PICTURES, "⚑✹✓✗")
"""By the one character that each stands for."""
SOLID = LARGE | _cut(_SOLID_DIGITS, "12345678")
"""Bolder digits, which sit half a row low and so need a tile with a lip."""


def large_number(text: str, row: int) -> str:
    return "".join(LARGE[character][row] for character in text)
