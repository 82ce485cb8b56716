"""What drills and lessons show: a position with its answer hidden, and the verdict on a try."""

from collections.abc import Callable
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Region

from minesweeper_textual.art.look import Mark
from minesweeper_textual.coach.exercises import Exercise, Puzzle
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL, Action, Move
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.language.labels import percent
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.play import clock
from minesweeper_textual.storage.values import Answer
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.input.messages import Chosen
from minesweeper_textual.ui.input.slips import DOUBLE_SECONDS
from minesweeper_textual.ui.learn.teaching import TeachingPanel
from minesweeper_textual.ui.look.text import led_by

_LEAST_PART = 8
"""The side, in cells, of the part of a game's board that a drill shows."""


class FirstTry(NamedTuple):
    exercise: Exercise
    is_right: bool
    time_ms: int


class PuzzlePanel(TeachingPanel):
    """Only the first try at a position counts, and to skip it or be shown is a wrong one."""

    def __init__(self, on_try: Callable[[FirstTry], object]) -> None:
        """A try at a pattern's exercise is also stored, and counts towards that lesson."""
        super().__init__()
        self._on_try, self.view.display = on_try, False
        self._puzzle: Puzzle | None = None
        self.footnote = ""
        """It goes under each task."""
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
        exercise = puzzle.exercise
        part = _part_around(exercise.missed, exercise.near) if exercise.missed else None
        cursor = exercise.near
        if part:  # The middle gives nothing away, and keeps the board from scrolling.
            col, row = part.x + part.width // 2, part.y + part.height // 2
            cursor = row * exercise.position.size.width + col
        self.show(Board.showing(exercise.position), cursor, part)
        if _asks_for_a_mine(exercise):
            task = tr("Flag the mine that you could have proved here.")
        elif exercise.missed:
            task = tr("Open the safe cell that you could have proved here.")
        elif puzzle.explainer.odds.safe_cells():
            task = tr("Open a cell that is provably safe.")
        elif puzzle.exercise.asks_for_the_toss:
            task = tr("Find the 50/50 that cannot be avoided, and open one of its cells.")
        else:
            task = tr("Nothing is safe. Open the least risky cell.")
        if exercise.missed and (numbers := exercise.missed.key_numbers):
            self.view.set_marks(dict.fromkeys(numbers, Mark.NUMBER))
            task = sentences(task, tr("Look at the marked numbers."))
        footnote = (f"\n\n{self.footnote}" * bool(self.footnote), "$text-muted")
        self.tell(Content.assemble((task, "bold"), footnote))

    def serve_explained(self, puzzle: Puzzle) -> None:
        """Its try has been used already."""
        self.serve(puzzle)
        self._answered_at = self._served_at
        self._show_answer()

    def skip(self) -> None:
        if self._puzzle:
            self._answer(self._puzzle, is_right=False, moment=clock.now())

    def put_away(self, words: str | Content) -> None:
        self._puzzle, self.view.display = None, False
        self.clear_coaching()
        self.tell(words)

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
            self.explain(lambda: puzzle.exercise.missed or puzzle.explainer.next_move(near))

    def on_board_panel_clicked(self, message: BoardPanel.Clicked) -> None:
        view, cell = self.view, message.click.cell
        if self._puzzle is None or cell == NO_CELL or view.board.cells[cell] < COVERED:
            return
        if message.click.action is Action.FLAG:
            view.repaint(view.board.apply(Move(Action.FLAG, cell)))
            if _asks_for_a_mine(self._puzzle.exercise) and view.board.cells[cell] == FLAG:
                self._judge(self._puzzle, cell, message.moment, as_mine=True)
        elif message.click.action is Action.OPEN:  # on a flag too, since that may be wrong
            self._judge(self._puzzle, cell, message.moment)

    def _judge(self, puzzle: Puzzle, cell: Cell, moment: float, *, as_mine: bool = False) -> None:
        risks, answers = puzzle.explainer.odds.risks(), puzzle.answers
        missed, risk, is_first = puzzle.exercise.missed, risks[cell], self._answered_at is None
        is_right = cell in (missed.steps[-1].mines if missed and as_mine else answers)
        is_other = missed is not None and not is_right and risk == as_mine
        if missed and is_other and is_first:
            self._point_to(missed)
            return
        self._answer(puzzle, is_right=is_right, moment=moment)
        if is_right:
            timed = tr("Right, in {time:.1f} s.", time=self.seconds_taken)
            lead = Content.styled(timed if is_first else tr("Right."), "bold $success")
        else:
            lead = Content.styled(tr("That is sound too."), "bold") if is_other else why_not(risk)
        if missed or risk == 1 or not risks[answers[0]]:
            mark = {0.0: Mark.SAFE, 1.0: Mark.MINE}.get(risk, Mark.GUESS)
            self.explain(lambda: missed or puzzle.explainer.of_move(cell), lead, {cell: mark})
            return
        self.clear_coaching()
        self.view.set_risks(risks)
        self.view.set_marks(dict.fromkeys(answers, Mark.GUESS))
        lowest = percent(puzzle.explainer.odds.lowest_risk)
        best = tr("The best guesses are marked. The lowest risk is {risk}.", risk=lowest)
        if puzzle.exercise.asks_for_the_toss:
            best = tr("The marked cells are a 50/50 that no later move can settle.")
        self.tell(lead + " " + best)

    def _point_to(self, missed: Explanation) -> None:
        """Another sound deduction is not the right answer, but neither does it use up the try."""
        self.clear_coaching()
        self.view.set_marks(dict.fromkeys(missed.key_numbers, Mark.NUMBER))
        look = tr("Look at the marked numbers.") * bool(missed.key_numbers)
        self.tell(led_by(tr("True, but it is not what you missed."), "bold", look))

    def _answer(self, puzzle: Puzzle, *, is_right: bool, moment: float) -> None:
        if self._answered_at is None:
            self._answered_at = moment
            time_ms = round(1000 * self.seconds_taken)
            if pattern := puzzle.exercise.pattern:
                self.app.account.send(Answer(pattern, is_right, time_ms))
            self._on_try(FirstTry(puzzle.exercise, is_right, time_ms))


def why_not(risk: float) -> Content:
    why = tr("It is a mine.") if risk == 1 else tr("Its risk is {risk}.", risk=percent(risk))
    return led_by(tr("Not that one."), "bold $error", why)


def _asks_for_a_mine(exercise: Exercise) -> bool:
    return exercise.missed is not None and exercise.missed.cell in exercise.missed.steps[-1].mines


def _part_around(missed: Explanation, near: Cell) -> Region | None:
    """The cells that a deduction reads, and ``near`` if it is close. None for the whole board."""
    size = missed.position.size
    numbers = (each.number for step in missed.steps for each in step.numbers)
    around = [
        Region(cell % size.width - 1, cell // size.width - 1, 3, 3)
        for cell in (near, missed.cell, *numbers)
    ]
    box, whole = Region.from_union(around), Region(0, 0, size.width, size.height)
    if max(box.size) > 2 * _LEAST_PART:
        box = Region.from_union(around[1:])
    width, height = (max(side, _LEAST_PART) for side in box.size)
    part = Region(
        box.x - (width - box.width) // 2, box.y - (height - box.height) // 2, width, height
    )
    part = part.crop_size(whole.size).translate_inside(whole)
    return None if part == whole or any(step.sums for step in missed.steps) else part
