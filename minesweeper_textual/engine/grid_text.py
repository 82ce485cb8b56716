"""Reads a grid of one-character cells, as people type it or a spreadsheet saves it."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from minesweeper_textual.engine import grid_frame
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import MAX_SIDE
from minesweeper_textual.engine.grid_blanks import rows_of_stars, rows_with_blanks
from minesweeper_textual.engine.grid_frame import SEPARATORS, Line

MAX_GRID_CHARACTERS = 1_000_000

_MOST_OTHER_LINES = 20
_EMPTY_CELL = re.compile(r'[^\s,;"][ "]*[,;\t][ "]*([,;])(?=.*[^\s,;"])')
_LONG_CELL = re.compile(r"\d[\d.]+|\.\d+")
_DECIMALS = re.compile(r'(?<![^\s,;"])(\d)\.0+(?![^\s,;"])')
_COMMA_DECIMALS = re.compile(r'(?<![^;\t"])(\d),0+(?![^;\t"])')


class Grid(NamedTuple):
    rows: list[str]
    """In upper case, and without separators."""
    stated_mines: int | None


def read_grid(
    text: str, symbols: str, closed: str, are_rows: Callable[[list[str]], bool] = lambda _: True
) -> Grid:
    """No empty cell can touch one of the ``closed`` symbols, which tells a gap from a cell.

    ``are_rows`` judges a grid whose first line could be either its size or a row of numbers.
    """
    if len(text) > MAX_GRID_CHARACTERS:
        raise InputError("A grid may hold at most {most:,} characters.", most=MAX_GRID_CHARACTERS)
    everything = grid_frame.lines_of(text)
    if not (lines := [line for line in everything if line.cells]):
        raise InputError("There is no grid: the text is empty.")
    _check_height(len(lines), _MOST_OTHER_LINES)
    lines = list(map(_without_decimals, lines))
    if numbered := grid_frame.without_numbering(lines, symbols):
        _check_all_cells(numbered, symbols)
        return Grid(_plain_rows(numbered), None)
    lines = grid_frame.without_title(lines, symbols)
    if size := grid_frame.stated_size(lines, lambda each: are_rows([row.cells for row in each])):
        del lines[0]
    _check_all_cells(lines, symbols)
    if not any(line.cells.strip("*") for line in lines):
        rows = rows_of_stars(lines, everything)
    else:
        rows = rows_with_blanks(lines, everything, closed, size) or _plain_rows(lines)
    _check_height(len(rows))
    if size:
        grid_frame.check_size(size, len(rows[0]), len(rows))
    return Grid(rows, size[2] if size and size[2:] else None)


def _without_decimals(line: Line) -> Line:
    """A spreadsheet may save 1 as 1.0 or 1,0."""
    if len(line.words) < 2:
        return line
    has_other_delimiter = re.search("[;\t]", line.text.strip(" ;\t"))
    text = _COMMA_DECIMALS.sub(r"\1", line.text) if has_other_delimiter else line.text
    return replace(line, text=_DECIMALS.sub(r"\1", text))


def _plain_rows(lines: list[Line]) -> list[str]:
    for row, line in enumerate(lines):
        if empty := _EMPTY_CELL.search(line.text):
            raise InputError(
                "Line {line}, column {column}: a cell is empty.",
                line=line.number,
                column=empty.start(1) + 1,
            )
        _check_shape(line, row, lines[0])
    return [line.cells for line in lines]


def _check_height(rows: int, others: int = 0) -> None:
    if rows > MAX_SIDE + others:
        raise InputError("The grid has {rows} rows; the limit is {most}.", rows=rows, most=MAX_SIDE)


def _check_all_cells(lines: list[Line], symbols: str) -> None:
    for line in lines:
        _check_cells(line, symbols)


def _check_cells(line: Line, symbols: str) -> None:
    if len(line.cells) > MAX_SIDE:
        raise InputError(
            "Line {line} has {cells} cells; the limit is {most}.",
            line=line.number,
            cells=len(line.cells),
            most=MAX_SIDE,
        )
    if line.cells.strip(symbols):
        for column, character in enumerate(line.text, 1):
            if character.upper() not in set(symbols) and not SEPARATORS.match(character):
                raise InputError(
                    "Line {line}, column {column}: {text!r} is not a cell. Use one of {symbols}",
                    line=line.number,
                    column=column,
                    text=character,
                    symbols=" ".join(symbols),
                )
    if line.is_delimited and (long := _LONG_CELL.search(line.text)):
        raise InputError(
            "Line {line}, column {column}: a cell is one character, not {text!r}.",
            line=line.number,
            column=long.start() + 1,
            text=long.group(),
        )


def _check_shape(line: Line, row: int, first: Line) -> None:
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


def mine_total(grid: Grid, found: int | None) -> int:
    """The one total on which the grid's first line and its other source agree."""
    if found is not None and grid.stated_mines not in (None, found):
        raise InputError(
            "The first line gives {stated} as the mine total, which is not {found}.",
            stated=grid.stated_mines,
            found=found,
        )
    if (total := grid.stated_mines if found is None else found) is None:
        raise InputError("Give the mine total, with --mines or a first line such as 9x9x10.")
    return total
