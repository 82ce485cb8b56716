"""A result that was shown reaches the database, once, whatever happens to its window."""

import subprocess
import tarfile
import time
from contextlib import closing, contextmanager
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import pytest
from sqlalchemy import NullPool, create_engine, make_url

from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.engines import parse_url
from minesweeper_textual.storage.outbox import Outbox
from minesweeper_textual.storage.schema import current_revision
from minesweeper_textual.storage.sqlite_file import data_folder
from minesweeper_textual.storage.values import SCHEMA_REVISION, Answer, EndedGame, Identity, Sender
from tests.support.commands import json_from, minesweeper
from tests.support.games import EXPERT, NOON, SMALL, won
from tests.support.races import host_of, let_pass, open_round, race_with, safe_cells
from tests.support.services import COMMAND, ROOT, posix_only
from tests.support.sessions import begin, kill, locked, results
from tests.support.terminal import Terminal

LAST_RELEASE = "db12df4"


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


def letters():
    return list(data_folder().rglob("*.json"))


@pytest.mark.parametrize(
    ("cells", "result"), [([15, 17, 19], ("won", True)), ([16], ("lost", False))]
)
def test_the_next_start_hands_a_result_in_once(impatient, any_url, cells, result):
    session = begin(Session(Account.at_terminal(impatient, "Ada"), GameRequest()))
    assert session.flush(10)
    with out_of_reach(any_url):
        for cell in cells:
            session.play(Action.OPEN, cell)
        assert not session.close(5)
    [letter] = letters()
    text = letter.read_bytes()
    for _ in range(2):  # as if killed between storing it and deleting it
        letter.write_bytes(text)
        assert len(json_from("history")) == 1
    assert (results(impatient), letters()) == ([result], [])
    assert Account.at_terminal(impatient, "Ada").saved_games == ()


def test_a_run_answers_and_preferences_are_handed_in_too(impatient, any_url):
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


def test_a_damaged_letter_holds_up_no_other_and_is_left_alone(impatient, any_url):
    session = begin(Session(Account.at_terminal(impatient, "Ada"), GameRequest()))
    assert session.flush(10)
    with out_of_reach(any_url):
        session.play(Action.OPEN, 16)
        session.close(5)
    (damaged := letters()[0].with_name("0" * 20 + ".json")).write_text("[")
    assert (len(json_from("history")), letters()) == (1, [damaged])


def keep_a_win(url):
    ada = Sender(Identity("Ada"), "Ada", None)
    return Outbox(Database(url)).keep(ada, EndedGame("uid", won(), NOON))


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
    assert any(Outbox(Database(f"postgresql://{other}")).letters()) is is_same


@pytest.mark.parametrize("variable", ["PGHOST", "PGPORT", "PGDATABASE", "PGSERVICE", "PGOPTIONS"])
def test_an_outbox_follows_what_the_environment_chooses(variable, monkeypatch):
    first = keep_a_win("postgresql://")
    monkeypatch.setenv(variable, "1")
    assert keep_a_win("postgresql://").parent != first.parent


def test_one_relative_uri_in_two_folders_has_two_outboxes(monkeypatch):
    first = keep_a_win("sqlite:///file:games.db?uri=true")
    monkeypatch.chdir(data_folder())
    assert keep_a_win("sqlite:///file:games.db?uri=true").parent != first.parent


def move_to_the_outbox_of_version_1_1(url):
    name = make_url(url).set(query={}).render_as_string()
    (folder := data_folder() / "outbox" / sha256(name.encode()).hexdigest()[:16]).mkdir()
    for letter in letters():
        letter.rename(folder / letter.name)


def wins_in(url, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", url)
    return len(json_from("history"))


def test_the_only_database_of_a_plain_url_takes_all_that_version_1_1_left(
    postgres_url, monkeypatch
):
    keep_a_win(postgres_url)
    move_to_the_outbox_of_version_1_1(postgres_url)
    assert (wins_in(f"{postgres_url}?sslmode=prefer", monkeypatch), letters()) == (1, [])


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
    assert (wins_in(other, monkeypatch), wins_in(own, monkeypatch), letters()) == (0, 2, [])


def test_what_no_database_can_prove_its_own_waits_to_be_moved(two_schemas, monkeypatch):
    folder = keep_a_win(two_schemas[1]).parent
    move_to_the_outbox_of_version_1_1(two_schemas[1])
    assert [wins_in(url, monkeypatch) for url in two_schemas] == [0, 0]
    assert minesweeper("history").err.count(f"move the files to {folder}.") == 1
    [letter] = letters()
    letter.rename(folder / letter.name)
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


@posix_only
def test_an_upgrade_leaves_the_last_releases_open_window_working(any_url, tmp_path, monkeypatch):
    archive = subprocess.run(["git", "-C", ROOT, "archive", LAST_RELEASE], capture_output=True)
    if archive.returncode:
        pytest.skip("this copy has no git history")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "released")
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", any_url)
    Path("small.txt").write_text(str(SMALL))
    released = {"PYTHONPATH": str(tmp_path / "released")}
    with Terminal("--board", "small.txt", "--ascii", command=COMMAND, env=released) as old:
        old.wait_for_board()
        old.open_by_mouse(0, 0)
        old.wait_for(lambda: revision(any_url) and "No times yet" in old.text)
        assert revision(any_url) < SCHEMA_REVISION
        assert json_from("history") == []
        assert revision(any_url) == SCHEMA_REVISION
        for col in (0, 2, 4):
            old.open_by_mouse(3, col)
        old.wait_for(lambda: json_from("history"))
        old.send("q")
        assert (old.wait_for_exit(), b"Not recorded" in old.output) == (0, False)


def revision(url):
    engine = create_engine(parse_url(url), poolclass=NullPool)
    with engine.connect() as connection:
        return current_revision(connection)
