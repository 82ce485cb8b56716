"""Opens routes. Keys, menus, commands, links, reloads and waking all come through here."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace
from typing import Any

from textual.screen import Screen

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.ui.hooks import ScreenHooks
from minesweeper_textual.ui.input.in_order import InputLine
from minesweeper_textual.ui.routes import AboutGame, Comparison, GameRoute, Play, Route
from minesweeper_textual.ui.terminal.terminal_app import TerminalApp


class Navigator:
    """A *trail* is the routes of the open screens, from the bottom up."""

    def __init__(
        self,
        app: TerminalApp,
        input_line: InputLine,
        screen_for: Callable[[Route], Screen[Any]],
        read_game: Callable[[int], Replay],
        on_error: Callable[[Exception], None],
    ) -> None:
        self._app, self._input_line, self._screen_for = app, input_line, screen_for
        self._read_game, self._on_error = read_game, on_error
        self._one_at_a_time = asyncio.Lock()

    @property
    def screens(self) -> list[ScreenHooks]:
        return [each for each in self._app.screen_stack if isinstance(each, ScreenHooks)]

    @property
    def addresses(self) -> list[str]:
        return list(filter(None, map(_address, self.screens)))

    def open(self, route: Route, *, replacing: bool = False) -> None:
        """Show a place over the one on show, or in its stead."""
        if isinstance(route, GameRoute) or _unread_games(route):
            self._run(self._open(route, replacing=replacing))
        else:
            self._show(route, replacing=replacing)

    def start(self, trail: Sequence[Route]) -> None:
        """Open a trail over the first screen."""
        if trail := [each for each in trail if each != self.screens[0].route]:
            self._run(self._open_all(trail))

    def follow(self, trail: Sequence[Route]) -> None:
        """Go to where the browser's history was. Screens that are right already stay open."""
        above = [each for each in trail if not isinstance(each, GameRoute)]
        screens, kept = self.screens, 1
        while above and kept < len(screens) and _address(screens[kept]) == above[0].address:
            above, kept = above[1:], kept + 1
        new = above or [each for each in trail[-1:] if isinstance(each, GameRoute)]
        if all(each.may_leave() for each in reversed(screens[min(kept, len(screens) - 1) :])):
            self._run(self._open_all(new, kept))

    def read_games_again(self) -> None:
        """A screen about a stored game follows its player's name, or closes if they are hidden."""

        async def reopen() -> None:
            for depth, screen in enumerate(self.screens):
                if isinstance(route := screen.route, AboutGame):
                    try:
                        if (fresh := await self._with_games(_by_id(route))) != route and depth:
                            await self._open_all([fresh], depth)
                            return
                    except InputError:
                        await self.close_above(max(depth, 1))
                        return

        if any(isinstance(each.route, AboutGame) for each in self.screens):
            self._run(reopen())

    async def close_above(self, depth: int) -> None:
        while len(self._app.screen_stack) > depth:
            await self._app.pop_screen()

    def _run(self, steps: Coroutine[Any, Any, None]) -> None:
        """Input waits meanwhile, so that a key typed ahead reaches the screen it was meant for."""

        async def run() -> None:
            async with self._one_at_a_time:
                try:
                    with self._app.batch_update():
                        await steps
                except (InputError, StorageError) as error:
                    self._on_error(error)
            self._app.screen.refresh(layout=True)
            self._app.call_later(self._input_line.release)

        self._input_line.hold()
        self._app.run_worker(run(), group="navigation")

    async def _open_all(self, routes: Sequence[Route], depth: int = 1) -> None:
        await self.close_above(depth)
        for route in routes:
            await self._open(route)

    async def _open(self, route: Route, *, replacing: bool = False) -> None:
        if isinstance(route, GameRoute):
            await self.close_above(1)
            if route not in (Play(), self.screens[0].route):
                await self.screens[0].go_to(route)
        else:
            await self._show(await self._with_games(route), replacing=replacing)

    def _show(self, route: Route, *, replacing: bool) -> Any:
        screen = self._screen_for(route)
        return self._app.switch_screen(screen) if replacing else self._app.push_screen(screen)

    async def _with_games(self, route: Route) -> Route:
        for name, game_id in _unread_games(route).items():
            route = replace(route, **{name: await asyncio.to_thread(self._read_game, game_id)})
        return route


def _address(screen: ScreenHooks) -> str:
    return screen.route.address if screen.route else ""


def _games(route: Route) -> dict[str, int | Replay]:
    if isinstance(route, Comparison):
        return {"game": route.game, "other": route.other}
    return {"game": route.game} if isinstance(route, AboutGame) else {}


def _unread_games(route: Route) -> dict[str, int]:
    return {name: game for name, game in _games(route).items() if isinstance(game, int)}


def _by_id(route: Route) -> Route:
    games = {name: game for name, game in _games(route).items() if isinstance(game, Replay)}
    return replace(route, **{name: game.game_id or game for name, game in games.items()})
