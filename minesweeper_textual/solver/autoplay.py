"""The solver's win rate over many games."""

from math import sqrt

from minesweeper_textual.engine.geometry import BoardSize, Cell, distance
from minesweeper_textual.engine.lanes import lanes_for
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.record import Record
from minesweeper_textual.solver.guessing import choose_guess
from minesweeper_textual.solver.playout import Playout

_Z_95 = 1.959964


def best_start(size: BoardSize, mode: Mode) -> Cell:
    """A corner is likeliest to open up; a promised opening is worth more further in."""
    if mode is Mode.CLASSIC:
        return 0
    inset = 2 if min(size.width, size.height) < 12 else 3
    return min(inset, size.height // 2) * size.width + min(inset, size.width // 2)


def start_of(record: Record) -> Cell:
    """The marked start, or else the best; on a given layout, the safe cell nearest to that."""
    best = best_start(record.size, record.mode) if record.start is None else record.start
    if record.layout is None:
        return best
    safe = set(range(record.size.area)) - record.layout.mines
    return min(safe, key=lambda cell: (distance(record.size, cell, best), cell))


def nth_seed(seed: int, index: int) -> int:
    """A seed for each game of a run. The first is the run's own, and runs never overlap."""
    return seed + (index << 64)


def solver_wins(layout: Layout, start: Cell) -> bool:
    """Whether following ``best_move`` from ``start`` wins."""
    playout = Playout(layout.size, lanes_for(layout.size).set_of(layout.mines), start)
    while odds := playout.follow_logic():
        guess = choose_guess(odds)
        if playout.is_mine(guess):
            return False
        playout.open(guess)
    return True


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate."""
    z = _Z_95
    centre = (wins + z * z / 2) / (games + z * z)
    half = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def paired_interval(only_first: int, only_second: int, games: int) -> tuple[float, float]:
    """The 95% interval of one win rate less another, from the boards that only one of them won.

    It is Agresti and Min's, which stays honest when there are few such boards.
    """
    lead, count = only_first - only_second, games + 2
    half = _Z_95 * sqrt(only_first + only_second + 1 - lead * lead / count) / count
    return max(lead / count - half, -1.0), min(lead / count + half, 1.0)
