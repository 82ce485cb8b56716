"""A number that changes in play: a picture, or else large where it has three rows."""

from functools import lru_cache, partial
from typing import NamedTuple

from rich.cells import cell_len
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


class Reading(NamedTuple):
    figure: str
    displayed: str
    """The figure as the picture's display has it, in three digits or more."""
    sign: str = ""
    """It goes before the figure."""
    unit: str = ""
    """It follows the figure in place of the sign, where there is room."""


class Readout(Control):
    """It skips Textual's text layout, since it may change with every move."""

    app = getters.app(MinesweeperApp)
    is_framed = reactive(False)
    _reading = Reading("", "")

    def show_reading(self, reading: Reading) -> None:
        if reading != self._reading:
            self._reading = reading
            self.refresh()

    def render_line(self, y: int) -> Strip:
        if artist := self.app.artist:
            return self._picture(artist, y)
        (figure, _, sign, unit), (width, height), style = self._reading, self.size, self.rich_style
        across = Digits.get_width(figure)
        if height == 3 and len(sign) + across <= width and not self.app.client.ascii_only:
            large = Segment(_large_rows(figure, is_bold=bool(style.bold))[y], style)
            if unit and across + 1 + cell_len(unit) <= width:
                muted = style + Style(color=self.app.palette.muted, bold=False)
                line = Strip([large, Segment(f" {unit}" * (y == 2), muted)])
            else:
                line = Strip([Segment(sign if y == 1 else " " * len(sign), style), large])
        else:
            line = Strip([Segment((sign + figure) * (y == (height - 1) // 2), style)])
        spare = max(width - line.cell_length, 0)
        indent = {"right": spare, "center": spare // 2}.get(self.styles.text_align, 0)
        return (Strip.blank(indent, style) + line).adjust_cell_length(width, style)

    def digit_width(self, count: int) -> int:
        width, rows = self.size
        return rows if count * rows + 2 <= width else max(rows - 1, 1)

    def _picture(self, artist: Artist, y: int) -> Strip:
        (width, rows), digits = self.size, self._reading.displayed
        draw = partial(artist.piece, is_framed=self.is_framed)
        left, right = (draw(Piece.display, 1, rows, end, "")[y] for end in (-1, 1))
        across = self.digit_width(len(digits))
        display = [left, *(draw(Piece.display, across, rows, 0, each)[y] for each in digits), right]
        rest = [draw(Piece.panel, 1, rows, 0)[y]] * (width - len(digits) * across - 2)
        return Strip(rest + display if self.styles.text_align == "right" else display + rest).crop(
            0, width
        )
