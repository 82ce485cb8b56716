"""Serves the game, one process for each browser."""

import asyncio
import errno
import os
import re
import secrets
import signal
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from time import monotonic

import jinja2
from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server

from minesweeper_textual.language.page import page_words
from minesweeper_textual.language.translation import LANGUAGES, first_known_language, speaking, tr
from minesweeper_textual.settings import language_setting
from minesweeper_textual.web.address import Address
from minesweeper_textual.web.game_process import GameProcess
from minesweeper_textual.web.visit import Visit

IDLE_SECONDS = 30 * 60
COOKIE = "minesweeper_player"

_HERE = Path(__file__).parent
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_TOKEN = re.compile(r"[0-9a-f]{64}")
_SILENT_SECONDS = 5  # longer than the page takes to cover a board whose connection is cut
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
        *,
        max_players: int,
        ascii_only: bool = False,
        idle_seconds: float = IDLE_SECONDS,
    ) -> None:
        super().__init__("minesweeper", address.host, address.port)
        self._address = address
        self._max_players = max_players
        self._arguments = ["--ascii"] if ascii_only else []
        self._idle_seconds = idle_seconds
        self._games: dict[str, GameProcess] = {}
        self._language = (chosen := language_setting()) and first_known_language([chosen])
        self._words = {}
        for language in LANGUAGES:
            with speaking(language):
                self._words[language] = page_words()
        self._stopping = asyncio.Event()
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_HERE / "templates"), autoescape=True
        )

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
        runner = web.AppRunner(self._application(), access_log=None, shutdown_timeout=0.3)
        await runner.setup()
        try:
            await self._bind(runner)
            announce(self._greeting())
            while not self._stopping.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stopping.wait(), min(self._idle_seconds, 30))
                for game in self._games.values():
                    if monotonic() - game.last_input > self._idle_seconds:
                        await game.dismiss("idle")
        finally:
            self.stop()
            await asyncio.gather(*(self._vacate(game, "stopped") for game in self._games.values()))
            await runner.cleanup()

    def _greeting(self) -> str:
        address, public = self._address, self._address.public_url
        where = tr("Serving Minesweeper on {address}", address=address)
        if public:
            where = tr(
                "Serving Minesweeper on {address} as {public}", address=address, public=public
            )
        return where + "\n" + tr("Press Ctrl+C to stop.")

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
        return response

    async def _page(self, request: web.Request) -> web.Response:
        token = _token(request) or secrets.token_hex(32)
        is_full = self._is_full_for(_key(token))
        page = self._templates.get_template("page.html")
        response = web.Response(
            text=page.render(
                prefix=self._address.prefix,
                is_full=is_full,
                words=self._words,
                language=self._language or _language(request),
            ),
            status=503 if is_full else 200,
            content_type="text/html",
            headers={"Cache-Control": "no-store"},
        )
        response.set_cookie(
            COOKIE,
            token,
            max_age=_COOKIE_SECONDS,
            path=self._address.prefix or "/",
            httponly=True,
            samesite="Lax",
            secure=self._address.is_https,
        )
        return response

    async def _connect(self, request: web.Request) -> web.StreamResponse:
        if not (token := _token(request)):
            raise web.HTTPForbidden(text="The game needs its cookie.")
        websocket = web.WebSocketResponse(
            heartbeat=_SILENT_SECONDS, timeout=0.2, max_msg_size=_MAX_MESSAGE_BYTES, compress=False
        )
        await websocket.prepare(request)
        visit = Visit.from_query(_key(token), request.query, _language(request))
        game = GameProcess(websocket, visit, self._arguments, self.download_manager)
        earlier = self._games.get(visit.browser_key)
        if self._stopping.is_set():
            await game.dismiss("stopped")
        elif self._is_full_for(visit.browser_key):
            await game.dismiss("full")
        elif earlier and visit.is_reconnecting and earlier.visit.tab != visit.tab:
            await game.dismiss("replaced")  # only a person may take the game from another tab
        else:
            await self._occupy(game)
        await game.say_goodbye()
        return websocket

    async def _occupy(self, game: GameProcess) -> None:
        """A browser has one process. Its last game is saved before the next one loads."""
        key = game.visit.browser_key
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
            if download.app_service is self._games[_key(_token(request) or "")]:
                return await self.handle_download(request)
        raise web.HTTPNotFound

    def _is_full_for(self, key: str) -> bool:
        return key not in self._games and len(self._games) >= self._max_players

    @staticmethod
    async def _vacate(game: GameProcess, reason: str) -> None:
        await game.dismiss(reason)
        await game.vacated.wait()


def _token(request: web.Request) -> str | None:
    token = request.cookies.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None


def _language(request: web.Request) -> str:
    """Browsers list their languages best first."""
    return first_known_language(request.headers.get("Accept-Language", "").split(","))


def _key(token: str) -> str:
    """The database and the game's process get a hash, which cannot be used as the cookie."""
    return sha256(token.encode()).hexdigest()
