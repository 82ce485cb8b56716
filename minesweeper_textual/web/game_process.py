"""One browser's game: a process of its own, joined to a websocket."""

import asyncio
import json
import signal
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from time import monotonic

from aiohttp import WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from minesweeper_textual.visitor import BROWSER_KEY, TOUCH, Departure
from minesweeper_textual.web.visit import Visit, terminal_size

_SECONDS_TO_SAVE = 3.5
_SECONDS_TO_QUIT = 7.0


class GameProcess(AppService):
    def __init__(
        self,
        websocket: web.WebSocketResponse,
        visit: Visit,
        arguments: list[str],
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
        self._arguments = arguments
        self._dismissed = asyncio.Event()
        self._reason = ""
        self._is_quitting = False

    async def dismiss(self, reason: str = "") -> None:
        """End the game. The page explains the ``reason`` to the visitor."""
        self._reason = self._reason or reason
        self._dismissed.set()

    async def play(self) -> None:
        """Run the game until either side ends it, and leave no process behind."""
        if self._dismissed.is_set():
            return
        await self.start(*self.visit.size)
        assert self._task is not None
        assert self._process is not None
        waits = [asyncio.create_task(each) for each in (self._relay(), self._dismissed.wait())]
        try:
            await asyncio.wait([self._task, *waits], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for wait in waits:
                wait.cancel()
            await self._end(self._process)

    async def say_goodbye(self) -> None:
        """Tell the page why the game ended, and whether it was saved."""
        if self._process:
            outcomes = {status.value: status.name.lower() for status in Departure}
            status = self._process.returncode
            await self._tell_page("departure", outcomes.get(status or 0, "crashed"))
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

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """Unlike textual-serve's own, this uses no shell."""
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "minesweeper_textual", *self._arguments),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=self._build_environment(width, height),
            start_new_session=True,  # Ctrl+C reaches the server alone, which then ends each game
        )
        self._stdin = self._process.stdin
        return self._process

    def _build_environment(self, width: int = 80, height: int = 24) -> dict[str, str]:
        environment = super()._build_environment(width, height)
        environment.pop("NO_COLOR", None)  # that is about the host's terminal
        environment[BROWSER_KEY] = self.visit.browser_key
        environment["LANGUAGE"] = self.visit.language  # stands in for the system's locale
        environment[TOUCH] = "1" * self.visit.is_touch
        if self.visit.time_zone:
            environment["TZ"] = self.visit.time_zone
        return environment

    async def _relay(self) -> None:
        async for message in self._websocket:
            if message.type is WSMsgType.TEXT:
                with suppress(ValueError, RecursionError):
                    await self._pass_on(message.json())

    async def _pass_on(self, envelope: object) -> None:
        match envelope:
            case ["stdin", str(keys)]:
                self.last_input = monotonic()
                await self.send_bytes(keys.encode())
            case ["resize", {"width": width, "height": height}]:
                await self.set_terminal_size(*terminal_size(width, height))
            case ["ping", *_]:
                await self._tell_page("pong")

    async def _tell_page(self, kind: str, value: object = "") -> None:
        if self.visit.tab:  # a client that names no tab expects only textual-serve's messages
            with suppress(ConnectionError):
                await self._websocket.send_json([kind, value])

    async def _note_quitting(self) -> None:
        self._is_quitting = True
        await self.dismiss()

    async def _end(self, process: Process) -> None:
        self._dismissed.set()
        await self._tell_page("leaving")
        await self._download_manager.cancel_app_downloads(self.app_service_id)
        with suppress(ProcessLookupError):
            if sys.platform == "win32":
                await self.send_meta({"type": "quit"})
            elif not self._is_quitting:
                process.send_signal(signal.SIGHUP)  # saves and exits, with no screen to tidy
            with suppress(TimeoutError):
                await asyncio.wait_for(
                    process.wait(), _SECONDS_TO_QUIT if self._is_quitting else _SECONDS_TO_SAVE
                )
            process.kill()
        await process.wait()
        if self._task:
            self._task.cancel()
