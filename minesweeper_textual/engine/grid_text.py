"""Reads a grid of one-character cells, as people type it or a spreadsheet saves it."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from minesweeper_textual.engine import grid_frame as frame
from minesweeper_textual.engine import grid_notations as notations
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import MAX_SIDE
from minesweeper_textual.engine.grid_blanks import rows_of_stars, rows_with_blanks
from minesweeper_textual.engine.grid_lines import SEPARATORS, TextLine, check_width, lines_of

MAX_GRID_CHARACTERS = 1_000_000

_MOST_LINES_AROUND_A_GRID = 20
_EMPTY_CELL = re.compile(r'[^\s,;"][ "]*[,;\t][ "]*([,;])(?=.*[^\s,;"])')
_LONG_CELL = re.compile(r"\d[\d.]+|\.\d+")


class Grid(NamedTuple):
    rows: list[str]
    stated_mines: int | None


class GridKind(NamedTuple):
    """What tells the text of a layout from that of a position."""

    symbols: str
    closed_symbols: str
    board_file_section: str
    can_be_right: Callable[[list[str]], bool]
    has_walls: bool = True
    """False for a fragment, whose edge numbers may count mines that are out of sight."""


def read_grid(text: str, kind: GridKind) -> Grid:
    if len(text) > MAX_GRID_CHARACTERS:
        raise InputError("A grid may hold at most {most:,} characters.", most=MAX_GRID_CHARACTERS)
    everything = lines_of(text)
    if not (lines := [line for line in everything if line.cells]):
        raise InputError("There is no grid: the text is empty.")
    notations.refuse_tatham_id("".join(line.text for line in lines))
    if section := notations.board_section(lines, kind.board_file_section):
        return _grid_of(section, section.lines, kind)
    if listed := notations.list_of_rows(text, lines):
        try:
            return _grid_of(listed, listed.lines, kind)
        except InputError as error:
            if "line" not in error.values:
                raise
            raise InputError("With each row of the list as a line: {cause}", cause=error) from None
    _check_height(len(lines), _MOST_LINES_AROUND_A_GRID)
    return _choose(frame.without_title(lines, kind.symbols), everything, kind)


def _choose(lines: list[TextLine], everything: list[TextLine], kind: GridKind) -> Grid:
    """Take the reading whose numbers can be right.

    Labels never pass for cells, because a corner cell touches no mine that the number beside it
    does not. So no board has a count such as 1 2 3 that runs to the end of an edge.
    """
    readings = frame.readings_of(lines)
    right: list[Grid] = []
    for reading in readings if len(readings) > 1 else []:
        with suppress(InputError):
            if _is_possible(grid := _grid_of(reading, everything, kind), kind):
                if reading.lines is not lines:
                    right.append(grid)
                elif right and not kind.has_walls and len(lines[0].words) > 1:
                    right.append(grid)  # A fragment's edge may count up, just as labels do.
                elif frame.is_evenly_spaced(lines) or not right:
                    return grid  # Nothing is taken off a clean grid.
    if other := next((grid for grid in right if grid.rows != right[0].rows), None):
        if not kind.has_walls:
            raise InputError(
                "The fragment's first numbers could be labels or cells."
                " Give it with no labels, and no spaces between its cells."
            )
        raise InputError(
            "The grid could be {one} or {other}, as its first numbers could be labels or cells."
            " Take the labels off.",
            one=_sides(right[0].rows),
            other=_sides(other.rows),
        )
    # If none can be right, the likeliest one has the fault that is worth naming.
    grid = right[0] if right else _grid_of(readings[0], everything, kind)
    if readings[0].lines is lines:
        _refuse_lone_label(grid.rows, lines, kind)
    edges = _edges(grid)
    could_be_labels = min(map(len, edges)) > 1 and not {"01", "12", "012", "123"}.isdisjoint(edges)
    if could_be_labels and kind.has_walls and readings[0].lines is lines:
        raise InputError(
            "The first row or column counts up, so it could be labels or a mistake."
            " Take the labels off, or put spaces between the cells."
        )
    if frame.has_a_counting_edge(grid.rows) and any(len(line.words) > 1 for line in lines):
        raise InputError(
            "An edge of the grid counts up, so it could be labels. Those are read only above and"
            " at the left, from the first cell on. Take them off. If they are cells, take out the"
            " gaps."
        )
    return grid


def _refuse_lone_label(rows: list[str], lines: list[TextLine], kind: GridKind) -> None:
    """One number makes no count, so it is a cell, unless it is out of place among the others."""
    first, rest = (cells := "".join(rows))[0], cells[1:]
    is_one_line = len(rows[0]) == 1 or (len(rows) == 1 and len(lines[0].words) > 1)
    if not (is_one_line and rest and first in "01" and kind.has_walls):
        return
    stands_out = "." in rest and (first == "0" or not any(map(str.isdigit, rest)))
    if stands_out or not kind.can_be_right(rows):
        raise InputError(
            "The first number does not fit as a cell, so it could be a label or a mistake."
            " Take the labels off."
        )


def _edges(grid: Grid) -> tuple[str, str]:
    return grid.rows[0], "".join(row[0] for row in grid.rows)


def _is_possible(grid: Grid, kind: GridKind) -> bool:
    ends = (edge[-2:] for edge in _edges(grid))
    counts_up = kind.has_walls and any(end.isdigit() and end[0] < end[-1] < "9" for end in ends)
    return not counts_up and kind.can_be_right(grid.rows)


def _grid_of(reading: frame.Reading, everything: list[TextLine], kind: GridKind) -> Grid:
    lines, columns, size = reading
    _check_height(len(lines))
    for line in lines:
        _check_cells(line, kind.symbols)
    if not any(line.cells for line in lines):
        raise InputError("There is no grid: the text is empty.")
    around = lines if lines[0].margin else everything
    if not any(line.cells.strip("*") for line in lines):
        rows = rows_of_stars(reading, around)
    else:
        rows = rows_with_blanks(reading, around, kind.closed_symbols) or _plain_rows(lines)
    _check_height(len(rows))
    if columns not in (0, len(rows[0])):
        raise InputError(
            "There are {labels} column labels, but the rows have {cells} cells.",
            labels=columns,
            cells=len(rows[0]),
        )
    if size and not frame.is_size_of(size, rows):
        raise InputError(
            "The header gives a size of {stated}, but the grid is {found}.",
            stated="x".join(map(str, size[:2])),
            found=_sides(rows),
        )
    return Grid(rows, size[2] if size[2:] else None)


def _sides(rows: list[str]) -> str:
    return f"{len(rows[0])}x{len(rows)}"


def _plain_rows(lines: list[TextLine]) -> list[str]:
    first = lines[0]
    for index, line in enumerate(lines, first.index):
        if empty := _EMPTY_CELL.search(line.text):
            place = line.place(empty.start(1))
            raise InputError("Line {line}, column {column}: a cell is empty.", **place)
        if line.index != index:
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
    return frame.cells_of(lines)


def _check_height(rows: int, others: int = 0) -> None:
    if rows > MAX_SIDE + others:
        raise InputError("The grid has {rows} rows; the limit is {most}.", rows=rows, most=MAX_SIDE)


def _check_cells(line: TextLine, symbols: str) -> None:
    check_width(line, len(line.cells))
    for at, character in enumerate(line.text if line.cells.strip(symbols) else ""):
        if character.upper() not in set(symbols) and not SEPARATORS.match(character):
            raise _not_a_cell(line, at, symbols)
    if line.is_delimited and (long := _LONG_CELL.search(line.text)):
        place = line.place(long.start()) | {"text": long[0]}
        raise InputError(
            "Line {line}, column {column}: a cell is one character, not {text!r}.", **place
        )


def _not_a_cell(line: TextLine, at: int, symbols: str) -> InputError:
    character = line.text[at]
    place = line.place(at) | {"text": character}
    if character in "💥❌@" and (character != "@" or "U" in line.cells):
        return notations.lost_game()
    if character in "#F" and "*" in symbols:
        return InputError(
            "Line {line}, column {column}: {text!r} hides a cell, as a position does."
            " A layout has * for a mine and . for a safe cell.",
            **place,
        )
    if character == "*":
        return InputError(
            "Line {line}, column {column} shows a mine, as a layout or a lost game does."
            " A position has # for a covered cell and F for a flag.",
            **place,
        )
    return InputError(
        "Line {line}, column {column}: {text!r} is not a cell. Use one of {symbols}",
        symbols=" ".join(filter(str.isascii, symbols)),
        **place,
    )


def write_grid(symbols: str, width: int) -> str:
    return "\n".join(symbols[start : start + width] for start in range(0, len(symbols), width))


def mine_total(grid: Grid, found: int | None) -> int:
    """The one total on which the grid's header and its other source agree."""
    if found is not None and grid.stated_mines not in (None, found):
        raise InputError(
            "The header gives {stated} as the mine total, which is not {found}.",
            stated=grid.stated_mines,
            found=found,
        )
    if (total := grid.stated_mines if found is None else found) is None:
        raise InputError("Give the mine total, with --mines or a first line such as 9x9x10.")
    return total
