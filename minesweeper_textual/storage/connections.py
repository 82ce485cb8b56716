"""Connections and transactions, safe for many processes on one database."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Lock

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm import Session

from minesweeper_textual.storage import engines, schema, sqlite_file
from minesweeper_textual.storage.errors import Fault, StorageError
from minesweeper_textual.storage.values import SCHEMA_REVISION

_LARGEST_FILE_CHECKED_AT_EVERY_START = 4_000_000


class Connections:
    """Opens the database, checks and migrates it, and opens it again if its file is replaced."""

    def __init__(self, url: str, busy_seconds: float) -> None:
        self._url = engines.parse_url(url)
        self._file = sqlite_file.file_named_by(url)
        self._busy_seconds = busy_seconds
        self.location = engines.location_of(self._url)
        self.is_local = self._url.get_backend_name() == "sqlite"
        self._engine = engines.engine_for(self._url, busy_seconds)
        self.identity = engines.identity_of(self._url, os.environ)
        self._writer = self._engine.execution_options(begin="BEGIN IMMEDIATE")
        self.generation = 0
        self._opening = Lock()
        self._is_open = False
        self._open_files: sqlite_file.FileIds = ()
        self._lasting_error: StorageError | None = None

    def reading(self) -> AbstractContextManager[Session]:
        return self._session(self._engine)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        with self._session(self._writer) as session:
            files = self._open_files
            yield session
        if files != self._files_on_disk():  # SQLite raises no error for a file that was deleted.
            raise StorageError(Fault.REMOVED, self.location)

    def close(self) -> None:
        """Drop every connection. The next use opens the database afresh."""
        self._is_open = False
        self._engine.dispose()

    @contextmanager
    def _session(self, engine: Engine) -> Iterator[Session]:
        try:
            self._ensure_open()
            with Session(engine) as session, session.begin():
                yield session
        except (DBAPIError, PoolTimeout, sqlite3.Error, OSError) as error:
            raise self._noted(engines.explain(error, self._url)) from error
        except StorageError as error:
            raise self._noted(StorageError(error.fault, self.location, error.detail)) from error

    def _noted(self, error: StorageError) -> StorageError:
        if error.fault is Fault.DAMAGED and self._file:
            sqlite_file.forget_check(self._file)
        if error.forbids_writing:
            self._lasting_error, self._open_files = error, self._files_on_disk()
        elif error.fault is Fault.READ_ONLY:
            self.close()  # A connection stays read-only, even once the file can be written.
        return error

    def _ensure_open(self) -> None:
        with self._opening:
            on_disk = self._files_on_disk()
            if self._lasting_error and on_disk[:1] == self._open_files[:1]:
                raise self._lasting_error.with_traceback(None)
            if not self._is_open or on_disk != self._open_files:
                self.generation += on_disk[:1] != self._open_files[:1]
                self._lasting_error = None
                self.close()
                self._open()
                self._is_open, self._open_files = True, self._files_on_disk()

    def _files_on_disk(self) -> sqlite_file.FileIds:
        return sqlite_file.file_ids(self._file) if self._file else ()

    def _open(self) -> None:
        """Nothing is written until the database is known to be sound and ours."""
        if self._file:
            sqlite_file.make_folder(self._file.parent)
            sqlite_file.match_side_files(self._file)
        with self._engine.connect().execution_options(begin=None) as connection:
            revision = schema.current_revision(connection)
            upgrade = None if revision == SCHEMA_REVISION else schema.prepare_upgrade(revision)
            if self.is_local:
                self._check_for_damage(connection)
                self._use_write_ahead_log(connection)
            if upgrade:
                connection.rollback()
                self._migrate(upgrade)
            schema.current_revision(connection)  # A read makes SQLite create its side files.

    def _check_for_damage(self, connection: Connection) -> None:
        """A large file is slow to read, so a stamp beside it spares the starts that follow."""
        pages = connection.exec_driver_sql("PRAGMA page_count").scalar_one()
        page_size = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
        is_large = pages * page_size > _LARGEST_FILE_CHECKED_AT_EVERY_START
        if self._file and is_large and sqlite_file.was_checked_lately(self._file):
            return
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise StorageError(Fault.DAMAGED)
        if self._file and is_large:
            sqlite_file.note_check(self._file)

    def _migrate(self, upgrade: Callable[[Connection], None]) -> None:
        with self._writer.connect() as connection:
            if self.is_local:
                # With foreign keys on, rebuilding a parent table would delete its children.
                connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
            connection.detach()  # It must not go back to the pool with that setting.
            with connection.begin():
                upgrade(connection)

    def _use_write_ahead_log(self, connection: Connection) -> None:
        """This pragma ignores the busy timeout, so wait for other processes by hand."""
        deadline = time.monotonic() + self._busy_seconds
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
                return
            except DBAPIError as error:
                code = engines.sqlite_code(error)
                if code == sqlite3.SQLITE_READONLY:
                    return  # A read-only database can still show its scores.
                if code != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
