"""Stored Sprints and the profile, through the club and the commands."""

import csv
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import pytest
from sqlalchemy import delete

from minesweeper_textual.club.club import Club
from minesweeper_textual.club.course import next_lesson
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.series import puzzle_at
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.sprint import LiveSprint
from minesweeper_textual.rules.sprint import Period
from minesweeper_textual.storage import repairs, writes
from minesweeper_textual.storage.models import LearntLesson
from minesweeper_textual.storage.values import Answer
from tests.support.commands import json_from, minesweeper
from tests.support.games import NOON, lost, store, won
from tests.support.sprints import SEED, run_of, store_sprint


def club_of(database, name="Ada"):
    return Club.of(Account.at_terminal(database, name))


def table(database, period=Period.ALL):
    return [(each.player, each.solved) for each in Club(database).sprints.bests(period)]


def test_each_period_lists_each_players_best_ranked_run(any_database, monkeypatch):
    monkeypatch.setattr(clock, "utc_now", lambda: NOON)
    for marks, name, days in [("+++++", "Ada", 9), ("+-++", "Ada", 0), ("++++", "Bo", 1)]:
        store_sprint(any_database, marks, name, ended_at=NOON - timedelta(days))
    store_sprint(any_database, "+++", "Bo")
    store_sprint(any_database, "++++++++", "Cy", is_ranked=False)
    store_sprint(any_database, "--", "Di")
    assert [table(any_database, period) for period in Period] == [
        [("Bo", 3), ("Ada", 3)],
        [("Bo", 4), ("Ada", 3)],
        [("Ada", 5), ("Bo", 4)],
    ]
    news = Club(any_database).sprints.bests_since(NOON - timedelta(2))
    assert [(each.player, each.solved) for each in news] == [("Bo", 4)]


def test_copies_of_a_run_in_any_order_are_one_run(any_database):
    for marks in ("++", "++-+", "++-", "++-+"):
        store_sprint(any_database, marks, uid="one")
    profile = club_of(any_database).training.profile()
    assert table(any_database) == [("Ada", 3)]
    assert sum(len(skill.attempts) for skill in profile.values()) == 4


def test_the_score_comes_from_the_answers_and_outlasts_the_generator(database):
    run = run_of("+++")
    late = [*run.answers[:2], (run.answers[2][0], 180_000)]
    Account.at_terminal(database, "Ada").write(writes.store, replace(run, answers=late))
    with patch("minesweeper_textual.rules.sprint.puzzle_at", side_effect=AssertionError):
        assert table(database) == [("Ada", 2)]


def test_a_run_that_a_killed_window_left_in_the_outbox_is_stored(database):
    sprint = LiveSprint(account := Account.at_terminal(database, "Ada"))
    for moment in range(3):
        sprint.answer(sprint.score.puzzle.safe[0], moment)
        for beat in account.writer.heartbeats:
            beat()
    assert table(database) == []
    [row] = json_from("scores", "--sprint")
    assert (row["rank"], row["player"], row["solved"]) == (1, "Ada", 3)
    with patch.object(clock, "utc_now", return_value=clock.utc_now() + timedelta(minutes=4)):
        assert json_from("scores", "--sprint", "all")[0]["seed"] == sprint.score.seed


def test_a_run_is_no_news_while_it_may_still_be_going(database):
    store_sprint(database, "++", ended_at=clock.utc_now() - timedelta(minutes=3))
    store_sprint(database, "+++", "Bo")
    assert [each.player for each in Club(database).sprints.bests_since(NOON)] == ["Ada"]


@pytest.mark.parametrize(("seconds", "seed"), [(0, None), (184, None), (186, 1)])
def test_a_seed_is_secret_until_its_run_is_surely_over(database, seconds, seed):
    now = clock.utc_now()
    store_sprint(database, "+++++", ended_at=now - timedelta(seconds=seconds))
    with patch.object(clock, "utc_now", lambda: now):
        assert [each["seed"] for each in json_from("scores", "--sprint", "all")] == [seed]


def test_hidden_players_are_left_out(database):
    store_sprint(database, "+++", "Bo", ended_at=NOON)
    store_sprint(database, "++", ended_at=NOON)
    minesweeper("players", "hide", "Bo")
    assert table(database) == [("Ada", 2)]
    assert [each.player for each in Club(database).sprints.bests_since(NOON)] == ["Ada"]
    assert club_of(database, "Bo").sprints.standings()[Period.ALL][:2] == (3, None)
    assert "Bo" not in minesweeper("scores", "--sprint", "all").out


