"""Times that a page reports, true or not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.record import Record
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.play.page_clock import PageClock
from minesweeper_textual.ui.terminal.page_input import page_events
from tests.support.games import SMALL


def timed(clicks):
    """A win of four clicks, each with the page's time and its arrival."""
    page, game = PageClock(), LiveGame(Record(SMALL.size, Mode.OPENING, layout=SMALL))
    for cell, (page_time, arrival) in zip((0, 15, 17, 19), clicks, strict=True):
        if page_time is not None:
            page.hear(page_time, 0.16, arrival)
        game.play(Action.OPEN, cell, moment=page.moment_of(arrival))
        page.is_held = game.is_running
    return [move.time_ms for move in game.board.moves], page.was_overruled


@pytest.mark.parametrize(
    ("clicks", "times", "is_overruled"),
    [
        ([(5, 100.5), (6, 101.1), (7, 102.2), (8, 103.1)], [0, 1000, 2000, 3000], False),
        ([(5, 100.1), (6, 101.1), (7, 102.9), (8, 104.0)], [0, 1000, 2000, 3000], False),
        ([(5, 100), (6, 101), (7, 102), (8, 163)], [0, 1000, 2000, 63000], True),  # it slept
        ([(None, 100), (None, 101), (None, 102), (None, 104)], [0, 1000, 2000, 4000], False),
    ],
)
def test_the_page_is_believed_within_a_second(clicks, times, is_overruled):
    assert timed(clicks) == (times, is_overruled)


@given(st.lists(st.floats(0, 30) | st.floats(0, 1e9), min_size=4, max_size=4))
def test_no_lie_gains_more_than_a_second_or_turns_time_back(claims):
    times, _ = timed(zip(claims, (100, 105, 110, 115), strict=True))
    assert times == sorted(times)
    assert 14_000 <= times[-1] <= 25_000


@pytest.mark.parametrize("fields", ["1;nan;0", "1;-5;0", "1;1e999;0", "x", "1;" + "9" * 400 + ";0"])
def test_an_absurd_time_is_ignored(fields):
    assert page_events(f"\x1b]7701;{fields}\x07") == []
