import csv
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.club.club import Club
from minesweeper_textual.codes import race_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.language.races import racer_lines
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.races import Participation, Phase, RacePlan
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.standings import Run, placings, standings
from minesweeper_textual.rules.streaks import Totals
from minesweeper_textual.storage import history, rankings
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.values import Listing, Ranking
from tests.support.commands import json_from, minesweeper
from tests.support.games import BEGINNER, EXPERT, log_in_as
from tests.support.oracle import oracle_solves
from tests.support.races import host_of, let_pass, open_round, race_with, run, save_run, take_run
from tests.support.sessions import locked


def races_of(database, name):
    return Club.of(Account.at_terminal(database, name)).races


def table(database, code):
    state = host_of(database).state(code)
    return [(each.rank, state.names[each.player_id], each.points) for each in state.standings]


def test_a_whole_race(any_database):
    database = any_database
    code = race_with(database, "Ada", "Bo", "Cy", size=EXPERT, rounds=2)
    host_of(database).start_round(code)
    assert take_run(database, code, "Ada") is None  # nothing to learn in the countdown
    let_pass(database, 4000)
    first = run(database, code, "Ada", time_ms=9000).record
    assert run(database, code, "Bo", 30, then_mine=True).record.layout == first.layout
    assert oracle_solves(first.layout, first.start)
    races_of(database, "Di").join(code)
    assert take_run(database, code, "Di") is None
    run(database, code, "Cy", time_ms=8000)
    assert table(database, code) == [(1, "Cy", 3), (2, "Ada", 2), (3, "Bo", 1), (None, "Di", 0)]

    races_of(database, "Bo").change_seat(code, Participation.LEFT)
    open_round(database, code)
    assert run(database, code, "Ada", time_ms=5000).record.layout != first.layout
    run(database, code, "Cy", time_ms=7000)
    run(database, code, "Di", 1, then_mine=True)
    assert table(database, code) == [(1, "Ada", 5), (2, "Cy", 5), (3, "Bo", 1), (3, "Di", 1)]
    with pytest.raises(InputError, match="has finished"):
        races_of(database, "Ed").join(code)

    ada = Account.at_terminal(database, "Ada")
    games = Club.of(ada).games.page(Listing(), 0).entries
    assert [(each.origin, each.result, each.ranked) for each in games] == [
        ("race", "won", False)
    ] * 2
    assert first.layout in [Club.of(ada).games.get(each.id).record.layout for each in games]
    assert database.read(rankings.ranked_wins, Ranking(), 9) == []
    assert ada.read(rankings.totals, Leaderboard.of(first)) == Totals()


def test_nothing_of_a_round_can_be_read_until_it_ends(database):
    code = race_with(database, "Ada", "Bo")
    open_round(database, code)
    run(database, code, "Ada", 0, then_mine=True)
    ada = Account.at_terminal(database, "Ada")
    assert json_from("history") == []
    assert Club.of(ada).races.ended_record(code, 1, ada.id) is None
    assert take_run(database, code, "Ada") is None
    assert [line["rounds"] for line in json_from("race", "results", code)] == [[], []]
    run(database, code, "Bo")
    assert len(json_from("history")) == 2


def test_the_clock_runs_while_a_player_is_away_and_the_limit_ends_the_round(any_database):
    database = any_database
    code = race_with(database, "Ada", "Bo", size=EXPERT, minutes=1)
    open_round(database, code)
    assert run(database, code, "Ada", 5, time_ms=0).record.time_ms < 1000
    let_pass(database, 20_000)
    back = take_run(database, code, "Ada").record
    assert (len(back.moves), back.time_ms >= 20_000) == (6, True)
    assert take_run(database, code, "Bo").record.time_ms >= 17_000
    assert host_of(database).state(code).phase is Phase.RUNNING
    let_pass(database, 45_000)
    with ThreadPoolExecutor(4) as pool:
        phases = set(pool.map(lambda _: host_of(database).state(code).phase, range(4)))
    games = database.read(history.ended_games, None, 9)
    assert phases == {Phase.WAITING}
    assert [(each.result, each.time_ms) for each in games] == [("abandoned", 60_000)] * 2


def test_someone_who_never_begins_is_waited_for_only_briefly(database):
    code = race_with(database, "Ada", "Bo")
    open_round(database, code)
    run(database, code, "Ada")
    assert host_of(database).state(code).is_live
    let_pass(database, 31_000)
    assert table(database, code) == [(1, "Ada", 1), (None, "Bo", 0)]


