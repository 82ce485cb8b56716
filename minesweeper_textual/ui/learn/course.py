"""The course: every lesson, beside the chosen one's picture, idea and figures."""

from collections.abc import Iterable, Mapping

from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup

from minesweeper_textual.art.look import Mark
from minesweeper_textual.club.course import LESSONS, TUTORIAL, Attainment
from minesweeper_textual.coach.examples import example_of
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.engine.geometry import Cell, neighbours
from minesweeper_textual.engine.position import FLAG, Position
from minesweeper_textual.language.lessons import idea_of
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock
from minesweeper_textual.rules.training import RIGHT_IN_A_ROW
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.board.diagram import RULES, Diagram
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.learn.lesson_list import LessonList, lesson_title
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import CommandButton, Facts, Panel

_Picture = tuple[Position, dict[Cell, Mark]]
_CERTAIN = {0.0: Mark.SAFE, 1.0: Mark.MINE}
_WIDER_PICTURES = {
    Pattern.ONE_TWO_ONE: Position.parse("#####\n#####\n11211\n.....", 4),
    Pattern.ONE_TWO_TWO_ONE: Position.parse("########\nF######F\n11122111\n........", 7),
    Pattern.REDUCTION: Position.parse("#####\n#####\n12321\n.1F1.\n.111.", 5),
}
"""These lessons' examples are cut narrow, so that no easier pattern can solve them."""


class CourseScreen(BaseScreen):
    SCOPE = Scope.COURSE
    SECTION = "learn"

    def __init__(self) -> None:
        super().__init__()
        self._list, self._diagram, self._facts = LessonList(), Diagram(), Facts()
        self._idea = Line(name="words", grows=True)
        button = CommandButton("practise", tr("Practise"), is_primary=True)
        figures = VerticalGroup(self._facts, button)
        self._course = Panel(tr("Course"), self._list, classes="lessons")
        self._preview = Panel("", self._diagram, self._idea, figures, classes="preview")
        self._pictures: dict[str, _Picture] = {TUTORIAL: (RULES, {})}
        self._loading = BackgroundJob(self)

    def compose(self) -> ComposeResult:
        yield from (self.top_bar, Container(self._course, self._preview), self.key_bar)

    def on_mount(self) -> None:
        def keep(pictures: dict[str, _Picture]) -> None:
            self._pictures |= pictures
            self._show_preview()

        BackgroundJob(self).run(lambda: {str(each): _picture_of(each) for each in Pattern}, keep)

    def on_screen_resume(self) -> None:
        self._list.focus()
        practise = {} if self.app.client.is_touch else {"practise": tr("Practise")}
        self.show_keys(**practise, drill=tr("Drill my mistakes"), help=tr("Help"), back=tr("Back"))
        self._loading.run(self.app.club.course.attainments, self._show)

    @property
    def route(self) -> routes.Course:
        return routes.Course()

    def commands(self) -> Actions:
        return super().commands() | {
            "up": self._list.action_cursor_up,
            "down": self._list.action_cursor_down,
            "practise": self._open_lesson,
            "drill": lambda: self.app.navigator.open(routes.MistakeDrill()),
        }

    def on_option_list_option_selected(self) -> None:
        self.action_command("practise")

    def on_option_list_option_highlighted(self) -> None:
        self._show_preview()

    def _open_lesson(self) -> None:
        lesson = self._list.lesson
        route = routes.Tutorial() if lesson == TUTORIAL else routes.Lesson(Pattern(lesson))
        self.app.navigator.open(route)

    def _show(self, attainments: dict[str, Attainment]) -> None:
        self._list.show(attainments)
        learnt = sum(each.is_learnt for each in attainments.values())
        progress = tr("{count} of {all} learnt", count=learnt, all=len(LESSONS))
        self._course.show_title(tr("Course"), progress)
        self._show_preview()

    def _show_preview(self) -> None:
        lesson = self._list.lesson
        attainment = self._list.attainments[lesson]
        state = tr("to learn it, get {goal} right in a row", goal=RIGHT_IN_A_ROW)
        if lesson == TUTORIAL:
            state = ""
            self._idea.show(tr("Two minutes on a real board: open, read a number, flag and chord."))
        else:
            self._idea.show(idea_of(Pattern(lesson)))
        if picture := self._pictures.get(lesson):
            self._diagram.show(*picture)
        self._facts.show({} if lesson == TUTORIAL else _figures_of(attainment))
        if attainment.is_learnt:
            is_due = attainment.due_at and attainment.due_at <= clock.utc_now()
            state = "✓ " + (tr("learnt, and due again") if is_due else tr("learnt"))
        self._preview.show_title(lesson_title(lesson), state)


def _picture_of(pattern: Pattern) -> _Picture:
    """Its example, with all that the numbers in the explanation settle, or else with its guess."""
    if position := _WIDER_PICTURES.get(pattern):
        return position, _settled(position, Odds.of(position).risks(), range(position.size.area))
    explainer, example = example_of(pattern)
    around, risks = neighbours(example.position.size), explainer.odds.risks()
    numbers = [each.number for step in example.steps for each in step.numbers]
    cells = {example.cell, *(cell for number in numbers for cell in around[number])}
    marks = _settled(example.position, risks, cells)
    tossed = [cell for cell in risks if pattern is Pattern.FIFTY_FIFTY and 0 < risks[cell] < 1]
    return example.position, dict.fromkeys([example.cell, *tossed], Mark.GUESS) | marks


def _settled(
    position: Position, risks: Mapping[Cell, float], cells: Iterable[Cell]
) -> dict[Cell, Mark]:
    unflagged = (cell for cell in cells if position.cells[cell] != FLAG)
    return {cell: _CERTAIN[risks[cell]] for cell in unflagged if risks.get(cell) in _CERTAIN}


def _figures_of(attainment: Attainment) -> dict[str, str]:
    right = usual = tr("not tried yet")
    if recent := attainment.recent:
        count, time_ms = sum(each.is_right for each in recent), attainment.median_ms
        right = tr("{number} of {count}", number=count, count=len(recent))
        usual = "-" if time_ms is None else tr("{time:.1f} s", time=time_ms / 1000)
    elif attainment.is_learnt:
        return {tr("Learnt in a Sprint"): "✓"}
    return {tr("Right first time"): right, tr("Usual time"): usual}
