"""Hypothesis strategies, and the brute force that the solver is checked against."""

from itertools import combinations

from hypothesis import strategies as st

from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.engine.position import COVERED, FLAG, Position


def around(size, cell):
    row, col = divmod(cell, size.width)
    return [
        r * size.width + c
        for r in range(max(row - 1, 0), min(row + 2, size.height))
        for c in range(max(col - 1, 0), min(col + 2, size.width))
        if (r, c) != (row, col)
    ]


@st.composite
def layouts(draw, side=6, most_mines=35):
    width, height = draw(st.integers(1, side)), draw(st.integers(1, side))
    area = width * height
    mines = draw(st.frozensets(st.integers(0, area - 1), max_size=min(area - 1, most_mines)))
    return Layout(BoardSize(width, height, len(mines)), mines)


@st.composite
def positions(draw):
    """Any cells may be open, and any covered ones flagged, rightly or not."""
    layout = draw(layouts(side=5, most_mines=5))
    dice = draw(st.randoms(use_true_random=True))
    share = draw(st.sampled_from([0.2, 0.4, 0.7]))
    cells = [
        layout.numbers[cell]
        if cell not in layout.mines and dice.random() < share
        else dice.choice([COVERED] * 5 + [FLAG])
        for cell in range(layout.size.area)
    ]
    return Position(layout.size, bytes(cells))


def fitting_layouts(position):
    size, cells = position.size, position.cells
    covered = [cell for cell in range(size.area) if cells[cell] >= COVERED]
    numbers = [(set(around(size, c)), cells[c]) for c in range(size.area) if cells[c] < COVERED]
    return [
        set(mines)
        for mines in combinations(covered, size.mines)
        if all(len(near.intersection(mines)) == value for near, value in numbers)
    ]
