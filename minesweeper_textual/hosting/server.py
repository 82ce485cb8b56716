"""All that ``serve`` runs: the ways in, the room behind them, and the chores."""

import asyncio
import errno
import os
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from time import time_ns
from typing import TYPE_CHECKING

from minesweeper_textual.club.club import Club
from minesweeper_textual.hosting.admission import Admission, Policy
from minesweeper_textual.hosting.log import DatabaseWatch
from minesweeper_textual.hosting.presence import Attendance
from minesweeper_textual.hosting.room import Room
from minesweeper_textual.hosting.web.address import Address
from minesweeper_textual.hosting.web.server import WebDoor
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage.errors import StorageError

if TYPE_CHECKING:
    from minesweeper_textual.hosting.ssh import SshDoor

_TICK_SECONDS = 0.5
_LEFTOVER_SECONDS = 3


class ClubServer:
    def __init__(
        self,
        address: Address,
        host: Account,
        room: Room,
        admission: Admission,
        web: WebDoor,
        ssh: "SshDoor | None",
    ) -> None:
        self._address, self._host, self._room = address, host, room
        self._admission, self._ssh = admission, ssh
        self._doors: list[WebDoor | SshDoor] = [web, ssh] if ssh else [web]
        self._is_announced = False
        self._stopping = asyncio.Event()

    def run(self, announce: Callable[[str], None]) -> None:
        async def until_signalled() -> None:
            for signum in (signal.SIGINT, signal.SIGTERM):
                with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task
                    asyncio.get_running_loop().add_signal_handler(signum, self._stopping.set)
            await self._listen(announce)

        sys.setswitchinterval(0.0005)  # so that a page's query never holds up a player's click
        with suppress(KeyboardInterrupt):
            asyncio.run(until_signalled())

    async def _listen(self, announce: Callable[[str], None]) -> None:
        async with AsyncExitStack() as stack:
            for door in self._doors:
                stack.push_async_callback(door.close)
                await self._open(door)
            stack.push_async_callback(self._room.close)
            await self._room.launcher.warm_up()
            with suppress(StorageError):  # which the host has been warned of
                await asyncio.to_thread(self._announce_site)
            announce(self._greeting())
            stack.callback(asyncio.create_task(self._do_chores()).cancel)
            while not self._stopping.is_set():
                self._room.arrange()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stopping.wait(), _TICK_SECONDS)

    def _announce_site(self) -> None:
        self._admission.prepare()
        ssh = (self._ssh.public_host, self._ssh.port) if self._ssh else (None, None)
        Club.of(self._host).members.announce_site(self._address.reachable[0], *ssh)
        self._is_announced = True

    async def _do_chores(self) -> None:
        """Apart from the room's, which a locked database must not hold up."""
        watch, attendance = DatabaseWatch(), Attendance(Club.of(self._host).bulletins)
        while True:
            await asyncio.sleep(2 * _TICK_SECONDS)
            try:
                before_ns = time_ns() - _LEFTOVER_SECONDS * 10**9  # of tabs closed during a fault
                await asyncio.to_thread(self._host.drain_outbox, before_ns)
                if not self._is_announced:
                    await asyncio.to_thread(self._announce_site)
                await asyncio.to_thread(attendance.note, set(self._room.seats))
                watch.note(None)
            except StorageError as error:
                watch.note(error)

    async def _open(self, door: "WebDoor | SshDoor") -> None:
        try:
            await door.open()
        except (OSError, UnicodeError) as error:
            code = getattr(error, "errno", None) or 0
            cause = os.strerror(code) if code > 0 else tr("no such host is known")
            if code == errno.EADDRINUSE:
                cause = tr(
                    "the port is already in use; choose another with {option}", option=door.option
                )
            facts = {"host": door.host, "port": door.port, "cause": cause}
            raise OSError(tr("Cannot listen on {host} port {port}: {cause}.", **facts)) from None

    def _greeting(self) -> str:
        lines = [line for door in self._doors for line in door.greeting()]
        if code := self._admission.invitation:
            lines.append(tr("Newcomers need that link, or its code: {code}", code=code))
        elif self._admission.policy is Policy.INVITATION:
            lines.append(
                tr("Once the database answers, get the link with: minesweeper club invite")
            )
        if self._room.is_short_of_descriptors:
            lines.append(
                tr(
                    "Places: {count}. For more, raise the limit on open files (ulimit -n).",
                    count=self._room.capacity.slots,
                )
            )
        return "\n".join([*lines, tr("Press Ctrl+C to stop.")])
