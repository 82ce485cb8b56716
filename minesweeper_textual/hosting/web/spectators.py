"""Feeds a race's watch page. A spectator needs no process, and so takes no player's place."""

import asyncio
from contextlib import suppress
from typing import Any

from aiohttp import web

from minesweeper_textual.art.tiles import tile_set
from minesweeper_textual.club.races import Races
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.qr import qr_picture
from minesweeper_textual.hosting.web.replays import for_a_canvas
from minesweeper_textual.language import races as words
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.labels import player_name
from minesweeper_textual.language.translation import speaking, tr
from minesweeper_textual.rules.races import Phase, RaceState
from minesweeper_textual.rules.standings import Placing, placings
from minesweeper_textual.storage.errors import StorageError

MOST_SPECTATORS = 8
_LOOK_SECONDS, _CUP_LOOK_SECONDS = 0.2, 1.0
_SILENT_SECONDS = 10
_REPLAYS = 3


class Spectators:
    def __init__(self, races: Races) -> None:
        self._races = races
        self._sockets: set[web.WebSocketResponse] = set()

    async def serve(
        self, request: web.Request, code: str, site: str, language: str, *, may_invite: bool
    ) -> web.StreamResponse:
        socket = web.WebSocketResponse(heartbeat=_SILENT_SECONDS, timeout=0.2, max_msg_size=1024)
        await socket.prepare(request)
        if len(self._sockets) >= MOST_SPECTATORS:
            await socket.close(message=b"spectators_full")
            return socket
        self._sockets.add(socket)
        feeding = asyncio.create_task(self._feed(socket, code, site, language, may_invite))
        try:
            async for _ in socket:
                pass
        finally:
            self._sockets.discard(socket)
            feeding.cancel()
        return socket

    async def dismiss_all(self) -> None:
        await asyncio.gather(*(socket.close() for socket in list(self._sockets)))

    async def _feed(
        self, socket: web.WebSocketResponse, code: str, site: str, language: str, may_invite: bool
    ) -> None:
        """Sends only the parts that have changed."""
        sent: dict[str, Any] = {}
        leaders, pause = None, _LOOK_SECONDS
        with suppress(ConnectionError):
            while True:
                parts: dict[str, Any] = {"tiles": tile_set()}
                try:
                    state = await asyncio.to_thread(self._races.state, code)
                    pause = _CUP_LOOK_SECONDS if state.plan.is_cup else _LOOK_SECONDS
                    link = words.race_link(site, code, state.invitation if may_invite else None)
                    parts |= {"link": link, "qr": qr_picture(link)}
                    if (wanted := _leaders(state)) != leaders:
                        parts["replays"] = await self._replays(state, language)
                        leaders = wanted
                    with speaking(language):
                        parts |= _scene(state)
                except (InputError, StorageError) as error:
                    with speaking(language):
                        parts["headline"] = describe_error(error, for_visitor=True)
                if news := {name: part for name, part in parts.items() if sent.get(name) != part}:
                    sent |= news
                    await socket.send_json(news)
                await asyncio.sleep(pause)

    async def _replays(self, state: RaceState, language: str) -> list[dict[str, Any]]:
        def canvas(number: int, player_id: int) -> dict[str, Any] | None:
            record = self._races.ended_record(state.code, number, player_id)
            return for_a_canvas(record) if record else None

        replays = []
        for number, (run, place, _), name in _leaders(state):
            if steps := await asyncio.to_thread(canvas, number, run.player_id):
                with speaking(language):  # This is on the loop, since the language is shared.
                    caption = f"{place}. {player_name(name)}"
                replays.append({"name": caption, "figure": words.run_figure(run), **steps})
        return replays


def _leaders(state: RaceState) -> list[tuple[int, Placing, str | None]]:
    """The last round's number, with each of its best. None are shown while any is played."""
    played = [number for number, runs in enumerate(state.ended_rounds, 1) if runs]
    if state.is_live or state.phase is Phase.OPEN or state.is_unsettled or not played:
        return []
    best = placings(state.ended_rounds[played[-1] - 1])[:_REPLAYS]
    return [(played[-1], each, state.names[each.run.player_id]) for each in best]


def _scene(state: RaceState) -> dict[str, Any]:
    is_unplayed_cup = state.phase is Phase.OPEN and not any(state.ended_rounds)
    return {
        "kind": tr("Cup") if state.plan.is_cup else tr("Race"),
        "phase": "lobby" if state.is_lobby or is_unplayed_cup else state.phase.name.lower(),
        "plan": words.plan_summary(state.plan),
        "headline": words.headline(state),
        "note": words.shown_totals_note(state),
        "racers": [line._replace(rounds=())._asdict() for line in words.racer_lines(state)],
    }
