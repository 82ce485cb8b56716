"""A game as the pages draw it: the steps for a canvas, and a still picture for a chat."""

from io import BytesIO
from typing import Any

from PIL import Image

from minesweeper_textual.analysis.playback import steps_of
from minesweeper_textual.art.look import EXPLODED, UNSEEN
from minesweeper_textual.art.skins import SKINS
from minesweeper_textual.art.surfaces import png_of
from minesweeper_textual.art.tiles import tile_set
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION
from minesweeper_textual.engine.record import Record
from minesweeper_textual.engine.sketch import Sketch

PICTURE_SIZE = (1200, 630)
_MARGIN, _RIM = 45, 15


def for_a_canvas(record: Record) -> dict[str, Any]:
    """Each step is its time, the cells that changed, and what each then shows."""
    steps = [
        [
            step.move.time_ms,
            step.cells,
            [
                EXPLODED if cell in step.exploded else shown
                for cell, shown in zip(step.cells, step.after, strict=True)
            ],
        ]
        for step in steps_of(record)
    ]
    return {"steps": steps, **vars(record.size)}


def picture_of_win(record: Record) -> bytes:
    cells = bytes(FLAG if shown >= COVERED else shown for shown in record.replay().cells)
    return picture_of(record.size, cells)


def picture_of_sketch(sketch: Sketch) -> bytes:
    """A fragment has its margin, or its open edges would be taken for walls."""
    position = sketch.position
    return picture_of(position.size, position.cells.replace(bytes([QUESTION]), bytes([UNSEEN])))


def picture_of(size: BoardSize, cells: bytes) -> bytes:
    skin, (width, height) = SKINS["dark"], PICTURE_SIZE
    side = min((width - 2 * _MARGIN) // size.width, (height - 2 * _MARGIN) // size.height, 96)
    tiles = [Image.open(BytesIO(png_of(each))) for each in tile_set(side=side)]
    left, top = (width - side * size.width) // 2, (height - side * size.height) // 2
    picture = Image.new("RGB", PICTURE_SIZE, skin.palette.background)
    picture.paste(skin.case, (left - _RIM, top - _RIM, width - left + _RIM, height - top + _RIM))
    for cell, shown in enumerate(cells):
        row, col = divmod(cell, size.width)
        picture.paste(tiles[shown], (left + col * side, top + row * side))
    picture.save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()
