"""The commands on ended games."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.cli.options import (
    A_FILE,
    board_options,
    drawing_options,
    format_option,
    limit_option,
    one_of,
    open_account,
    open_club,
    player_option,
    prepare_for_screen,
    row_limit,
    warn_of_damage,
)
from minesweeper_textual.client import Client
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.files import naming, write_bytes
from minesweeper_textual.language.labels import games as games_count
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.storage.values import Listing, Order

if TYPE_CHECKING:
    from minesweeper_textual.formats.replay import Replay
    from minesweeper_textual.rules.entries import Entry


@click.command()
@board_options
@click.option("--result", type=one_of(Result))
@click.option("--origin", "origins", type=one_of(Origin), multiple=True)
@click.option("--sort", type=one_of(Order), default=Order.DATE.value, show_default=True)
@limit_option
@click.option("--player", metavar="NAME", help="List this player's games alone.")
@format_option()
def history(
    request: GameRequest,
    result: str | None,
    origins: tuple[str, ...],
    sort: str,
    limit: int | None,
    player: str | None,
    output: str,
) -> None:
    """List ended games, by default newest first."""
    from minesweeper_textual.cli.reports import print_history

    if request.layout or request.seed is not None:
        raise InputError("History is filtered by size and mode, not by a seed or a layout.")
    wanted = Result(result) if result else None
    listing = Listing(request.size, request.mode, wanted, tuple(map(Origin, origins)), Order(sort))
    stored, rows = open_club(player).games, row_limit(limit, output)
    ids = stored.ids(listing, rows + 1, own=bool(player))
    print_history(stored.entries(ids[:rows], warn_of_damage), output, listing.order)
    if limit is None and len(ids) > rows:
        click.echo(tr("There are more games: pass --limit to list more."), err=True)


@click.command()
@click.argument("game", type=A_FILE, metavar="ID|FILE")
@click.option("--against", type=A_FILE, metavar="ID|FILE", help="Compare it with this game.")
@format_option(default=None)
@player_option
@drawing_options
def review(
    game: str, against: str | None, output: str | None, player: str | None, client: Client
) -> None:
    """Review a stored game, or an EVF, RMV, AVF or RAWVF replay."""
    from minesweeper_textual.formats.exchange import load_replay

    def load(source: str) -> "tuple[Replay, Entry | None]":
        if not (source.isdecimal() and len(source) < 20):
            return load_replay(source), None
        past = open_club(player).games.get(int(source))
        return past.replay, past.entry

    games = [load(each) for each in (game, against) if each is not None]
    if output:
        from minesweeper_textual.cli.reports import print_comparison, print_review

        if against is None:
            print_review(*games[0], output)
        else:
            print_comparison(games, output)
        return
    prepare_for_screen("--format table")
    from minesweeper_textual.cli.screen import run_app
    from minesweeper_textual.ui.routes import Comparison, GameReview

    first, *others = (replay for replay, _ in games)
    route = Comparison(first, others[0]) if others else GameReview(first)
    run_app(open_account(player, is_for_screen=True), client, [route])


@click.command()
@click.argument("ids", metavar="ID...", type=int, nargs=-1, required=True)
@click.option("--yes", is_flag=True, help="Do not ask first.")
@player_option
def delete(ids: tuple[int, ...], yes: bool, player: str | None) -> None:
    """Remove your own games and imports, for good."""
    from minesweeper_textual.cli.reports import print_history

    stored = open_club(player).games
    entries = stored.own_entries(list(ids))
    if sys.stdin.isatty() and not yes:
        print_history(entries, "table", Order.DATE)
        if not click.confirm(tr("Delete {games} for good?", games=games_count(len(entries)))):
            click.echo(tr("Nothing was deleted."))
            return
    stored.delete(list(ids))
    click.echo(tr("Deleted {games}.", games=games_count(len(entries))))


@click.command()
@click.argument("game_id", metavar="ID", type=int)
@click.argument("file", type=A_FILE)
@click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
@player_option
def export(game_id: int, file: str, force: bool, player: str | None) -> None:
    """Write a game as .evf (a replay), or as .mbf or .txt (its layout)."""
    from minesweeper_textual.formats.exchange import export_bytes

    if file == "-":
        raise InputError("Give a file name that ends in .evf, .mbf or .txt.")
    replay = open_club(player).games.get(game_id).replay
    with naming(file):
        if Path(file).exists() and not force:
            raise InputError("The file already exists. Pass --force to overwrite it.")
        write_bytes(file, export_bytes(replay, Path(file).suffix), overwrite=force)
