"""The commands for whoever runs a contest: races, and the list of players."""

import sys
from typing import Any

import click

from minesweeper_textual.cli.options import (
    board_options,
    format_option,
    open_account,
    open_club,
    player_option,
    run_by_default,
)
from minesweeper_textual.codes import race_code
from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.language.translation import tr
from minesweeper_textual.names import name_key
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.storage.values import RECOVERY_HOURS

_code_argument = click.argument("code", callback=lambda _, __, typed: race_code(typed))


@click.group()
def race() -> None:
    """Make and run a race, on the same boards at once, or a cup, on them over days."""


@race.command()
@board_options
@click.option("--rounds", type=int, help="1 to 10. By default 3.")
@click.option("--minutes", type=float, help="The limit for each round. By default 5.")
@click.option("--days", type=float, help="Make it a cup that is open for this many days.")
@player_option
def new(request: GameRequest, player: str | None, **given: float | None) -> None:
    """Make a race or a cup. The first line printed is its code."""
    from minesweeper_textual.club.club import Club
    from minesweeper_textual.formats.qr import qr_lines
    from minesweeper_textual.language.races import how_to_join, local_time, plan_summary, race_link
    from minesweeper_textual.rules.races import RacePlan

    if request.layout or request.seed is not None or request.mode not in (None, Mode.NO_GUESS):
        raise InputError("A race's boards are secret and need no guess, so give only their size.")
    chosen: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    plan, maker = RacePlan(request.size or Preferences().size, **chosen), open_account(player)
    races = Club.of(maker).races
    code = races.create(plan)
    state = races.state(code)
    ways = how_to_join(state.site, code, state.invitation)
    start = tr("To start each round: minesweeper race start {code}", code=code)
    if state.ends_at:
        start = tr("Each player takes its boards before {time}.", time=local_time(state.ends_at))
    controls = tr("In its lobby, only the player {name} has the controls.", name=maker.name)
    click.echo("\n".join([code, plan_summary(plan), *ways, start, controls]))
    if state.site and sys.stdout.isatty():
        for line in qr_lines(race_link(state.site, code, state.invitation)):
            click.secho(line, fg="bright_white", bg="black")


@race.command("list")
@format_option()
def list_races(output: str) -> None:
    """List races and cups, newest first."""
    from minesweeper_textual.cli.contest_reports import print_races

    print_races(open_club().races.listed(), output)


@race.command()
@_code_argument
def start(code: str) -> None:
    """Start the next round, after a countdown."""
    click.echo(tr("Round {number} is starting.", number=open_club().races.start_round(code)))


@race.command()
@_code_argument
@click.argument("name")
def remove(code: str, name: str) -> None:
    """Take a player out of a race and its standings."""
    races = open_club().races
    names = races.state(code).names
    if not (found := [each for each in names if name_key(names[each] or "") == name_key(name)]):
        raise InputError("There is no player called {name}.", name=excerpt(name, 40))
    for player_id in found:
        races.remove(code, player_id)
    click.echo(tr("{name} is out of race {code}.", name=names[found[0]], code=code))


@race.command()
@_code_argument
def end(code: str) -> None:
    """End a race early, with the standings as they are. A round under way is not scored."""
    open_club().races.finish(code)
    click.echo(tr("Race {code} has finished.", code=code))


@race.command()
@_code_argument
@format_option()
def results(code: str, output: str) -> None:
    """Print the standings after the rounds that have ended, or a cup's so far."""
    from minesweeper_textual.cli.contest_reports import print_standings

    print_standings(open_club().races.state(code), output)


@click.group(invoke_without_command=True)
@format_option()
def players(output: str) -> None:
    """List, rename, hide, show and recover players."""
    run_by_default(list_, output)


@players.command("list")
@format_option()
def list_(output: str) -> None:
    """List everyone who has given a name."""
    from minesweeper_textual.cli.contest_reports import print_players

    print_players(open_club().players.listed(), output)


@players.command()
@click.argument("old")
@click.argument("new")
def rename(old: str, new: str) -> None:
    """Change a player's name."""
    name = open_club().players.rename(old, new)
    click.echo(tr("{old} is now {new}.", old=old, new=name))


@players.command()
@click.argument("name")
def hide(name: str) -> None:
    """Take a player off every leaderboard and race. Nothing is deleted."""
    open_club().players.set_hidden(name, is_hidden=True)
    click.echo(tr("{name} is hidden.", name=name))


@players.command()
@click.argument("name")
def show(name: str) -> None:
    """Bring a hidden player back."""
    open_club().players.set_hidden(name, is_hidden=False)
    click.echo(tr("{name} is shown.", name=name))


@players.command()
@click.argument("name")
def recover(name: str) -> None:
    """Print a code that makes a new browser or SSH key that player."""
    code = open_club().players.recovery_code(name)
    how = tr(
        "Type it at the club's door, or under Menu, Settings, Link a device. It works once, for"
        " {count} hours.",
        count=RECOVERY_HOURS,
    )
    click.echo(f"{code}\n{how}")
