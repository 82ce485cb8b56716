"""Remembers what is on the screen, and sends only the cells that differ.

Textual repaints whole rows of a widget, and whole screens around a dialog.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, compress, count, groupby, pairwise
from operator import ne
from typing import NamedTuple

from rich.cells import split_graphemes
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.strip import Strip

from minesweeper_textual.ui.internals.app import Rows
from minesweeper_textual.ui.look.gallery import FIRST_CODE, UNTINTED, Gallery, Patch
from minesweeper_textual.ui.look.widths import DOUBTFUL, EMOJI, room_for
from minesweeper_textual.ui.terminal.outlets import Outlet

_CELLS_WORTH_A_JUMP = 8
_LEAST_GAP = 2


class _Cell(NamedTuple):
    style: str
    text: str
    """Empty for the rest of a wide character."""
    patch: Patch | None = None


_UNKNOWN = _Cell("?", " ")


class ScreenMemory:
    def __init__(
        self, colours: ColorSystem | None, pictures: tuple[Gallery, Outlet] | None
    ) -> None:
        self._colours = colours or ColorSystem.TRUECOLOR
        self._pictures = pictures
        self._rows: dict[int, list[_Cell]] = {}
        self._size = Size()
        self._first_doubt: dict[int, int] = {}
        """By row, the column from which the terminal may have put text elsewhere than we did."""
        self._cells_of = lru_cache(maxsize=4096)(self._split)

    def forget(self) -> None:
        self._rows.clear()

    def encode(self, rows: Rows, size: Size) -> str:
        if size != self._size:  # A frame that was laid out for the last size may have scrolled it.
            self._size = size
            self.forget()
        last = size.height - 1
        return "".join(self._changes(y, parts, y == last) for y, parts in rows) + "\x1b[0m"

    def _changes(self, y: int, parts: list[tuple[int, Strip]], is_last_row: bool) -> str:
        row, changed = self._rows.setdefault(y, []), list[int]()
        for x, strip in parts:
            cells = list(chain.from_iterable(map(self._cells_of, strip)))
            row += [_UNKNOWN] * (x + len(cells) - len(row))
            if cells != (before := row[x : x + len(cells)]):
                changed += compress(count(x), map(ne, cells, before))
                row[x : x + len(cells)] = cells
        doubt = min(
            [self._first_doubt.get(y, len(row)), *(x for x in changed if _is_doubtful(row[x]))]
        )
        overflows = ""
        if changed and changed[-1] >= doubt:
            rest = [
                x for x in range(doubt, len(row)) if not row[x].patch and row[x] is not _UNKNOWN
            ]
            changed, overflows = sorted({*changed, *rest}), self._overflows(y, row, rest)
        runs = (self._run(y, row, start, end, is_last_row) for start, end in _runs(row, changed))
        return "".join(runs) + overflows

    def _run(self, y: int, row: list[_Cell], start: int, end: int, is_last_row: bool) -> str:
        if not (patch := row[start].patch):
            return f"\x1b[{y + 1};{start + 1}H" + _styled(_without_doubt(row, start, end))
        assert self._pictures is not None
        outlet, lead = self._pictures[1], f"\x1b[{y + 1};{start + 1}H\x1b[0;{row[start].style}m"
        if is_last_row and not outlet.is_cheap:  # a sixel there would scroll the screen
            return lead + " " * (end - start)
        return lead + outlet.strip(
            patch.picture, patch.row, patch.column, patch.column + end - start
        )

    def _overflows(self, y: int, row: list[_Cell], columns: list[int]) -> str:
        """Doubtful text goes on last, as far as the next gap, so that nothing cuts off its end.

        Where that gap is too narrow, what follows an emoji is put in its own column. A terminal
        that draws the emoji in parts then loses the later parts, and no letter.
        """
        written, end = [], 0
        self._first_doubt.pop(y, None)
        for start in (x for x in columns if _is_doubtful(row[x]) and x >= end):
            self._first_doubt.setdefault(y, start)
            end, cuts = _next_gap(row, start, _LEAST_GAP), []
            if not _is_blank(row, end, spill := _spill(row[start:end])):
                end = _next_gap(row, start, max(spill, _LEAST_GAP))
                glyphs = pairwise(x for x in range(start, end) if row[x].text)
                cuts = [after for x, after in glyphs if _is_emoji_in_parts(row[x].text)]
            for left, right in pairwise([start, *cuts, end]):
                written.append(f"\x1b[{y + 1};{left + 1}H{_styled(iter(row[left:right]))}")
        return "".join(written)

    def _split(self, segment: Segment) -> list[_Cell]:
        text, style = segment.text, segment.style or Style()
        if self._pictures and text and ord(text[0]) >= FIRST_CODE:
            return self._picture_cells(text, style, *self._pictures)
        codes = Strip.render_ansi(style, self._colours)
        if text.isascii():
            return [_Cell(codes, each) for each in text]
        return [
            _Cell(codes, "" if column else text[start:end])
            for start, end, width in split_graphemes(text)[0]
            for column in range(width)
        ]

    def _picture_cells(
        self, text: str, style: Style, gallery: Gallery, outlet: Outlet
    ) -> list[_Cell]:
        patches = [gallery.patches.get(each) for each in text]
        if outlet.is_cheap and style.color != UNTINTED.color:
            patches = [
                each and each._replace(picture=gallery.dimmed(each.picture)) for each in patches
            ]
        ground = Strip.render_ansi(style.background_style, self._colours)
        return [_Cell(ground, " ", each) for each in patches]


def _runs(row: list[_Cell], changed: list[int]) -> list[list[int]]:
    """Starts and ends. A run is text, with any short gaps, or else one strip of one picture."""
    runs: list[list[int]] = []
    for x in changed:
        if runs and _goes_on(row, runs[-1][1], x):
            runs[-1][1] = x + 1
        else:
            runs.append([next((at for at in range(x, 0, -1) if row[at].text), 0), x + 1])
    return runs


def _goes_on(row: list[_Cell], end: int, x: int) -> bool:
    if last := row[end - 1].patch:
        return x == end and row[x].patch == (last.picture, last.row, last.column + 1)
    between = row[end : x + 1]
    return len(between) <= _CELLS_WORTH_A_JUMP and not any(
        c.patch or c is _UNKNOWN for c in between
    )


def _styled(cells: Iterator[_Cell]) -> str:
    spans = groupby(cells, key=lambda cell: cell.style)
    return "".join(f"\x1b[0;{style}m" + "".join(c.text for c in span) for style, span in spans)


def _is_doubtful(cell: _Cell) -> bool:
    return not cell.text.isascii() and bool(DOUBTFUL.search(cell.text))


def _is_emoji_in_parts(text: str) -> bool:
    return len(text) > 1 and bool(EMOJI.search(text))


def _spill(cells: list[_Cell]) -> int:
    """The most columns that a terminal may take for them, beyond their own."""
    return sum(room_for(cell.text) for cell in cells) - len(cells)


def _is_blank(row: list[_Cell], x: int, width: int) -> bool:
    return sum(cell.text == " " and not cell.patch for cell in row[x : x + width]) >= width


def _next_gap(row: list[_Cell], start: int, width: int) -> int:
    """Where that many blanks begin, or a picture does, or the row ends."""
    gaps = (x for x in range(start, len(row)) if row[x].patch or _is_blank(row, x, width))
    return next(gaps, len(row))


def _without_doubt(row: list[_Cell], start: int, end: int) -> Iterator[_Cell]:
    is_blanked = False
    for cell in row[start:end]:
        is_blanked = _is_doubtful(cell) if cell.text else is_blanked
        yield cell._replace(text=" ") if is_blanked else cell
