"""The three modes, side by side."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.language.labels import mode_line, mode_title
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.screens.dialog import Dialog, text
from minesweeper_textual.ui.widgets.panel import Panel


class ModeDialog(Dialog[Mode]):
    def __init__(self, chosen: Mode) -> None:
        super().__init__(tr("Mode"), close=tr("Cancel"))
        self._chosen = chosen
        self.AUTO_FOCUS = ".chosen Button"  # type: ignore[misc]

    def body(self) -> Iterable[Widget]:
        yield Container(*map(self._card, Mode), classes="modes")

    def action_choose(self, mode: str) -> None:
        self.finish(Mode(mode))

    def _card(self, mode: Mode) -> Panel:
        is_chosen = mode is self._chosen
        button = self.button(f"choose('{mode}')", tr("Keep") if is_chosen else tr("Choose"))
        return Panel(mode_title(mode), text(mode_line(mode)), button, classes="chosen" * is_chosen)
