"""Practice on the position just before a mistake, with the answer hidden."""

from collections.abc import Iterable, Iterator
from math import isclose

from textual.app import ComposeResult
from textual.content import Content

from minesweeper_textual.analysis.review import Puzzle
from minesweeper_textual.engine.buttons import Click
from minesweeper_textual.engine.game import Board
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.moves import NO_CELL, Action, Device, Move
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.solver.hints import Coach, Hint
from minesweeper_textual.solver.phrases import percent
from minesweeper_textual.ui.background import Background
from minesweeper_textual.ui.keymap import Scope
from minesweeper_textual.ui.screens.board_screen import BoardScreen
from minesweeper_textual.ui.widgets.board import marks_for
from minesweeper_textual.ui.widgets.line import Line

_NO_POSITIONS = (
    "No mistakes to practise.\nWhen you guess with a safe cell on the board,"
    " or open a mine that could be known, the position is served here."
)


class PuzzleScreen(BoardScreen):
    SCOPE = Scope.PUZZLE
    BAR_ROWS = 2
    MESSAGE_ROWS = 4

    def __init__(self, puzzles: Iterable[Puzzle], title: str) -> None:
        """``puzzles`` is drawn on off the UI thread, so it may be slow."""
        super().__init__(Board(BoardSize(9, 9, 0)))
        self._puzzles: Iterator[Puzzle] = iter(puzzles)
        self._title = title
        self._heading = Line(title, name="title")
        self._fetching = Background(self, self._show_error)
        self._thinking = Background(self, self._show_error)
        self._coach: Coach | None = None
        self._served = 0

    def compose(self) -> ComposeResult:
        yield from (self._heading, self.view, self.message, self.key_bar)

    def on_mount(self) -> None:
        self.view.display = False
        self.fit()
        self.show_keys(open="Open", hint="Show me", next_puzzle="Next", help="Help", back="Back")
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
            near = self.view.aim
            self._thinking.run(lambda: coach.hint(near), lambda hint: self._answer("", "", hint))

    def click_cell(self, click: Click, device: Device, moment: float | None) -> None:
        board, coach, cell = self.view.board, self._coach, click.cell
        if coach is None or cell == NO_CELL or board.cells[cell] < COVERED:
            return
        if click.action is Action.FLAG:
            self.view.repaint(board.apply(Move(Action.FLAG, cell)))
            return
        risks = coach.odds.risks()
        risk, lowest = risks[cell], min(risks.values())
        if risk == 0:
            self._thinking.run(
                lambda: coach.explain(cell), lambda hint: self._answer("Right. ", "$success", hint)
            )
            return
        self._thinking.cancel()
        self.view.set_marks({})
        if lowest and isclose(risk, lowest):
            verdict = ("Right. ", "bold $success")
            self.tell(Content.assemble(verdict, f"None is safer than {percent(risk)}."))
        else:
            why = "is certainly a mine" if risk == 1 else f"has a {percent(risk)} risk"
            verdict = ("Not that one. ", "bold $error")
            self.tell(Content.assemble(verdict, f"It {why}. Look again."))

    def _serve(self, found: tuple[Puzzle, Coach] | None) -> None:
        if found is None:
            self.tell("That was the last position." if self._served else _NO_POSITIONS)
            return
        puzzle, self._coach = found
        self._served += 1
        board = Board(puzzle.position.size)
        board.cells[:] = puzzle.position.cells
        self.view.show(board, puzzle.near)
        self.view.display = True
        self.fit()
        self._heading.show(
            f"{self._title} · practice position {self._served} · {board.size.mines} mines in all"
        )
        has_safe_cell = bool(self._coach.odds.safe_cells())
        task = (
            "Open a cell that is provably safe." if has_safe_cell else "Open the least risky cell."
        )
        self.tell(Content.styled(task, "bold"))

    def _answer(self, verdict: str, colour: str, hint: Hint) -> None:
        self.view.set_marks(marks_for(hint))
        self.view.bring_into_view(hint.cell)
        headline = hint.headline(self.view.board.position)
        self.tell(Content.assemble((verdict, f"bold {colour}"), f"{headline} {hint.reason}"))

    def _show_error(self, error: Exception) -> None:
        self.tell(Content.styled(self.app.account.describe(error), "$error"))
