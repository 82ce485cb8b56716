"""Where the mines are."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Self

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, Cell, cell_at, neighbours, row_and_col
from minesweeper_textual.engine.grid_text import GridKind, mine_total, read_grid, write_grid
from minesweeper_textual.engine.lanes import lanes_for
from minesweeper_textual.engine.seeded_random import SeededRandom


class Mode(StrEnum):
    """What the first click is promised."""

    CLASSIC = "classic"
    OPENING = "opening"
    NO_GUESS = "no-guess"


class Grade(StrEnum):
    """The weakest logic that clears a no-guess board. The values are stored."""

    EASY = "easy"  # single numbers
    MEDIUM = "medium"  # pairs too
    HARD = "hard"  # three numbers or more, or the mine counter


@dataclass(frozen=True)
class Layout:
    """The mines of one board. Make one with ``random`` or ``parse``; ``str`` writes it back."""

    size: BoardSize
    mines: frozenset[Cell]

    def __post_init__(self) -> None:
        if self.mines and not 0 <= min(self.mines) <= max(self.mines) < self.size.area:
            raise InputError("A mine lies off the board.")
        if len(self.mines) != self.size.mines:
            raise InputError(
                "The layout should have {expected} mines, but has {found}.",
                expected=self.size.mines,
                found=len(self.mines),
            )

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read rows of ``*`` for a mine and ``.``, ``0`` or its number for a safe cell."""
        grid = read_grid(text, _LAYOUT)
        mines = _mines_in(grid.rows)
        if fault := _wrong_number(grid.rows, "123456789"):
            raise fault
        size = BoardSize(len(grid.rows[0]), len(grid.rows), mine_total(grid, len(mines)))
        return cls(size, mines)

    @classmethod
    def random(
        cls, size: BoardSize, start: tuple[int, int], *, seed: int, opening: bool = True
    ) -> Self:
        """Lay mines uniformly, sparing ``start`` and, for an ``opening``, its neighbours."""
        allowed = cells_open_to_mines(size, cell_at(size, *start), opening=opening)
        return cls(size, frozenset(SeededRandom(seed).sample(allowed, size.mines)))

    def __str__(self) -> str:
        symbols = "".join("*" if cell in self.mines else "." for cell in range(self.size.area))
        return write_grid(symbols, self.size.width)

    @cached_property
    def numbers(self) -> bytes:
        """The number of each safe cell. A mine counts itself, so it is never 0."""
        lanes = lanes_for(self.size)
        return lanes.unpack(lanes.count_around(lanes.set_of(self.mines)))


def _mines_in(rows: list[str]) -> frozenset[Cell]:
    mine = "*" if "*" in (symbols := "".join(rows)) else "9"
    return frozenset(cell for cell, symbol in enumerate(symbols) if symbol == mine)


def _wrong_number(rows: list[str], digits: str) -> InputError | None:
    """The error for the first of these digits that is not the number of mines around it."""
    size, mines = BoardSize(len(rows[0]), len(rows), 0), _mines_in(rows)
    lanes = lanes_for(size)
    counts = lanes.unpack(lanes.count_around(lanes.set_of(mines)))
    for cell, symbol in enumerate("".join(rows)):
        if symbol in digits and cell not in mines and int(symbol) != counts[cell]:
            if not mines:
                return InputError(
                    "The grid has numbers, such as the {number} at row {row}, column {col},"
                    " but no mines that they count. Write * or 9 for each mine.",
                    number=symbol,
                    **row_and_col(size, cell),
                )
            return InputError(
                "The {number} at row {row}, column {col} should be {count},"
                " the number of mines around it.",
                number=symbol,
                count=counts[cell],
                **row_and_col(size, cell),
            )
    return None


def _can_be_right(rows: list[str]) -> bool:
    """A grid with no other numbers may write 0 for any safe cell."""
    return set("".join(rows)).isdisjoint("12345678") or not _wrong_number(rows, "0123456789")


_LAYOUT = GridKind("*.0123456789⬜", "*9", "real", _can_be_right)


def most_mines_with_opening(size: BoardSize) -> int:
    """The most mines that leave room for an opening wherever the first click falls."""
    return size.area - min(size.width, 3) * min(size.height, 3)


def cells_open_to_mines(size: BoardSize, start: Cell, *, opening: bool) -> list[Cell]:
    spared = {start, *neighbours(size)[start]} if opening else {start}
    if size.mines > size.area - len(spared):
        raise too_dense_for_opening(size)
    return [cell for cell in range(size.area) if cell not in spared]


def too_dense_for_opening(size: BoardSize) -> InputError:
    return InputError(
        "{size} is too dense for an opening, which needs {most} mines or fewer.",
        size=size,
        most=most_mines_with_opening(size),
    )
