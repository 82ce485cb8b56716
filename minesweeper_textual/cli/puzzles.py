"""The commands that open a Sprint, and print its puzzles."""

import secrets

import click

from minesweeper_textual.cli.options import (
    drawing_options,
    format_option,
    open_account,
    player_option,
    prepare_for_screen,
)
from minesweeper_textual.client import Client
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.seeded_random import MAX_SEED

_SEED = click.IntRange(0, MAX_SEED)


@click.command()
@click.option("--seed", type=_SEED, help="Practise on the puzzles of this seed.")
@player_option
@drawing_options
def sprint(seed: int | None, player: str | None, client: Client) -> None:
    """Run a Sprint: three minutes of positions, each with a safe cell to prove."""
    prepare_for_screen("minesweeper puzzles")
    from minesweeper_textual.cli.screen import run_app
    from minesweeper_textual.ui.app import MinesweeperApp
    from minesweeper_textual.ui.destinations import screen_for
    from minesweeper_textual.ui.routes import Puzzles, Seed, Sprint

    trail = [Puzzles(), Sprint(None if seed is None else Seed(seed))]
    run_app(MinesweeperApp(open_account(player, is_for_screen=True), client, screen_for, trail))


@click.command()
@click.option("--count", type=int, default=12, show_default=True, help="From 1 to 1000.")
@click.option("--seed", type=_SEED, help="The same seed gives the same puzzles.")
@format_option()
def puzzles(count: int, seed: int | None, output: str) -> None:
    """Print a Sprint's first puzzles, as a sheet with its answers at the end."""
    from minesweeper_textual.cli.puzzle_reports import print_puzzles
    from minesweeper_textual.coach.series import MOST_PUZZLES

    if not 1 <= count <= MOST_PUZZLES:
        raise InputError("The count must be from 1 to {most}.", most=MOST_PUZZLES)
    print_puzzles(secrets.randbelow(10**6) if seed is None else seed, count, output)
