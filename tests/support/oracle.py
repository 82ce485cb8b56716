"""Positions from real play, and ms-toollib's view of them."""

from itertools import count, islice

import ms_toollib

from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.solver.autoplay import best_start
from minesweeper_textual.solver.generator import lay_mines
from minesweeper_textual.solver.guessing import choose_guess
from minesweeper_textual.solver.odds import Odds


def as_grid(values, width):
    return [list(values[start : start + width]) for start in range(0, len(values), width)]


def oracle_grid(position):
    return as_grid(
        [10 if shown >= COVERED else shown for shown in position.cells], position.size.width
    )


def oracle_odds(position):
    return ms_toollib.cal_probability_onboard(oracle_grid(position), position.size.mines)[0]


def oracle_layout(layout):
    values = [-1 if cell in layout.mines else number for cell, number in enumerate(layout.numbers)]
    return as_grid(values, layout.size.width)


def oracle_zini(layout):
    return ms_toollib.cal_zini(oracle_layout(layout))


def oracle_solves(layout, start):
    """Whether opening only what ms-toollib gives no risk wins."""
    board, width = Board(layout.size, layout), layout.size.width
    safe = [start]
    while safe:
        for cell in safe:
            if not board.is_over:
                board.apply(Move(Action.OPEN, cell))
        if board.is_over:
            break
        odds = oracle_odds(board.position)
        covered = (cell for cell, shown in enumerate(board.cells) if shown == COVERED)
        safe = [cell for cell in covered if odds[cell // width][cell % width] < 1e-12]
    return board.status == "won"


def stuck_positions(size, how_many):
    """Positions with no safe cell, from the solver's own games."""

    def endless():
        start = best_start(size, Mode.OPENING)
        for seed in count():
            board, safe = Board(size, lay_mines(size, Mode.OPENING, start, seed)), [start]
            while not board.is_over:
                for cell in safe:
                    if not board.is_over:
                        board.apply(Move(Action.OPEN, cell))
                if not board.is_over and not (
                    safe := (odds := Odds.of(board.position)).safe_cells()
                ):
                    yield board.position
                    safe = [choose_guess(odds)]

    return list(islice(endless(), how_many))
