"""The command that opens the analysis board."""

import click

from minesweeper_textual.cli.options import (
    A_FILE,
    drawing_options,
    open_account,
    player_option,
    prepare_for_screen,
)
from minesweeper_textual.client import Client
from minesweeper_textual.engine.errors import InputError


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
    from minesweeper_textual.ui.app import MinesweeperApp
    from minesweeper_textual.ui.destinations import screen_for
    from minesweeper_textual.ui.routes import Analysis, AnalysisOf

    route = AnalysisOf(given) if given else Analysis()
    run_app(MinesweeperApp(open_account(player, is_for_screen=True), client, screen_for, [route]))
