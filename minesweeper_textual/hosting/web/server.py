"""The way in for browsers: the routes, and the websocket that leads to a seat."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from textual_serve.server import Server

from minesweeper_textual import protocol
from minesweeper_textual.client import Client
from minesweeper_textual.club.club import Club
from minesweeper_textual.codes import race_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.board_link import decode_board_link
from minesweeper_textual.formats.position_code import decode_position_code
from minesweeper_textual.formats.screenshot import MAX_BYTES
from minesweeper_textual.hosting.admission import Admission
from minesweeper_textual.hosting.room import Room
from minesweeper_textual.hosting.seat import Seat
from minesweeper_textual.hosting.visit import Visit
from minesweeper_textual.hosting.web.address import Address
from minesweeper_textual.hosting.web.club_pages import ClubPages
from minesweeper_textual.hosting.web.game_files import GameFiles
from minesweeper_textual.hosting.web.guard import Guard
from minesweeper_textual.hosting.web.identity import Identities, cookie_key
from minesweeper_textual.hosting.web.pages import Pages, browser_language, icon
from minesweeper_textual.hosting.web.spectators import Spectators
from minesweeper_textual.language.door import with_invitation
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.translation import speaking, tr
from minesweeper_textual.play.account import Account
from minesweeper_textual.protocol import Notice
from minesweeper_textual.storage.errors import StorageError

_SILENT_SECONDS = 5  # longer than the page takes to cover a board whose connection is cut
_KEEP_ALIVE_SECONDS = 3  # each idle connection takes a file descriptor
_MAX_MESSAGE_BYTES = 64 * 1024
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
        " frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
}


class WebDoor(Server):
    option = "--port"

    def __init__(
        self, address: Address, host: Account, room: Room, drawing: Client, admission: Admission
    ) -> None:
        super().__init__("minesweeper", address.host, address.port)
        self.download_manager = room.downloads
        self._address, self._room, self._drawing = address, room, drawing
        club = Club.of(host)
        self._players, self._races, self._members = club.players, club.races, club.members
        self._identities, self._pages = Identities(address, admission.proxy), Pages(address)
        self._admission = admission
        self._guard = Guard(address, admission, self._identities, self._pages)
        self._club = ClubPages(address, self._pages, host.database, room, self._guard)
        self._game_files = GameFiles(host.database)
        self._spectators = Spectators(self._races)
        self._runner = web.AppRunner(
            self._application(),
            access_log=None,
            shutdown_timeout=0.3,
            keepalive_timeout=_KEEP_ALIVE_SECONDS,
        )

    async def open(self) -> None:
        await self._runner.setup()
        await web.TCPSite(self._runner, self.host, self.port).start()
        self.port = self._address.port = self._runner.addresses[0][1]

    async def close(self) -> None:
        await self._spectators.dismiss_all()
        await self._runner.cleanup()

    def greeting(self) -> list[str]:
        address, code = self._address, self._admission.invitation
        first, *others = (with_invitation(each, code) for each in address.reachable)
        where = tr("Serving Minesweeper on {address}", address=first)
        if address.public_url:
            where = tr(
                "Serving Minesweeper on {address} as {public}", address=address, public=first
            )
        return [where, *(tr("Also on {address}", address=each) for each in others)]

    def _application(self) -> web.Application:
        pages: dict[str, Handler] = {
            "/": self._page,
            "/race/{code}{slash:/?}": self._page,
            "/game/{id}/play": self._page,
            "/position/{position}{slash:/?}": self._page,
            f"/{{screen:(?:{'|'.join(protocol.PAGE_PATHS)})(?:/.*)?}}": self._page,
            "/race/{code}/watch{slash:/?}": self._watch_page,
            "/race/{code}/feed": self._feed,
            "/manifest.json": self._pages.manifest,
            "/icon-{side:180|192|512}.png": icon,
            "/assets/{path:.+}": self._pages.files.serve,
            "/ws": self._connect,
            "/download/{key}": self._download,
            GameFiles.ROUTE: self._game_files.serve,
            **self._club.routes,
        }
        application = web.Application(middlewares=[self._answer, self._guard.admit])
        # A proxy may pass the public path on, or strip it.
        for prefix in {"", self._address.prefix}:
            application.add_routes(web.get(prefix + path, each) for path, each in pages.items())
            application.router.add_post(f"{prefix}/bring-games", self._bring_games)
            if prefix:
                application.router.add_get(prefix, self._page)
        return application

    @web.middleware
    async def _answer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._address.accepts(request.host, request.headers.get("Origin")):
            raise web.HTTPForbidden(text="This game is not served under that address or origin.")
        try:
            response = await handler(request)
        except (web.HTTPNotFound, InputError, StorageError) as error:
            response = self._notice(request, error)
        if not response.prepared:
            response.headers.update(_HEADERS)
            self._identities.remember(request, response)
            if self._room.is_short_of_descriptors:  # a browser would hold six of them open
                response.force_close()
        return response

    def _notice(self, request: web.Request, error: Exception) -> web.Response:
        with speaking(self._pages.language_for(request)):
            if isinstance(error, web.HTTPNotFound):
                notice = tr("There is no such page.")
            else:
                notice = describe_error(error, for_visitor=True)
        status = 503 if isinstance(error, StorageError) else 404
        return self._pages.render(request, "notice", status, notice=notice, is_fault=status == 503)

    async def _page(self, request: web.Request) -> web.Response:
        """A link that leads nowhere gets a page that says so, and takes no process."""
        if "position" in request.match_info:
            decode_position_code(request.match_info["position"])
        elif "code" in request.match_info:
            await self._race_of(request)
        elif "id" in request.match_info:
            await self._club.check_replay(request)
        elif "b" in request.query:
            decode_board_link(f"b={request.query['b']}&m={request.query.get('m', '')}")
        has_games = False
        with suppress(StorageError):  # The game then says what is wrong.
            if await self._sign_in(request):
                has_games = await asyncio.to_thread(self._players.has_games, cookie_key(request))
        self._identities.give_key(request)
        return self._pages.render(
            request, "page", codes=protocol.CODES, has_games=has_games, most_bytes=MAX_BYTES
        )

    async def _bring_games(self, request: web.Request) -> web.Response:
        if not (player_id := await self._sign_in(request)):
            raise web.HTTPNotFound
        await asyncio.to_thread(self._players.bring_games, player_id, cookie_key(request))
        back = web.Response(status=303, headers={"Location": f"{self._address.prefix}/"})
        return self._identities.forget(back)

    async def _sign_in(self, request: web.Request) -> int | None:
        user, key = self._identities.user(request), self._identities.key(request)
        return await asyncio.to_thread(self._players.sign_in, user, key) if user else None

    async def _watch_page(self, request: web.Request) -> web.Response:
        return self._pages.render(request, "watch", race=await self._race_of(request))

    async def _feed(self, request: web.Request) -> web.StreamResponse:
        if request.query.get("version", self._pages.version) != self._pages.version:
            return await _send_away(request, "outdated")
        race = await self._race_of(request)
        site, language = self._address.site_for(request.host), self._pages.language_for(request)
        code = await asyncio.to_thread(self._members.needed_code, self._identities.key(request))
        return await self._spectators.serve(request, race, site, language, may_invite=bool(code))

    async def _race_of(self, request: web.Request) -> str:
        try:
            code = race_code(request.match_info["code"])
            with suppress(StorageError):  # the game or the feed then says what is wrong
                await asyncio.to_thread(self._races.state, code)
        except InputError:
            raise InputError("There is no race with that code. Check the link.") from None
        return code

    async def _connect(self, request: web.Request) -> web.StreamResponse:
        if not (key := self._identities.key(request)):
            raise web.HTTPForbidden(text="The game needs its cookie.")
        # Only our own page sends its offset from UTC. Other clients have no version to match.
        if "offset" in request.query and request.query.get("version") != self._pages.version:
            return await _send_away(request, "outdated")
        site, host = self._address.site_for(request.host), self._identities.host(request)
        if not await self._admission.has_room_for(key, host):
            return await _send_away(request, "too_many_players")
        address = self._admission.limited_address(host)
        client = replace(
            self._drawing, is_browser=True, visitor_key=key, site=site, address=address
        )
        visit = Visit.from_query(client, request.query, browser_language(request))
        visit = visit.at(request.query.getall("at", []))
        socket = web.WebSocketResponse(
            heartbeat=_SILENT_SECONDS, timeout=0.2, max_msg_size=_MAX_MESSAGE_BYTES, compress=False
        )
        await socket.prepare(request)
        seat = Seat(visit, socket.send_bytes, socket.send_str)
        relay = asyncio.create_task(_relay(socket, seat))
        await self._room.receive(seat, f"browser from {host}")
        relay.cancel()
        await asyncio.wait([relay])
        if seat.departure:
            await seat.tell(Notice.DEPARTURE, seat.departure)
        await socket.close(message=seat.reason.encode(), drain=False)
        return socket

    async def _download(self, request: web.Request) -> web.StreamResponse:
        with suppress(KeyError):
            download = await self.download_manager.get_download_metadata(request.match_info["key"])
            if download.app_service is self._room.seats[self._identities.key(request)].process:
                return await self.handle_download(request)
        raise web.HTTPNotFound


async def _send_away(request: web.Request, reason: str) -> web.StreamResponse:
    socket = web.WebSocketResponse(timeout=0.2, max_msg_size=_MAX_MESSAGE_BYTES)
    await socket.prepare(request)
    await socket.close(message=reason.encode())
    return socket


async def _relay(socket: web.WebSocketResponse, seat: Seat) -> None:
    async for message in socket:
        with suppress(ValueError, RecursionError):
            match message.json() if message.type is WSMsgType.TEXT else None:
                case ["stdin", str(keys)]:
                    await seat.type(keys.encode())
                case ["resize", {"width": width, "height": height}]:
                    await seat.resize(width, height)
                case ["cell", [width, height]]:
                    seat.set_cell_size(width, height)
                case ["go", list(trail)]:
                    seat.go(trail)
                case ["file", str(part), int(offset), int(size)]:
                    await seat.pass_on_file(part, offset, size)
                case ["wake"]:
                    seat.wake()
                case ["ping", *sent]:
                    await seat.tell(Notice.PONG, next(iter(sent), ""))
    seat.dismiss("gone")
