"""Runs migrations on the connection that the game supplies, or on MINESWEEPER_DATABASE_URL."""

from alembic import context
from sqlalchemy import Connection, create_engine

from minesweeper_textual.settings import load_settings
from minesweeper_textual.storage.models import Base


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=Base.metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if supplied := context.config.attributes.get("connection"):
    migrate(supplied)
else:  # the alembic command, when writing a new revision
    with create_engine(load_settings().database_url).begin() as own:
        migrate(own)
