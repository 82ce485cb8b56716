"""A bar chart of a run of games. Few games get a wide bar each, and many are averaged."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from statistics import fmean

from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.language.translation import tr, trn
from minesweeper_textual.ui.look.text import padded

EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 8


class Chart(Widget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.border_title = title
        self._values: Sequence[float] = ()
        self._starred: Collection[int] = ()
        self._faint: Collection[int] = ()
        self._ceiling: float | None = None

    def show(
        self,
        values: Sequence[float],
        starred: Collection[int] = (),
        ceiling: float | None = None,
        faint: Collection[int] = (),
    ) -> None:
        """A bar with a ``starred`` index is gold, with a star. A ``ceiling`` fixes the scale."""
        self._values, self._starred, self._ceiling, self._faint = values, starred, ceiling, faint
        self.refresh()

    def render(self) -> Content:
        values, (width, height) = self._values, self.size
        if not values:
            return Content(tr("No ranked win yet."))
        if width < 14 or height < 3:
            return Content(tr("Too small to plot."))
        margin = max(len(_figure(self._ceiling or max(values))), 4) + 1
        count = min(len(values), width - margin)
        spans = list(pairwise(len(values) * bar // count for bar in range(count + 1)))
        bars = [fmean(values[start:end]) for start, end in spans]
        stars = [any(start <= index < end for index in self._starred) for start, end in spans]
        step = min((width - margin) // count, _WIDEST_BAR)
        low, high = self._scale(bars)
        rows = height - 2  # one is kept for figures above the bars, and one for the axis
        columns = [
            _column(bar, (bar - low) / (high - low), rows, step, star, start in self._faint)
            for bar, star, (start, _) in zip(bars, stars, spans, strict=True)
        ]
        labels = {1: _figure(high), rows: _figure(low)}
        lines = [
            Content.styled(labels.get(y, "").rjust(margin - 1) + " ", "$text-muted")
            + Content().join(column[y] for column in columns)
            for y in range(rows + 1)
        ]
        return Content("\n").join(
            [*lines, Content.styled(" " * margin + self._axis(count, step), "$text-muted")]
        )

    def _scale(self, bars: list[float]) -> tuple[float, float]:
        """From zero, unless that would flatten a long run's trend."""
        if self._ceiling:
            return 0, self._ceiling
        low, high = min(bars), max(bars) or 1
        return (max(low - (high - low) / 3, 0) if len(bars) > 20 and low < high else 0), high

    def _axis(self, count: int, step: int) -> str:
        total = len(self._values)
        if step > len(str(total)) + 1:
            return "".join(padded(str(bar + 1), step - 1, "centre") + " " for bar in range(count))
        last, each = f"{total:,}", round(total / count)
        note = trn("{n} to a bar", "{n} to a bar", each) if each > 1 else ""
        return "1" + padded(note, max(count * step - 1 - len(last), 0), "centre") + last


def _column(
    value: float, share: float, rows: int, step: int, is_starred: bool, is_faint: bool
) -> list[Content]:
    """From the top down: room for a figure, then the bar."""
    width, eighths = max(step - 1, 1), max(round(share * rows * 8), 1)
    pieces = [EIGHTHS[min(max(eighths - 8 * row, 0), 8)] * width for row in range(rows, -1, -1)]
    figure = "★" * is_starred + _figure(value)
    pieces[rows - (eighths + 7) // 8] = padded(
        figure if len(figure) <= width else "★" * is_starred, width, "centre"
    )
    colour = "$gold" if is_starred else "$text-muted" if is_faint else "$accent"
    return [Content.styled(piece.ljust(step), colour) for piece in pieces]


def _figure(value: float) -> str:
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f}".removesuffix(".00")
