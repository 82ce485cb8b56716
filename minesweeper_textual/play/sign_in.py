"""A visitor whom a proxy has named, and who may have played before under a cookie."""

from contextlib import suppress
from dataclasses import dataclass

from minesweeper_textual import storage
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.names import MAX_NAME_LENGTH, checked_name
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.values import Identity, Sender


@dataclass(frozen=True)
class SignIn:
    database: Database
    user: str
    key: str
    cookie_key: str

    def arrive(self) -> bool:
        """A new user is called by their login, if that is free.

        Returns whether the cookie has games that could be brought along.
        """
        if not self.database.read(storage.players.find, Identity(token_hash=self.key)):
            self._register()
        return self.database.read(storage.links.has_own_games, self.cookie_key)

    def bring_games(self) -> None:
        self.database.write(storage.links.adopt, self._register(), self.cookie_key)

    def _register(self) -> int:
        name = None
        with suppress(InputError):
            name = checked_name(self.user.partition("@")[0][:MAX_NAME_LENGTH])
        sender = Sender(Identity(token_hash=self.key), name, None)
        return self.database.write(storage.players.id_of_sender, sender)
