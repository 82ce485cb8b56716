"""The panels beside the board: this sitting, and the best times."""

from functools import partial

from textual import getters
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Sparkline

from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.sitting import Sitting
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.game.top_times import TopTimes
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.panel import Facts, Panel

_TIMES_CHARTED = 11
_ROWS_FOR_BOTH = 12


class SidePanels(Vertical):
    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__()
        self.sitting = Sitting()
        self._facts, self._chart, self._top_times = Facts(), Sparkline(), TopTimes()
        self._sitting_panel = Panel("", self._facts, self._chart, classes="sitting")
        self._times_panel = Panel("", self._top_times, classes="times")
        self._reading = BackgroundJob(self, self._show_fault)

    def compose(self) -> ComposeResult:
        yield from (self._sitting_panel, self._times_panel)

    def on_resize(self) -> None:
        self._times_panel.display = self.size.height >= _ROWS_FOR_BOTH

    def show(self, leaderboard: Leaderboard) -> None:
        if leaderboard != self._top_times.leaderboard:
            self.sitting = Sitting()
        self._top_times.leaderboard = leaderboard
        self._top_times.load()
        self._top_times.refresh()
        self._times_panel.show_title(tr("Best times"))
        self._show_sitting()
        self._reading.run(partial(self.app.club.games.sitting, leaderboard), self._keep)

    def _keep(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self._show_sitting()
        self.post_message(BoardPanel.Changed())

    def _show_sitting(self) -> None:
        (played, streak, times_ms), mean = self.sitting, self.sitting.recent_mean_ms
        self._sitting_panel.show_title(tr("This sitting"))
        self._facts.show(
            {
                tr("Won"): tr("{number} of {count}", number=len(times_ms), count=played),
                tr("Mean of last 5"): tr("{time:.1f} s", time=mean / 1000) if mean else "-",
                tr("Streak"): str(streak),
            }
        )
        self._chart.data, self._chart.display = times_ms[-_TIMES_CHARTED:], len(times_ms) > 1

    def _show_fault(self, error: Exception) -> None:
        self._sitting_panel.show_title(tr("This sitting"), tr("not available"))
