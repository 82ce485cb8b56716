"""Serves the game, one process for each browser."""

import asyncio
import errno
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic, time_ns

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server

from minesweeper_textual.client import Client
from minesweeper_textual.codes import race_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.hosting.descriptors import places_that_fit
from minesweeper_textual.hosting.launcher import Launcher
from minesweeper_textual.hosting.web.address import Address
from minesweeper_textual.hosting.web.game_process import GameProcess
from minesweeper_textual.hosting.web.pages import Pages, browser_key, browser_language, icon
from minesweeper_textual.hosting.web.spectators import Spectators
from minesweeper_textual.hosting.web.visit import Visit
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.races import Races
from minesweeper_textual.storage.errors import StorageError

IDLE_SECONDS = 30 * 60

_HERE = Path(__file__).parent
_SILENT_SECONDS = 5  # longer than the page takes to cover a board whose connection is cut
_KEEP_ALIVE_SECONDS = 3  # each idle connection takes a file descriptor
_CHORES_SECONDS = 3
_ANY = Client()
_MAX_MESSAGE_BYTES = 64 * 1024
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
        " frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
}


class GameServer(Server):
    def __init__(
        self,
        address: Address,
        host: Account,
        launcher: Launcher,
        *,
        max_players: int,
        drawing: Client = _ANY,
        idle_seconds: float = IDLE_SECONDS,
    ) -> None:
        super().__init__("minesweeper", address.host, address.port)
        self._address, self._host, self._launcher = address, host, launcher
        self._max_players, self._places = max_players, places_that_fit(max_players)
        self._drawing = drawing
        self._idle_seconds = idle_seconds
        self._games: dict[str, GameProcess] = {}
        self._stopping = asyncio.Event()
        self._pages = Pages(address)
        self._races = Races(host)
        self._spectators = Spectators(self._races)

    def run(self, announce: Callable[[str], None]) -> None:
        async def until_signalled() -> None:
            for signum in (signal.SIGINT, signal.SIGTERM):
                with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task
                    asyncio.get_running_loop().add_signal_handler(signum, self.stop)
            await self.listen(announce)

        with suppress(KeyboardInterrupt):
            asyncio.run(until_signalled())

    def stop(self) -> None:
        self._stopping.set()

    async def listen(self, announce: Callable[[str], None]) -> None:
        runner = web.AppRunner(
            self._application(),
            access_log=None,
            shutdown_timeout=0.3,
            keepalive_timeout=_KEEP_ALIVE_SECONDS,
        )
        await runner.setup()
        try:
            await self._bind(runner)
            await self._launcher.warm_up()
            with suppress(StorageError):  # which the host has been warned of
                await asyncio.to_thread(self._races.announce_site, self._address.reachable[0])
            announce(self._greeting())
            while not self._stopping.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(
                        self._stopping.wait(), min(self._idle_seconds, _CHORES_SECONDS)
                    )
                if not self._stopping.is_set():
                    with suppress(StorageError):  # results of tabs that closed during a fault
                        await asyncio.to_thread(
                            self._host.hand_in_leftovers, time_ns() - _CHORES_SECONDS * 10**9
                        )
                for game in self._games.values():
                    if monotonic() - game.last_input > self._idle_seconds:
                        await game.dismiss("idle")
        finally:
            self.stop()
            await asyncio.gather(*(self._vacate(game, "stopped") for game in self._games.values()))
            await self._spectators.dismiss_all()
            await runner.cleanup()

    def _greeting(self) -> str:
        address, public = self._address, self._address.public_url
        first, *others = address.reachable
        where = tr("Serving Minesweeper on {address}", address=first)
        if public:
            where = tr(
                "Serving Minesweeper on {address} as {public}", address=address, public=public
            )
        also = [tr("Also on {address}", address=each) for each in others]
        if self._places < self._max_players:
            also.append(
                tr(
                    "Places: {count}. For more, raise the limit on open files (ulimit -n).",
                    count=self._places,
                )
            )
        return "\n".join([where, *also, tr("Press Ctrl+C to stop.")])

    async def _bind(self, runner: web.AppRunner) -> None:
        address = self._address
        try:
            await web.TCPSite(runner, address.host, address.port).start()
        except (OSError, UnicodeError) as error:
            code = getattr(error, "errno", None) or 0
            cause = os.strerror(code) if code > 0 else tr("no such host is known")
            if code == errno.EADDRINUSE:
                cause = tr("the port is already in use; choose another with --port")
            raise OSError(
                tr(
                    "Cannot listen on {host} port {port}: {cause}.",
                    host=address.host,
                    port=address.port,
                    cause=cause,
                )
            ) from None
        address.port = runner.addresses[0][1]

    def _application(self) -> web.Application:
        application = web.Application(middlewares=[self._guard])
        # A proxy may pass the public path on, or strip it.
        for prefix in {"", self._address.prefix}:
            application.add_routes(
                [
                    web.get(f"{prefix}/", self._page),
                    web.get(f"{prefix}/race/{{code}}{{slash:/?}}", self._page),
                    web.get(f"{prefix}/race/{{code}}/watch{{slash:/?}}", self._watch_page),
                    web.get(f"{prefix}/race/{{code}}/feed", self._feed),
                    web.get(f"{prefix}/manifest.json", self._pages.manifest),
                    web.get(f"{prefix}/icon-{{side:180|192|512}}.png", icon),
                    web.get(f"{prefix}/ws", self._connect),
                    web.get(f"{prefix}/download/{{key}}", self._download),
                    web.static(f"{prefix}/static", self.statics_path),
                    web.static(f"{prefix}/assets", _HERE / "assets"),
                ]
            )
            if prefix:
                application.router.add_get(prefix, self._page)
        return application

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._address.accepts(request.host, request.headers.get("Origin")):
            raise web.HTTPForbidden(text="This game is not served under that address or origin.")
        response = await handler(request)
        if not response.prepared:
            response.headers.update(_HEADERS)
            if self._places < self._max_players:  # a browser would hold six descriptors open
                response.force_close()
        return response

    async def _page(self, request: web.Request) -> web.Response:
        race = await self._race_of(request) if "code" in request.match_info else ""
        if race is None:
            response = self._pages.render(request, "notice", 404, notice="no_race")
        elif self._is_full_for(browser_key(request)):
            response = self._pages.render(request, "notice", 503, notice="waiting")
        else:
            response = self._pages.render(request, "page", race=race)
        return self._pages.with_cookie(request, response)

    async def _watch_page(self, request: web.Request) -> web.Response:
        if (race := await self._race_of(request)) is None:
            return self._pages.render(request, "notice", 404, notice="no_race")
        return self._pages.render(request, "watch", race=race)

    async def _feed(self, request: web.Request) -> web.StreamResponse:
        if (race := await self._race_of(request)) is None:
            raise web.HTTPNotFound
        site, language = self._address.site_for(request.host), self._pages.language_for(request)
        return await self._spectators.serve(request, race, site, language)

    async def _race_of(self, request: web.Request) -> str | None:
        """The code in the path, unless there is no such race."""
        try:
            code = race_code(request.match_info["code"])
            with suppress(StorageError):  # the game or the feed then says what is wrong
                await asyncio.to_thread(self._races.state, code)
        except InputError:
            return None
        return code

    async def _connect(self, request: web.Request) -> web.StreamResponse:
        if not (key := browser_key(request)):
            raise web.HTTPForbidden(text="The game needs its cookie.")
        websocket = web.WebSocketResponse(
            heartbeat=_SILENT_SECONDS, timeout=0.2, max_msg_size=_MAX_MESSAGE_BYTES, compress=False
        )
        await websocket.prepare(request)
        site = self._address.site_for(request.host)
        client = replace(self._drawing, is_browser=True, browser_key=key, site=site)
        visit = Visit.from_query(client, request.query, browser_language(request))
        game = GameProcess(websocket, visit, self._launcher, self.download_manager)
        earlier = self._games.get(key)
        if self._stopping.is_set():
            await game.dismiss("stopped")
        elif self._is_full_for(key):
            await game.dismiss("full")
        elif earlier and visit.is_reconnecting and earlier.visit.tab != visit.tab:
            await game.dismiss("replaced")  # only a person may take the game from another tab
        else:
            await self._occupy(key, game)
        await game.say_goodbye()
        return websocket

    async def _occupy(self, key: str, game: GameProcess) -> None:
        """A browser has one process. Its last game is saved before the next one loads."""
        earlier, self._games[key] = self._games.get(key), game
        try:
            if earlier:
                await self._vacate(earlier, "replaced")
            await game.play()
        finally:
            if self._games[key] is game:
                del self._games[key]
            game.vacated.set()

    async def _download(self, request: web.Request) -> web.StreamResponse:
        with suppress(KeyError):
            download = await self.download_manager.get_download_metadata(request.match_info["key"])
            if download.app_service is self._games[browser_key(request)]:
                return await self.handle_download(request)
        raise web.HTTPNotFound

    def _is_full_for(self, key: str) -> bool:
        return key not in self._games and len(self._games) >= self._places

    @staticmethod
    async def _vacate(game: GameProcess, reason: str) -> None:
        await game.dismiss(reason)
        await game.vacated.wait()
