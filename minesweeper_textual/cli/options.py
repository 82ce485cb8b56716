"""Options, and set-up, that several commands share."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from minesweeper_textual.client import GRAPHICS, Client
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.layout import Grade, Mode
from minesweeper_textual.engine.seeded_random import MAX_SEED
from minesweeper_textual.language.faults import describe_error, not_recorded
from minesweeper_textual.language.translation import sentences, system_language, tr, use_language
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.settings import (
    graphics_setting,
    language_setting,
    load_settings,
    not_a_setting,
)

if TYPE_CHECKING:
    from minesweeper_textual.club.club import Club
    from minesweeper_textual.play.account import Account

Command = Callable[..., Any]

_TABLE_ROWS, _EVERYTHING = 20, 2**31 - 2
_SECONDS_TO_SAVE, _SECONDS_TO_SAVE_IN_A_HURRY = 6.0, 2.0

A_FILE = click.Path(readable=False, allow_dash=True)
"""It lets a shell complete the name, and leaves any fault for the reader to word."""
A_SEED = click.IntRange(0, MAX_SEED)

player_option = click.option("--player", metavar="NAME", help="Who is playing.")


def one_of(kind: type[StrEnum]) -> click.Choice[str]:
    return click.Choice([each.value for each in kind], case_sensitive=False)


daily_option = click.option("--daily", is_flag=True, help="Today's daily board.")
logic_option = click.option(
    "--logic",
    type=one_of(Grade),
    help="With --mode no-guess: the grade of logic that the board needs.",
)
limit_option = click.option(
    "--limit",
    type=click.IntRange(0),
    help=f"How many rows. By default {_TABLE_ROWS} in a table, and otherwise all.",
)


def row_limit(limit: int | None, output: str) -> int:
    default = _TABLE_ROWS if output == "table" else _EVERYTHING
    return default if limit is None else min(limit, _EVERYTHING)


def format_option(default: str | None = "table") -> Callable[[Command], Command]:
    formats = click.Choice(["table", "json", "csv"], case_sensitive=False)
    return click.option("--format", "output", type=formats, default=default, help="How to print.")


def run_by_default(command: click.Command, output: str) -> None:
    """For a group with ``--format``. Given before the command's name, it counts all the same."""
    context = click.get_current_context()
    context.default_map = {command.name or "": {"output": output}}
    if context.invoked_subcommand is None:
        context.invoke(command, output=output)


def drawing_options(command: Command) -> Command:
    """Adds the options on how to draw, and passes them on as the ``client``."""

    @click.option("--ascii", "ascii_only", is_flag=True, help="Draw in ASCII alone.")
    @click.option(
        "--graphics",
        type=click.Choice(GRAPHICS, case_sensitive=False),
        help="How to draw the board. By default, the terminal is asked.",
    )
    @wraps(command)
    def with_client(ascii_only: bool, graphics: str | None, **options: Any) -> Any:
        is_drawing = click.get_current_context().invoked_subcommand is None
        graphics = graphics or (graphics_setting() if is_drawing else "")
        client = Client.of_this_process(ascii_only=ascii_only, graphics=graphics)
        return command(client=client, **options)

    return with_client


def board_options(command: Command) -> Command:
    """Adds the BOARD options, and passes them on as one ``request``."""

    @click.option("--level", type=click.Choice(LEVELS, case_sensitive=False))
    @click.option("--width", type=int, help="For a custom size: 1 to 255.")
    @click.option("--height", type=int, help="For a custom size: 1 to 255.")
    @click.option("--mines", type=int, help="For a custom size: fewer than the cells.")
    @click.option("--mode", type=one_of(Mode))
    @click.option("--seed", type=int, help="The same seed and first click give the same board.")
    @click.option(
        "--board",
        type=A_FILE,
        metavar="FILE",
        help="A layout as text or MBF, a board code or a link.",
    )
    @wraps(command)
    def with_request(**options: Any) -> Any:
        level, mode, seed, board = map(options.pop, ("level", "mode", "seed", "board"))
        size = _size(level, *map(options.pop, ("width", "height", "mines")))
        daily, logic = options.pop("daily", False), options.pop("logic", None)
        if logic and (daily or board or mode not in (None, Mode.NO_GUESS)):
            raise InputError("--logic makes a no-guess board, so it takes no other mode or board.")
        if seed is not None and not 0 <= seed <= MAX_SEED:
            raise InputError("The seed must be from 0 to {most}.", most=MAX_SEED)
        if daily and (size or mode or board or seed is not None):
            raise InputError("--daily is a board of its own: give no other board option with it.")
        request = GameRequest(size, mode and Mode(mode), seed, daily=daily)
        request = replace(request, mode=Mode.NO_GUESS, logic=Grade(logic)) if logic else request
        return command(request=request if board is None else _given(board, request), **options)

    return with_request


