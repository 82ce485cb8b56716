"""A number that changes in play: a picture, or else large where it has three rows."""

from functools import lru_cache, partial

from rich.segment import Segment
from rich.style import Style
from textual import getters
from textual.reactive import reactive
from textual.renderables.digits import Digits
from textual.strip import Strip

from minesweeper_textual.art.case import Piece
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.artist import Artist
from minesweeper_textual.ui.widgets.control import Control


@lru_cache(maxsize=8)
def _large_rows(digits: str, *, is_bold: bool) -> list[str]:
    segments = Digits(digits).render(Style(bold=is_bold))
    return "".join(each.text for each in segments if isinstance(each, Segment)).splitlines()


class Readout(Control):
    """It skips Textual's text layout, since it may change with every move."""

    app = getters.app(MinesweeperApp)
    is_framed = reactive(False)
    _parts = ("", "")

    def show_number(self, digits: str, *, before: str = "") -> None:
        """``before`` stays small."""
        if (before, digits) != self._parts:
            self._parts = (before, digits)
            self.refresh()

    def render_line(self, y: int) -> Strip:
        (before, digits), (width, height) = self._parts, self.size
        if artist := self.app.artist:
            return self._picture(artist, y)
        style = self.rich_style
        is_large = height == 3 and len(before) + Digits.get_width(digits) <= width
        if is_large and not self.app.client.ascii_only:
            text = before if y == 1 else " " * len(before)
            text += _large_rows(digits, is_bold=bool(style.bold))[y]
        else:
            text = before + digits if y == (height - 1) // 2 else ""
        side = {"right": str.rjust, "center": str.center}.get(self.styles.text_align, str.ljust)
        return Strip([Segment(side(text, width), style)]).crop(0, width)

    def digit_width(self, count: int) -> int:
        width, rows = self.size
        return rows if count * rows + 2 <= width else max(rows - 1, 1)

    def _picture(self, artist: Artist, y: int) -> Strip:
        (width, rows), digits = self.size, self._parts[1]
        draw = partial(artist.piece, is_framed=self.is_framed)
        left, right = (draw(Piece.display, 1, rows, end, "")[y] for end in (-1, 1))
        across = self.digit_width(len(digits))
        display = [left, *(draw(Piece.display, across, rows, 0, each)[y] for each in digits), right]
        rest = [draw(Piece.panel, 1, rows, 0)[y]] * (width - len(digits) * across - 2)
        return Strip(rest + display if self.styles.text_align == "right" else display + rest).crop(
            0, width
        )
