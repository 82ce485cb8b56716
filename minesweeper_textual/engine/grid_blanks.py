"""Reads a grid whose empty cells are left blank, as the screen leaves them."""

import re
from math import gcd

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import MAX_SIDE
from minesweeper_textual.engine.grid_frame import Reading
from minesweeper_textual.engine.grid_lines import DELIMITER, SEPARATORS, TextLine


def rows_with_blanks(reading: Reading, everything: list[TextLine], closed: str) -> list[str] | None:
    """None if its blanks are only gaps. No empty cell can touch one of the ``closed`` symbols."""
    lines, columns, size = reading
    if any(set(line.cells) & set(".0") for line in lines):
        return None
    is_delimited = any(line.is_delimited for line in lines)
    by_index = {line.index: line for line in everything}
    if lines[-1].index - lines[0].index >= MAX_SIDE:
        return None

    def text_of(index: int) -> str:
        return _one_column_a_cell(by_index[index], is_delimited) if index in by_index else ""

    def count_blank_rows(index: int, step: int) -> int:
        further = (text_of(index + step * away) for away in range(1, MAX_SIDE))
        return next((at for at, text in enumerate(further) if text != " " * length), 0)

    texts = [text_of(index) for index in range(lines[0].index, lines[-1].index + 1)]
    used = {column for text in texts for column, each in enumerate(text) if each != " "}
    left, right, length = min(used), max(used), min(len(text) for text in texts if text.strip())
    pitch = gcd(*(column - left for column in used)) or 1
    if max(right, length - 1) // pitch >= MAX_SIDE:
        return None
    inner = [text.ljust(right + 1)[left : right + 1 : pitch] for text in texts]
    if _blank_touches(inner, closed):
        return None

    before, above = left // pitch, count_blank_rows(lines[0].index, -1)
    after, below = max(length - 1 - right, 0) // pitch, count_blank_rows(lines[-1].index, 1)
    if size and sorted(size[:2]) == sorted([len(inner[0]), len(inner)]):
        before = above = after = below = 0
    elif size and before + len(inner[0]) <= size[0] <= MAX_SIDE >= size[1] >= above + len(inner):
        # An editor may have stripped the blanks at the end.
        after, below = size[0] - before - len(inner[0]), size[1] - above - len(inner)
    elif columns == len(inner[0]):
        before = after = 0
    edges = ([row[0] for row in inner], inner[0], [row[-1] for row in inner], inner[-1])
    before, above, after, below = (
        count * set(closed).isdisjoint(edge)
        for count, edge in zip((before, above, after, below), edges, strict=True)
    )
    if size or columns or above or below or after > 1 or any(" " in row for row in inner):
        rows = [" " * before + row + " " * after for row in inner]
        blank = [" " * len(rows[0])]
        return [row.replace(" ", ".") for row in blank * above + rows + blank * below]
    is_source_code = everything[0].text == "" and left % 4 == 0  # as in a string of many lines
    _refuse_end_blanks(lines[0], before=bool(before) and not is_source_code, after=bool(after))
    return None


def _refuse_end_blanks(first: TextLine, *, before: bool, after: bool) -> None:
    if before:
        raise InputError(
            "Line {line} begins with a blank, which could be an empty cell or an indent."
            " Write . for each empty cell, or take the indent off.",
            line=first.number,
        )
    if after:
        raise InputError(
            "Each line ends with a blank, which could be an empty cell or a stray one."
            " Write . for each empty cell, or take the blanks off."
        )


def rows_of_stars(lines: list[TextLine], everything: list[TextLine]) -> list[str]:
    """With no safe cell written, each blank is one, and only a line's length gives the width."""
    is_delimited = any(DELIMITER.search(line.text) for line in lines)
    texts = {
        line.index: _one_column_a_cell(line, is_delimited) * bool(line.text) for line in everything
    }
    first, last = lines[0].index, lines[-1].index
    width = len(texts[first])
    if width > MAX_SIDE:
        raise InputError(
            "Line {line} has {cells} cells; the limit is {most}.",
            line=lines[0].number,
            cells=width,
            most=MAX_SIDE,
        )
    block = (line for line in everything if first <= line.index <= last)
    if odd := next((line for line in block if len(texts[line.index]) != width), None):
        raise InputError(
            "The layout has only stars and blanks, and lines {first} and {line} differ in length,"
            " so its width is not known. Write . for each safe cell.",
            first=lines[0].number,
            line=odd.number,
        )
    used = {
        column for line in lines for column, each in enumerate(texts[line.index]) if each == "*"
    }
    is_in_step = not is_delimited and gcd(*(column - min(used) for column in used)) != 1
    if is_in_step and (len(used) > 2 or lines[0].margin):
        raise InputError(
            "The layout has only stars and blanks, which could be cells or the gaps between them."
            " Write . for each safe cell."
        )
    while texts.get(first - 1) == " " * width:
        first -= 1
    while texts.get(last + 1) == " " * width:
        last += 1
    return [texts[at].replace(" ", ".") for at in range(first, last + 1)]


def _one_column_a_cell(line: TextLine, is_delimited: bool) -> str:
    if not is_delimited:
        return SEPARATORS.sub(lambda gap: " " * len(re.sub('["\t]', "", gap[0])), line.text).upper()
    fields = DELIMITER.split(line.text.lstrip() if re.search("[,;]", line.text) else line.text)
    return "".join(SEPARATORS.sub("", each) or " " for each in fields).upper()


def _blank_touches(rows: list[str], closed: str) -> bool:
    return any(
        cell in closed
        for row, text in enumerate(rows)
        for blank in re.finditer(" ", text)
        for near in rows[max(row - 1, 0) : row + 2]
        for cell in near[max(blank.start() - 1, 0) : blank.end() + 1]
    )