def test_a_second_window_takes_over_but_a_mine_counts_in_either(database):
    code = race_with(database, "Ada", "Bo", size=EXPERT)
    open_round(database, code)
    ada = races_of(database, "Ada")
    first, second = take_run(database, code, "Ada"), take_run(database, code, "Ada")
    save_run(database, first)
    assert [run.result for run in ada.state(code).live_runs] == [None, None]
    save_run(database, first, 1, then_mine=True)
    save_run(database, second)
    assert [run.result for run in ada.state(code).live_runs] == [Result.LOST, None]


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_result_reached_in_time_counts_however_late_it_is_written(any_database, rounds):
    database = any_database
    code = race_with(database, "Ada", "Bo", size=EXPERT, rounds=rounds, minutes=1)
    open_round(database, code)
    late = take_run(database, code, "Ada")
    run(database, code, "Bo", 20)
    let_pass(database, 70_000)
    assert table(database, code) == [(1, "Bo", 2), (2, "Ada", 1)]
    for _ in range(2):
        save_run(database, late, time_ms=9000)
    assert table(database, code) == [(1, "Ada", 2), (2, "Bo", 1)]
    games = database.read(history.ended_games, None, 9)
    assert sorted((each.player, each.result, each.time_ms) for each in games) == [
        ("Ada", "won", 9000),
        ("Bo", "abandoned", 60_000),
    ]


def test_ending_a_race_drops_the_round_under_way(any_database):
    database = any_database
    code = race_with(database, "Ada", "Bo", "Cy", size=EXPERT)
    open_round(database, code)
    for name, time_ms in (("Ada", 5000), ("Bo", 6000), ("Cy", 7000)):
        run(database, code, name, time_ms=time_ms)
    promised = table(database, code)
    open_round(database, code)
    run(database, code, "Bo", time_ms=2000)
    run(database, code, "Ada", 1)
    host_of(database).finish(code)
    assert table(database, code) == promised == [(1, "Ada", 3), (2, "Bo", 2), (3, "Cy", 1)]
    assert len(database.read(history.ended_games, None, 9)) == 5


def test_a_tie_shows_the_total_time_and_someone_who_never_played_has_no_place(database):
    code = race_with(database, "Ada", "Bo", size=EXPERT)
    for ada_ms, bo_ms in ((5000, 6000), (9000, 7000)):
        open_round(database, code)
        run(database, code, "Ada", time_ms=ada_ms)
        run(database, code, "Bo", time_ms=bo_ms)
        host_of(database).state(code)
    races_of(database, "Cy").join(code)
    assert [(each.place, each.points) for each in racer_lines(host_of(database).state(code))] == [
        (1, "3 pts, total 13.000"),
        (2, "3 pts, total 14.000"),
        (None, ""),
    ]
    assert minesweeper("race", "results", code).out.splitlines()[-1].split()[:2] == ["-", "Cy"]


def test_a_hidden_player_may_not_join(database):
    code, rude = race_with(database), Account.at_terminal(database, "Rude")
    rude.register()
    minesweeper("players", "hide", "Rude")
    with pytest.raises(InputError, match="hidden"):
        Club.of(rude).races.join(code)


def test_losing_early_does_not_win_a_tie():
    rounds = [
        [Run(1, Result.WON, 50_000, 9, 9), Run(2, Result.LOST, 100, 1, 9)],
        [Run(1, Result.WON, 40_000, 9, 9), Run(2, Result.WON, 39_000, 9, 9)],
    ]
    lines = standings([2, 1], rounds, 60_000)
    assert [(each.player_id, each.points, each.total_time_ms) for each in lines] == [
        (1, 3, 90_000),
        (2, 3, 99_000),
    ]


def test_equals_share_a_place_and_gain_nothing_from_each_other():
    runs = [Run(1, Result.WON, 9, 9, 9), Run(2, Result.LOST, 1, 1, 9), Run(3, Result.LOST, 2, 1, 9)]
    assert [(each.place, each.points) for each in placings(runs)] == [(1, 3), (2, 1), (2, 1)]


def test_a_race_made_by_command_belongs_to_whoever_the_game_would_open_as(database):
    log_in_as(database, "Sam")
    made, races = minesweeper("race", "new").out, Club.of(Account.at_terminal(database, None)).races
    assert races.state(made.split()[0]).maker_id == races.viewer_id
    assert "only the player Sam" in made
    assert [each["player"] for each in json_from("players")] == ["Sam"]


