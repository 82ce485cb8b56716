from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_textual.engine import BoardSize, InputError, Layout
from minesweeper_textual.engine.layout import most_mines_with_opening
from tests.support.games import BEGINNER
from tests.support.strategies import around, layouts


@given(layouts(side=9, most_mines=80), st.integers(0, 80), st.integers(0, 2**64), st.booleans())
def test_exactly_that_many_mines_and_none_where_promised(sample, start, seed, opening):
    size, start = sample.size, start % sample.size.area
    opening = opening and size.mines <= most_mines_with_opening(size)
    layout = Layout.random(size, divmod(start, size.width), seed=seed, opening=opening)
    assert len(layout.mines) == size.mines
    assert layout.mines.isdisjoint([start, *(around(size, start) if opening else [])])


def test_every_layout_is_equally_likely():
    size = BoardSize(3, 2, 2)
    seen = Counter(Layout.random(size, (0, 1), seed=s, opening=False) for s in range(10_000))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in seen.values())
    assert len(seen) == 10
    assert chi_squared < 27.9  # nine degrees of freedom, at 0.1%


def test_a_seed_gives_the_same_board_on_every_python():
    assert sorted(Layout.random(BEGINNER, (4, 4), seed=1).mines) == [
        9,
        10,
        14,
        20,
        38,
        43,
        58,
        64,
        67,
        70,
    ]


@pytest.mark.parametrize(
    ("size", "limit"),
    [
        ((0, 5, 1), "1 to 255"),
        ((5, 256, 1), "1 to 255"),
        ((3, 3, 9), "0 to 8"),
        ((3, 3, -1), "0 to 8"),
    ],
)
def test_impossible_sizes_state_the_limit(size, limit):
    with pytest.raises(InputError, match=limit):
        BoardSize(*size)


@given(layouts())
def test_text_round_trips(layout):
    assert Layout.parse(str(layout)) == layout
