"""Shares the process slots among all who have a seat."""

import asyncio
import math
from collections import Counter
from contextlib import suppress
from itertools import count
from operator import countOf
from time import monotonic

from textual_serve.download_manager import DownloadManager

from minesweeper_textual.hosting.descriptors import capacity_for
from minesweeper_textual.hosting.launcher import Launcher
from minesweeper_textual.hosting.log import log
from minesweeper_textual.hosting.seat import Seat
from minesweeper_textual.hosting.turns import requests_for
from minesweeper_textual.rules.address_limits import share_of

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
        self._addresses: dict[str, str | None] = {}
        """The address that each slot counts against."""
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
        self._addresses = {key: self._addresses[key] for key in self._slots}
        for seat in list(self._line):
            if len(self._slots) < self.capacity.slots and not self._is_over_share(seat):
                self._line.remove(seat)
                self._slots[seat.key], self._addresses[seat.key] = math.inf, seat.address
                seat.woken.set()
        # Someone whose address has its whole share can only take over from a neighbour.
        waiting = Counter(
            seat.address if self._is_over_share(seat) else None for seat in self._line
        )
        for address in {None, *waiting}:
            keys = [key for key in self._slots if address in (None, self._addresses[key])]
            wanted = waiting[address] - sum(self._slots[key] < math.inf for key in keys)
            occupants = (self.seats[key].as_occupant() for key in keys if key in self.seats)
            for key, request in requests_for(filter(None, occupants), wanted).items():
                self.seats[key].obey(request)

    def _is_over_share(self, seat: Seat) -> bool:
        held = countOf(self._addresses.values(), seat.address)
        return seat.address is not None and held >= share_of(self.capacity.slots)

    def _refusal(self, seat: Seat) -> str:
        """Only a person may take the game from another tab, and not a page that reconnects."""
        visit, earlier = seat.visit, self.seats.get(seat.key)
        if not earlier and len(self.seats) >= self.capacity.visitors:
            return "full"
        neighbours = sum(each.address == seat.address for each in self.seats.values())
        if not earlier and seat.address and neighbours >= share_of(self.capacity.visitors):
            return "crowded"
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
                place = self._line.index(seat) + 1
                await seat.say_place_in_line(place, is_over_share=self._is_over_share(seat))

    @staticmethod
    async def _vacate(seat: Seat, reason: str) -> None:
        seat.dismiss(reason)
        await seat.vacated.wait()
