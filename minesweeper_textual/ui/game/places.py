"""The game screen's address, and the way back to the board that an address names."""

import asyncio
from dataclasses import replace
from urllib.parse import parse_qsl

from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.seeded_random import MAX_SEED
from minesweeper_textual.formats.board_link import board_link_of, decode_board_link
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.live_game import LiveGame, Unstored
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui.game.board_menu import BoardMenu
from minesweeper_textual.ui.game.rivals import Rivals
from minesweeper_textual.ui.routes import BadSeed, GameRoute, GivenBoard, Nowhere, Play, SharedWin


def route_of(game: LiveGame, shared_id: int | None) -> GameRoute:
    """A game under way is saved, and so needs no address of its own."""
    if not isinstance(game.standing, Unstored) and game.board.is_over:
        return Play(result=game.standing.game_id)
    if shared_id:
        return SharedWin(shared_id)
    if game.board.status is not Status.READY:
        return Play()
    if (record := game.record).day:
        return Play(Leaderboard.daily(record.day))
    if record.layout:
        link = dict(parse_qsl(board_link_of(record.layout)))
        return GivenBoard(mode=record.mode, start=record.start, b=link["b"], m=link["m"])
    return Play()


async def go_to(route: GameRoute, session: Session, menu: BoardMenu, rivals: Rivals) -> None:
    app, today = menu.app, session.account.today
    match route:
        case Play(result=int(game_id)):
            session.show_ended(*await asyncio.to_thread(app.club.games.ended, game_id))
        case Play(board=Leaderboard(size, mode, day)):
            daily = GameRequest(daily=True, day=None if day == today else day)
            menu.switch(daily if day else GameRequest(size, mode))
        case SharedWin(game_id):
            win = await asyncio.to_thread(app.club.games.listed_win, game_id)
            rivals.shared, record = win.replay, win.replay.record
            given = GameRequest(mode=record.mode, layout=record.layout, start=record.start)
            past = GameRequest(daily=True, day=record.day)
            menu.switch(past if record.day and record.day < today else given)
        case BadSeed():
            raise InputError("That link's seed is not a number from 0 to {most}.", most=MAX_SEED)
        case Nowhere():
            raise InputError("There is no such page.")
        case GivenBoard():
            layout = decode_board_link(f"b={route.b}&m={route.m}")
            given = GameRequest(mode=route.mode, layout=layout)
            if route.start in range(layout.size.area) and route.start not in layout.mines:
                given = replace(given, start=route.start)
            menu.switch(await asyncio.to_thread(given.recognised, session.account.todays_daily))