def test_what_a_visitor_may_not_do(database, monkeypatch):
    maker, other = (Club.of(Account.of_visitor(database, key)).races for key in "ab")
    code, *_ = [maker.create(RacePlan(BEGINNER)) for _ in range(3)]
    with pytest.raises(InputError, match="3 races open"):
        maker.create(RacePlan(BEGINNER))
    other.join(code)
    [other_id] = maker.state(code).names
    for deed in (other.start_round, other.finish, lambda code: other.remove(code, other_id)):
        with pytest.raises(InputError, match="Only the race's maker"):
            deed(code)
    monkeypatch.setattr("minesweeper_textual.rules.races.MOST_RACERS", 1)
    with pytest.raises(InputError, match="is full"):
        maker.join(code)
    maker.remove(code, other_id)
    other.change_seat(code, Participation.IN)
    with pytest.raises(InputError, match="removed"):
        other.join(code)
    maker.finish(code)
    assert maker.create(RacePlan(BEGINNER)) in dict(maker.open_races())


def test_the_commands(database):
    made = minesweeper("race", "new", "--level", "expert", "--rounds", 2, "--minutes", 1.5)
    code, plan, *_ = made.out.splitlines()
    assert plan == "Expert · 2 rounds · 1.5 min"
    assert "Nobody is waiting" in minesweeper("race", "start", code).err
    for name in ("=Ada", "Bo", "Cy"):
        races_of(database, name).join(code)
    assert minesweeper("race", "start", code.lower()).out == "Round 1 is starting.\n"
    assert "still under way" in minesweeper("race", "start", code).err
    let_pass(database, 4000)
    run(database, code, "=Ada", time_ms=7000)
    run(database, code, "Bo", 0, then_mine=True)
    assert minesweeper("race", "remove", code, "cy").status == 0
    first, second = json_from("race", "results", code)
    [won] = first["rounds"]
    assert (first["rank"], first["player"], first["points"], second["rank"]) == (1, "=Ada", 2, 2)
    assert (won["result"], won["time_ms"], won["solved_bbbv"]) == ("won", 7000, won["bbbv"])
    rows = list(
        csv.DictReader(StringIO(minesweeper("race", "results", code, "--format", "csv").out))
    )
    assert [(row["player"], row["round_1_result"]) for row in rows] == [
        ("'=Ada", "won"),
        ("Bo", "lost"),
    ]
    minesweeper("race", "end", code)
    assert "Final standings" in minesweeper("race", "results", code).out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("race new --rounds 11", "1 to 10 rounds"),
        ("race new --minutes nan", "0.1 to 60 minutes"),
        ("race new --seed 1", "secret"),
        ("race new --mode classic", "secret"),
        ("race new --width 60 --height 60 --mines 9", "at most 2,500 cells"),
        ("race new --width 5 --height 5 --mines 0", "first click would win"),
        ("race new --width 3 --height 3 --mines 8", "No-guess boards need"),
        ("race results BBBBB", "There is no race BBBBB"),
        ("race start 12", "not a code"),
        ("--race BBBBB", "There is no race BBBBB"),
        ("--race BBBBB --level expert", "its own boards"),
        ("players hide nobody", "no player called"),
    ],
)
def test_refusals(arguments, words):
    outcome = minesweeper(*arguments.split())
    assert (outcome.status, words in outcome.err) == (2, True), outcome.err


@pytest.mark.parametrize("typed", [" bcd-fg ", "ＢＣＤＦＧ", "http://h:1/m/race/BCDFG/watch?x"])
def test_a_code_as_people_type_it(typed):
    assert race_code(typed) == "BCDFG"


def test_a_round_that_could_not_be_dealt_in_time_is_not_scored(database, database_file):
    code = race_with(database, "Ada", minutes=1)
    open_round(database, code)
    let_pass(database, 70_000)
    with locked(database_file):
        assert host_of(Database(f"sqlite:///{database_file}", 0.01)).state(code).is_live
    assert take_run(database, code, "Ada") is None
    assert (table(database, code), json_from("history")) == ([(None, "Ada", 0)], [])


def test_a_race_tells_the_invitation_to_all_but_a_hidden_visitor(any_database):
    host = Club.of(Account.at_terminal(any_database, "Ada"))
    bo, cy = (Club.of(Account.of_visitor(any_database, key)) for key in ("bo", "cy"))
    Account.of_visitor(any_database, "bo").rename("Bo")
    Account.of_visitor(any_database, "cy").rename("Cy")
    race, invitation = host.races.create(RacePlan(BEGINNER)), host.members.invitation().code
    assert cy.races.state(race).invitation is None
    host.members.serve_to_others(is_by_invitation=True)
    for name in ("Ada", "Bo"):
        host.players.set_hidden(name, is_hidden=True)
    for club, told in ((host, invitation), (bo, None), (cy, invitation)):
        assert club.races.state(race).invitation == club.members.needed_code() == told
