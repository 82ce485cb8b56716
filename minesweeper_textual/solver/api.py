"""The solver's public functions, in rows and columns."""

from functools import lru_cache
from itertools import product

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, cell_at
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.position import COVERED, Position
from minesweeper_textual.solver.generator import lay_mines
from minesweeper_textual.solver.guessing import choose_guess
from minesweeper_textual.solver.knowledge import Knowledge
from minesweeper_textual.solver.odds import Odds


class MineProbabilities(dict[tuple[int, int], float]):
    """``{(row, col): chance of a mine}``. A 0 or a 1 is always proved."""

    exact: bool = True
    """False when the position was past the work limit, and the other values are estimates."""


def mine_probabilities(position: Position) -> MineProbabilities:
    """The chance of a mine in every cell that is not open. Flags are not taken for facts."""
    odds = Odds.of(position)
    coordinates = _coordinates(position.size.width, position.size.height)
    risks = odds.risks()
    result = MineProbabilities(
        zip(map(coordinates.__getitem__, risks), risks.values(), strict=True)
    )
    result.exact = odds.exact
    return result


def best_move(position: Position) -> tuple[int, int]:
    """The cell to open next: a safe one if there is one, or else the best guess."""
    knowledge = Knowledge.of(position)
    safe = knowledge.lanes.cells(knowledge.safe)
    if not safe:
        odds = Odds(knowledge)
        if odds.is_finished:
            raise InputError("There is nothing left to open: every covered cell is a mine.")
        safe = odds.safe_cells() or [choose_guess(odds)]
    cell = min(safe, key=lambda cell: position.cells[cell] != COVERED)
    return divmod(cell, position.size.width)


def no_guess_layout(size: BoardSize, start: tuple[int, int], *, seed: int) -> Layout:
    """A layout that logic alone wins from the row and column of ``start``."""
    return lay_mines(size, Mode.NO_GUESS, cell_at(size, *start), seed)


@lru_cache(maxsize=4)
def _coordinates(width: int, height: int) -> list[tuple[int, int]]:
    return list(product(range(height), range(width)))
