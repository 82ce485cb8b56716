"""The commands on ended games."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

import click

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.cli.options import (
    A_FILE,
    board_options,
    daily_option,
    drawing_options,
    format_option,
    open_account,
    player_option,
    prepare_for_screen,
    warn,
)
from minesweeper_textual.cli.output import progress_bar
from minesweeper_textual.client import Client
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.files import naming, write_bytes
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.translation import sentences, tr, trn
from minesweeper_textual.play.clock import utc_today
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.values import Listing, Order, Ranking

if TYPE_CHECKING:
    from minesweeper_textual.play.scores import Scores

_TABLE_ROWS = 20
_EVERYTHING = 2**31 - 2
_limit_option = click.option(
    "--limit",
    type=click.IntRange(0),
    help=f"How many games. By default {_TABLE_ROWS} in a table, and otherwise all.",
)


def _open_scores(player: str | None = None) -> "Scores":
    from minesweeper_textual.play.scores import Scores

    return Scores(open_account(player))


def _warn_of_damage(game_id: int) -> None:
    warn(tr("Game {id} is damaged, and is left out.", id=game_id))


def _one_of(kind: type[StrEnum]) -> click.Choice[str]:
    return click.Choice([each.value for each in kind], case_sensitive=False)


def _row_limit(limit: int | None, output: str) -> int:
    default = _TABLE_ROWS if output == "table" else _EVERYTHING
    return default if limit is None else min(limit, _EVERYTHING)


@click.command()
@board_options
@daily_option
@_limit_option
@format_option()
def scores(request: GameRequest, limit: int | None, output: str) -> None:
    """List ranked wins, fastest first. With no size, those of every board."""
    from minesweeper_textual.cli.reports import print_scores

    if request.daily:
        ranking = Ranking(Leaderboard.daily(utc_today()))
    elif request.size:
        ranking = Ranking(Leaderboard.of(request.resolve(Preferences())[0]))
    else:
        ranking = Ranking(mode=request.mode)
    scores = _open_scores()
    ids = scores.ranked_ids(ranking, _row_limit(limit, output))
    print_scores(scores.entries(ids, _warn_of_damage), ranking.leaderboard, output)


@click.command()
@board_options
@click.option("--result", type=_one_of(Result))
@click.option("--origin", "origins", type=_one_of(Origin), multiple=True)
@click.option("--sort", type=_one_of(Order), default=Order.DATE.value, show_default=True)
@_limit_option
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
    scores, rows = _open_scores(player), _row_limit(limit, output)
    ids = scores.ended_ids(listing, rows + 1, own=bool(player))
    print_history(scores.entries(ids[:rows], _warn_of_damage), output, listing.order)
    if limit is None and len(ids) > rows:
        click.echo(tr("There are more games: pass --limit to list more."), err=True)


@click.command()
@click.argument("game", type=A_FILE, metavar="ID|FILE")
@format_option(default=None)
@player_option
@drawing_options
def review(game: str, output: str | None, player: str | None, client: Client) -> None:
    """Review a stored game, or an EVF, RMV or AVF replay."""
    from minesweeper_textual.formats.exchange import load_replay
    from minesweeper_textual.play.scores import Scores

    account, entry = None, None
    if game.isdecimal() and len(game) < 20:
        account = open_account(player)
        past = Scores(account).past_game(int(game))
        replay, entry = past.replay, past.entry
    else:
        replay = load_replay(game)
    if output:
        from minesweeper_textual.cli.reports import print_review

        print_review(replay, entry, output)
        return
    prepare_for_screen("--format table")
    from minesweeper_textual.cli.screen import run_app
    from minesweeper_textual.ui.app import MinesweeperApp
    from minesweeper_textual.ui.review.screen import ReviewScreen

    account = account or open_account(player, is_for_screen=True)
    run_app(MinesweeperApp(account, lambda: ReviewScreen(replay), client))


@click.command("import")
@click.argument("files", type=A_FILE, metavar="FILE|FOLDER...", nargs=-1, required=True)
@player_option
def import_(files: tuple[str, ...], player: str | None) -> int:
    """Add EVF, EVFS, RMV and AVF replays to the history. They are never ranked."""
    from minesweeper_textual.play.library import Import

    account, job = open_account(player), Import()
    for path in files:
        job.find(path)
    try:
        with progress_bar(len(job.files), tr("Importing")) as bar:
            job.run(account, lambda: bar.update(1))
    except KeyboardInterrupt:
        click.echo(tr("Run the same command again to go on."), err=True)
        raise
    finally:
        for fault in job.faults:
            click.echo(tr("Error: {message}", message=describe_error(fault)), err=True)
        counts = {"added": job.added, "known": job.known, "refused": len(job.faults)}
        summary = tr("{added} imported, {known} already there, {refused} refused.", **counts)
        skipped = trn("{n} other file skipped.", "{n} other files skipped.", job.skipped)
        click.echo(sentences(summary, skipped if job.skipped else ""))
    if job.added and sys.stdout.isatty():
        click.echo(
            tr("In the game, y lists them. From there, v reviews one and s plots its board.")
        )
    return 2 if job.faults else 0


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
    replay = _open_scores(player).past_game(game_id).replay
    with naming(file):
        if Path(file).exists() and not force:
            raise InputError("The file already exists. Pass --force to overwrite it.")
        write_bytes(file, export_bytes(replay, Path(file).suffix), overwrite=force)
