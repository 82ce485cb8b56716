"""Follows the coach through whole games."""

from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.position import COVERED


def hints_to_the_end(layout, start, *, flags=False):
    """Each explanation on the way to a win, which it checks."""
    board, near = Board(layout.size, layout), start
    board.apply(Move(Action.OPEN, start))
    while not board.is_over:
        yield (explanation := Explainer(board.position).next_move(near))
        near = explanation.cell
        for cell, is_mine in explanation.known_before(len(explanation.steps)).items():
            if board.cells[cell] == COVERED and not board.is_over and (flags or not is_mine):
                board.apply(Move(Action.FLAG if is_mine else Action.OPEN, cell))
    assert board.status == "won"
