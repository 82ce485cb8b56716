"""Reads a position from whatever it comes in: a grid, a code, a link or a screenshot."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from minesweeper_textual.engine.errors import InputError, hearing_remarks, remark
from minesweeper_textual.engine.geometry import BoardSize, usual_mines
from minesweeper_textual.engine.grid_lines import without_fence
from minesweeper_textual.engine.position import COVERED, Position, read_position
from minesweeper_textual.engine.sketch import Edges, Sketch
from minesweeper_textual.formats.files import MAX_TEXT_BYTES, decode_text, too_large
from minesweeper_textual.formats.position_code import decode_position_code, is_position_code
from minesweeper_textual.formats.rawvf import is_rawvf
from minesweeper_textual.formats.screenshot import is_picture
from minesweeper_textual.solver.knowledge import ContradictionError
from minesweeper_textual.solver.odds import Odds

if TYPE_CHECKING:
    from minesweeper_textual.formats.screenshot.reader import Reading


_LARGEST_PICTURE_SHOWN = (1600, 1600)
_OTHER_PICTURE = re.compile(
    rb"(?s)GIF8[79]a|RIFF....WEBP|BM....\0{4}|II\*\0|MM\0\*|....ftyp(hei|avi)"
)


class GivenPosition(NamedTuple):
    sketch: Sketch
    reading: "Reading | None" = None
    """How it was read, if it came in a picture."""


def read_given(data: bytes, mines: int | None = None) -> GivenPosition:
    """With no total from any source it is a fragment, since it may have been cropped."""
    if is_picture(data):
        return _read_picture(data, mines)
    if is_position_code(bare := without_fence(text := position_text(data))):
        sketch = decode_position_code(bare)
        return GivenPosition(sketch if mines is None else sketch.with_total(mines))
    if mines is None and not states_a_total(text):
        return GivenPosition(Sketch.parse_fragment(text))
    return GivenPosition(Sketch.of(Position.parse(text, mines)))


def _read_picture(data: bytes, mines: int | None) -> GivenPosition:
    from minesweeper_textual.formats.screenshot.reader import read_screenshot

    reading = read_screenshot(data)
    reading.picture.thumbnail(_LARGEST_PICTURE_SHOWN)
    seen = Sketch.of(Position(BoardSize(*reading.size, 0), reading.cells))
    if mines is not None:
        if not reading.is_framed:
            remark(InputError("The picture may show only part of the board, but is taken as all."))
        return GivenPosition(seen.with_total(mines), reading)
    usual = usual_mines(*reading.size)
    if not (usual and reading.is_framed):  # A crop may be of a standard size by chance.
        return GivenPosition(seen.without_total(Edges.ALL), reading)
    sketch = seen.with_total(usual)
    try:
        Odds.of(sketch.position)
    except ContradictionError as error:
        if error.cell is None and not reading.doubtful:  # Only the total is at fault.
            remark(unfit_total(usual))
            sketch = seen.without_total(Edges.NONE)
    return GivenPosition(sketch, replace(reading, assumed_mines=usual))


def unfit_total(mines: int) -> InputError:
    return InputError("The usual total of {mines} does not fit this board.", mines=mines)


def position_text(data: bytes) -> str:
    """The text of what is not a picture that can be read."""
    if _OTHER_PICTURE.match(data):
        raise InputError("That kind of picture cannot be read. Save it as a PNG or a JPEG.")
    if is_rawvf(data):
        raise InputError("That is a replay. Open it with minesweeper review.")
    if len(data) > MAX_TEXT_BYTES:
        raise too_large(MAX_TEXT_BYTES)
    return decode_text(data)


def states_a_total(text: str) -> bool:
    with suppress(InputError), hearing_remarks(lambda _: None):
        return read_position(text).stated_mines is not None
    return False


def refuse_position_code(text: str) -> None:
    """For wherever a layout or a replay is wanted."""
    if is_position_code(text):
        raise _pointing_to_analysis(InputError("That is a position code, which holds no mines."))


@contextmanager
def pointing_positions_to_analysis(data: bytes) -> Iterator[None]:
    """If the data is refused, and is a position, the error says where that can be opened."""
    try:
        yield
    except InputError as error:
        if is_picture(data):
            cause = InputError("That is a picture, which holds no mines.")
            raise _pointing_to_analysis(cause) from None
        if _is_position(data):
            raise _pointing_to_analysis(error) from None
        raise


def _is_position(data: bytes) -> bool:
    with suppress(InputError), hearing_remarks(lambda _: None):
        return max(read_given(data).sketch.cells) >= COVERED
    return False


def _pointing_to_analysis(cause: InputError) -> InputError:
    return InputError(
        "{cause} To study a position, use minesweeper analyse, or Analyse under Puzzles.",
        cause=cause,
    )
