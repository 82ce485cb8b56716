"""Creates and upgrades the tables. Alembic is slow to import, so it loads only when needed."""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from minesweeper_textual.storage.errors import Fault

_TABLES_OF_EVERY_RELEASE = {"alembic_version", "players", "games", "game_records", "tallies"}
_POSTGRES_LOCK = 0x6D696E65


class UnknownSchemaError(Exception):
    """The database is not one that this release may change."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


def migrations_folder() -> Path:
    """Inside the package in a wheel, and at the top level in a checkout."""
    packaged = Path(__file__).with_name("migrations")
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "migrations"


def current_revision(connection: Connection) -> str | None:
    """None for an empty database. Other programs use Alembic too, so the tables must be ours."""
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    if not tables >= _TABLES_OF_EVERY_RELEASE:
        raise UnknownSchemaError(Fault.FOREIGN)
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def prepare_upgrade(revision: str | None) -> Callable[[Connection], None]:
    """Do the slow part before any lock is taken. Call the result inside a write transaction."""
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config()
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if revision is not None and revision not in known:
        raise UnknownSchemaError(Fault.NEWER)

    def upgrade(connection: Connection) -> None:
        if connection.dialect.name == "postgresql":
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _POSTGRES_LOCK})
        config.attributes["connection"] = connection
        command.upgrade(config, "head")

    return upgrade