def test_linked_devices_share_runs_answers_and_learnt_lessons(any_database):
    phone, laptop = (Account.of_visitor(any_database, key) for key in ("phone", "laptop"))
    phone.write(writes.store, run_of("+" * 19))
    laptop.write(writes.store, run_of("+" * 15))
    phone.link(laptop.offer_link_code())
    club = Club.of(laptop)
    assert [each.solved for each in club.sprints.bests(Period.ALL)] == [19]
    assert len(club.training.profile()[Pattern.ONE_NUMBER].attempts) == 6
    assert next_lesson(club.course.attainments()) == Pattern.REDUCTION


def test_a_practice_run_marks_no_lesson(database):
    store_sprint(database, "+" * 19, is_ranked=False)
    assert not any(each.is_learnt for each in club_of(database).course.attainments().values())


def test_a_learnt_lesson_comes_due_and_an_answer_puts_it_off(database):
    def answer(days):
        account.write(writes.store, Answer("1-1", True, 900, answered_at=NOON + timedelta(days)))
        return Club.of(account).training.profile()[Pattern.ONE_ONE].due_at

    account = Account.at_terminal(database, "Ada")
    assert [answer(0) for _ in range(5)] == [None] * 3 + [NOON + timedelta(2)] * 2
    assert answer(2) > NOON + timedelta(8)
    database.write(lambda session: session.execute(delete(LearntLesson)))
    database.write(repairs.repair)  # as after an upgrade
    assert Club.of(account).training.profile()[Pattern.ONE_ONE].due_at > clock.utc_now()


def test_a_games_mistakes_and_pauses_enter_the_profile_and_leave_with_it(any_database):
    times = (0, 300, 600, 5000)
    moves = tuple(move._replace(time_ms=at) for move, at in zip(won().moves, times, strict=True))
    for days, record in enumerate([won(3000), won(2000), won(5000, moves=moves), lost()]):
        store(any_database, record, days=days)
    club = club_of(any_database)
    advice = [club.training.advice_after(game_id, lambda: True) for game_id in (2, 3, 4)]
    assert advice == [None, Pattern.ONE_ONE, Pattern.ONE_ONE]
    profile = club.training.profile()
    assert [each.is_right for each in profile[Pattern.ONE_ONE].attempts] == [False]
    assert [each[1:] for each in profile[Pattern.ONE_NUMBER].attempts][-1] == (True, 4400)
    assert sum(skill.cost_ms for skill in profile.values()) == 10_000 + 4100
    club.games.delete([4])
    assert sum(skill.cost_ms for skill in club.training.profile().values()) == 4100


def test_puzzles_prints_a_seeds_series_as_json_csv_and_a_sheet():
    options = ("puzzles", "--count", 34, "--seed", SEED)
    printed, last = json_from(*options), puzzle_at(SEED, 33)
    assert [each["mines"] is None for each in printed] == [True] * 32 + [False] * 2
    assert printed[-1] == {
        "position": str(last.position),
        "mines": last.position.size.mines,
        "level": 5,
        "pattern": "counting",
        "safe": [{"row": cell // 8 + 1, "col": cell % 8 + 1} for cell in last.safe],
        "seed": SEED,
    }
    answer = " ".join("{row},{col}".format(**each) for each in printed[-1]["safe"])
    rows = csv.DictReader(minesweeper(*options, "--format", "csv").out.splitlines(True))
    assert list(rows)[-1]["safe"] == answer
    sheet, answers = minesweeper(*options).out.split("\f")
    assert ("(34) Mines left" in sheet, "counting" in sheet) == (True, False)
    assert answers.endswith(f"{answer}\n")
    assert max(map(len, sheet.splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("puzzles --count 0", "from 1 to 1000"),
        ("puzzles --count 1001", "from 1 to 1000"),
        ("puzzles --count many", "--count"),
        ("puzzles --seed -1", "--seed"),
        (f"sprint --seed {2**64}", "--seed"),
        ("scores --sprint --level expert", "takes no other choice"),
        ("scores --sprint month", "today"),
    ],
)
def test_a_bad_option_is_named(arguments, words):
    status, out, err = minesweeper(*arguments.split())
    assert (status, out, words in err) == (2, "", True)
