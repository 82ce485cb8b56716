"""A number that changes in play: large where it has three rows, and otherwise plain."""

from rich.segment import Segment
from textual import getters
from textual.strip import Strip

from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.glyphs import large_number
from minesweeper_textual.ui.widgets.control import Control


class Readout(Control):
    """It skips Textual's text layout, since it may change with every move."""

    app = getters.app(MinesweeperApp)
    _parts = ("", "", "")

    def show_number(self, digits: str, *, before: str = "", after: str = "") -> None:
        """``before`` and ``after`` stay small."""
        if (before, digits, after) != self._parts:
            self._parts = (before, digits, after)
            self.refresh()

    def render_line(self, y: int) -> Strip:
        (before, digits, after), (width, height) = self._parts, self.size
        is_large = height == 3 and len(before + after) + 3 * len(digits) <= width
        if is_large and not self.app.client.ascii_only:
            text = before if y == 1 else " " * len(before)
            text += large_number(digits, y) + (after if y == 2 else " " * len(after))
        else:
            text = before + digits + after if y == (height - 1) // 2 else ""
        side = str.rjust if self.styles.text_align == "right" else str.ljust
        return Strip([Segment(side(text, width), self.rich_style)]).crop(0, width)
