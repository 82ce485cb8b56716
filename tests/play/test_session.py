import sqlite3
import threading
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from threading import Timer, current_thread

import pytest

from minesweeper_textual.engine import BoardSize, InputError, Status
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.board_code import board_code_of, decode_board_code
from minesweeper_textual.formats.stored import decode_record
from minesweeper_textual.language.results import standing_of_win
from minesweeper_textual.play import clock, events, saver, writer
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.live_game import Custody, Unstored
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.rules import copies
from minesweeper_textual.rules.ranking import PracticeReason, Rules, practice_reason
from minesweeper_textual.storage import history, lessons, values, writes
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import Fault
from tests.support.commands import json_from, minesweeper
from tests.support.games import BEGINNER, EXPERT, SMALL, ranks, record_of, won
from tests.support.races import host_of, open_round, race_with, safe_cells, secret_board
from tests.support.sessions import (
    begin,
    finish,
    hear,
    is_stored,
    kill,
    locked,
    loses_hold,
    notice,
    problem,
    results,
    wait_until,
)


def test_the_clock_runs_from_the_first_opening_to_the_last_without_pauses(window, wait):
    session = window(size=SMALL.size)
    session.play(Action.FLAG, 16)
    wait(50)
    begin(session)
    for seconds, step in [
        (1.25, session.pause),
        (99, session.resume),
        (0.5, lambda: finish(session)),
    ]:
        wait(seconds)
        step()
    assert session.game.record.time_ms == session.game.time_ms(999) == 1750


def test_an_unfinished_game_comes_back_paused_for_its_player_alone(window):
    first = begin(window())
    first.close(5)
    resumed = window().game
    assert resumed.is_paused
    assert resumed.record == first.game.record
    assert window("Bo", size=SMALL.size).game.board.status is Status.READY


def test_switching_parks_and_a_new_game_abandons(window, database):
    session = begin(window())
    parked = session.game.uid
    session.switch(GameRequest(EXPERT))
    session.new_game()
    session.switch(GameRequest(SMALL.size, Mode.CLASSIC))
    assert session.game.uid != parked
    session.switch(GameRequest(SMALL.size, Mode.OPENING))
    assert session.game.uid == parked
    session.new_game()
    session.close(5)
    assert results(database) == [("abandoned", False)]


def test_a_seed_or_layout_never_displaces_a_ranked_game(window, database):
    ranked = begin(window())
    ranked.close(5)
    given = window(layout=SMALL)
    assert given.game.rules.practice_reason is Origin.LAYOUT
    given.play(Action.OPEN, 0)
    given.close(5)
    assert window(layout=SMALL).game.uid == given.game.uid
    session = window()
    assert session.game.uid == given.game.uid
    session.retry()
    session.play(Action.OPEN, 0)
    session.new_game()
    assert (session.game.uid, "set aside" in notice(session)) == (ranked.game.uid, True)


def test_a_script_never_touches_a_persons_game(window, database):
    ranked = begin(window())
    ranked.close(5)
    minesweeper(
        "text", "--width", 5, "--height", 4, "--mines", 2, "--seed", 1, stdin="o 1 1\nr\no 1 1\n"
    )
    assert window().game.uid == ranked.game.uid


def test_an_older_window_catches_up_with_a_game_that_it_had_parked(window):
    begin(window()).close(5)
    older, newer = window(size=EXPERT), window(size=SMALL.size)
    newer.play(Action.OPEN, 15)
    newer.close(5)
    older.switch(GameRequest(SMALL.size))
    assert older.flush(5)
    assert older.game.board.position == newer.game.board.position


