"""The commands that play: the game, line play, the course, a Sprint and the analysis board."""

import gc
import sys

import click

from minesweeper_textual import __version__
from minesweeper_textual.cli.options import (
    A_FILE,
    A_SEED,
    board_options,
    choose_language,
    close_writer,
    daily_option,
    drawing_options,
    logic_option,
    open_account,
    open_club,
    player_option,
    prepare_for_screen,
)
from minesweeper_textual.client import Client
from minesweeper_textual.codes import race_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.play.game_request import GameRequest


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@board_options
@logic_option
@daily_option
@click.option("--race", metavar="CODE", help="Join a race.")
@player_option
@drawing_options
@click.version_option(__version__, prog_name="minesweeper-textual")
def minesweeper(request: GameRequest, race: str | None, player: str | None, client: Client) -> int:
    """Minesweeper for the terminal and the browser. With no command, opens the game."""
    if command := click.get_current_context().invoked_subcommand:
        if request != GameRequest() or race or player or client != Client.of_this_process():
            raise InputError(
                "Put options after the command: minesweeper {command} [OPTIONS]", command=command
            )
        return 0
    if race is not None and request != GameRequest():
        raise InputError("A race has its own boards: give no board option with --race.")
    code = None if race is None else race_code(race)
    if code and not client.is_served:
        open_club(player).races.state(code)  # an unknown code is an error, not a screen
    prepare_for_screen("minesweeper text")
    gc.disable()  # imports make no garbage, and scanning for it is a tenth of start-up
    from minesweeper_textual.cli.screen import run_app
    from minesweeper_textual.play.session import Session
    from minesweeper_textual.ui.routes import Race, route_at

    account = open_account(player, is_for_screen=True)
    session = Session(account, request.recognised(account.todays_daily))
    if not (code or account.is_visitor):  # A class in a race may share one login.
        account.remember_as_last_name()
    trail = [Race(code)] if code else list(map(route_at, client.trail))
    return run_app(account, client, trail, session)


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
    account = open_account(player)
    request = request if scripted else request.recognised(account.todays_daily)
    session = Session(account, request, hides_board=False, scripted=scripted)
    account.remember_as_last_name()
    if scripted:
        choose_language(is_for_a_person=False)
    try:
        (SpokenPlay if speech else LinePlay)(session, request if scripted else None).run()
    finally:
        session.leave()
        close_writer(account)


@click.command()
@player_option
@drawing_options
def learn(player: str | None, client: Client) -> None:
    """Open the course: a tutorial, then a lesson for each pattern."""
    prepare_for_screen("minesweeper text")
    from minesweeper_textual.cli.screen import run_app
    from minesweeper_textual.ui.routes import Course

    run_app(open_account(player, is_for_screen=True), client, [Course()])


@click.command()
@click.option("--seed", type=A_SEED, help="Practise on the puzzles of this seed.")
@player_option
@drawing_options
def sprint(seed: int | None, player: str | None, client: Client) -> None:
    """Run a Sprint: three minutes of positions, each with a safe cell to prove."""
    prepare_for_screen("minesweeper puzzles")
    from minesweeper_textual.cli.screen import run_app
    from minesweeper_textual.ui.routes import Puzzles, Seed, Sprint

    trail = [Puzzles(), Sprint(None if seed is None else Seed(seed))]
    run_app(open_account(player, is_for_screen=True), client, trail)


@click.command()
@click.argument("source", type=A_FILE, metavar="[FILE|CODE]", required=False)
@click.option("--mines", type=int, help="The total. With none, the position is a fragment.")
@player_option
@drawing_options
def analyse(source: str | None, mines: int | None, player: str | None, client: Client) -> None:
    """Draw a position, or open a grid, a code or a screenshot, and see its next move."""
    from minesweeper_textual.formats.exchange import load_position

    if source is None and mines is not None:
        raise InputError("--mines is the total of a position: give its file or code too.")
    given = None if source is None else load_position(source, mines)
    prepare_for_screen("minesweeper solve")
    from minesweeper_textual.cli.screen import run_app
    from minesweeper_textual.ui.routes import Analysis, AnalysisOf

    route = AnalysisOf(given) if given else Analysis()
    run_app(open_account(player, is_for_screen=True), client, [route])
