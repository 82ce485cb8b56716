"""Practice on the position just before a mistake, with the answer hidden."""

from collections.abc import Iterable, Iterator
from math import isclose
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from minesweeper_textual.analysis.review import Puzzle
from minesweeper_textual.coach.hints import Coach, Hint
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.moves import NO_CELL, Action, Move
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.language import hints
from minesweeper_textual.language.labels import percent
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.ui.background import BackgroundJob
from minesweeper_textual.ui.input.commands import Scope, bindings
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.text import led_by
from minesweeper_textual.ui.widgets.board.arrangement import Surroundings
from minesweeper_textual.ui.widgets.board.panel import BoardPanel, commands_beside_board
from minesweeper_textual.ui.widgets.board.view import marks_for
from minesweeper_textual.ui.widgets.line import Line


class PuzzleScreen(BaseScreen):
    SCOPE = Scope.PUZZLE
    BINDINGS: ClassVar[list[BindingType]] = bindings(commands_beside_board(SCOPE))
    panel: BoardPanel

    def __init__(self, puzzles: Iterable[Puzzle], title: str) -> None:
        """``puzzles`` is drawn on off the UI thread, so it may be slow."""
        super().__init__()
        self._heading = Line(title, name="summary", grows=True)
        around = Surroundings(top=[self._heading], message_rows=4, bottom=[self.key_bar])
        self.panel = BoardPanel(Board(BoardSize(9, 9, 0)), self.SCOPE, around)
        self.panel.view.display = False
        self._puzzles: Iterator[Puzzle] = iter(puzzles)
        self._title = title
        self._fetching = BackgroundJob(self, self._show_error)
        self._thinking = BackgroundJob(self, self._show_error)
        self._coach: Coach | None = None
        self._served = 0

    def compose(self) -> ComposeResult:
        yield self.panel

    def on_mount(self) -> None:
        self.show_keys(
            **({} if self.app.is_touch else {"open": tr("Open")}),
            hint=tr("Show me"),
            next_puzzle=tr("Next"),
            help=tr("Help"),
            back=tr("Back"),
        )
        self.action_next_puzzle()

    def action_next_puzzle(self) -> None:
        def fetch() -> tuple[Puzzle, Coach] | None:
            puzzle = next(self._puzzles, None)
            return (puzzle, Coach(puzzle.position)) if puzzle else None

        if not self._fetching.is_busy:
            self._thinking.cancel()
            self._fetching.run(fetch, self._serve)

    def action_hint(self) -> None:
        if coach := self._coach:
            near = self.panel.view.aim
            self._thinking.run(lambda: coach.hint(near), self._explain)

    def on_board_panel_clicked(self, message: BoardPanel.Clicked) -> None:
        view, cell = self.panel.view, message.click.cell
        if self._coach is None or cell == NO_CELL or view.board.cells[cell] < COVERED:
            return
        if message.click.action is Action.FLAG:
            view.repaint(view.board.apply(Move(Action.FLAG, cell)))
        else:
            self._judge(self._coach, cell)

    def _judge(self, coach: Coach, cell: Cell) -> None:
        risks = coach.odds.risks()
        risk, lowest = risks[cell], min(risks.values())
        if risk == 0:
            self._thinking.run(
                lambda: coach.explain(cell), lambda hint: self._explain(hint, tr("Right."))
            )
            return
        self._thinking.cancel()
        self.panel.view.set_marks({})
        if lowest and isclose(risk, lowest):
            why = tr("None is safer than {risk}.", risk=percent(risk))
            self.panel.tell(led_by(tr("Right."), "bold $success", why))
            return
        why = tr("It has a {risk} risk. Look again.", risk=percent(risk))
        why = tr("It is certainly a mine. Look again.") if risk == 1 else why
        self.panel.tell(led_by(tr("Not that one."), "bold $error", why))

    def _serve(self, found: tuple[Puzzle, Coach] | None) -> None:
        if found is None:
            nothing = tr(
                "No mistakes to practise.\nWhen you guess with a safe cell on the board,"
                " or open a mine that could be known, the position is served here."
            )
            self.panel.tell(tr("That was the last position.") if self._served else nothing)
            return
        puzzle, self._coach = found
        self._served += 1
        board = Board(puzzle.position.size)
        board.cells[:] = puzzle.position.cells
        self.panel.view.display = True
        self.panel.show(board, puzzle.near)
        self._heading.show(
            tr(
                "{title} · practice position {number} · {mines} mines in all",
                title=self._title,
                number=self._served,
                mines=board.size.mines,
            )
        )
        has_safe_cell = bool(self._coach.odds.safe_cells())
        task = (
            tr("Open a cell that is provably safe.")
            if has_safe_cell
            else tr("Open the least risky cell.")
        )
        self.panel.tell(Content.styled(task, "bold"))

    def _explain(self, hint: Hint, praise: str = "") -> None:
        self.panel.view.set_marks(marks_for(hint))
        self.panel.view.bring_into_view(hint.cell)
        words = led_by(praise, "bold $success", sentences(hints.headline(hint), hints.reason(hint)))
        self.panel.tell(words, naming=hint.cell)

    def _show_error(self, error: Exception) -> None:
        self.panel.tell(Content.styled(self.app.describe(error), "$error"))
