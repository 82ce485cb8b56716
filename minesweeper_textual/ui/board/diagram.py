"""A small board to look at and not to play, as large as its room allows."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.widget import Widget

from minesweeper_textual.art.look import Mark
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.position import Position
from minesweeper_textual.ui.board.view import BoardView

RULES = Position.parse("..1###\n..1F##\n..1121\n......", 3)
"""The position on which the help explains the game."""
RULES_MARKS = {14: Mark.NUMBER, 2: Mark.NUMBER, 3: Mark.SAFE}
RULES_LETTERS = {14: "A", 2: "B"}


class Diagram(Widget):
    """It starts with the position that explains the rules."""

    def __init__(self) -> None:
        super().__init__()
        self.view = BoardView(Board.showing(RULES))
        self.view.shows_aim = False
        self.view.marks, self.view.tags = RULES_MARKS, RULES_LETTERS

    def compose(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.on_resize())

    def on_resize(self) -> None:
        if self.size:
            self.view.stand_alone_in(self.size)

    def show(self, position: Position, marks: Mapping[Cell, Mark]) -> None:
        self.view.show(Board.showing(position), 0)
        self.view.set_marks(marks)
        self.on_resize()
