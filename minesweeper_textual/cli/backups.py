"""The commands that copy the database, and put a copy back."""

from contextlib import closing
from pathlib import Path

import click

from minesweeper_textual import storage
from minesweeper_textual.cli.options import A_FILE, warn
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.files import naming
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.settings import load_settings
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.outbox import Outbox


def _database_file() -> Path:
    if file := Database(load_settings().database_url).file:
        return file
    raise InputError("This works on a SQLite file. For PostgreSQL, use pg_dump and pg_restore.")


def _hand_in_leftovers() -> None:
    with closing(Database(load_settings().database_url)) as database:
        try:
            Outbox(database).hand_in()
        except StorageError as error:
            warn(
                sentences(
                    describe_error(error), tr("What still waits for it is not in the backup.")
                )
            )


@click.command()
@click.argument("file", type=A_FILE)
@click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
def backup(file: str, force: bool) -> None:
    """Copy the whole database to FILE. It is safe while people play."""
    if not (live := _database_file()).exists():
        raise InputError("There is no database at {place} yet.", place=live)
    _hand_in_leftovers()
    with naming(file):
        if file == "-" or Path(file).is_dir():
            raise InputError("Give the name of a file to write.")
        if Path(file).exists() and not force:
            raise InputError("The file already exists. Pass --force to overwrite it.")
        storage.backups.back_up(live, Path(file))
    click.echo(tr("Backed up to {file}.", file=file))


@click.command()
@click.argument("file", type=A_FILE)
def restore(file: str) -> None:
    """Put a backup in place of the database, and keep the one that it replaces."""
    live = _database_file()
    with naming(file):
        storage.backups.check(Path(file), live)
    kept = storage.backups.restore(Path(file), live)
    note = tr("What it replaced is kept as {file}.", file=kept) if kept else ""
    click.echo(sentences(tr("Restored from {file}.", file=file), note))
