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
from minesweeper_textual.storage.errors import Fault, StorageError
from minesweeper_textual.storage.outbox import Outbox
from minesweeper_textual.storage.sqlite_file import forget_check, is_sqlite_file


def _database_file() -> Path:
    if file := Database(load_settings().database_url).file:
        return file
    raise InputError("This works on a SQLite file. For PostgreSQL, use pg_dump and pg_restore.")


def _drain_outbox(live: Path) -> StorageError | None:
    """Returns the fault, if one kept anything from the database."""
    forget_check(live)  # so that nothing is written to a file that has been damaged since
    with closing(Database(load_settings().database_url)) as database:
        try:
            return Outbox(database).drain()
        except StorageError as error:
            return error


@click.command()
@click.argument("file", type=A_FILE)
@click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
def backup(file: str, force: bool) -> None:
    """Copy the whole database to FILE. It is safe while people play."""
    live = _database_file()
    with naming(str(live)):
        is_there = live.exists()
    if not is_there:
        raise InputError("There is no database at {place} yet.", place=live)
    fault = _drain_outbox(live)
    with naming(file):
        if file == "-" or Path(file).is_dir():
            raise InputError("Give the name of a file to write.")
        if Path(file).exists() and not force:
            raise InputError("The file already exists. Pass --force to overwrite it.")
        storage.backups.back_up(live, Path(file))
    if fault:
        warn(sentences(describe_error(fault), tr("What still waits for it is not in the backup.")))
    click.echo(tr("Backed up to {file}.", file=file))


@click.command()
@click.argument("file", type=A_FILE)
def restore(file: str) -> None:
    """Put a backup in place of the database, and keep the one that it replaces."""
    live = _database_file()
    with naming(file):
        storage.backups.check(Path(file), live)
    # Waiting results belong in the copy that is kept. A database that is gone or ruined can never
    # take them, so they then stay in the outbox for the restored one.
    fault = _drain_outbox(live) if is_sqlite_file(live) else None
    if fault and fault.fault is Fault.LOCKED:
        raise StorageError(Fault.IN_USE, str(live))
    if fault and not (fault.forbids_writing or fault.fault is Fault.FAILED):
        raise fault
    kept = storage.backups.restore(Path(file), live)
    note = tr("What it replaced is kept as {file}.", file=kept) if kept else ""
    click.echo(sentences(tr("Restored from {file}.", file=file), note))
