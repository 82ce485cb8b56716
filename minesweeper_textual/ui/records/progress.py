"""A player's results over time: on all the levels at once, or on one with its figures."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import starmap
from typing import NamedTuple

from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.analysis.progress import Outcome, Progress, moving_mean, records_in
from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.art.charts import Point
from minesweeper_textual.club.progress import BoardFigures
from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.language import records as words
from minesweeper_textual.language.labels import leaderboard_name, seconds, size_name
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.records.board_tabs import BoardTabs
from minesweeper_textual.ui.records.empty import Empty
from minesweeper_textual.ui.records.screen import RecordsScreen
from minesweeper_textual.ui.routes import GameReview, ProgressChart
from minesweeper_textual.ui.widgets.action_bar import Item
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import Facts, Panel
from minesweeper_textual.ui.widgets.plot import (
    Plot,
    Series,
    accent,
    gold,
    good,
    in_dates,
    muted,
    stepped,
)

_WINS_AVERAGED, _GAMES_AVERAGED = 12, 20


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


def _series(progress: Progress, measure: _Measure) -> tuple[list[Series], list[Point]]:
    """What to draw, and the wins that may be chosen. Both are empty with nothing to measure."""
    if not (shown := progress.timed_wins if measure.better else progress.outcomes):
        return [], []
    xs, ys = [each.ended_at.timestamp() for each in shown], list(map(measure.of, shown))
    points = list(zip(xs, ys, strict=True))
    window = _WINS_AVERAGED if measure.better else _GAMES_AVERAGED
    means = list(zip(xs, moving_mean(ys, window), strict=True))
    if not measure.better:
        return [Series(tr(measure.title), means, good), Series("", means[-1:], good, False)], []
    bests = [points[at] for at in records_in(ys, measure.better)]
    own, imported = (
        [point for point, win in zip(points, shown, strict=True) if win.is_imported == kind]
        for kind in (False, True)
    )
    return [
        Series(tr(measure.title), own, accent, is_joined=False),
        Series(tr("imported"), imported, muted, is_joined=False),
        Series(tr("mean of {count}", count=window), means, good),
        Series(tr("best"), stepped([*bests, (xs[-1], bests[-1][1])]), gold),
    ], points


def _facts(progress: Progress) -> dict[str, str]:
    rate, best, mean = progress.win_rate, progress.best_time_ms, progress.mean_time_ms
    return {
        tr("Won"): "-" if rate is None else f"{progress.wins:,}/{progress.games:,} · {rate:.0%}",
        tr("Best time"): "-" if best is None else seconds(best),
        tr("Mean time"): "-" if mean is None else seconds(mean),
    }


class _Level(Panel):
    """A small chart of one board, which a click opens."""

    def __init__(self, choose: Callable[[Leaderboard], None]) -> None:
        self._plot, self._words = Plot(), Line(name="empty")
        super().__init__("", self._plot, self._words)
        self._choose = choose
        self._board: Leaderboard | None = None

    def show(self, figures: BoardFigures, measure: _Measure, mode: Mode) -> None:
        """Its title names its mode only if that is not the screen's ``mode``."""
        board, progress = figures.leaderboard, figures.progress
        self._board, (series, _) = board, _series(progress, measure)
        self._plot.display, self._words.display = bool(series), not series
        self._plot.show([each._replace(label="") for each in series], in_dates)
        self._words.show(tr("No ranked win yet.") if progress.games else tr("Not played yet."))
        summary = [tr("best {time:.3f} s", time=ms / 1000) for ms in [progress.best_time_ms] if ms]
        if progress.games:
            summary.append(
                tr("won {wins:,} of {games:,}", wins=progress.wins, games=progress.games)
            )
        name = size_name(board.size) if board.mode is mode and not board.day else _name_of(board)
        self.show_title(f"{name} · {tr(measure.title)}", " · ".join(summary))

    def choose(self) -> None:
        if self._board:
            self._choose(self._board)

    on_click = choose


def _name_of(board: Leaderboard) -> str:
    return tr("Daily boards") if board.day else leaderboard_name(board)


