"""A ring of colour that spreads over the board from one cell, to mark the end of a game."""

from dataclasses import dataclass
from math import dist

from minesweeper_textual.art.look import Glow
from minesweeper_textual.ui.board.viewport import Viewport

FRAME_SECONDS = 1 / 25
SECONDS = 0.7
_STRENGTHS = (0.3, 0.55, 0.7, 0.45, 0.2)


@dataclass(frozen=True)
class Ripple:
    origin: int
    colour: str
    began: float
    rings: int = 1

    def glows(self, viewport: Viewport, moment: float) -> dict[int, Glow]:
        """For the cells in sight that a ring is passing. It is gone after ``SECONDS``."""
        width, progress = viewport.board_size.width, (moment - self.began) / SECONDS
        origin = divmod(self.origin, width)
        rows = range(viewport.top, viewport.top + viewport.rows)
        cols = range(viewport.left, viewport.left + viewport.columns)
        reach = max(
            dist(origin, (row, col)) for row in (rows[0], rows[-1]) for col in (cols[0], cols[-1])
        )
        band = max(reach / 14, 0.7)
        bands = [Glow(self.colour, strength) for strength in (*_STRENGTHS, 0, 0)] * self.rings
        front = progress * (reach + band * len(bands))
        return {
            row * width + col: bands[int(behind)]
            for row in rows
            for col in cols
            if 0 <= (behind := (front - dist(origin, (row, col))) / band) < len(bands)
        }
