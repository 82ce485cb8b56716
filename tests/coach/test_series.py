"""A Sprint's puzzles, against brute force."""

from collections import Counter
from hashlib import sha256

import pytest

from minesweeper_textual.coach.series import SERIES, SIDE, Level, puzzle_at
from tests.support.sprints import SEED, is_solved_by, safe_by_brute_force

DEPTH = 40


def check(seed):
    puzzles = [puzzle_at(seed, index) for index in range(DEPTH)]
    for puzzle in puzzles:
        rows, accepted = str(puzzle.position).split(), {divmod(it, SIDE) for it in puzzle.safe}
        assert accepted == safe_by_brute_force(rows, puzzle.position.size.mines) != set(), rows
        assert safe_by_brute_force(rows) == (set() if puzzle.needs_counter else accepted), rows
        weakest = next((level for level in (1, 2, 3) if is_solved_by(rows, level)), None)
        assert weakest == (puzzle.level if puzzle.level <= Level.REDUCTION else None), rows
    levels = [puzzle.level for puzzle in puzzles]
    assert levels[:36] == sorted(levels[:36])
    assert (set(levels), min(levels[19:])) == (set(Level), Level.REDUCTION)
    assert len({puzzle.position for puzzle in puzzles}) == DEPTH


@pytest.mark.parametrize("seed", [SEED, 2, 2**64 - 1])
def test_the_accepted_cells_are_the_provable_ones_and_no_easier_rule_finds_one(seed):
    check(seed)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(100, 225, 25))
def test_so_they_are_in_5000_puzzles(first):
    for seed in range(first, first + 25):
        check(seed)


def test_no_side_of_the_board_is_the_place_to_look():
    puzzles = [puzzle_at(seed, index) for seed in (SEED, 2, 2**64 - 1) for index in range(DEPTH)]
    quarters = Counter((it.safe[0] < 32, it.safe[-1] % SIDE < 4) for it in puzzles)
    assert (len(quarters), min(quarters.values()) > 10) == (4, True)


def test_a_change_to_a_seeds_puzzles_needs_a_new_series():
    puzzles = [puzzle_at(SEED, index) for index in range(DEPTH)]
    text = repr([(str(it.position), it.position.size.mines, it.safe) for it in puzzles])
    assert (SERIES, sha256(text.encode()).hexdigest()[:16]) == (1, "5613ef91f1cb7822")
