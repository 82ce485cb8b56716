"""Asks for one line of text."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from textual.widget import Widget
from textual.widgets import Input

from minesweeper_textual.language.translation import tr
from minesweeper_textual.names import GUEST_MARK
from minesweeper_textual.play.account import Account
from minesweeper_textual.ui.screens.dialog import Dialog, text
from minesweeper_textual.ui.widgets.background import BackgroundJob

T = TypeVar("T")


class PromptDialog(Dialog[T]):
    """``accept`` runs off the UI thread, and may refuse the line with an error."""

    def __init__(self, title: str, prompt: str, accept: Callable[[str], T], value: str = ""):
        super().__init__(title, submit=tr("OK"), close=tr("Cancel"))
        self._prompt = text(prompt)
        self._accept = accept
        self._input = Input(value, compact=True, max_length=20_000)
        self._input.cursor_blink = False
        self._accepting = BackgroundJob(self)

    def body(self) -> Iterable[Widget]:
        yield from (self._prompt, self._input, self.fault)

    def action_submit(self) -> None:
        typed = self._input.value
        if not self._accepting.is_busy:
            self._accepting.run(lambda: self._accept(typed), self.accepted)

    def accepted(self, answer: T) -> None:
        self.finish(answer)


def name_dialog(account: Account, prompt: str = "") -> Dialog[None]:
    def rename(typed: str) -> None:
        if not shown or typed != shown:  # or Enter alone could undo a rename made meanwhile
            account.rename(typed)

    shown = (account.name or "").removeprefix(GUEST_MARK)
    prompt = prompt or tr("Your name on the leaderboard:")
    return PromptDialog(tr("Name"), prompt, rename, shown or account.offered_name)
