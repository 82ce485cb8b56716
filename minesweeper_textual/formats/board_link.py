"""A layout as other programs share it: ``b=SIZE&m=MINES``, alone or at the end of an address.

SIZE is a level's number, or the width's digits and then the height's. MINES has a bit for each
cell, in reading order, five to a character.
"""

import re

from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.engine.geometry import LEVELS, MAX_SIDE, BoardSize
from minesweeper_textual.engine.layout import Layout

_SIDES = {str(at): (size.width, size.height) for at, size in enumerate(LEVELS.values(), 1)}
_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_FIELD = re.compile(r"(?:^|[?&#;])([bm])=(\w*)", re.ASCII)


def is_board_link(text: str) -> bool:
    return "b" in _fields(text)


def board_link_of(layout: Layout) -> str:
    width, height = layout.size.width, layout.size.height
    levels = {sides: level for level, sides in _SIDES.items()}
    size = levels.get((width, height), f"{width}{height:0{len(str(width))}}")
    mines = (
        _DIGITS[sum(16 >> bit for bit in range(5) if first + bit in layout.mines)]
        for first in range(0, layout.size.area, 5)
    )
    return f"b={size}&m={''.join(mines)}"


def decode_board_link(text: str) -> Layout:
    size, digits = (_fields(text).get(name, "") for name in "bm")
    if not digits or digits.strip(_DIGITS):
        raise InputError("A board's link needs m= and then its mines, in 0 to 9 and a to v.")
    mines = frozenset(
        5 * at + bit
        for at, digit in enumerate(digits[: MAX_SIDE**2])
        for bit in range(5)
        if int(digit, 32) & 16 >> bit
    )
    for width, height in _readings(size):
        if len(digits) == -(-width * height // 5):
            return Layout(BoardSize(width, height, len(mines)), mines)
    raise InputError(
        "The link's mines do not fit its size, b={size}. Check that it was copied whole.",
        size=excerpt(size),
    )


def _fields(text: str) -> dict[str, str]:
    """Spaces and line breaks, as in a wrapped paste, are ignored."""
    return dict(_FIELD.findall("".join(text.split()).lower().strip("<>")))


def _readings(size: str) -> list[tuple[int, int]]:
    """A link runs its width and height together. The split nearest the middle is likeliest."""
    if size in _SIDES:
        return [_SIDES[size]]
    if not (size.isdecimal() and len(size) <= 6):
        return []
    cuts = sorted(range(1, len(size)), key=lambda cut: abs(cut - len(size) // 2))
    return [(int(size[:cut]), int(size[cut:])) for cut in cuts]
