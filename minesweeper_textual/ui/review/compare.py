"""Two games on one timeline. On the same layout, their boards play side by side."""

from bisect import bisect_right

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size

from minesweeper_textual.analysis.pace import Pace, stretches_of
from minesweeper_textual.analysis.playback import Playback, steps_of
from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.columns import facts
from minesweeper_textual.language.labels import seconds
from minesweeper_textual.language.records import gains
from minesweeper_textual.language.results import whose_outcome
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.board.view import BoardView
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.review.timeline import GAIN, LOSS, Timeline
from minesweeper_textual.ui.routes import Comparison, replay_of
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import Facts, Panel
from minesweeper_textual.ui.widgets.plot import (
    INSET,
    Plot,
    Series,
    accent,
    gold,
    in_seconds,
    stepped,
)

_TICK_MS = 100
_NOTABLE_MS = 300
_LEAST_PLOT_ROWS = 8


class _Side:
    def __init__(self, replay: Replay) -> None:
        self.pace, self._steps = Pace.of(replay.record), steps_of(replay.record)
        self._playback = Playback(replay.record, self._steps)
        percents = (100 * share for share in self.pace.shares)
        self.curve = stepped([(0, 0), *zip(self.pace.times_ms, percents, strict=True)])
        self.view = BoardView(self._playback.board)

    def seek(self, time_ms: int) -> None:
        played = bisect_right(self.pace.times_ms, time_ms)
        self.view.repaint(self._playback.seek(played))
        self.view.move_cursor(self._steps[max(played - 1, 0)].cells[0])


class CompareScreen(BaseScreen):
    SCOPE = Scope.COMPARE
    SECTION = "best_times"

    def __init__(self, route: Comparison) -> None:
        super().__init__()
        self._replays = own, other = replay_of(route.game), replay_of(route.other)
        self._first_tick = route.tenths
        self._sides = (_Side(own), _Side(other))
        self._stretches = stretches_of(*(side.pace for side in self._sides))
        end_ms = max(side.pace.times_ms[-1] for side in self._sides)
        ticks = range(_TICK_MS, max(end_ms, 1) + _TICK_MS, _TICK_MS)
        self._timeline = Timeline(ticks, self._show_moment, stride=1000 // _TICK_MS)
        is_same_layout = own.record.layout == other.record.layout
        self._views = [side.view for side in self._sides] if is_same_layout else []
        self._summaries = [Facts(), Facts()]
        self._panels = [
            Panel(
                f"{letter} · {whose_outcome(replay)}",
                *([side.view] if self._views else [summary]),
                classes=letter.lower(),
            )
            for letter, replay, side, summary in zip(
                "AB", self._replays, self._sides, self._summaries, strict=True
            )
        ]
        self._boards, self._plot = Container(*self._panels, classes="boards"), Plot()
        self._timeline.styles.padding = INSET
        gained = Line(gains(self._stretches), name="footer", grows=True)
        self._chart = Panel("", self._plot, self._timeline, gained)

    @property
    def route(self) -> Comparison:
        return Comparison(*self._replays, tenths=self._timeline.index)

    @property
    def is_active_by_itself(self) -> bool:
        return self._timeline.is_playing

    def commands(self) -> Actions:
        return super().commands() | self._timeline.commands()

    def compose(self) -> ComposeResult:
        yield from (self.top_bar, self._boards, self._chart, self.key_bar)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.on_resize())
        for summary, replay in zip(self._summaries, self._replays, strict=True):
            summary.show(facts(statistics_of(replay.record)))
        own, other = (side.curve for side in self._sides)
        # A series of one point at the timeline's end gives the chart exactly the same span.
        end = Series("", [(self._timeline.end * _TICK_MS, 0)], accent)
        curves = [Series(tr("A: 3BV solved (%)"), own, accent), Series("B", other, gold), end]
        self._plot.show(curves, in_seconds)
        self._timeline.marks = {
            each.began_ms // _TICK_MS: GAIN if each.gained_ms > 0 else LOSS
            for each in self._stretches
            if abs(each.gained_ms) >= _NOTABLE_MS
        }
        self._timeline.go(self._first_tick)

    def on_resize(self) -> None:
        """The boards come first, and the chart has what is left."""
        (width, height), stacked = self.size, 1 + (self.size.width < 60)
        rows = height - (11 if self.app.client.is_touch else 6)
        chart_rows = _LEAST_PLOT_ROWS * (rows >= 18 * stacked + _LEAST_PLOT_ROWS)
        room = Size(width * stacked // 2 - 2, (rows - chart_rows) // stacked - 2)
        for view in self._views:
            view.stand_alone_in(room)
        used = (2 + max((view.viewport.size.height for view in self._views), default=3)) * stacked
        self._plot.display = not self._views or rows - used >= _LEAST_PLOT_ROWS - 2
        self._boards.styles.height = used if self._plot.display else "1fr"
        self._chart.styles.height = "1fr" if self._plot.display else "auto"

    def _show_moment(self) -> None:
        self.key_bar.show([*self._timeline.keys(), self.item("back", tr("Back"))])
        time_ms = self._timeline.index * _TICK_MS
        for side in self._sides if self._views else ():
            side.seek(time_ms)
        own, other = (side.pace.share_at(time_ms) for side in self._sides)
        self._plot.choose((time_ms, 100 * own))
        self._chart.show_title(f"{seconds(time_ms)} · A {own:.0%} · B {other:.0%}")
