"""One run of a visitor's game: a process, and the packets that a Textual app speaks."""

import asyncio
import json
import os
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from minesweeper_textual.hosting.launcher import Child

_SECONDS_TO_SAVE = 3.5
_SECONDS_TO_QUIT = 7.0
_OWN_PACKETS = ("page", "rest", "restart")


class GameProcess(AppService):
    """textual-serve gives it those packets. The process is its own."""

    def __init__(
        self,
        child: Child,
        show: Callable[[bytes], Awaitable[None]],
        send: Callable[[str], Awaitable[None]],
        hear: Callable[[dict[str, Any]], Awaitable[None]],
        downloads: DownloadManager,
    ) -> None:
        """Output goes to ``show``, textual-serve's messages to ``send``, and ours to ``hear``."""
        super().__init__(
            "minesweeper",
            write_bytes=show,
            write_str=send,
            close=self._note_quitting,
            download_manager=downloads,
        )
        self.ending = asyncio.Event()
        """Set it to have the game saved, and the process ended."""
        self._child, self._hear, self._downloads = child, hear, downloads
        self.has_lost_visitor = False
        """Whether the connection has dropped, so that nothing can clear the visitor's screen."""
        self._is_quitting = False

    @property
    def stdin(self) -> asyncio.StreamWriter:
        return self._child.input

    async def until_ended(self) -> int:
        """Until either side ends it. Returns the exit status, and leaves no process behind."""
        output = asyncio.create_task(self._read(self._child.output))
        try:
            await self.ending.wait()
        finally:
            output.cancel()  # It may be waiting for a slow visitor, and the game in turn for it.
            discarding = asyncio.create_task(self._discard_output(output))
            await self._end()
            discarding.cancel()
            self.stdin.close()
        return self._child.exit_status.result()

    def ask_to_rest(self, *, is_urgent: bool) -> None:
        packet = json.dumps({"type": "rest", "is_urgent": is_urgent}).encode()
        self.stdin.write(b"M" + len(packet).to_bytes(4) + packet)

    async def on_data(self, payload: bytes) -> None:
        if not self.ending.is_set():
            await super().on_data(payload)

    async def on_meta(self, data: bytes) -> None:
        packet = json.loads(data)
        await (self._hear(packet) if packet["type"] in _OWN_PACKETS else super().on_meta(data))

    async def _read(self, output: asyncio.StreamReader) -> None:
        """After a line of greeting, each packet is a kind, a length and a payload."""
        handlers = {b"D": self.on_data, b"M": self.on_meta, b"P": self.on_packed}
        try:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                await output.readuntil(b"__GANGLION__\n")
                while header := await output.readexactly(5):
                    payload = await output.readexactly(int.from_bytes(header[1:]))
                    await handlers[header[:1]](payload)
        finally:
            self.ending.set()

    async def _discard_output(self, reading: "asyncio.Task[None]") -> None:
        """Output is drained to the last, or the game could block before saving."""
        await asyncio.wait([reading])
        with suppress(ConnectionError):
            while await self._child.output.read(65536):
                continue

    async def _note_quitting(self) -> None:
        self._is_quitting = True
        self.ending.set()

    async def _end(self) -> None:
        def send(ending: int) -> None:
            if not child.exit_status.done():
                with suppress(OSError):
                    os.kill(child.pid, ending)

        child = self._child
        await self._downloads.cancel_app_downloads(self.app_service_id)
        if sys.platform == "win32":
            await self.send_meta({"type": "quit"})
        elif not self._is_quitting:
            send(signal.SIGHUP if self.has_lost_visitor else signal.SIGTERM)
        seconds = _SECONDS_TO_QUIT if self._is_quitting else _SECONDS_TO_SAVE
        await asyncio.wait([child.exit_status], timeout=seconds)
        send(getattr(signal, "SIGKILL", signal.SIGTERM))
        await child.exit_status
