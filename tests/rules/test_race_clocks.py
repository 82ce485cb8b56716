"""What a racer gains from a slow link, and loses by a late start."""

from dataclasses import replace

import pytest

from minesweeper_textual.play.page_clock import PageClock
from minesweeper_textual.protocol import read_stamp
from minesweeper_textual.storage import races
from tests.support.races import host_of, let_pass, open_round, race_with, take_run


@pytest.mark.parametrize(("claimed_ms", "allowed"), [(0, 0), (160, 0.16), (500, 0.5), (900, 0.5)])
def test_a_claimed_round_trip_is_allowed_for_up_to_half_a_second(claimed_ms, allowed):
    clock, stamp = PageClock(), read_stamp(f"\x1b]7701;1;5000;{claimed_ms}\x07")
    clock.hear(stamp.page_time, stamp.round_trip, 100)
    clock.start_from_screen()
    clock.is_held = True
    clock.hear(stamp.page_time + 10, stamp.round_trip, 110)
    assert clock.moment_of(110) == pytest.approx(110 - allowed)


@pytest.fixture
def code(database, monkeypatch):
    """Of a race of one minute, whose round has just opened. The database's clock stands still."""
    now_ms = database.read(races.now_ms)
    monkeypatch.setattr(races, "now_ms", lambda _: now_ms)
    open_round(database, code := race_with(database, "Ada", minutes=1))
    return code


@pytest.mark.parametrize(("late_ms", "on_the_clock_ms"), [(2000, 0), (3000, 0), (5000, 2000)])
def test_a_start_up_to_three_seconds_late_costs_nothing(database, code, late_ms, on_the_clock_ms):
    let_pass(database, late_ms)
    assert take_run(database, code, "Ada").record.time_ms == on_the_clock_ms


def test_a_late_starter_has_the_whole_limit_and_a_second_to_hand_in(database, code):
    let_pass(database, 3000)
    take_run(database, code, "Ada")
    state = host_of(database).state(code)
    moments = (replace(state, since_opening_ms=each) for each in (63_000, 64_000, 64_001))
    assert [each.is_overdue for each in moments] == [False, False, True]