def _size(level: str | None, *custom: int | None) -> BoardSize | None:
    given = [value for value in custom if value is not None]
    if level and given:
        raise InputError("Give either --level, or --width, --height and --mines, not both.")
    if 0 < len(given) < 3:
        raise InputError("A custom size needs all of --width, --height and --mines.")
    return BoardSize(*given) if given else LEVELS.get(level or "")


def _given(source: str, request: GameRequest) -> GameRequest:
    from minesweeper_textual.formats.exchange import load_layout

    layout, start = load_layout(source)
    if request.seed is not None:
        raise InputError("--board fixes the mines, so it takes no --seed.")
    if request.size not in (None, layout.size):
        raise InputError(
            "The layout is {found}, but the options ask for {asked}.",
            found=layout.size,
            asked=request.size,
        )
    return GameRequest(layout.size, request.mode, layout=layout, start=start)


def open_account(player: str | None = None, *, is_for_screen: bool = False) -> "Account":
    """The database is closed when the command ends.

    What an earlier run could not store is handed in first. A screen does that in the background.
    """
    from minesweeper_textual.play.account import Account
    from minesweeper_textual.storage.database import Database

    settings, client = load_settings(player), Client.of_this_process()
    database = Database(settings.database_url)
    click.get_current_context().call_on_close(database.close)
    if client.is_served:
        account = Account.of_visitor(database, client.visitor_key, is_guest=client.is_guest)
        account.address, account.offered_name = client.address, client.offered_name
    else:
        account = Account.at_terminal(database, settings.player)
    choose_language(account.preferences.language)
    warned = click.get_current_context().meta.setdefault("warned", set())
    for key in () if client.is_served else sorted(set(settings.unknown_keys) - warned):
        warned.add(key)
        warn(describe_error(not_a_setting(key)))
    if not is_for_screen:
        account.writer.flush(_SECONDS_TO_SAVE)
    return account


def open_club(player: str | None = None) -> "Club":
    from minesweeper_textual.club.club import Club

    return Club.of(open_account(player))


def close_writer(account: "Account", *, is_hurried: bool = False) -> bool:
    """Returns whether all was stored. A hurry means a signal, and so nobody to tell."""
    is_stored = account.writer.close(
        _SECONDS_TO_SAVE_IN_A_HURRY if is_hurried else _SECONDS_TO_SAVE
    )
    if not (is_stored or is_hurried):
        why = not_recorded(account.writer.error) or tr("Not recorded. The database is too slow.")
        kept = tr("It is kept, and the next start will hand it in.") * account.has_pending_writes
        click.echo(sentences(why, kept), err=True)
    return is_stored


def choose_language(preference: str = "", *, is_for_a_person: bool = True) -> None:
    """Scripts read what is piped, so that stays English unless the setting says otherwise."""
    is_for_a_person &= Client.of_this_process().is_served or sys.stdout.isatty()
    use_language(
        language_setting() or (preference or system_language() if is_for_a_person else "en")
    )


def warn(message: str) -> None:
    click.echo(tr("Warning: {message}", message=message), err=True)


def warn_of_damage(game_id: int) -> None:
    warn(tr("Game {id} is damaged, and is left out.", id=game_id))


def prepare_for_screen(alternative: str) -> None:
    """Call before Textual is imported."""
    # At Textual's usual 60 frames a second, the second of two quick keys waits 15 ms.
    os.environ["TEXTUAL_FPS"] = "240"
    if os.environ.get("NO_COLOR") == "":  # by its specification that is unset, but not to Textual
        del os.environ["NO_COLOR"]
    if Client.of_this_process().is_served:
        return
    if sys.stdout.isatty() and not sys.stdin.isatty():  # standard input brought a file
        with suppress(OSError):
            os.dup2(os.open("/dev/tty", os.O_RDWR), sys.stdin.fileno())
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise InputError(
            "This screen needs a full terminal. Without one, use {alternative}.",
            alternative=alternative,
        )
