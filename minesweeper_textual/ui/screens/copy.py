"""Copies text. No terminal says whether it did, so the text is shown to be selected too."""

from collections.abc import Iterable

from textual.widget import Widget

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.screens.dialog import Dialog, text


def copy_and_show(app: MinesweeperApp, words: str) -> None:
    app.copy_to_clipboard(words)
    if not app.client.is_own_page:  # Our page knows whether it worked, and says so itself.
        app.push_screen(CopyDialog(words))


def copy_in_dialog(dialog: Dialog[None], words: str) -> None:
    """For words that the dialog shows already."""
    dialog.app.copy_to_clipboard(words)
    if not dialog.app.client.is_own_page:
        dialog.show_news(_advice())


def _advice() -> str:
    return tr("Asked the terminal to copy. If nothing pastes, select it with Shift held.")


class CopyDialog(Dialog[None]):
    """It has no sides, which a selection of more than one row would take in."""

    def __init__(self, words: str) -> None:
        super().__init__(tr("Copy"), close=tr("Close"))
        self._words = words

    def body(self) -> Iterable[Widget]:
        yield from (text(_advice()), text(self._words, "link"))
