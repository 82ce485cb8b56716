"""How games and reviews are printed."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import click

from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.statistics import Score, seconds
from minesweeper_textual.cli.output import print_csv, print_json, print_table
from minesweeper_textual.engine.geometry import size_name
from minesweeper_textual.formats.mouse_log import Replay
from minesweeper_textual.formats.share_code import share_code_of
from minesweeper_textual.play.announce import figures, history_cells, score_cells
from minesweeper_textual.solver.phrases import percent
from minesweeper_textual.storage.entries import Entry, Leaderboard

_GAME_FIELDS = (
    *("id", "player", "width", "height", "mines", "mode", "origin", "ranked", "result", "time_ms"),
    *("bbbv", "solved_bbbv", "bbbv_per_second", "efficiency", "no_flag", "input", "ended_at"),
)
_MOVE_FIELDS = ("row", "col", "time_ms", "verdict", "risk")


def print_scores(entries: Sequence[Entry], board: Leaderboard | None, output: str) -> None:
    listed: Counter[Leaderboard] = Counter()
    ranks = []
    for entry in entries:
        listed[entry.leaderboard] += 1
        ranks.append(listed[entry.leaderboard])
    ranked = list(zip(ranks, entries, strict=True))
    if output != "table":
        rows = [{"rank": rank} | _game_fields(entry) for rank, entry in ranked]
        _print_data(("rank", *_GAME_FIELDS), rows, output)
    elif not entries:
        click.echo(f"No ranked wins to list{f' on {board}' if board else ''}.")
    else:
        titles = (">Rank", "Player", ">Time", ">3BV", ">3BV/s", ">Eff.", "Input", "Date", "Board")
        shown = len(titles) - bool(board)
        print_table(
            titles[:shown], [(rank, *score_cells(e), e.leaderboard)[:shown] for rank, e in ranked]
        )


def print_history(entries: Sequence[Entry], output: str) -> None:
    if output != "table":
        _print_data(_GAME_FIELDS, [_game_fields(entry) for entry in entries], output)
    elif not entries:
        click.echo("No games to list.")
    else:
        rows = [(entry.id, entry.player, *history_cells(entry)) for entry in entries]
        print_table((">ID", "Player", "Ended", "Board", "Result", ">Time", "Note"), rows)


def print_review(replay: Replay, entry: Entry | None, output: str) -> None:
    review = Review(replay.record)
    width = replay.record.size.width
    moves = []
    for index in review.analyse():
        move, judgement = review.steps[index].move, review.judgements[index]
        row, col = divmod(move.cell, width)
        values = (row + 1, col + 1, move.time_ms, judgement.verdict, judgement.risk)
        moves.append(dict(zip(_MOVE_FIELDS, values, strict=True)))
    if output == "json":
        print_json(_review_fields(replay, entry, review) | {"moves": moves})
    elif output == "csv":
        print_csv(_MOVE_FIELDS, moves)
    else:
        _print_review_table(replay, review)


def _print_review_table(replay: Replay, review: Review) -> None:
    statistics, size = review.statistics, replay.record.size
    outcome = f"{size_name(size)} {statistics.result} in {seconds(statistics.time_ms)}"
    click.echo(f"{replay.player}: {outcome}" if replay.player else outcome)
    click.echo(", ".join(figures(statistics)))
    click.echo(
        f"Clicks: {statistics.left} left, {statistics.right} right, {statistics.chord} chord"
    )
    click.echo(f"Chance of surviving the guesses made: {percent(review.survival_chance)}")
    click.echo(f"Board code: {share_code_of(replay.record)}\n")
    rows = []
    for index, judgement in review.judgements.items():
        move = review.steps[index].move
        row, col = divmod(move.cell, size.width)
        rows.append((seconds(move.time_ms), row + 1, col + 1, judgement))
    print_table((">Time", ">Row", ">Col", "Verdict"), rows)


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
        | {"survival_chance": review.survival_chance, "board_code": share_code_of(record)}
    )


def _game_fields(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "player": entry.player,
        **vars(entry.leaderboard.size),
        "mode": entry.leaderboard.mode,
        "origin": entry.origin,
        "ranked": entry.ranked,
        **_score_fields(entry),
        "no_flag": entry.no_flag,
        "input": entry.device,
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


def _print_data(fields: Sequence[str], rows: list[dict[str, Any]], output: str) -> None:
    if output == "json":
        print_json(rows)
    else:
        print_csv(fields, rows)
