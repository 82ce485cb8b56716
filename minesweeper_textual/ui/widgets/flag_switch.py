"""On a touch screen, the large switch between opening and flagging."""

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.widgets.control import Control


class FlagSwitch(Control):
    is_on = reactive(False)

    def __init__(self) -> None:
        super().__init__("flag_mode")

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 4  # Its last row parts it from the keys below.

    def on_click(self, event: events.Click) -> None:
        if (event.x >= self.size.width // 2) == self.is_on:  # the half that is lit already
            event.prevent_default()

    def render(self) -> Content:
        width, lines = self.size.width // 2, [Content()] * 3
        for label, is_lit in ((tr("Open"), not self.is_on), ("⚑ " + tr("Flag"), self.is_on)):
            style = "bold $background on $accent" if is_lit else "$foreground on $key-face"
            for y, text in enumerate(("", f"▶ {label} ◀" if is_lit else label, "")):
                lines[y] += Content.styled(padded(text, width, "centre"), style)
        return Content("\n").join(lines)
