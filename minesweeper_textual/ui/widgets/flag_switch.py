"""On a touch screen, the large switch between opening and flagging."""

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.widgets.action_bar import Chosen


class FlagSwitch(Widget):
    """A tap anywhere on it turns it over, so that a thumb need not aim."""

    ALLOW_SELECT = False
    _is_on = False

    def show(self, *, is_on: bool, is_of_use: bool) -> None:
        self.display = is_of_use
        if is_on != self._is_on:
            self._is_on = is_on
            self.refresh()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 3

    def render(self) -> Content:
        width, lines = self.size.width // 2, [Content()] * 3
        for label, is_lit in ((tr("Open"), not self._is_on), ("⚑ " + tr("Flag"), self._is_on)):
            style = "bold $background on $accent" if is_lit else "$foreground on $key-face"
            for y, text in enumerate(("", f"▶ {label} ◀" if is_lit else label, "")):
                lines[y] += Content.styled(padded(text, width, "centre"), style)
        return Content("\n").join(lines)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1:
            self.post_message(Chosen("flag_mode"))
