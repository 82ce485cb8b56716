"""Reads a grid whose empty cells are left blank, as the screen leaves them."""

import re
from itertools import count
from math import gcd

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import MAX_SIDE
from minesweeper_textual.engine.grid_frame import Reading, is_size_of
from minesweeper_textual.engine.grid_lines import DELIMITER, SEPARATORS, TextLine, check_width


def rows_with_blanks(reading: Reading, everything: list[TextLine], closed: str) -> list[str] | None:
    """The rows with a dot for each blank cell, or None if the blanks are only gaps."""
    lines, columns, size = reading
    first, last = lines[0].index, lines[-1].index
    if last - first >= MAX_SIDE or any(set(line.cells) & set(".0") for line in lines):
        return None
    near = [line for line in everything if abs(line.index - first) < 2 * MAX_SIDE]
    by_index = _one_column_a_cell(near, any(line.is_delimited for line in lines))
    texts = [by_index.get(index, "") for index in range(first, last + 1)]
    used = _used_columns(texts)
    left, right, length = min(used), max(used), min(len(text) for text in texts if text.strip())
    pitch = gcd(*(column - left for column in used)) or 1
    if max(right, length - 1) // pitch >= MAX_SIDE:
        return None
    inner = [text.ljust(right + 1)[left : right + 1 : pitch] for text in texts]
    if _blank_touches(inner, closed):
        return None

    # Count the columns and rows of blank cells that lie around the written ones.
    before, after = left // pitch, max(length - 1 - right, 0) // pitch
    above, below = _blank_rows(by_index, first, -1, length), _blank_rows(by_index, last, 1, length)
    if is_size_of(size, inner):
        before = above = after = below = 0
    elif size and before + len(inner[0]) <= size[0] <= MAX_SIDE >= size[1] >= above + len(inner):
        # An editor may have stripped the blanks at the end.
        after, below = size[0] - before - len(inner[0]), size[1] - above - len(inner)
    elif columns == len(inner[0]):
        before = after = 0
    could_border_blanks = set(closed).isdisjoint
    before *= could_border_blanks(row[0] for row in inner)
    after *= could_border_blanks(row[-1] for row in inner)
    above *= could_border_blanks(inner[0])
    below *= could_border_blanks(inner[-1])
    if size or columns or above or below or after > 1 or any(" " in row for row in inner):
        rows = ["." * before + row.replace(" ", ".") + "." * after for row in inner]
        return ["." * len(rows[0])] * above + rows + ["." * len(rows[0])] * below
    is_indented_source_code = everything[0].text == "" and left % 4 == 0
    if before and not is_indented_source_code:
        raise InputError(
            "Line {line} begins with a blank, which could be an empty cell or an indent."
            " Write . for each empty cell, or take the indent off.",
            line=lines[0].number,
        )
    if after:
        raise InputError(
            "Each line ends with a blank, which could be an empty cell or a stray one."
            " Write . for each empty cell, or take the blanks off."
        )
    return None


def rows_of_stars(reading: Reading, everything: list[TextLine]) -> list[str]:
    """Read a layout of only stars and blanks, whose width is the length of its lines."""
    lines, columns, size = reading
    is_delimited = any(DELIMITER.search(line.text) for line in lines)
    texts = _one_column_a_cell([line for line in everything if line.text], is_delimited)
    first, last = lines[0].index, lines[-1].index
    check_width(lines[0], width := len(texts.get(first, "")))
    for index in range(first, last + 1):
        if len(texts.get(index, "")) != width:
            raise InputError(
                "The layout has only stars and blanks, and lines {first} and {line} differ in"
                " length, so its width is not known. Write . for each safe cell.",
                first=lines[0].number,
                line=lines[0].number + index - first,
            )
    used = _used_columns([texts[line.index] for line in lines])
    left = min(used)
    # Stars that all stand in one column leave the pitch open, up to the room beside them.
    widest_pitch = gcd(*(column - left for column in used)) or max(left, width - 1 - left)
    if widest_pitch > 1 and not is_delimited and width not in (columns, *size[:2]):
        raise InputError(
            "The layout has only stars and blanks, which could be cells or the gaps between them."
            " Write . for each safe cell."
        )
    if max(used) < width - 1 and not is_delimited and width not in (columns, *size[:2]):
        raise InputError(
            "The layout has only stars and blanks, and every line ends with a blank, so its width"
            " is not known. Write . for each safe cell."
        )
    above, below = _blank_rows(texts, first, -1, width), _blank_rows(texts, last, 1, width)
    return [texts[index].replace(" ", ".") for index in range(first - above, last + below + 1)]


def _one_column_a_cell(lines: list[TextLine], is_delimited: bool) -> dict[int, str]:
    """Each line's text by its index, with a space for each blank cell or gap."""

    def aligned(text: str) -> str:
        if not is_delimited:
            return SEPARATORS.sub(lambda gap: " " * len(re.sub('["\t]', "", gap[0])), text)
        fields = DELIMITER.split(text.lstrip() if re.search("[,;]", text) else text)
        return "".join(SEPARATORS.sub("", each) or " " for each in fields)

    return {line.index: aligned(line.text).upper() for line in lines}


def _used_columns(texts: list[str]) -> set[int]:
    return {column for text in texts for column, each in enumerate(text) if each != " "}


def _blank_rows(texts: dict[int, str], index: int, step: int, width: int) -> int:
    """Count the rows of blanks just above a line, or with a ``step`` of 1 just below it."""
    return next(away for away in count(1) if texts.get(index + step * away) != " " * width) - 1


def _blank_touches(rows: list[str], closed: str) -> bool:
    """An empty cell never touches a ``closed`` symbol, so a blank that does is a gap."""
    return any(
        cell in closed
        for row, text in enumerate(rows)
        for blank in re.finditer(" ", text)
        for near in rows[max(row - 1, 0) : row + 2]
        for cell in near[max(blank.start() - 1, 0) : blank.end() + 1]
    )
