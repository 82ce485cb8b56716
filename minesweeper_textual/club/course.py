"""A player's way through the course."""

from dataclasses import dataclass, field
from datetime import datetime
from statistics import median

from minesweeper_textual import storage
from minesweeper_textual.club.access import Access
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.rules.training import RIGHT_IN_A_ROW
from minesweeper_textual.storage.values import Answer

TUTORIAL = "tutorial"
LESSONS = (TUTORIAL, *Pattern)
_RECENT = 20


@dataclass
class Attainment:
    """The answers in one lesson, oldest first. Its figures are of the recent ones."""

    answers: list[Answer] = field(default_factory=list)
    due_at: datetime | None = None
    """Set once the database has it as learnt, which a good Sprint can also bring about."""

    @property
    def streak(self) -> int:
        wrong = (at for at, each in enumerate(reversed(self.answers)) if not each.is_right)
        return next(wrong, len(self.answers))

    @property
    def is_learnt(self) -> bool:
        marks = "".join("+" if each.is_right else "-" for each in self.answers)
        is_tutorial = any(each.lesson == TUTORIAL for each in self.answers)
        return is_tutorial or self.due_at is not None or "+" * RIGHT_IN_A_ROW in marks

    @property
    def recent(self) -> list[Answer]:
        return self.answers[-_RECENT:]

    @property
    def median_ms(self) -> float | None:
        times = [each.time_ms for each in self.recent if each.is_right]
        return median(times) if times else None


class Course(Access):
    def attainments(self) -> dict[str, Attainment]:
        """For every lesson, in order."""
        own_id = self.viewer_id
        due = self._read(storage.lessons.due_dates, own_id)
        found = {lesson: Attainment(due_at=due.get(lesson)) for lesson in LESSONS}
        for answer in self._read(storage.lessons.answers, own_id):
            found.get(answer.lesson, Attainment()).answers.append(answer)
        return found


def next_lesson(stored: dict[str, Attainment]) -> str | None:
    """The first that is not learnt. Whoever has learnt a pattern needs no tutorial."""
    has_begun = any(each.is_learnt for each in stored.values())
    pending = (lesson for lesson, each in stored.items() if not each.is_learnt)
    return next((lesson for lesson in pending if lesson != TUTORIAL or not has_begun), None)
