"""A run of positions from the player's own games, which ends with a score."""

from collections.abc import Callable
from statistics import median

from textual.content import Content

from minesweeper_textual.coach.exercises import Exercise
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.play import clock
from minesweeper_textual.ui.learn.puzzle import PuzzleScreen
from minesweeper_textual.ui.look.text import counter_of, led_by
from minesweeper_textual.ui.widgets.background import BackgroundJob

_TICK_SECONDS = 0.1


class DrillScreen(PuzzleScreen):
    def __init__(self, find: Callable[[], list[Exercise]], title: str) -> None:
        """``find`` runs off the UI thread, so it may be slow."""
        super().__init__()
        self._find, self._title = find, title
        self._exercises: list[Exercise] = []
        self._served = 0
        self._right: list[tuple[Exercise, int]] = []
        self._answer_ms = 0
        self._fetching = BackgroundJob(self, self.show_error)

    def on_mount(self) -> None:
        self.show_state()
        self._fetching.run(self._find, self._begin)

    def action_next_puzzle(self) -> None:
        if self._fetching.is_busy or not self._exercises:
            return
        if self._served == len(self._exercises) and self.exercise:
            self.put_away(self._score())
            return
        if self._served == len(self._exercises):
            self._served, self._right = 0, []
        exercise, self._served = self._exercises[self._served], self._served + 1
        self._fetching.run(
            lambda: Explainer(exercise.position), lambda it: self.serve(exercise, it)
        )

    def take_answer(self, *, is_right: bool, time_ms: int) -> None:
        self._answer_ms = time_ms
        if is_right and self.exercise:
            self._right.append((self.exercise, time_ms))

    def show_state(self) -> None:
        self._show_heading()
        onward = {"next_puzzle": tr("Next position") if self.exercise else tr("Again")}
        self.show_keys(**self.puzzle_keys(), **onward if self._exercises else {}, back=tr("Back"))

    def _begin(self, exercises: list[Exercise]) -> None:
        self._exercises = exercises
        if any(each.time_to_beat_ms for each in exercises):
            self.set_interval(_TICK_SECONDS, self._show_heading)
        if exercises:
            self.action_next_puzzle()
        else:
            self.put_away(
                tr(
                    "No mistakes to practise.\nWhen you guess with a safe cell on the board,"
                    " or open a mine that could be known, the position is served here."
                )
            )

    def _show_heading(self) -> None:
        parts = [self._title]
        if self.exercise:
            parts.append(tr("{number} of {count}", number=self._served, count=len(self._exercises)))
            parts += [
                counter_of(self.exercise.position),
                *[tr("imported")] * self.exercise.is_imported,
            ]
        if self.exercise and (to_beat := self.exercise.time_to_beat_ms):
            taken = self._answer_ms / 1000 if self.is_answered else clock.now() - self.served_at
            parts.append(tr("{time:.1f} s, to beat {best:.1f} s", time=taken, best=to_beat / 1000))
        self.heading.show(" · ".join(parts))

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
