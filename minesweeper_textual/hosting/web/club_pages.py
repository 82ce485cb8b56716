"""The pages that can be linked to. They start no process, and take no place."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from minesweeper_textual.art.tiles import tile_set
from minesweeper_textual.club.club import Club
from minesweeper_textual.club.games import Win
from minesweeper_textual.codes import race_code, typed_day, typed_month
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.formats.exchange import export_bytes
from minesweeper_textual.formats.position_code import decode_position_code
from minesweeper_textual.hosting.room import Room
from minesweeper_textual.hosting.web import views
from minesweeper_textual.hosting.web.address import Address
from minesweeper_textual.hosting.web.guard import Guard
from minesweeper_textual.hosting.web.pages import Pages
from minesweeper_textual.hosting.web.replays import for_a_canvas, picture_of_sketch, picture_of_win
from minesweeper_textual.language.translation import speaking
from minesweeper_textual.play import clock
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.seasons import Month
from minesweeper_textual.rules.sprint import Period
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.values import Ranking

T = TypeVar("T")
_HEALTH_SECONDS = 4.0
_ROWS = 50


class ClubPages:
    def __init__(
        self, address: Address, pages: Pages, database: Database, room: Room, guard: Guard
    ) -> None:
        self._address, self._pages, self._room = address, pages, room
        self._club, self._guard = Club(database), guard
        self._thread = ThreadPoolExecutor(1)  # so that no crowd of readers can starve the players
        self.routes: dict[str, Handler] = {
            "/scores{slash:/?}": self._scores,
            "/scores/sprint{slash:/?}": self._sprints,
            "/daily{slash:/?}": self._daily,
            "/daily/{day}{slash:/?}": self._daily,
            "/club{slash:/?}": self._news,
            "/season{slash:/?}": self._season,
            "/season/{month}{slash:/?}": self._season,
            "/races{slash:/?}": self._races,
            "/race/{code}/results{slash:/?}": self._standings,
            "/player/{name:.+}": self._player,
            "/position/{code}/picture.png": self._picture_of_position,
            "/health": self._health,
        }
        for win in ("/game/{id}", "/win/{uid}"):
            self.routes |= {
                win + "{slash:/?}": self._game,
                f"{win}/replay.json": self._steps,
                f"{win}/replay.evf": self._download,
                f"{win}/picture.png": self._picture,
            }

    async def check_replay(self, request: web.Request) -> None:
        """Raises unless anyone may see that game's board."""
        await self._read(lambda: self._win(request).replay)

    async def _scores(self, request: web.Request) -> web.Response:
        level = request.query.get("level", "beginner").lower()
        mode = request.query.get("mode", Mode.OPENING).lower()
        if level not in LEVELS or mode not in list(Mode):
            raise InputError(
                "The levels are {levels}, and the modes are {modes}.",
                levels=", ".join(LEVELS),
                modes=", ".join(Mode),
            )
        leaderboard = Leaderboard(LEVELS[level], Mode(mode))
        wins = await self._read(lambda: self._club.rankings.wins(Ranking(leaderboard), _ROWS))
        return await self._render(request, lambda: views.scores(leaderboard, wins))

    async def _sprints(self, request: web.Request) -> web.Response:
        if (asked := request.query.get("period", Period.TODAY).lower()) not in list(Period):
            raise InputError("The periods are {periods}.", periods=", ".join(Period))
        entries = await self._read(lambda: self._club.sprints.bests(Period(asked)))
        return await self._render(request, lambda: views.sprints(Period(asked), entries[:_ROWS]))

    async def _daily(self, request: web.Request) -> web.Response:
        day = typed_day(request.match_info["day"]) if "day" in request.match_info else None
        table = await self._read(lambda: self._club.dailies.table(day))
        return await self._render(request, lambda: views.daily(table))

    async def _news(self, request: web.Request) -> web.Response:
        bulletin = await self._read(self._club.bulletins.latest)
        return await self._render(request, lambda: views.club(bulletin))

    async def _season(self, request: web.Request) -> web.Response:
        schedule = (await self._read(self._club.settings)).schedule
        current = Month.of(schedule.day_at(clock.utc_now()))
        typed = request.match_info.get("month")
        if (month := typed_month(typed) if typed else current) > current:
            raise InputError("The season of {month} has not begun.", month=month)
        rows = await self._read(lambda: self._club.dailies.season(month))
        return await self._render(request, lambda: views.season(month, rows, schedule, current))

    async def _races(self, request: web.Request) -> web.Response:
        races = await self._read(lambda: self._club.races.listed(_ROWS))
        return await self._render(request, lambda: views.race_list(races))

    async def _standings(self, request: web.Request) -> web.Response:
        code = race_code(request.match_info["code"])
        typed = request.query.get("page", "1")
        page = int(typed) if typed.isdecimal() and len(typed) < 4 else 0
        state = await self._read(lambda: self._club.races.state(code))
        return await self._render(request, lambda: views.standings(state, page))

    async def _player(self, request: web.Request) -> web.Response:
        card = await self._read(lambda: self._club.players.card_named(request.match_info["name"]))
        return await self._render(request, lambda: views.player(card))

    async def _game(self, request: web.Request) -> web.Response:
        win = await self._read(lambda: self._win(request))
        link = await self._read(lambda: self._club.games.share_path(win.entry.id))
        is_in = await self._guard.is_in(request)
        return await self._render(request, lambda: views.game(win, link, is_for_a_member=is_in))

    async def _steps(self, request: web.Request) -> web.Response:
        def answer() -> web.Response:
            record = self._win(request).replay.record
            return web.json_response(for_a_canvas(record) | {"tiles": tile_set()})

        return await self._read(answer)

    async def _download(self, request: web.Request) -> web.Response:
        replay = await self._read(lambda: self._win(request).replay)
        name = f"attachment; filename=minesweeper-{replay.game_id}.evf"
        body = await self._read(lambda: export_bytes(replay, ".evf"))
        return web.Response(body=body, headers={"Content-Disposition": name})

    async def _picture(self, request: web.Request) -> web.Response:
        body = await self._read(lambda: picture_of_win(self._win(request).replay.record))
        return web.Response(body=body, content_type="image/png")

    async def _picture_of_position(self, request: web.Request) -> web.Response:
        sketch = decode_position_code(request.match_info["code"])
        body = await self._read(lambda: picture_of_sketch(sketch))
        return web.Response(body=body, content_type="image/png")

    async def _health(self, request: web.Request) -> web.Response:
        answers = False
        with suppress(StorageError, TimeoutError):
            await asyncio.wait_for(self._read(self._club.settings), _HEALTH_SECONDS)
            answers = True
        health = {"database": answers, **self._room.figures}
        return web.json_response(health, status=200 if answers else 503)

    def _win(self, request: web.Request) -> Win:
        if uid := request.match_info.get("uid"):
            return self._club.games.shared_win(uid)
        game_id = request.match_info["id"]
        is_id = game_id.isascii() and game_id.isdecimal() and len(game_id) < 12
        return self._club.games.listed_win(int(game_id) if is_id else 0)

    async def _read(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def _render(self, request: web.Request, word: Callable[[], views.View]) -> web.Response:
        """On the loop, since the language in use is the whole process's."""
        club_name = (await self._read(self._club.settings)).name
        with speaking(self._pages.language_for(request)):
            view = word()
            navigation = [] if view.stands_alone else views.navigation()
        site = self._address.site_for(request.host)
        return self._pages.render(
            request, "club", view=view, club_name=club_name, navigation=navigation, site=site
        )
