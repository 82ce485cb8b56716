"""A position in sentences that are short enough to hear. They tell only what the screen shows."""

from collections.abc import Sequence
from itertools import groupby

from minesweeper_textual.engine.geometry import Cell, neighbours, row_and_col
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION, Position
from minesweeper_textual.language.labels import listed
from minesweeper_textual.language.translation import gettext_noop, sentences, tr, trc

MINE = QUESTION + 1
"""What a cell may show once the game is lost."""

_MOST_CELLS_NAMED = 3
_DIRECTIONS = {
    (-1, -1): gettext_noop("above left {shown}"),
    (-1, 0): gettext_noop("above {shown}"),
    (-1, 1): gettext_noop("above right {shown}"),
    (0, -1): gettext_noop("left {shown}"),
    (0, 1): gettext_noop("right {shown}"),
    (1, -1): gettext_noop("below left {shown}"),
    (1, 0): gettext_noop("below {shown}"),
    (1, 1): gettext_noop("below right {shown}"),
}


def cell_sentence(position: Position, cell: Cell) -> str:
    shown = position.cells[cell]
    if shown == 8:
        message = gettext_noop("Row {row}, column {col} is an 8.")
    elif 0 < shown < COVERED:
        message = gettext_noop("Row {row}, column {col} is a {shown}.")
    else:
        message = gettext_noop("Row {row}, column {col} is {shown}.")
    return tr(message, shown=_word(shown), **row_and_col(position.size, cell))


def opened(position: Position, cells: Sequence[Cell]) -> str:
    if len(cells) <= _MOST_CELLS_NAMED:
        return sentences(*(cell_sentence(position, cell) for cell in sorted(cells)))
    return tr("Opened {count:,} cells.", count=len(cells))


def surroundings(position: Position, cell: Cell) -> str:
    width, around = position.size.width, neighbours(position.size)[cell]
    parts = [
        tr(
            _DIRECTIONS[other // width - cell // width, other % width - cell % width],
            shown=_word(position.cells[other]),
        )
        for other in around
    ]
    nearby = tr("Around it: {cells}.", cells=listed(parts)) if parts else ""
    return sentences(cell_sentence(position, cell), nearby)


def row_in_runs(position: Position, row: int) -> str:
    width = position.size.width
    runs = _runs(position.cells[row * width : (row + 1) * width])
    return tr("Row {number}, by column: {runs}.", number=row + 1, runs=runs)


def column_in_runs(position: Position, col: int) -> str:
    runs = _runs(position.cells[col :: position.size.width])
    return tr("Column {number}, by row: {runs}.", number=col + 1, runs=runs)


def _runs(cells: bytes) -> str:
    parts, last = [], 0
    for shown, run in groupby(map(_word, cells)):
        first, last = last + 1, last + len(list(run))
        if first == last:
            parts.append(tr("{first} is {shown}", first=first, shown=shown))
        else:
            parts.append(tr("{first} to {last} are {shown}", first=first, last=last, shown=shown))
    return trc("between cells", "; ").join(parts)


def _word(shown: int) -> str:
    if shown == MINE:
        return tr("mined")
    if shown >= COVERED:
        return tr("flagged") if shown == FLAG else tr("covered")
    return str(shown) if shown else tr("blank")
