from itertools import permutations

import pytest

from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.layout import Grade, Layout, Mode
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.solver.generator import lay_mines
from tests.support.commands import minesweeper
from tests.support.games import BEGINNER, INTERMEDIATE
from tests.support.oracle import oracle_solves
from tests.support.strategies import around


def clears(layout, start, *, pairs):
    """Plays by the grades' definition, with none of the solver's code."""
    board, mines = Board(layout.size, layout), set()
    safe, before = {start}, None
    while before != (before := (bytes(board.cells), len(mines))) or safe:
        for cell in safe:
            if not board.is_over:
                board.apply(Move(Action.OPEN, cell))
        needs = [
            (value - len(mines & near), near - mines)
            for cell, value in enumerate(board.cells)
            if value < COVERED
            if (near := {c for c in around(layout.size, cell) if board.cells[c] == COVERED}) - mines
        ]
        nothing, safe = (0, set()), set()
        compared = [pair for each in needs for pair in permutations((each, nothing))]
        for (more, own), (fewer, other) in [*compared, *(permutations(needs, 2) if pairs else ())]:
            if more - fewer == len(own - other):
                mines |= own - other
                safe |= other - own
    return board.status == "won"


@pytest.mark.parametrize("grade", Grade)
def test_a_graded_board_needs_its_grade_and_no_more(grade):
    for size, seed in [*((BEGINNER, seed) for seed in range(8)), (INTERMEDIATE, 0)]:
        layout = lay_mines(size, Mode.NO_GUESS, 40, seed, logic=grade)
        assert clears(layout, 40, pairs=False) == (grade is Grade.EASY)
        assert clears(layout, 40, pairs=True) == (grade is not Grade.HARD)
        assert oracle_solves(layout, 40)


def test_the_option():
    printed = minesweeper("generate", "--mode", "no-guess", "--logic", "hard", "--start", "5,5").out
    assert not clears(Layout.parse(printed), 40, pairs=True)
    refusal = minesweeper("generate", "--mode", "classic", "--logic", "easy")
    assert (refusal.status, "--logic" in refusal.err) == (2, True)


def test_a_graded_game_is_practice_and_comes_back_with_its_grade(database):
    session = Session(Account.at_terminal(database, "Ada"), GameRequest(logic=Grade.HARD))
    session.play(Action.OPEN, 40)
    assert not session.game.rules.may_be_ranked
    assert session.close(5)
    later = Session(Account.at_terminal(database, "Ada"), GameRequest())
    assert (later.game.uid, later.game.record.logic) == (session.game.uid, Grade.HARD)
    later.flush(5)
    later.new_game()
    assert later.game.record.logic is Grade.HARD
    assert later.close(5)
