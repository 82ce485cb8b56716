"""The marks of a chart, in pixels. Its words are left to the terminal."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from minesweeper_textual.art.palettes import Palette, mixed
from minesweeper_textual.art.shapes import stroke
from minesweeper_textual.art.surfaces import Box, rectangle

Point = tuple[float, float]


class Marks(NamedTuple):
    points: Sequence[Point]
    colour: str
    width: float
    is_joined: bool


def chart_part(window: Box, grid: Iterable[int], marks: Iterable[Marks], palette: Palette) -> str:
    """Only what shows in the window, so that a part that has not changed is the same picture."""
    rule = mixed(palette.panel, palette.muted, 0.22)
    drawing = rectangle(window, palette.panel)
    drawing += "".join(rectangle(window._replace(top=y, bottom=y + 1), rule) for y in grid)
    for points, colour, width, is_joined in marks:
        pairs = pairwise(points) if is_joined else zip(points, points, strict=True)
        path = "".join(
            f"M{x:g} {y:g}L{to_x:g} {to_y:g}"
            for (x, y), (to_x, to_y) in pairs
            if to_x + width >= window.left and x - width <= window.right
        )
        drawing += stroke(path, colour, width) if path else ""
    return f'<g transform="translate({-window.left} {-window.top})">{drawing}</g>'
