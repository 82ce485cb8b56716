import os
import re
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from minesweeper_textual.play.account import Account
from minesweeper_textual.storage import sqlite_file
from minesweeper_textual.storage.sqlite_file import data_folder
from minesweeper_textual.storage.values import EndedGame
from tests.support.commands import json_from, minesweeper
from tests.support.games import NOON, store, won
from tests.support.rights import WITHOUT_PRIVILEGE
from tests.support.services import COMMAND, ROOT, posix_only
from tests.support.sessions import locked

KILLED_IN_PLAY = """
import os
import re
import shlex
from minesweeper_textual.storage.database import Database
from tests.support.games import store, won
store(Database(os.environ["MINESWEEPER_DATABASE_URL"]), won(), "Later")
os._exit(0)
"""
HALTED_IN_A_BACKUP = """
import pathlib, minesweeper_textual.cli
rename = pathlib.Path.replace
pathlib.Path.replace = lambda draft, target: (input("copied\\n"), rename(draft, target))
minesweeper_textual.cli.main()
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


def leave_a_win_waiting(database):
    account = Account.at_terminal(database, "Waiting")
    account.send(EndedGame("uid", won(), NOON))
    database.close()


def test_a_backup_takes_in_what_waits_in_the_outbox(backup, database):
    leave_a_win_waiting(database)
    minesweeper("backup", "later.db")
    with closing(sqlite3.connect("later.db")) as copy:
        assert ("uid",) in copy.execute("SELECT uid FROM games")


def test_what_waits_goes_to_the_database_that_a_restore_replaces(backup, database):
    leave_a_win_waiting(database)
    assert (minesweeper("restore", backup).status, players()) == (0, ["Ada"])
    minesweeper("restore", next(Path().glob("*before*")))
    assert sorted(players()) == ["Ada", "Waiting"]


@pytest.mark.parametrize("ruin", [None, b"", b"not a database" * 99, b"SQLite format 3\0" * 999])
def test_what_waits_for_a_ruined_database_goes_to_the_restored_one(
    backup, database, database_file, ruin
):
    leave_a_win_waiting(database)
    database_file.unlink()
    if ruin is not None:
        database_file.write_bytes(ruin)
    assert (minesweeper("restore", backup).status, sorted(players())) == (0, ["Ada", "Waiting"])


@posix_only
def test_a_database_that_cannot_take_what_waits_is_not_replaced(backup, database, database_file):
    def run(*arguments):
        command = [*WITHOUT_PRIVILEGE, *COMMAND, *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    leave_a_win_waiting(database)
    database_file.chmod(0o444)
    assert "is not in the backup" in run("backup", "later.db").stderr
    assert "read-only" in run("restore", backup).stderr
    assert (len(list(data_folder().rglob("*.json"))), list(Path().glob("*before*"))) == (1, [])


@contextmanager
def halted_backup(file):
    command = [sys.executable, "-c", HALTED_IN_A_BACKUP, "backup", file]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        assert process.stdout.readline() == "copied\n"
        yield process


def test_a_killed_backups_files_are_cleared_and_a_running_ones_are_not(backup):
    with halted_backup("running.db") as running:
        for file in Path().glob(".*"):
            os.utime(file, (0, 0))
        with halted_backup("killed.db") as killed:
            killed.kill()
        assert len(list(Path().glob(".*.part"))) == 2
        assert minesweeper("backup", "next.db").status == 0
        assert len(list(Path().glob(".*.part"))) == 1
        running.communicate("\n")
    assert (running.returncode, list(Path().glob(".*"))) == (0, [])
    assert minesweeper("restore", "running.db").status == 0


def test_the_last_releases_drafts_are_cleared_and_other_programs_files_are_not(backup):
    old = {".0000000a.part": backup.read_bytes(), ".0000000a.part-journal": b"x"}
    old |= {".0000000b.part": b"a download", ".film.part": b"", ".0000000d.part-lock": b""}
    for name, contents in old.items():
        Path(name).write_bytes(contents)
        os.utime(name, (0, 0))
    Path(".0000000c.part").touch()
    minesweeper("backup", "next.db")
    left = {file.name for file in Path().glob(".*")}
    assert left == {".0000000b.part", ".0000000c.part", ".film.part"}


@posix_only
@pytest.mark.parametrize("name", [r"\\server\share\games.db", "a?b#c%41 王.db", "\udcff.db"])
def test_sqlite_is_given_any_path_as_it_is(name, tmp_path):
    for path in (Path(name), Path(f"/{tmp_path}", name)):  # two slashes, as a share begins
        with closing(sqlite_file.connect(path, "rwc", 0)) as connection:
            connection.execute("PRAGMA user_version = 1")
        assert os.listdir() == [name]  # noqa: PTH208
        path.unlink()


@posix_only
def test_the_manuals_nightly_backup_is_made(backup, tmp_path):
    page = (ROOT / "docs/hosting.md").read_text("utf-8")
    line = re.search(r"ExecStart=(.* backup .*)", page)[1].replace("$$", "$").replace("%%", "%")
    line = line.replace("/opt/minesweeper/bin/minesweeper", " ".join(COMMAND))
    subprocess.run(shlex.split(line.replace("/var/lib/minesweeper", str(tmp_path))), check=True)
    assert len(list(tmp_path.glob("backup-????-??-??.db"))) == 1
