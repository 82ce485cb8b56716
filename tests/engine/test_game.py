import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_textual.engine import BoardSize, Game, InputError, Layout, Status
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import neighbours
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.stored import decode_record, encode_record
from minesweeper_textual.play.live_game import LiveGame
from tests.support.games import SMALL, record_of
from tests.support.strategies import around, layouts

ACTIONS = [Action.OPEN, Action.FLAG, Action.CHORD, Action.QUESTION, Action.UNDO, Action.PAUSE]
scripts = st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 35)), max_size=40)


def play(layout, script):
    game = LiveGame(Record(layout.size, Mode.CLASSIC, Origin.LAYOUT, layout))
    for action, cell in script:
        if game.board.can_undo if action is Action.UNDO else not game.board.is_over:
            game.play(action, cell % layout.size.area)
    game.pause()
    return game


@given(layouts(), scripts)
def test_replaying_a_stored_record_equals_the_live_game(layout, script):
    game = play(layout, script)
    restored = decode_record(encode_record(game.record))
    replayed = restored.replay()
    assert restored == game.record
    assert (replayed.cells, replayed.status) == (game.board.cells, game.board.status)


@given(layouts(), scripts)
def test_numbers_are_true_and_a_win_is_every_safe_cell_open(layout, script):
    board = play(layout, script).board
    opened = {cell for cell, shown in enumerate(board.cells) if shown < COVERED}
    for cell in opened:
        assert board.cells[cell] == len(layout.mines.intersection(around(layout.size, cell)))
    assert not opened & layout.mines
    if board.status is not Status.LOST:
        assert (board.status is Status.WON) == (len(opened | layout.mines) == layout.size.area)


@given(layouts(side=7))
def test_neighbour_table_matches_the_definition(layout):
    size = layout.size
    assert neighbours(size) == [tuple(around(size, cell)) for cell in range(size.area)]


def test_flood_leaves_flags_closed_and_a_chord_on_a_zero_finishes_it():
    game = Game(SMALL)
    game.flag(0, 4)
    game.open(0, 4)
    assert game.status is Status.READY
    game.open(0, 0)
    assert str(game.position) == "....F\n.....\n11211\n#####"
    game.flag(0, 4)
    game.chord(0, 3)
    assert str(game.position).startswith(".....")


@pytest.mark.parametrize(
    ("script", "bottom_row", "status"),
    [
        ("o0 c10", "#####", Status.PLAYING),
        ("o0 f16 c10", "1F###", Status.PLAYING),
        ("o0 f15 f16 c10", "FF###", Status.PLAYING),
        ("o0 f15 c11", "F#2##", Status.LOST),
        ("o0 f15 c11 u", "F####", Status.PLAYING),
        ("o0 o15 o17 o19", "1#2#1", Status.WON),
    ],
)
def test_chords_and_undo(script, bottom_row, status):
    board = record_of(SMALL, script).replay()
    assert (str(board.position).split()[-1], board.status) == (bottom_row, status)


def test_a_question_mark_is_no_flag():
    assert record_of(SMALL, "o0 f16").replay().cells[16] == FLAG
    board = record_of(SMALL, "o0 f16 q16 c10").replay()
    assert (board.cells[16], board.cells[15], board.mines_left) == (QUESTION, COVERED, 2)


def test_the_largest_board_floods_without_recursion():
    game = Game(Layout(BoardSize(255, 255, 1), frozenset({0})))
    game.open(254, 254)
    assert game.status is Status.WON


def test_illegal_moves_are_refused():
    game = Game(SMALL)
    with pytest.raises(InputError, match="off the board"):
        game.open(-1, 0)
    game.open(3, 1)
    with pytest.raises(InputError, match="over"):
        game.open(0, 0)
    board = Board(SMALL.size, SMALL)
    board.apply(Move(Action.OPEN, 0))
    with pytest.raises(InputError, match="no move to undo"):
        board.apply(Move(Action.UNDO))
