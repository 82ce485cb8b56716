"""Asks yes or no."""

from collections.abc import Callable, Iterable

from textual import events
from textual.widget import Widget

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.input.keymap import latin_key
from minesweeper_textual.ui.screens.dialog import Dialog, text


class ConfirmDialog(Dialog[bool]):
    """It asks before something that cannot be taken back, so Enter or Space alone says no."""

    AUTO_FOCUS = "Button.-primary"

    def __init__(self, title: str, question: str) -> None:
        yes, no = (
            (tr("Yes"), tr("No")) if self.app.client.is_touch else (tr("Yes (y)"), tr("No (n)"))
        )
        super().__init__(title, accept=yes, close=no)
        self._question, self.primary = question, "close"

    def body(self) -> Iterable[Widget]:
        yield text(self._question)

    def on_key(self, event: events.Key) -> None:
        if (answer := latin_key(event.key).lower()) in ("y", "n"):
            event.stop()
            self.finish(answer == "y")

    def action_accept(self) -> None:
        self.finish(True)


def confirm(app: MinesweeperApp, title: str, question: str, deed: Callable[[], object]) -> None:
    def answered(is_sure: bool | None) -> None:
        if is_sure:
            deed()

    app.push_screen(ConfirmDialog(title, question), answered)
