"""What a player can see."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from minesweeper_textual.engine.errors import InputError, hearing_remarks
from minesweeper_textual.engine.geometry import BoardSize, Cell, cell_at, neighbours
from minesweeper_textual.engine.grid_text import Grid, GridKind, mine_total, read_grid, write_grid
from minesweeper_textual.engine.lanes import Lanes, lanes_for

# An open cell holds its number, 0 to 8. Anything from COVERED up is not open.
COVERED = 9
FLAG = 10
QUESTION = 11

SYMBOLS = ".12345678#F?"
_COVERED_SYMBOLS = "#XH?U⬜"
_FROM_TEXT = str.maketrans(
    {"0": 0, **{symbol: value for value, symbol in enumerate(SYMBOLS)}}
    | dict.fromkeys(_COVERED_SYMBOLS, COVERED)
)
_TO_TEXT = bytes.maketrans(bytes(range(12)), b".12345678#F#")
IS_OPEN = bytes(value < COVERED for value in range(256))
_IS_NUMBER = bytes(0 < value < COVERED for value in range(256))
_IS_EMPTY = bytes(value == 0 for value in range(256))
_IS_CLOSED = bytes(value >= COVERED for value in range(256))
_IS_UNDECIDED = bytes(value in (COVERED, QUESTION) for value in range(256))
_PLAINLY_COVERED = set("#XHU⬜")
_EMPTY_FIELD = re.compile(r"(?m)^(?=[,;\t])|(?<=[,;\t])(?=[,;\t]|\r?$)")


@dataclass(frozen=True)
class Position:
    """Numbers, covered cells, flags and the mine total. It cannot reveal a hidden mine."""

    size: BoardSize
    cells: bytes

    @classmethod
    def parse(cls, text: str, mines: int | None = None) -> Self:
        """Read rows of ``#`` covered, ``F`` flag, ``.`` or ``0`` empty, and ``1`` to ``8``."""
        rows = (grid := read_position(text)).rows
        size = BoardSize(len(rows[0]), len(rows), mine_total(grid, mines))
        if _may_use_dots(symbols := "".join(rows)) and size.mines > sum(map(symbols.count, "F?")):
            raise _dots_for_covered()
        return cls(size, cells_of(rows))

    def __getitem__(self, place: tuple[int, int]) -> int | None:
        """The number at ``[row, col]``, or None if that cell is not open."""
        shown = self.cells[cell_at(self.size, *place)]
        return shown if shown < COVERED else None

    __iter__ = None  # Without this, Python would iterate by trying each index.

    @property
    def covered(self) -> list[tuple[int, int]]:
        """The row and column of each cell that is not open, in reading order."""
        width = self.size.width
        return [divmod(cell, width) for cell, shown in enumerate(self.cells) if shown >= COVERED]

    def neighbours(self, row: int, col: int) -> list[tuple[int, int]]:
        around = neighbours(self.size)[cell_at(self.size, row, col)]
        return [divmod(cell, self.size.width) for cell in around]

    def unfinished_numbers(self) -> list[Cell]:
        """The numbers that touch a covered cell with no flag."""
        lanes = lanes_for(self.size)
        undecided = lanes.pack(self.cells.translate(_IS_UNDECIDED))
        return lanes.cells(lanes.pack(self.cells.translate(_IS_NUMBER)) & lanes.spread(undecided))

    def __str__(self) -> str:
        return write_grid(self.cells.translate(_TO_TEXT).decode(), self.size.width)


def read_position(text: str, *, is_fragment: bool = False) -> Grid:
    """The rows of a position, which need no mine total."""
    kind = _FRAGMENT if is_fragment else _POSITION
    try:
        grid = read_grid(text, kind)
    except InputError:
        # Where blanks are the empty cells and dots the covered ones, the rows do not line up.
        has_dots = _may_use_dots(text) and _is_readable(text.replace(".", "#"), kind)
        if has_dots or _leaves_covered_cells_blank(text, kind):
            raise _dots_for_covered() from None
        raise
    if not kind.can_be_right(grid.rows) and _leaves_covered_cells_blank(text, kind):
        raise _dots_for_covered()
    symbols = "".join(grid.rows)
    if "X" in symbols and (others := set(symbols) & set(_COVERED_SYMBOLS) - {"X"}):
        raise InputError(
            "The grid has both x and {symbol}, so x could be a covered cell, a flag or a mine."
            " Write # for each covered cell and F for each flag.",
            symbol=min(others),
        )
    is_doubtful = _may_use_dots(symbols) or {".", "0"} <= set(symbols)
    with_dots_covered = [row.replace(".", "#") for row in grid.rows]
    if is_doubtful and not kind.can_be_right(grid.rows) and kind.can_be_right(with_dots_covered):
        raise _dots_for_covered()
    return grid


def _is_readable(text: str, kind: GridKind) -> bool:
    with suppress(InputError), hearing_remarks(lambda _: None):
        return kind.can_be_right(read_grid(text, kind).rows)
    return False


def _leaves_covered_cells_blank(text: str, kind: GridKind) -> bool:
    """As a spreadsheet does in which only the open cells were filled in."""
    filled = _EMPTY_FIELD.sub("#", text.rstrip("\r\n"))
    return "0" in text and _PLAINLY_COVERED.isdisjoint(text.upper()) and _is_readable(filled, kind)


def cells_of(rows: list[str]) -> bytes:
    return "".join(rows).translate(_FROM_TEXT).encode()


def _can_be_right(rows: list[str]) -> bool:
    """Whether each number touches enough cells that are closed and touch no empty cell."""
    lanes, cells = Lanes(len(rows[0]), len(rows)), cells_of(rows)
    closed, empty = (lanes.pack(cells.translate(table)) for table in (_IS_CLOSED, _IS_EMPTY))
    room = lanes.unpack(lanes.count_around(closed & ~lanes.spread(empty)))
    return all(shown <= most or shown >= COVERED for shown, most in zip(cells, room, strict=True))


def _can_be_part_of_a_board(rows: list[str]) -> bool:
    beyond = "#" * (len(rows[0]) + 2)
    return _can_be_right([beyond, *(f"#{row}#" for row in rows), beyond])


def _may_use_dots(symbols: str) -> bool:
    return "." in symbols and _PLAINLY_COVERED.isdisjoint(symbols.upper())


def _dots_for_covered() -> InputError:
    return InputError(
        "The grid seems to use . or a blank for covered cells, but those are open and empty."
        " Write # for each covered cell."
    )


_POSITION = GridKind("#F.012345678XH?U⬜", _COVERED_SYMBOLS + "F", "view", _can_be_right)
_FRAGMENT = _POSITION._replace(can_be_right=_can_be_part_of_a_board, has_walls=False)
