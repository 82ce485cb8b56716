"""The panels beside the board: this sitting, and the best times."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from textual import getters
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Sparkline

from minesweeper_textual.language.labels import seconds
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.sitting import WINS_AVERAGED, Sitting
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.game.top_times import TopTimes
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.panel import Facts, Panel

_LEAST_BAR_COLUMNS = 3
_ROWS_FOR_A_CHART, _ROWS_FOR_BOTH = 7, 12


class SidePanels(Vertical):
    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__()
        self._sitting = Sitting()
        self._facts, self._chart, self._top_times = Facts(), Sparkline(), TopTimes()
        self._sitting_panel = Panel("", self._facts, self._chart, classes="sitting")
        self._times_panel = Panel("", self._top_times, classes="times")
        self._reading = BackgroundJob(self, self._show_fault)

    def compose(self) -> ComposeResult:
        yield from (self._sitting_panel, self._times_panel)

    def on_resize(self) -> None:
        self._times_panel.display = self.size.height >= _ROWS_FOR_BOTH
        self._sitting_panel.set_class(not self._times_panel.display, "alone")
        self._show_chart()

    def show(self, leaderboard: Leaderboard) -> None:
        if leaderboard != self._top_times.leaderboard:
            self._sitting = Sitting()
        self._top_times.leaderboard = leaderboard
        self._top_times.load()
        self._top_times.refresh()
        self._times_panel.show_title(tr("Best times"))
        self._show_sitting()
        self._reading.run(partial(self.app.club.games.sitting, leaderboard), self._keep)

    @property
    def summary(self) -> str:
        """Both panels in one line."""
        (played, streak, times_ms), best = self._sitting, self._top_times.own_best
        parts = [tr("Your best: {time}", time=seconds(best.time_ms))] if best else []
        if played:
            won = {"won": len(times_ms), "played": played, "streak": streak}
            parts.append(tr("Won {won} of {played} this sitting · streak {streak}", **won))
        return " · ".join(parts)

    def _keep(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._show_sitting()
        self.post_message(BoardPanel.Changed())

    def _show_sitting(self) -> None:
        (played, streak, times_ms), mean = self._sitting, self._sitting.recent_mean_ms
        is_of_all = len(times_ms) <= WINS_AVERAGED
        mean_label = tr("Mean time") if is_of_all else tr("Mean of last 5")
        self._sitting_panel.show_title(tr("This sitting"))
        self._facts.show(
            {
                tr("Won"): tr("{number} of {count}", number=len(times_ms), count=played),
                mean_label: tr("{time:.1f} s", time=mean / 1000) if mean else "-",
                tr("Streak"): str(streak),
            }
        )
        self._show_chart()

    def _show_chart(self) -> None:
        times_ms = self._sitting.times_ms
        self._chart.data = _bars(times_ms, self.size.width - 4)
        self._chart.display = len(times_ms) > 1 and self.size.height >= _ROWS_FOR_A_CHART

    def _show_fault(self, error: Exception) -> None:
        self._sitting_panel.show_title(tr("This sitting"), tr("not available"))


def _bars(times_ms: Sequence[int], width: int) -> list[int]:
    """A value for each column. The zeros part the bars, and make each as tall as its time."""
    recent = times_ms[-max(width // _LEAST_BAR_COLUMNS, 1) :] or [0]
    places = [x * len(recent) // (width + 1) for x in range(max(width + 1, 0))]
    return [recent[place] * (place == after) for place, after in pairwise(places)]