def test_a_paused_game_goes_to_the_window_that_opened_it_last(window, wait, database):
    first = begin(window())
    first.pause()
    first.flush(5)
    second = window()
    loses_hold(first)
    with pytest.raises(InputError, match="another window"):
        first.play(Action.OPEN, 15)
    with pytest.raises(InputError, match="another window"):
        first.retry()
    first.resume()
    assert not first.game.is_running
    assert first.flush(5)
    wait(10)
    first.close(5)
    loses_hold(second)
    second.resume()
    second.flush(5)
    finish(second)
    assert [(e.ranked, e.time_ms) for e in database.read(history.ended_games, None, 9)] == [
        (True, 10_000)
    ]


def test_a_running_game_is_handed_over_with_its_last_moves_and_all_its_time(window, wait):
    first = begin(window())
    first.flush(5)
    wait(7)
    first.play(Action.OPEN, 15)
    second = window()
    assert (second.game.time_ms(), second.game.board.cells[15]) == (7000, 1)
    loses_hold(first)
    assert first.game.is_paused


def test_a_window_that_was_killed_does_not_keep_its_game(window, monkeypatch):
    monkeypatch.setattr(saver, "HANDOVER_SECONDS", 0.1)
    killed = begin(window())
    killed.flush(5)
    kill(killed)
    finish(session := window())
    assert session.game.standing.rank == 1


@pytest.mark.parametrize(
    ("cells", "recorded"), [([16], ("lost", False)), ([15, 17, 19], ("won", True))]
)
def test_a_result_in_a_window_that_has_not_yet_heard_counts(window, database, cells, recorded):
    begin(window()).close(5)
    stale, holder = window(), window()
    for cell in cells:
        stale.play(Action.OPEN, cell)
    stale.flush(5)
    assert results(database) == [recorded]
    wait_until(lambda: hear(holder) or "already ended" in notice(holder))


def test_a_win_is_practice_if_the_board_was_studied_in_another_window(window, database, wait):
    begin(window()).close(5)
    stale, holder = window(), window()
    holder.resume()
    wait(60)
    holder.close(5)
    finish(stale)
    assert results(database) == [("won", False)]
    assert "played in two windows" in standing_of_win(stale.game)[0]


def test_a_new_game_brings_back_one_that_another_window_took(window, database):
    first = begin(window())
    first.flush(5)
    window().close(5)
    loses_hold(first)
    uid = first.game.uid
    first.new_game()
    first.flush(5)
    assert (first.game.uid, first.game.custody) == (uid, Custody.HELD)
    first.new_game()
    first.flush(5)
    assert results(database) == [("abandoned", False)]


@pytest.mark.parametrize(("seconds", "stops"), [(29, 3), (30, 4), (61, 5)])
def test_three_stops_are_free_and_each_30_seconds_earn_another(window, wait, seconds, stops):
    session = begin(window())
    wait(seconds)
    for _ in range(stops):
        assert not session.game.would_stopping_unrank
        session.close(5)  # leaving is a stop too
        session = window()
        session.resume()
    assert session.game.would_stopping_unrank
    session.pause()
    assert session.game.rules.practice_reason is PracticeReason.STOPPED_TOO_OFTEN


def test_a_game_that_was_stored_with_many_pauses_keeps_its_rank():
    assert ranks(record_of(SMALL, "o0 p p p p p p o15 o17 o19"))


def test_taking_help_is_saved_at_once(window, monkeypatch):
    monkeypatch.setattr(writer, "HEARTBEAT_SECONDS", 99)
    monkeypatch.setattr(saver, "HANDOVER_SECONDS", 0)
    session = begin(window())
    session.play(Action.HINT)
    kill(session)
    assert window().game.rules.practice_reason is PracticeReason.ASSISTED


def test_moves_in_a_round_are_saved_as_it_goes(window, database, monkeypatch):
    monkeypatch.setattr(writer, "HEARTBEAT_SECONDS", 99)
    code = race_with(database, "Ada", "Bo", size=EXPERT)
    open_round(database, code)
    session = window(race=host_of(database).state(code))
    session.resume()
    session.flush(5)
    first, second, *_ = safe_cells(session.game.record)
    session.play(Action.OPEN, first)
    wait_until(lambda: len(secret_board(database, "Ada").moves) == 2)
    session.play(Action.OPEN, second)
    session.close(5)
    assert len(secret_board(database, "Ada").moves) == 3


