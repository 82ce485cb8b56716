"""What the tutorial, lessons and drills share: a board, with its words and figures beside it."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content

from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.position import FLAG
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.board.arrangement import Surroundings
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import CommandButton, Facts, Panel

_COLUMNS_BESIDE_A_BOARD = 40
"""The notes at their narrowest, and the board's frame and ruler."""


class TeachingPanel(BoardPanel):
    """Its screen shows its ``words``, and is sent ``Changed`` whenever they are new."""

    AIMS_AT_ANSWER = True

    def __init__(self) -> None:
        super().__init__(Board(BoardSize(9, 9, 0)), Scope.PUZZLE, Surroundings(message_rows=1))
        self.words = Line(name="words", grows=True)

    @property
    def is_unanswered(self) -> bool:
        """Whether a try that counts is still to come."""
        return False

    def tell(
        self, words: str | Content, *, naming: Cell | None = None, in_full: bool = True
    ) -> None:
        self.words.show(words)
        super().tell("", naming=naming)
        self.post_message(self.Changed())

    def step_keys(self) -> dict[str, str]:
        keys = self.walkthrough.keys() if self.walkthrough else {}
        return keys and keys | {"previous_step": tr("Previous")}


class TeachingScreen(BaseScreen):
    SCOPE = Scope.PUZZLE
    SECTION = "learn"
    panel: TeachingPanel

    def __init__(self, panel: TeachingPanel) -> None:
        super().__init__()
        self.panel, self._facts = panel, Facts()
        self._buttons = {
            command: CommandButton(command, "", is_primary=True)
            for command in ("next_puzzle", "next_lesson", "home", "back")
        }
        words = VerticalScroll(panel.words, can_focus=False)
        self._notes = Panel("", words, HorizontalGroup(*self._buttons.values()), classes="notes")

    def compose(self) -> ComposeResult:
        figures = Panel(tr("So far"), self._facts, classes="so-far")
        side = Vertical(self._notes, figures, classes="side")
        yield from (self.top_bar, Container(self.panel, side), self.key_bar)

    def commands(self) -> Actions:
        return super().commands() | ({"analyse": self.analyse} if self.panel.view.display else {})

    @property
    def barred(self) -> dict[str, str]:
        if not self.panel.is_unanswered:
            return {}
        return {"analyse": tr("Answer first, and then you can analyse this position.")}

    @property
    def has_total(self) -> bool:
        """Whether the mines on its board are counted, as those of a fragment are not."""
        return True

    def on_resize(self) -> None:
        self.panel.post_message(BoardPanel.Changed())

    def show_notes(self, title: str, facts: Mapping[str, str | Content], **button: str) -> None:
        """The ``button`` is the command that leads on from here, with its label."""
        board, is_touch = self.panel.view.board, self.app.client.is_touch
        has_board = self.panel.view.display
        if has_board and self.has_total and not board.is_over:
            facts = {**facts, tr("Mines left"): str(board.size.mines - board.cells.count(FLAG))}
        is_wide = (
            2 * (self.panel.part or board.size).width + _COLUMNS_BESIDE_A_BOARD
            > self.app.size.width
        )
        is_under = has_board and is_wide and not is_touch
        self.set_class(is_under, "under")
        self.set_class(not has_board and bool(self.panel.words.text), "bare")
        self._facts.show(facts)
        in_a_line = " · ".join(f"{label} {value}" for label, value in facts.items())
        self._notes.show_title(title, in_a_line * is_under)
        for command, widget in self._buttons.items():  # A touch screen's keys are buttons already.
            widget.display = command in button and not (has_board and (is_touch or is_under))
            widget.label = button.get(command, "")
