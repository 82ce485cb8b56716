"""The way in to a database. For a SQLite file, nothing heavy loads until it is first used."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from threading import Lock
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from minesweeper_textual import storage
from minesweeper_textual.storage import quick_start, sqlite_file
from minesweeper_textual.storage.values import Identity, Start

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

P = ParamSpec("P")
T = TypeVar("T")

BUSY_SECONDS = 3.0


class Database:
    """Opens on first use, and tries again after a failure. Every fault is a ``StorageError``."""

    def __init__(self, url: str, busy_seconds: float = BUSY_SECONDS) -> None:
        self._url, self._busy_seconds = url, busy_seconds
        self.file = sqlite_file.file_named_by(url)
        self._loading = Lock()
        self._loaded: storage.connections.Connections | None = None
        self.is_local = self.file is not None or self._connections.is_local  # checks the URL

    @property
    def location(self) -> str:
        """The file, or the URL with neither its password nor its query."""
        return os.path.realpath(self.file) if self.file else self._connections.location

    @property
    def identity(self) -> str:
        """Tells this database from every other, however its URL is written."""
        return self.location if self.file else self._connections.identity

    @property
    def generation(self) -> int:
        """Changes when the file is replaced. A row's id holds within one generation."""
        return self._connections.generation

    def read_start(self, identity: Identity, login: str | None) -> Start:
        """With a ``login``, the name that it last used takes the place of ``identity``."""
        if self.file and not sqlite_file.exists(self.file):
            return Start(identity)
        quick = self.file and quick_start.read_start(self.file, identity, login)
        return quick or self.read(storage.players.read_start, identity, login)

    def read(
        self, query: Callable[Concatenate["Session", P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        with self.reading() as session:
            return query(session, *args, **kwargs)

    def reading(self) -> AbstractContextManager["Session"]:
        """For a query whose rows are too many to hold at once."""
        return self._connections.reading()

    def write(
        self, change: Callable[Concatenate["Session", P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a change in one transaction: all of it is stored, or none."""
        with self._connections.writing() as session:
            return change(session, *args, **kwargs)

    def close(self) -> None:
        if self._loaded:
            self._loaded.close()

    @property
    def _connections(self) -> "storage.connections.Connections":
        with self._loading:
            if self._loaded is None:
                self._loaded = storage.connections.Connections(self._url, self._busy_seconds)
            return self._loaded
