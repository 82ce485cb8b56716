import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_textual.engine import BoardSize, Layout
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.solver import ContradictionError, Position, best_move, mine_probabilities
from minesweeper_textual.solver.knowledge import Knowledge
from minesweeper_textual.solver.odds import Odds
from tests.support.games import EXPERT
from tests.support.oracle import oracle_odds, stuck_positions
from tests.support.strategies import fitting_layouts, positions


@settings(max_examples=300)
@given(positions())
def test_odds_match_brute_force(position):
    fitting, width = fitting_layouts(position), position.size.width
    expected = {
        divmod(cell, width): sum(cell in mines for mines in fitting) / len(fitting)
        for cell, shown in enumerate(position.cells)
        if shown >= COVERED
    }
    odds = mine_probabilities(position)
    assert odds.exact
    assert odds == expected


@settings(max_examples=300)
@given(positions(), st.integers(0, 24), st.integers(0, 4), st.integers(0, 5))
def test_a_position_is_refused_exactly_when_no_layout_fits(position, cell, number, mines):
    size, cells = position.size, bytearray(position.cells)
    cells[cell % size.area] = number
    changed = Position(BoardSize(size.width, size.height, mines % size.area), bytes(cells))
    if fitting_layouts(changed):
        assert sum(mine_probabilities(changed).values()) == pytest.approx(changed.size.mines)
    else:
        with pytest.raises(ContradictionError):
            mine_probabilities(changed)


@given(positions(), st.randoms(use_true_random=True))
def test_the_risk_of_a_chord_matches_brute_force(position, dice):
    odds, fitting = Odds.of(position), fitting_layouts(position)
    covered = list(odds.risks())
    if cells := dice.sample(covered, min(3, len(covered))):
        fatal = sum(not mines.isdisjoint(cells) for mines in fitting)
        assert odds.risk_of_opening(cells) == pytest.approx(fatal / len(fitting))


@settings(max_examples=300)
@given(positions())
def test_the_pair_rule_is_sound(position):
    knowledge = Knowledge.of(position)
    knowledge.deduce_from_pairs()
    for mines in fitting_layouts(position):
        assert mines.issuperset(knowledge.lanes.cells(knowledge.mines))
        assert mines.isdisjoint(knowledge.lanes.cells(knowledge.safe))


def test_odds_match_ms_toollib_on_expert():
    for position in stuck_positions(EXPERT, 60):
        theirs, ours = oracle_odds(position), mine_probabilities(position)
        assert ours == pytest.approx({(row, col): theirs[row][col] for row, col in ours}, abs=1e-9)


def test_contradictions_name_a_number_or_the_total():
    with pytest.raises(ContradictionError, match="the 4 at row 1, column 1"):
        mine_probabilities(Position.parse("4#\n##", mines=3))
    with pytest.raises(ContradictionError, match="mine total of 2"):
        mine_probabilities(Position.parse("1#\n##", mines=2))


@pytest.mark.parametrize(("side", "spacing"), [(41, 2), (200, 4)])
def test_past_the_work_limit_odds_are_estimates_that_claim_nothing_false(side, spacing):
    size = BoardSize(side, side, side * side // 4)
    layout = Layout.random(size, (0, 0), seed=1)
    lattice = {
        row * side + col + step
        for row in range(1, side, spacing)
        for col in range(1, side - 1, spacing)
        for step in range(1 + (spacing > 2))
    } - layout.mines
    cells = bytes(layout.numbers[cell] if cell in lattice else COVERED for cell in range(size.area))
    position = Position(size, cells)
    odds = mine_probabilities(position)
    assert not odds.exact
    assert sum(odds.values()) == pytest.approx(size.mines, rel=0.05)
    for (row, col), risk in odds.items():
        assert risk != (row * side + col not in layout.mines)
    assert best_move(position) in odds
