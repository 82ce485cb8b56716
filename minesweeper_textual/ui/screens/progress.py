"""Plots of a player's results on one board."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from minesweeper_textual.analysis.progress import Progress, progress_of
from minesweeper_textual.solver.phrases import count
from minesweeper_textual.storage import history, rankings
from minesweeper_textual.storage.entries import Leaderboard
from minesweeper_textual.ui.background import Background
from minesweeper_textual.ui.keymap import Scope
from minesweeper_textual.ui.screens.base import KeyedScreen
from minesweeper_textual.ui.screens.board_tabs import BoardTabs
from minesweeper_textual.ui.widgets.action_bar import Item
from minesweeper_textual.ui.widgets.chart import Chart
from minesweeper_textual.ui.widgets.line import Line

_BAR_WIDTH = 24


class ProgressScreen(BoardTabs, KeyedScreen):
    SCOPE = Scope.PROGRESS

    def __init__(self, board: Leaderboard) -> None:
        BoardTabs.__init__(self, replace(board, day=None))
        KeyedScreen.__init__(self)
        self._heading = Line(name="heading")
        self._times = Chart("Seconds for each win; the line is your best")
        self._rates = Chart("3BV/s for each win")
        self._wins = Chart("Recent win rate, %")
        self._charts = Container(self._times, self._rates, self._wins, classes="charts")
        self._empty = Line(name="empty")
        self._losses = Line(name="footer")
        self._loading = Background(
            self, lambda error: self._clear(self.app.account.describe(error))
        )

    def compose(self) -> ComposeResult:
        yield from (self.menu_bar, self._heading, self._charts, self._empty)
        yield from (self._losses, self.key_bar)

    def on_mount(self) -> None:
        self.show_keys(next_board="Next board", mode="Mode", help="Help", back="Back")
        self.board_changed()

    def board_changed(self) -> None:
        account, board = self.app.account, self.board

        def load() -> Progress:
            self.played = account.read(rankings.leaderboards_played)
            return progress_of(account.read(history.outcomes, board))

        self.menu_bar.show_board(board, Item("help", "Help"), Item("back", "Back"), daily=False)
        self._clear("Reading your games…")
        self._loading.run(load, self._show)

    def _clear(self, words: str) -> None:
        self._heading.show(f"Progress: {self.board}")
        self._charts.display, self._empty.display = False, True
        self._empty.show(words)
        self._losses.show("")

    def _show(self, progress: Progress) -> None:
        if not progress.games:
            self._clear(f"No games on {self.board} yet.\nPlay some, and your progress is here.")
            return
        summary = f"{count(progress.games, 'game')}, {progress.wins / progress.games:.0%} won"
        if progress.best_seconds.y:
            summary += f", best {progress.best_seconds.y[-1]:.3f} s"
        self._heading.show(f"Progress: {self.board} · {summary}")
        self._charts.display, self._empty.display = True, False
        self._times.show(points=progress.seconds, line=progress.best_seconds)
        self._rates.show(points=progress.bbbv_per_second)
        self._wins.show(line=progress.win_percent, ceiling=100)
        self._losses.show(_loss_split(progress.unlucky_losses, progress.mistaken_losses))


def _loss_split(unlucky: int, mistaken: int) -> Content:
    if not unlucky + mistaken:
        return Content("No losses to judge.")
    share = unlucky / (unlucky + mistaken)
    filled = round(_BAR_WIDTH * share)
    return Content.assemble(
        f"Losses: bad luck {unlucky:,} ({share:.0%}) ",
        ("█" * filled, "$accent"),
        ("░" * (_BAR_WIDTH - filled), "$error"),
        f" mistakes {mistaken:,}",
    )
