"""The screenshot that a position was read from, for where pictures can be shown."""

from base64 import b64encode
from io import BytesIO
from typing import TYPE_CHECKING

from rich.segment import Segment
from textual import getters
from textual.strip import Strip
from textual.widget import Widget

from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.artist import Artist

if TYPE_CHECKING:
    from PIL.Image import Image

    from minesweeper_textual.formats.screenshot.reader import Reading

_PART_COLUMNS, _PART_ROWS = 24, 4
"""kitty's placeholders number only so many columns, and sixel draws a part again for each row."""
_RING_PIXELS = 3


class PictureView(Widget):
    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__()
        self._reading: Reading | None = None
        self._ringed: Cell | None = None
        self._drawn_for: object = None
        self._rows: list[list[Segment]] = []

    def show(self, reading: "Reading | None", ringed: Cell | None) -> None:
        """The ``ringed`` cell is the one that the player is asked about, or the answer."""
        if reading is not self._reading or ringed != self._ringed:
            self._reading, self._ringed, self._drawn_for = reading, ringed, None
            self.refresh()

    def render_line(self, y: int) -> Strip:
        artist, (width, height) = self.app.artist, self.size
        if self._drawn_for != (artist, self.size):
            self._drawn_for = artist, self.size
            self._rows = self._draw(self._reading, artist) if artist and self._reading else []
        row = y - (height - len(self._rows)) // 2
        strip = Strip(self._rows[row] if row in range(len(self._rows)) else [])
        margin = Strip.blank((width - strip.cell_length) // 2, self.rich_style)
        return (margin + strip).adjust_cell_length(width, self.rich_style)

    def _draw(self, reading: "Reading", artist: Artist) -> list[list[Segment]]:
        picture, (across, down) = reading.picture, artist.gallery.cell
        room = self.size.width * across, self.size.height * down
        scale = min(room[0] / picture.width, room[1] / picture.height)
        columns = max(int(picture.width * scale / across), 1)
        rows = max(int(picture.height * scale / down), 1)
        fitted = picture.resize((columns * across, rows * down), reducing_gap=2)
        if self._ringed is not None:
            _ring(fitted, reading.size, self._ringed)
        lines: list[list[Segment]] = []
        for top in range(0, rows, _PART_ROWS):
            parts, bottom = [], min(top + _PART_ROWS, rows)
            for left in range(0, columns, _PART_COLUMNS):
                right = min(left + _PART_COLUMNS, columns)
                part = fitted.crop((left * across, top * down, right * across, bottom * down))
                parts.append(artist.drawing(_as_svg(part), right - left, bottom - top))
            lines += map(list, zip(*parts, strict=True))
        return lines


def _ring(picture: "Image", size: tuple[int, int], cell: Cell) -> None:
    """It lies outside the cell, so that it hides nothing of it."""
    from PIL import ImageDraw

    row, col = divmod(cell, size[0])
    across, down = picture.width / size[0], picture.height / size[1]
    for colour, reach in (("black", _RING_PIXELS + 1), ("yellow", _RING_PIXELS)):
        left, top = col * across - reach, row * down - reach
        box = (left, top, left + across + 2 * reach, top + down + 2 * reach)
        ImageDraw.Draw(picture).rectangle(box, outline=colour, width=reach)


def _as_svg(part: "Image") -> str:
    part.save(file := BytesIO(), "JPEG", quality=88, subsampling=0)
    source = f"data:image/jpeg;base64,{b64encode(file.getvalue()).decode()}"
    return f'<image width="{part.width}" height="{part.height}" href="{source}"/>'
