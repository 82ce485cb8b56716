"""Whole copies of a SQLite database. SQLite makes them, so they take in its write-ahead log."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from sqlalchemy import URL

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.storage import drafts, engines, sqlite_file
from minesweeper_textual.storage.database import BUSY_SECONDS
from minesweeper_textual.storage.errors import Fault, StorageError
from minesweeper_textual.storage.schema import TABLES_OF_EVERY_RELEASE
from minesweeper_textual.storage.values import SCHEMA_REVISION

_SECONDS_FOR_A_GAME_TO_CLOSE = 1.0


def back_up(live: Path, target: Path) -> None:
    refuse_the_database_itself(target, live)
    drafts.clear_abandoned(live.parent)  # A killed restore may have left one.
    with _connection(live) as source:
        _check_contents(source, live)
        _copy(source, target)


def check(backup: Path, live: Path) -> None:
    """Raises unless this release could play on from the file."""
    refuse_the_database_itself(backup, live)
    backup.open("rb").close()  # If it cannot be read, the system's error says why.
    try:
        with _connection(backup) as source:
            _check_contents(source, backup)
    except StorageError as error:
        raise refusal(error) from None


def snapshot(file: Path, copy: Path) -> None:
    """Make a checked copy. Nothing is written to the file or its log, or left beside them."""
    log, index = sqlite_file.side_files(file)
    file.open("rb").close()  # If it cannot be read, the system's error says why.
    try:
        if log.exists() and index.exists():  # A game may be writing to it.
            with _connection(file, "ro") as source, _connection(copy, "rwc") as target:
                source.backup(target)
        else:
            shutil.copyfile(file, copy)
            if log.exists():
                shutil.copyfile(log, sqlite_file.side_files(copy)[0])
        with _connection(copy) as copied:
            _check_contents(copied, file)
    except StorageError as error:
        raise refusal(error) from None


def refusal(error: StorageError) -> Exception:
    """A fault in a file that someone gave is bad input."""
    if error.fault is Fault.NEWER:
        return InputError("This backup was made by a newer release.")
    if error.forbids_writing or error.fault is Fault.FAILED:
        return InputError("The file is damaged, or is not a backup of this game.")
    return error


def restore(backup: Path, live: Path) -> Path | None:
    """Returns where the replaced database is kept. A kill leaves either that one or the backup."""
    kept = _unused_name_beside(live) if sqlite_file.exists(live) else None
    sqlite_file.make_folder(live.parent)
    try:
        _overwrite(live, backup, kept)
    except StorageError as error:
        if error.fault is Fault.LOCKED:
            raise StorageError(Fault.IN_USE, str(live)) from error
        if error.fault is not Fault.DAMAGED or kept is None:
            raise
        pairs = zip(sqlite_file.side_files(live), sqlite_file.side_files(kept), strict=True)
        for old, new in (*pairs, (live.resolve(), kept)):
            with suppress(FileNotFoundError):
                old.replace(new)
        _overwrite(live, backup, None)
    return kept


def _overwrite(live: Path, backup: Path, kept: Path | None) -> None:
    with _connection(live, "rwc", _SECONDS_FOR_A_GAME_TO_CLOSE) as target:
        # In WAL mode even an idle connection denies this lock, which then lasts until closing.
        target.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        if kept:
            _copy(target, kept)
        target.execute("PRAGMA journal_mode = DELETE").close()  # the page size may differ
        with closing(sqlite_file.connect(backup, "rw", BUSY_SECONDS)) as source:
            source.backup(target)


def _copy(source: sqlite3.Connection, target: Path) -> None:
    """As one file, which appears whole or not at all."""
    drafts.clear_abandoned(target.parent)
    with drafts.draft_in(target.parent) as draft:
        with _connection(draft, location=target) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE").close()
        for stale in sqlite_file.side_files(target):
            stale.unlink(missing_ok=True)
        draft.replace(target)


def _check_contents(source: sqlite3.Connection, file: Path) -> None:
    source.execute("BEGIN")  # The copy is then of the same state as the check.
    tables = {name for (name,) in source.execute("SELECT name FROM sqlite_master")}
    if not tables >= TABLES_OF_EVERY_RELEASE:
        raise StorageError(Fault.FOREIGN, str(file))
    if source.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise StorageError(Fault.DAMAGED, str(file))
    revision = source.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
    if not "0001" <= str(revision) <= SCHEMA_REVISION:
        raise StorageError(Fault.NEWER, str(file))


@contextmanager
def _connection(
    file: Path, mode: str = "rw", busy_seconds: float = BUSY_SECONDS, location: Path | None = None
) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite_file.connect(file, mode, busy_seconds)) as connection:
            yield connection
    except sqlite3.Error as error:
        raise engines.explain(
            error, URL.create("sqlite", database=str(location or file))
        ) from error


def refuse_the_database_itself(file: Path, live: Path) -> None:
    if sqlite_file.is_part_of(file, live):
        raise InputError("That is the database itself.")


def _unused_name_beside(live: Path) -> Path:
    stem = f"{live.name}.before-restore-{datetime.now(UTC).astimezone():%Y%m%d-%H%M%S}"
    names = (live.with_name(stem + f"-{number}" * (number > 1)) for number in count(1))
    return next(name for name in names if not sqlite_file.exists(name))
