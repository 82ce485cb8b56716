"""Exact odds and best play, from the visible position alone. Rows and columns count from 0."""

from minesweeper_textual.engine.position import Position
from minesweeper_textual.solver.api import (
    MineProbabilities,
    best_move,
    mine_probabilities,
    no_guess_layout,
)
from minesweeper_textual.solver.knowledge import ContradictionError

__all__ = [
    "ContradictionError",
    "MineProbabilities",
    "Position",
    "best_move",
    "mine_probabilities",
    "no_guess_layout",
]
