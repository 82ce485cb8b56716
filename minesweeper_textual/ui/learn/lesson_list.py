"""The lessons in their groups, each with its progress."""

from textual import events, getters
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.club.course import LESSONS, TUTORIAL, Attainment, next_lesson
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.language.lessons import pattern_name
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.rules.training import RIGHT_IN_A_ROW
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.text import padded, target

_GROUPS = {
    TUTORIAL: gettext_noop("First steps"),
    Pattern.ONE_ONE: gettext_noop("Along a wall"),
    Pattern.HOLE: gettext_noop("Round a bend"),
    Pattern.SUPPOSITION: gettext_noop("Hard logic"),
    Pattern.FIFTY_FIFTY: gettext_noop("When logic runs out"),
}
"""By the lesson that each begins with."""
_ROWS_WITH_GAPS = len(LESSONS) + 2 * len(_GROUPS) - 1


def lesson_title(lesson: str) -> str:
    name = tr("Tutorial") if lesson == TUTORIAL else pattern_name(Pattern(lesson))
    return name[:1].upper() + name[1:]


def progress_dots(attainment: Attainment, *, ascii_only: bool) -> Content:
    """A full dot for each answer of the run, and all of them once the lesson is learnt."""
    full = RIGHT_IN_A_ROW if attainment.is_learnt else attainment.streak
    return run_dots(full, RIGHT_IN_A_ROW, ascii_only=ascii_only)


def run_dots(full: int, count: int, *, ascii_only: bool) -> Content:
    empty = ("." if ascii_only else "○") * (count - full)
    return Content.assemble(("●" * full, "$success"), (empty, "$text-muted"))


class LessonList(OptionList):
    """A click or a tap chooses a lesson, and a second one opens it."""

    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__(compact=True)
        self.attainments = {lesson: Attainment() for lesson in LESSONS}
        for lesson in LESSONS:
            if lesson in _GROUPS:
                self.add_option(Option("", f"group {lesson}", disabled=True))
            self.add_option(Option("", str(lesson)))
        self.highlighted = self._suggested = self.get_option_index(TUTORIAL)

    @property
    def lesson(self) -> str:
        return str(self.get_option_at_index(self.highlighted or self._suggested).id)

    def show(self, attainments: dict[str, Attainment]) -> None:
        """The highlight follows the next lesson to learn, until the player moves it."""
        self.attainments = attainments
        self.on_resize()
        if (upcoming := next_lesson(attainments)) and self.highlighted == self._suggested:
            self.highlighted = self._suggested = self.get_option_index(upcoming)

    def on_resize(self) -> None:
        upcoming, client = next_lesson(self.attainments), self.app.client
        width = max(self.size.width - RIGHT_IN_A_ROW - 4, 1)
        has_gaps = self.size.height >= _ROWS_WITH_GAPS or client.is_touch
        for lesson, title in _GROUPS.items():
            gap = "\n" * (has_gaps and lesson != TUTORIAL)
            self.replace_option_prompt(f"group {lesson}", Content.styled(gap + tr(title), "bold"))
        for lesson, attainment in self.attainments.items():
            dots = progress_dots(attainment, ascii_only=client.ascii_only)
            if lesson == self.lesson:  # Its colours would not show on the highlight.
                dots = Content(dots.plain)
            mark = "▶ " if lesson == upcoming else "  "
            row = Content.assemble(mark, padded(lesson_title(lesson), width), dots)
            self.replace_option_prompt(lesson, target(row) if client.is_touch else row)

    def on_option_list_option_highlighted(self) -> None:
        self.on_resize()
        if self.lesson == TUTORIAL:  # Its group's title is above it.
            self.scroll_home(animate=False)

    def on_click(self, event: events.Click) -> None:
        index = event.style.meta.get("option")
        if (
            index is not None
            and index != self.highlighted
            and not self.get_option_at_index(index).disabled
        ):
            event.prevent_default()
            self.highlighted = index
