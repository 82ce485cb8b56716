"""Nothing is lost, and nothing is overwritten."""

import multiprocessing
import os
import random
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import create_engine, func, inspect, select

from minesweeper_textual.engine import InputError
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.storage import history
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.models import GameRecord, RaceRound, RaceRun, StoredGame
from tests.support.commands import json_from, minesweeper
from tests.support.games import SMALL, record_in_each, store, won
from tests.support.rights import WITHOUT_PRIVILEGE
from tests.support.services import COMMAND, ROOT, posix_only

WIN = "o 1 1\no 4 1\no 4 3\no 4 5\n"
RELEASED_DUMP = Path(__file__).with_name("dumps") / "schema-0001-record-1.sql"
KILLS = int(os.environ.get("TEST_KILLS", "12"))
# Importing first lets a kill at a random moment fall in creation, migration, play or saving.
WARMED_UP = """
import alembic.command, sqlalchemy.dialects.sqlite, minesweeper_textual.cli.line_play
print(flush=True)
minesweeper_textual.cli.main()
"""


@pytest.fixture(autouse=True)
def small_layout(private_home):
    Path("small.txt").write_text(str(SMALL))


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def not_a_database(path):
    path.write_bytes(b"my notes\n" * 500)


def scrambled(path):
    data = bytearray(path.read_bytes())
    data[4096 * 3 : 4096 * 12] = b"\xee" * (4096 * 9)
    path.write_bytes(data)


def from_a_newer_release(path):
    sql(path, "UPDATE alembic_version SET version_num = '9999'")


def another_programs(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name TEXT)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (not_a_database, "is damaged"),
        (scrambled, "is damaged"),
        (from_a_newer_release, "newer release"),
        (another_programs, "another program"),
    ],
)
def test_an_unusable_file_is_named_and_left_alone(spoil, cause, database, database_file):
    store(database, won())
    database.close()
    spoil(database_file)
    before = database_file.read_bytes()
    played = minesweeper("text", "--board", "small.txt", stdin=WIN)
    assert played.status == 0
    for words in ("You won", "Not recorded", str(database_file), cause):
        assert words in played.out
    listing = minesweeper("history")
    assert (listing.status, cause in listing.err) == (1, True)
    assert database_file.read_bytes() == before


@pytest.mark.parametrize("noticed_by", ["the hour", "a backup", "a query"])
def test_damage_deep_in_a_large_file_stops_all_writing(noticed_by, database, database_file):
    store(database, won())
    database.close()
    sql(database_file, "UPDATE game_records SET data = zeroblob(5000000)")
    assert len(json_from("history")) == 1
    with database_file.open("r+b") as file:
        file.seek(4096 * 600)
        file.write(b"\xee" * 4096)
    before = database_file.read_bytes()
    assert len(json_from("history")) == 1  # it was checked a moment ago
    if noticed_by == "the hour":
        os.utime(f"{database_file}-checked", (0, 0))
    else:
        command = ("backup", "copy.db") if noticed_by == "a backup" else ("review", 1)
        assert "is damaged" in minesweeper(*command, *["--format", "json"] * (1 in command)).err
    assert "is damaged" in minesweeper("text", "--board", "small.txt", stdin=WIN).out
    assert (database_file.read_bytes() == before, Path("copy.db").exists()) == (True, False)


def test_a_read_only_database_is_still_listed(database, database_file, monkeypatch):
    store(database, won())
    monkeypatch.setenv(
        "MINESWEEPER_DATABASE_URL", f"sqlite:///file:{database_file}?mode=ro&uri=true"
    )
    assert "is read-only" in minesweeper("text", "--board", "small.txt", stdin=WIN).out
    assert len(json_from("scores")) == 1


