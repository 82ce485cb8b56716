"""A month of daily boards, each won, lost or missed."""

from dataclasses import dataclass
from datetime import date

from textual import events, getters
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from minesweeper_textual.club.dailies import DailyMonth
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.seasons import AttemptState, Month
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.text import padded

_MARKS = {
    AttemptState.RANKED: ("✓", "bold $background on $success"),
    AttemptState.UNRANKED_WIN: ("(✓)", "bold $success on $panel"),
    AttemptState.UNFINISHED: ("…", "bold $foreground on $panel"),
}


class Calendar(Widget):
    app = getters.app(MinesweeperApp)

    @dataclass
    class Pointed(Message):
        day: date

    def __init__(self, chosen: date) -> None:
        super().__init__()
        self._chosen = chosen
        self._found: DailyMonth | None = None

    def show(self, chosen: date, found: DailyMonth | None) -> None:
        self.refresh(layout=Month.of(chosen) != Month.of(self._chosen))
        self._chosen, self._found = chosen, found

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 + (max(self._days)[0] + 1) * self._rows

    def on_click(self, event: events.Click) -> None:
        place = ((event.y - 1) // self._rows, event.x // max(self.size.width // 7, 1))
        if day := self._days.get(place):
            self.post_message(self.Pointed(day))

    def render(self) -> Content:
        width, days = max(self.size.width // 7, 2), self._days
        names = (
            padded(name, width - 1, "centre") + " " for name in tr("Mo Tu We Th Fr Sa Su").split()
        )
        lines = [Content.styled("".join(names), "$text-muted")]
        for week in range(max(days)[0] + 1):
            cells = [self._cell(days.get((week, weekday)), width - 1) for weekday in range(7)]
            lines += [Content(" ").join(row) for row in zip(*cells, strict=True)]
        return Content("\n").join(lines)

    @property
    def _rows(self) -> int:
        return 3 if self.app.client.is_touch or self.app.size.height >= 30 else 2

    @property
    def _days(self) -> dict[tuple[int, int], date]:
        days = Month.of(self._chosen).days
        return {divmod(at, 7): day for at, day in enumerate(days, days[0].weekday())}

    def _cell(self, day: date | None, width: int) -> list[Content]:
        found, mark, style, today = self._found, "", "$text-muted", self.app.account.today
        if day and found and (attempt := found.attempts.get(day)):
            mark, style = _MARKS.get(attempt.state, ("✗", "bold $background on $error"))
            mark += str(found.places.get(day, ""))
        elif day and day <= today:
            mark, style = "▶" if day == today else "·", "$foreground on $panel"
        number = str(day.day) if day else ""
        lines = [Content.styled(padded(text, width, "centre"), style) for text in (number, mark)]
        if day == self._chosen:
            lines[0] = Content.styled(
                padded(f"[{number}]", width, "centre"), "bold reverse $accent"
            )
        return [*lines, Content(" " * width)][: self._rows]
