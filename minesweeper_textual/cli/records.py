"""The commands that rank players, and give one player's figures."""

from contextlib import suppress

import click

from minesweeper_textual.cli.options import (
    board_options,
    daily_option,
    format_option,
    limit_option,
    open_account,
    player_option,
    row_limit,
    warn_of_damage,
)
from minesweeper_textual.codes import typed_day
from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.play import clock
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
@limit_option
@player_option
@format_option()
def scores(
    request: GameRequest,
    day: str | None,
    overall: bool,
    season: str | None,
    limit: int | None,
    player: str | None,
    output: str,
) -> None:
    """List ranked wins, fastest first. With no size, those of every board."""
    from minesweeper_textual.cli.record_reports import print_overall, print_season
    from minesweeper_textual.cli.reports import print_scores
    from minesweeper_textual.play.records import Records
    from minesweeper_textual.play.scores import Scores

    rows, alone = row_limit(limit, output), GameRequest(mode=request.mode if overall else None)
    if (overall or season is not None) and (request != alone or day or (overall and season)):
        raise InputError("--overall takes only --mode, and --season takes no other choice.")
    if day is not None and not request.daily:
        raise InputError("--date goes with --daily.")
    if overall:
        mode = request.mode or Preferences().mode
        print_overall(Records(open_account(player)).overall(mode), mode, rows, output)
    elif season is not None:
        month = _month(season)
        print_season(month, Records(open_account(player)).season(month), rows, output)
    else:
        ranking, found = _ranking(request, day), Scores(open_account(player))
        entries = found.entries(found.ranked_ids(ranking, rows), warn_of_damage)
        print_scores(entries, ranking.leaderboard, output)


@click.command()
@player_option
@format_option()
def stats(player: str | None, output: str) -> None:
    """Give one player's streaks, and their figures on each board."""
    from minesweeper_textual.cli.record_reports import print_stats
    from minesweeper_textual.play.records import Records

    records = Records(account := open_account(player))
    player_id, name = records.player_named(player) if player else (records.own_id, account.name)
    print_stats(name, records.daily_streak(player_id), records.all_figures(player_id), output)


def _ranking(request: GameRequest, day: str | None) -> Ranking:
    if request.daily:
        return Ranking(Leaderboard.daily(clock.utc_today() if day is None else typed_day(day)))
    if request.size:
        return Ranking(Leaderboard.of(request.resolve(Preferences())[0]))
    return Ranking(mode=request.mode)


def _month(text: str) -> Month:
    with suppress(InputError):
        return Month.of(
            clock.utc_today() if text == _THIS_MONTH else typed_day(f"{text.strip()}-1")
        )
    raise InputError("{text} is not a month. Write it as YYYY-MM.", text=excerpt(text))
