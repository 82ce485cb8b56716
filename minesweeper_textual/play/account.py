"""One player's access to the database, which may not be reachable yet."""

import getpass
import platform
import secrets
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Self

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.mouse_log import Replay
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.settings import MAX_NAME_LENGTH, checked_name
from minesweeper_textual.storage import history, players
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.players import Identity

_NOT_STORED = 0


def utc_today() -> date:
    return datetime.now(UTC).date()


class Account:
    """Loading only reads. The player's row is made when there is first something to store."""

    def __init__(self, database: Database, identity: Identity, *, use_last_name: bool = False):
        self.database = database
        self.identity = identity
        self.id = _NOT_STORED
        self.name = identity.name
        self.preferences = Preferences()
        self.load_error: StorageError | None = None
        self._use_last_name = use_last_name
        try:
            if not database.is_new:
                self._adopt_last_name()
                if profile := database.read(players.find, self.identity):
                    self.id, self.name = profile.id, profile.name
                    self.preferences = Preferences.from_json(profile.preferences)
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

    @property
    def is_stored(self) -> bool:
        return self.id != _NOT_STORED

    def stored_id(self) -> int:
        if not self.is_stored:
            self._adopt_last_name()  # the database may have been out of reach at the start
            self.id = self.database.write(players.find_or_create, self.identity)
        return self.id

    def remember_as_last_name(self) -> None:
        self.database.write(players.remember_login, self._login, self.stored_id())

    def rename(self, typed: str) -> None:
        name = checked_name(typed)
        is_guest = self.identity.is_guest
        self.database.write(players.rename, self.stored_id(), name, is_guest=is_guest)
        self.name = name
        if not self.is_visitor:
            self.identity = replace(self.identity, name=name)

    def past_game(self, game_id: int) -> history.PastGame:
        return self.database.read(history.past_game, game_id, self.id, utc_today())

    def replay_of(self, game_id: int) -> Replay:
        return self.past_game(game_id).replay

    def describe(self, error: Exception) -> str:
        """An error in words that are fit for this player: a visitor learns no path or address."""
        if self.is_visitor and isinstance(error, StorageError):
            return f"The database {error.cause}."
        return str(error)

    def _adopt_last_name(self) -> None:
        if self._use_last_name and (
            name := self.database.read(players.last_name_used, self._login)
        ):
            self.identity, self.name = Identity(name), name

    @property
    def _login(self) -> str:
        return login_name() if self.database.is_local else f"{login_name()}@{platform.node()}"


def login_name() -> str:
    try:
        return checked_name(getpass.getuser()[:MAX_NAME_LENGTH])
    except (InputError, KeyError, OSError, ImportError):
        return "Player"
