"""What a position's link opens: the position as a puzzle, with its answer hidden."""

from functools import partial

from textual.content import Content

from minesweeper_textual.art.look import Mark
from minesweeper_textual.coach.findings import Findings
from minesweeper_textual.coach.judge import right_answers
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL, Action, Move
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.formats.position_code import decode_position_code
from minesweeper_textual.language.steps import no_move
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.analyse import words
from minesweeper_textual.ui.analyse.admission import AnalysisAdmission
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.board.walkthrough import Walkthrough
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.learn.teaching import TeachingPanel, TeachingScreen
from minesweeper_textual.ui.look.text import led_by
from minesweeper_textual.ui.widgets.background import BackgroundJob


class ChallengeScreen(TeachingScreen):
    """A wrong try gives nothing away, since there is only the one position to try."""

    SECTION = "puzzles"

    def __init__(self, route: routes.FindTheSafeCell) -> None:
        super().__init__(TeachingPanel())
        self._route, self.panel.view.display = route, False
        self._findings: Findings | None = None
        self._answers: list[Cell] = []
        self._tries, self._admission = 0, AnalysisAdmission(self, self._begin, self._shut)

    @property
    def route(self) -> routes.FindTheSafeCell:
        return self._route

    @property
    def has_total(self) -> bool:
        return bool(self._findings and self._findings.odds)

    def commands(self) -> Actions:
        analysis = routes.Analysis(self._route.code)
        return super().commands() | {
            "hint": self._show_answer,
            "analyse": lambda: self.app.navigator.open(analysis),
        }

    def on_screen_resume(self) -> None:
        self._admission.check()

    def on_board_panel_changed(self) -> None:
        keys = {"open": tr("Open"), "flag": tr("Flag"), "hint": tr("Show me")}
        keys = self.panel.step_keys() or (keys if self._answers else {})
        self.show_keys(**keys, analyse=tr("Analyse"), back=tr("Back"))
        self.show_notes(tr("Find the safe cell"), {tr("Tries"): str(self._tries)})

    def on_board_panel_clicked(self, message: BoardPanel.Clicked) -> None:
        view, cell, findings = self.panel.view, message.click.cell, self._findings
        if not findings or cell == NO_CELL or view.board.cells[cell] not in (COVERED, FLAG):
            return
        if message.click.action is Action.FLAG:
            view.repaint(view.board.apply(Move(Action.FLAG, cell)))
        elif message.click.action is Action.OPEN and self._answers:
            self._tries += 1
            self._judge(findings, cell)

    def _begin(self) -> None:
        def solve() -> tuple[Findings, list[Cell]]:
            findings = Findings(decode_position_code(self._route.code))
            odds = findings.odds
            return findings, right_answers(odds) if odds and not odds.is_finished else findings.safe

        BackgroundJob(self).run(solve, self._serve)

    def _shut(self, refusal: str) -> None:
        self._findings, self._answers, self.panel.view.display = None, [], False
        self.panel.clear_coaching()
        self.say(refusal)

    def say(self, notice: str | Content) -> None:
        self.panel.tell(notice)

    def _serve(self, solved: tuple[Findings, list[Cell]]) -> None:
        self._findings, self._answers = findings, answers = solved
        self.panel.view.display = True
        self.panel.show(Board.showing(findings.position), findings.sketch.places[0])
        task = tr("Open a cell that is provably safe.")
        if not findings.safe:
            task = (
                tr("Nothing is safe. Open the least risky cell.") if answers else no_move(findings)
            )
        margin = tr("This is part of a board. The question marks are out of sight.")
        self.say(led_by(task, "bold", margin if findings.sketch.open_edges else ""))

    def _judge(self, findings: Findings, cell: Cell) -> None:
        panel, about = self.panel, words.about_cell(findings, cell, is_touch=False)
        panel.clear_coaching()
        if cell not in self._answers:
            self.say(led_by(tr("Not that one."), "bold $error", about))
        elif findings.safe:
            lead = Content.styled(tr("Right."), "bold $success")
            panel.explain(lambda: findings.why([cell], cell), lead, {cell: Mark.SAFE})
        else:
            panel.view.set_marks(dict.fromkeys(self._answers, Mark.GUESS))
            self.say(led_by(tr("Right."), "bold $success", about))

    def _show_answer(self) -> None:
        def show(explanation: Explanation | None) -> None:
            panel.walkthrough = Walkthrough(explanation) if explanation else None

        panel, findings = self.panel, self._findings
        if panel.walkthrough:
            panel.turn_step()
        elif findings:
            panel.thinking.run(partial(findings.best_move, panel.view.aim), show)
