import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from minesweeper_textual.play.account import Account
from minesweeper_textual.storage.values import EndedGame
from tests.support.commands import json_from, minesweeper
from tests.support.games import NOON, store, won
from tests.support.services import ROOT
from tests.support.sessions import locked

KILLED_IN_PLAY = """
import os
from minesweeper_textual.storage.database import Database
from tests.support.games import store, won
store(Database(os.environ["MINESWEEPER_DATABASE_URL"]), won(), "Later")
os._exit(0)
"""


def players():
    return [each["player"] for each in json_from("history")]


@pytest.fixture
def backup(database, database_file):
    """Made in play: the win is still in the log, and another window holds the write lock."""
    store(database, won(), "Ada")
    with locked(database_file):
        assert minesweeper("backup", "copy.db").out == "Backed up to copy.db.\n"
    database.close()
    return Path("copy.db")


def test_a_backup_is_one_file_and_is_restored_after_a_kill(backup, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    subprocess.run([sys.executable, "-c", KILLED_IN_PLAY], check=True)
    assert (tmp_path / "games.db-wal").stat().st_size
    outcome = minesweeper("restore", backup)
    [kept] = tmp_path.glob("games.db.before-restore-*")
    assert (outcome.status, str(kept) in outcome.out, players()) == (0, True, ["Ada"])
    assert [file.name for file in tmp_path.glob("copy*")] == ["copy.db"]
    assert minesweeper("restore", kept).status == 0
    assert players() == ["Later", "Ada"]


def test_a_restore_is_refused_while_a_game_has_the_database_open(backup, database, tmp_path):
    store(database, won(), "Later")
    outcome = minesweeper("restore", backup)
    assert (outcome.status, "open in a game" in outcome.err) == (1, True)
    assert (players(), list(tmp_path.glob("*before*"))) == (["Later", "Ada"], [])


@pytest.mark.parametrize("contents", [None, b"", b"not a database" * 99])
def test_a_database_that_is_missing_or_ruined_is_replaced(backup, database_file, contents):
    database_file.unlink()
    if contents is not None:
        database_file.write_bytes(contents)
    assert (minesweeper("restore", backup).status, players()) == (0, ["Ada"])
    if contents:
        assert next(Path().glob("*before*")).read_bytes() == contents


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:8192] + b"\xee" * 4096 + data[12288:], "damaged"),
        (lambda _: b"", "not a backup"),
        (lambda _: b"my notes", "not a backup"),
        ("UPDATE alembic_version SET version_num = '9999'", "newer release"),
        ("DROP TABLE tallies", "not a backup"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(backup, database_file, spoil, words):
    if callable(spoil):
        backup.write_bytes(spoil(backup.read_bytes()))
    else:
        with closing(sqlite3.connect(backup)) as connection:
            connection.executescript(spoil)
    before, outcome = database_file.read_bytes(), minesweeper("restore", backup)
    assert (outcome.status, words in outcome.err) == (2, True), outcome.err
    assert database_file.read_bytes() == before


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("backup copy.db", "--force"),
        ("backup games.db --force", "the database itself"),
        ("backup .", "name of a file"),
        ("backup no/such/copy.db", "No such file"),
        ("restore games.db", "the database itself"),
        ("restore nothing.db", "No such file"),
    ],
)
def test_refusals(backup, command, words):
    outcome = minesweeper(*command.split())
    assert (outcome.status, words in outcome.err) == (2, True), outcome.err


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_on_postgresql_both_name_pg_dump(command, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", "postgresql://ada@127.0.0.1:1/games")
    assert "pg_dump" in minesweeper(command, "copy.db").err


def test_a_backup_takes_in_what_waits_in_the_outbox(database):
    account = Account.at_terminal(database, "Ada")
    account.register()
    account.send(EndedGame("uid", won(), NOON))
    minesweeper("backup", "copy.db")
    with closing(sqlite3.connect("copy.db")) as copy:
        assert copy.execute("SELECT uid FROM games").fetchall() == [("uid",)]
