"""A result that was shown reaches the database, once, whatever happens to its window."""

import json
import time
from base64 import b64encode
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import timedelta
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest
from sqlalchemy import make_url

from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.formats.stored import encode_record
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage import lessons
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.outbox import Outbox
from minesweeper_textual.storage.sqlite_file import data_folder
from minesweeper_textual.storage.values import (
    Answer,
    EndedGame,
    GameCopy,
    Identity,
    Sender,
)
from tests.support.commands import json_from, minesweeper
from tests.support.games import EXPERT, NOON, SMALL, lost, on_layout, record_of, store, won
from tests.support.races import host_of, let_pass, open_round, race_with, safe_cells, take_run
from tests.support.services import posix_only
from tests.support.sessions import begin, kill, locked, results
from tests.support.terminal import Terminal


@pytest.fixture
def impatient(any_url, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", any_url)
    with closing(Database(any_url, busy_seconds=0.05)) as database:
        yield database


@contextmanager
def out_of_reach(url):
    if url.startswith("sqlite"):
        with locked(url.removeprefix("sqlite:///")):
            yield
    else:
        import psycopg

        with psycopg.connect(url) as rival:
            rival.execute("LOCK TABLE players, games, race_runs, lesson_answers")
            yield


def files():
    return list(data_folder().rglob("*.json"))


@pytest.mark.parametrize(
    ("cells", "result"), [([15, 17, 19], ("won", True)), ([16], ("lost", False))]
)
def test_the_next_start_stores_a_result_once(impatient, any_url, cells, result):
    session = begin(Session(Account.at_terminal(impatient, "Ada"), GameRequest()))
    assert session.flush(10)
    with out_of_reach(any_url):
        for cell in cells:
            session.play(Action.OPEN, cell)
        assert not session.close(5)
    [file] = files()
    text = file.read_bytes()
    for _ in range(2):  # as if killed between storing it and deleting it
        file.write_bytes(text)
        assert len(json_from("history")) == 1
    assert (results(impatient), files()) == ([result], [])
    assert Account.at_terminal(impatient, "Ada").saved_games == ()


def test_a_run_answers_and_preferences_are_stored_too(impatient, any_url):
    code = race_with(impatient, "Ada", size=EXPERT, minutes=1, rounds=1)
    open_round(impatient, code)
    account = Account.at_terminal(impatient, "Ada")
    session = Session(account, GameRequest(race=host_of(impatient).state(code)))
    session.resume()
    assert session.flush(10)
    with out_of_reach(any_url):
        for cell in safe_cells(session.game.record):
            session.play(Action.OPEN, cell)
        for is_right in (False, True):
            account.send(Answer("tutorial", is_right, 5))
        for theme in ("classic", "light"):
            account.prefer(theme=theme)
        kill(session)
    let_pass(impatient, 70_000)
    assert json_from("race", "results", code)[0]["rounds"][0]["result"] == "won"
    again = Account.at_terminal(impatient, "Ada")
    assert [each.is_right for each in Club.of(again).course.attainments()["tutorial"].answers] == [
        False,
        True,
    ]
    assert (again.preferences.theme, results(impatient)) == ("light", [("won", False)])


def test_a_damaged_file_holds_up_no_other_and_is_left_alone(impatient, any_url):
    session = begin(Session(Account.at_terminal(impatient, "Ada"), GameRequest()))
    assert session.flush(10)
    with out_of_reach(any_url):
        session.play(Action.OPEN, 16)
        session.close(5)
    (damaged := files()[0].with_name("0" * 20 + ".json")).write_text("[")
    assert (len(json_from("history")), files()) == (1, [damaged])


def keep_a_win(url):
    ada = Sender(Identity("Ada"), "Ada", None)
    (outbox := Outbox(Database(url))).add(ada, EndedGame("uid", won(), NOON), print)
    return outbox.own_writes[0].file


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        ("ada:secret@db:5432/games?sslmode=require&connect_timeout=9&application_name=x", True),
        ("/?dbname=games&password=secret&user=ada&host=db", True),
        ("ada@/games?host=db:5432&options=-c statement_timeout=5", True),
        ("ada@db/games?port=5433", False),
        ("ada@db/games?host=other", False),
        ("ada@db/games?hostaddr=127.0.0.2", False),
        ("ada@db/games?dbname=other", False),
        ("ada@db/games?user=bo", False),
        ("ada@db/games?service=club", False),
        ("ada@db/games?options=-csearch_path=club", False),
    ],
)
def test_an_outbox_follows_what_chooses_the_database(other, is_same):
    keep_a_win("postgresql://ada@db/games")
    assert bool(Outbox(Database(f"postgresql://{other}")).on_disk()) is is_same


