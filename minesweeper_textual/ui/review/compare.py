"""Two games on one timeline. On the same layout, their boards play side by side."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.geometry import Size, clamp
from textual.timer import Timer

from minesweeper_textual.analysis.pace import Pace, stretches_of
from minesweeper_textual.analysis.playback import Playback, steps_of
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.records import gains
from minesweeper_textual.language.results import whose_outcome
from minesweeper_textual.language.translation import tr, trc
from minesweeper_textual.play import clock
from minesweeper_textual.ui.board.view import BoardView
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.review.players import read_again
from minesweeper_textual.ui.review.timeline import GAIN, LOSS, Timeline
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.action_bar import Item
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.plot import Plot, Series, accent, as_seconds, gold, stepped

_TICK_MS = 100
_NOTABLE_MS = 300
_SPEEDS = (0.5, 1, 2, 4, 8, 16)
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
    KEPT = ("_tick", "_speed")

    def __init__(self, own: Replay, other: Replay) -> None:
        super().__init__()
        self._replays, self._sides = (own, other), (_Side(own), _Side(other))
        self.opener = partial(CompareScreen, own, other)
        self._stretches = stretches_of(*(side.pace for side in self._sides))
        self._marks = {
            each.began_ms // _TICK_MS: GAIN if each.gained_ms > 0 else LOSS
            for each in self._stretches
            if abs(each.gained_ms) >= _NOTABLE_MS
        }
        self._end = -(-max(side.pace.times_ms[-1] for side in self._sides) // _TICK_MS)
        self._tick, self._speed = 0, _SPEEDS.index(1)
        self._ticker: Timer | None = None
        is_same_layout = own.record.layout == other.record.layout
        self._views = [side.view for side in self._sides] if is_same_layout else []
        self._boards, self._plot = Container(*self._views, classes="boards"), Plot()
        self._timeline, self._moment = Timeline(self._end), Line(name="verdict")
        self._titles = [Line(name="summary", grows=True) for _ in self._replays]

    def follow_names(self) -> None:
        read_again(self, self._replays, self._show_titles)

    def _show_titles(self, replays: Sequence[Replay]) -> None:
        leads = (("A: ", "bold $accent"), ("B: ", "bold $gold"))
        for title, lead, replay in zip(self._titles, leads, replays, strict=True):
            title.show(Content.assemble(lead, whose_outcome(replay)))

    def compose(self) -> ComposeResult:
        self._show_titles(self._replays)
        yield from self._titles
        yield from (self._boards, self._plot, self._timeline, self._moment)
        yield from (Line(gains(self._stretches), name="footer", grows=True), self.key_bar)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.on_resize())
        own, other = (side.curve for side in self._sides)
        curves = [Series(tr("A: % of 3BV solved"), own, accent), Series("B", other, gold)]
        self._plot.show(curves, as_seconds)
        self._go(0)

    def show_kept(self) -> None:
        self._go(self._tick)

    @property
    def keeps_awake(self) -> bool:
        return self._ticker is not None

    def on_resize(self) -> None:
        """The boards come first, and the chart has what is left."""
        is_narrow, has_fingers = self.size.width < 60, self.app.client.is_touch
        rows = self.size.height - (14 if has_fingers else 7)
        rows -= _LEAST_PLOT_ROWS * (rows >= 18 + _LEAST_PLOT_ROWS and not is_narrow)
        room = (
            Size(self.size.width, rows // 2) if is_narrow else Size(self.size.width // 2 - 1, rows)
        )
        for view in self._views:
            view.stand_alone_in(room)
        used = max((view.viewport.size.height for view in self._views), default=0) * (1 + is_narrow)
        self._boards.display = bool(self._views)
        self._plot.display = self.size.height - used >= _LEAST_PLOT_ROWS + 6 + 7 * has_fingers
        self._boards.styles.height = used if self._plot.display else "1fr"

    def on_timeline_sought(self, message: Timeline.Sought) -> None:
        self._go(message.index)

    def action_step_forward(self) -> None:
        self._go(self._tick + 1000 // _TICK_MS)

    def action_step_back(self) -> None:
        self._go(self._tick - 1000 // _TICK_MS)

    def action_to_start(self) -> None:
        self._go(0)

    def action_to_end(self) -> None:
        self._go(self._end)

    def action_next_mark(self) -> None:
        self._go(min((tick for tick in self._marks if tick > self._tick), default=self._end))

    def action_previous_mark(self) -> None:
        self._go(max((tick for tick in self._marks if tick < self._tick), default=0))

    def action_play(self) -> None:
        self._go(
            self._tick if self._ticker else self._tick % max(self._end, 1), plays=not self._ticker
        )

    def action_faster(self, step: int = 1) -> None:
        self._speed = clamp(self._speed + step, 0, len(_SPEEDS) - 1)
        self._go(self._tick, plays=bool(self._ticker))

    def action_slower(self) -> None:
        self.action_faster(-1)

    def _go(self, tick: int, *, plays: bool = False) -> None:
        def advance() -> None:
            reached = tick + int((clock.now() - began) * 1000 * _SPEEDS[self._speed] / _TICK_MS)
            (self._seek if reached < self._end else self._go)(reached)

        if self._ticker:
            self._ticker.stop()
        began, self._ticker = clock.now(), self.set_interval(1 / 20, advance) if plays else None
        self._seek(tick)
        slower = "-" if self.app.client.is_touch else self.app.keymap.name("slower")
        self.key_bar.show(
            [
                self.item("play", tr("Pause") if plays else trc("a replay", "Play")),
                *(Item("step_back", "◀"), Item("step_forward", "▶"), Item("slower", slower)),
                self.item("faster", f"{_SPEEDS[self._speed]:g}x"),
                self.item("next_mark", tr("Mark")),
                self.item("back", tr("Back")),
            ]
        )

    def _seek(self, tick: int) -> None:
        self._tick = clamp(tick, 0, self._end)
        time_ms = self._tick * _TICK_MS
        for side in self._sides if self._views else ():
            side.seek(time_ms)
        own, other = (side.pace.share_at(time_ms) for side in self._sides)
        self._timeline.show(self._tick, self._marks)
        self._plot.choose((time_ms, 100 * own))
        self._moment.show(f"{as_seconds(time_ms)} · A {own:.0%} · B {other:.0%}")
