"""What drills and lessons show: a position with its answer hidden, and the verdict on a try."""

from dataclasses import dataclass

from textual.content import Content
from textual.message import Message

from minesweeper_textual.art.look import Mark
from minesweeper_textual.coach.exercises import Exercise, Puzzle
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL, Action, Move
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.language.labels import percent
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.input.messages import Chosen
from minesweeper_textual.ui.input.slips import DOUBLE_SECONDS
from minesweeper_textual.ui.learn.teaching import TeachingPanel
from minesweeper_textual.ui.look.text import led_by


class PuzzlePanel(TeachingPanel):
    """Only the first try at a position counts, and to skip it or be shown is a wrong one."""

    @dataclass
    class Answered(Message):
        exercise: Exercise
        is_right: bool
        time_ms: int

    def __init__(self) -> None:
        super().__init__()
        self.view.display = False
        self._puzzle: Puzzle | None = None
        self._served_at = 0.0
        self._answered_at: float | None = None

    @property
    def exercise(self) -> Exercise | None:
        return self._puzzle.exercise if self._puzzle else None

    @property
    def seconds_taken(self) -> float:
        return max((self._answered_at or clock.now()) - self._served_at, 0)

    @property
    def is_unanswered(self) -> bool:
        return self._puzzle is not None and self._answered_at is None

    @property
    def has_just_been_served(self) -> bool:
        """A request for the next one is then the second half of a double press."""
        return self.is_unanswered and self.seconds_taken < DOUBLE_SECONDS

    def serve(self, puzzle: Puzzle) -> None:
        self._puzzle, self._served_at, self._answered_at = puzzle, clock.now(), None
        self.view.display = True
        self.show(Board.showing(puzzle.exercise.position), puzzle.exercise.near)
        if puzzle.explainer.odds.safe_cells():
            task = tr("Open a cell that is provably safe.")
        elif puzzle.exercise.asks_for_the_toss:
            task = tr("Find the 50/50 that cannot be avoided, and open one of its cells.")
        else:
            task = tr("Nothing is safe. Open the least risky cell.")
        self.tell(Content.styled(task, "bold"))
        self.post_message(self.Changed())

    def skip(self) -> None:
        if self._puzzle:
            self._answer(self._puzzle, is_right=False, moment=clock.now())

    def put_away(self, words: str | Content) -> None:
        self._puzzle, self.view.display = None, False
        self.clear_coaching()
        self.tell(words)
        self.post_message(self.Changed())

    def show_error(self, error: Exception) -> None:
        super().show_error(error)
        self.post_message(self.Changed())

    def keys(self) -> dict[str, str]:
        if self.walkthrough:
            return self.step_keys()
        return (
            {"open": tr("Open"), "flag": tr("Flag"), "hint": tr("Show me")} if self._puzzle else {}
        )

    def commands(self) -> Actions:
        return super().commands() | {"hint": self._show_answer}

    def _show_answer(self) -> None:
        if self.walkthrough:
            self.post_message(Chosen("next_step"))
        elif puzzle := self._puzzle:
            self.skip()
            near = self.view.aim
            self.explain(lambda: puzzle.explainer.next_move(near))

    def on_board_panel_clicked(self, message: BoardPanel.Clicked) -> None:
        view, cell = self.view, message.click.cell
        if self._puzzle is None or cell == NO_CELL or view.board.cells[cell] < COVERED:
            return
        if message.click.action is Action.FLAG:
            view.repaint(view.board.apply(Move(Action.FLAG, cell)))
        elif message.click.action is Action.OPEN:  # on a flag too, since that may be wrong
            self._judge(self._puzzle, cell, message.moment)

    def _judge(self, puzzle: Puzzle, cell: Cell, moment: float) -> None:
        risks, answers = puzzle.explainer.odds.risks(), puzzle.answers
        is_right, risk, is_first = cell in answers, risks[cell], self._answered_at is None
        self._answer(puzzle, is_right=is_right, moment=moment)
        if is_right:
            timed = tr("Right, in {time:.1f} s.", time=self.seconds_taken)
            lead = Content.styled(timed if is_first else tr("Right."), "bold $success")
        else:
            why = (
                tr("It is a mine.") if risk == 1 else tr("Its risk is {risk}.", risk=percent(risk))
            )
            lead = led_by(tr("Not that one."), "bold $error", why)
        if risk == 1 or not risks[answers[0]]:
            mark = {0.0: Mark.SAFE, 1.0: Mark.MINE}.get(risk, Mark.GUESS)
            self.explain(lambda: puzzle.explainer.of_move(cell), lead, {cell: mark})
            return
        self.clear_coaching()
        self.view.set_risks(risks)
        self.view.set_marks(dict.fromkeys(answers, Mark.GUESS))
        lowest = percent(puzzle.explainer.odds.lowest_risk)
        best = tr("The best guesses are marked. The lowest risk is {risk}.", risk=lowest)
        if puzzle.exercise.asks_for_the_toss:
            best = tr("The marked cells are a 50/50 that no later move can settle.")
        self.tell(lead + " " + best)
        self.post_message(self.Changed())

    def _answer(self, puzzle: Puzzle, *, is_right: bool, moment: float) -> None:
        if self._answered_at is None:
            self._answered_at = moment
            time_ms = round(1000 * self.seconds_taken)
            self.post_message(self.Answered(puzzle.exercise, is_right, time_ms))
