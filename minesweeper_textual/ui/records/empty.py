"""What stands in for a list or a chart that has nothing to show."""

from textual.containers import HorizontalGroup, Vertical

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import CommandButton


class Empty(Vertical):
    def __init__(self) -> None:
        self._words = Line(grows=True)
        labels = {"play_board": tr("Play a game"), "clear_filters": tr("Clear the filters")}
        labels["sprint"] = tr("Run a Sprint")
        self._buttons = {
            command: CommandButton(command, label, is_primary=True)
            for command, label in labels.items()
        }
        super().__init__(self._words, HorizontalGroup(*self._buttons.values(), classes="buttons"))
        self.show(tr("Reading the games…"))

    def show(self, words: str, remedy: str = "") -> None:
        """The ``remedy`` is the command that would fill the screen, and gets a button."""
        self._words.show(words)
        for command, button in self._buttons.items():
            button.display = command == remedy
