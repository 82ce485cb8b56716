"""A one-time repair, which moves a database from the path that version 1.0 misread."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.storage import backups, sqlite_file
from minesweeper_textual.storage.database import BUSY_SECONDS, Database
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.outbox import Outbox


def move_database(old: Path, new: Path) -> None:
    """Processes that start together take turns. After a kill, the next start does it again."""
    lock = Path(f"{new}-moving")
    try:
        sqlite_file.make_folder(new.parent)
        with sqlite_file.locking(lock, "rwc", busy_seconds=600):
            if not sqlite_file.exists(new):
                _move(old, new)
    except (OSError, sqlite3.Error, StorageError) as error:
        raise InputError(
            "The games in {old} could not be moved to {new}."
            " Close any game that is open, or move the file yourself.",
            old=old,
            new=new,
        ) from error
    with suppress(OSError):  # Windows refuses while another process waits for it.
        lock.unlink()


def _move(old: Path, new: Path) -> None:
    with closing(sqlite_file.connect(old, "rw", BUSY_SECONDS)) as connection:
        # This fails while a game has the file open, and so could still write to it.
        connection.execute("PRAGMA journal_mode = DELETE").close()
    with closing(Database(sqlite_file.url_of(old.absolute()))) as database:
        if fault := Outbox(database).drain():  # An outbox belongs to one path.
            raise fault
    backups.back_up(old, new)
    old.replace(f"{old}.before-move")
