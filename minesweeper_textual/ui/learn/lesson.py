"""One pattern: the idea on a small board, and then fresh positions for as long as is wanted."""

from functools import partial
from random import Random

from minesweeper_textual.coach.examples import example_of
from minesweeper_textual.coach.exercises import Exercise, fresh_exercise
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.engine.board import Board
from minesweeper_textual.language.lessons import idea_of, pattern_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.course import RIGHT_IN_A_ROW, Attainment, Course
from minesweeper_textual.storage.values import Answer
from minesweeper_textual.ui.board.walkthrough import Walkthrough
from minesweeper_textual.ui.learn.puzzle import PuzzleScreen
from minesweeper_textual.ui.look.text import counter_of
from minesweeper_textual.ui.widgets.background import BackgroundJob


class LessonScreen(PuzzleScreen):
    def __init__(self, pattern: Pattern) -> None:
        super().__init__()
        self._pattern = pattern
        self._course = Course(self.app.account)
        self._attainment = Attainment()
        self._is_recorded = True
        self._fetching = BackgroundJob(self, self.show_error)
        self._example = example_of(pattern)

    def on_mount(self) -> None:
        self.action_lesson()
        BackgroundJob(self, self._not_recorded).run(self._course.attainments, self._recall)

    def action_lesson(self) -> None:
        """Show the idea."""
        self.put_away("")
        explainer, explanation = self._example
        view = self.panel.view
        view.display = True
        self.panel.show(Board.showing(explanation.position), explanation.cell)
        if explanation.steps[0].guess:
            view.set_risks(explainer.odds.risks())
        self.walk_through(Walkthrough(explanation, prelude=idea_of(self._pattern)))

    def action_next_step(self) -> None:
        if self.exercise is None and self.walkthrough and self.walkthrough.is_at_end:
            self.action_next_puzzle()
        else:
            super().action_next_step()

    def action_next_puzzle(self) -> None:
        def fetch() -> tuple[Exercise, Explainer]:
            exercise = fresh_exercise(self._pattern, Random())
            return exercise, Explainer(exercise.position)

        if not self._fetching.is_busy:
            self._fetching.run(fetch, lambda found: self.serve(*found))

    def action_next_lesson(self) -> None:
        if following := self._following:
            self.app.switch_screen(LessonScreen(following))

    def take_answer(self, *, is_right: bool, time_ms: int) -> None:
        answer = Answer(self._pattern, is_right, time_ms)
        self._attainment.answers.append(answer)
        # A job of its own, which the next answer cannot displace.
        recording = BackgroundJob(self, self._not_recorded)
        recording.run(partial(self._course.record, answer), lambda _: None)

    def show_state(self) -> None:
        attainment, keys = self._attainment, self.puzzle_keys()
        parts = [tr("Lesson: {pattern}", pattern=pattern_name(self._pattern))]
        parts.append(
            counter_of(self.exercise.position if self.exercise else self._example[1].position)
        )
        if attainment.is_learnt:
            parts.append("✓ " + tr("learnt"))
        elif self.exercise:
            streak = attainment.streak
            parts.append(tr("{count} of {goal} in a row", count=streak, goal=RIGHT_IN_A_ROW))
        self.heading.show(" · ".join(parts if self._is_recorded else [*parts, tr("Not recorded")]))
        keys.pop("lesson", None)
        if self.walkthrough and not self.exercise:  # the example's last step leads on to practice
            keys["next_step"] = tr("Next step")
        keys["next_puzzle"] = tr("Next position") if self.exercise else tr("Practise")
        if attainment.is_learnt and self._following:
            keys["next_lesson"] = tr("Next lesson")
        self.show_keys(**keys, back=tr("Back"))

    @property
    def _following(self) -> Pattern | None:
        patterns = list(Pattern)
        return next(iter(patterns[patterns.index(self._pattern) + 1 :]), None)

    def _recall(self, attainments: dict[str, Attainment]) -> None:
        self._attainment = attainments[self._pattern]
        self.show_state()

    def _not_recorded(self, _: Exception) -> None:
        self._is_recorded = False
        self.show_state()
