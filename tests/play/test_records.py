"""Streaks, seasons, rivals and deleting, with a clock that the test moves."""

import csv
import io
import time
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from minesweeper_textual.analysis.pace import Ghost, Pace, stretches_of
from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.exchange import export_bytes
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.seasons import AttemptState, Month
from minesweeper_textual.solver.generator import daily_record
from minesweeper_textual.storage import results
from tests.support.commands import json_from, minesweeper
from tests.support.games import (
    BEGINNER,
    EXPERT,
    INTERMEDIATE,
    NOON,
    lost,
    on_layout,
    played_like_a_person,
    record_of,
    store,
    store_daily,
    store_level,
    today,
    won,
)
from tests.support.terminal import Terminal

JAN_30 = date(2026, 1, 30)


@pytest.fixture
def set_clock(monkeypatch):
    return lambda *moment: monkeypatch.setattr(
        clock, "utc_now", lambda: datetime(*moment, tzinfo=UTC)
    )


def stats(name="Ada"):
    return json_from("stats", "--player", name)


@pytest.mark.parametrize("zone", ["UTC", "LOC-14", "LOC+11"])
def test_a_streak_crosses_a_month_and_breaks_only_when_a_day_is_over(database, set_clock, zone):
    for day in (0, 1, 2, 4, 5):
        store_daily(database, JAN_30 + timedelta(day))
    store_daily(database, JAN_30 + timedelta(3), clicks=3)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        for moment, streak in [((2, 4, 13), 2), ((2, 5, 23, 59, 59), 2), ((2, 6, 0, 0, 0), 0)]:
            set_clock(2026, *moment)
            assert (stats()["daily_streak"], stats()["best_daily_streak"]) == (streak, 3)
    time.tzset()


