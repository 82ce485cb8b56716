"""Creates and upgrades the tables. Alembic is large and slow, so only an upgrade loads it."""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import (
    Column,
    Connection,
    MetaData,
    PrimaryKeyConstraint,
    String,
    Table,
    inspect,
    select,
    text,
)
from sqlalchemy.orm import Session

from minesweeper_textual.storage import club, repairs
from minesweeper_textual.storage.errors import Fault, StorageError
from minesweeper_textual.storage.models import Base
from minesweeper_textual.storage.values import SCHEMA_REVISION

TABLES_OF_EVERY_RELEASE = {"alembic_version", "players", "games", "game_records", "tallies"}
_POSTGRES_LOCK = 0x6D696E65
_STAMP = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def migrations_folder() -> Path:
    """Inside the package in a wheel, and at the top level in a checkout."""
    packaged = Path(__file__).with_name("migrations")
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "migrations"


def current_revision(connection: Connection) -> str | None:
    """None for an empty database. Other programs use Alembic too, so the tables must be ours."""
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    if not tables >= TABLES_OF_EVERY_RELEASE:
        raise StorageError(Fault.FOREIGN)
    revision: str | None = connection.scalar(select(_STAMP))
    return revision


def prepare_upgrade(revision: str | None) -> Callable[[Connection], None]:
    """Do the slow part before any lock is taken. Call the result inside a write transaction."""
    change = _create_tables if revision is None else _load_migrations(revision)

    def upgrade(connection: Connection) -> None:
        if connection.dialect.name == "postgresql":
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _POSTGRES_LOCK})
        found = current_revision(connection)  # another process may have come first
        if found == revision:
            change(connection)
            with Session(connection) as session, session.begin():
                club.set_up(session, is_new=revision is None)
                if revision:
                    repairs.repair(session)
        elif found != SCHEMA_REVISION:
            prepare_upgrade(found)(connection)

    return upgrade


def _create_tables(connection: Connection) -> None:
    Base.metadata.create_all(connection, checkfirst=False)
    _STAMP.create(connection)
    connection.execute(_STAMP.insert().values(version_num=SCHEMA_REVISION))


def _load_migrations(revision: str) -> Callable[[Connection], None]:
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config()
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if revision not in known:
        raise StorageError(Fault.NEWER)

    def migrate(connection: Connection) -> None:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")

    return migrate
