"""Chooses how hard the logic of a no-guess board is."""

from collections.abc import Iterable

from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Grade, Mode
from minesweeper_textual.language.translation import later, tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.ui.dialogs.base import Dialog, text

_CHOICES = {
    Grade.EASY: later("Easy: single numbers"),
    Grade.MEDIUM: later("Medium: pairs too"),
    Grade.HARD: later("Hard: supposing or counting"),
    None: later("Any grade, and ranked"),
}


class GradeDialog(Dialog[GameRequest]):
    def __init__(self, size: BoardSize) -> None:
        super().__init__(tr("No-guess by grade"), close=tr("Cancel"))
        self._board_size = size

    def body(self) -> Iterable[Widget]:
        yield text(tr("A board of a chosen grade is practice."), "introduction")
        rows = (Option(self.for_a_finger(Content(tr(label)))) for label in _CHOICES.values())
        yield OptionList(*rows, compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        grade = list(_CHOICES)[event.option_index]
        self.finish(GameRequest(self._board_size, Mode.NO_GUESS, logic=grade))
