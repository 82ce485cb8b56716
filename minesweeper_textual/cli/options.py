"""Options, and set-up, that several commands share."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from minesweeper_textual.engine.dice import MAX_SEED
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.play.boards import BoardRequest
from minesweeper_textual.settings import load_settings
from minesweeper_textual.visitor import BROWSER_KEY

if TYPE_CHECKING:
    from minesweeper_textual.play.account import Account

Command = Callable[..., Any]

ascii_option = click.option("--ascii", "ascii_only", is_flag=True, help="Draw in ASCII alone.")
player_option = click.option("--player", metavar="NAME", help="Who is playing.")
daily_option = click.option("--daily", is_flag=True, help="Today's daily board.")


def format_option(default: str | None = "table") -> Callable[[Command], Command]:
    formats = click.Choice(["table", "json", "csv"], case_sensitive=False)
    return click.option("--format", "output", type=formats, default=default, help="How to print.")


def board_options(command: Command) -> Command:
    """Adds the BOARD options, and passes them on as one ``request``."""

    @click.option("--level", type=click.Choice(LEVELS, case_sensitive=False))
    @click.option("--width", type=int, help="For a custom size: 1 to 255.")
    @click.option("--height", type=int, help="For a custom size: 1 to 255.")
    @click.option("--mines", type=int, help="For a custom size: fewer than the cells.")
    @click.option("--mode", type=click.Choice([mode.value for mode in Mode], case_sensitive=False))
    @click.option("--seed", type=int, help="The same seed and first click give the same board.")
    @click.option("--board", metavar="FILE", help="A layout as text or MBF, or a board code.")
    @wraps(command)
    def with_request(**options: Any) -> Any:
        level, mode, seed, board = map(options.pop, ("level", "mode", "seed", "board"))
        size = _size(level, *map(options.pop, ("width", "height", "mines")))
        daily = options.pop("daily", False)
        if seed is not None and not 0 <= seed <= MAX_SEED:
            raise InputError(f"The seed must be from 0 to {MAX_SEED}.")
        if daily and (size or mode or board or seed is not None):
            raise InputError("--daily is a board of its own: give no other board option with it.")
        request = BoardRequest(size, mode and Mode(mode), seed, daily=daily)
        return command(request=request if board is None else _given(board, request), **options)

    return with_request


def _size(level: str | None, *custom: int | None) -> BoardSize | None:
    given = [value for value in custom if value is not None]
    if level and given:
        raise InputError("Give either --level, or --width, --height and --mines, not both.")
    if 0 < len(given) < 3:
        raise InputError("A custom size needs all of --width, --height and --mines.")
    return BoardSize(*given) if given else LEVELS.get(level or "")


def _given(source: str, request: BoardRequest) -> BoardRequest:
    from minesweeper_textual.formats.exchange import load_board

    layout, start = load_board(source)
    if request.seed is not None:
        raise InputError("--board fixes the mines, so it takes no --seed.")
    if request.size not in (None, layout.size):
        raise InputError(f"The layout is {layout.size}, but the options ask for {request.size}.")
    return BoardRequest(layout.size, request.mode, layout=layout, start=start)


def is_in_browser() -> bool:
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


def open_account(player: str | None = None) -> "Account":
    """The database is closed when the command ends."""
    from minesweeper_textual.play.account import Account
    from minesweeper_textual.storage.database import Database

    settings = load_settings(player)
    database = Database(settings.database_url)
    click.get_current_context().call_on_close(database.close)
    if is_in_browser():
        return Account.in_browser(database, os.environ.get(BROWSER_KEY))
    for warning in settings.warnings:
        click.echo(f"Warning: {warning}", err=True)
    return Account.at_terminal(database, settings.player)


def prepare_for_screen(alternative: str) -> None:
    """Call before Textual is imported."""
    # At Textual's usual 60 frames a second, the second of two quick keys waits 15 ms.
    os.environ["TEXTUAL_FPS"] = "240"
    if is_in_browser():
        return
    if sys.stdout.isatty() and not sys.stdin.isatty():  # standard input brought a file
        with suppress(OSError):
            os.dup2(os.open("/dev/tty", os.O_RDWR), sys.stdin.fileno())
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise InputError(f"This screen needs a full terminal. Without one, use {alternative}.")
