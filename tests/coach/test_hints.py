from itertools import combinations
from textwrap import wrap

import pytest
from hypothesis import assume, given, settings

from minesweeper_textual.coach.hints import Coach, HintKind
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.language import hints
from minesweeper_textual.solver import Position
from minesweeper_textual.solver.generator import lay_mines
from tests.support.games import EXPERT
from tests.support.strategies import around, fitting_layouts, positions


def outcomes_allowed_by(hint, position):
    """Whether the cell may be a mine, judging by nothing but what the hint cites."""
    size, cells = position.size, position.cells
    numbers = [(set(around(size, number)), cells[number]) for number in hint.numbers]
    touched = {hint.cell}.union(*(near for near, _ in numbers))
    unknown = {cell for cell in range(size.area) if cells[cell] >= COVERED} - hint.settled
    local, elsewhere = unknown & touched, len(unknown - touched)
    return {
        hint.cell in mines
        for count in range(len(local) + 1)
        if not hint.uses_counter or 0 <= size.mines - len(hint.settled) - count <= elsewhere
        for mines in map(hint.settled.union, combinations(local, count))
        if all(len(near & mines) == value for near, value in numbers)
    }


@settings(max_examples=400)
@given(positions())
def test_what_a_hint_cites_forces_its_conclusion(position):
    coach, fitting = Coach(position), fitting_layouts(position)
    assume(len(coach.odds.risks()) <= 14 and not coach.odds.is_finished)
    hint = coach.hint(near=0)
    if hint.kind is HintKind.GUESS:
        assert all(any(cell in mines for mines in fitting) for cell in coach.odds.risks())
        return
    assert hint.kind is HintKind.WRONG_FLAG or all(position.cells[m] == FLAG for m in hint.settled)
    proved = coach.odds.safe_cells() + coach.odds.mine_cells()
    for each in [hint, *map(coach.explain, proved)]:
        assert all(each.settled | each.derived <= mines for mines in fitting)
        assert outcomes_allowed_by(each, position) == {each.kind is HintKind.MINE}


@pytest.mark.parametrize(
    ("grid", "mines", "words"),
    [
        ("1F#\n11#\n..#", 1, "This 1 already touches a mine, so its other neighbours are safe."),
        ("1#1#", 1, "A marked 1 has only 1 covered neighbour: a mine. The 1 beside"),
        ("#####\n11211", 2, "1-2-1 pattern"),
        ("####\n1221", 2, "1-2-2-1 pattern"),
        ("#####\n11111", 2, "1-1 pattern"),
        ("1F##", 1, "Mine counter: 1 - 1 found = 0 left"),
        ("#1##", 1, "Mine counter: 1 - 0 found = 1 left. The marked numbers need all 1"),
        ("##\n11", 1, "a guess is needed. This one has a 50% risk"),
        ("F.1#", 1, "The flag at row 1, column 1 is wrong."),
    ],
)
def test_wording(grid, mines, words):
    position = Position.parse(grid, mines)
    assert words in hints.without_marks(Coach(position).hint(near=2))


def test_the_nearer_of_two_equal_deductions_is_chosen():
    coach = Coach(Position.parse("#.1#1.#", mines=1))
    assert (coach.hint(near=1).cell, coach.hint(near=5).cell) == (0, 6)


@pytest.mark.parametrize("uses_flags", [True, False])
def test_hints_alone_win_no_guess_boards_and_fit_three_lines(uses_flags):
    for seed in range(3):
        board = Board(EXPERT, lay_mines(EXPERT, Mode.NO_GUESS, 93, seed))
        board.apply(Move(Action.OPEN, 93))
        explained, near = set(), 93
        while not board.is_over:
            hint = Coach(board.position, explained).hint(near)
            near = hint.cell
            assert len(wrap(f"{hints.headline(hint)} {hints.reason(hint)}", 78)) <= 3
            if hint.kind is HintKind.SAFE:
                board.apply(Move(Action.OPEN, near))
            else:
                assert (hint.kind, near in explained) == (HintKind.MINE, False)
                explained.add(near)
            for mine in (hint.derived | explained) if uses_flags else ():
                if board.cells[mine] == COVERED and not board.is_over:
                    board.apply(Move(Action.FLAG, mine))
        assert board.status == "won"
