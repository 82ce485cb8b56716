"""Cups, with the database's clock stepped by hand."""

import csv
import os
from datetime import timedelta
from io import StringIO
from pathlib import Path
from unittest.mock import patch

import pytest

from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.hosting.web.spectators import _leaders
from minesweeper_textual.language.races import racer_lines, time_span
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.races import Phase, Stage
from minesweeper_textual.storage import races
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.values import Listing
from tests.support.commands import json_from, minesweeper
from tests.support.games import EXPERT
from tests.support.races import host_of, open_round, race_with, run, save_run, take_run
from tests.support.sessions import locked

SECOND, MINUTE, DAY = 1000, 60_000, 86_400_000


@pytest.fixture(autouse=True)
def step(monkeypatch):
    now = [1_800_000_000_000]
    monkeypatch.setattr(races, "now_ms", lambda _: now[0])

    def step(time_ms):
        now[0] += time_ms

    return step


def club_of(database, name):
    return Club.of(Account.at_terminal(database, name))


def table(database, code):
    lines = racer_lines(host_of(database).state(code))
    return [(each.place, each.name, each.points, each.figure) for each in lines]


def test_a_whole_cup(any_database, step):
    database = any_database
    code = race_with(database, "Ada", "Bo", "Cy", rounds=2, minutes=1, days=7)
    with pytest.raises(InputError, match="Nobody starts"):
        host_of(database).start_round(code)
    assert take_run(database, code, "Ada", 2) is None  # Boards are taken in order.
    assert take_run(database, code, "Stranger", 1) is None
    first = run(database, code, "Ada", time_ms=9000).record
    assert take_run(database, code, "Ada", 1) is None

    step(3 * DAY)
    late = run(database, code, "Bo", time_ms=8000).record
    assert (late.layout, late.time_ms) == (first.layout, 0)
    assert run(database, code, "Bo", 0, then_mine=True).record.layout != first.layout
    assert table(database, code) == [
        (1, "Bo", "3 pts", "68.000"),
        (2, "Ada", "1 pt", "1 left"),
        (None, "Cy", "", "2 left"),
    ]

    step(4 * DAY - 1)
    run(database, code, "Ada", 0)
    assert host_of(database).state(code).phase is Phase.OPEN
    step(30 * DAY)
    assert take_run(database, code, "Cy", 1) is None
    with pytest.raises(InputError, match="has finished"):
        club_of(database, "Di").races.join(code)
    [cup] = Club(database).races.listed()  # A page, which has no player, settles it too.
    assert (cup.stage, cup.winners, cup.entrants) == (Stage.FINISHED, ("Bo",), 3)
    assert cup.ends_at - cup.made_at == timedelta(7)
    assert table(database, code) == [(1, "Bo", "3 pts", "68.000"), (2, "Ada", "2 pts", "69.000")]
    ada = club_of(database, "Ada")
    assert ada.races.ended_record(code, 1, ada.viewer_id).layout == first.layout
    for _ in range(2):
        own = ada.games.page(Listing(), 0).entries
        assert [(each.result, each.ranked) for each in own] == [
            ("abandoned", False),
            ("won", False),
        ]
    assert len(ada.games.ids(Listing(), 9, own=False)) == 4


def test_nothing_of_a_board_can_be_read_until_the_close(database, step):
    code = race_with(database, "Ada", rounds=2, days=1)
    run(database, code, "Ada"), run(database, code, "Ada", 0, then_mine=True)
    ada = club_of(database, "Ada")
    step(DAY - 1)
    assert json_from("history") == _leaders(ada.races.state(code)) == []
    assert [ada.races.ended_record(code, n, ada.viewer_id) for n in (1, 2)] == [None, None]
    step(1)
    assert sorted(game["result"] for game in json_from("history")) == ["lost", "won"]
    assert len(_leaders(ada.races.state(code))) == 1


def test_nothing_stops_a_clock_and_the_limit_uses_the_board_up(any_database, step):
    database = any_database
    code = race_with(database, "Ada", size=EXPERT, rounds=2, minutes=1, days=1)
    first = run(database, code, "Ada", 5).record
    step(20 * SECOND)
    assert club_of(database, "Ada").races.awaiting() == code
    back = take_run(database, code, "Ada").record
    assert (len(back.moves), back.time_ms) == (6, 20 * SECOND)
    step(MINUTE)
    assert club_of(database, "Ada").races.awaiting() is None
    assert table(database, code) == [(1, "Ada", "1 pt", "1 left")]
    assert take_run(database, code, "Ada", 1) is None
    assert take_run(database, code, "Ada").record.layout != first.layout


