"""Reads a grid of one-character cells, as people type it or a spreadsheet saves it."""

import re
from dataclasses import dataclass

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import MAX_SIDE

MAX_GRID_CHARACTERS = 1_000_000

_ANY_GRID_SYMBOL = "#F*.?0123456789"
_LINE_END = re.compile(r"\r*\n|\r")
_SEPARATORS = re.compile(r'[\s,;"\ufeff\u200b]+')
_EMPTY_CELL = re.compile(r'[^\s,;"][ "]*[,;\t][ "]*([,;])(?=.*[^\s,;"])')
_LONG_CELL = re.compile(r"\d\d")


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    cells: str


def read_grid(text: str, symbols: str) -> list[str]:
    """The grid's rows, in upper case and without separators."""
    if len(text) > MAX_GRID_CHARACTERS:
        raise InputError("A grid may hold at most {most:,} characters.", most=MAX_GRID_CHARACTERS)
    lines = [
        _Line(number, line, cells)
        for number, line in enumerate(_LINE_END.split(text.lstrip("\ufeff")), 1)
        if (cells := _SEPARATORS.sub("", line).upper())
    ]
    if len(lines) > 1 and _is_title(lines[0].cells, len(lines[1].cells), symbols):
        del lines[0]
    if not lines:
        raise InputError("There is no grid: the text is empty.")
    if len(lines) > MAX_SIDE:
        raise InputError(
            "The grid has {rows} rows; the limit is {most}.", rows=len(lines), most=MAX_SIDE
        )
    for row, line in enumerate(lines):
        _check_cells(line, symbols)
        _check_shape(line, row, lines[0])
    return [line.cells for line in lines]


def _is_title(cells: str, width: int, symbols: str) -> bool:
    """A first row with a typing mistake, or from the other kind of grid, is no title."""
    cell_like = sum(cell in _ANY_GRID_SYMBOL for cell in cells)
    looks_like_a_row = 2 * cell_like >= len(cells) and abs(len(cells) - width) <= 1
    return bool(cells.strip(symbols)) and not looks_like_a_row


def _check_cells(line: _Line, symbols: str) -> None:
    if len(line.cells) > MAX_SIDE:
        raise InputError(
            "Line {line} has {cells} cells; the limit is {most}.",
            line=line.number,
            cells=len(line.cells),
            most=MAX_SIDE,
        )
    if line.cells.strip(symbols):
        for column, character in enumerate(line.text, 1):
            if character.upper() not in set(symbols) and not _SEPARATORS.match(character):
                raise InputError(
                    "Line {line}, column {column}: {text!r} is not a cell. Use one of {symbols}",
                    line=line.number,
                    column=column,
                    text=character,
                    symbols=" ".join(symbols),
                )
    if empty := _EMPTY_CELL.search(line.text):
        raise InputError(
            "Line {line}, column {column}: a cell is empty.",
            line=line.number,
            column=empty.start(1) + 1,
        )
    delimited = re.search(r"[,;\t]", line.text.strip(" ,;\t"))
    if delimited and (long := _LONG_CELL.search(line.text)):
        raise InputError(
            "Line {line}, column {column}: a cell is one character, not {text!r}.",
            line=line.number,
            column=long.start() + 1,
            text=long.group(),
        )


def _check_shape(line: _Line, row: int, first: _Line) -> None:
    if line.number != first.number + row:
        raise InputError(
            "Line {line} is blank, inside the grid. Give one grid, one row a line.",
            line=line.number - 1,
        )
    if len(line.cells) != len(first.cells):
        raise InputError(
            "Line {line} has {cells} cells, but line {first} has {expected}.",
            line=line.number,
            cells=len(line.cells),
            first=first.number,
            expected=len(first.cells),
        )


def write_grid(symbols: str, width: int) -> str:
    return "\n".join(symbols[start : start + width] for start in range(0, len(symbols), width))
