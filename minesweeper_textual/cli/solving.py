"""The solver's commands."""

import re
import secrets

import click

from minesweeper_textual.cli.options import (
    A_FILE,
    A_SEED,
    board_options,
    format_option,
    logic_option,
)
from minesweeper_textual.cli.output import numbered_grid, print_csv, print_json
from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.engine.geometry import BoardSize, Cell, row_and_col
from minesweeper_textual.engine.position import COVERED, SYMBOLS
from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.files import naming
from minesweeper_textual.language.labels import whole_percent
from minesweeper_textual.language.notices import describe_notices
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.solver.autoplay import best_start, nth_seed
from minesweeper_textual.solver.generator import lay_mines


@click.command()
@click.argument("file", type=A_FILE)
@click.option("--mines", type=int, help="The total, unless the file gives it.")
@click.option("--fragment", is_flag=True, help="It is part of a board, and no total is known.")
@format_option()
def solve(file: str, mines: int | None, fragment: bool, output: str) -> None:
    """Print the odds, the best move and its reason for a position or a screenshot."""
    from minesweeper_textual.cli.reports import step_fields
    from minesweeper_textual.cli.screenshots import sketch_in
    from minesweeper_textual.coach.findings import Findings
    from minesweeper_textual.formats.exchange import read_grid_file
    from minesweeper_textual.formats.screenshot import MAX_BYTES
    from minesweeper_textual.language.steps import in_lines, in_one_line, no_move

    if fragment and mines is not None:
        raise InputError("A fragment has no mine total: give either --fragment or --mines.")
    data = read_grid_file(file, MAX_BYTES)
    with naming(file):
        sketch = sketch_in(data, mines, output, is_fragment=fragment)
        found = Findings(sketch)
    position, risks, explanation = found.position, found.risks, found.best_move()
    covered = [cell for cell in sketch.places if position.cells[cell] >= COVERED]
    best = explanation.cell if explanation and risks[explanation.cell] < 1 else None
    reason = in_one_line(explanation) if explanation else no_move(found)

    def place(cell: Cell) -> dict[str, float | None]:
        return {**row_and_col(position.size, cell), "risk": risks.get(cell)}

    if output == "json":
        print_json(
            {
                "exact": found.exact,
                "best_move": None if best is None else place(best),
                "reason": reason,
                "cells": [place(cell) for cell in covered],
                "pattern": explanation and explanation.pattern,
                "steps": step_fields(explanation) if explanation else [],
                "position": str(sketch),
            }
        )
    elif output == "csv":
        rows = (place(cell) | {"exact": found.exact, "best": cell == best} for cell in covered)
        print_csv(("row", "col", "risk", "exact", "best"), rows)
    else:
        cells = [
            f"{whole_percent(risks[cell])}%" if cell in risks else SYMBOLS[position.cells[cell]]
            for cell in sketch.places
        ]
        click.echo(tr("Chance of a mine:") if found.exact else tr("Chance of a mine, estimated:"))
        click.echo(numbered_grid(cells, sketch.size.width, 4))
        click.echo("\n".join(in_lines(explanation)) if explanation else reason)


@click.command()
@board_options
@logic_option
@click.option("--start", metavar="ROW,COL", help="The first click. By default, the solver's own.")
@click.option("--count", type=click.IntRange(1), default=1, help="How many layouts.")
def generate(request: GameRequest, start: str | None, count: int) -> None:
    """Print layouts, with a blank line between them."""
    setup, seed = setup_and_seed(request)
    cell = best_start(setup.size, setup.mode) if start is None else _parse_start(start, setup.size)
    for index in range(count):
        layout = setup.layout or lay_mines(
            setup.size, setup.mode, cell, nth_seed(seed, index), logic=setup.logic
        )
        click.echo(f"\n{layout}" if index else layout)


@click.command()
@click.option("--count", type=int, default=12, show_default=True, help="From 1 to 1000.")
@click.option("--seed", type=A_SEED, help="The same seed gives the same puzzles.")
@format_option()
def puzzles(count: int, seed: int | None, output: str) -> None:
    """Print a Sprint's first puzzles, as a sheet with its answers at the end."""
    from minesweeper_textual.cli.puzzle_reports import print_puzzles
    from minesweeper_textual.coach.series import MOST_PUZZLES

    if not 1 <= count <= MOST_PUZZLES:
        raise InputError("The count must be from 1 to {most}.", most=MOST_PUZZLES)
    print_puzzles(secrets.randbelow(10**6) if seed is None else seed, count, output)


def setup_and_seed(request: GameRequest) -> tuple[Record, int]:
    setup, notices = request.resolve(Preferences())
    if notices:
        click.echo(describe_notices(notices), err=True)
    return setup, secrets.randbits(32) if request.seed is None else request.seed


def _parse_start(text: str, size: BoardSize) -> Cell:
    if match := re.fullmatch(r"\s*(\d{1,3})\s*[,\s]\s*(\d{1,3})\s*", text):
        row, col = map(int, match.groups())
        if 1 <= row <= size.height and 1 <= col <= size.width:
            return (row - 1) * size.width + col - 1
    raise InputError(
        "--start must be ROW,COL with a row from 1 to {height}"
        " and a column from 1 to {width}, not {text}.",
        text=excerpt(text),
        **vars(size),
    )
