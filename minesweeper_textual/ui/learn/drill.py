"""A run of positions from the player's own games, which ends with a score."""

from statistics import median

from textual.content import Content

from minesweeper_textual.analysis.review import Review
from minesweeper_textual.coach.exercises import Exercise, Puzzle
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.learn.puzzle import PuzzlePanel
from minesweeper_textual.ui.look.text import counter_of, led_by
from minesweeper_textual.ui.routes import MistakeDrill, PauseDrill, Route, TryAgain, replay_of
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.background import BackgroundJob

_TICK_SECONDS = 0.1


class DrillScreen(BaseScreen):
    SCOPE = Scope.PUZZLE
    SECTION = "learn"
    panel: PuzzlePanel

    def __init__(self, route: MistakeDrill | PauseDrill | TryAgain) -> None:
        super().__init__()
        self._route, self._title = (
            route,
            tr("Pauses") if isinstance(route, PauseDrill) else tr("Drill"),
        )
        if isinstance(route, TryAgain):
            self._title = tr("Try again: move {number}", number=route.move + 1)
        self._exercises: list[Exercise] = []
        self._served = 0
        self._right: list[tuple[Exercise, int]] = []
        self.panel = PuzzlePanel(self.key_bar)
        self._fetching = BackgroundJob(self, self.panel.show_error)

    def on_mount(self) -> None:
        self.on_board_panel_changed()
        self._fetching.run(self._find, self._begin)

    @property
    def route(self) -> Route:
        return self._route

    @property
    def has_unfinished_work(self) -> bool:
        return self.panel.exercise is not None

    def commands(self) -> Actions:
        return super().commands() | {"next_puzzle": self._next_puzzle}

    def _find(self) -> list[Exercise]:
        if isinstance(route := self._route, MistakeDrill):
            return self.app.club.games.recent_mistakes()
        review = Review(replay_of(route.game).record)
        if isinstance(route, PauseDrill):
            return review.hesitation_drill()
        if not 0 < route.move < len(review.steps):
            raise InputError("Step to a move after the first, and then try it again.")
        return [review.exercise(route.move)]

    def _next_puzzle(self) -> None:
        if self._fetching.is_busy or self.panel.has_just_been_served or not self._exercises:
            return
        if self._served == len(self._exercises) and self.panel.exercise:
            self.panel.put_away(self._score())
            return
        if self._served == len(self._exercises):
            self._served, self._right = 0, []
        exercise, self._served = self._exercises[self._served], self._served + 1
        self._fetching.run(lambda: Puzzle.of(exercise), self.panel.serve)

    def on_puzzle_panel_answered(self, message: PuzzlePanel.Answered) -> None:
        if message.is_right:
            self._right.append((message.exercise, message.time_ms))

    def on_board_panel_changed(self) -> None:
        self._show_heading()
        onward = {"next_puzzle": tr("Next position") if self.panel.exercise else tr("Again")}
        self.show_keys(**self.panel.keys(), **onward if self._exercises else {}, back=tr("Back"))

    def _begin(self, exercises: list[Exercise]) -> None:
        self._exercises = exercises
        if any(each.time_to_beat_ms for each in exercises):
            self.set_interval(_TICK_SECONDS, self._show_heading)
        if exercises:
            self._next_puzzle()
        else:
            self.panel.put_away(
                tr(
                    "No mistakes to practise.\nWhen you guess with a safe cell on the board,"
                    " or open a mine that could be known, the position is served here."
                )
            )

    def _show_heading(self) -> None:
        parts, exercise = [self._title], self.panel.exercise
        if exercise:
            parts.append(tr("{number} of {count}", number=self._served, count=len(self._exercises)))
            parts += [counter_of(exercise.position), *[tr("imported")] * exercise.is_imported]
        if exercise and (to_beat := exercise.time_to_beat_ms):
            taken = self.panel.seconds_taken
            parts.append(tr("{time:.1f} s, to beat {best:.1f} s", time=taken, best=to_beat / 1000))
        self.panel.heading.show(" · ".join(parts))

    def _score(self) -> Content:
        right, count, details = self._right, len(self._exercises), ""
        if right:
            typical = median(time_ms for _, time_ms in right) / 1000
            details = tr("Median time: {time:.1f} s.", time=typical)
        if self._exercises[0].time_to_beat_ms:
            faster = sum(time_ms < (each.time_to_beat_ms or 0) for each, time_ms in right)
            details = sentences(details, tr("Faster than in the game: {count}.", count=faster))
        score = tr(
            "Score: {right} of {count} right at the first try.", right=len(right), count=count
        )
        return led_by(score, "bold", details)