@posix_only
def test_a_full_disk_loses_nothing_that_was_shown(database, database_file):
    import resource

    store(database, won())
    database.close()
    played = subprocess.run(
        [*COMMAND, "text", "--board", "small.txt"],
        input=(WIN + "n\n") * 8,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
    )
    endings = played.stdout.split("You won")[1:]
    unrecorded = sum("disk is full" in ending for ending in endings)
    assert (played.returncode, len(endings)) == (0, 8)
    assert 0 < unrecorded < 8
    assert sql(database_file, "PRAGMA integrity_check") == [("ok",)]
    assert len(json_from("history")) == 1 + 8  # the rest were kept, and are now stored


@posix_only
def test_a_file_that_was_read_only_for_a_while_is_written_again(database, database_file):
    def run(*arguments):
        command = [*WITHOUT_PRIVILEGE, *COMMAND, *arguments]
        return subprocess.run(command, input=WIN, capture_output=True, text=True).stdout

    store(database, won())
    database.close()
    database_file.chmod(0o444)
    assert "Ada" in run("history")
    assert "is read-only" in run("text", "--board", "small.txt")
    database_file.chmod(0o644)
    assert "Not recorded" not in run("text", "--board", "small.txt")
    assert len(json_from("history")) == 3


@pytest.mark.parametrize("revision", [None, "0001", "9f3a"])
def test_another_programs_database_is_left_alone(any_url, revision):
    engine = create_engine(any_url.replace("postgresql:", "postgresql+psycopg:"))
    with engine.begin() as connection:
        connection.exec_driver_sql("CREATE TABLE recipes (name TEXT)")
        if revision:
            connection.exec_driver_sql(
                f"CREATE TABLE alembic_version AS SELECT '{revision}' AS version_num"
            )
    with (
        closing(Database(any_url)) as database,
        pytest.raises(StorageError, match="FOREIGN"),
    ):
        database.read(history.ended_games, None, 1)
    assert len(inspect(engine).get_table_names()) == 1 + bool(revision)
    engine.dispose()


@pytest.mark.parametrize("postgres_url", ["SQL_ASCII", "LATIN1"], indirect=True)
def test_a_postgres_database_that_is_not_utf_8(postgres_url, request):
    with closing(Database(postgres_url)) as database:
        store(database, won(), "Zoë")
        assert database.read(history.ended_games, None, 1)[0].player == "Zoë"
        if "LATIN1" in request.node.name:
            with pytest.raises(StorageError, match="NOT_UNICODE"):
                store(database, won(), "王")


def test_one_damaged_record_leaves_the_rest(database, database_file):
    store(database, won())
    store(database, won())
    sql(database_file, "UPDATE game_records SET data = x'0178' WHERE game_id = 1")
    assert "Game 1 cannot be opened" in minesweeper("review", 1, "--format", "json").err
    assert json_from("review", 2)["result"] == "won"
    assert len(json_from("scores")) == 2


