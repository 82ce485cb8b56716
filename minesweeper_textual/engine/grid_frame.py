"""Finds what may stand around a grid's cells: a title, a size, and row and column labels."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from string import ascii_uppercase, digits
from typing import NamedTuple

from minesweeper_textual.engine.errors import InputError, excerpt, remark
from minesweeper_textual.engine.grid_lines import TextLine, is_prose

_CROSSED_SIZE = re.compile(r"(\d{1,4})[X\u00d7](\d{1,4})(?:[X\u00d7/](\d{1,6}))?", re.ASCII)
_COUNTS = (
    *([str(number) for number in range(first, 300)] for first in (0, 1)),
    *([str(number % 10) for number in range(first, 300)] for first in (0, 1)),
    [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))],
)
_ROW_LABEL = re.compile(r'[\s"]*(\w+)(?:"|[.:)](?=.))?(?: *[,;\t] ?| |$)')
_PACKED_ROW_LABEL = re.compile(r"\s*(\w)(?=\S+\s*$)")


class Reading(NamedTuple):
    """One way to tell a text's cells from what stands around them."""

    lines: list[TextLine]
    column_labels: int = 0
    stated_size: tuple[int, ...] = ()


def readings_of(lines: list[TextLine]) -> list[Reading]:
    """Every reading that the text allows. Those that take the most off come first."""
    first, *rows = lines
    readings = [*_labelled(lines), Reading(lines)]

    def sized(size: tuple[int, ...]) -> list[Reading]:
        return [each._replace(stated_size=size) for each in (*_labelled(rows), Reading(rows))]

    if rows and (crossed := _CROSSED_SIZE.fullmatch(first.cells)):
        size = tuple(int(each) for each in crossed.groups() if each)
        is_row = len(first.cells) == len(rows[-1].cells) and any("X" in row.cells for row in rows)
        return sized(size) if not is_row or is_size_of(size, cells_of(rows)) else readings
    if rows and len(first.words) in (2, 3) and re.fullmatch(r"[0-9]{2,12}", first.cells):
        size = tuple(map(int, first.words))
        return [each for each in sized(size) if is_size_of(size, cells_of(each.lines))] + readings
    return readings


def is_size_of(size: tuple[int, ...], rows: list[str]) -> bool:
    """Programs differ on whether the width or the height comes first."""
    return sorted(size[:2]) == sorted([max(map(len, rows)), len(rows)])


def cells_of(lines: list[TextLine]) -> list[str]:
    return [line.cells for line in lines]


def _labelled(lines: list[TextLine]) -> Iterator[Reading]:
    """The readings with labels on both sides, above, and at the left."""
    first, *rows = lines
    header = first.words if len(first.words) > 1 else list(first.cells)
    if rest := _without_row_labels(rows, is_under_header=True):
        if _is_count(header):
            yield Reading(rest, len(header))
        has_corner = re.match(r' *"?[^\s,;"]', first.text[: rest[0].margin])
        # A title such as "Level 1" also looks like a corner cell and one label.
        is_title = len(header) == 2 and not len(rest[0].cells) == 1 < len(rest)
        # With no gaps and only one row, nothing sets a corner cell apart from a first label.
        is_unclear = len(first.words) == len(rest) == 1 and _is_count(header)
        if has_corner and _is_count(header[1:]) and not (is_title or is_unclear):
            yield Reading(rest, len(header) - 1)
    if rows and _is_count(header) and (len(first.words) > 1 or _cannot_be_cells(header)):
        yield Reading(rows, len(header))
    if rest := _without_row_labels(lines, is_under_header=False):
        yield Reading(rest)


def _is_count(labels: list[str]) -> bool:
    plain = [label.lstrip("0") or "0" for label in labels]
    return bool(plain) and any(plain == count[: len(plain)] for count in _COUNTS)


def has_a_counting_edge(rows: list[str]) -> bool:
    """Whether any edge is a count from either end, as labels that are not read would be."""
    edges = (rows[0], rows[-1], *("".join(row[at] for row in rows) for at in (0, -1)))
    return any(len(edge) > 2 and _is_count(list(edge[::way])) for edge in edges for way in (1, -1))


