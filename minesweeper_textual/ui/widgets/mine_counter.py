"""How many mines have no flag yet. A click switches flag mode."""

from rich.segment import Segment
from textual.strip import Strip

from minesweeper_textual.ui.widgets.control import Control


class MineCounter(Control):
    def __init__(self) -> None:
        super().__init__("flag_mode")

    def show_count(self, mines_left: int) -> None:
        self.show(f"⚑ {mines_left:03}")

    def render_line(self, y: int) -> Strip:
        """It changes with every flag, so it skips Textual's text layout."""
        width = self.size.width
        return Strip([Segment(self.text.plain.center(width), self.rich_style)]).crop(0, width)
