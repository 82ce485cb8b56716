"""The commands that rank players, and give one player's figures."""

from datetime import date

import click

from minesweeper_textual.cli.options import (
    board_options,
    daily_option,
    format_option,
    limit_option,
    open_account,
    open_club,
    player_option,
    row_limit,
    warn_of_damage,
)
from minesweeper_textual.codes import typed_day, typed_month
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.seasons import Month
from minesweeper_textual.storage.values import Ranking

_THIS_MONTH = "now"


@click.command()
@board_options
@daily_option
@click.option("--date", "day", metavar="YYYY-MM-DD", help="With --daily: another day's board.")
@click.option("--overall", is_flag=True, help="By the sum of each player's best three levels.")
@click.option(
    "--season",
    metavar="[YYYY-MM]",
    is_flag=False,
    flag_value=_THIS_MONTH,
    help="By points from a month of dailies.",
)
@click.option(
    "--sprint",
    type=click.Choice(["today", "week", "all"], case_sensitive=False),
    is_flag=False,
    flag_value="all",
    help="Each player's best Sprint, by default of all time.",
)
@limit_option
@player_option
@format_option()
def scores(
    request: GameRequest,
    day: str | None,
    overall: bool,
    season: str | None,
    sprint: str | None,
    limit: int | None,
    player: str | None,
    output: str,
) -> None:
    """List ranked wins, fastest first. With no size, those of every board."""
    from minesweeper_textual.cli.puzzle_reports import print_sprints
    from minesweeper_textual.cli.record_reports import print_attempts, print_overall, print_season
    from minesweeper_textual.cli.reports import print_scores
    from minesweeper_textual.rules.sprint import Period

    rows, alone = row_limit(limit, output), GameRequest(mode=request.mode if overall else None)
    if (overall or season is not None) and (request != alone or day or (overall and season)):
        raise InputError("--overall takes only --mode, and --season takes no other choice.")
    if sprint and (request != GameRequest() or day or overall or season is not None):
        raise InputError("--sprint takes no other choice.")
    if day is not None and not request.daily:
        raise InputError("--date goes with --daily.")
    club = open_club(player)
    if sprint:
        print_sprints(Period(sprint), club.sprints.bests(Period(sprint))[:rows], output)
    elif overall:
        mode = request.mode or Preferences().mode
        print_overall(club.rankings.overall(mode), mode, rows, output)
    elif season is not None:
        month = Month.of(club.today) if season == _THIS_MONTH else typed_month(season)
        print_season(month, club.dailies.season(month), club.settings().schedule, rows, output)
    else:
        ranking = _ranking(request, day, club.today)
        entries = club.games.entries(club.rankings.ids(ranking, rows), warn_of_damage)
        print_scores(entries, ranking.leaderboard, output)
        if output == "table" and ranking.leaderboard and ranking.leaderboard.day:
            print_attempts(club.dailies.unranked_attempts(ranking.leaderboard.day))


@click.command()
@player_option
@format_option()
def stats(player: str | None, output: str) -> None:
    """Give one player's streaks, and their figures on each board."""
    from minesweeper_textual.cli.record_reports import print_stats
    from minesweeper_textual.club.club import Club

    club = Club.of(account := open_account(player))
    player_id, name = club.players.named(player) if player else (club.viewer_id, account.name)
    print_stats(name, club.dailies.streak(player_id), club.progress.all_figures(player_id), output)


def _ranking(request: GameRequest, day: str | None, today: date) -> Ranking:
    if request.daily:
        return Ranking(Leaderboard.daily(today if day is None else typed_day(day)))
    if request.size:
        return Ranking(Leaderboard.of(request.resolve(Preferences())[0]))
    return Ranking(mode=request.mode)
