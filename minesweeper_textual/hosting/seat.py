"""One visitor, by whichever way they came in. A seat outlasts the processes that serve it."""

import asyncio
import json
import math
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from textual_serve.download_manager import DownloadManager

from minesweeper_textual.client import Departure
from minesweeper_textual.formats.terminal_input import Tokenizer
from minesweeper_textual.hosting.game_process import GameProcess
from minesweeper_textual.hosting.launcher import Launcher
from minesweeper_textual.hosting.visit import Visit, terminal_size
from minesweeper_textual.language.page import place_in_line
from minesweeper_textual.language.translation import sentences, speaking, tr

_STAMP = rb"\x1b]7701;[^\x07]*\x07"
_ONLY_THE_TIME = re.compile(_STAMP)
_TIME_IN_STAMP = re.compile(rb"(\x1b]7701;\d+;)(\d{1,12}(?:\.\d+)?)")
_ONLY_MOTION = re.compile(rb"(?:%s|\x1b\[<35;\d+;\d+M)+" % _STAMP)
_MOST_HELD_BYTES, _MOST_HELD_INPUTS = 64 * 1024, 500
_CLEARS_THE_SCREEN = b"\x1b[?1049h"
_SECONDS_BETWEEN_ASKING = 2.0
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
        self.last_input = monotonic()
        self.process: GameProcess | None = None
        self.place_in_line = 0
        self.reason = self.departure = ""
        """Why the visit ended, and how saving went. The page has words for each."""
        self.is_dismissed = self.wants_a_place = False
        self.is_worth_waking: Callable[[], bool] = lambda: False
        """For the mouse merely passing, which foretells a click."""
        self.on_declining: Callable[[], object] = lambda: None
        self.woken, self.vacated = asyncio.Event(), asyncio.Event()
        self._show, self._send = show, send
        self._held: list[tuple[bytes, float]] = []
        self._tokenizer = Tokenizer()
        """While no process listens, input is kept or dropped only in whole tokens."""
        self._held_answer = ""
        self._asked_at, self._is_asked = -math.inf, False
        self._has_bookmark = False

    def dismiss(self, reason: str = "") -> None:
        self.reason = self.reason or reason
        self.is_dismissed = True
        self.woken.set()
        if self.process:
            self.process.has_lost_visitor = self.reason == "gone"
            self.process.ending.set()

    async def type(self, keys: bytes) -> None:
        """What is typed while no process listens wakes one, and is kept for it."""
        if not keys:
            return
        is_input = not _ONLY_THE_TIME.fullmatch(keys)
        if is_input:
            self.last_input = monotonic()
        if self.process and not self.process.ending.is_set():
            await self.process.send_bytes(keys)
        elif _ONLY_MOTION.fullmatch(keys):
            if is_input and self.is_worth_waking():
                self._wake()
        elif self.place_in_line:
            self._tokenizer.feed(keys)
            self._tokenizer.stall()
        else:
            whole = b"".join(self._tokenizer.feed(keys))
            has_room = sum(len(each) for each, _ in self._held) < _MOST_HELD_BYTES
            if whole and has_room and len(self._held) < _MOST_HELD_INPUTS:
                self._held.append((whole, monotonic()))
            self._wake()

    async def answer(self, report: str) -> None:
        """Answer for the terminal. Among its own input, this could land inside a sequence."""
        if self.process and not self.process.ending.is_set():
            await self.process.send_meta({"type": "answer", "text": report})
        else:
            self._held_answer = report
            self._wake()

    async def resize(self, width: object, height: object) -> None:
        before = self.visit.size
        self.visit = replace(self.visit, size=terminal_size(width, height, before))
        if self.process and not self.process.ending.is_set():
            await self.process.set_terminal_size(*self.visit.size)
        elif before != self.visit.size:
            self._wake()

    async def play(self, launcher: Launcher, downloads: DownloadManager) -> None:
        """Run one process. Unless it ends by resting, so does the visit."""
        visit, self._has_bookmark = self.visit, False
        try:
            child = await launcher.start(visit.arguments, visit.environment)
        except OSError:  # the machine has no room for another process just now
            self.dismiss("full")
            return
        process = GameProcess(child, self.show, self._send_text, self._hear, downloads)
        self.process, self.last_input, self._is_asked = process, monotonic(), False
        self.wants_a_place, held, self._held = False, self._held, []
        running = asyncio.create_task(process.until_ended())
        if self.is_dismissed:
            process.ending.set()
        await self._hand_over_input(process, held)
        if self._held_answer:
            report, self._held_answer = self._held_answer, ""
            await self.answer(report)
        if self.visit.size != visit.size:
            await process.set_terminal_size(*self.visit.size)
        await process.ending.wait()
        if not self._has_bookmark:
            self.is_dismissed = True
            await self.tell("leaving")
        self.departure, self.process = _DEPARTURES.get(await running, "crashed"), None

    def ask_to_rest(self, *, is_urgent: bool) -> bool:
        """Returns whether its place may soon be free."""
        if self.process is None or self.process.ending.is_set():
            return self.process is not None
        if monotonic() - self._asked_at > _SECONDS_BETWEEN_ASKING and not self._is_asked:
            self._asked_at, self._is_asked = monotonic(), True
            self.process.ask_to_rest(is_urgent=is_urgent)
        return self._is_asked and monotonic() - self._asked_at < _SECONDS_BETWEEN_ASKING

    async def say_place_in_line(self, place: int) -> None:
        """0 ends the wait. Without our page, the words go over the screen's last row."""
        if place == self.place_in_line:
            return
        self.place_in_line = place
        await self.tell("waiting", place)
        if place and not self.visit.tab:
            with speaking(self.visit.language):
                words = sentences(place_in_line().format(place=place), tr("q leaves."))
            await self.show(f"\x1b7\x1b[999;1H\x1b[0m{words}\x1b[K\x1b8".encode())

    async def show(self, output: bytes) -> None:
        if not (self.visit.client.bookmark and output == _CLEARS_THE_SCREEN):
            with suppress(ConnectionError):
                await self._show(output)

    async def tell(self, kind: str, value: object = "") -> None:
        if self.visit.tab:
            await self._send_text(json.dumps([kind, value]))

    async def _send_text(self, message: str) -> None:
        if self._send:
            with suppress(ConnectionError):
                await self._send(message)

    async def _hand_over_input(self, process: GameProcess, held: list[tuple[bytes, float]]) -> None:
        keys = b"".join(_as_if_typed_now(*each) for each in held)
        tokenizer, self._tokenizer = self._tokenizer, Tokenizer()
        if keys := keys + (b"" if tokenizer.is_after_escape else tokenizer.unfinished):
            await process.send_bytes(keys)
        elif tokenizer.is_after_escape:
            await process.send_meta({"type": "after_escape"})

    def _wake(self) -> None:
        self.wants_a_place = True
        self.woken.set()

    async def _hear(self, packet: dict[str, Any]) -> None:
        if (kind := packet.pop("type")) == "page":
            await self.tell("page", packet)
            return
        self._is_asked = False
        is_still_idle = self.last_input < self._asked_at
        if self.process and packet["bookmark"] and (is_still_idle or kind == "restart"):
            self.visit, self._has_bookmark = self.visit.resumed(packet["bookmark"]), True
            self.wants_a_place = kind == "restart"
            self._tokenizer = Tokenizer(bytes.fromhex(packet["unfinished_input"]), is_stalled=True)
            self.process.ending.set()
        else:
            self.on_declining()


def _as_if_typed_now(keys: bytes, arrival: float) -> bytes:
    """Or the wait for a process would count against the player's time."""
    waited_ms = 1000 * (monotonic() - arrival)
    return _TIME_IN_STAMP.sub(lambda old: b"%s%.1f" % (old[1], float(old[2]) + waited_ms), keys)