def test_a_season_rewards_turning_up_and_leaves_out_the_hidden(any_database, any_url, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", any_url)
    for place in range(8):
        store_daily(any_database, JAN_30, f"P{place}", 20_000 + place)
    store_daily(any_database, date(2026, 1, 31), "P7")
    store_daily(any_database, date(2026, 2, 1), "P1")
    minesweeper("players", "hide", "P0")
    rows = [tuple(row.values()) for row in json_from("scores", "--season", "2026-01")]
    assert rows[:3] + rows[-1:] == [
        (1, "P7", 15, 2),
        (2, "P1", 10, 1),
        (3, "P2", 9, 1),
        (7, "P6", 5, 1),
    ]
    assert "won by P7" in minesweeper("scores", "--season", "2026-01").out
    assert len(json_from("scores", "--daily", "--date", "2026-01-30")) == 7
    own = Club.of(Account.at_terminal(any_database, "P0")).dailies.month(Month(2026, 1))
    assert (own.attempts[JAN_30].state, own.places) == (AttemptState.RANKED, {})


def test_the_overall_ranking_needs_all_three_levels(any_database, any_url, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", any_url)
    for size in (BEGINNER, INTERMEDIATE, EXPERT):
        for name, time_ms in (("=Bo", 9000), ("=Bo", 5000), ("Cy", 6000)):
            store_level(any_database, size, name, time_ms)
    store_level(any_database, BEGINNER, "Ada", 1000)
    rows = csv.DictReader(io.StringIO(minesweeper("scores", "--overall", "--format", "csv").out))
    assert [(r["rank"], r["player"], r["total_time_ms"]) for r in rows] == [
        ("1", "'=Bo", "15000"),
        ("2", "Cy", "18000"),
    ]
    assert "win Intermediate, Expert" in minesweeper("scores", "--overall", "--player", "Ada").out
    assert json_from("scores", "--overall", "--mode", "classic") == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("scores --daily --date 2026-02-30", "not a date"),
        ("scores --date 2026-02-03", "goes with --daily"),
        ("scores --season 2026-13", "not a month"),
        ("scores --season 0000-01", "not a month"),
        ("scores --overall --level expert", "only --mode"),
        ("stats --player Nobody", "no player called"),
        ("delete 99999999999999999999", "no game"),
        ("import", "Give a file"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    outcome = minesweeper(*arguments.split())
    assert (outcome.status, cause in outcome.err) == (2, True)


def test_this_month_is_set_against_the_last(database, set_clock):
    set_clock(2026, 4, 20)
    for days, record in ((0, won(9000)), (1, lost()), (35, won(4000)), (36, won(6000))):
        store(database, record, days=days)
    [board] = stats()["boards"]
    assert (board["games"], board["mastery"], board["best_streak"]) == (4, 3, 2)
    assert (board["this_month"]["mean_time_ms"], board["last_month"]["win_rate"]) == (5000, 0.5)
    assert "this_month_wins" in minesweeper("stats", "--player", "Ada", "--format", "csv").out
    assert "Mastery 3" in minesweeper("stats", "--player", "Ada").out


def test_an_old_win_did_not_pass_those_who_played_after_it(database):
    store(database, won(7000), "Bo")
    game_id = store(database, won(4000), days=1).game_id
    store(database, won(5000), "Cy", days=2)
    uid = Club.of(Account.at_terminal(database, "Ada")).games.get(game_id).uid
    assert database.read(results.standing_now, uid).passed == ("Bo",)


def test_a_win_says_whom_it_passed_and_the_loser_hears_once(database):
    for name, time_ms in (("Ada", 9000), ("Bo", 7000), ("Cy", 5000), ("Di", 3500), ("Ed", 9500)):
        store(database, won(time_ms), name)
    standing = store(database, won(4000), days=1)
    assert (standing.passed, standing.next_above.player) == (("Cy", "Bo"), "Di")
    store(database, won(3100), "Di", days=2)  # who was ahead already
    account = Account.at_terminal(database, "Cy")
    assert [each.player for each in Club.of(account).progress.news().passed_on[1]] == ["Ada"]
    account.prefer(news_read_at=int((NOON + timedelta(3)).timestamp()))
    assert Club.of(account).progress.news().passed_on is None
    assert account.writer.close(5)


def test_deleting_mends_no_streak_and_frees_no_daily(database):
    ids = [store(database, game, days=at).game_id for at, game in enumerate((won(), lost(), won()))]
    theirs = store(database, won(), "Bo").game_id
    assert minesweeper("delete", ids[1], theirs, "--player", "Ada").status == 2
    assert len(json_from("history")) == 4
    rehearsal = replace(on_layout(daily_record(JAN_30), 9000), origin=Origin.LAYOUT, day=None)
    ids.append(store(database, rehearsal).game_id)
    assert "Deleted 2 games" in minesweeper("delete", ids[1], ids[3], "--player", "Ada").out
    [board] = stats()["boards"]
    assert (board["games"], board["streak"], board["best_streak"]) == (2, 1, 1)
    assert store_daily(database, JAN_30).rank is None
    with Terminal("delete", ids[0], "--player", "Ada") as asking:
        asking.wait_for("for good?")
        asking.send("\r")
        asking.wait_for("Nothing was deleted")


def write_replays(*names):
    """A different game under each name."""
    for at, name in enumerate(names):
        replay = Replay(on_layout(won(), 3000 + 100 * at), name, NOON)
        Path(f"{at}.evf").write_bytes(export_bytes(replay, ".evf"))


def counted(*options):
    assert minesweeper("import", "--player", "Ada", *options).status == 0
    return sum(board["games"] for board in stats()["boards"])


def test_only_imports_under_ones_own_name_no_name_or_a_claimed_one_count(database):
    write_replays("ace", "Me Myself", "ADA", "")
    assert "'ace'" in minesweeper("import", "--player", "Ada", "0.evf").err
    assert stats()["boards"] == []
    assert counted(".") == 2
    assert (counted("--me", "me myself"), counted("0.evf")) == (3, 3)
    assert (counted("--me", "ace"), counted("--not-me", "ACE")) == (4, 3)
    counted("--me", "x" * 30), counted("--not-me", "x" * 30)
    assert "x" * 24 not in Account.at_terminal(database, "Ada").preferences.own_names
    minesweeper("players", "rename", "Ada", "Eve")
    assert stats("Eve")["boards"][0]["games"] == 3


def test_at_a_terminal_import_asks_once_which_names_are_yours(database):
    write_replays("ace", "ace", "Me Myself")
    with Terminal("import", ".", "--player", "Ada") as asking:
        asking.wait_for("Which of these names are yours?")
        assert "1  ace" in asking.text
        asking.send("7\r")
        asking.wait_for("Type numbers from 1 to 2.")
        asking.send("2\r")
        assert asking.wait_for_exit() == 0
    assert stats()["boards"][0]["games"] == 1
    with Terminal("import", ".", "--player", "Ada") as again:
        assert again.wait_for_exit() == 0


def test_by_rate_a_quick_loss_comes_after_every_win(database):
    store(database, lost(time_ms=1000))
    store(database, won(90_000))
    assert [game["result"] for game in json_from("history", "--sort", "3bv/s")] == ["won", "lost"]


def test_a_comparison_accounts_for_the_whole_difference(database):
    slow, fast = (played_like_a_person(BEGINNER, seed, Mode.NO_GUESS) for seed in (1, 2))
    for record in (slow, fast):
        store(database, record)
    stretches = json_from("review", 1, "--against", 2)["stretches"]
    assert sum(each["gained_ms"] for each in stretches) == fast.time_ms - slow.time_ms
    assert {each.gained_ms for each in stretches_of(Pace.of(slow), Pace.of(slow))} == {0}
    secret = store_daily(database, today(), "Bo").game_id
    assert minesweeper("review", 1, "--against", secret, "--format", "csv").status == 2


def test_on_another_layout_a_ghost_gives_only_the_cells_opened():
    ghost = Ghost(record_of(Layout.parse("*......*."), "o3 o8"))
    game = record_of(Layout.parse("*..*....."), "o1", time_ms=400)
    assert ghost.compared_with(game, game.replay()) == (1 / 7, 6 / 7, None)
    late = replace(game, time_ms=1000)
    assert ghost.compared_with(late, late.replay()) == (1 / 7, 1, None)


def test_on_its_own_layout_a_ghost_gives_the_gap_in_time():
    win = record_of(Layout.parse("*......*."), "o3 o8")
    chases = [replace(win, time_ms=time_ms) for time_ms in (400, 1000, 1700)]
    leads = [Ghost(win).compared_with(each, each.replay()).lead_ms for each in chases]
    assert leads == [600, 0, -700]
