"""Connections and transactions, safe for many processes on one database."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm import Session

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.storage import schema
from minesweeper_textual.storage.errors import LOCKED, UNREACHABLE, StorageError

P = ParamSpec("P")
T = TypeVar("T")

BUSY_SECONDS = 5.0
_CONNECT_SECONDS = 3
_LARGEST_FILE_CHECKED_AT_START = 4_000_000
_SQLITE_CAUSES = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be written, because the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
}
_SQLITE_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """Opens on first use, and tries again after a failure. Every fault is a ``StorageError``."""

    def __init__(self, url: str, busy_seconds: float = BUSY_SECONDS) -> None:
        self._url = _parse_url(url)
        self._busy_seconds = busy_seconds
        self.is_local = self._url.get_backend_name() == "sqlite"
        self._engine = self._sqlite_engine() if self.is_local else self._postgres_engine()
        self._writer = self._engine.execution_options(begin="BEGIN IMMEDIATE")
        self._opening = Lock()
        self._is_open = False
        self._lasting_error: StorageError | None = None

    def __str__(self) -> str:
        """The file, or the server's address with no password in it."""
        if self.is_local:
            return str(self._url.database)
        return self._url.set(query={}, drivername="postgresql").render_as_string()

    @property
    def is_new(self) -> bool:
        """Whether there is certainly nothing to read, so that creating it can wait."""
        return self._file is not None and not os.path.exists(self._file)  # noqa: PTH110 - never raises

    @property
    def _file(self) -> Path | None:
        return Path(str(self)) if self.is_local and not str(self).startswith("file:") else None

    def read(
        self, query: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        with self._session(self._engine) as session:
            return query(session, *args, **kwargs)

    def write(
        self, change: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a change in one transaction: all of it is stored, or none."""
        with self._session(self._writer) as session:
            return change(session, *args, **kwargs)

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _session(self, engine: Engine) -> Iterator[Session]:
        if self._lasting_error:
            raise self._lasting_error.with_traceback(None)
        try:
            with self._opening:
                if not self._is_open:
                    self._open()
                    self._is_open = True
            with Session(engine) as session, session.begin():
                yield session
        except (
            DBAPIError,
            PoolTimeout,
            sqlite3.Error,
            OSError,
            schema.UnknownSchemaError,
        ) as error:
            failure = self._explain(error)
            if failure.lasting:
                self._lasting_error = failure
            raise failure from error

    def _open(self) -> None:
        """Nothing is written until the file is known to be sound and ours."""
        with self._connect_outside_transaction() as connection:
            revision = schema.current_revision(connection)
            upgrade = None if revision == schema.HEAD else schema.prepare_upgrade(revision)
            if self.is_local:
                self._check_file(connection)
                self._use_write_ahead_log(connection)
        if upgrade:
            self._migrate(upgrade)

    def _connect_outside_transaction(self) -> Connection:
        if self._file:
            self._file.parent.mkdir(parents=True, exist_ok=True)
        return self._engine.connect().execution_options(begin=None)

    def _migrate(self, upgrade: Callable[[Connection], None]) -> None:
        with self._writer.connect() as connection:
            if self.is_local:
                # With foreign keys on, rebuilding a parent table would delete its children.
                connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
            connection.detach()  # never to be pooled with that setting
            with connection.begin():
                upgrade(connection)

    def _check_file(self, connection: Connection) -> None:
        pages = connection.exec_driver_sql("PRAGMA page_count").scalar_one()
        page_size = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
        small = pages * page_size <= _LARGEST_FILE_CHECKED_AT_START
        if small and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise schema.UnknownSchemaError("is damaged")

    def _use_write_ahead_log(self, connection: Connection) -> None:
        """This pragma ignores the busy timeout, so wait for other processes by hand."""
        deadline = time.monotonic() + self._busy_seconds
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
                return
            except DBAPIError as error:
                if _sqlite_code(error) == sqlite3.SQLITE_READONLY:
                    return  # its scores can still be read
                if _sqlite_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def _sqlite_engine(self) -> Engine:
        options = {"timeout": self._busy_seconds, "isolation_level": None}
        engine = create_engine(self._url, connect_args=options)

        @event.listens_for(engine, "connect")
        def enforce_foreign_keys(connection: sqlite3.Connection, _: Any) -> None:
            connection.execute("PRAGMA foreign_keys = ON")

        @event.listens_for(engine, "begin")
        def begin(connection: Connection) -> None:
            # A plain BEGIN that reads and then writes fails at once when another process wrote.
            if statement := connection.get_execution_options().get("begin", "BEGIN"):
                connection.exec_driver_sql(statement)

        return engine

    def _postgres_engine(self) -> Engine:
        options = {"connect_timeout": _CONNECT_SECONDS, "tcp_user_timeout": 10_000}
        try:
            return create_engine(self._url, pool_pre_ping=True, pool_size=2, connect_args=options)
        except ImportError:
            raise InputError(
                "PostgreSQL needs the postgres extra: pip install '.[postgres]' in the clone."
            ) from None

    def _explain(self, error: Exception) -> StorageError:
        where = str(self)
        if isinstance(error, schema.UnknownSchemaError):
            return StorageError(where, str(error), lasting=True)
        if isinstance(error, OSError):
            return StorageError(where, "cannot be opened", error.strerror or "")
        code = _sqlite_code(error)
        if code in _SQLITE_DAMAGE:
            return StorageError(where, "is damaged, or is not a database", lasting=True)
        if code in _SQLITE_CAUSES:
            return StorageError(where, _SQLITE_CAUSES[code])
        original = getattr(error, "orig", error)
        detail = str(original).partition("\n")[0].rpartition("failed: ")[2]
        for secret in (self._url.password, *self._url.normalized_query.get("password", ())):
            detail = detail.replace(secret, "***") if secret else detail
        unreachable = not self.is_local and getattr(original, "sqlstate", None) is None
        return StorageError(where, UNREACHABLE if unreachable else "failed", detail)


def _sqlite_code(error: Exception) -> int:
    extended: int = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0)
    return extended & 0xFF


def _parse_url(text: str) -> URL:
    """Errors never repeat the text, which may hold a password."""
    expected = InputError(
        "MINESWEEPER_DATABASE_URL must look like sqlite:///path/to/file.db"
        " or postgresql://user:password@host/name."
    )
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise expected from None
    if url.get_backend_name() in ("postgres", "postgresql") and "@" not in (url.host or ""):
        return url.set(drivername="postgresql+psycopg")
    is_file = url.database not in (None, "", ":memory:") and not (url.host or url.username)
    if url.drivername not in ("sqlite", "sqlite+pysqlite") or not is_file or url.port:
        raise expected
    return url.set(database=os.path.expanduser(str(url.database)))  # noqa: PTH111 - may be a URI
