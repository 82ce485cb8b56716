"""Where a game's time went: its clicks, its pauses, and its pace beside the player's best."""

from textual.app import ComposeResult
from textual.content import Content

from minesweeper_textual.analysis.playback import steps_of
from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.speed import Speed, solved_over_time
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.language import speed as words
from minesweeper_textual.language.results import figures, outcome
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.scores import Scores
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.learn.drill import DrillScreen
from minesweeper_textual.ui.review.solved_plot import Curve, SolvedPlot
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line


def drill_pauses(screen: BaseScreen, review: Review) -> None:
    if review.hesitations:
        screen.app.push_screen(DrillScreen(review.hesitation_drill, tr("Pauses")))
    else:
        screen.say(tr("This game has no long pause."))


class SpeedScreen(BaseScreen):
    SCOPE = Scope.SPEED

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review = review
        middles = [each.time_ms - each.length_ms // 2 for each in review.hesitations.values()]
        self._plot = SolvedPlot(solved_over_time(review.record, review.steps), middles)
        self._figures = Line(name="figures", grows=True)
        self._advice = Line(name="advice", grows=True)

    def compose(self) -> ComposeResult:
        yield Line(outcome(self._review.record.size, self._review.statistics), name="title")
        yield from (self._figures, self._plot, self._advice, self.key_bar)

    def on_mount(self) -> None:
        drill = {"drill_pauses": tr("Drill the pauses")} if self._review.hesitations else {}
        self.show_keys(**drill, help=tr("Help"), back=tr("Back"))
        BackgroundJob(self).run(lambda: self._review.speed, self._show)
        BackgroundJob(self).run(self._best_curve, self._show_best)

    def action_drill_pauses(self) -> None:
        drill_pauses(self, self._review)

    def _best_curve(self) -> tuple[Curve, bool]:
        """With whether it is of an imported game. There is none if this game is the best."""
        record = self._review.record
        if (best := Scores(self.app.account).fastest_win(record.size)) and best != record:
            return solved_over_time(best, steps_of(best)), best.origin is Origin.IMPORT
        return (), False

    def _show_best(self, found: tuple[Curve, bool]) -> None:
        if found[0]:
            self._plot.show_best(found[0], is_imported=found[1])

    def _show(self, speed: Speed) -> None:
        statistics = self._review.statistics
        shape = tr("openings {openings} · islands {islands}", **vars(statistics))
        pace = tr(
            "Pace: {pace:.2f} s a move. Pauses: {count}, which cost {lost:.1f} s",
            pace=speed.pace_ms / 1000,
            count=len(speed.hesitations),
            lost=speed.hesitated_ms / 1000,
        )
        lines = [
            " · ".join([*figures(statistics), shape]),
            words.clicks_and_zini(speed, statistics.result),
        ]
        self._figures.show("\n".join([*lines, words.waste(speed), pace]))
        self._advice.show(Content(words.advice(speed)))
