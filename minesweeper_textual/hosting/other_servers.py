"""Lets a tab on one server take over from a tab on another, through their shared database."""

import asyncio
import secrets
from contextlib import suppress
from hashlib import sha256

from minesweeper_textual import storage
from minesweeper_textual.hosting.seat import Seat
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError

_SECONDS_TO_ANSWER = 2.0


class OtherServers:
    """A SQLite file has one server, which this then costs nothing."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._tabs: dict[Seat, str] = {}

    async def announce(self, seat: Seat) -> bool:
        """Returns False if the visitor has since opened another tab. A fault stops nobody."""
        if self._database.is_local:
            return True
        tab = sha256(ascii(seat.visit.tab or secrets.token_hex()).encode()).hexdigest()
        arrival = asyncio.to_thread(
            self._database.write,
            storage.visits.arrive,
            seat.key,
            tab,
            may_take_over=not seat.visit.is_reconnecting,
        )
        with suppress(StorageError, TimeoutError):
            if not await asyncio.wait_for(arrival, _SECONDS_TO_ANSWER):
                return False
            self._tabs[seat] = tab
        return True

    async def withdraw(self, seat: Seat) -> None:
        if tab := self._tabs.pop(seat, None):
            leaving = asyncio.to_thread(self._database.write, storage.visits.leave, seat.key, tab)
            with suppress(StorageError, TimeoutError):
                await asyncio.wait_for(leaving, _SECONDS_TO_ANSWER)

    async def dismiss_the_replaced(self) -> None:
        if announced := dict(self._tabs):
            latest = await asyncio.to_thread(self._database.read, storage.visits.latest_tabs)
            for seat, tab in announced.items():
                if latest.get(seat.key, tab) != tab:
                    seat.dismiss("replaced")
