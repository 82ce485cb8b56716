import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.formats import stored
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.boards import BoardRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage import history, schema
from minesweeper_textual.storage.models import Base
from tests.support.games import played_like_a_person, store

DUMPS = Path(__file__).with_name("dumps")


def test_models_equal_migrations(any_database):
    def differences(session):
        return compare_metadata(MigrationContext.configure(session.connection()), Base.metadata)

    assert any_database.read(differences) == []


def test_the_current_formats_are_named_and_have_a_dump():
    assert ScriptDirectory(str(schema.migrations_folder())).get_heads() == [schema.HEAD]
    assert (DUMPS / f"schema-{schema.HEAD}-record-{stored.VERSION}.sql").is_file()


@pytest.mark.parametrize("dump", sorted(DUMPS.glob("*.sql")), ids=lambda path: path.stem)
def test_a_database_of_every_released_format_opens_whole(dump, database, database_file):
    with closing(sqlite3.connect(database_file)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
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
        figures = statistics_of(account.past_game(entry.id).record)
        assert (figures.result, figures.time_ms) == (entry.result, entry.time_ms)
        assert (figures.bbbv, figures.clicks) == (entry.bbbv, entry.clicks)
    session = Session(account, BoardRequest())
    assert (session.game.is_paused, session.game.time_ms()) == (True, 2000)
    assert (session.preferences.theme, session.preferences.keys) == ("light", {"flag": ["x"]})
    assert session.close(5)


def test_an_expert_game_takes_under_4_kb(database, database_file):
    records = (played_like_a_person(seed=seed) for seed in range(12))
    wins = [record for record in records if statistics_of(record).ranked]
    for record in wins * 20:
        store(database, record)
    database.close()
    assert database_file.stat().st_size / (20 * len(wins)) < 4000
