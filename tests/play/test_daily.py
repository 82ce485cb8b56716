"""Who may rank on a daily board, when its day changes, and what is shown of it."""

import json
import os
import subprocess
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.language.records import day_verdict, result_line
from minesweeper_textual.language.results import standing_of_win
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.rules.ranking import PracticeReason
from minesweeper_textual.rules.schedule import Schedule
from minesweeper_textual.rules.seasons import DailyStreak, Month
from minesweeper_textual.solver.generator import daily_record
from minesweeper_textual.storage import results, saves
from minesweeper_textual.storage.values import EndedGame, GameCopy
from tests.support.commands import json_from, minesweeper
from tests.support.games import on_layout, store, store_daily, today, winning_clicks
from tests.support.services import COMMAND
from tests.support.sessions import notice, wait_until

EVE = date(2026, 12, 31)
MIDNIGHT = datetime(2027, 1, 1, tzinfo=UTC)
ZONES = ["Pacific/Pago_Pago", "America/Los_Angeles", "UTC", "Asia/Kathmandu", "Pacific/Kiritimati"]


@pytest.fixture
def go_to(monkeypatch):
    """Sets the date's clock to a moment, moved on by a span of time."""
    return lambda moment, **span: monkeypatch.setattr(
        clock, "utc_now", lambda: moment + timedelta(**span)
    )


def begin(session):
    session.play(Action.OPEN, session.game.record.start)
    return session


def win(session):
    record = session.game.record
    session.resume()
    for cell in winning_clicks(record.layout, record.start):
        session.play(Action.OPEN, cell)
    assert session.flush(5)
    return session.game


@pytest.mark.parametrize(("minutes", "rank"), [(9, 1), (11, None), (3 * 24 * 60, None)])
def test_an_attempt_ranks_only_if_it_ends_within_ten_minutes_of_its_day(
    window, go_to, minutes, rank
):
    go_to(MIDNIGHT, hours=-1)
    begin(window(daily=True)).close(5)
    go_to(MIDNIGHT, minutes=minutes)
    session = window()
    assert "2026-12-31" in notice(session)
    assert ("only if you finish by" if rank else "now practice") in notice(session)
    assert win(session).standing.rank == rank
    assert len(json_from("scores", "--season", "2026-12")) == bool(rank)


def test_a_game_that_runs_past_the_closing_becomes_practice_at_its_next_move(window, go_to):
    go_to(MIDNIGHT, minutes=-1)
    session = begin(window(daily=True))
    go_to(MIDNIGHT, minutes=11)
    assert "the day had closed" in standing_of_win(win(session))[0]
    assert "(practice)" in result_line(session.game.record, 3)


def test_the_database_refuses_a_late_win_whatever_its_window_thought(any_database):
    record = on_layout(daily_record(EVE), 9000)
    late = store(any_database, record, ended_at=MIDNIGHT + timedelta(minutes=10, seconds=1))
    assert (late.rank, late.practice_reason) == (None, PracticeReason.TOO_LATE)
    assert store(any_database, record, "Bo", ended_at=MIDNIGHT + timedelta(minutes=10)).rank == 1


def test_nothing_of_a_board_is_shown_until_it_has_closed(database, window, go_to):
    game_id = store_daily(database, EVE, "Bo").game_id
    go_to(MIDNIGHT, minutes=9)
    session = window()
    assert Club(database).games.listed_win(game_id).record is None
    with pytest.raises(InputError, match="daily board"):
        Club.of(session.account).games.get(game_id)
    with pytest.raises(InputError, match="still be finishing"):
        session.switch(GameRequest(daily=True, day=EVE))
    guest = window(account=Account.of_visitor(database, None), daily=True)
    assert guest.game.record.day == EVE - timedelta(1)
    go_to(MIDNIGHT, minutes=11)
    assert Club(database).games.listed_win(game_id).record.layout == daily_record(EVE).layout
    session.switch(GameRequest(daily=True, day=EVE))
    assert (session.game.record.day, session.game.rules.may_be_ranked) == (EVE, False)


