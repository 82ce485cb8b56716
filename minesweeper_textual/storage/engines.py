"""SQLAlchemy engines for SQLite and PostgreSQL, and the faults that their errors stand for."""

import json
import os
import re
import sqlite3
from collections.abc import Mapping
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import configure_mappers

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.storage.errors import Fault, StorageError
from minesweeper_textual.storage.sqlite_file import file_named_by

_CONNECT_SECONDS = 3
# The parameters of libpq that choose a database, with the variable that each falls back on.
# The user is one, because it is the default name of both the database and the schema.
_CHOOSING_PARAMETERS = {
    "host": "PGHOST",
    "hostaddr": "PGHOSTADDR",
    "port": "PGPORT",
    "dbname": "PGDATABASE",
    "user": "PGUSER",
    "service": "PGSERVICE",
    "options": "PGOPTIONS",
}
_SERVER_OPTION = re.compile(r"(?:-c\s*|--)?((?:\\.|\S)+)")
_SQLITE_FAULTS = {
    sqlite3.SQLITE_BUSY: Fault.LOCKED,
    sqlite3.SQLITE_LOCKED: Fault.LOCKED,
    sqlite3.SQLITE_READONLY: Fault.READ_ONLY,
    sqlite3.SQLITE_FULL: Fault.DISK_FULL,
    sqlite3.SQLITE_IOERR: Fault.DISK_FAILING,
    sqlite3.SQLITE_CANTOPEN: Fault.CANNOT_OPEN,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
}
_POSTGRES_FAULTS = {
    "55P03": Fault.LOCKED,
    "40P01": Fault.LOCKED,
    "25006": Fault.READ_ONLY,
    "53100": Fault.DISK_FULL,
    "22P05": Fault.NOT_UNICODE,
}


def parse_url(text: str) -> URL:
    """Errors never repeat the text, which may hold a password."""
    expected = InputError(
        "MINESWEEPER_DATABASE_URL must look like sqlite:///path/to/file.db"
        " or postgresql://user:password@host/name."
    )
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise expected from None
    if file := file_named_by(text):
        return URL.create("sqlite", database=str(file))
    if url.get_backend_name() in ("postgres", "postgresql") and "@" not in (url.host or ""):
        return url.set(drivername="postgresql+psycopg")
    is_uri = (url.database or "").startswith("file:") and not (url.host or url.username or url.port)
    if url.drivername not in ("sqlite", "sqlite+pysqlite") or not is_uri:
        raise expected
    return url


def location_of(url: URL) -> str:
    """The file, or the server's address with no password in it."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return url.set(query={}, drivername="postgresql").render_as_string()


def identity_of(url: URL, environment: Mapping[str, str]) -> str:
    """The same for two URLs that differ only in how they connect, and never for two databases."""
    if url.get_backend_name() == "sqlite":
        path = str(url.database).removeprefix("file:")
        return location_of(url) if os.path.isabs(path) else os.path.realpath(path)  # noqa: PTH117
    given = url.get_dialect()().create_connect_args(url)[1]
    chosen = {
        name: str(given.get(name) or environment.get(variable, ""))
        for name, variable in _CHOOSING_PARAMETERS.items()
    }
    if chosen["service"]:
        chosen["service_file"] = environment.get("PGSERVICEFILE", "")
    else:
        chosen["port"] = chosen["port"] or "5432"
    options = dict(each.partition("=")[::2] for each in _SERVER_OPTION.findall(chosen["options"]))
    lasting = {name: value for name, value in options.items() if not name.endswith("timeout")}
    return json.dumps(chosen | {"options": lasting}, sort_keys=True)


def engine_for(url: URL, busy_seconds: float) -> Engine:
    make = _sqlite_engine if url.get_backend_name() == "sqlite" else _postgres_engine
    return make(url, busy_seconds)


def _sqlite_engine(url: URL, busy_seconds: float) -> Engine:
    engine = create_engine(url, connect_args={"timeout": busy_seconds, "isolation_level": None})

    @event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _: Any) -> None:
        connection.text_factory = lambda raw: raw.decode(errors="replace")  # or one row fails all
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA cache_size = -16000")  # KB, taken only as a large file is read

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A plain BEGIN that reads and then writes fails at once when another process wrote.
        if statement := connection.get_execution_options().get("begin", "BEGIN"):
            connection.exec_driver_sql(statement)

    return engine


def _postgres_engine(url: URL, busy_seconds: float) -> Engine:
    options = {
        "connect_timeout": _CONNECT_SECONDS,
        "tcp_user_timeout": 10_000,
        "client_encoding": "utf8",
        "prepare_threshold": None,  # behind a pooler, the next transaction has another server
    }
    try:
        engine = create_engine(url, pool_pre_ping=True, pool_size=1, connect_args=options)
    except ImportError:
        raise InputError(
            "PostgreSQL needs the postgres extra: pip install '.[postgres]' in the clone."
        ) from None

    @event.listens_for(engine, "begin")
    def limit_waiting_for_locks(connection: Connection) -> None:
        # For this transaction alone, since a pooler would pass a lasting setting on to others.
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = {round(1000 * busy_seconds)}")

    return engine


def explain(error: Exception, url: URL) -> StorageError:
    """The fault behind an error from a driver or the operating system."""
    location, original = location_of(url), getattr(error, "orig", error)
    if isinstance(error, OSError):
        return StorageError(Fault.CANNOT_OPEN, location, error.strerror or "")
    state = getattr(original, "sqlstate", None)
    if fault := _SQLITE_FAULTS.get(sqlite_code(error)) or _POSTGRES_FAULTS.get(state or ""):
        return StorageError(fault, location)
    detail = str(original).partition("\n")[0].rpartition("failed: ")[2]
    for secret in (url.password, *url.normalized_query.get("password", ())):
        detail = detail.replace(secret, "***") if secret else detail
    is_unreachable = url.get_backend_name() != "sqlite" and state is None
    return StorageError(Fault.UNREACHABLE if is_unreachable else Fault.FAILED, location, detail)


def sqlite_code(error: Exception) -> int:
    extended: int = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0)
    return extended & 0xFF


def preload(url_text: str) -> None:
    """Import the driver and prepare the models, without connecting."""
    engine_for(parse_url(url_text), 0).dispose()
    configure_mappers()
