"""A board under a heading, on which an explanation can be walked through."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.ui.board.arrangement import Surroundings
from minesweeper_textual.ui.board.panel import BoardPanel, commands_beside_board
from minesweeper_textual.ui.board.walkthrough import Walkthrough
from minesweeper_textual.ui.input.commands import Scope, bindings
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line


class CoachedScreen(BaseScreen):
    SCOPE = Scope.PUZZLE
    BINDINGS: ClassVar[list[BindingType]] = bindings(commands_beside_board(SCOPE))
    panel: BoardPanel

    def __init__(self) -> None:
        super().__init__()
        self.heading = Line(name="summary", grows=True)
        rows = 6 if self.app.is_touch else 3
        around = Surroundings(top=[self.heading], message_rows=rows, bottom=[self.key_bar])
        self.panel = BoardPanel(Board(BoardSize(9, 9, 0)), self.SCOPE, around)
        self.thinking = BackgroundJob(self, self.show_error)
        self.walkthrough: Walkthrough | None = None

    def compose(self) -> ComposeResult:
        yield self.panel

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Its kinds share one set of keys, and each has actions for only some."""
        return hasattr(self, f"action_{action}")

    def action_next_step(self) -> None:
        self._turn(1)

    def action_previous_step(self) -> None:
        self._turn(-1)

    def action_lesson(self) -> None:
        if self.walkthrough:
            self.open_lesson(self.walkthrough.explanation.pattern)

    def walk_through(self, walkthrough: Walkthrough | None) -> None:
        self.walkthrough = walkthrough
        if walkthrough:
            walkthrough.draw(self.panel.view)
            self.panel.tell(walkthrough.words(), naming=walkthrough.named_cell)
        else:
            self.thinking.cancel()
            self.panel.view.set_marks({})
        self.show_state()

    def show_state(self) -> None:
        """Bring the heading and the key bar up to date."""
        raise NotImplementedError

    def show_error(self, error: Exception) -> None:
        self.panel.tell(Content.styled(self.app.describe(error), "$error"))

    def _turn(self, pages: int) -> None:
        if self.walkthrough:
            self.walkthrough.turn(pages)
            self.walk_through(self.walkthrough)
