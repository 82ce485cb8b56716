"""Draws a theme's pictures on first use, and hands them out as lines of text."""

from collections.abc import Callable
from functools import cache, partial

from rich.segment import Segment

from minesweeper_textual.art import tiles
from minesweeper_textual.art.case import Piece
from minesweeper_textual.art.look import Look
from minesweeper_textual.art.skins import Skin
from minesweeper_textual.ui.look.gallery import Gallery


class Artist:
    def __init__(self, gallery: Gallery, skin: Skin, *, is_animated: bool) -> None:
        self.gallery, self.skin, self.is_animated = gallery, skin, is_animated
        self.tile, self.piece = cache(self._tile), cache(self._piece)
        self.drawing = cache(self._drawing)

    def columns_for(self, rows: int) -> int:
        """The width that comes nearest to a square."""
        width, height = self.gallery.cell
        return max(round(rows * height / width), 1)

    def _tile(self, look: Look, columns: int, rows: int) -> list[Segment]:
        return self.gallery.lines(
            columns, rows, partial(tiles.tile, look, self.skin), str(look.shown)
        )

    def _drawing(self, svg: str, columns: int, rows: int) -> list[Segment]:
        return self.gallery.lines(columns, rows, lambda *_: svg)

    def _piece(
        self, part: Callable[..., str], columns: int, rows: int, *which: object, **how: object
    ) -> list[Segment]:
        """``part`` is a method of ``Piece``, and gets the other arguments."""

        def draw(width: int, height: int) -> str:
            return part(Piece(self.skin, width, height, self.gallery.cell[1]), *which, **how)

        return self.gallery.lines(columns, rows, draw)
