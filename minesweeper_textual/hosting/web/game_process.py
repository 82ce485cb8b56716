"""One browser's game: a process of its own, joined to a websocket."""

import asyncio
import json
import os
import signal
import sys
from contextlib import suppress
from time import monotonic

from aiohttp import WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from minesweeper_textual.client import Departure
from minesweeper_textual.hosting.launcher import Child, Launcher
from minesweeper_textual.hosting.web.visit import Visit, terminal_size

_SECONDS_TO_SAVE = 3.5
_SECONDS_TO_QUIT = 7.0


class GameProcess(AppService):
    """textual-serve gives it the packets that a Textual app speaks. The process is its own."""

    def __init__(
        self,
        websocket: web.WebSocketResponse,
        visit: Visit,
        launcher: Launcher,
        downloads: DownloadManager,
    ) -> None:
        super().__init__(
            "minesweeper",
            write_bytes=websocket.send_bytes,
            write_str=websocket.send_str,
            close=self._note_quitting,
            download_manager=downloads,
        )
        self.visit = visit
        self.last_input = monotonic()
        self.vacated = asyncio.Event()
        self._websocket = websocket
        self._launcher, self._downloads = launcher, downloads
        self._child: Child | None = None
        self._dismissed = asyncio.Event()
        self._reason = ""
        self._is_quitting = False

    @property
    def stdin(self) -> asyncio.StreamWriter:
        assert self._child is not None
        return self._child.input

    async def dismiss(self, reason: str = "") -> None:
        """End the game. The page explains the ``reason`` to the visitor."""
        self._reason = self._reason or reason
        self._dismissed.set()

    async def play(self) -> None:
        """Run the game until either side ends it, and leave no process behind."""
        if self._dismissed.is_set():
            return
        try:
            child = await self._launcher.start(self.visit.arguments, self.visit.environment)
        except OSError:  # the machine has no room for another process just now
            await self.dismiss("full")
            return
        self._child = child
        output = asyncio.create_task(self._read(child.output))
        waits = [asyncio.create_task(each) for each in (self._relay(), self._dismissed.wait())]
        try:
            await asyncio.wait([output, *waits], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for wait in waits:
                wait.cancel()
            await self._end(child)
            output.cancel()
            child.input.close()

    async def say_goodbye(self) -> None:
        """Tell the page why the game ended, and whether it was saved."""
        if self._child:
            outcomes = {status.value: status.name.lower() for status in Departure}
            status = self._child.exit_status.result()
            await self._tell_page("departure", outcomes.get(status, "crashed"))
        await self._websocket.close(message=self._reason.encode(), drain=False)

    async def on_data(self, payload: bytes) -> None:
        """Output is drained even after the tab has gone, or the game could block before saving."""
        if not self._dismissed.is_set():
            with suppress(ConnectionError):
                await super().on_data(payload)

    async def on_meta(self, data: bytes) -> None:
        match json.loads(data):
            case {"type": "page", **news}:
                await self._tell_page("page", news)
            case _:
                await super().on_meta(data)

    async def _read(self, output: asyncio.StreamReader) -> None:
        """After a line of greeting, each packet is a kind, a length and a payload."""
        handlers = {b"D": self.on_data, b"M": self.on_meta, b"P": self.on_packed}
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            await output.readuntil(b"__GANGLION__\n")
            while header := await output.readexactly(5):
                await handlers[header[:1]](await output.readexactly(int.from_bytes(header[1:])))

    async def _relay(self) -> None:
        async for message in self._websocket:
            if message.type is WSMsgType.TEXT:
                with suppress(ValueError, RecursionError):
                    await self._pass_on(message.json())

    async def _pass_on(self, envelope: object) -> None:
        match envelope:
            case ["stdin", str(keys)]:
                if not keys.endswith("\a"):  # which is only the page's time
                    self.last_input = monotonic()
                await self.send_bytes(keys.encode())
            case ["resize", {"width": width, "height": height}]:
                await self.set_terminal_size(*terminal_size(width, height))
            case ["ping", *sent]:
                await self._tell_page("pong", next(iter(sent), ""))

    async def _tell_page(self, kind: str, value: object = "") -> None:
        if self.visit.tab:  # a client that names no tab expects only textual-serve's messages
            with suppress(ConnectionError):
                await self._websocket.send_json([kind, value])

    async def _note_quitting(self) -> None:
        self._is_quitting = True
        await self.dismiss()

    async def _end(self, child: Child) -> None:
        def send(ending: int) -> None:
            if not child.exit_status.done():
                with suppress(OSError):
                    os.kill(child.pid, ending)

        self._dismissed.set()
        await self._tell_page("leaving")
        await self._downloads.cancel_app_downloads(self.app_service_id)
        if sys.platform == "win32":
            await self.send_meta({"type": "quit"})
        elif not self._is_quitting:
            send(signal.SIGHUP)  # saves and exits, with no screen to tidy
        seconds = _SECONDS_TO_QUIT if self._is_quitting else _SECONDS_TO_SAVE
        await asyncio.wait([child.exit_status], timeout=seconds)
        send(getattr(signal, "SIGKILL", signal.SIGTERM))
        await child.exit_status
