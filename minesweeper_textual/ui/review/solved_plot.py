"""3BV solved over time: one game as an area, and another as a line of dots."""

from bisect import bisect_right
from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.widgets.chart import EIGHTHS

Curve = Sequence[tuple[int, int]]


class SolvedPlot(Widget):
    def __init__(self, game: Curve, pauses: Sequence[int]) -> None:
        """``pauses`` are the times of the hesitations, worst first."""
        super().__init__()
        self._game, self._pauses = game, pauses
        self._best: Curve = ()
        self.border_title = tr("3BV over time; digits are pauses")

    def show_best(self, best: Curve, *, is_imported: bool) -> None:
        self._best = best
        legend = tr("● your best, {time:.1f} s", time=best[-1][0] / 1000)
        self.border_subtitle = legend + (" · " + tr("imported")) * is_imported
        self.refresh()

    def render(self) -> Content:
        curves, (width, height) = (self._game, self._best), self.size
        longest = max(time_ms for curve in curves for time_ms, _ in curve) or 1
        most = max(solved for curve in curves for _, solved in curve) or 1
        margin, rows = len(str(most)) + 1, height - 1
        if (columns := width - margin) < 10 or rows < 2:
            return Content(tr("Too small to plot."))
        canvas = [[(" ", "")] * columns for _ in range(rows)]
        for x in range(columns):
            own, best = (
                _solved_in(curve, longest * x / columns, longest / columns) for curve in curves
            )
            eighths = round(own / most * rows * 8)
            for y in range(rows):
                canvas[y][x] = (EIGHTHS[min(max(eighths - 8 * y, 0), 8)], "$accent")
            if best:
                y = min(int(best / most * rows), rows - 1)
                canvas[y][x] = ("●", "$ink on $accent" if canvas[y][x][0] == "█" else "$gold")
        taken: set[tuple[int, int]] = set()
        for place, time_ms in enumerate(self._pauses, 1):
            x = min(time_ms * columns // longest, columns - 1)
            # Side by side, two would read as one number.
            y = next((y for y in range(rows) if (x, y) not in taken), 0)
            taken |= {(x - 1, y), (x, y), (x + 1, y)}
            canvas[y][x] = (str(place), "bold $ink on $clue-a")
        labels = {rows - 1: str(most), 0: "0"}
        lines = [
            Content.assemble((labels.get(y, "").rjust(margin - 1) + " ", "$text-muted"), *canvas[y])
            for y in reversed(range(rows))
        ]
        end = padded(tr("{time:.1f} s", time=longest / 1000), columns - 1, "right")
        return Content("\n").join([*lines, Content.styled(" " * margin + "0" + end, "$text-muted")])


def _solved_in(curve: Curve, start: float, span: float) -> int:
    """At the end of a span of time, or 0 if the game was over before it."""
    reached = bisect_right(curve, start + span + 0.5, key=lambda point: point[0])
    return curve[reached - 1][1] if reached and curve[-1][0] >= start else 0
