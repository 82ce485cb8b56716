"""Keeps a screen of stored games true to their players' names."""

from collections.abc import Callable, Sequence

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.background import BackgroundJob


def read_again(
    screen: BaseScreen, replays: Sequence[Replay], show: Callable[[list[Replay]], object]
) -> None:
    """The screen closes if one of the players has been hidden."""

    def read() -> list[Replay]:
        games = screen.app.club.games
        return [games.get(each.game_id).replay if each.game_id else each for each in replays]

    async def close() -> None:
        await screen.close_screens_above()
        screen.action_back()

    def fail(error: Exception) -> None:
        if isinstance(error, InputError):
            screen.app.call_later(close)

    BackgroundJob(screen, fail).run(read, show)