@pytest.mark.parametrize("key", [None, "cookie"], ids=["a guest", "someone with no name"])
def test_who_could_try_again_unseen_gets_the_last_board_as_practice(database, window, go_to, key):
    go_to(MIDNIGHT, hours=12)
    account = Account.of_visitor(database, key)
    if key is None:
        account.rename("Ada")
    session = window(account=account, daily=True)
    assert "as practice" in notice(session)
    assert (win(session).record.day, session.game.standing.rank) == (EVE, None)
    assert Club.of(account).dailies.unranked_attempts(EVE) == []


def test_practising_a_past_day_leaves_todays_attempt_alone(window):
    session = begin(window(daily=True))
    attempt = session.game.uid
    session.switch(GameRequest(daily=True, day=today() - timedelta(2)))
    session.switch(GameRequest(daily=True))
    assert (session.game.uid, session.game.rules.may_be_ranked) == (attempt, True)


def test_a_days_table_lists_everyone_who_began(any_database, any_url, window, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", any_url)
    database, day = any_database, today()
    store_daily(database, day, "Won")
    store_daily(database, day, "Lost", clicks=2)
    deleted = store_daily(database, day, "Deleted", clicks=2).game_id
    minesweeper("delete", deleted, "--player", "Deleted")
    begin(window("Paused", on=database, daily=True)).close(5)
    window("Looked", on=database, daily=True).close(5)
    helped = begin(window("Helped", on=database, daily=True))
    helped.play(Action.HINT)
    win(helped)
    lines = [" ".join(line.split()) for line in minesweeper("scores", "--daily").out.splitlines()]
    assert lines[-4:] == [
        "Helped won, not ranked",
        "Lost lost",
        "Paused unfinished",
        "Deleted withdrawn",
    ]
    assert [each["player"] for each in json_from("scores", "--daily")] == ["Won"]
    month = Club.of(helped.account).dailies.month(Month.of(day))
    assert day_verdict(day, month, day) == "Your attempt: won, not ranked."


@pytest.mark.parametrize("winner_shows_the_code", [True, False])
@pytest.mark.parametrize("earlier", ["deleted", "unfinished", "finished later", "from its code"])
def test_after_linking_a_rehearsed_win_is_practice(any_database, earlier, winner_shows_the_code):
    first, second = (Account.of_visitor(any_database, key) for key in "ab")
    now, board = clock.utc_now(), daily_record(today())
    loss = on_layout(board, 1000, clicks=2)
    if earlier in ("unfinished", "finished later"):
        first.write(saves.save_game, GameCopy("window", "a", replace(loss, moves=loss.moves[:1])))
    if earlier == "from its code":
        loss = replace(loss, origin=Origin.LAYOUT, day=None)
    if earlier != "unfinished":
        ended_at = now + timedelta(seconds=60 if earlier == "finished later" else 0)
        standing = first.write(results.record_game, EndedGame("a", loss, ended_at))
    if earlier == "deleted":
        Club.of(first).games.delete([standing.game_id])
    won = EndedGame("b", on_layout(board, 9000), now + timedelta(seconds=30))
    assert second.write(results.record_game, won).rank == 1
    typist, shower = (first, second) if winner_shows_the_code else (second, first)
    typist.link(shower.offer_link_code())
    assert Club(any_database).dailies.table(board.day).wins == []
    assert [each.player_id for each in Club(any_database).dailies.table(board.day).others] == [
        shower.id
    ]


def test_after_linking_a_win_stays_ranked_if_the_other_device_began_after_it(database):
    first, second = (Account.of_visitor(database, key) for key in "ab")
    board = daily_record(today())
    won = EndedGame("a", on_layout(board, 9000), clock.utc_now() - timedelta(seconds=30))
    first.write(results.record_game, won)
    second.write(
        saves.save_game,
        GameCopy("window", "b", replace(won.record, moves=won.record.moves[:1], time_ms=0)),
    )
    second.link(first.offer_link_code())
    assert len(Club(database).dailies.table(board.day).wins) == 1


def test_a_new_database_takes_the_machines_time_zone():
    shown = subprocess.run(
        [*COMMAND, "club", "--format", "json"],
        env=os.environ | {"TZ": "America/Los_Angeles"},
        capture_output=True,
        check=True,
    )
    assert json.loads(shown.stdout)["time_zone"] == json_from("club")["time_zone"]
    assert json_from("club", "show")["time_zone"] == "America/Los_Angeles"


def test_three_local_days_running_are_a_streak_of_three(window, go_to):
    go_to(MIDNIGHT)
    assert minesweeper("club", "set", "--time-zone", "america/los angeles").status == 0
    for day, hour in ((2, 9), (3, 9), (4, 19)):
        go_to(datetime(2027, 1, day, hour, tzinfo=ZoneInfo("America/Los_Angeles")))
        game = win(begin(window(daily=True)))
        assert (game.record.day, game.standing.daily_streak) == (date(2027, 1, day), day - 1)


def test_an_open_window_follows_a_change_of_zone(window, go_to):
    go_to(MIDNIGHT, hours=-1)
    session = window()
    minesweeper("club", "set", "--time-zone", "Asia/Tokyo")
    wait_until(lambda: session.flush(1) and session.account.today == date(2027, 1, 1))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--time-zone", "Mars/Olympus", "--name", "Ours"], "not a time zone"),
        (["--time-zone", "../../etc/passwd"], "not a time zone"),
        (["--time-zone", ""], "not a time zone"),
        (["--name", "x" * 61, "--time-zone", "Asia/Tokyo"], "at most 60"),
        ([], "Give --name"),
    ],
)
def test_a_bad_setting_changes_nothing(options, cause):
    before, outcome = json_from("club"), minesweeper("club", "set", *options)
    assert (outcome.status, cause in outcome.err, json_from("club")) == (2, True, before)


