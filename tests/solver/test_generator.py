from datetime import date

import pytest

from minesweeper_textual.engine import BoardSize, InputError
from minesweeper_textual.engine.geometry import neighbours
from minesweeper_textual.engine.lanes import lanes_for
from minesweeper_textual.engine.layout import Layout, Mode, cells_open_to_mines
from minesweeper_textual.engine.seeded_random import SeededRandom
from minesweeper_textual.formats.board_code import board_code_of
from minesweeper_textual.solver import generator
from minesweeper_textual.solver.generator import daily_record, lay_mines
from minesweeper_textual.solver.playout import Playout
from tests.support.games import BEGINNER, EXPERT, INTERMEDIATE
from tests.support.oracle import oracle_solves


@pytest.mark.parametrize(
    "size",
    [BEGINNER, EXPERT, BoardSize(30, 16, 170), BoardSize(9, 9, 35), BoardSize(30, 3, 15)],
    ids=str,
)
def test_logic_alone_wins_from_wherever_the_first_click_is(size):
    for seed, start in enumerate([0, size.width - 1, size.area // 2 + 3, size.area - 1]):
        layout = lay_mines(size, Mode.NO_GUESS, start, seed)
        assert layout == lay_mines(size, Mode.NO_GUESS, start, seed)
        assert layout.mines.isdisjoint([start, *neighbours(size)[start]])
        assert oracle_solves(layout, start)


def test_a_large_board():
    size = BoardSize(100, 100, 2000)
    layout = lay_mines(size, Mode.NO_GUESS, 5050, 1)
    assert Playout(size, lanes_for(size).set_of(layout.mines), 5050).follow_logic() is None


@pytest.mark.parametrize("size", [BEGINNER, INTERMEDIATE, EXPERT], ids=str)
def test_the_levels_are_unbiased_because_no_solvable_draw_is_passed_over(size):
    allowed = cells_open_to_mines(size, 0, opening=True)
    for seed in range(6):
        dice = SeededRandom(seed)
        draws = (Layout(size, frozenset(dice.sample(allowed, size.mines))) for _ in range(400))
        first_solvable = next(layout for layout in draws if oracle_solves(layout, 0))
        assert lay_mines(size, Mode.NO_GUESS, 0, seed) == first_solvable


def test_it_never_falls_back_to_an_ordinary_board(monkeypatch):
    monkeypatch.setattr(generator, "GIVE_UP_SECONDS", 0.2)
    with pytest.raises(InputError, match="fewer mines"):
        lay_mines(BoardSize(3, 2, 1), Mode.NO_GUESS, 0, 1)  # always a coin toss


@pytest.mark.parametrize(
    ("day", "code"),
    [
        ("2026-12-25", "ms1-EBAAKAAOCVH-Z9K9glTcq0lWF4nbludvJKgCfw"),
        ("2027-01-01", "ms1-EBAAKACPEeVxNXCCqpIfaUwwHnAvIFyZ63ztHg"),
        ("2027-06-15", "ms1-EBAAKADf-2LgzBtun3oUBo7tFyS4quZsV6G5"),
        ("2028-02-29", "ms1-EBAAKACbDic1y5Z_hG0LeqIwmvehXuJaLYwMvg"),
        ("2035-10-10", "ms1-EBAAKADoCMlU1jBT1WpgeOvVfMWgQbmlRbkAhg"),
    ],
)
def test_daily_boards_never_change(day, code):
    record = daily_record(date.fromisoformat(day))
    assert board_code_of(record) == code
    assert oracle_solves(record.layout, record.start)
