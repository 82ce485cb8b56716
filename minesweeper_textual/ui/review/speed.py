"""Where a game's time went: its clicks, its pauses, and its pace beside the player's best."""

from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll

from minesweeper_textual.analysis.playback import steps_of
from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.speed import Speed, solved_over_time
from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language import speed as words
from minesweeper_textual.language.columns import facts
from minesweeper_textual.language.results import outcome
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import Facts, Panel
from minesweeper_textual.ui.widgets.plot import Plot, Series, accent, gold, in_seconds, stepped


def drill_pauses(screen: BaseScreen, replay: Replay, review: Review) -> None:
    if review.hesitations:
        screen.app.navigator.open(routes.PauseDrill(replay))
    else:
        screen.say(tr("This game has no long pause."))


class SpeedScreen(BaseScreen):
    SCOPE = Scope.SPEED
    SECTION = "best_times"

    def __init__(self, route: routes.Speed) -> None:
        super().__init__()
        self._replay = routes.replay_of(route.game)
        self._review = Review(self._replay.record)
        self._plot = Plot()
        self._figures, self._clicks = Facts(), Facts()
        self._advice = Line(name="prose advice", grows=True)
        self._details = Line(name="prose footer", grows=True)

    def compose(self) -> ComposeResult:
        chart = Panel("", self._plot)
        note = tr("Digits mark the pauses") * bool(self._review.hesitations)
        chart.show_title(outcome(self._review.record.size, self._review.statistics), note)
        side = (Panel(tr("The board"), self._figures), Panel(tr("Your play"), self._clicks))
        scroll = VerticalScroll(*side, classes="side", can_focus=False)
        yield from (self.top_bar, Container(chart, scroll, classes="halves"))
        yield Panel(tr("What would save time"), self._advice, self._details, classes="lesson")
        yield self.key_bar

    def on_mount(self) -> None:
        drill = {"drill_pauses": tr("Drill the pauses")} if self._review.hesitations else {}
        self.show_keys(**drill, back=tr("Back"))
        BackgroundJob(self).run(lambda: self._review.speed, self._show)
        self._show_curves([])
        BackgroundJob(self).run(self._best_curve, self._show_curves)

    @property
    def route(self) -> routes.Speed:
        return routes.Speed(self._replay)

    def commands(self) -> Actions:
        return super().commands() | {
            "drill_pauses": lambda: drill_pauses(self, self._replay, self._review)
        }

    def _best_curve(self) -> list[Series]:
        """There is none if this game is the best."""
        record = self._review.record
        found = self.app.club.games.fastest_win(*(Leaderboard(record.size, m) for m in Mode))
        if not found or (best := found.record) == record:
            return []
        label = tr("your best, {time:.1f} s", time=best.time_ms / 1000)
        label += (" · " + tr("imported")) * (best.origin is Origin.IMPORT)
        return [Series(label, stepped(solved_over_time(best, steps_of(best))), gold)]

    def _show_curves(self, others: list[Series]) -> None:
        review = self._review
        curve = stepped([(0, 0), *solved_over_time(review.record, review.steps)])
        pauses = [
            (each.time_ms - each.length_ms / 2, str(place))
            for place, each in enumerate(review.hesitations.values(), 1)
        ]
        self._plot.show([Series("3BV", curve, accent), *others], in_seconds, notes=pauses)

    def _show(self, speed: Speed) -> None:
        statistics = self._review.statistics
        shape = {tr("Openings"): str(statistics.openings), tr("Islands"): str(statistics.islands)}
        if statistics.result is not Result.WON and (estimate := statistics.estimated_time_ms):
            shape[tr("Estimated time")] = _tenths(estimate)
        self._figures.show(facts(statistics) | shape)
        self._clicks.show(
            {
                tr("Clicks"): str(speed.clicks),
                tr("Time a move"): tr("{time} s", time=format(speed.pace_ms / 1000, ".2f")),
                tr("Pauses"): str(len(speed.hesitations)),
                tr("Lost in pauses"): _tenths(speed.hesitated_ms),
            }
        )
        self._advice.show(words.advice(speed))
        self._details.show(
            f"{words.clicks_and_zini(speed, statistics.result)}\n{words.waste(speed)}"
        )


def _tenths(time_ms: float) -> str:
    return tr("{time} s", time=format(time_ms / 1000, ".1f"))
