from collections import defaultdict
from functools import cache

import pytest
from hypothesis import assume, given

from minesweeper_textual.engine import Game, InputError, Status
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.solver import Position, best_move, mine_probabilities
from minesweeper_textual.solver.autoplay import solver_wins, wilson_interval
from minesweeper_textual.solver.generator import lay_mines
from tests.support.games import BEGINNER, INTERMEDIATE
from tests.support.strategies import around, fitting_layouts, positions


@given(positions())
def test_endgame_guesses_are_perfect(position):
    layouts = frozenset(map(frozenset, fitting_layouts(position)))
    odds = mine_probabilities(position)
    assume(1 < len(layouts) <= 24 and min(odds.values()) > 0 and min(position.cells) < COVERED)
    covered = [row * position.size.width + col for row, col in odds]

    def split(layouts, cell):
        by_number = defaultdict(set)
        for mines in layouts:
            if cell not in mines:
                by_number[len(mines.intersection(around(position.size, cell)))].add(mines)
        return [frozenset(part) for part in by_number.values()]

    @cache
    def wins(layouts):
        options = (split(layouts, cell) for cell in covered)
        return max([1, *(sum(map(wins, parts)) for parts in options if parts != [layouts])])

    row, col = best_move(position)
    assert sum(map(wins, split(layouts, row * position.size.width + col))) == wins(layouts)


def test_an_unavoidable_coin_toss_is_taken_before_a_safer_cell():
    position = Position.parse("\n".join(row + "#" * 12 for row in ("###", "13#", ".12")), mines=9)
    assert 0 < min(mine_probabilities(position).values()) < 0.2
    assert best_move(position) in [(0, 0), (0, 1)]


def test_best_move_takes_no_flag_for_a_fact():
    assert best_move(Position.parse("F.1#", mines=1)) == (0, 0)


def test_a_finished_position_has_no_move():
    with pytest.raises(InputError, match="nothing left"):
        best_move(Position.parse("1#", mines=1))


def test_autoplay_plays_just_as_best_move_does():
    results = []
    for seed in range(40):
        layout = lay_mines(INTERMEDIATE, Mode.CLASSIC, 0, seed)
        game = Game(layout)
        while game.status in (Status.READY, Status.PLAYING):
            game.open(*best_move(game.position))
        results.append(game.status is Status.WON)
        assert solver_wins(layout, 0) == results[-1]
    assert set(results) == {True, False}


def test_beginner_win_rate_is_near_the_record():
    wins = sum(solver_wins(lay_mines(BEGINNER, Mode.CLASSIC, 0, seed), 0) for seed in range(1500))
    low, high = wilson_interval(wins, 1500)
    assert low < 0.9169 < high


def test_wilson_interval():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
