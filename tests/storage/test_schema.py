import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from hashlib import sha256
from itertools import product
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, create_engine
from sqlalchemy.schema import CreateTable

from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.club.club import Club
from minesweeper_textual.formats import stored
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.ranking import PracticeReason, practice_reason
from minesweeper_textual.storage import history, players, quick_start, schema, values
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.engines import parse_url
from minesweeper_textual.storage.models import StoredGame
from tests.support.commands import json_from, minesweeper
from tests.support.games import GUESSING, lost, played_like_a_person, ranks, record_of, store
from tests.support.services import COMMAND

DUMPS = Path(__file__).with_name("dumps")


def migrate(connection, revision):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(schema.migrations_folder()))
    command.upgrade(config, revision)


def structure(connection):
    """Each table's and index's definition, line by line in any order, and the revision."""
    (found := MetaData()).reflect(connection)
    tables = found.tables.values()
    statements = [str(CreateTable(table).compile(connection)) for table in tables]
    if connection.dialect.name == "sqlite":  # reflection would miss AUTOINCREMENT and DESC
        for kind, name, sql in connection.exec_driver_sql(
            "SELECT type, name, sql FROM sqlite_master"
        ):
            statements.append(f"{sql}" if kind == "index" else f"{name} {'AUTOINCREMENT' in sql}")
    else:
        query = "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'"
        statements += connection.exec_driver_sql(query).scalars()
    lines = [sorted(line.strip(", \t") for line in each.splitlines()) for each in statements]
    return sorted(lines), schema.current_revision(connection)


def test_a_new_database_is_what_the_migrations_would_make(any_url, any_database, tmp_path):
    new = any_database.read(lambda session: structure(session.connection()))
    is_sqlite = any_url.startswith("sqlite")
    engine = create_engine(f"sqlite:///{tmp_path}/migrated.db" if is_sqlite else parse_url(any_url))
    with engine.begin() as connection:
        if not is_sqlite:
            connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        migrate(connection, "head")
        assert structure(connection) == new
    engine.dispose()


def test_a_new_database_does_not_load_alembic(database_file):
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "minesweeper_textual", "text"],
        input="o 5 5\nn\n",
        capture_output=True,
        text=True,
        check=True,
    ).stderr
    assert database_file.stat().st_size
    assert ("sqlalchemy" in imports, "alembic" in imports) == (True, False)


def test_an_older_release_may_make_the_tables_first(database_file):
    engine, upgrade = create_engine(f"sqlite:///{database_file}"), schema.prepare_upgrade(None)
    with engine.begin() as connection:
        migrate(connection, "0001")
        upgrade(connection)
        assert schema.current_revision(connection) == values.SCHEMA_REVISION
    engine.dispose()


def test_the_current_formats_are_named_and_have_a_dump():
    assert ScriptDirectory(str(schema.migrations_folder())).get_heads() == [values.SCHEMA_REVISION]
    assert (DUMPS / f"schema-{values.SCHEMA_REVISION}-record-{stored.VERSION}.sql").is_file()


