"""The board that is drawn on, with what follows from it after each change."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message

from minesweeper_textual.art.look import Mark
from minesweeper_textual.coach.findings import Findings
from minesweeper_textual.coach.steps import MOST_NUMBERS, Explanation
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.buttons import Click
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.engine.sketch import Sketch
from minesweeper_textual.formats.positions import unfit_total
from minesweeper_textual.language.labels import LETTERS
from minesweeper_textual.language.steps import no_move
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.solver.conflicts import conflicts
from minesweeper_textual.solver.knowledge import ContradictionError
from minesweeper_textual.ui.analyse import words
from minesweeper_textual.ui.analyse.editor import Editor
from minesweeper_textual.ui.board.arrangement import Surroundings
from minesweeper_textual.ui.board.legend import odds_legend
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.board.walkthrough import Walkthrough
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.widgets.background import BackgroundJob

_SECONDS_TO_KEEP_OLD_ODDS = 0.15
"""To clear them, and their words, at each change would make the screen flicker."""


class _Impossible(NamedTuple):
    error: ContradictionError
    conflicts: list[list[Cell]]


def _examine(sketch: Sketch) -> Findings | _Impossible:
    try:
        return Findings(sketch)
    except ContradictionError as error:
        return _Impossible(error, conflicts(sketch.position))


class AnalysisPanel(BoardPanel):
    """The odds have a job of their own, so that they never wait for the last best guess."""

    KEEPS_WORDS_IN_PLACE = True

    @dataclass
    class Dragged(Message):
        """The left button went down on a cell, or has come to it while held."""

        cell: Cell
        is_start: bool

    def __init__(self, editor: Editor, around: Surroundings) -> None:
        super().__init__(Board.showing(editor.sketch.position), Scope.ANALYSIS, around)
        self.findings: Findings | None = None
        self.answer: Explanation | None = None
        self._editor, self._counting = editor, BackgroundJob(self, self.show_error)
        self._verdict, self._notice = Content(), Content()
        self._named: Cell | None = None
        self._goes_to_answer = self._steps_are_awaited = False

    def follow_editor(self, notice: str = "", *, goes_to_answer: bool = False) -> None:
        """Show the sketch at once, and what follows from it as that is found."""
        sketch, doubts = self._editor.sketch, self._editor.doubts
        self._show_cells(sketch)
        self.clear_coaching()
        self._counting.cancel()
        self.findings = self.answer = None
        self._notice = Content(notice)
        self._goes_to_answer, self._steps_are_awaited = goes_to_answer, False
        if doubts:
            self.view.set_risks({})
            self.view.set_marks(dict.fromkeys(doubts, Mark.DOUBT), dict.fromkeys(doubts, "?"))
            self.view.move_cursor(next((at for at in doubts if at >= self.view.cursor), doubts[0]))
        elif min(sketch.cells) == COVERED:
            self.view.set_risks({})
            self._verdict, self._named = words.how_to_begin(self.app), None
        else:
            self._counting.run(partial(_examine, sketch), self._show_findings)
            self.set_timer(_SECONDS_TO_KEEP_OLD_ODDS, partial(self._say_counting, sketch))
        self._tell_coaching()

    def shut(self, why: str) -> None:
        """Hide the board, and drop all that was found."""
        self.clear_coaching()
        self._counting.cancel()
        self.findings = self.answer = self._named = None
        self.view.set_veil(tr("Analyse"))
        self._verdict, self._notice = Content.styled(why, "bold"), Content()
        self._tell_coaching()

    def say(self, notice: str, style: str = "") -> None:
        """It stays until the next change, or the next step."""
        self._notice = Content.styled(notice, style)
        if self.walkthrough:
            self.show_overview()
        self._tell_coaching()

    def show_error(self, error: Exception) -> None:
        self.say(self.app.describe(error), "$error")

    @property
    def coaching(self) -> Content:
        if self.walkthrough:
            return self.walkthrough.words()
        first, second, aim = self._verdict, self._notice, self.view.aim
        third = None
        if self._editor.supposed and not second:
            second = Content(words.supposing(self.app, self._editor))
        if doubts := self._editor.doubts:
            position = self._editor.sketch.position
            first = words.doubt(position, len(doubts), aim if aim in doubts else None)
        elif found := self.findings:
            is_told = aim not in found.risks or (self.answer and self.answer.cell == aim)
            if is_told and any(0 < risk < 1 for risk in found.risks.values()):
                third = odds_legend(self.view.painter)
            elif not (second and is_told):
                about = words.about_cell(found, aim, is_touch=self.app.client.is_touch)
                third = Content.styled(about, "$text-muted") if about != second.plain else None
        return Content("\n").join(filter(None, (first, second, third)))

    def show_overview(self) -> None:
        self.walkthrough = None
        if self.findings:
            self.view.set_risks(self.findings.risks)
            self.view.set_marks(*_marks_of(self.answer) if self.answer else ({}, {}))
            self._tell_coaching()

    def explain_cell(self, cell: Cell) -> None:
        """Walk through the proof of a cell, or else say what is known of it."""

        def show(explanation: Explanation) -> None:
            if self.findings is findings:
                self._walk_through(explanation)

        findings, self._notice = self.findings, Content()
        if findings and findings.risks.get(cell) in (0, 1):
            BackgroundJob(self).run(partial(findings.why, [cell], cell), show)
        elif findings:
            self.show_overview()

    def turn_step(self, pages: int = 1) -> None:
        """The odds come before the first step, and again after the last."""
        self._notice = Content()
        if self.walkthrough and self.walkthrough.is_at_end and pages > 0:
            self.show_overview()
        elif self.walkthrough:
            super().turn_step(pages)
        elif self.answer and pages > 0:
            self._walk_through(self.answer)
        else:
            self._steps_are_awaited = pages > 0

    def _walk_through(self, explanation: Explanation) -> None:
        self.view.set_risks({})
        self.walkthrough = Walkthrough(explanation)

    def _show_cells(self, sketch: Sketch) -> None:
        view, position = self.view, sketch.position
        if view.board.size != position.size:
            self.show(Board.showing(position), min(view.cursor, position.size.area - 1))
            return
        cells = zip(view.board.cells, position.cells, strict=True)
        changed = {cell for cell, (old, new) in enumerate(cells) if old != new}
        view.board.cells[:] = position.cells
        view.risks = {cell: risk for cell, risk in view.risks.items() if cell not in changed}
        view.repaint(changed)

    def _say_counting(self, sketch: Sketch) -> None:
        if self._editor.sketch is sketch and (self._counting.is_busy or self.thinking.is_busy):
            self._verdict, self._named = Content(tr("Counting…")), None
            if not self.findings:
                self.view.set_risks({})
            self._tell_coaching()

    def _show_findings(self, found: Findings | _Impossible) -> None:
        if isinstance(found, Findings):
            self.findings = found
            self.view.set_risks(found.risks)
            # A search that went on after the next change would take half of the screen's time.
            search = partial(found.best_move, self.view.aim, lambda: self.findings is found)
            self.thinking.run(search, self._show_answer)
        elif found.error.cell is None and (assumed := self._editor.draft.assumed_mines):
            self._editor.drop_total()
            why = self.app.describe(unfit_total(assumed))
            notice = sentences(why, words.about_the_total(self.app, self._editor.draft))
            self.follow_editor(notice, goes_to_answer=self._goes_to_answer)
        else:
            numbers = [cell for each in found.conflicts for cell in each]
            self.view.set_risks({})
            self.view.set_marks(dict.fromkeys(numbers, Mark.CONFLICT), dict.fromkeys(numbers, "✗"))
            error, self._named = self.app.describe(found.error), numbers[0] if numbers else None
            self._verdict = words.conflict(self._editor.sketch.position, found.conflicts, error)
            if self._editor.draft.assumed_mines:  # Some games show no sign that a board scrolls.
                self._verdict += " " + words.if_only_a_part(self.app)
        self._tell_coaching()

    def _show_answer(self, answer: Explanation | None) -> None:
        assert self.findings
        self.answer, self._named = answer, answer.cell if answer else None
        self._verdict = (
            words.answer_in_brief(self.app, answer) if answer else Content(no_move(self.findings))
        )
        if answer and self._goes_to_answer:
            self.view.move_cursor(answer.cell)
        if answer and self._steps_are_awaited:
            self._walk_through(answer)
        elif not self.walkthrough:
            self.show_overview()

    def _tell_coaching(self) -> None:
        named = self._named
        if self.walkthrough:
            named = self.walkthrough.named_cell
        elif self._editor.draft.doubts:
            named = self.view.aim
        self.tell(self.coaching, naming=named)
        self.post_message(self.Changed())

    def _aim_moved(self) -> None:
        self._goes_to_answer = False
        if not (self.walkthrough or self.view.veil):
            self._tell_coaching()

    def _only_points(self, click: Click) -> bool:
        return False

    def _take_mouse(self, event: events.MouseEvent) -> bool:
        before, is_used = self.view.hover, super()._take_mouse(event)
        cell, is_start = self.view.hover, isinstance(event, events.MouseDown)
        has_moved = isinstance(event, events.MouseMove) and cell != before
        if event.button == 1 and not event.ctrl and cell != NO_CELL and (is_start or has_moved):
            start = cell if is_start or before == NO_CELL else before
            for each in _line_to(cell, start, self.view.board.size.width):
                self.post_message(self.Dragged(each, is_start))
        return is_used


def _line_to(end: Cell, start: Cell, width: int) -> list[Cell]:
    """The cells after ``start``, since a quick mouse is not reported in each that it crosses."""
    (top, left), (bottom, right) = divmod(start, width), divmod(end, width)
    steps = max(abs(bottom - top), abs(right - left), 1)
    shares = (step / steps for step in range(1, steps + 1))
    return [
        round(top + share * (bottom - top)) * width + round(left + share * (right - left))
        for share in shares
    ]


def _marks_of(answer: Explanation) -> tuple[dict[Cell, Mark], dict[Cell, str]]:
    """The marks and tags that go with its words in brief."""
    last = answer.steps[-1]
    if last.guess:
        return {answer.cell: Mark.GUESS}, {}
    if not words.is_told_at_once(answer) or len(last.numbers) > MOST_NUMBERS:
        return dict.fromkeys(answer.key_numbers, Mark.NUMBER), {}
    tags = {each.number: letter for each, letter in zip(last.numbers, LETTERS, strict=False)}
    return dict.fromkeys(last.shaded, Mark.SHADED) | dict.fromkeys(tags, Mark.NUMBER), tags
