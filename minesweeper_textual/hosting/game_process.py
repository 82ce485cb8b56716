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

from minesweeper_textual import protocol
from minesweeper_textual.hosting.launcher import Child
from minesweeper_textual.protocol import Packet

_SECONDS_TO_SAVE = 3.5
_SECONDS_TO_QUIT = 7.0


class GameProcess(AppService):
    """textual-serve gives it those packets. The process is its own."""

    def __init__(
        self,
        child: Child,
        show: Callable[[bytes], Awaitable[None]],
        send: Callable[[str], Awaitable[None]],
        hear: Callable[[Packet, dict[str, Any]], Awaitable[None]],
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
        self._signal: int | None = None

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
        status = self._child.exit_status.result()
        # A game that is asked to end before it watches for signals has not begun to play.
        is_unbegun = self._signal is not None and status == -self._signal
        return protocol.Departure.NOTHING_TO_SAVE if is_unbegun else status

    def send_packet(self, kind: Packet, **fields: object) -> None:
        self.stdin.write(protocol.packet({"type": kind, **fields}))

    async def on_data(self, payload: bytes) -> None:
        if not self.ending.is_set():
            await super().on_data(payload)

    async def on_meta(self, data: bytes) -> None:
        fields = json.loads(data)
        if (kind := fields.pop("type")) in list(Packet):
            await self._hear(Packet(kind), fields)
        else:
            await super().on_meta(data)

    async def _read(self, output: asyncio.StreamReader) -> None:
        handlers = {
            protocol.TERMINAL_DATA: self.on_data,
            protocol.METADATA: self.on_meta,
            protocol.FILE_DATA: self.on_packed,
        }
        try:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                await output.readuntil(protocol.GREETING)
                while header := await output.readexactly(protocol.HEADER_BYTES):
                    kind, length = protocol.read_header(header)
                    await handlers[kind](await output.readexactly(length))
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
            self._signal = signal.SIGHUP if self.has_lost_visitor else signal.SIGTERM
            send(self._signal)
        seconds = _SECONDS_TO_QUIT if self._is_quitting else _SECONDS_TO_SAVE
        await asyncio.wait([child.exit_status], timeout=seconds)
        send(getattr(signal, "SIGKILL", signal.SIGTERM))
        await child.exit_status
