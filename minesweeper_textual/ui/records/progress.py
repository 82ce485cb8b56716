"""A chart of a player's results on one leaderboard, and the figures that sum them up."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.analysis.progress import Outcome, Progress, moving_mean, records_in
from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.club.progress import BoardFigures
from minesweeper_textual.language import records as words
from minesweeper_textual.language.labels import games, listed, seconds
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.records.board_tabs import BoardTabs
from minesweeper_textual.ui.records.screen import RecordsScreen
from minesweeper_textual.ui.routes import GameReview, ProgressChart
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.plot import Plot, Series, accent, gold, good, muted, stepped

_WINS_AVERAGED, _GAMES_AVERAGED = 12, 20
_DAY_SECONDS = 86_400


class _Measure(NamedTuple):
    title: str
    of: Callable[[Outcome], float]
    better: Callable[[float, float], float] | None = max
    """None for a measure of every game, which has no best."""


_MEASURES = (
    _Measure(gettext_noop("Seconds"), lambda win: win.time_ms / 1000, min),
    _Measure("3BV/s", lambda win: win.bbbv_per_second),
    _Measure(gettext_noop("Efficiency, %"), lambda win: 100 * win.efficiency),
    _Measure(
        gettext_noop("Recent win rate, %"), lambda game: 100 * (game.result == Result.WON), None
    ),
)


class ProgressScreen(RecordsScreen[ProgressChart]):
    SCOPE, TAB = Scope.PROGRESS, "progress"

    def __init__(self, place: ProgressChart) -> None:
        super().__init__(place)
        self._tabs = BoardTabs(
            self.leaderboard, lambda board: self.change(board=board), has_overall=False
        )
        self._plot, self._empty = Plot(), Line(name="empty")
        self._selection = Line(name="verdict")
        self._progress, self._chosen = Progress([]), -1

    def body(self) -> Iterable[Widget]:
        return self._tabs, self.heading, self._plot, self._empty, self._selection, self.footer

    def keys(self) -> dict[str, str]:
        keys = {
            "measure": tr("Other chart"),
            "previous_win": tr("Earlier"),
            "next_win": tr("Later"),
        }
        return keys | {"review": tr("Review"), "mode": tr("Mode")}

    def load(self) -> None:
        def read() -> tuple[BoardFigures, list[Leaderboard]]:
            records, own_id = self.app.club.progress, self.app.club.viewer_id
            if (figures := records.figures(own_id, leaderboard)).progress.games:
                return figures, records.boards_of(own_id)
            others = (each.leaderboard for each in records.all_figures(own_id))
            return figures, [each for each in others if not each.day]  # none that is all practice

        leaderboard, self._progress = self.leaderboard, Progress([])
        self._tabs.show_board(leaderboard)
        self.heading.show(self._title)
        self.footer.show("")
        self._show_chart(tr("Reading your games…"))
        self.job.run(read, lambda found: self._show(*found))

    def on_plot_pointed(self, message: Plot.Pointed) -> None:
        """A finger is too broad to be sure of, so its first tap only chooses."""
        is_sure = message.index == self._chosen or not self.app.client.is_touch
        self._choose(message.index)
        if is_sure:
            self._review()

    def commands(self) -> Actions:
        return {
            **super().commands(),
            **self._tabs.commands(),
            "measure": self._next_measure,
            "next_win": lambda: self._choose(self._chosen + 1),
            "previous_win": lambda: self._choose(self._chosen - 1),
            "review": self._review,
        }

    def _next_measure(self) -> None:
        self.place = replace(self.place, chart=(self.place.chart + 1) % len(_MEASURES))
        if self._progress.games:
            self._show_chart(tr("No ranked win yet."))

    def _review(self) -> None:
        if wins := self._progress.timed_wins:
            self.app.navigator.open(GameReview(wins[self._chosen].id))

    @property
    def _measure(self) -> _Measure:
        return _MEASURES[self.place.chart % len(_MEASURES)]

    @property
    def _subject(self) -> str:
        return words.board_name(self.leaderboard) if self.leaderboard.day else self._tabs.title

    @property
    def _title(self) -> str:
        return tr("Progress: {leaderboard}", leaderboard=self._subject)

    def _show(self, figures: BoardFigures, played: list[Leaderboard]) -> None:
        self._tabs.played, self._progress, self._chosen = played, figures.progress, -1
        if not (progress := figures.progress).games:
            nothing = tr(
                "No games on {leaderboard} yet.\nPlay some, and your progress is here.",
                leaderboard=self._subject,
            )
            nothing += "\n" + tr("Practice games are left out.")
            self._show_chart(self._tabs.why_empty(nothing, played))
            return
        self._show_chart(tr("No ranked win yet."))
        summary = [games(progress.games), tr("{share:.0%} won", share=progress.win_rate)]
        summary.append(tr("mastery {wins}", wins=progress.mastery))
        summary.append(tr("best streak {count}", count=figures.best_streak))
        self.heading.show(f"{self._title} · {listed(summary)}")
        this, last = map(words.month_figures, figures.months)
        lines = [
            tr("This month: {figures}", figures=this),
            tr("Last month: {figures}", figures=last),
        ]
        best = [tr("best {time:.3f} s", time=ms / 1000) for ms in [progress.best_time_ms] if ms]
        self.footer.show("\n".join([*lines, " · ".join([*best, words.losses(progress)])]))

    def _show_chart(self, why_none: str) -> None:
        measure, progress = self._measure, self._progress
        shown = progress.timed_wins if measure.better else progress.outcomes
        self._plot.display, self._empty.display = bool(shown), not shown
        self._empty.show(why_none)
        self._selection.show("")
        if not shown:
            return
        xs, ys = [each.ended_at.timestamp() for each in shown], list(map(measure.of, shown))
        points, form = list(zip(xs, ys, strict=True)), "%Y-%m-%d"
        if xs[-1] - xs[0] < 3 * _DAY_SECONDS:
            form = "%m-%d %H:%M"
        window = _WINS_AVERAGED if measure.better else _GAMES_AVERAGED
        means = list(zip(xs, moving_mean(ys, window), strict=True))
        series = [Series(tr(measure.title), means, good), Series("", means[-1:], good, False)]
        if measure.better:
            bests = [points[at] for at in records_in(ys, measure.better)]
            own, imported = (
                [point for point, win in zip(points, shown, strict=True) if win.is_imported == kind]
                for kind in (False, True)
            )
            series = [
                Series(tr(measure.title), own, accent, is_joined=False),
                Series(tr("imported"), imported, muted, is_joined=False),
                Series(tr("mean of {count}", count=window), means, good),
                Series(tr("best"), stepped([*bests, (xs[-1], bests[-1][1])]), gold),
            ]
        self._plot.show(
            series,
            lambda x: datetime.fromtimestamp(x, UTC).astimezone().strftime(form),
            choices=points if measure.better else (),
        )
        self._choose(self._chosen)

    def _choose(self, index: int) -> None:
        if (wins := self._progress.timed_wins) and self._measure.better:
            win = wins[index := index % len(wins)]
            self._chosen = index
            self._plot.choose((win.ended_at.timestamp(), self._measure.of(win)))
            when = f"{win.ended_at.astimezone():%Y-%m-%d %H:%M}"
            facts = f"◆ {when} · {seconds(win.time_ms)} · {win.bbbv_per_second:.2f} 3BV/s"
            self._selection.show(Content(facts))
