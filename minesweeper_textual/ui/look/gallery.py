"""Lets pictures travel through Textual as text: one private character for each patch they cover.

Regions, scrolling and dialogs then work on them unchanged, and the driver draws them at the end.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from minesweeper_textual.art.surfaces import document

FIRST_CODE, _CODES = 0xF0000, 0xFFFE
UNTINTED = Style(color="#fefefe")
"""Every picture's style. If it arrives changed, the picture is behind a dialog."""


@dataclass(frozen=True, eq=False)
class Picture:
    svg: str
    columns: int
    rows: int
    number: int
    """Its first patch's. The other patches follow in reading order."""
    role: str = ""
    """What a tile shows, by which our page looks up what it may draw ahead of the app."""


class Patch(NamedTuple):
    picture: Picture
    row: int
    column: int


class Gallery:
    """The pictures for one theme and one size of character cell."""

    def __init__(self, cell: tuple[int, int], ground: str, first: int = 0) -> None:
        """It numbers on from the last gallery, so that what is left of that is never misdrawn."""
        self.cell, self.ground = cell, ground
        self._style = UNTINTED + Style(bgcolor=ground)
        self.patches: dict[str, Patch] = {}
        self.next = first
        self._dimmed: dict[Picture, Picture] = {}

    @property
    def is_full(self) -> bool:
        return len(self.patches) > _CODES // 2

    def lines(
        self, columns: int, rows: int, draw: Callable[[int, int], str], role: str = ""
    ) -> list[Segment]:
        """Add a picture. ``draw`` is given its width and height in pixels."""
        width, height = columns * self.cell[0], rows * self.cell[1]
        picture = self._hang(document(draw(width, height), width, height), columns, rows, role)
        return [
            Segment("".join(character_of(picture, row, at) for at in range(columns)), self._style)
            for row in range(rows)
        ]

    def dimmed(self, picture: Picture) -> Picture:
        if picture not in self._dimmed:
            svg = picture.svg.replace(">", '><g opacity=".4">', 1).replace("</svg>", "</g></svg>")
            self._dimmed[picture] = self._hang(svg, picture.columns, picture.rows)
        return self._dimmed[picture]

    def _hang(self, svg: str, columns: int, rows: int, role: str = "") -> Picture:
        first = self.next if self.next + columns * rows <= _CODES else 0
        picture, self.next = Picture(svg, columns, rows, first, role), first + columns * rows
        for row, column in (divmod(at, columns) for at in range(columns * rows)):
            self.patches[character_of(picture, row, column)] = Patch(picture, row, column)
        return picture


def character_of(picture: Picture, row: int, column: int) -> str:
    return chr(FIRST_CODE + picture.number + row * picture.columns + column)
