"""How games and reviews are printed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import click

from minesweeper_textual.analysis.pace import Pace, stretches_of
from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.speed import Waste
from minesweeper_textual.analysis.statistics import Result, Score
from minesweeper_textual.cli.output import (
    print_csv,
    print_data,
    print_json,
    print_table,
    progress_bar,
)
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.geometry import Cell, row_and_col
from minesweeper_textual.formats.board_code import board_code_of
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language import columns, steps
from minesweeper_textual.language import speed as speed_words
from minesweeper_textual.language.labels import (
    leaderboard_name,
    listed,
    percent,
    seconds,
    time_figure,
)
from minesweeper_textual.language.records import gains
from minesweeper_textual.language.results import figures, whose_outcome
from minesweeper_textual.language.translation import tr
from minesweeper_textual.language.verdicts import verdict
from minesweeper_textual.names import NO_NAME
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.values import Order

_GAME_FIELDS = (
    *("id", "player", "width", "height", "mines", "mode", "origin", "ranked", "result", "time_ms"),
    *("bbbv", "solved_bbbv", "bbbv_per_second", "efficiency", "no_flag", "input", "ended_at"),
)
_STRETCH_FIELDS = ("from_share", "to_share", "time_ms", "against_time_ms", "gained_ms")
_MOVES_WORTH_A_BAR = 2000
_MOVE_FIELDS = ("row", "col", "time_ms", "verdict", "risk")


def print_scores(entries: Iterable[Entry], leaderboard: Leaderboard | None, output: str) -> None:
    if output != "table":
        rows = ({"rank": rank} | _game_fields(entry) for rank, entry in _with_ranks(entries))
        print_data(("rank", *_GAME_FIELDS), rows, output)
        return
    shown = [columns.PLAYER, columns.TIME, *columns.LEADERBOARD]
    if leaderboard:
        name = leaderboard_name(leaderboard)
        if_empty = tr("No ranked wins to list on {leaderboard}.", leaderboard=name)
    else:
        shown.append(columns.BOARD)
        if_empty = tr("No ranked wins to list.")
    lines = [(rank, *(each.cell(game) for each in shown)) for rank, game in _with_ranks(entries)]
    print_table([tr("Rank"), *(each.title for each in shown)], ">" + _sides(shown), lines, if_empty)


def _sides(shown: list[columns.GameColumn]) -> str:
    return "".join(">" if each.is_number else "<" for each in shown)


def _with_ranks(entries: Iterable[Entry]) -> Iterator[tuple[int, Entry]]:
    places: Counter[Leaderboard] = Counter()
    for entry in entries:
        places[entry.leaderboard] += 1
        yield places[entry.leaderboard], entry


def print_history(entries: Iterable[Entry], output: str, order: Order) -> None:
    if output != "table":
        print_data(_GAME_FIELDS, map(_game_fields, entries), output)
        return
    shown = [columns.ID, columns.PLAYER, columns.ENDED, columns.BOARD, columns.RESULT, columns.TIME]
    shown += [columns.NOTE, *[columns.RATE] * (order is Order.RATE)]
    rows = [[each.cell(game) for each in shown] for game in entries]
    print_table([each.title for each in shown], _sides(shown), rows, tr("No games to list."))


def print_review(replay: Replay, entry: Entry | None, output: str) -> None:
    review, moves = Review(replay.record), []
    with progress_bar(review.moves_to_judge, tr("Judging"), least=_MOVES_WORTH_A_BAR) as bar:
        for index, judgement in review.judge_steps():
            review.judgements[index] = judgement
            bar.update(1)
    for index, judgement in review.judgements.items():
        move = review.steps[index].move
        judged = {"time_ms": move.time_ms, "verdict": judgement.verdict, "risk": judgement.risk}
        moves.append(row_and_col(replay.record.size, move.cell) | judged)
    if output == "json":
        print_json(_review_fields(replay, entry, review) | {"moves": moves})
    elif output == "csv":
        print_csv(_MOVE_FIELDS, moves)
    else:
        _print_review_table(replay, review)


def print_comparison(games: list[tuple[Replay, Entry | None]], output: str) -> None:
    stretches = stretches_of(*(Pace.of(replay.record) for replay, _ in games))
    rows = [{name: getattr(each, name) for name in _STRETCH_FIELDS} for each in stretches]
    if output == "json":
        own, other = (_review_fields(*game, Review.analysed(game[0].record)) for game in games)
        print_json(own | {"against": other, "stretches": rows})
    elif output == "csv":
        print_csv(_STRETCH_FIELDS, rows)
    else:
        for letter, (replay, _) in zip("AB", games, strict=True):
            click.echo(f"{letter}: {whose_outcome(replay)}")
        lines = [
            (
                f"{each.from_share:.0%}-{each.to_share:.0%}",
                *map(time_figure, (each.time_ms, each.against_time_ms)),
                f"{each.gained_ms / 1000:+.3f}",
            )
            for each in stretches
        ]
        print_table(["3BV", "A", "B", tr("A gained")], ">>>>", lines)
        click.echo(gains(stretches))


def step_fields(explanation: Explanation) -> list[dict[str, Any]]:
    def places(cells: Iterable[Cell]) -> list[dict[str, int]]:
        return [row_and_col(explanation.position.size, cell) for cell in cells]

    return [
        {
            "text": steps.without_picture(explanation, index),
            "numbers": places(each.number for each in step.numbers),
            "safe": places(step.safe),
            "mines": places(step.mines),
            "supposed": step.supposed,
        }
        for index, step in enumerate(explanation.steps)
    ]


def _print_review_table(replay: Replay, review: Review) -> None:
    statistics, size = review.statistics, replay.record.size
    click.echo(whose_outcome(replay))
    click.echo(listed(figures(statistics)))
    click.echo(tr("Clicks: {left} left, {right} right, {chord} chord", **vars(statistics)))
    click.echo(
        tr("Chance of surviving the guesses made: {chance}", chance=percent(review.survival_chance))
    )
    click.echo(speed_words.clicks_and_zini(review.speed, statistics.result))
    if statistics.result is Result.WON:
        click.echo(speed_words.advice(review.speed))
    click.echo(tr("Board code: {code}", code=board_code_of(replay.record)) + "\n")
    rows = []
    for index, judgement in review.judgements.items():
        move = review.steps[index].move
        rows.append(
            (seconds(move.time_ms), *row_and_col(size, move.cell).values(), verdict(judgement))
        )
    print_table([tr("Time"), tr("Row"), tr("Col"), tr("Verdict")], ">>><", rows)


def _review_fields(replay: Replay, entry: Entry | None, review: Review) -> dict[str, Any]:
    record, statistics = replay.record, review.statistics
    fields: dict[str, Any] = _game_fields(entry) if entry else {"player": replay.player}
    fields = {**vars(record.size), "mode": record.mode, "ranked": False} | fields
    if replay.ended_at:
        fields["ended_at"] = replay.ended_at.isoformat(timespec="milliseconds")
    counts = ("openings", "islands", "left", "right", "chord", "estimated_time_ms")
    return (
        fields
        | _score_fields(statistics)
        | {name: getattr(statistics, name) for name in counts}
        | {"survival_chance": review.survival_chance, "board_code": board_code_of(record)}
        | _speed_fields(review)
    )


def _speed_fields(review: Review) -> dict[str, Any]:
    speed, size = review.speed, review.record.size
    hesitations = [
        row_and_col(size, each.cell) | {"time_ms": each.time_ms, "lost_ms": each.lost_ms}
        for each in speed.hesitations
    ]
    return {
        "zini": speed.zini,
        "wasted_clicks": speed.wasted.total(),
        "wasted_by_kind": {kind: speed.wasted[kind] for kind in Waste},
        "hesitations": hesitations,
    }


def _game_fields(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "player": entry.player or NO_NAME,
        **vars(entry.leaderboard.size),
        "mode": entry.leaderboard.mode,
        "origin": entry.origin,
        "ranked": entry.ranked,
        **_score_fields(entry),
        "no_flag": entry.no_flag,
        "input": entry.device.name.lower(),
        "ended_at": entry.ended_at.isoformat(timespec="milliseconds"),
    }


def _score_fields(score: Score) -> dict[str, Any]:
    return {
        "result": score.result,
        "time_ms": score.time_ms,
        "bbbv": score.bbbv,
        "solved_bbbv": score.solved_bbbv,
        "bbbv_per_second": round(score.bbbv_per_second, 3),
        "efficiency": round(score.efficiency, 3),
    }
