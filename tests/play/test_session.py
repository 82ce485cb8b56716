import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from threading import Timer

import pytest

from minesweeper_textual.engine import BoardSize, InputError, Status
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.play import session as session_module
from minesweeper_textual.play.account import Account, utc_today
from minesweeper_textual.play.announce import standing_of_win
from minesweeper_textual.play.boards import BoardRequest
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage import history, saves
from minesweeper_textual.storage.database import Database
from tests.support.commands import minesweeper
from tests.support.games import BEGINNER, EXPERT, SMALL, lost, player_id


@pytest.fixture
def window(database):
    sessions = []

    def open_window(name="Ada", on=database, **request):
        sessions.append(Session(Account.at_terminal(on, name), BoardRequest(**request)))
        return sessions[-1]

    yield open_window
    for session in sessions:
        session.close(5)


def begin(session, moment=None):
    """Start a ranked game on SMALL."""
    session.switch(BoardRequest(SMALL.size))
    session.game.board.layout = SMALL
    session.play(Action.OPEN, 0, moment=moment)
    return session


def finish(session):
    for cell in (15, 17, 19):
        session.play(Action.OPEN, cell)
    assert session.keeper.flush(5)


def results(database):
    return [(e.result, e.ranked) for e in reversed(database.read(history.ended_games, None, 99))]


def wait_until(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_clock_runs_from_the_first_opening_to_the_last_without_pauses(window):
    session = window(size=SMALL.size)
    session.play(Action.FLAG, 16, moment=50)
    begin(session, moment=100).game.pause(101.25)
    session.game.resume(200)
    for cell in (15, 17, 19):
        session.play(Action.OPEN, cell, moment=200.5)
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
    parked = session.game
    session.switch(BoardRequest(EXPERT))
    session.new_game()
    session.switch(BoardRequest(SMALL.size, Mode.CLASSIC))
    assert session.game is not parked
    session.switch(BoardRequest(SMALL.size, Mode.OPENING))
    assert session.game is parked
    session.new_game()
    session.close(5)
    assert results(database) == [("abandoned", False)]


def test_a_seed_or_layout_never_displaces_a_ranked_game(window, database):
    ranked = begin(window())
    ranked.close(5)
    given = window(layout=SMALL)
    assert given.game.practice_reason == "given layout"
    given.play(Action.OPEN, 0)
    given.close(5)
    assert window(layout=SMALL).game.uid == given.game.uid
    session = window()
    assert session.game.uid == given.game.uid
    session.retry()
    session.play(Action.OPEN, 0)
    session.new_game()
    assert (session.game.uid, "set aside" in session.notice) == (ranked.game.uid, True)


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
    older.switch(BoardRequest(SMALL.size))
    assert older.keeper.flush(5)
    assert older.catch_up()
    assert older.game.board.position == newer.game.board.position


def test_a_game_resumed_in_two_windows_is_recorded_once(window, database):
    begin(window()).close(5)
    loser, winner = window(), window()
    loser.play(Action.OPEN, 16)
    loser.close(5)
    finish(winner)
    assert "another window" in standing_of_win(winner.game)
    assert results(database) == [("lost", False)]
    assert window().game.board.status is Status.READY


def test_a_loss_that_was_saved_but_not_recorded_is_never_resumed(window, database):
    database.write(saves.save_game, player_id(database, "Ada"), "uid", lost())
    session = window(size=SMALL.size)
    assert session.game.board.status is Status.READY
    session.close(5)
    assert results(database) == [("lost", False)]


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
    assert session.game.practice_reason is None
    session.new_game()
    assert session.game.board.size == BEGINNER
    session.close(5)
    assert window(daily=True).game.practice_reason == "same board again"
    monkeypatch.setattr(session_module, "utc_today", lambda: utc_today() + timedelta(1))
    assert window(daily=True).game.practice_reason is None


def test_a_board_too_dense_for_an_opening_says_so(window):
    dense = BoardSize(3, 3, 8)
    session = window(size=dense)
    assert "too dense for an opening" in session.notice
    assert session.game.record.mode is Mode.CLASSIC
    with pytest.raises(InputError, match="0 mines or fewer"):
        window(size=dense, mode=Mode.NO_GUESS)


def test_a_result_waits_for_a_locked_database_and_play_does_not(window, database, database_file):
    session = begin(window(on=Database(f"sqlite:///{database_file}", busy_seconds=0.1)))
    assert session.keeper.flush(5)
    with closing(sqlite3.connect(database_file, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        for cell in (15, 17, 19):
            session.play(Action.OPEN, cell)
        wait_until(lambda: f"{database_file} is locked" in session.keeper.problem)
        assert results(database) == []
    wait_until(lambda: session.game.standing and not session.keeper.problem)
    assert results(database) == [("won", True)]


def test_quitting_waits_a_little_for_a_lock_to_clear(window, database, database_file):
    session = begin(window(on=Database(f"sqlite:///{database_file}", busy_seconds=0.05)))
    assert session.keeper.flush(5)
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
        assert "locked" in session.keeper.problem
    finish(session)
    assert [entry.player for entry in database.read(history.ended_games, None, 9)] == ["Ada"]


def test_a_damaged_save_is_reported_once_and_damaged_preferences_are_reset(window, database_file):
    begin(window()).close(5)
    with closing(sqlite3.connect(database_file)) as connection:
        connection.executescript(
            "UPDATE saved_games SET data = x'01'; UPDATE players SET preferences = '{'"
        )
    first = window()
    assert "cannot be resumed" in first.notice
    assert first.close(5)
    assert window().notice == ""


def test_a_write_that_can_never_work_does_not_stop_later_ones(window, database):
    session = begin(window())
    session.keeper.store_preferences({"theme": lambda: None})
    finish(session)
    assert results(database) == [("won", True)]
    assert "Not recorded" in session.keeper.problem


def test_no_guess_on_a_stored_size_that_is_too_dense_still_starts(window):
    session = window()
    session.prefer(size=BoardSize(3, 3, 8), mode=Mode.NO_GUESS)
    session.close(5)
    assert window().game.board.size == BEGINNER


def test_a_result_waits_for_a_postgres_server_to_come_back(window, postgres_url):
    import psycopg

    server, _, name = postgres_url.rpartition("/")
    database = Database(postgres_url)
    session = begin(window(on=database))
    assert session.keeper.flush(10)
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        database.close()
        session.play(Action.OPEN, 16)
        wait_until(lambda: "cannot be reached" in session.keeper.problem)
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    wait_until(lambda: session.game.standing)
    assert results(database) == [("lost", False)]
    session.close(5)
    database.close()


def test_the_name_is_the_last_one_used_or_else_the_login(window):
    assert window(None).account.name == "hostlogin"
    session = window("Bo")
    session.keeper.flush(5)
    session.account.rename("Bob")
    assert window(None).account.name == "Bob"


def test_nonsense_in_stored_preferences_gives_way_to_defaults():
    stored = {"size": {"width": 0}, "mode": "x", "theme": 3, "question_marks": True, "new": 1}
    assert Preferences.from_json(stored) == Preferences(question_marks=True)
