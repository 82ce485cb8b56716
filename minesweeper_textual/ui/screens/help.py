"""Help: the rules in a few lines, and the keys as they are bound now."""

from collections.abc import Iterable

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from minesweeper_textual.ui.keymap import COMMANDS, Scope
from minesweeper_textual.ui.screens.dialog import Dialog, text

_INTRODUCTIONS = {
    Scope.GAME: (
        "Open every cell that is not a mine. A number counts the mines in the eight cells around"
        " it. Flag the mines you find; once a number has all its flags, chord it to open"
        " the rest.\n"
        "Left click opens, or chords a number. Right click or Ctrl+click flags, as does any click"
        " in flag mode. Middle, or left and right together, chords."
    ),
    Scope.PUZZLE: "The position just before a mistake. Open any cell that is provably safe.",
    Scope.REVIEW: (
        "The board shows what the player could see, with the cursor on the move they made next."
        " On the timeline, ! is a mistake, ? a forced guess and ~ a long think. Drag it to seek."
    ),
    Scope.LEADERBOARD: (
        "Ranked games are wins on a fresh random board, with no help, and not by the first click"
        " alone. 3BV is the fewest left clicks that clear a board, and efficiency is 3BV per click."
    ),
    Scope.HISTORY: "Every game that you have ended or imported. Enter reviews one.",
    Scope.PROGRESS: "Your games on one board, without practice. Long runs are averaged.",
}


class HelpDialog(Dialog[None]):
    def __init__(self, scope: Scope) -> None:
        super().__init__("Help", close="Close")
        self._scope = scope

    def body(self) -> Iterable[Widget]:
        keymap = self.app.keymap
        entries = [
            Content.assemble((f"{keymap.names(each.id):<14} ", "bold $accent"), each.label)
            for each in COMMANDS.values()
            if self._scope in each.scope
        ]
        half = -(-len(entries) // 2) if self.app.size.width >= 78 else len(entries)
        rows = [
            left.truncate(38, pad=True) + right if right else left
            for left, right in zip(entries[:half], entries[half:] + [None] * half, strict=False)
        ]
        yield VerticalScroll(
            text(_INTRODUCTIONS[self._scope], "introduction"), Static(Content("\n").join(rows))
        )

    def take_key(self, key: str) -> bool:
        if key == "enter" or key in self.app.keymap.keys("help"):
            key = "escape"
        return super().take_key(key)
