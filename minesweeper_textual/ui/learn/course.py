"""The course: every lesson, what has been learnt, and what comes next."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.club.course import (
    LESSONS,
    RIGHT_IN_A_ROW,
    TUTORIAL,
    Attainment,
    next_lesson,
)
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.language.lessons import idea_of, pattern_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.look.text import padded, target
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line

_NAME_WIDTH = 13


class CourseScreen(BaseScreen):
    SCOPE = Scope.COURSE
    SECTION = "learn"

    def __init__(self) -> None:
        super().__init__()
        self._heading = Line(tr("Learn"), name="title")
        rows = (Option(self._row(lesson, Attainment(), None), lesson) for lesson in LESSONS)
        self._list = OptionList(*rows, compact=True)
        self._suggested = 0
        self._idea = Line(name="idea", grows=True)
        self._footer = Line(name="footer", grows=True)
        self._loading = BackgroundJob(self, lambda e: self._footer.show(self.app.describe(e)))

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._list, self._idea, self._footer, self.key_bar)

    def on_screen_resume(self) -> None:
        self._list.focus()
        self.show_keys(drill=tr("Drill my mistakes"), help=tr("Help"), back=tr("Back"))
        self._loading.run(self.app.club.course.attainments, self._show)

    @property
    def route(self) -> routes.Course:
        return routes.Course()

    def commands(self) -> Actions:
        return super().commands() | {
            "up": self._list.action_cursor_up,
            "down": self._list.action_cursor_down,
            "drill": lambda: self.app.navigator.open(routes.MistakeDrill()),
        }

    def key_space(self) -> None:
        self._list.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            lesson = str(event.option_id)
            route = routes.Tutorial() if lesson == TUTORIAL else routes.Lesson(Pattern(lesson))
            self.app.navigator.open(route)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        lesson = str(event.option_id)
        if not self.app.client.is_touch:  # a tap opens the lesson, which says it
            first_game = tr("Two minutes on a real board: open, read a number, flag and chord.")
            self._idea.show(first_game if lesson == TUTORIAL else idea_of(Pattern(lesson)))

    def _show(self, stored: dict[str, Attainment]) -> None:
        upcoming = next_lesson(stored)
        for lesson, attainment in stored.items():
            self._list.replace_option_prompt(lesson, self._row(lesson, attainment, upcoming))
        if upcoming and self._list.highlighted in (None, self._suggested):
            self._list.highlighted = self._suggested = LESSONS.index(upcoming)
        learnt = sum(each.is_learnt for each in stored.values())
        self._heading.show(tr("Learn: {count} of {all} learnt", count=learnt, all=len(LESSONS)))
        advice = tr(
            "Choose a lesson. {goal} right in a row, and it is learnt.", goal=RIGHT_IN_A_ROW
        )
        self._footer.show(advice)

    def _row(self, lesson: str, attainment: Attainment, upcoming: str | None) -> Content:
        name = tr("Tutorial") if lesson == TUTORIAL else pattern_name(Pattern(lesson))
        figures = ""
        if attainment.answers and lesson != TUTORIAL:
            figures = tr("{share:.0%} right", share=attainment.accuracy)
            if (time_ms := attainment.median_ms) is not None:
                figures += " · " + tr("{time:.1f} s", time=time_ms / 1000)
        elif lesson == upcoming:
            figures = tr("next")
        mark = "✓" if attainment.is_learnt else "▶" if lesson == upcoming else " "
        title = padded(name[:1].upper() + name[1:], _NAME_WIDTH)
        row = Content.assemble((f"{mark} {title}", "bold"), figures)
        return target(row) if self.app.client.is_touch else row
