"""A SQLite database as files on disk: finding them from a URL, and noticing when they change."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

_URL = re.compile(r"sqlite(?:\+pysqlite)?:///(?!file:)(?P<path>.+?)(?P<options>\?\w+=[^/\\]*)?")

FileIds = tuple[tuple[int, int] | None, ...]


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


def exists(file: Path) -> bool:
    """False as well where the folder cannot be read."""
    return _file_id(file) is not None


def is_sqlite_file(file: Path) -> bool:
    with suppress(OSError, ValueError), file.open("rb") as stream:
        return stream.read(15) == b"SQLite format 3"
    return False


def file_ids(file: Path) -> FileIds:
    """Tells the database and its log from any others that later take their names."""
    return tuple(map(_file_id, (file, *side_files(file))))


def match_side_files(file: Path) -> None:
    """Reading a read-only database leaves read-only side files, which outlast a ``chmod``."""
    for side_file in side_files(file):
        with suppress(OSError):
            if os.access(file, os.W_OK) and not os.access(side_file, os.W_OK):
                side_file.chmod(stat.S_IMODE(file.stat().st_mode))


def side_files(file: Path) -> list[Path]:
    real = os.path.realpath(file)
    return [Path(f"{real}-wal"), Path(f"{real}-shm")]


def _file_id(file: Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = file.stat()
        return status.st_dev, status.st_ino
    return None
