"""Text that runs a command when it is clicked."""

from textual import events

from minesweeper_textual.ui.input.messages import Chosen
from minesweeper_textual.ui.widgets.line import Line


class Control(Line):
    def __init__(self, command: str, *, name: str = "") -> None:
        super().__init__(name=name)
        self._command = command

    def on_click(self, event: events.Click) -> None:
        if event.button == 1:
            self.post_message(Chosen(self._command))
