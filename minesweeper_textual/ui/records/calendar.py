"""A month of daily boards, with the player's time in each day that they won."""

from dataclasses import dataclass
from datetime import date

from textual import events, getters
from textual.content import Content
from textual.geometry import clamp
from textual.message import Message
from textual.widget import Widget

from minesweeper_textual.club.dailies import DailyMonth
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.seasons import AttemptState, Month
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.text import padded

_WON, _LOST = "bold $success on $panel", "$error on $panel"
_MOST_ROWS = 6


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
        self._chosen, self._found = chosen, found
        self.refresh()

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
        return clamp(self.size.height // (max(self._days)[0] + 1), 2, _MOST_ROWS)

    @property
    def _days(self) -> dict[tuple[int, int], date]:
        days = Month.of(self._chosen).days
        return {divmod(at, 7): day for at, day in enumerate(days, days[0].weekday())}

    def _cell(self, day: date | None, width: int) -> list[Content]:
        """With three rows or more, the last is the gap between weeks."""
        mark, style = self._mark(day, width) if day else ("", "")
        number, number_style = (
            str(day.day) if day else "",
            "$text-muted" + " on $panel" * bool(style),
        )
        if day == self._chosen:
            number = f"[{number}]"
            style = number_style = "bold $block-cursor-foreground on $accent"
        rows = max(self._rows - 1, 2)
        lines = [Content.styled(padded("", width), style)] * rows
        lines[0] = Content.styled(padded(number, width, "centre"), number_style)
        lines[rows // 2] = Content.styled(padded(mark, width, "centre"), style)
        return [*lines, Content(" " * width)][: self._rows]

    def _mark(self, day: date, width: int) -> tuple[str, str]:
        found, today = self._found, self.app.account.today
        if day > today:
            return "", ""
        if not (found and (attempt := found.attempts.get(day))):
            return "▶" if day == today else "·", "$text-muted on $panel"
        if day in found.times_ms:
            tenths, form = (
                found.times_ms[day] // 100,
                "{}" if attempt.state is AttemptState.RANKED else "({})",
            )
            times = map(form.format, (f"{tenths / 10:.1f}", tenths // 10))
            return next((each for each in times if len(each) <= width), "✓"), _WON
        return ("…", "on $panel") if attempt.state is AttemptState.UNFINISHED else ("✗", _LOST)