def test_a_move_in_a_round_that_a_heartbeat_saved_is_not_saved_again(window, database, monkeypatch):
    monkeypatch.setattr(writer, "HEARTBEAT_SECONDS", 99)
    code = race_with(database, "Ada", "Bo", size=EXPERT)
    open_round(database, code)
    session, sent = window(race=host_of(database).state(code)), []
    session.resume()
    session.flush(5)
    monkeypatch.setattr(session.account, "send", lambda write, *_: sent.append(write))
    session.play(Action.OPEN, safe_cells(session.game.record)[0])
    for heartbeat in session.account.writer.heartbeats:
        heartbeat()
    wait_until(lambda: not any(isinstance(thread, Timer) for thread in threading.enumerate()))
    assert len(sent) == 1


def test_an_open_window_follows_a_rename_and_plays_on_as_the_same_player(window, monkeypatch):
    monkeypatch.setattr("minesweeper_textual.play.account._CLUB_CHECK_SECONDS", 0)
    session = begin(window("Rude"))
    minesweeper("players", "rename", "Rude", "Rudy")
    wait_until(lambda: hear(session) or session.account.name == "Rudy")
    finish(session)
    assert [each["player"] for each in json_from("players")] == ["Rudy"]


@pytest.mark.parametrize("ending", ["pause", "kill"])
def test_a_clock_that_stops_with_the_board_in_sight_makes_practice(window, ending, monkeypatch):
    monkeypatch.setattr(saver, "HANDOVER_SECONDS", 0)
    session = begin(window(hides_board=False))
    if ending == "pause":
        session.pause()
    kill(session)
    assert window().game.rules.practice_reason is PracticeReason.STOPPED_IN_SIGHT


def test_help_stays_on_the_record_after_a_resume(window, database):
    session = begin(window())
    session.play(Action.HINT)
    session.close(5)
    finish(window())
    assert results(database) == [("won", False)]


def test_an_undone_loss_stands(window, database):
    session = begin(window())
    session.play(Action.OPEN, 16)
    session.play(Action.UNDO)
    finish(session)
    assert results(database) == [("lost", False), ("won", False)]


def test_a_retry_is_the_same_board_as_practice(window, database):
    session = begin(window())
    session.retry()
    session.play(Action.OPEN, 0)
    finish(session)
    assert results(database) == [("abandoned", False), ("won", False)]


def test_the_daily_board_has_one_ranked_attempt_from_its_start(window, monkeypatch):
    session = window(daily=True)
    start = session.game.record.start
    with pytest.raises(InputError, match="marked cell"):
        session.play(Action.OPEN, (start + 1) % 256)
    session.play(Action.OPEN, start)
    assert session.game.rules.practice_reason is None
    session.new_game()
    assert session.game.board.size == BEGINNER
    session.close(5)
    assert window(daily=True).game.rules.practice_reason is Origin.RETRY
    tomorrow = clock.utc_now() + timedelta(1)
    monkeypatch.setattr(clock, "utc_now", lambda: tomorrow)
    assert window(daily=True).game.rules.practice_reason is None


def test_a_daily_board_left_unstarted_past_midnight_gives_way_to_the_next(window, monkeypatch):
    session, tomorrow = window(daily=True), clock.utc_now() + timedelta(1)
    monkeypatch.setattr(clock, "utc_now", lambda: tomorrow)
    session.play(Action.OPEN, session.game.record.start)
    assert (session.game.record.day, session.game.board.status) == (tomorrow.date(), Status.READY)
    assert "has closed" in notice(session)


def test_a_daily_board_that_was_played_from_its_code_says_that_it_is_practice(window):
    today = window(daily=True).game.record
    given = window(layout=today.layout)
    given.play(Action.OPEN, today.start)
    given.close(5)
    assert "played this board before" in notice(window(daily=True))


