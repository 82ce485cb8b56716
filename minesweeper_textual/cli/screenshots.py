"""A screenshot given to ``solve``: says what was read, and refuses what is doubtful."""

import click

from minesweeper_textual.cli.output import numbered_grid
from minesweeper_textual.engine.errors import InputError, remark
from minesweeper_textual.engine.grid_text import write_grid
from minesweeper_textual.engine.position import SYMBOLS
from minesweeper_textual.formats.exchange import read_grid_file
from minesweeper_textual.formats.files import MAX_TEXT_BYTES, decode_text, naming, too_large
from minesweeper_textual.formats.screenshot import MAX_BYTES, is_picture
from minesweeper_textual.language.translation import tr

_MOST_CELLS_NAMED = 20


def grid_text(file: str, output: str, *, needs_total: bool) -> str:
    """A text file's contents, or the grid that a screenshot shows."""
    data = read_grid_file(file, MAX_BYTES)
    with naming(file):
        if is_picture(data):
            return _read_aloud(data, output, needs_total=needs_total)
        if len(data) > MAX_TEXT_BYTES:
            raise too_large(MAX_TEXT_BYTES)
        return decode_text(data)


def _read_aloud(data: bytes, output: str, *, needs_total: bool) -> str:
    from minesweeper_textual.formats.screenshot.reader import read_screenshot

    reading = read_screenshot(data)
    (width, height), symbols = reading.size, "".join(SYMBOLS[shown] for shown in reading.cells)
    grid = numbered_grid(symbols, width, len(str(width)))
    click.echo(f"{tr('Read from the picture:')}\n{grid}\n", err=output != "table")
    if reading.doubtful:
        places = [f"{cell // width + 1},{cell % width + 1}" for cell in sorted(reading.doubtful)]
        raise InputError(
            "These cells could not be read for certain (row,column): {cells}."
            " Open the picture with `minesweeper analyse` to check and correct them.",
            cells=" ".join(places[:_MOST_CELLS_NAMED])
            + (f" (+{more})" if (more := len(places[_MOST_CELLS_NAMED:])) else ""),
        )
    if not needs_total:
        return write_grid(symbols, width)
    facts = {"width": width, "height": height, "mines": reading.usual_mines}
    if reading.usual_mines is None:
        raise InputError(
            "The mine total is not read from a picture, and {width}x{height} is not a standard"
            " size. Give it with --mines.",
            **facts,
        )
    remark(
        InputError(
            "The mine total is taken to be {mines}, as is usual for {width}x{height}."
            " If it is not, give --mines.",
            **facts,
        )
    )
    return f"{width}x{height}x{reading.usual_mines}\n{write_grid(symbols, width)}"
