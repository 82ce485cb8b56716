"""How puzzles and the best Sprints are printed."""

from collections.abc import Sequence
from typing import Any

import click

from minesweeper_textual.cli.output import numbered_grid, print_data, print_table, print_values
from minesweeper_textual.coach.series import SIDE, SprintPuzzle, puzzle_at
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import row_and_col
from minesweeper_textual.language import sprint as words
from minesweeper_textual.language.labels import player_name
from minesweeper_textual.language.lessons import pattern_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.names import NO_NAME
from minesweeper_textual.rules.sprint import Period, SprintEntry

_ACROSS, _COLUMN_WIDTH = 3, 25
_PUZZLE = ("position", "mines", "level", "pattern", "safe", "seed")
_SPRINT = ("rank", "player", "solved", "wrong", "best_streak", "seed", "ended_at")


def print_puzzles(seed: int, count: int, output: str) -> None:
    puzzles = (puzzle_at(seed, index) for index in range(count))
    if output == "table":
        _print_sheet(seed, list(puzzles))
    else:
        print_data(_PUZZLE, (_fields(each, seed, output) for each in puzzles), output)


def _fields(puzzle: SprintPuzzle, seed: int, output: str) -> dict[str, Any]:
    size = puzzle.position.size
    safe = [row_and_col(size, cell) for cell in puzzle.safe]
    return {
        "position": str(puzzle.position),
        "mines": size.mines if puzzle.needs_counter else None,
        "level": puzzle.level.value,
        "pattern": puzzle.pattern,
        "safe": _answer(puzzle) if output == "csv" else safe,
        "seed": seed,
    }


def _print_sheet(seed: int, puzzles: Sequence[SprintPuzzle]) -> None:
    from rich.cells import set_cell_size

    click.echo(tr("Minesweeper puzzles, seed {seed}", seed=seed))
    click.echo(tr("In each, circle a cell that is provably safe. # is covered, and F is a mine."))
    blocks = [_block(number, puzzle) for number, puzzle in enumerate(puzzles, 1)]
    for start in range(0, len(blocks), _ACROSS):
        for parts in zip(*blocks[start : start + _ACROSS], strict=True):
            click.echo("".join(set_cell_size(part, _COLUMN_WIDTH) for part in parts).rstrip())
    click.echo("\n\f")  # A printer puts the answers on a page of their own.
    rows = [(at, pattern_name(it.pattern), _answer(it)) for at, it in enumerate(puzzles, 1)]
    print_table(["", tr("Pattern"), tr("Safe cells, as row,column")], "><<", rows)


def _block(number: int, puzzle: SprintPuzzle) -> list[str]:
    left = tr("Mines left: {count}.", count=Board.showing(puzzle.position).mines_left)
    grid = numbered_grid("".join(str(puzzle.position).split()), SIDE, 1)
    return ["", f"({number}) {left * puzzle.needs_counter}", *grid.splitlines()]


def _answer(puzzle: SprintPuzzle) -> str:
    size = puzzle.position.size
    return " ".join("{row},{col}".format(**row_and_col(size, cell)) for cell in puzzle.safe)


def print_sprints(period: Period, entries: Sequence[SprintEntry], output: str) -> None:
    ranked = list(enumerate(entries, 1))
    if output != "table":
        values = (
            (
                *(rank, it.player or NO_NAME, it.solved, it.wrong, it.best_streak),
                *(it.seed and int(it.seed), it.ended_at.isoformat(timespec="seconds")),
            )
            for rank, it in ranked
        )
        print_values(_SPRINT, values, output)
    elif entries:
        click.echo(words.sprint_title(period))
        rows = [(rank, player_name(it.player), *words.entry_cells(it)) for rank, it in ranked]
        print_table([tr("Rank"), tr("Player"), *words.entry_titles()], "><>>><", rows)
    else:
        click.echo(words.no_sprints(period))