@pytest.mark.parametrize("dump", sorted(DUMPS.glob("*.sql")), ids=lambda path: path.stem)
def test_a_database_of_every_released_format_opens_whole(dump, database, database_file):
    with closing(sqlite3.connect(database_file)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    check_that_the_dumped_games_are_whole(database)


def test_so_does_the_first_releases_on_postgresql(postgres_url, database_file):
    with closing(sqlite3.connect(database_file)) as connection:
        connection.executescript((DUMPS / "schema-0001-record-1.sql").read_text(encoding="utf-8"))
    source, target = (
        create_engine(f"sqlite:///{database_file}"),
        create_engine(parse_url(postgres_url)),
    )
    with source.connect() as reading, target.begin() as writing:
        migrate(writing, "0001")
        (tables := MetaData()).reflect(reading)
        for table in tables.sorted_tables:
            if table.name != "alembic_version" and (
                rows := reading.execute(table.select()).mappings().all()
            ):
                writing.execute(table.insert(), rows)
    for engine in (source, target):
        engine.dispose()
    with closing(Database(postgres_url)) as database:
        check_that_the_dumped_games_are_whole(database)


def check_that_the_dumped_games_are_whole(database):
    account = Account.at_terminal(database, "Ada")
    entries = database.read(history.ended_games, None, 100)
    assert [(entry.player, entry.result, entry.ranked) for entry in entries] == [
        ("Ada", "abandoned", False),
        ("Ada", "won", False),
        ("Ada", "won", True),
        ("无名氏", "lost", False),
        ("Ada", "won", True),
    ]
    for entry in entries:
        figures = statistics_of(Club.of(account).games.get(entry.id).record)
        assert (figures.result, figures.time_ms) == (entry.result, entry.time_ms)
        assert (figures.bbbv, figures.clicks) == (entry.bbbv, entry.clicks)
    session = Session(account, GameRequest())
    assert (session.game.is_paused, session.game.time_ms()) == (True, 2000)
    assert (session.preferences.theme, session.preferences.keys) == ("light", {"flag": ["x"]})
    assert session.close(5)


def test_what_schema_0001_knew_beside_its_records_is_carried_over(database, database_file):
    with closing(sqlite3.connect(database_file)) as connection:
        connection.executescript((DUMPS / "schema-0001-record-1.sql").read_text(encoding="utf-8"))
        connection.execute("UPDATE saved_games SET helped = 1")
        for name in ("Ada\ufe0f", "Bob\ufe0f"):
            row = (name, name.lower())
            connection.execute("INSERT INTO players VALUES (NULL, ?, ?, NULL, '{}')", row)
        connection.commit()
    ids = [Account.at_terminal(database, name).id for name in ("ada", "Ada\ufe0f", "Bob")]
    assert ids == [1, 3, 4]
    account = Account.at_terminal(database, "Ada")
    assert (
        practice_reason(stored.decode_record(account.saved_games[0][1]))
        is PracticeReason.PLAYED_ELSEWHERE
    )
    key = database.read(lambda session: session.get(StoredGame, 3).layout_key)
    assert key == stored.layout_key(Club.of(account).games.get(3).record) is not None


def test_the_upgrade_records_a_save_that_had_ended(database, database_file):
    with closing(sqlite3.connect(database_file)) as connection, connection:
        connection.executescript((DUMPS / "schema-0001-record-1.sql").read_text(encoding="utf-8"))
        connection.execute("UPDATE saved_games SET data = ?", [stored.encode_record(lost())])
    assert Account.at_terminal(database, "Ada").saved_games == ()
    endings = [(each.player, each.result) for each in database.read(history.ended_games, None, 99)]
    assert (len(endings), endings.count(("Ada", "lost"))) == (6, 1)


@pytest.mark.parametrize(("script", "is_poor"), [("o0 o1", True), ("o0 o15", False), ("", None)])
def test_the_upgrade_judges_old_guesses_and_passes_damage(script, is_poor, database, database_file):
    data = stored.encode_record(record_of(GUESSING, script)) if script else b"damaged"
    with closing(sqlite3.connect(database_file)) as connection, connection:
        connection.executescript((DUMPS / "schema-0004-record-2.sql").read_text(encoding="utf-8"))
        connection.execute("UPDATE games SET loss_verdict = 'forced-guess' WHERE id = 2")
        connection.execute("UPDATE game_records SET data = ? WHERE game_id = 2", [data])
        connection.execute("UPDATE saved_games SET data = x'01'")
    assert database.read(lambda session: session.get(StoredGame, 2).is_poor_guess) is is_poor


def test_the_quick_start_reads_what_the_usual_way_does(database, database_file):
    with closing(sqlite3.connect(database_file)) as connection:
        connection.executescript(max(DUMPS.glob("*.sql")).read_text(encoding="utf-8"))
    Account.of_visitor(database, "key").rename("Bo")
    people = [values.Identity(name) for name in ("ADA", "无名氏", "Bo", "Nobody")]
    people += [values.Identity(token_hash=token) for token in ("key", "other")]
    for identity, login in product(people, (None, "login", "other")):
        usual = database.read(players.read_start, identity, login)
        assert quick_start.read_start(database_file, identity, login) == usual


def test_an_expert_game_takes_under_4_kb(database, database_file):
    records = (played_like_a_person(seed=seed) for seed in range(12))
    wins = [record for record in records if ranks(record)]
    sizes = []
    for batch in (wins[:1], wins * 20):
        for record in batch:
            store(database, record)
        database.close()
        sizes.append(database_file.stat().st_size)
    assert 0 < (sizes[1] - sizes[0]) / (20 * len(wins)) < 4000


def test_the_upgrade_keeps_what_the_last_release_meant(database, database_file):
    ahead_ms = 1000 * round(time.time() + 3600)
    with closing(sqlite3.connect(database_file)) as connection:
        connection.executescript((DUMPS / "schema-0005-record-2.sql").read_text(encoding="utf-8"))
        connection.executescript(f"""
            INSERT INTO players (name, token_hash, preferences) VALUES ('Ada', 'guest', '{{}}');
            UPDATE games SET origin = 'import', imported_name = 'Rival', ranked = 0 WHERE id = 1;
            INSERT INTO link_codes VALUES (1, '{sha256(b"BCDFGHJK").hexdigest()}', {ahead_ms});
        """)
    zone = {"TZ": "Pacific/Kiritimati"}
    subprocess.run([*COMMAND, "players"], env=os.environ | zone, check=True, capture_output=True)
    assert json_from("club")["time_zone"] == zone["TZ"]
    assert "(guest) Ada" in [each["player"] for each in json_from("players")]

    def counted():
        return sum(board["games"] for board in json_from("stats", "--player", "Ada")["boards"])

    before = counted()
    minesweeper("import", "--player", "Ada", "--me", "Someone")
    assert counted() == before
    minesweeper("import", "--player", "Ada", "--not-me", "rival")
    assert counted() == before - 1
    Account.at_terminal(database, "Ada").offer_link_code()
    (phone := Account.of_visitor(database, "phone")).link("BCDFGHJK")
    assert phone.name == "Ada"
