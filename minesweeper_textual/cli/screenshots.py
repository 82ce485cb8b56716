"""What ``solve`` is given. For a screenshot it says what was read, and refuses what is doubtful."""

import click

from minesweeper_textual.cli.output import numbered_grid
from minesweeper_textual.engine.errors import InputError, remark
from minesweeper_textual.engine.position import SYMBOLS, Position
from minesweeper_textual.engine.sketch import Edges, Sketch
from minesweeper_textual.formats.positions import position_text, read_given, states_a_total
from minesweeper_textual.formats.screenshot import is_picture
from minesweeper_textual.language.translation import tr

_MOST_CELLS_NAMED = 20


def sketch_in(data: bytes, mines: int | None, output: str, *, is_fragment: bool) -> Sketch:
    if not is_picture(data):
        return _typed(position_text(data), mines, is_fragment=is_fragment)
    sketch = _read_aloud(data, mines, output)
    if is_fragment:
        return sketch.without_total(Edges.ALL)
    if sketch.is_fragment and sketch.open_edges is not Edges.NONE:
        remark(
            InputError(
                "This may be only part of a board, so it is solved as a fragment."
                " If it is a whole one, give its total with --mines."
            )
        )
    elif mines is None and not sketch.is_fragment:
        remark(
            InputError(
                "The mine total is taken to be {mines}, as is usual for {width}x{height}."
                " If it is not, give --mines.",
                **vars(sketch.size),
            )
        )
    return sketch


def _typed(text: str, mines: int | None, *, is_fragment: bool) -> Sketch:
    if is_fragment:
        return Sketch.parse_fragment(text)
    if mines is None and not states_a_total(text):
        Sketch.parse_fragment(text)  # A fault in the grid comes first.
        raise InputError(
            "Give the mine total, with --mines or a first line such as 9x9x10."
            " If this is only part of a board, give --fragment."
        )
    return Sketch.of(Position.parse(text, mines))


def _read_aloud(data: bytes, mines: int | None, output: str) -> Sketch:
    sketch, reading = read_given(data, mines)
    assert reading
    width, symbols = reading.size[0], "".join(SYMBOLS[shown] for shown in reading.cells)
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
    return sketch