def test_a_daily_that_was_won_in_another_window_meanwhile_says_so_at_its_first_move(window):
    late, early = window(daily=True), window(daily=True)
    for session in (early, late):
        session.play(Action.OPEN, session.game.record.start)
        session.flush(5)
        if session is early:
            session.new_game()
            session.flush(5)
    assert late.game.rules.practice_reason is Origin.RETRY


def test_a_session_announces_what_happens_to_every_listener_on_its_own_thread(window):
    session, heard = window(size=SMALL.size), ([], [])
    for log in heard:
        session.subscribe(lambda event, log=log: log.append((type(event), current_thread())))
    session.game.board.layout = SMALL
    for cell in (0, 16):
        session.play(Action.OPEN, cell)
    assert session.account.writer.flush(5)
    assert session.game.standing is Unstored.NOT_YET
    hear(session)
    kinds = [
        events.Moved,
        events.Moved,
        events.GameEnded,
        events.ResultStored,
    ]
    assert heard[0] == heard[1]
    assert [kind for kind, _ in heard[0] if kind is not events.StatusChanged] == kinds
    assert {thread for _, thread in heard[0]} == {current_thread()}


def test_a_games_rules_can_forbid_pausing_and_help(window):
    session = begin(window())
    session.game.rules = Rules(may_pause=False, may_take_help=False)
    session.pause()
    with pytest.raises(InputError, match="no help"):
        session.play(Action.HINT)
    assert (session.game.is_running, len(session.game.board.moves)) == (True, 1)


def test_two_windows_that_each_begin_the_daily_hold_one_attempt(window):
    first, second = window(daily=True), window(daily=True)
    for session in (first, second):
        session.play(Action.OPEN, session.game.record.start)
        session.flush(5)
    assert second.game.custody is Custody.ELSEWHERE
    second.resume()
    second.flush(10)
    assert (second.game.uid, second.game.rules.practice_reason) == (first.game.uid, None)


def test_a_mine_that_was_opened_first_is_never_marked_as_the_start(window):
    session = window(layout=SMALL)
    session.play(Action.OPEN, 16)
    code = board_code_of(session.game.record)
    session.retry()
    layout, start = decode_board_code(code)
    assert (session.game.record.start, window(layout=layout, start=start).game.record.start) == (
        None,
        None,
    )
    marked = window(layout=SMALL, start=0)
    marked.play(Action.OPEN, 16)
    assert marked.game.record.start == 0


def test_a_given_up_game_is_exported_with_its_whole_time(window, wait):
    session = begin(window())
    wait(5)
    session.new_game()
    session.close(5)
    minesweeper("export", 1, "game.evf")
    assert json_from("review", "game.evf")["time_ms"] == json_from("history")[0]["time_ms"] == 5000


@pytest.mark.parametrize("deleted", ["games.db*", "games.db", "games.db-*"])
def test_a_win_after_the_files_were_deleted_is_in_the_new_ones(window, deleted, tmp_path):
    window("Bo").close(5)
    session = begin(window())
    session.account.prefer(theme="light")
    session.pause()
    session.flush(5)
    for file in tmp_path.glob(deleted):
        file.unlink()
    finish(session)
    assert session.game.standing.rank == 1
    assert [game["player"] for game in json_from("scores")] == ["Ada"]
    assert window().preferences.theme == "light"


def test_locked_postgres_tables_hold_up_neither_the_start_nor_the_news(window, postgres_url):
    import psycopg

    database = Database(postgres_url, busy_seconds=0.2)
    session = begin(window(on=database))
    session.flush(10)
    with psycopg.connect(postgres_url) as rival:
        rival.execute("LOCK TABLE players, games, saved_games")
        session.play(Action.OPEN, 16)
        wait_until(lambda: "is locked" in problem(session))
        assert Account.at_terminal(database, "Ada").writer.error.fault is Fault.LOCKED
    wait_until(lambda: is_stored(session))
    session.close(5)
    database.close()


