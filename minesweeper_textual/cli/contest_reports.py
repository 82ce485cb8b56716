"""How a race's standings and the lists of races and players are printed."""

from collections.abc import Sequence
from typing import Any

import click

from minesweeper_textual.cli.output import print_csv, print_json, print_table, print_values
from minesweeper_textual.language import races as words
from minesweeper_textual.language.translation import tr
from minesweeper_textual.names import NO_NAME
from minesweeper_textual.rules.races import ListedRace, RaceState
from minesweeper_textual.rules.standings import Contender, Placing
from minesweeper_textual.storage.values import ListedPlayer

_FIELDS = ("rank", "player", "points", "total_time_ms")
_ROUND_FIELDS = ("result", "time_ms", "bbbv", "solved_bbbv", "place", "points")
_RACE_FIELDS = (
    *("code", "kind", "state", "width", "height", "mines", "rounds", "minutes"),
    *("maker", "players", "made_at", "ends_at", "winner"),
)


def print_standings(state: RaceState, output: str) -> None:
    numbers = range(1, len(state.ended_rounds) + 1)
    if output == "table":
        _print_standings_table(state)
        return
    lines = [
        (_fields(state, each), list(map(_round_fields, each.rounds))) for each in state.standings
    ]
    if output == "json":
        print_json([own | {"rounds": rounds} for own, rounds in lines])
        return
    columns = [(number, field) for number in numbers for field in _ROUND_FIELDS]
    headings = [f"round_{number}_{field}" for number, field in columns]
    rows = (
        own | dict(zip(headings, (rounds[n - 1][field] for n, field in columns), strict=True))
        for own, rounds in lines
    )
    print_csv([*_FIELDS, *headings, *["boards_left"] * state.plan.is_cup], rows)


def _print_standings_table(state: RaceState) -> None:
    click.echo(f"{words.race_title(state.code, state.plan)} · {words.headline(state)}")
    titles, rows = words.standings_table(state, state.standings)
    if rows:
        print_table(titles, "><" + ">" * (len(titles) - 2), rows)
    if note := words.totals_note(state):
        click.echo(note)


def _fields(state: RaceState, line: Contender) -> dict[str, Any]:
    values = (line.rank, state.names[line.player_id] or NO_NAME, line.points, line.total_time_ms)
    left = {"boards_left": state.boards_left(line.player_id)} if state.plan.is_cup else {}
    return dict(zip(_FIELDS, values, strict=True)) | left


def _round_fields(placing: Placing | None) -> dict[str, Any]:
    if placing is None:
        return dict.fromkeys(_ROUND_FIELDS) | {"result": "absent", "solved_bbbv": 0, "points": 0}
    known = placing._asdict() | placing.run._asdict()
    return {field: known[field] for field in _ROUND_FIELDS}


def print_races(races: Sequence[ListedRace], output: str) -> None:
    if output != "table":
        print_values(_RACE_FIELDS, map(_race_values, races), output)
        return
    titles, rows = words.list_table(races)
    print_table(titles, "<<><<<", rows, tr("No races yet. Make one with: minesweeper race new"))


def _race_values(race: ListedRace) -> tuple[object, ...]:
    plan, size = race.plan, race.plan.size
    return (
        *(race.code, "cup" if plan.is_cup else "race", race.stage),
        *(size.width, size.height, size.mines, plan.rounds, plan.minutes),
        *(race.maker, race.entrants),
        *(each and each.isoformat(timespec="seconds") for each in (race.made_at, race.ends_at)),
        ", ".join(each or NO_NAME for each in race.winners) or None,
    )


def print_players(players: Sequence[ListedPlayer], output: str) -> None:
    if output != "table":
        values = (
            (each.name, "browser" if each.is_visitor else "terminal", each.games, each.is_hidden)
            for each in players
        )
        print_values(("player", "kind", "games", "hidden"), values, output)
        return
    kinds = {True: tr("browser or SSH"), False: tr("terminal")}
    rows = [
        (each.name, kinds[each.is_visitor], each.games, tr("hidden") if each.is_hidden else "")
        for each in players
    ]
    titles = [tr("Player"), tr("Plays in"), tr("Games"), tr("Note")]
    print_table(titles, "<<><", rows, tr("No players to list."))
