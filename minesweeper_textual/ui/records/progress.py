"""Plots of a player's results on one leaderboard."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from minesweeper_textual.analysis.progress import Progress
from minesweeper_textual.language.labels import games, listed
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.scores import Scores
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.records.tabs import LeaderboardTabs
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.chart import Chart
from minesweeper_textual.ui.widgets.line import Line

_BAR_WIDTH = 20


class ProgressScreen(BaseScreen):
    SCOPE = Scope.PROGRESS

    def __init__(self, leaderboard: Leaderboard) -> None:
        super().__init__()
        self._scores = Scores(self.app.account)
        self._tabs = LeaderboardTabs(leaderboard)
        self._heading = Line(name="heading", grows=True)
        self._times = Chart(tr("Seconds for each win"))
        self._rates = Chart(tr("3BV/s for each win"))
        self._wins = Chart(tr("Recent win rate, %"))
        self._efficiency = Chart(tr("Efficiency, %"))
        charts = (self._times, self._rates, self._efficiency, self._wins)
        self._charts = Container(*charts, classes="charts")
        self._empty = Line(name="empty")
        self._losses = Line(name="footer", grows=True)
        self._loading = BackgroundJob(self, lambda error: self._clear(self.app.describe(error)))

    def compose(self) -> ComposeResult:
        yield from (self._tabs, self._heading, self._charts, self._empty)
        yield from (self._losses, self.key_bar)

    def on_mount(self) -> None:
        self.show_keys(
            next_board=tr("Next board"), mode=tr("Mode"), help=tr("Help"), back=tr("Back")
        )
        self._load()

    def action_choose(self, choice: str) -> None:
        self._tabs.choose(choice)
        self._load()

    @property
    def _title(self) -> str:
        return tr("Progress: {leaderboard}", leaderboard=self._subject)

    @property
    def _subject(self) -> str:
        return tr("daily boards") if self._tabs.chosen.day else self._tabs.title

    def _load(self) -> None:
        leaderboard = self._tabs.chosen
        self._clear(tr("Reading your games…"))
        self._loading.run(
            lambda: self._scores.progress(leaderboard), lambda found: self._show(*found)
        )

    def _clear(self, words: str) -> None:
        self._heading.show(self._title)
        self._charts.display, self._empty.display = False, True
        self._empty.show(words)
        self._losses.show("")

    def _show(self, progress: Progress, played: list[Leaderboard]) -> None:
        self._tabs.played = played
        if not progress.games:
            name = self._subject
            nothing = tr(
                "No games on {leaderboard} yet.\nPlay some, and your progress is here.",
                leaderboard=name,
            )
            self._clear(
                self._tabs.why_empty(nothing + "\n" + tr("Practice games are left out."), played)
            )
            return
        summary = [
            games(progress.games),
            tr("{share:.0%} won", share=progress.wins / progress.games),
        ]
        summary.append(tr("mastery {wins}", wins=progress.mastery))
        if times := progress.seconds:
            summary.append(tr("best {time:.3f} s", time=min(times)))
        self._heading.show(f"{self._title} · {listed(summary)}")
        self._charts.display, self._empty.display = True, False
        rates, faint = progress.bbbv_per_second, progress.imported_wins
        self._times.show(times, [times.index(min(times))] if times else (), faint=faint)
        self._rates.show(rates, [rates.index(max(rates))] if rates else (), faint=faint)
        self._efficiency.show(progress.efficiency_percent, faint=faint)
        self._wins.show(progress.win_percent, ceiling=100)
        lines = [_loss_split(progress.unlucky_losses, progress.mistaken_losses)]
        if progress.imported:
            lines.append(
                Content(tr("Imported, and drawn in grey: {games}.", games=games(progress.imported)))
            )
        self._losses.show(Content("\n").join(lines))


def _loss_split(unlucky: int, mistaken: int) -> Content:
    if not unlucky + mistaken:
        return Content(tr("No losses to judge."))
    share = unlucky / (unlucky + mistaken)
    filled = round(_BAR_WIDTH * share)
    return Content.assemble(
        tr("Losses: bad luck {count:,} ({share:.0%})", count=unlucky, share=share) + " ",
        ("█" * filled, "$accent"),
        ("░" * (_BAR_WIDTH - filled), "$error"),
        " " + tr("mistakes {count:,}", count=mistaken),
    )
