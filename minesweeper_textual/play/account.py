"""One player's access to the database, which may not be reachable yet."""

import getpass
import platform
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from minesweeper_textual import storage
from minesweeper_textual.codes import link_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.names import MAX_NAME_LENGTH, checked_name
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.values import Identity

P = ParamSpec("P")
T = TypeVar("T")

_NOT_STORED = 0


class Account:
    """Loading only reads. The player's row is made when there is first something to store."""

    def __init__(self, database: Database, identity: Identity, *, use_last_name: bool = False):
        self.database = database
        self.identity = identity
        self.id = _NOT_STORED
        self.name = identity.name
        self.preferences = Preferences()
        self.saved_games: tuple[tuple[str, bytes], ...] = ()
        """The unfinished games as they were at the start."""
        self.load_error: StorageError | None = None
        self.is_remembered = not self.is_visitor
        """Whether playing makes this the name that the login has next time."""
        self._needs_last_name = use_last_name
        self._id_generation: int | None = None
        try:
            self._load()
        except StorageError as error:
            self.load_error = error

    @classmethod
    def at_terminal(cls, database: Database, name: str | None) -> Self:
        return cls(database, Identity(name or login_name()), use_last_name=name is None)

    @classmethod
    def in_browser(cls, database: Database, token_hash: str | None) -> Self:
        """With no token, browsers cannot be told apart, so this one is a passing guest."""
        identity = Identity(token_hash=token_hash or secrets.token_hex(32), is_guest=not token_hash)
        return cls(database, identity)

    @property
    def is_visitor(self) -> bool:
        return self.identity.token_hash is not None

    def read(
        self, query: Callable[Concatenate[Any, int, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query that takes a session and this player's id."""
        return self.database.read(
            lambda session: query(session, self._id_in(session), *args, **kwargs)
        )

    def write(
        self, change: Callable[Concatenate[Any, int, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a change that takes a session and this player's id."""

        def as_this_player(session: Any) -> tuple[int, T]:
            player_id = self._id_in(session) or storage.players.create(
                session, self.identity, self.name, self.preferences.changes_since(Preferences())
            )
            if self.is_visitor:
                player_id = storage.players.current_id(session, player_id)
            return player_id, change(session, player_id, *args, **kwargs)

        self.id, result = self.database.write(as_this_player)
        return result

    def register(self) -> int:
        """Make the database and this player's row if need be, and return the row's id."""
        return self.write(lambda _, player_id: player_id)

    def remember_as_last_name(self) -> None:
        self.write(storage.players.remember_login, self._login)

    def rename(self, typed: str) -> None:
        name = checked_name(typed)
        self.write(storage.players.rename, name, is_guest=self.identity.is_guest)
        self.name = name
        if not self.is_visitor:
            self.identity = replace(self.identity, name=name)

    def offer_link_code(self) -> str:
        return self.write(storage.links.offer_code)

    def is_link_code_used(self) -> bool:
        return self.read(storage.links.is_code_used)

    def link(self, typed: str) -> None:
        """Become the player who offered a code. Whatever was loaded for this one is then stale."""
        if not self.write(storage.links.redeem, link_code(typed)):
            raise InputError("That code is wrong, used or out of date.")
        self._id_generation = None
        self._load()

    def _load(self) -> None:
        start = self.database.read_start(self.identity, self._login_to_look_up)
        self._become(start.identity)
        self.saved_games = start.saved_games
        if profile := start.profile:
            self.id, self.name = profile.id, profile.name
            self.preferences = Preferences.from_json(profile.preferences)

    def _id_in(self, session: Any) -> int:
        """An id holds only in the file that gave it, and the file may have been replaced."""
        if self._id_generation == self.database.generation:
            return self.id
        if self._needs_last_name:  # the database was out of reach at the start
            self._become(storage.players.identity_of(session, self.identity, self._login))
        if (profile := storage.players.find(session, self.identity)) is None:
            return _NOT_STORED
        self.id, self._id_generation = profile.id, self.database.generation
        return self.id

    def _become(self, identity: Identity) -> None:
        self.identity, self.name, self._needs_last_name = identity, identity.name, False

    @property
    def _login(self) -> str:
        return login_name() if self.database.is_local else f"{login_name()}@{platform.node()}"

    @property
    def _login_to_look_up(self) -> str | None:
        return self._login if self._needs_last_name else None


def login_name() -> str:
    with suppress(InputError, KeyError, OSError, ImportError):
        return checked_name(getpass.getuser()[:MAX_NAME_LENGTH])
    return "Player"