class ProgressScreen(RecordsScreen[ProgressChart]):
    SCOPE, TAB = Scope.PROGRESS, "progress"

    def __init__(self, place: ProgressChart) -> None:
        super().__init__(place)
        self._tabs = BoardTabs(self.leaderboard, self._open_board, Item("all_levels", tr("All")))
        self._levels = [_Level(self._open_board) for _ in range(len(LEVELS) + 1)]
        self._overview = Container(*self._levels, classes="overview")
        self._plot, self._empty = Plot(), Empty()
        self._selection, self._losses = Line(), Line(name="footer", grows=True)
        self._chart = Panel("", self._plot, self._empty, self._selection, self._losses)
        self._periods = {
            title: Facts() for title in (tr("All time"), tr("This month"), tr("Last month"))
        }
        self._side = VerticalScroll(
            *starmap(Panel, self._periods.items()), classes="side", can_focus=False
        )
        self._found: list[BoardFigures] = []
        self._progress, self._chosen = Progress([]), -1

    def controls(self) -> Iterable[Widget]:
        return [self._tabs]

    def body(self) -> Iterable[Widget]:
        return self._overview, self._chart, self._side

    def keys(self) -> dict[str, str]:
        keys = {"measure": tr("Other chart")}
        if not self.place.single:
            return keys | {
                name: size_name(size)
                for name, size in LEVELS.items()
                if self._found and not self.app.client.is_touch
            }
        wins = {"previous_win": tr("Earlier"), "next_win": tr("Later"), "review": tr("Review")}
        return keys | (wins if self._progress.timed_wins else {})

    def load(self) -> None:
        def read() -> list[BoardFigures]:
            return self.app.club.progress.all_figures(self.app.club.viewer_id)

        self._tabs.show_board(self.leaderboard, is_summary=not self.place.single)
        self._progress, self._chosen = Progress([]), -1
        if self._found:
            self._show()
        else:
            self._show_parts(tr("Reading your games…"))
            self.job.run(read, self._keep)

    def go_back(self) -> None:
        """From one board, Back first goes to all the levels."""
        if self.place.single and self._found:
            self.change(single=False)
        else:
            super().go_back()

    def _open_board(self, board: Leaderboard) -> None:
        self.change(board=board, single=True)

    def on_plot_pointed(self, message: Plot.Pointed) -> None:
        """A finger is too broad to be sure of, so its first tap only chooses."""
        is_sure = message.index == self._chosen or not self.app.client.is_touch
        self._choose(message.index)
        if is_sure:
            self._review()

    def commands(self) -> Actions:
        board = self.leaderboard
        other_mode = replace(board, mode=next_after(board.mode, list(Mode)), day=None)
        commands = super().commands() | self._tabs.commands()
        commands |= {"measure": self._next_measure, "all_levels": lambda: self.change(single=False)}
        if self._found and not self.place.single:
            return commands | {
                "mode": lambda: self.change(board=other_mode),
                "next_board": self._levels[0].choose,
                **{name: level.choose for name, level in zip(LEVELS, self._levels, strict=False)},
            }
        return commands | {
            "next_win": lambda: self._choose(self._chosen + 1),
            "previous_win": lambda: self._choose(self._chosen - 1),
            "review": self._review,
        }

    def _next_measure(self) -> None:
        self.place = replace(self.place, chart=(self.place.chart + 1) % len(_MEASURES))
        self._show()

    def _review(self) -> None:
        if wins := self._progress.timed_wins:
            self.app.navigator.open(GameReview(wins[self._chosen].id))

    @property
    def _measure(self) -> _Measure:
        return _MEASURES[self.place.chart % len(_MEASURES)]

    def _keep(self, found: list[BoardFigures]) -> None:
        self._found = found
        self._tabs.keep_played([each.leaderboard for each in found if not each.leaderboard.day])
        self._show()

    def _figures_of(self, board: Leaderboard) -> BoardFigures:
        """Any daily board stands for them all."""
        same = (
            each
            for each in self._found
            if each.leaderboard == board or (each.leaderboard.day and board.day)
        )
        return next(same, BoardFigures(board, Progress([]), 0, 0))

    def _show(self) -> None:
        if not self._found:
            nothing = tr("No games yet.\nPlay some, and your progress is here.")
            self._show_parts(nothing + "\n" + tr("Practice games are left out."), "play_board")
        elif self.place.single:
            self._show_board(self._figures_of(self.leaderboard))
        else:
            self._show_levels()
        self.update_keys()

    def _show_parts(self, why_no_chart: str = "", remedy: str = "") -> None:
        is_overview = not (self.place.single or why_no_chart)
        self._overview.display, self._chart.display = is_overview, not is_overview
        self._plot.display = self._selection.display = not why_no_chart
        self._side.display = self._losses.display = False
        self._empty.display = bool(why_no_chart)
        self._empty.show(why_no_chart, remedy)

    def _show_levels(self) -> None:
        """A level with no games in this mode is shown in the mode that has the most."""
        self._show_parts()
        chosen, boards = self.leaderboard, []
        for size in LEVELS.values():
            modes = (self._figures_of(Leaderboard(size, mode)) for mode in Mode)
            most = max(modes, key=lambda each: each.progress.games)
            usual = self._figures_of(Leaderboard(size, chosen.mode))
            boards.append(most if most.progress.games and not usual.progress.games else usual)
        is_custom = chosen.size not in LEVELS.values() and chosen in self._tabs.played
        boards.append(
            self._figures_of(chosen if is_custom else Leaderboard.daily(self.app.account.today))
        )
        for level, figures in zip(self._levels, boards, strict=True):
            level.show(figures, self._measure, chosen.mode)

    def _show_board(self, figures: BoardFigures) -> None:
        progress = self._progress = figures.progress
        name = _name_of(self.leaderboard) if self.leaderboard.day else self._tabs.title
        self._chart.show_title(name)
        if not progress.games:
            nothing = tr(
                "No games on {leaderboard} yet.\nPlay some, and your progress is here.",
                leaderboard=name,
            )
            nothing += "\n" + tr("Practice games are left out.")
            self._show_parts(self._tabs.why_empty(nothing, self._tabs.played), "play_board")
            return
        series, wins = _series(progress, self._measure)
        self._show_parts("" if series else tr("No ranked win yet."), "play_board")
        self._side.display = self._losses.display = True
        self._plot.show(series, in_dates, choices=wins)
        self._selection.show("")
        self._choose(self._chosen)
        self._losses.show(words.losses(progress))
        runs = {
            tr("Best streak"): str(figures.best_streak),
            tr("Most wins in 100"): str(progress.mastery),
        }
        tables = (_facts(progress) | runs, *map(_facts, figures.months))
        for facts, table in zip(self._periods.values(), tables, strict=True):
            facts.show(table)

    def _choose(self, index: int) -> None:
        if (wins := self._progress.timed_wins) and self._measure.better:
            win = wins[index := index % len(wins)]
            self._chosen = index
            self._plot.choose((win.ended_at.timestamp(), self._measure.of(win)))
            when = f"{win.ended_at.astimezone():%Y-%m-%d %H:%M}"
            facts = f"◆ {when} · {seconds(win.time_ms)} · {win.bbbv_per_second:.2f} 3BV/s"
            self._selection.show(Content(facts))
