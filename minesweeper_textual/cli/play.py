"""The commands that play: the screen, line play and the web server."""

import gc
import os
import sys
from typing import TYPE_CHECKING

import click

from minesweeper_textual import __version__
from minesweeper_textual.cli.options import (
    ascii_option,
    board_options,
    choose_language,
    daily_option,
    is_in_browser,
    logic_option,
    open_account,
    player_option,
    prepare_for_screen,
    warn,
)
from minesweeper_textual.codes import race_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.language.faults import describe_error, not_recorded
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.visitor import SITE, TOUCH, Departure

if TYPE_CHECKING:
    from minesweeper_textual.play.session import Session

_ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000
"""At Python's usual 700, most frames would wait for one."""
_SECONDS_TO_SAVE = 6.0
_SECONDS_TO_SAVE_ON_SIGNAL = 2.0


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@board_options
@logic_option
@daily_option
@click.option("--race", metavar="CODE", help="Join a race.")
@player_option
@ascii_option
@click.version_option(__version__, prog_name="minesweeper-textual")
def minesweeper(
    request: GameRequest, race: str | None, player: str | None, ascii_only: bool
) -> int:
    """Minesweeper for the terminal and the browser. With no command, opens the game."""
    if command := click.get_current_context().invoked_subcommand:
        if request != GameRequest() or race or player or ascii_only:
            raise InputError(
                "Put options after the command: minesweeper {command} [OPTIONS]", command=command
            )
        return 0
    if race is not None and request != GameRequest():
        raise InputError("A race has its own boards: give no board option with --race.")
    code = None if race is None else race_code(race)
    account = None
    if code and not is_in_browser():
        from minesweeper_textual.play.races import Races

        account = open_account(player)
        account.is_remembered = False  # a class may share one login
        Races(account).state(code)  # an unknown code is an error, not a screen
    prepare_for_screen("minesweeper text")
    gc.disable()  # imports make no garbage, and scanning for it is a tenth of start-up
    from minesweeper_textual.cli.screen import run_app
    from minesweeper_textual.play.session import Session
    from minesweeper_textual.ui.app import MinesweeperApp
    from minesweeper_textual.ui.game.screen import GameScreen

    session = Session(account or open_account(player), request)
    app = MinesweeperApp(
        session.account,
        lambda: GameScreen(session, code),
        ascii_only=ascii_only,
        is_touch=is_in_browser() and bool(os.environ.get(TOUCH)),
        site=os.environ.get(SITE) if is_in_browser() else None,
    )
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()
    try:
        run_app(app, save=lambda: _close(session, _SECONDS_TO_SAVE_ON_SIGNAL, quietly=True))
    finally:
        status = _close(session, _SECONDS_TO_SAVE)
    return status


@click.command()
@board_options
@logic_option
@daily_option
@click.option("--speech", is_flag=True, help="For a screen reader: say only what changed.")
@player_option
def text(request: GameRequest, speech: bool, player: str | None) -> None:
    """Play line by line: o ROW COL opens, f flags, c chords."""
    from minesweeper_textual.cli.line_play import LinePlay
    from minesweeper_textual.cli.speech import SpokenPlay
    from minesweeper_textual.play.session import Session

    scripted = not sys.stdin.isatty()
    if scripted and request.daily:
        raise InputError("The daily board is for people: its input must be a terminal.")
    session = Session(open_account(player), request, hides_board=False, scripted=scripted)
    if scripted:
        choose_language(is_for_a_person=False)
    try:
        (SpokenPlay if speech else LinePlay)(session, request if scripted else None).run()
    finally:
        _close(session, _SECONDS_TO_SAVE)


@click.command()
@player_option
@ascii_option
def learn(player: str | None, ascii_only: bool) -> None:
    """Open the course: a tutorial, then a lesson for each pattern."""
    prepare_for_screen("minesweeper text")
    from minesweeper_textual.cli.screen import run_app
    from minesweeper_textual.ui.app import MinesweeperApp
    from minesweeper_textual.ui.learn.course import CourseScreen

    run_app(MinesweeperApp(open_account(player), CourseScreen, ascii_only=ascii_only))


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--public-url", metavar="URL", help="The address that a reverse proxy gives it.")
@click.option("--max-players", type=click.IntRange(1), default=40, show_default=True)
@ascii_option
def serve(host: str, port: int, public_url: str | None, max_players: int, ascii_only: bool) -> None:
    """Serve the game to browsers."""
    from minesweeper_textual.hosting.web.address import Address
    from minesweeper_textual.hosting.web.server import GameServer
    from minesweeper_textual.storage.errors import StorageError

    address = Address(host, port, public_url)
    account = open_account()
    try:
        account.register()  # creates the database, and keeps the host's name from visitors
    except StorageError as error:
        warn(sentences(describe_error(error), tr("Games are not recorded until that is mended.")))
    GameServer(address, account, max_players=max_players, ascii_only=ascii_only).run(click.echo)


def _close(session: "Session", seconds: float, *, quietly: bool = False) -> int:
    """Save, and return the exit status. In a browser it tells the server how that went."""
    is_saved = session.close(seconds)
    if not is_saved and not quietly:
        click.echo(
            not_recorded(session.storage_error) or tr("Not recorded. The database is too slow."),
            err=True,
        )
    if not is_in_browser() or session.account.identity.is_guest:
        return 0
    if not is_saved:
        return Departure.NOT_SAVED
    return Departure.SAVED if session.game.is_under_way else Departure.NOTHING_TO_SAVE
