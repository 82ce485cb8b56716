"""What every part of the club is given: a database, and whoever is looking at it."""

from datetime import date

from minesweeper_textual import storage
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.values import EVERYONE


class Access:
    """Its methods wait for the database, so a screen calls them in the background."""

    def __init__(self, database: Database, account: Account | None = None) -> None:
        """With no ``account``, it sees only what a public page may show."""
        self._database, self._viewer = database, account
        self._read, self._write = database.read, database.write

    @property
    def viewer_id(self) -> int:
        """It first waits briefly for the viewer's own writes, so that the next query sees them."""
        if self._viewer is None:
            return EVERYONE
        self._viewer.wait_for_writes()
        return self._viewer.read(lambda _, player_id: player_id)

    @property
    def today(self) -> date:
        return self._read(storage.club.schedule).day_at(clock.utc_now())

    @property
    def _account(self) -> Account:
        assert self._viewer is not None
        return self._viewer

    @property
    def _is_visitor(self) -> bool:
        return self._viewer is None or self._viewer.is_visitor

    @property
    def _visitor_key(self) -> str | None:
        return self._viewer.identity.token_hash if self._viewer else None
