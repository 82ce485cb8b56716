"""One pattern: the idea on a small board, and then fresh positions for as long as is wanted."""

from functools import partial
from random import Random

from textual.content import Content

from minesweeper_textual.club.course import Attainment
from minesweeper_textual.coach.examples import example_of
from minesweeper_textual.coach.exercises import Puzzle, fresh_exercise
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.board import Board
from minesweeper_textual.language.lessons import idea_of, pattern_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock
from minesweeper_textual.rules.training import RIGHT_IN_A_ROW
from minesweeper_textual.storage.values import Answer
from minesweeper_textual.ui.board.walkthrough import Walkthrough
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.input.slips import DOUBLE_SECONDS
from minesweeper_textual.ui.learn.lesson_list import progress_dots
from minesweeper_textual.ui.learn.puzzle import FirstTry, PuzzlePanel
from minesweeper_textual.ui.learn.teaching import TeachingScreen
from minesweeper_textual.ui.routes import Lesson
from minesweeper_textual.ui.widgets.background import BackgroundJob


class LessonScreen(TeachingScreen):
    panel: PuzzlePanel

    def __init__(self, pattern: Pattern) -> None:
        super().__init__(PuzzlePanel(self._count))
        self._pattern, self._attainment = pattern, Attainment()
        self._fetching = BackgroundJob(self, self.panel.show_error)
        self._wants_practice = self._is_recalled = False
        self._warned_at: float | None = None

    @property
    def route(self) -> Lesson:
        return Lesson(self._pattern)

    @property
    def has_unfinished_work(self) -> bool:
        return self.panel.is_unanswered

    def commands(self) -> Actions:
        return super().commands() | {
            "lesson": self._explain_idea,
            "next_step": self._next_step,
            "next_puzzle": self._next_puzzle,
            "next_lesson": self._next_lesson,
        }

    def on_mount(self) -> None:
        self.app.account.writer.listeners.append(self._redraw)
        self._redraw()
        self._explain_idea()
        BackgroundJob(self, self._start_afresh).run(self.app.club.course.attainments, self._recall)

    def on_unmount(self) -> None:
        self.app.account.writer.listeners.remove(self._redraw)

    def on_board_panel_changed(self) -> None:
        self._redraw()

    def _count(self, first: FirstTry) -> None:
        self._attainment.answers.append(Answer(self._pattern, first.is_right, first.time_ms))
        self._redraw()

    def _explain_idea(self) -> None:
        self._wants_practice = False
        self._fetching.run(partial(example_of, self._pattern), self._show_idea)

    def _next_step(self) -> None:
        panel = self.panel
        if panel.exercise is None and panel.walkthrough and panel.walkthrough.is_at_end:
            self._next_puzzle()
        else:
            panel.turn_step()

    def _next_puzzle(self) -> None:
        panel = self.panel
        if (self._fetching.is_busy and self._wants_practice) or panel.has_just_been_served:
            return
        has_run = self._attainment.streak and not self._attainment.is_learnt
        if panel.is_unanswered and has_run and not self._is_skip_confirmed():
            return
        self._wants_practice = True
        panel.skip()
        self._fetch()

    def _is_skip_confirmed(self) -> bool:
        warned_at, self._warned_at = self._warned_at, clock.now()
        if warned_at is None:
            press = self.app.press("next_puzzle")
            self.panel.tell(tr("Skipping ends your run. {press} once more.", press=press))
        return warned_at is not None and clock.now() - warned_at >= DOUBLE_SECONDS

    def _fetch(self) -> None:
        """A position follows from the answers before it, so leaving and coming back skips none."""
        if self._is_recalled and self._wants_practice:
            dice = Random(f"{self.app.account.id} {self._pattern} {len(self._attainment.answers)}")
            self._warned_at = None
            self._fetching.run(
                lambda: Puzzle.of(fresh_exercise(self._pattern, dice)), self.panel.serve
            )

    def _next_lesson(self) -> None:
        if following := self._following:
            self.app.navigator.open(Lesson(following), replacing=True)

    @property
    def _following(self) -> Pattern | None:
        patterns = list(Pattern)
        return next(iter(patterns[patterns.index(self._pattern) + 1 :]), None)

    def _show_idea(self, example: tuple[Explainer, Explanation]) -> None:
        (explainer, explanation), panel = example, self.panel
        panel.put_away("")
        panel.view.display = True
        panel.show(Board.showing(explanation.position), explanation.cell)
        if explanation.steps[0].guess:
            panel.view.set_risks(explainer.odds.risks())
        panel.walkthrough = Walkthrough(explanation, prelude=idea_of(self._pattern))

    def _start_afresh(self, error: Exception) -> None:
        self.app.say_error(error)
        self._recall({})

    def _recall(self, stored: dict[str, Attainment]) -> None:
        self._attainment, self._is_recalled = stored.get(self._pattern, Attainment()), True
        self._fetch()
        self._redraw()

    def _redraw(self) -> None:
        panel, attainment, keys = self.panel, self._attainment, self.panel.keys()
        keys.pop("lesson", None)
        if panel.walkthrough and not panel.exercise:  # the example's last step leads to practice
            keys["next_step"] = tr("Next step")
        onward = {"next_puzzle": tr("Next position") if panel.exercise else tr("Practise")}
        keys |= onward
        if attainment.is_learnt and self._following:
            keys["next_lesson"] = tr("Next lesson")
        self.show_keys(**keys, back=tr("Back"))
        run = tr("{number} of {count}", number=attainment.streak, count=RIGHT_IN_A_ROW)
        dots = progress_dots(attainment, ascii_only=self.app.client.ascii_only)
        state = Content.styled(tr("learnt") if attainment.is_learnt else run, "bold")
        facts: dict[str, str | Content] = {tr("In a row"): state + " " + dots}
        if self.app.account.writer.error:
            facts[tr("Not recorded")] = "✗"
        title = tr("Lesson: {pattern}", pattern=pattern_name(self._pattern))
        self.show_notes(title, facts, **{} if panel.is_unanswered else onward)