def test_a_win_counts_if_it_came_before_the_close_however_late_it_is_stored(database, step):
    code = race_with(database, "Ada", "Bo", rounds=1, days=1)
    step(DAY - 10 * SECOND)
    ada, bo = (take_run(database, code, name) for name in ("Ada", "Bo"))
    step(MINUTE)
    assert host_of(database).state(code).winners == ("Ada", "Bo")
    save_run(database, ada, time_ms=11 * SECOND)
    save_run(database, bo, time_ms=9 * SECOND)
    assert table(database, code) == [(1, "Bo", "2 pts", "9.000"), (2, "Ada", "1 pt", "300.000")]
    assert sorted(game["result"] for game in json_from("history")) == ["abandoned", "won"]


def test_standings_are_final_while_the_database_is_locked(database, database_file, step):
    code = race_with(database, "Ada", days=1)
    run(database, code, "Ada")
    step(DAY)
    impatient = Database(f"sqlite:///{database_file}", busy_seconds=0.01)
    with locked(database_file):
        state = Club(impatient).races.state(code)
    impatient.close()
    assert (state.phase, state.winners, state.is_unsettled) == (Phase.FINISHED, ("Ada",), True)
    assert len(json_from("history")) == 1


def test_ending_a_cup_early_scores_it_and_hiding_changes_its_winner(database):
    code = race_with(database, "Ada", "Bo", days=7)
    run(database, code, "Ada", time_ms=1000), run(database, code, "Bo", time_ms=2000)
    minesweeper("players", "hide", "Ada")
    assert take_run(database, code, "Ada", 2) is None
    minesweeper("race", "end", code)
    minesweeper("players", "hide", "Host")
    [cup] = json_from("race", "list")
    assert (cup["winner"], cup["players"], cup["maker"]) == ("Bo", 1, None)
    minesweeper("players", "show", "Ada")
    assert json_from("race", "list")[0]["winner"] == "Ada"


@pytest.mark.parametrize("players", [(), (0,), (1,), (0, 1)])
def test_linking_gives_no_second_try(any_database, players):
    database = any_database
    code = race_with(database, rounds=2, days=7)
    devices = [Account.of_visitor(database, key) for key in ("laptop", "phone")]
    for index, device in enumerate(devices):
        Club.of(device).races.join(code)
        if index in players:
            run(database, code, device)
    offer = devices[0].offer_link_code()
    if len(players) == 2:
        with pytest.raises(InputError, match="Link them after it"):
            devices[1].link(offer)
        host_of(database).finish(code)
        devices[1].link(offer)
        assert len(Club.of(devices[0]).games.page(Listing(), 0).entries) == 2
        return
    devices[1].link(offer)
    state = host_of(database).state(code)
    assert list(state.names) == [devices[0].id]
    assert state.turn_of(devices[0].id).number == 1 + len(players)


def test_the_commands(database, step):
    assert "No races yet" in minesweeper("race", "list").out
    race = race_with(database, "Ada", rounds=2)
    made = minesweeper("race", "new", "--days", 2, "--rounds", 2).out
    cup = made.split()[0]
    assert "race start" not in made
    open_round(database, race)
    club_of(database, "Ada").races.join(cup)
    run(database, cup, "Ada")
    listed = [(each["code"], each["kind"], each["state"]) for each in json_from("race", "list")]
    assert listed == [(cup, "cup", "open"), (race, "race", "running")]
    [row] = csv.DictReader(StringIO(minesweeper("race", "results", cup, "--format", "csv").out))
    assert (row["round_1_result"], row["boards_left"]) == ("won", "1")
    host = host_of(database)
    made_at = host.listed()[0].made_at
    minesweeper("race", "end", race)
    assert [each.code for each in host.listed(only_open=True)] == [cup]
    step(3 * DAY)
    assert [each.code for each in host.listed(finished_since=made_at + timedelta(1))] == [cup]
    assert host.listed(only_open=True) == []


@pytest.mark.parametrize("days", ["0", "-1", "61", "nan", "inf"])
def test_days_out_of_range_make_nothing(database, days):
    refusal = minesweeper("race", "new", "--days", days)
    assert (refusal.status, "A cup lasts" in refusal.err) == (2, True)
    assert json_from("race", "list") == []


def test_time_to_the_close_is_rounded_up():
    spans = [1, 61 * MINUTE, DAY + MINUTE, 7 * DAY - SECOND]
    assert list(map(time_span, spans)) == ["1 min", "1 h 1 min", "1 day 1 h", "7 days"]


def test_a_closed_cups_games_are_in_a_download_and_in_a_merge(database, database_file, step):
    code = race_with(database, "Ada", "Bo", rounds=1, minutes=1, days=1)
    for name in ("Ada", "Bo"):
        run(database, code, name, time_ms=9000)
    downloads = club_of(database, "Ada").downloads
    assert downloads.count() == 0
    step(2 * DAY)
    assert minesweeper("backup", "club.db").status == 0
    Path("own.db").write_bytes(downloads.own_file())
    for file, count in (("own.db", 1), ("club.db", 2)):
        with patch.dict(os.environ, MINESWEEPER_DATABASE_URL=f"sqlite:///merged-{file}"):
            assert minesweeper("import", file).status == 0
            assert len(json_from("history")) == count