@given(st.lists(st.tuples(st.sampled_from(ZONES), st.integers(0, 40 * 60)), max_size=6))
def test_no_change_of_zone_takes_the_date_back_or_reopens_a_day(changes):
    schedule, now = Schedule(), MIDNIGHT
    for zone, minutes in changes:
        now += timedelta(minutes=minutes)
        moved = schedule.moved_to(zone, now)
        assert moved.zone == zone
        assert moved.day_at(now) >= schedule.day_at(now)
        assert moved.last_closed_day(now) == schedule.last_closed_day(now)
        assert moved.end_of(moved.day_at(now)) > now
        schedule = moved


@given(st.sampled_from(ZONES), st.sampled_from(ZONES), st.integers(0, 23), st.integers(48, 96))
def test_no_change_of_zone_breaks_the_streak_of_one_who_plays_every_day(old, new, hour, changed_at):
    schedule, won = Schedule().moved_to(old, MIDNIGHT - timedelta(9)), set()
    for hours in range(7 * 24):
        now = MIDNIGHT + timedelta(hours=hours)
        if hours == changed_at:
            schedule = schedule.moved_to(new, now)
        if now.hour == hour:
            won.add(schedule.day_at(now))
        assert DailyStreak.of(won, schedule.day_at(now), schedule.forgiven_days).current == len(won)


def test_a_pasted_result_has_the_streak_of_its_own_day_and_says_if_it_was_practice(database):
    for days in range(3):
        store_daily(database, EVE + timedelta(days))
    club = Club.of(Account.at_terminal(database, "Ada"))
    assert club.dailies.streak(club.viewer_id, EVE + timedelta(1)).current == 2
    loss = on_layout(daily_record(EVE), 5000, clicks=2)
    assert "lost after 5.000 s ·" in result_line(loss, 3)
    assert "streak" not in result_line(loss, 3)
    assert "lost after 5.000 s (practice)" in result_line(replace(loss, origin=Origin.RETRY), 3)
