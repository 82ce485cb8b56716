"""A SQLite database as files on disk: finding them from a URL, and noticing when they change."""

import os
import re
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote, unquote

from platformdirs import user_data_path

_URL = re.compile(r"sqlite(?:\+pysqlite)?:///(?!file:)(?P<path>.+?)(?P<options>\?\w+=[^/\\]*)?")
_SECONDS_THAT_A_CHECK_HOLDS = 3600

FileIds = tuple[tuple[int, int] | None, ...]


def data_folder() -> Path:
    return user_data_path("minesweeper-textual", appauthor=False)


def make_folder(folder: Path) -> None:
    """The game's own data folder is made so that only its user can enter it."""
    if folder.is_relative_to(data_folder()):
        data_folder().mkdir(0o700, parents=True, exist_ok=True)
    folder.mkdir(parents=True, exist_ok=True)


def file_named_by(url: str) -> Path | None:
    """The file of a ``sqlite:///path`` URL, or None for any other URL.

    People paste paths in without escaping them. So ``%20`` stands for itself where such a folder
    exists, unless the database is already at the unescaped path.
    """
    if not (match := _URL.fullmatch(url)) or match["path"] == ":memory:":
        return None
    literal, unescaped = (
        Path(os.path.expanduser(path))  # noqa: PTH111 - never raises
        for path in (match["path"], unquote(match["path"]))
    )
    is_literal = literal.parent != unescaped.parent and os.path.isdir(literal.parent)  # noqa: PTH112
    return literal if is_literal and not exists(unescaped) else unescaped


def url_of(file: Path) -> str:
    return "sqlite:///" + re.sub("[%?]", lambda match: quote(match[0]), str(file))


def connect(file: Path, mode: str, busy_seconds: float) -> sqlite3.Connection:
    """The whole path is escaped, or SQLite would refuse a Windows share's server as a host."""
    uri = f"file:{quote(os.fsencode(file), safe='')}?mode={mode}"
    return sqlite3.connect(uri, timeout=busy_seconds, isolation_level=None, uri=True)


@contextmanager
def locking(file: Path, mode: str = "rw", busy_seconds: float = 0) -> Iterator[None]:
    """Use a file as a lock, since SQLite's work alike on every system. Raises if it is held."""
    with closing(connect(file, mode, busy_seconds)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield


def exists(file: Path) -> bool:
    """Unlike ``Path.exists``, this is False where the folder cannot be read."""
    return _file_id(file) is not None


def is_sqlite_file(file: Path) -> bool:
    with suppress(OSError, ValueError), file.open("rb") as stream:
        return stream.read(15) == b"SQLite format 3"
    return False


def file_ids(file: Path) -> FileIds:
    """The ids tell the database and its log from other files that later take their names."""
    return tuple(map(_file_id, (file, *side_files(file))))


def is_part_of(file: Path, database: Path) -> bool:
    """Whether it is that database or one of its side files, under any name."""
    is_named_so = file.resolve() in (database.resolve(), *side_files(database))
    return is_named_so or (exists(file) and _file_id(file) in file_ids(database))


def match_side_files(file: Path) -> None:
    """Reading a read-only database leaves read-only side files, which outlast a ``chmod``."""
    for side_file in side_files(file):
        with suppress(OSError):
            if os.access(file, os.W_OK) and not os.access(side_file, os.W_OK):
                side_file.chmod(stat.S_IMODE(file.stat().st_mode))


def side_files(file: Path) -> list[Path]:
    real = os.path.realpath(file)
    return [Path(f"{real}-wal"), Path(f"{real}-shm")]


def was_checked_lately(file: Path) -> bool:
    """Whether some process found this very file free of damage, and none has met any since."""
    with suppress(OSError, ValueError):
        age = time.time() - (stamp := _check_stamp(file)).stat().st_mtime
        is_same_file = stamp.read_text("ascii") == str(_file_id(file))
        return is_same_file and abs(age) < _SECONDS_THAT_A_CHECK_HOLDS
    return False


def note_check(file: Path) -> None:
    with suppress(OSError):
        _check_stamp(file).write_text(str(_file_id(file)), "ascii")


def forget_check(file: Path) -> None:
    with suppress(OSError):
        _check_stamp(file).unlink()


def _check_stamp(file: Path) -> Path:
    return Path(f"{os.path.realpath(file)}-checked")


def _file_id(file: Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = file.stat()
        return status.st_dev, status.st_ino
    return None
