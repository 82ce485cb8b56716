"""The panels beside the analysis board: what is proved, and what one cell could show."""

from textual.containers import Vertical
from textual.content import Content

from minesweeper_textual.coach.findings import Findings
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.analyse import words
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import Facts, Panel


class AnalysisSide(Vertical):
    def __init__(self) -> None:
        self._totals, self._chances = Facts(), Line(name="words", grows=True)
        super().__init__(
            Panel(tr("Found"), self._totals, classes="found"),
            Panel(tr("This cell could be"), self._chances),
        )
        self._counting = BackgroundJob(self)
        self._subject: object = None

    def show(self, findings: Findings | None, cell: Cell) -> None:
        if self._subject == (findings, cell) or not self.region:
            return
        self._subject = findings, cell
        self._totals.show(words.totals(findings))
        if findings and findings.position.cells[cell] in (COVERED, FLAG):
            self._counting.run(
                lambda: findings.numbers_under(cell),
                lambda numbers: self._chances.show(words.chances(findings, cell, numbers)),
            )
        else:
            self._counting.cancel()
            advice = tr("Point at a covered cell.") if findings else "-"
            self._chances.show(Content.styled(advice, "$text-muted"))