@pytest.mark.parametrize("variable", ["PGHOST", "PGPORT", "PGDATABASE", "PGSERVICE", "PGOPTIONS"])
def test_an_outbox_follows_what_the_environment_chooses(variable, monkeypatch):
    first = keep_a_win("postgresql://")
    monkeypatch.setenv(variable, "1")
    assert keep_a_win("postgresql://").parent != first.parent


def test_one_relative_uri_in_two_folders_has_two_outboxes(monkeypatch):
    first = keep_a_win("sqlite:///file:games.db?uri=true")
    monkeypatch.chdir(data_folder())
    assert keep_a_win("sqlite:///file:games.db?uri=true").parent != first.parent


def outbox_of_version_1_1(name):
    (folder := data_folder() / "outbox" / sha256(name.encode()).hexdigest()[:16]).mkdir(
        parents=True
    )
    return folder


def move_to_the_outbox_of_version_1_1(url):
    folder = outbox_of_version_1_1(make_url(url).set(query={}).render_as_string())
    for file in files():
        file.rename(folder / file.name)


def wins_in(url, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", url)
    return len(json_from("history"))


def test_the_only_database_of_a_plain_url_takes_all_that_version_1_1_left(
    postgres_url, monkeypatch
):
    keep_a_win(postgres_url)
    move_to_the_outbox_of_version_1_1(postgres_url)
    assert (wins_in(f"{postgres_url}?sslmode=prefer", monkeypatch), files()) == (1, [])


@pytest.fixture
def two_schemas(postgres_url, monkeypatch):
    import psycopg

    with psycopg.connect(postgres_url) as connection:
        connection.execute("CREATE SCHEMA club")
    urls = [postgres_url, f"{postgres_url}?options=-csearch_path%3Dclub"]
    assert [wins_in(url, monkeypatch) for url in urls] == [0, 0]
    return urls


@pytest.mark.parametrize("order", [1, -1])
def test_what_version_1_1_left_goes_only_where_its_window_is_known(two_schemas, order, monkeypatch):
    own, other = two_schemas[::order]
    with closing(Database(own, busy_seconds=0.05)) as database:
        session = begin(Session(Account.at_terminal(database, "Ada"), GameRequest()))
        assert session.flush(10)
        with out_of_reach(own):
            session.play(Action.OPEN, 16)
            begin(session).play(Action.OPEN, 16)  # a game that the database has never seen
            assert not session.close(5)
    move_to_the_outbox_of_version_1_1(own)
    assert (wins_in(other, monkeypatch), wins_in(own, monkeypatch), files()) == (0, 2, [])


def test_what_no_database_can_prove_its_own_waits_to_be_moved(two_schemas, monkeypatch):
    folder = keep_a_win(two_schemas[1]).parent
    move_to_the_outbox_of_version_1_1(two_schemas[1])
    assert [wins_in(url, monkeypatch) for url in two_schemas] == [0, 0]
    assert minesweeper("history").err.count(f"move the files to {folder}.") == 1
    [file] = files()
    file.rename(folder / file.name)
    assert len(json_from("history")) == 1


def test_a_killed_writers_draft_is_cleared_and_a_live_ones_is_not(database_file):
    folder = keep_a_win(f"sqlite:///{database_file}").parent
    (folder / f"{1:020}-dead.part").write_text("[")
    (live := folder / f"{time.time_ns() + 10**12:020}-live.part").write_text("[")
    assert (len(json_from("history")), list(folder.iterdir())) == (1, [live])


@posix_only
def test_a_win_outlasts_a_lock_and_a_closed_terminal(database_file):
    Path("small.txt").write_text(str(SMALL))
    with Terminal("--board", "small.txt", "--ascii") as game:
        game.wait_for_board()
        game.open_by_mouse(0, 0)
        game.wait_for(lambda: json_from("players"))
        with locked(database_file):
            for col in (0, 2, 4):
                game.open_by_mouse(3, col)
            game.wait_for("You won")
            game.hang_up()
            game.process.wait()
    assert [each["result"] for each in json_from("history")] == ["won"]


def test_what_a_window_of_version_1_1_leaves_is_stored(any_database, any_url, monkeypatch):
    def text_of(record):
        return b64encode(b"\2" + encode_record(record)[1:]).decode()

    code = race_with(any_database, "Ada", "Bo", rounds=1)
    open_round(any_database, code)
    run = take_run(any_database, code, "Ada")
    raced = {"uid": f"{code} {run.run_id}", "record": text_of(on_layout(run.record, 900))}
    ended = {"ended_at": NOON.isoformat(), "imported_name": None, "window": run.window}
    unfinished = {"uid": "b", "record": text_of(record_of(SMALL, "o0 p")), "is_running": False}
    released = [
        ("result", {"uid": "a", "record": text_of(won())} | ended),
        ("result", raced | ended),
        ("save", {"window": run.window} | unfinished),
        ("answer", {"lesson": "tutorial", "is_right": True, "time_ms": 5, "uid": "c"}),
        ("preferences", {"changes": {"theme": "light"}}),
        ("seat", {"code": code, "seat": "left"}),
    ]
    identity = {"name": "Ada", "token_hash": None, "is_guest": False}
    sender = {"identity": identity, "name": "Ada", "login": None}
    folder = outbox_of_version_1_1(any_database.location)
    for at, (kind, content) in enumerate(released):
        (folder / f"{at:020}-0a1b2c3d.json").write_text(json.dumps([kind, sender, content]))
    assert (wins_in(any_url, monkeypatch) > 0, files()) == (True, [])
    let_pass(any_database, 3_600_000)
    account, state = Account.at_terminal(any_database, "Ada"), host_of(any_database).state(code)
    assert sorted(results(any_database)) == [("won", False), ("won", True)]
    assert (account.saved_games[0][0], account.preferences.theme) == ("b", "light")
    assert (len(account.read(lessons.answers)), state.seats[account.id]) == (1, "left")


def test_a_result_outlasts_a_lock_when_the_outbox_cannot_be_written(impatient, any_url):
    data_folder().mkdir(parents=True)
    (data_folder() / "outbox").write_text("in the way")
    session = begin(Session(Account.at_terminal(impatient, "Ada"), GameRequest()))
    assert session.flush(10)
    with out_of_reach(any_url):
        session.play(Action.OPEN, 16)
        assert (session.flush(5), session.account.has_pending_writes) == (False, False)
    assert (session.close(10), results(impatient)) == (True, [("lost", False)])


def test_a_save_that_the_disk_refuses_keeps_the_last_file_until_it_is_stored(database, monkeypatch):
    account = Account.at_terminal(database, "Ada")
    account.send(GameCopy("window", "uid", record_of(SMALL, "o0 p"), is_running=True))
    monkeypatch.setattr("minesweeper_textual.storage.outbox._write_file", lambda *_: False)
    account.send(GameCopy("window", "uid", later := record_of(SMALL, "o0 o15 p"), is_running=True))
    assert (len(files()), account.writer.close(5), files()) == (1, True, [])
    assert Account.at_terminal(database, "Ada").saved_games == (("uid", encode_record(later)),)


def test_writes_keep_their_order_when_the_systems_clock_is_set_back(database, monkeypatch):
    account, clock = Account.at_terminal(database, "Ada"), count(10**18, -1000)
    monkeypatch.setattr(time, "time_ns", lambda: next(clock))
    for theme in ("classic", "light"):
        account.prefer(theme=theme)
    assert account.writer.close(5)
    assert Account.at_terminal(database, "Ada").preferences.theme == "light"


def test_a_result_is_stored_after_the_one_that_another_window_left(database):
    account = Account.at_terminal(database, "Ada")
    Account.at_terminal(database, "Ada").send(EndedGame("uid", lost(), NOON))
    account.send(EndedGame("uid", won(), NOON + timedelta(1)))
    assert (account.writer.close(5), results(database)) == (True, [("lost", False)])


def copy_after(time_ms):
    return GameCopy("window", "game", replace(won(time_ms), moves=won(time_ms).moves[:1]))


def test_a_later_copy_replaces_the_last_even_while_that_is_being_stored(database):
    def send_another_meanwhile(*_):
        outbox.add(sender, copy_after(3000), lambda _: None)

    outbox, sender = Outbox(database, send_another_meanwhile), Sender(Identity("Ada"), "Ada", None)
    for time_ms in (1000, 2000):
        outbox.add(sender, copy_after(time_ms), lambda _: None)
    assert len(outbox.on_disk()) == 1
    outbox.drain()
    assert [each.write for each in outbox.own_writes] == [copy_after(3000)]


def test_a_lock_that_holds_up_another_windows_write_is_raised(database, database_file):
    store(database, won())
    Outbox(database).add(Sender(Identity("Ada"), "Ada", None), copy_after(1000), lambda _: None)
    with locked(database_file), pytest.raises(StorageError):
        Outbox(database).drain()