def test_a_board_too_dense_for_an_opening_says_so(window):
    dense = BoardSize(3, 3, 8)
    session = window(size=dense)
    assert "too dense for an opening" in notice(session)
    assert session.game.record.mode is Mode.CLASSIC
    with pytest.raises(InputError, match="0 mines or fewer"):
        window(size=dense, mode=Mode.NO_GUESS)


def test_a_result_waits_for_a_locked_database_and_play_does_not(window, database, database_file):
    session = begin(window(on=Database(f"sqlite:///{database_file}", busy_seconds=0.1)))
    assert session.flush(5)
    with closing(sqlite3.connect(database_file, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        for cell in (15, 17, 19):
            session.play(Action.OPEN, cell)
        wait_until(lambda: f"{database_file} is locked" in problem(session))
        assert results(database) == []
    wait_until(lambda: is_stored(session) and not problem(session))
    assert results(database) == [("won", True)]


def test_quitting_waits_a_little_for_a_lock_to_clear(window, database, database_file):
    session = begin(window())
    assert session.flush(5)
    rival = sqlite3.connect(database_file, isolation_level=None, check_same_thread=False)
    rival.execute("BEGIN IMMEDIATE")
    session.play(Action.OPEN, 16)
    Timer(0.5, rival.close).start()
    assert session.close(20)
    assert results(database) == [("lost", False)]


def test_an_outage_at_the_start_does_not_change_who_is_playing(window, database, database_file):
    window("Ada").close(5)
    database.close()
    with closing(sqlite3.connect(database_file, isolation_level=None)) as rival:
        rival.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        session = begin(window(None, on=Database(f"sqlite:///{database_file}", busy_seconds=0.05)))
        assert "locked" in problem(session)
    finish(session)
    assert [entry.player for entry in database.read(history.ended_games, None, 9)] == ["Ada"]


def test_a_damaged_save_is_reported_once_and_damaged_preferences_are_reset(window, database_file):
    begin(window()).close(5)
    with closing(sqlite3.connect(database_file)) as connection:
        connection.executescript(
            "UPDATE saved_games SET data = x'01'; UPDATE players SET preferences = '{'"
        )
    first = window()
    assert "cannot be resumed" in notice(first)
    assert first.close(5)
    assert notice(window()) == ""


def test_work_that_can_never_succeed_neither_stops_nor_slanders_later_writes(window, database):
    session = begin(window())
    account = session.account
    account.writer.ask(lambda: 1 / 0)
    assert (session.flush(5), "ZeroDivisionError" in problem(session)) == (True, True)
    account.send(values.PreferenceChange(None))
    assert (session.flush(5), "TypeError" in problem(session)) == (True, True)
    finish(session)
    assert results(database) == [("won", True)]
    assert problem(session) == ""


@pytest.mark.parametrize("key", ["one connection", None])
def test_a_guest_stores_games_and_preferences_only_with_a_key(window, database, key):
    first = begin(window(account=Account.of_visitor(database, key, is_guest=True)))
    first.account.prefer(theme="light")
    assert first.close(5)
    again = window(account=Account(database, first.account.identity))
    assert (again.game.uid == first.game.uid) is bool(key)
    assert (again.preferences.theme == "light") is bool(key)


def test_a_run_keeps_its_uid_in_the_next_window(window, database):
    code, games = race_with(database, "Ada", "Bo", size=EXPERT), []
    open_round(database, code)
    for _ in range(2):
        session = window(race=host_of(database).state(code))
        session.resume()
        assert session.flush(5)
        games.append(session.game)
    assert (games[1].uid, games[1].is_running) == (games[0].uid, True)


def test_a_window_that_has_not_heard_of_a_fork_cannot_save_over_it(database):
    account = Account.at_terminal(database, "Ada")
    for window, script in [("a", "o0 p"), ("b", "o0 p o15 o17 p"), *[("a", "o0 p o17 p")] * 2]:
        copy = values.GameCopy(window, "uid", record_of(SMALL, script), is_running=True)
        hold = account.write(writes.store, copy)
    [(_, data)] = Account.at_terminal(database, "Ada").saved_games
    assert hold.has_forked
    assert practice_reason(decode_record(data)) is PracticeReason.PLAYED_ELSEWHERE


def test_no_guess_on_a_stored_size_that_is_too_dense_still_starts(window):
    session = window()
    session.account.prefer(size=BoardSize(3, 3, 8), mode=Mode.NO_GUESS)
    session.close(5)
    assert window().game.board.size == BEGINNER


def test_a_result_waits_for_a_postgres_server_to_come_back(window, postgres_url):
    import psycopg

    server, _, name = postgres_url.rpartition("/")
    database = Database(postgres_url)
    session = begin(window(on=database))
    assert session.flush(10)
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        database.close()
        session.play(Action.OPEN, 16)
        wait_until(lambda: "cannot be reached" in problem(session))
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    wait_until(lambda: is_stored(session))
    assert results(database) == [("lost", False)]
    session.close(5)
    database.close()


def test_the_name_is_the_last_one_used_or_else_the_login(window):
    assert window(None).account.name == "hostlogin"
    session = window("Bo")
    session.flush(5)
    session.account.rename("Bob")
    assert window(None).account.name == "Bob"


def test_nonsense_in_stored_preferences_gives_way_to_defaults():
    stored = {"size": {"width": 0}, "mode": "x", "theme": 3, "question_marks": True, "new": 1}
    assert Preferences.from_json(stored) == Preferences(question_marks=True)


def test_a_game_whose_result_is_still_in_the_outbox_is_not_resumed(window, database_file):
    impatient = Database(f"sqlite:///{database_file}", busy_seconds=0.01)
    session = begin(window(on=impatient))
    session.flush(5)
    with locked(database_file):
        session.play(Action.OPEN, 16)
        session.close(5)
        assert window(on=impatient).game.board.status is Status.READY


def test_an_answer_that_is_sent_twice_is_stored_once(database):
    account, answer = Account.at_terminal(database, "Ada"), values.Answer("tutorial", True, 1)
    for _ in range(2):
        account.write(lessons.add_answer, answer)
    assert len(account.read(lessons.answers)) == 1


def test_neither_help_nor_a_fork_is_ever_forgotten_between_copies():
    stored = record_of(SMALL, "o0 p")
    helped = replace(stored, moves=(*stored.moves, Move(Action.HINT, time_ms=1000)))
    assert (copies.is_glimpse(stored, stored), copies.is_glimpse(stored, helped)) == (True, False)
    marked = stored.marked(Action.ELSEWHERE)
    assert not ranks(copies.reconciled(marked, won(), is_same_run=True))


def test_the_time_away_counts_once_if_the_board_was_left_in_sight(window, wait, monkeypatch):
    session, now = begin(window()), clock.utc_now()
    monkeypatch.setattr(clock, "utc_now", lambda: now)
    wait(2)
    session.leave(is_in_sight=True)
    session.close(5)
    now += timedelta(seconds=90)
    back = window()
    assert (back.game.is_paused, back.game.time_ms()) == (True, 92_000)
    assert "the time away counts: 90.000 s" in notice(back)
    back.close(5)
    now += timedelta(hours=1)
    again = window()
    again.resume()
    finish(again)
    assert (again.game.time_ms(), again.game.standing.rank) == (92_000, 1)


def test_a_paused_game_gains_no_time_from_a_dropped_connection(window, wait, monkeypatch):
    session, later = begin(window()), clock.utc_now() + timedelta(hours=1)
    wait(2)
    session.pause()
    session.leave(is_in_sight=True)
    session.close(5)
    monkeypatch.setattr(clock, "utc_now", lambda: later)
    assert window().game.time_ms() == 2000
