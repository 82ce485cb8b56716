"""Shares the process slots among all who have a seat."""

import asyncio
import math
from contextlib import suppress
from itertools import count
from time import monotonic

from textual_serve.download_manager import DownloadManager

from minesweeper_textual.hosting.descriptors import capacity_for
from minesweeper_textual.hosting.launcher import Launcher
from minesweeper_textual.hosting.log import log
from minesweeper_textual.hosting.seat import Seat
from minesweeper_textual.hosting.turns import requests_for

_SECONDS_TO_COME_BACK = 3.0
"""A slot is kept that long, so that a reload does not cost a racer theirs."""
_SECONDS_BEFORE_SAYING_WAIT = 1.0


class Room:
    def __init__(self, launcher: Launcher, max_players: int) -> None:
        self.capacity = capacity_for(max_players)
        self.is_short_of_descriptors = self.capacity.slots < max_players
        self.seats: dict[str, Seat] = {}
        self.downloads = DownloadManager()
        self.launcher = launcher
        self._slots: dict[str, float] = {}
        """By visitor's key, until when each is theirs."""
        self._line: list[Seat] = []
        self._numbers = count(1)
        self._is_closed = False

    @property
    def figures(self) -> dict[str, int]:
        playing = sum(until == math.inf for until in self._slots.values())
        return {
            "places": self.capacity.slots,
            "free_places": self.capacity.slots - playing,
            "visitors": len(self.seats),
            "waiting": len(self._line),
        }

    async def receive(self, seat: Seat, whence: str) -> None:
        """Returns when the visit is over, with its game saved."""
        number, began = next(self._numbers), monotonic()
        log.info("visit %d arrived by %s", number, whence)
        if refusal := self._refusal(seat):
            seat.dismiss(refusal)
        else:
            await self._occupy(seat)
        endings = ", ".join(filter(None, (seat.reason, seat.departure))).replace("_", " ")
        say = log.error if seat.departure in ("crashed", "not_saved") else log.info
        say("visit %d left after %.0f s: %s", number, monotonic() - began, endings or "unseated")

    async def close(self) -> None:
        self._is_closed = True
        await asyncio.gather(*(self._vacate(seat, "stopped") for seat in self.seats.values()))

    def arrange(self) -> None:
        """Let in those who wait, by turn. For the others, the longest idle are asked to rest."""
        now = monotonic()
        self._slots = {key: until for key, until in self._slots.items() if until > now}
        while self._line and len(self._slots) < self.capacity.slots:
            seat = self._line.pop(0)
            self._slots[seat.key] = math.inf
            seat.woken.set()
        wanted = len(self._line) - sum(until < math.inf for until in self._slots.values())
        occupants = (self.seats[key].as_occupant() for key in self._slots if key in self.seats)
        for key, request in requests_for(filter(None, occupants), wanted).items():
            self.seats[key].obey(request)

    def _refusal(self, seat: Seat) -> str:
        """Only a person may take the game from another tab, and not a page that reconnects."""
        visit, earlier = seat.visit, self.seats.get(seat.key)
        if not earlier and len(self.seats) >= self.capacity.visitors:
            return "full"
        if earlier and visit.is_reconnecting and earlier.visit.tab != visit.tab:
            return "replaced"
        return "stopped" if self._is_closed else ""

    async def _occupy(self, seat: Seat) -> None:
        """A visitor has one seat. Their last game is saved before the next one loads."""
        earlier, self.seats[seat.key] = self.seats.get(seat.key), seat
        seat.wants_a_slot, seat.on_refusal = True, self.arrange
        try:
            if earlier:
                await self._vacate(earlier, "replaced")
            while not seat.is_dismissed:
                if seat.wants_a_slot:
                    await self._play(seat)
                else:
                    seat.woken.clear()
                    await seat.woken.wait()
        finally:
            if self.seats[seat.key] is seat:
                del self.seats[seat.key]
            seat.vacated.set()

    async def _play(self, seat: Seat) -> None:
        try:
            await self._wait_for_turn(seat)
            if not seat.is_dismissed:
                await seat.say_place_in_line(0)
                await seat.play(self.launcher, self.downloads)
        finally:
            if seat in self._line:
                self._line.remove(seat)
            if seat.key in self._slots:
                may_come_back = seat.reason in ("gone", "replaced") or seat.wants_a_slot
                self._slots[seat.key] = monotonic() + _SECONDS_TO_COME_BACK * may_come_back
            self.arrange()

    async def _wait_for_turn(self, seat: Seat) -> None:
        if seat.key in self._slots:
            self._slots[seat.key] = math.inf
        else:
            self._line.append(seat)
        self.arrange()
        began = monotonic()
        while seat in self._line and not seat.is_dismissed:
            seat.woken.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(seat.woken.wait(), _SECONDS_BEFORE_SAYING_WAIT)
            if seat in self._line and monotonic() - began >= _SECONDS_BEFORE_SAYING_WAIT:
                if not seat.place_in_line:
                    log.warning("every place is taken, with %d waiting", len(self._line))
                await seat.say_place_in_line(self._line.index(seat) + 1)

    @staticmethod
    async def _vacate(seat: Seat, reason: str) -> None:
        seat.dismiss(reason)
        await seat.vacated.wait()
