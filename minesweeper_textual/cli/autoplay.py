"""The command that measures the solver's win rate, or a bot's against it."""

import os
from collections import Counter
from contextlib import closing
from heapq import nsmallest
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from minesweeper_textual.cli.options import A_FILE, board_options, format_option, warn
from minesweeper_textual.cli.output import print_record, progress_bar
from minesweeper_textual.cli.solving import setup_and_seed
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.files import naming, write_bytes
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.labels import leaderboard_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.solver.autoplay import paired_interval, wilson_interval

if TYPE_CHECKING:
    from minesweeper_textual.bots.trial import Trial, TrialResult

_MOST_GAMES = 100_000_000
_LOSSES_SAVED = 20


@click.command()
@board_options
@click.option("--games", type=click.IntRange(1, _MOST_GAMES), required=True)
@click.option("--jobs", type=click.IntRange(1), help="Processes. By default, one for each core.")
@click.option("--bot", type=A_FILE, metavar="FILE[:FUNCTION]", help="Play a Python function too.")
@click.option(
    "--move-seconds",
    type=click.FloatRange(0, min_open=True),
    default=5,
    show_default=True,
    help="A bot that takes longer over a move loses that game.",
)
@click.option("--losses", metavar="FOLDER", help=f"Save the bot's first {_LOSSES_SAVED} losses.")
@format_option()
def autoplay(
    request: GameRequest,
    games: int,
    jobs: int | None,
    bot: str | None,
    move_seconds: float,
    losses: str | None,
    output: str,
) -> None:
    """Measure the solver's win rate, or a bot's on the same boards."""
    from minesweeper_textual.bots.bot import Bot
    from minesweeper_textual.bots.trial import Trial

    if losses is not None and bot is None:
        raise InputError("--losses goes with --bot.")
    setup, seed = setup_and_seed(request)
    trial = Trial(setup, seed, None if bot is None else Bot.named(bot), move_seconds)
    if losses is not None:  # before the games, so that a bad folder wastes none
        with naming(losses):
            Path(losses).mkdir(parents=True, exist_ok=True)
    results, faults, lost = _run(trial, games, jobs or os.cpu_count() or 1)
    wins = results[True, True] + results[True, False]
    low, high = wilson_interval(wins, games)
    result = vars(setup.size) | {"mode": setup.mode, "seed": seed, "games": games, "wins": wins}
    result |= {"win_rate": wins / games, "interval_low": low, "interval_high": high}
    if trial.bot:
        result |= _against_the_solver(results, games) | {"errors": len(faults)}
    if output == "table":
        _print_words(leaderboard_name(Leaderboard.of(setup)), result)
    else:
        print_record(result, output)
    if faults:
        cause = describe_error(faults[number := min(faults)])
        where = {"number": number + 1, "seed": seed, "cause": cause}
        warn(tr("The first error, in game {number} of seed {seed}: {cause}", **where))
    if losses is not None:
        _save(lost, losses, trial)
    elif lost and output == "table":
        click.echo(tr("To review its losses, add --losses FOLDER."))


def _run(
    trial: "Trial", games: int, jobs: int
) -> "tuple[Counter[tuple[bool, bool]], dict[int, InputError], list[TrialResult]]":
    """The count of each pair of results, the faults by game, and the first losses."""
    results, faults, lost = Counter[tuple[bool, bool]](), {}, list["TrialResult"]()
    if trial.setup.layout and not trial.bot:  # which is the same game every time
        won = trial.play(0, None).won
        return Counter({(won, won): games}), {}, []
    with (
        progress_bar(games, tr("Playing")) as bar,
        closing(trial.outcomes(games, jobs)) as outcomes,
    ):
        for outcome in outcomes:
            results[outcome.won, outcome.solver_won] += 1
            if outcome.fault:
                faults[outcome.number] = outcome.fault
            if outcome.loss:
                lost = nsmallest(_LOSSES_SAVED, [*lost, outcome], key=lambda each: each.number)
            bar.update(1)
    return results, faults, lost


def _against_the_solver(results: Counter[tuple[bool, bool]], games: int) -> dict[str, float]:
    only_bot, only_solver = results[True, False], results[False, True]
    wins = results[True, True] + only_solver
    low, high = paired_interval(only_bot, only_solver, games)
    return {
        "solver_wins": wins,
        "solver_win_rate": wins / games,
        "difference": (only_bot - only_solver) / games,
        "difference_low": low,
        "difference_high": high,
    }


def _print_words(leaderboard: str, result: dict[str, Any]) -> None:
    click.echo(
        tr(
            "{leaderboard}, seed {seed}: won {wins:,} of {games:,} games, {win_rate:.2%}"
            " ({confidence:.0%} interval {interval_low:.2%} to {interval_high:.2%})",
            confidence=0.95,
            leaderboard=leaderboard,
            **result,
        )
    )
    if "errors" in result:
        click.echo(
            tr(
                "The solver won {solver_wins:,} of the same boards, {solver_win_rate:.2%}\n"
                "The bot less the solver: {difference:+.2%}"
                " ({confidence:.0%} interval {difference_low:+.2%} to {difference_high:+.2%})\n"
                "Games lost by an error: {errors:,}",
                confidence=0.95,
                **result,
            )
        )


def _save(lost: "list[TrialResult]", folder: str, trial: "Trial") -> None:
    from minesweeper_textual.formats.exchange import export_bytes
    from minesweeper_textual.formats.replay import Replay

    files = {str(Path(folder, f"{trial.seed}-{o.number + 1}.evf")): o.loss for o in lost if o.loss}
    for file, record in files.items():
        with naming(file):
            write_bytes(file, export_bytes(Replay(record, "bot", None), ".evf"), overwrite=True)
    if files:
        first = next(iter(files))
        click.echo(tr("Saved. To open the first: minesweeper review {file}", file=first), err=True)
