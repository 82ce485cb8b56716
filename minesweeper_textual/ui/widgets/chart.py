"""A small plot with round ticks."""

from textual import getters
from textual.app import RenderResult
from textual.color import Color
from textual.content import Content
from textual_plotext import PlotextPlot

from minesweeper_textual.analysis.progress import Series
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.app import MinesweeperApp

_NOTHING = Series([], [])


class Chart(PlotextPlot):
    app = getters.app(MinesweeperApp)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.border_title = title
        self._has_data = False

    def show(
        self, points: Series = _NOTHING, line: Series = _NOTHING, ceiling: float | None = None
    ) -> None:
        plot, palette = self.plt, self.app.painter.palette
        plot.clear_data()
        values, last = points.y + line.y, max(points.x + line.x, default=0)
        self._has_data = bool(values)
        if line.x:
            plot.plot(*line, marker="hd", color=Color.parse(palette.good).rgb)
        if points.x:
            plot.scatter(*points, marker="•", color=Color.parse(palette.accent).rgb)
        if values:
            low, high = (0.0, ceiling) if ceiling else (min(values), max(values))
            if high - low < 0.02:
                low, high = low * 0.9, high * 1.1 + 0.02
            digits = 0 if high - low >= 10 else 1 if high - low >= 1 else 2
            ticks = [low, (low + high) / 2, high]
            plot.ylim(low, high)
            plot.yticks(ticks, [f"{tick:.{digits}f}" for tick in ticks])
            plot.xlim(*((1, last) if last > 1 else (0, 2)))
            across: list[float] = sorted({1, (last + 1) // 2, last})
            plot.xticks(across, [f"{tick:,}" for tick in across])
            plot.frame(False)
        self.refresh()

    def render(self) -> RenderResult:
        if not self._has_data:
            return Content(tr("No ranked win yet."))
        if self.size.width < 16 or self.size.height < 3:
            return Content(tr("Too small to plot."))
        return super().render()
