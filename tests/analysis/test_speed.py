from dataclasses import replace

import pytest
from hypothesis import given

from minesweeper_textual.analysis.playback import steps_of
from minesweeper_textual.analysis.progress import Outcome, Progress
from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.speed import Waste, solved_over_time
from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.analysis.zini import zini
from minesweeper_textual.language.speed import advice
from tests.support.commands import json_from
from tests.support.games import NOON, SMALL, played_like_a_person, record_of, won
from tests.support.oracle import oracle_zini
from tests.support.services import ROOT
from tests.support.strategies import layouts


@given(layouts(side=9, most_mines=20))
def test_zini_matches_ms_toollib(layout):
    assert zini(layout) == oracle_zini(layout)


def test_a_pause_is_measured_against_the_players_own_pace():
    def review_of(*times):
        moves = (move._replace(time_ms=at) for move, at in zip(won().moves, times, strict=True))
        return Review(won(times[-1], moves=tuple(moves)))

    assert review_of(0, 4000, 8000, 13_000).speed.hesitations == []
    speed = review_of(0, 200, 400, 1600).speed
    assert [(each.cell, each.time_ms, each.lost_ms) for each in speed.hesitations] == [
        (19, 1600, 1000)
    ]
    assert advice(speed).startswith("Cut out 1 pause to save 1.0 s")


def test_wasted_clicks_by_kind():
    speed = Review(record_of(SMALL, "o0 o0 f0 c10 f16 f18 f18 f18 c10 o17 o19")).speed
    assert speed.wasted == {Waste.LEFT: 1, Waste.RIGHT: 1, Waste.CHORD: 1, Waste.UNUSED_FLAG: 2}
    assert (speed.clicks, speed.wasted_ms) == (11, 5000)


def timed(script, *times):
    record = record_of(SMALL, script)
    moves = (move._replace(time_ms=at) for move, at in zip(record.moves, times, strict=True))
    return Review(replace(record, moves=tuple(moves), time_ms=times[-1])).speed


def test_a_wasted_click_costs_no_more_than_the_pace():
    speed = timed("o0 o15 o17 o0 o19", 0, 200, 400, 5400, 5600)
    assert (speed.pace_ms, speed.wasted_ms) == (200, 200)


@pytest.mark.parametrize("slow_move", ["f18", "o19"])
def test_a_pause_before_a_move_that_one_number_proves_is_easy(slow_move):
    speed = timed(f"o0 o15 o17 {slow_move}", 0, 200, 400, 5400)
    assert (len(speed.hesitations), speed.easy_hesitations) == (1, 1)


@pytest.mark.parametrize("blunder", [0, 0.1])
def test_the_curve_ends_on_the_3bv_solved(blunder):
    record = played_like_a_person(seed=3, blunder=blunder)
    end = solved_over_time(record, steps_of(record))[-1]
    assert end == (record.time_ms, statistics_of(record).solved_bbbv)


def test_mastery_is_the_most_wins_in_any_hundred_games():
    results = ["lost"] * 50 + ["won", "won", "lost"] * 20 + ["lost"] * 90 + ["won"] * 25
    assert Progress([Outcome(1, NOON, each, False, 1) for each in results]).mastery == 40


def test_the_slow_expert_win_of_another_program():
    if not (path := ROOT.parent / "shared/replays/v1-gbk-name.rmv").exists():
        pytest.skip("the folder of other programs' replays is absent")
    review = json_from("review", path)
    lost = [each["lost_ms"] for each in review["hesitations"]]
    assert (review["zini"], lost) == (103, sorted(lost, reverse=True))
    assert 16 <= len(lost) <= 20
    assert review["wasted_clicks"] == sum(review["wasted_by_kind"].values()) > 0
