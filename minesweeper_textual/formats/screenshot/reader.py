"""From a picture's bytes to the position that it shows."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from minesweeper_textual.engine.errors import InputError, remark
from minesweeper_textual.engine.geometry import MAX_SIDE, Cell, usual_mines
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.formats.files import too_large
from minesweeper_textual.formats.screenshot import MAX_BYTES, MAX_PIXELS
from minesweeper_textual.formats.screenshot.lattice import (
    MAX_CELLS,
    Cuts,
    Lattice,
    Seed,
    cut_sides,
    find_lattices,
    find_seeds,
    loose_ends,
    sides_of,
)
from minesweeper_textual.formats.screenshot.looks import group_tiles
from minesweeper_textual.formats.screenshot.meaning import Meaning
from minesweeper_textual.formats.screenshot.symbols import MINE

_LEAST_OBLONG_HEIGHT = 14.5
_LEAST_FRAMED_SIDE = 6
_ENOUGH = 8  # A reading of this merit ends the search.


@dataclass(frozen=True)
class Reading:
    size: tuple[int, int]
    """The width and the height, in cells."""
    cells: bytes
    """As in a Position. A doubtful cell holds the likeliest reading."""
    doubtful: frozenset[Cell]
    groups: tuple[int, ...]
    """For each cell, a number that it shares with the tiles that look like it."""
    picture: Image.Image
    """The board alone."""
    is_framed: bool = True
    """Whether the picture shows that the board ends on all four sides."""
    assumed_mines: int | None = None
    """The total that was guessed from its size, for want of any other."""


def read_screenshot(data: bytes) -> Reading:
    """Raises InputError for a bad or oversized file, a picture with no board, and a lost game."""
    # The matrices are small, so more threads would only take time from other players.
    with threadpool_limits(1):
        best = _best_reading(_decoded(data))
    if best is None:
        raise InputError(
            "No Minesweeper board was found in the picture."
            " It must show at least 4x4 cells, upright, and each at least 14 pixels across."
        )
    if any(shown == MINE and cell not in best.doubtful for cell, shown in enumerate(best.cells)):
        raise InputError(
            "The picture shows a mine, so that game is already lost."
            " If that is a hint's mark, turn hints and odds off."
        )
    return replace(best, cells=best.cells.replace(bytes([MINE]), bytes([COVERED])))


def _decoded(data: bytes) -> Image.Image:
    if len(data) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    try:
        # Pillow warns of sizes that are refused here, and of faults in metadata.
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(BytesIO(data), formats=("PNG", "JPEG"))
            if picture.width * picture.height <= MAX_PIXELS:
                ImageOps.exif_transpose(picture, in_place=True)
                return picture.convert("RGB")
    except Image.DecompressionBombError:
        pass
    except (OSError, SyntaxError, ValueError):
        raise InputError("The picture is damaged, or is not a PNG or a JPEG.") from None
    raise InputError("The picture has more than the limit of {most:,} pixels.", most=MAX_PIXELS)


def _best_reading(picture: Image.Image) -> Reading | None:
    best, place, most, seeds = None, None, 0.0, find_seeds(picture)
    for lattices in find_lattices(picture, seeds):
        for reading in (each for lattice in lattices for each in _readings(picture, lattice)):
            if (merit := _merit(reading)) > most:
                best, place, most = reading, lattices[0], merit
        if best and most >= _ENOUGH and len(best.doubtful) < most / 4:
            break
    if place and _has_another_board(picture, place, seeds):
        remark(InputError("The picture has more than one board. Crop it to choose another."))
    return best


def _has_another_board(picture: Image.Image, board: Lattice, seeds: list[Seed]) -> bool:
    """Only the clearest place elsewhere is tried, since a whole search is slow."""
    least = seeds[0].clarity / 20
    elsewhere = [it for it in seeds if it.clarity > least and not board.is_near(it.x, it.y)]
    for other, *_ in find_lattices(picture, elsewhere[:1]):
        if not board.is_near(other.xs.mean(), other.ys.mean()):
            reading = _read(picture, other)
            return reading is not None and _merit(reading) >= _ENOUGH / 2
    return False


def _readings(picture: Image.Image, lattice: Lattice) -> Iterator[Reading]:
    """An outer row may be too faint to find, and a line of text may be in step with the cells."""
    if usual_mines(*lattice.shape[::-1]) is None:
        for larger in lattice.with_one_more():
            if usual_mines(*larger.shape[::-1]) and (reading := _read(picture, larger)):
                yield reading
    for _ in range(3):
        if not (reading := _read(picture, lattice)):
            return
        yield reading
        rows, cols = lattice.shape
        at = np.arange(rows * cols).reshape(rows, cols)
        cuts = [_is_foreign(reading, set(side)) for side in (at[0], at[-1], at[:, 0], at[:, -1])]
        if not any(cuts):
            return
        top, bottom, left, right = cuts
        lattice = lattice.part(top, rows - bottom, left, cols - right)


def _is_foreign(reading: Reading, side: set[Cell]) -> bool:
    """Whether a side is doubtful, and like the rest of the board in nothing but zeros."""
    inside = {group for cell, group in enumerate(reading.groups) if cell not in side}
    is_shared = any(reading.cells[cell] > 0 and reading.groups[cell] in inside for cell in side)
    return not is_shared and len(side & reading.doubtful) >= max(3, len(side) / 5)


def _read(picture: Image.Image, lattice: Lattice) -> Reading | None:
    height, width = lattice.shape
    if min(width, height) < 4 or max(width, height) > MAX_SIDE or width * height > MAX_CELLS:
        return None
    if _is_too_small(lattice, cuts := cut_sides(picture, lattice)):
        return None
    sides = sides_of(picture, lattice)
    if sides.are_marked and sides.are_alike:  # The board scrolls.
        cuts = [(1, 1), (1, 1)]
    side = int(np.clip(lattice.pitch, 24, 48 if width * height < 1000 else 24))
    if not (groups := group_tiles(lattice.tiles(picture, side))):
        return None
    meaning, numbers = Meaning(groups, lattice.shape, cuts), np.zeros(width * height, int)
    for number, group in enumerate(groups):
        numbers[group.cells] = number
    if usual_mines(width, height) is None:  # Its lines may have faded before the board's end.
        meaning.is_doubtful |= loose_ends(picture, lattice, meaning.cells > 0)
    return Reading(
        (width, height),
        meaning.cells.tobytes(),
        frozenset(np.flatnonzero(meaning.is_doubtful).tolist()),
        tuple(numbers.tolist()),
        picture.crop(lattice.box),
        is_framed=not (np.any(cuts) or sides.are_marked),
    )


def _is_too_small(lattice: Lattice, cuts: Cuts) -> bool:
    """A shrunken board of characters loses its lines and flags, and only scraps of it are found."""
    is_oblong = abs(np.diff(lattice.xs).mean() / lattice.pitch - 1) > 0.05
    is_scrap = not np.any(cuts) and min(lattice.shape) < _LEAST_FRAMED_SIDE
    return is_scrap or bool(is_oblong and lattice.pitch < _LEAST_OBLONG_HEIGHT)


def _merit(reading: Reading) -> float:
    """How much of a game was read. A grid with no numbers is a board only at a standard size."""
    sure = [shown for cell, shown in enumerate(reading.cells) if cell not in reading.doubtful]
    if len(sure) < len(reading.cells) / 2:
        return 0
    is_usual = usual_mines(*reading.size) is not None
    if symbols := sum(0 < shown < COVERED or shown == MINE for shown in sure):
        for_size = len(sure) / 1000 + is_usual
        return symbols / (1 + len(reading.doubtful) / 10) + for_size
    return _ENOUGH if is_usual and sure == [COVERED] * len(reading.cells) else 0
