"""Chooses how hard the logic of a no-guess board is."""

from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Grade, Mode
from minesweeper_textual.language.translation import later, tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.ui.screens.choice import ChoiceDialog

_CHOICES = {
    Grade.EASY: later("Easy: single numbers"),
    Grade.MEDIUM: later("Medium: pairs too"),
    Grade.HARD: later("Hard: supposing or counting"),
    None: later("Any grade, and ranked"),
}


def grade_dialog(size: BoardSize) -> ChoiceDialog[GameRequest]:
    labels = {
        GameRequest(size, Mode.NO_GUESS, logic=grade): tr(label)
        for grade, label in _CHOICES.items()
    }
    return ChoiceDialog(
        tr("No-guess by grade"), labels, tr("A board of a chosen grade is practice.")
    )