def start_over(database_file, dump):
    """Leave no database, or the one in a dump. Returns how many wins that holds."""
    for file in database_file.parent.glob("games.db*"):
        file.unlink()
    if dump is None:
        return 0
    with closing(sqlite3.connect(database_file)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    return len(sql(database_file, "SELECT id FROM games WHERE result = 'won'"))


@posix_only
@pytest.mark.timeout(20 * KILLS)
@pytest.mark.slow
def test_sigkill_at_random_moments(database_file):
    dice = random.Random(6)
    Path("script.txt").write_text((WIN + "n\n") * 2000)
    log, total, stored = Path(f"{database_file}-wal"), 0, 0
    for kill in range(KILLS):
        stage = ("new", "playing", "released", "playing")[kill % 4]
        if stage != "playing":
            stored = start_over(database_file, RELEASED_DUMP if stage == "released" else None)
        with Path("script.txt").open() as script:
            command = [sys.executable, "-c", WARMED_UP, "text", "--board", "small.txt"]
            with subprocess.Popen(command, stdin=script, stdout=subprocess.PIPE, text=True) as game:
                game.stdout.readline()
                while not ("won" in game.stdout.readline() if stage == "playing" else log.exists()):
                    time.sleep(0.001)
                time.sleep(dice.uniform(0, 0.2))
                game.kill()
                shown = game.stdout.read().count("You won") + (stage == "playing")
        assert sql(database_file, "PRAGMA integrity_check") == [("ok",)]
        wins = [game for game in json_from("history") if game["result"] == "won"]
        assert len(wins) - stored in (shown, shown + 1)  # one may be stored but not yet shown
        assert "You won" in minesweeper("text", "--board", "small.txt", stdin=WIN).out
        stored = sum(game["result"] == "won" for game in json_from("history"))
        assert stored > len(wins)
        total += shown
    assert total


def start_eight_together(urls):
    context = multiprocessing.get_context("spawn")
    barrier = context.Barrier(8)
    workers = [
        context.Process(target=record_in_each, args=(urls, barrier, f"p{n}")) for n in range(8)
    ]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert [worker.exitcode for worker in workers] == [0] * 8
    for url in urls:
        database = Database(url)
        assert len(database.read(history.ended_games, None, 100)) == 8 * 3
        database.close()


@pytest.mark.slow
def test_eight_processes_share_a_new_sqlite_file_twenty_times(tmp_path):
    start_eight_together([f"sqlite:///{tmp_path}/{attempt}.db" for attempt in range(20)])


@pytest.mark.slow
def test_eight_processes_share_a_new_postgres_database(postgres_url):
    start_eight_together([postgres_url])


@pytest.mark.parametrize("form", ["ada:hunter2@{}/games", "ada@{}/games?password=hunter2"])
def test_an_unreachable_server_is_named_without_its_password(form):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{refusing.getsockname()[1]}"
        with pytest.raises(StorageError, match=f"UNREACHABLE.*{address}") as caught:
            Database(f"postgresql://{form.format(address)}").read(history.ended_games, None, 1)
    assert "hunter2" not in describe_error(caught.value)


@pytest.mark.parametrize(
    "url", ["games.db", "sqlite://", "mysql://a:hunter2@b/c", "postgresql://a:b:c/"]
)
def test_a_bad_url_is_refused(url):
    with pytest.raises(InputError, match="MINESWEEPER_DATABASE_URL") as caught:
        Database(url)
    assert "hunter2" not in str(caught.value)


RACING = """
import os, itertools
from tests.support.races import *
from minesweeper_textual.storage.database import Database
database = Database(os.environ["MINESWEEPER_DATABASE_URL"])
for number in itertools.count():
    code = race_with(database, "Ada", "Bo", rounds=1)
    open_round(database, code)
    run(database, code, "Ada")
    run(database, code, "Bo", 0, then_mine=True)
    print(code, host_of(database).state(code).phase.name, flush=True)
    first, second = (Account.of_visitor(database, f"{code}{key}") for key in "ab")
    second.link(first.offer_link_code())
"""


@posix_only
@pytest.mark.slow
def test_sigkill_in_a_race_records_each_game_once_or_not_yet(any_url, any_database):
    def counts(session):
        ended = select(func.count()).select_from(RaceRun).join(RaceRound).where(RaceRound.has_ended)
        stored = (select(func.count()).select_from(table) for table in (StoredGame, GameRecord))
        return [session.scalar(query) for query in (ended, *stored)]

    environment = os.environ | {"MINESWEEPER_DATABASE_URL": any_url, "PYTHONPATH": str(ROOT)}
    dice = random.Random(2)
    for _ in range(KILLS // 4):
        racing = [sys.executable, "-c", RACING]
        with subprocess.Popen(racing, stdout=subprocess.PIPE, env=environment) as process:
            assert b"FINISHED" in process.stdout.readline()
            time.sleep(dice.uniform(0, 0.15))
            process.kill()
        runs, games, records = any_database.read(counts)
        assert runs == games == records > 0
