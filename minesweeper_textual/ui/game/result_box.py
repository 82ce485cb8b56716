"""The place of an ended game's result. The first frame has the place, and not yet the result."""

from functools import cached_property
from typing import TYPE_CHECKING

from textual import getters
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from minesweeper_textual.engine.board import Status
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.ui.app import MinesweeperApp

if TYPE_CHECKING:
    from minesweeper_textual.ui.game.result import ResultPanel

_BORDER = Size(4, 2)


class ResultBox(Widget):
    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__(classes="result")
        self.display = False

    @cached_property
    def _panel(self) -> "ResultPanel":
        from minesweeper_textual.ui.game.result import ResultPanel

        self.app.parse_other_styles()
        self.mount(panel := ResultPanel())
        return panel

    def show(self, game: LiveGame, words: Content) -> None:
        self._panel.show(game, words)
        self.display, self.border_title = True, self._panel.outcome
        self.set_class(game.board.status is Status.LOST, "lost")

    def hide(self) -> None:
        if self.display:
            self.display = False

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """With its border, in a column of that width."""
        return self._panel.rows_in_column(width - _BORDER.width) + _BORDER.height
