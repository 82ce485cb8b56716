"""The hidden file in which a backup is made, and the clearing of those that were abandoned.

A lock file is held for as long as its draft exists. The system frees a killed process's locks.
"""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from minesweeper_textual.storage import sqlite_file

_DRAFTS = f".{'[0-9a-f]' * 8}.part"
_SECONDS_UNTIL_ABANDONED = 3600
_FIRST_BYTES_OF_A_DRAFT = (b"", bytes(15), b"SQLite format 3")


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty private file, which is deleted afterwards unless it has been renamed."""
    draft = folder / f".{secrets.token_hex(4)}.part"
    _lock_of(draft).touch(0o600)
    try:
        with sqlite_file.locking(_lock_of(draft)):
            draft.touch(0o600)
            yield draft
    finally:
        _delete(draft)


def clear_abandoned(folder: Path) -> None:
    with suppress(OSError):
        locks = folder.glob(f"{_DRAFTS}-lock")
        for draft in {*folder.glob(_DRAFTS), *(lock.with_suffix(".part") for lock in locks)}:
            with suppress(OSError, sqlite3.Error):
                if _is_abandoned(draft):
                    _delete(draft)


def _is_abandoned(draft: Path) -> bool:
    lock = _lock_of(draft)
    if not sqlite_file.exists(draft):  # its backup has just begun, or was killed at either end
        return _is_old(lock)
    if sqlite_file.exists(lock):
        with sqlite_file.locking(lock):
            return True
    if not _is_old(draft):  # version 1.1 took no lock
        return False
    with draft.open("rb") as file:
        return file.read(15) in _FIRST_BYTES_OF_A_DRAFT


def _lock_of(draft: Path) -> Path:
    return draft.with_suffix(".part-lock")


def _is_old(file: Path) -> bool:
    return time.time() - file.stat().st_mtime > _SECONDS_UNTIL_ABANDONED


def _delete(draft: Path) -> None:
    for ending in ("-journal", "-wal", "-shm", "", "-lock"):
        Path(f"{draft}{ending}").unlink(missing_ok=True)
