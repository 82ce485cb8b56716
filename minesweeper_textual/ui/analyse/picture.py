"""The screenshot that a position was read from, for where pictures can be shown."""

from base64 import b64encode
from io import BytesIO
from typing import TYPE_CHECKING

from rich.segment import Segment
from textual import getters
from textual.strip import Strip
from textual.widget import Widget

from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.artist import Artist

if TYPE_CHECKING:
    from PIL.Image import Image

_PART_COLUMNS, _PART_ROWS = 24, 4
"""kitty's placeholders number only so many columns, and sixel draws a part again for each row."""


class PictureView(Widget):
    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__()
        self._picture: Image | None = None
        self._drawn_for: object = None
        self._rows: list[list[Segment]] = []

    def show(self, picture: "Image | None") -> None:
        if picture is not self._picture:
            self._picture, self._drawn_for = picture, None
            self.refresh()

    def render_line(self, y: int) -> Strip:
        artist, (width, height) = self.app.artist, self.size
        if self._drawn_for != (artist, self.size):
            self._drawn_for = artist, self.size
            self._rows = self._draw(self._picture, artist) if artist and self._picture else []
        row = y - (height - len(self._rows)) // 2
        strip = Strip(self._rows[row] if row in range(len(self._rows)) else [])
        margin = Strip.blank((width - strip.cell_length) // 2, self.rich_style)
        return (margin + strip).adjust_cell_length(width, self.rich_style)

    def _draw(self, picture: "Image", artist: Artist) -> list[list[Segment]]:
        across, down = artist.gallery.cell
        room = self.size.width * across, self.size.height * down
        scale = min(room[0] / picture.width, room[1] / picture.height)
        columns = max(int(picture.width * scale / across), 1)
        rows = max(int(picture.height * scale / down), 1)
        fitted = picture.convert("RGB").resize((columns * across, rows * down))
        lines: list[list[Segment]] = []
        for top in range(0, rows, _PART_ROWS):
            parts, bottom = [], min(top + _PART_ROWS, rows)
            for left in range(0, columns, _PART_COLUMNS):
                right = min(left + _PART_COLUMNS, columns)
                part = fitted.crop((left * across, top * down, right * across, bottom * down))
                parts.append(artist.drawing(_as_svg(part), right - left, bottom - top))
            lines += map(list, zip(*parts, strict=True))
        return lines


def _as_svg(part: "Image") -> str:
    part.save(file := BytesIO(), "JPEG", quality=88, subsampling=0)
    source = f"data:image/jpeg;base64,{b64encode(file.getvalue()).decode()}"
    return f'<image width="{part.width}" height="{part.height}" href="{source}"/>'
