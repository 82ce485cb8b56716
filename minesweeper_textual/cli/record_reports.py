"""How the overall ranking, a season and a player's figures are printed."""

from typing import Any

import click

from minesweeper_textual.analysis.progress import Progress
from minesweeper_textual.cli.output import print_csv, print_json, print_table, print_values
from minesweeper_textual.club.progress import BoardFigures
from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.language import records as words
from minesweeper_textual.language.labels import mode_name, player_name, size_name, time_figure
from minesweeper_textual.language.translation import tr
from minesweeper_textual.names import NO_NAME
from minesweeper_textual.rules.rivals import Overall
from minesweeper_textual.rules.schedule import Schedule
from minesweeper_textual.rules.seasons import Attempt, DailyStreak, Month, SeasonRow

_PERIOD = ("games", "wins", "win_rate", "best_time_ms", "mean_time_ms")
_MONTHS = ("this_month", "last_month")
_BOARD = ("width", "height", "mines", "mode", "daily", *_PERIOD, "mastery", "streak", "best_streak")


def print_overall(overall: Overall, mode: Mode, limit: int, output: str) -> None:
    ranked = [
        (rank, row.player, (row.total_time_ms, *row.times_ms.values()))
        for rank, row in enumerate(overall.rows[:limit], 1)
    ]
    if output != "table":
        fields = ("rank", "player", "total_time_ms", *(f"{level}_time_ms" for level in LEVELS))
        values = ((rank, name or NO_NAME, *times) for rank, name, times in ranked)
        print_values(fields, values, output)
        return
    titles = [tr("Rank"), tr("Player"), tr("Total"), *map(size_name, LEVELS.values())]
    lines = [(rank, player_name(name), *map(time_figure, times)) for rank, name, times in ranked]
    click.echo(tr("Overall, {mode}: the sum of the three levels", mode=mode_name(mode)))
    print_table(titles, "><>>>>", lines, tr("Nobody has won all three levels in this mode yet."))
    if overall.lacking:
        click.echo(words.lacking(overall.lacking))


def print_attempts(attempts: list[Attempt]) -> None:
    if attempts:
        click.echo()
        lines = [(player_name(each.player), words.attempt_name(each)) for each in attempts]
        print_table([tr("Also began it"), tr("Result")], "<<", lines)


def print_season(
    month: Month, rows: list[SeasonRow], schedule: Schedule, limit: int, output: str
) -> None:
    ranked = list(enumerate(rows[:limit], 1))
    if output != "table":
        values = ((rank, it.player or NO_NAME, it.points, len(it.places)) for rank, it in ranked)
        print_values(("rank", "player", "points", "days"), values, output)
    elif not rows:
        click.echo(tr("No daily board was won in {month}.", month=month))
    else:
        lines = [(rank, player_name(it.player), it.points, len(it.places)) for rank, it in ranked]
        click.echo(words.season_title(month, rows, schedule))
        print_table([tr("Rank"), tr("Player"), tr("Points"), tr("Days")], "><>>", lines)
        click.echo(words.season_rule())


def print_stats(
    name: str | None, streak: DailyStreak, boards: list[BoardFigures], output: str
) -> None:
    own = {"player": name, "daily_streak": streak.current, "best_daily_streak": streak.best}
    if output == "json":
        print_json(own | {"boards": list(map(_board_fields, boards))})
    elif output == "csv":
        months = [f"{month}_{field}" for month in _MONTHS for field in _PERIOD]
        rows = [own | _flat(_board_fields(each)) for each in boards]
        print_csv([*own, *_BOARD, *months], rows or [own])
    else:
        click.echo(f"{player_name(name)} · {words.daily_streak(streak)}")
        for board in boards:
            (this, last), mastery = board.months, board.progress.mastery
            click.echo(f"\n{words.board_name(board.leaderboard)}")
            click.echo("  " + tr("In all: {figures}", figures=words.month_figures(board.progress)))
            click.echo("  " + tr("This month: {figures}", figures=words.month_figures(this)))
            click.echo("  " + tr("Last month: {figures}", figures=words.month_figures(last)))
            runs = {"mastery": mastery, "streak": board.streak, "best": board.best_streak}
            click.echo("  " + tr("Mastery {mastery}, streak {streak}, best streak {best}", **runs))
        if not boards:
            click.echo(tr("No games to list."))


def _board_fields(board: BoardFigures) -> dict[str, Any]:
    leaderboard = board.leaderboard
    return {
        **vars(leaderboard.size),
        "mode": leaderboard.mode,
        "daily": bool(leaderboard.day),
        **_period_fields(board.progress),
        "mastery": board.progress.mastery,
        "streak": board.streak,
        "best_streak": board.best_streak,
        **dict(zip(_MONTHS, map(_period_fields, board.months), strict=True)),
    }


def _period_fields(progress: Progress) -> dict[str, Any]:
    return {field: getattr(progress, field) for field in _PERIOD}


def _flat(fields: dict[str, Any]) -> dict[str, Any]:
    months = {f"{each}_{name}": value for each in _MONTHS for name, value in fields[each].items()}
    return {name: fields[name] for name in _BOARD} | months
