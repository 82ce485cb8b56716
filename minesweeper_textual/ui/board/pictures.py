"""Draws a board in pictures."""

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from minesweeper_textual.art.case import Piece
from minesweeper_textual.art.look import Glow, Look
from minesweeper_textual.art.palettes import Palette
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.ui.board.viewport import Shape, TileSize, Viewport
from minesweeper_textual.ui.look.artist import Artist
from minesweeper_textual.ui.look.text import padded

_MOST_ROWS = 3


class PicturePainter:
    def __init__(self, artist: Artist, palette: Palette) -> None:
        self.palette, self.artist = palette, artist
        self.has_panel = False
        """Whether the counter and the clock sit on top of the frame."""
        self._lines: dict[tuple[Look, TileSize], list[list[Segment]]] = {}
        self.shapes = [each for rows in range(_MOST_ROWS, 0, -1) for each in self.shapes_of(rows)]
        self.shapes_for_a_finger = [*self.shapes_of(_MOST_ROWS + 1), *self.shapes]

    def shapes_of(self, cell_size: int) -> list[Shape]:
        """A board has its frame, unless only the smallest tiles without it will fit."""
        tile, side = (
            TileSize(self.artist.columns_for(cell_size), cell_size),
            self.artist.columns_for(1),
        )
        return [Shape(tile, 1, side), *[Shape(tile)] * (cell_size == 1)]

    def lines(self, look: Look, size: TileSize) -> list[list[Segment]]:
        if (lines := self._lines.get((look, size))) is None:
            drawn = self.artist.tile(look._replace(is_odd=False), *size)
            lines = self._lines[look, size] = [[each] for each in drawn]
        return lines

    def edge(self, view: Viewport, *, is_top: bool) -> list[Segment]:
        down, length = -1 if is_top else 1, view.columns * view.tile.width
        has_more = view.top if is_top else view.top + view.rows < view.board_size.height
        thumb = range(0) if is_top else view.thumb_across
        signs = (
            "arrow" if has_more and x == length // 2 else "thumb" * (x in thumb)
            for x in range(length)
        )
        left, right = (self._frame(view.side, across, down) for across in (-1, 1))
        return [left, *(self._frame(1, 0, down, sign) for sign in signs), right]

    def sides(self, view: Viewport, y: int) -> tuple[Segment, Segment]:
        is_middle = y == view.rows * view.tile.height // 2
        has_more = view.left + view.columns < view.board_size.width
        left = "arrow" * (is_middle and view.left > 0)
        right = "arrow" if is_middle and has_more else "thumb" * (y in view.thumb_down)
        return self._frame(view.side, -1, 0, left), self._frame(view.side, 1, 0, right)

    def veiled(self, view: Viewport, y: int, words: str) -> list[Segment]:
        """Faded tiles, all covered, behind a label."""
        faded = Look(COVERED, glow=Glow(self.artist.skin.grout, 0.7))
        tiles = Strip(self.lines(faded, view.tile)[y % view.tile.height] * view.columns)
        from_middle = abs(y - (view.rows * view.tile.height - 1) // 2)
        if from_middle > 1:
            return list(tiles)
        width = min(cell_len(words) + 4, tiles.cell_length)
        start = (tiles.cell_length - width) // 2
        style = Style(color=self.palette.text, bgcolor=self.palette.background, bold=True)
        label = Segment(padded("" if from_middle else words, width, "centre"), style)
        return [*tiles.crop(0, start), label, *tiles.crop(start + width)]

    def _frame(self, columns: int, across: int, down: int, sign: str = "") -> Segment:
        has_panel = self.has_panel and down < 0
        return self.artist.piece(
            Piece.frame, columns, 1, across, down, has_panel=has_panel, sign=sign
        )[0]