def _cannot_be_cells(labels: list[str]) -> bool:
    """A short count with no gaps, such as 123, may be a mistake in a row of cells."""
    return labels[0] == "A" or len(labels) >= 4


def _without_row_labels(lines: list[TextLine], *, is_under_header: bool) -> list[TextLine] | None:
    for pattern in (_ROW_LABEL, _PACKED_ROW_LABEL):
        found = [match for line in lines if (match := pattern.match(line.text))]
        labels = [match[1].upper() for match in found]
        if len(found) < len(lines) or not _is_count(labels):
            continue
        margin = max(match.end() for match in found)
        is_aligned = not any(match.string[match.end() : margin].strip() for match in found)
        cuts = [margin if is_aligned else match.end() for match in found]
        rest = [
            replace(line, text=line.text[cut:], margin=cut)
            for line, cut in zip(lines, cuts, strict=True)
        ]
        is_set_apart = pattern is _ROW_LABEL and (len(lines) > 1 or not is_evenly_spaced(lines))
        if any(line.cells for line in rest) and (
            is_under_header or is_set_apart or _cannot_be_cells(labels)
        ):
            return rest
    return None


def is_evenly_spaced(lines: list[TextLine]) -> bool:
    """Whether there are gaps between all of the characters, or between none."""
    is_packed = all(len(line.words) == 1 for line in lines)
    return is_packed or all(len(line.words) == len(line.cells) for line in lines)


def without_title(lines: list[TextLine], symbols: str) -> list[TextLine]:
    """Skip titles, but never a first row that has a mistake, a note or other symbols in it."""
    board = [line for line in lines if not _is_sentence(line, symbols)]
    if board and any(each.column_labels and each.lines[0].margin for each in _labelled(board)):
        return board  # Line play prints sentences above and below its labelled board.
    first, *rows = lines
    if not rows or _CROSSED_SIZE.fullmatch(first.cells) or not first.cells.strip(symbols + digits):
        return lines
    is_apart = rows[0].index > first.index + 1
    if any(_labelled(lines)) or (not is_apart and _could_be_a_row(first, rows, symbols)):
        return lines
    skip_as_title(first)
    is_titled = is_prose(rows[0].text) or _is_comment(rows[0], symbols)
    return without_title(rows, symbols) if is_titled else rows


def skip_as_title(line: TextLine) -> None:
    text = excerpt(line.text.strip(), 40)
    remark(InputError("Line {line} was skipped as a title: {text}", line=line.number, text=text))


def _is_sentence(line: TextLine, symbols: str) -> bool:
    first, *others = line.words
    has_cells = len(others) < 2 or any(len(word) == 1 or not word.strip(symbols) for word in others)
    is_row = re.match(r"\d|[A-Z]$", first) and has_cells
    is_header = "ABC" in line.cells or (len(others) > 1 and _is_count(others))
    return is_prose(line.text) and not (is_row or is_header)


def _is_comment(line: TextLine, symbols: str) -> bool:
    return line.text.startswith("# ") and "".join(line.words[1:2]) not in {"", *symbols}


def _could_be_a_row(first: TextLine, others: list[TextLine], symbols: str) -> bool:
    plain = (line for line in others if not line.cells.strip(symbols))
    row = max(plain, key=lambda line: len(line.cells), default=others[-1])
    cells, width = first.cells, len(row.cells)
    lone_cells = sum(word in set(symbols) for word in first.words)
    if _is_comment(first, symbols) and sum(map(str.isalpha, cells)) > 1:
        return len(first.words) == len(row.words) and lone_cells > 1
    cell_like = sum(cell in "#F*.?0123456789" for cell in cells)
    if abs(len(cells) - width) <= 1 and (2 * cell_like >= len(cells) or not is_prose(cells)):
        return True
    if first.is_delimited and len(first.words) == width and set(first.words) & set("#.?012345678"):
        return True
    is_mostly_cells = 2 * lone_cells >= max(len(first.words), width) and len(row.words) > 1
    cells_at_ends = 2 * len(cells) - len(cells.lstrip(symbols)) - len(cells.rstrip(symbols))
    return is_mostly_cells or cells_at_ends >= max(width - 1, 2)
