"""One visitor, by whichever way they came in. A seat outlasts the processes that serve it."""

import asyncio
import json
import math
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from textual_serve.download_manager import DownloadManager

from minesweeper_textual import protocol
from minesweeper_textual.formats.screenshot import MAX_BYTES
from minesweeper_textual.formats.terminal_input import Tokenizer
from minesweeper_textual.hosting.game_process import GameProcess
from minesweeper_textual.hosting.launcher import Launcher
from minesweeper_textual.hosting.turns import Occupant, Request
from minesweeper_textual.hosting.visit import Visit, terminal_size
from minesweeper_textual.language.page import page_words
from minesweeper_textual.language.translation import sentences, speaking, tr
from minesweeper_textual.protocol import Departure, Notice, Packet

_MOST_BYTES_TYPED_AHEAD = 4096
_SECONDS_BETWEEN_ASKING = 2.0
_SECONDS_DEAF_AFTER_WAKING = 0.7
"""The second half of a double click, or a key that repeats, is part of the input that woke it."""
_MOST_SECONDS_BETWEEN_REPEATS = 0.12
_DEPARTURES = {status.value: status.name.lower() for status in Departure}


class Seat:
    def __init__(
        self,
        visit: Visit,
        show: Callable[[bytes], Awaitable[None]],
        send: Callable[[str], Awaitable[None]] | None = None,
    ) -> None:
        """``show`` takes the terminal's output, and ``send`` a websocket's text messages."""
        self.visit, self.key = visit, visit.client.visitor_key or ""
        self.process: GameProcess | None = None
        self.address = visit.client.address
        self.place_in_line, self._why_waiting = 0, Notice.WAITING
        self.reason = self.departure = ""
        """Why the visit ended, and how saving went. The page has words for each."""
        self.is_dismissed = self.wants_a_slot = False
        self.on_refusal: Callable[[], object] = lambda: None
        """Called when the game will not rest."""
        self.woken, self.vacated = asyncio.Event(), asyncio.Event()
        self._show, self._send = show, send
        self._last_input = monotonic()
        self._tokenizer = Tokenizer()
        """Input that no process hears is dropped in whole tokens, so that no tail becomes keys."""
        self._typed_ahead: bytes | None = b""
        """What was typed before the first process started. It is None once one has."""
        self._waking_keys: set[bytes] = set()
        self._asked_at = self._deaf_until = -math.inf
        self._awaits_answer = self._will_come_back = False

    def dismiss(self, reason: str = "") -> None:
        self.reason = self.reason or reason
        self.is_dismissed = True
        self.woken.set()
        if self.process:
            self.process.has_lost_visitor = self.reason == "gone"
            self.process.ending.set()

    def wake(self) -> None:
        if not (self._listener or self.wants_a_slot):
            self.wants_a_slot, self._deaf_until = True, monotonic() + _SECONDS_DEAF_AFTER_WAKING
            self.woken.set()

    async def type(self, keys: bytes) -> None:
        """The input that wakes a resting visitor's game is not played, since it was made blind."""
        if keys and not protocol.is_only_a_stamp(keys):
            self._last_input = monotonic()
        if keys and (process := self._listener) and monotonic() > self._deaf_until:
            if (begun := self._tokenizer).unfinished:
                keys, self._tokenizer = b"".join(begun.feed(keys)) + begun.unfinished, Tokenizer()
            await process.send_bytes(keys)
        elif keys and self._typed_ahead is not None and not self.place_in_line:
            if len(self._typed_ahead) < _MOST_BYTES_TYPED_AHEAD:
                self._typed_ahead += b"".join(self._tokenizer.feed(keys))
            else:
                self._tokenizer.feed(keys)
        elif keys:
            tokens = self._tokenizer.feed(keys) + self._tokenizer.stall()
            pressed = set(filter(protocol.is_deliberate, tokens))
            if pressed and not (self._listener or self.wants_a_slot):
                self._waking_keys = pressed
                self.wake()
            elif pressed & self._waking_keys:  # The key is still held down.
                next_repeat = monotonic() + _MOST_SECONDS_BETWEEN_REPEATS
                self._deaf_until = max(self._deaf_until, next_repeat)

    async def resize(self, width: object, height: object) -> None:
        self.visit = replace(self.visit, size=terminal_size(width, height, self.visit.size))
        if self._listener:
            await self._listener.set_terminal_size(*self.visit.size)
        elif not self.wants_a_slot:
            await self._say_resting()

    def set_cell_size(self, width: object, height: object) -> None:
        self.visit = self.visit.with_cell(width, height)
        if self._listener:
            self._listener.send_packet(Packet.CELL_SIZE, pixels=self.visit.client.cell)

    def go(self, trail: Sequence[object]) -> None:
        """The browser has gone back or forward."""
        self.visit, self._last_input = self.visit.at(trail), monotonic()
        if self._listener:
            self._listener.send_packet(Packet.GO, trail=self.visit.client.trail)
        self.wake()

    async def pass_on_file(self, part: str, offset: int, size: int) -> None:
        """The server holds one part at a time, and leaves all reading to the visitor's process."""
        self._last_input = monotonic()
        if (process := self._listener) and size <= MAX_BYTES:
            process.send_packet(Packet.FILE, part=part, offset=offset, size=size)
            with suppress(ConnectionError):
                await process.stdin.drain()

    async def play(self, launcher: Launcher, downloads: DownloadManager) -> None:
        """Run one process. Unless it ends by resting or restarting, so does the visit."""
        visit, self._will_come_back = self.visit, False
        try:
            child = await launcher.start(visit.environment)
        except OSError:  # The machine has no room for another process just now.
            self.dismiss("full")
            return
        process = GameProcess(child, self.show, self._send_text, self._hear, downloads)
        self.process, self._last_input, self._awaits_answer = process, monotonic(), False
        self.wants_a_slot, typed_ahead, self._typed_ahead = False, self._typed_ahead, None
        running = asyncio.create_task(process.until_ended())
        if self.is_dismissed:
            process.ending.set()
        if typed_ahead:
            await process.send_bytes(typed_ahead)
        if self.visit != visit:  # The window changed while the process was starting.
            process.send_packet(Packet.CELL_SIZE, pixels=self.visit.client.cell)
            await process.set_terminal_size(*self.visit.size)
        if self.visit.client.trail != visit.client.trail:
            process.send_packet(Packet.GO, trail=self.visit.client.trail)
        await process.ending.wait()
        if not self._will_come_back:
            self.is_dismissed = True
            await self.tell(Notice.LEAVING)
        elif not self.wants_a_slot:
            await self._say_resting()
        self.departure, self.process = _DEPARTURES.get(await running, "crashed"), None

    def as_occupant(self) -> Occupant | None:
        """None until its process has started."""
        if self.process is None:
            return None
        was_just_asked = monotonic() - self._asked_at < _SECONDS_BETWEEN_ASKING
        is_leaving = not self._listener or (was_just_asked and self._awaits_answer)
        has_refused = was_just_asked or self._awaits_answer
        return Occupant(self.key, monotonic() - self._last_input, is_leaving, has_refused)

    def obey(self, request: Request) -> None:
        if request is Request.LEAVE:
            self.dismiss("idle")
        elif self._listener:
            self._asked_at, self._awaits_answer = monotonic(), True
            self._listener.send_packet(Packet.REST, is_urgent=request is Request.GIVE_WAY)

    async def say_place_in_line(self, place: int, *, is_over_share: bool = False) -> None:
        """0 ends the wait. If it ``is_over_share``, its own address has all that it may have."""
        notice = Notice.WAITING_FOR_OWN_NETWORK if is_over_share else Notice.WAITING
        if (place, notice) != (self.place_in_line, self._why_waiting):
            self.place_in_line, self._why_waiting, self._typed_ahead = place, notice, None
            await self.tell(notice, place)
            if place and not self.visit.tab:  # Our page has its own notice.
                await self._say(notice)

    async def show(self, output: bytes) -> None:
        with suppress(ConnectionError):
            await self._show(output)

    async def tell(self, notice: Notice, value: object = "") -> None:
        if self.visit.tab:
            await self._send_text(json.dumps([notice, value]))

    @property
    def _listener(self) -> GameProcess | None:
        return self.process if self.process and not self.process.ending.is_set() else None

    async def _say_resting(self) -> None:
        """The last frame is cleared away, since its names and times would go out of date."""
        await self._say(Notice.RESTING)
        await self.tell(Notice.RESTING)

    async def _say(self, notice: Notice) -> None:
        with speaking(self.visit.language):
            words = page_words()[notice].format(place=self.place_in_line)
            if notice is not Notice.RESTING:
                words = sentences(words, tr("q leaves."))
        await self.show(protocol.screen_of_words(words, self.visit.size[1]))

    async def _send_text(self, message: str) -> None:
        if self._send:
            with suppress(ConnectionError):
                await self._send(message)

    async def _hear(self, kind: Packet, fields: dict[str, Any]) -> None:
        if kind is Packet.PAGE:
            await self.tell(Notice.PAGE, fields)
            return
        self._awaits_answer, is_restart = False, kind is Packet.RESTART
        is_still_idle = self._last_input < self._asked_at
        if self.process and fields["trail"] and (is_still_idle or is_restart):
            self.visit = replace(self.visit.at(fields["trail"]), language=fields["language"])
            self._will_come_back, self.wants_a_slot = True, is_restart
            self.process.ending.set()
        else:
            self.on_refusal()
