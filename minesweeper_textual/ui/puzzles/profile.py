"""A row for each pattern: how often right, how fast, which way it is going, and when it is due."""

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.language.sprint import due_in
from minesweeper_textual.language.translation import tr, trc
from minesweeper_textual.play import clock
from minesweeper_textual.rules.training import Profile, Skill
from minesweeper_textual.ui.learn.lesson_list import lesson_title
from minesweeper_textual.ui.look.text import padded, ticks

_RIGHT, _TIME, _TREND, _DUE = 6, 7, 6, 5
_LEAST_BAR = 6
_TRENDS = {1: ("▲", "$success"), 0: ("=", "$text-muted"), -1: ("▼", "$error"), None: ("", "")}
_GOOD, _FAIR = 0.9, 0.7


class ProfileTable(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._profile: Profile = {}

    def show(self, profile: Profile) -> None:
        self._profile = profile
        self.refresh()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 + len(Pattern)

    def render(self) -> Content:
        lead = max(self.size.width - _RIGHT - _TIME - _TREND - _DUE, 1)
        name = min(max(cell_len(lesson_title(each)) for each in Pattern) + 1, lead)
        titles = {
            trc("answers", "Right"): _RIGHT,
            tr("Time"): _TIME,
            tr("Trend"): _TREND,
            tr("Due"): _DUE,
        }
        head = " " * lead + "".join(padded(title, room, "right") for title, room in titles.items())
        rows = (
            padded(lesson_title(pattern), name) + _figures(skill, lead - name) + _due(skill)
            for pattern, skill in self._profile.items()
        )
        return Content("\n").join([Content.styled(head, "$text-muted"), *rows])


def _due(skill: Skill) -> Content:
    now = clock.utc_now()
    when = padded(due_in(skill.due_at, now) if skill.due_at else "", _DUE, "right")
    return Content.styled(when, "bold $accent" if skill.is_due(now) else "$text-muted")


def _figures(skill: Skill, spare: int) -> Content:
    """The ``spare`` columns hold a bar, if there are enough."""
    if (accuracy := skill.accuracy) is None:
        marks = ticks(each.is_right for each in skill.attempts)
        words = tr("too few") if marks else tr("no answers yet")
        room = max(spare + _RIGHT + _TIME + _TREND - len(marks) - 1, 0)
        return " " + marks + Content.styled(padded(words, room, "right"), "$text-muted")
    colour = "$success" if accuracy >= _GOOD else "$gold" if accuracy >= _FAIR else "$error"
    length = (spare - 1) * (spare > _LEAST_BAR)
    bar = "━" * round(accuracy * length)
    time = tr("{time:.1f} s", time=skill.time_ms / 1000) if skill.time_ms else "-"
    arrow, arrow_colour = _TRENDS[skill.trend]
    return Content.assemble(
        (padded(f" {bar}", spare), colour),
        (padded(f"{accuracy:.0%}", _RIGHT, "right"), f"bold {colour}"),
        padded(time, _TIME, "right"),
        (padded(arrow, _TREND, "right"), arrow_colour),
    )
