"""Each step is checked by brute force, from only what it and the steps before it show."""

import re
from itertools import product
from random import Random
from textwrap import wrap

import pytest
from hypothesis import assume, given, settings

from minesweeper_textual.coach.examples import TUTORIAL_LAYOUT, TUTORIAL_MOVES, example_of
from minesweeper_textual.coach.exercises import Puzzle, fresh_exercise
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.steps import Kind
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.formats.board_code import decode_board_code
from minesweeper_textual.language import steps
from minesweeper_textual.solver import Position
from minesweeper_textual.solver.knowledge import Knowledge
from tests.support.hints import hints_to_the_end
from tests.support.strategies import around, fitting_layouts, positions


def possible(position, known, numbers, *, counts, about=()):
    """Every way to fill the cells beside some numbers, and ``about``, that fits ``known``."""
    size, cells = position.size, position.cells
    unknown = {cell for cell in range(size.area) if cells[cell] >= COVERED} - known.keys()
    local = unknown & set(about).union(*(around(size, number) for number in numbers))
    ways = [dict(known)]
    for group in [*([number] for number in numbers), []]:
        fresh = sorted((set(around(size, *group)) if group else local) & local - ways[0].keys())
        ways = [
            way | dict(zip(fresh, filling, strict=True))
            for way in ways
            for filling in product((False, True), repeat=len(fresh))
        ]
        for number in group:
            near = around(size, number)
            ways = [way for way in ways if sum(way.get(c, 0) for c in near) == cells[number]]
        if not ways:
            return []
    spare = len(unknown - local)
    return [way for way in ways if not counts or 0 <= size.mines - sum(way.values()) <= spare]


def check(explanation):
    position, counted, is_refuted = explanation.position, [], False
    for index, step in enumerate(explanation.steps):
        known = dict.fromkeys(explanation.trusted_flags, True) | explanation.known_before(index)
        known |= explanation.supposed_before(index)
        numbers = [each.number for each in step.numbers]
        counted = [*counted, *numbers] if step.kind in (Kind.GROUPS, Kind.COUNT) else []
        for number, need, _ in () if step.kind is Kind.FILLED else step.numbers:
            drawn = sum(known.get(cell, 0) for cell in around(position.size, number))
            assert need == position.cells[number] - drawn
        if step.sums:
            assert step.sums.left == position.size.mines - sum(known.values())
        if step.kind is Kind.SUPPOSITION:
            supposition, is_refuted = step.found, False
        elif step.kind is Kind.REFUTATION:
            assert is_refuted
            assert step.found == {cell: not is_mine for cell, is_mine in supposition.items()}
        elif step.kind is Kind.BROKEN or (step.kind is Kind.COUNT and not step.found):
            is_refuted = not possible(position, known, counted or numbers, counts=bool(step.sums))
        else:
            for cell, is_mine in step.found.items():
                beside = [each for each in numbers if cell in around(position.size, each)]
                cited = beside if step.kind is Kind.FILLED else counted or numbers
                ways = possible(position, known, cited, counts=bool(step.sums), about=[cell])
                assert {way[cell] for way in ways} == {is_mine}
    assert explanation.cell in explanation.steps[-1].found


@settings(max_examples=300)
@given(positions())
def test_every_step_follows_from_what_is_shown(position):
    explainer, fitting = Explainer(position), fitting_layouts(position)
    for cell in explainer.odds.safe_cells() + explainer.odds.mine_cells():
        check(explanation := explainer.of(cell))
        assert all(explanation.trusted_flags <= mines for mines in fitting)
    assume(not explainer.odds.is_finished)
    if (hint := explainer.next_move(near=0)).steps[0].guess:
        assert all(any(cell in mines for mines in fitting) for cell in explainer.odds.risks())
    else:
        assert not any(hint.cell in mines for mines in fitting)


@pytest.mark.parametrize("flags", [False, True])
@pytest.mark.parametrize(
    "code",
    [
        "ms1-EBAAKACIDLQqEZZwlBBrITlvLo8_W7TTi-UzIA",
        "ms1-EBAAKACICTGrFIMr3KhqDGyY7n7epIIYK1YioQ",
        "ms1-EBAAKACIDigZZFm3j6XI-zCNAB2uf-SZnCSp4Q",
    ],
)
def test_hints_alone_win_in_sound_short_steps(code, flags):
    for explanation in hints_to_the_end(*decode_board_code(code), flags=flags):
        check(explanation)
        position = explanation.position
        for index, step in enumerate(explanation.steps):
            assert len(step.numbers) <= 4 or step.kind is Kind.FILLED
            sentence = steps.sentence(explanation, index)
            assert len(wrap(f"1/2 {sentence} {steps.headline(explanation)}", 78)) <= 3
            if step.kind is Kind.TALLY:
                counter = position.size.mines - position.cells.count(FLAG)
                assert re.match(f"The counter reads {counter}\\b", sentence)


@pytest.mark.parametrize(
    ("grid", "mines", "words"),
    [
        ("1#1#", 1, "A is 1, and only one cell around it can hold a mine"),
        ("###/###/232/1F1/111", 4, "for B, 3 less 1 known is 2"),
        ("F1#F#", 1, "The flag at row 1, column 4 is wrong."),
        ("#1##", 1, "That is every mine that is left"),
        ("##/11", 1, "No later move can settle this 50/50"),
    ],
)
def test_wording(grid, mines, words):
    explanation = Explainer(Position.parse(grid.replace("/", "\n"), mines)).next_move(near=2)
    assert words in " ".join(steps.in_lines(explanation))


@pytest.mark.parametrize("pattern", Pattern)
def test_a_lesson_shows_its_pattern_and_its_exercises_need_it(pattern):
    assert example_of(pattern)[1].pattern is pattern
    random = Random(1)
    fresh = {each.position: each for each in (fresh_exercise(pattern, random) for _ in range(20))}
    assert len(fresh) >= 16
    for position, exercise in fresh.items():
        explainer = Explainer(position)
        explanation = explainer.next_move(near=0)
        is_single = pattern in (Pattern.ONE_NUMBER, Pattern.CORNER)
        assert bool(Knowledge.of(position).safe) == is_single
        assert explanation.pattern is pattern
        if pattern in (Pattern.FIFTY_FIFTY, Pattern.GUESS):
            assert 0 < len(Puzzle.of(exercise).answers) < len(explainer.odds.risks())
        else:
            check(explanation)


def test_the_tutorial_can_be_finished_by_single_numbers():
    board = Board(TUTORIAL_LAYOUT.size, TUTORIAL_LAYOUT)
    assert all(board.apply(move) and not board.is_over for move, _ in TUTORIAL_MOVES)
    used = {each.pattern for each in hints_to_the_end(TUTORIAL_LAYOUT, 0)}
    assert used <= {Pattern.ONE_NUMBER, Pattern.CORNER}


def test_a_pair_gives_its_safe_cell_as_soon_as_its_mine():
    [step] = Explainer(Position.parse("#####\n11211", 2)).next_move(0).steps
    assert (step.safe, step.mines) == ((0,), (3,))
