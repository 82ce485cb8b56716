"""The one-line hint, whose first sentence and lists are read by scripts."""

import re

import pytest
from hypothesis import assume, given, settings

from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.language.steps import in_one_line
from minesweeper_textual.solver import Position
from tests.support.strategies import fitting_layouts, positions


def hint(grid, mines, near=2):
    return in_one_line(Explainer(Position.parse(grid, mines)).next_move(near))


@pytest.mark.parametrize(
    ("grid", "mines", "first", "last"),
    [
        (
            "1#1#",
            1,
            "Row 1, column 4 is safe.",
            "Marked numbers: row 1, column 1; row 1, column 3. Marked mines: row 1, column 2.",
        ),
        ("##\n11", 1, "Guess row 1, column ", "50/50"),
        ("F.1#", 1, "The flag at row 1, column 1 is wrong.", "Marked numbers: row 1, column 2."),
    ],
)
def test_its_first_sentence_and_its_lists(grid, mines, first, last):
    line = hint(grid, mines)
    assert line.startswith(first)
    assert last in line


@settings(max_examples=200)
@given(positions())
def test_what_it_lists_is_true_in_every_layout_that_fits(position):
    def listed(name):
        places = re.findall(r"(\d+)\D+(\d+)", line.partition(f"Marked {name}: ")[2].split(".")[0])
        return {(int(row) - 1) * position.size.width + int(col) - 1 for row, col in places}

    explainer = Explainer(position)
    assume(not explainer.odds.is_finished)
    explanation, fitting = explainer.next_move(0), fitting_layouts(position)
    line = in_one_line(explanation)
    assert "\n" not in line
    assert line.count("Marked numbers") <= 1
    assert all(position.cells[cell] < COVERED for cell in listed("numbers"))
    assert all(listed("mines") <= mines for mines in fitting)
    assert line.startswith("Guess") == any(explanation.cell in mines for mines in fitting)


def test_the_nearer_of_two_equal_deductions_is_chosen():
    assert [hint("#.1#1.#", 1, near)[:15] for near in (1, 5)] == [
        "Row 1, column 1",
        "Row 1, column 7",
    ]
