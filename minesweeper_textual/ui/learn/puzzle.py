"""What drills and lessons share: a position with its answer hidden, and the verdict on a try."""

from textual.content import Content

from minesweeper_textual.coach.exercises import Exercise, right_answers
from minesweeper_textual.coach.explainer import Explainer, coin_toss
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL, Action, Move
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.language.labels import percent
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock
from minesweeper_textual.ui.board.look import Mark
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.board.walkthrough import Walkthrough
from minesweeper_textual.ui.learn.coached import CoachedScreen
from minesweeper_textual.ui.look.text import led_by


class PuzzleScreen(CoachedScreen):
    """Only the first try at a position counts, and asking to be shown is a wrong one."""

    def __init__(self) -> None:
        super().__init__()
        self.panel.view.display = False
        self.exercise: Exercise | None = None
        self.is_answered = False
        self.served_at = 0.0
        self._explainer: Explainer | None = None

    def serve(self, exercise: Exercise, explainer: Explainer) -> None:
        self.exercise, self._explainer, self.is_answered = exercise, explainer, False
        self.served_at = clock.now()
        self.panel.view.display = True
        self.panel.show(Board.showing(exercise.position), exercise.near)
        self.walk_through(None)
        if explainer.odds.safe_cells():
            task = tr("Open a cell that is provably safe.")
        elif coin_toss(explainer.odds) is not None:
            task = tr("Find the 50/50 that cannot be avoided, and open one of its cells.")
        else:
            task = tr("Nothing is safe. Open the least risky cell.")
        self.panel.tell(Content.styled(task, "bold"))

    def put_away(self, words: str | Content) -> None:
        self.exercise = self._explainer = None
        self.panel.view.display = False
        self.walk_through(None)
        self.panel.tell(words)

    def take_answer(self, *, is_right: bool, time_ms: int) -> None:
        raise NotImplementedError

    def puzzle_keys(self) -> dict[str, str]:
        if self.walkthrough:
            return self.walkthrough.keys()
        keys = {} if self.app.is_touch else {"open": tr("Open"), "flag": tr("Flag")}
        return keys | {"hint": tr("Show me")} if self.exercise else {}

    def action_hint(self) -> None:
        if self.walkthrough:
            self.action_next_step()
        elif explainer := self._explainer:
            self._answer(is_right=False, moment=clock.now())
            near = self.panel.view.aim
            self.thinking.run(lambda: explainer.next_move(near), self._explain)

    def on_board_panel_clicked(self, message: BoardPanel.Clicked) -> None:
        view, cell = self.panel.view, message.click.cell
        if self._explainer is None or cell == NO_CELL or view.board.cells[cell] < COVERED:
            return
        if message.click.action is Action.FLAG:
            view.repaint(view.board.apply(Move(Action.FLAG, cell)))
        elif view.board.targets(Action.OPEN, cell):
            self._judge(self._explainer, cell, message.moment)

    def _judge(self, explainer: Explainer, cell: Cell, moment: float) -> None:
        risks, answers = explainer.odds.risks(), right_answers(explainer.odds)
        is_right, risk, is_first = cell in answers, risks[cell], not self.is_answered
        self._answer(is_right=is_right, moment=moment)
        if is_right:
            timed = tr("Right, in {time:.1f} s.", time=moment - self.served_at)
            lead = Content.styled(timed if is_first else tr("Right."), "bold $success")
        else:
            why = (
                tr("It is a mine.") if risk == 1 else tr("Its risk is {risk}.", risk=percent(risk))
            )
            lead = led_by(tr("Not that one."), "bold $error", why)
        if risk == 1 or not risks[answers[0]]:
            self.thinking.run(lambda: explainer.of_move(cell), lambda e: self._explain(e, lead))
            return
        self.walk_through(None)
        self.panel.view.set_risks(risks)
        self.panel.view.set_marks(dict.fromkeys(answers, Mark.GUESS))
        best = tr("The best guesses are marked: {risk} risk.", risk=percent(risks[answers[0]]))
        if coin_toss(explainer.odds) is not None:
            best = tr("The marked cells are a 50/50 that no later move can settle.")
        self.panel.tell(lead + " " + best)

    def _answer(self, *, is_right: bool, moment: float) -> None:
        if not self.is_answered:
            self.is_answered = True
            time_ms = max(round(1000 * (moment - self.served_at)), 0)
            self.take_answer(is_right=is_right, time_ms=time_ms)

    def _explain(self, explanation: Explanation, lead: Content | None = None) -> None:
        self.walk_through(Walkthrough(explanation, lead=lead))
