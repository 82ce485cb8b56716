"""One player's access to the database, which may not be reachable yet."""

import getpass
import platform
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.mouse_log import Replay
from minesweeper_textual.names import MAX_NAME_LENGTH, checked_name
from minesweeper_textual.play import clock
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.storage import history, players, saves
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.players import Identity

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
        self.saved_games: list[tuple[str, bytes]] = []
        """The unfinished games as they were at the start."""
        self.load_error: StorageError | None = None
        self._use_last_name = use_last_name
        self._found_in_generation = -1
        try:
            if not database.is_new:
                database.read(self._load)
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
            chosen = self.preferences.changes_since(Preferences())
            player_id = self._id_in(session) or players.create(
                session, self.identity, self.name, chosen
            )
            return player_id, change(session, player_id, *args, **kwargs)

        self.id, result = self.database.write(as_this_player)
        return result

    def remember_as_last_name(self) -> None:
        self.write(players.remember_login, self._login)

    def rename(self, typed: str) -> None:
        name = checked_name(typed)
        self.write(players.rename, name, is_guest=self.identity.is_guest)
        self.name = name
        if not self.is_visitor:
            self.identity = replace(self.identity, name=name)

    def past_game(self, game_id: int) -> history.PastGame:
        return self.read(history.past_game, game_id, clock.utc_today())

    def replay_of(self, game_id: int) -> Replay:
        return self.past_game(game_id).replay

    def describe(self, error: Exception) -> str:
        """An error in words that are fit for this player: a visitor learns no path or address."""
        if self.is_visitor and isinstance(error, StorageError):
            return f"The database {error.fault.value}."
        return str(error)

    def _load(self, session: Any) -> None:
        if profile := self._find(session):
            self.name, self.preferences = profile.name, Preferences.from_json(profile.preferences)
            self.saved_games = saves.saved_games(session, profile.id)

    def _id_in(self, session: Any) -> int:
        """An id holds only in the file that gave it, and the file may have been replaced."""
        if self._found_in_generation != self.database.generation:
            return profile.id if (profile := self._find(session)) else _NOT_STORED
        return self.id

    def _find(self, session: Any) -> players.Profile | None:
        if self._use_last_name and (name := players.last_name_used(session, self._login)):
            self.identity, self.name = Identity(name), name
        self._use_last_name = False
        if profile := players.find(session, self.identity):
            self.id, self._found_in_generation = profile.id, self.database.generation
        return profile

    @property
    def _login(self) -> str:
        return login_name() if self.database.is_local else f"{login_name()}@{platform.node()}"


def login_name() -> str:
    with suppress(InputError, KeyError, OSError, ImportError):
        return checked_name(getpass.getuser()[:MAX_NAME_LENGTH])
    return "Player"
