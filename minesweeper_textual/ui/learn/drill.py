"""A run of positions from the player's games or their profile, which ends with a score."""

from random import Random

from textual.app import ComposeResult
from textual.content import Content

from minesweeper_textual.analysis.review import Review
from minesweeper_textual.coach.exercises import Exercise, Puzzle
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.series import training_exercise
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.language.sprint import why_these
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock
from minesweeper_textual.rules.training import SESSION_LENGTH, Profile, Reason, Topic, plan_session
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.learn.drill_result import DrillResult
from minesweeper_textual.ui.learn.puzzle import FirstTry, PuzzlePanel
from minesweeper_textual.ui.learn.teaching import TeachingScreen
from minesweeper_textual.ui.routes import (
    MistakeDrill,
    PauseDrill,
    Route,
    Train,
    TryAgain,
    replay_of,
)
from minesweeper_textual.ui.widgets.background import BackgroundJob

_TICK_SECONDS = 0.1


class DrillScreen(TeachingScreen):
    panel: PuzzlePanel

    def __init__(self, route: MistakeDrill | PauseDrill | TryAgain | Train) -> None:
        self.SECTION = "puzzles" if isinstance(route, Train) else self.SECTION
        super().__init__(PuzzlePanel(lambda first: self._answers.append(first)))
        self._route = route
        self._title = tr("My pauses") if isinstance(route, PauseDrill) else tr("My mistakes")
        if isinstance(route, TryAgain):
            self._title = tr("Try again: move {number}", number=route.move + 1)
        elif isinstance(route, Train):
            self._title = tr("Train")
        self._exercises: list[Exercise] = []
        self._served = 0
        self._answers: list[FirstTry] = []
        self._profile: Profile = {}
        self._result, self._to_explain = DrillResult(self._title), list[Exercise]()
        self._fetching = BackgroundJob(self, self.panel.show_error)

    def compose(self) -> ComposeResult:
        *above, keys = super().compose()
        yield from (*above, self._result, keys)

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
        on_result = {"hint": self._explain_misses} if self._misses else {}
        return super().commands() | {"next_puzzle": self._next_puzzle, **on_result}

    @property
    def _misses(self) -> list[Exercise]:
        """None until the result is on show."""
        return (
            [] if self.panel.exercise else [it.exercise for it in self._answers if not it.is_right]
        )

    def _explain_misses(self) -> None:
        if not self._fetching.is_busy:
            self._to_explain = self._misses
            self._next_puzzle()

    def _find(self) -> list[Exercise]:
        if isinstance(route := self._route, MistakeDrill):
            return self.app.club.games.recent_mistakes()
        if isinstance(route, Train):
            return self._plan(route.pattern)
        review = Review(replay_of(route.game).record)
        if isinstance(route, PauseDrill):
            return review.hesitation_drill()
        if not 0 < route.move < len(review.steps):
            raise InputError("Step to a move after the first, and then try it again.")
        return [review.exercise(route.move)]

    def _plan(self, chosen: Pattern | None) -> list[Exercise]:
        self._profile = self.app.club.training.profile()
        if chosen:
            topics = [Topic(chosen, Reason.CHOSEN, SESSION_LENGTH)]
        else:
            topics = plan_session(self._profile, clock.utc_now())
        self.panel.footnote, random = why_these(topics), Random()
        patterns = [each.pattern for each in topics for _ in range(each.positions)]
        return [training_exercise(each, random) for each in random.sample(patterns, len(patterns))]

    def _next_puzzle(self) -> None:
        if self._fetching.is_busy or self.panel.has_just_been_served or not self._exercises:
            return
        if self._to_explain:
            missed = self._to_explain.pop(0)
            self._fetching.run(lambda: Puzzle.of(missed), self.panel.serve_explained)
            return
        self.panel.skip()
        if self._served == len(self._exercises) and self.panel.exercise:
            self._result.show(self._answers, self._profile)
            self.panel.put_away("")
            return
        if self._served == len(self._exercises):
            self._served, self._answers = 0, []
            if isinstance(self._route, Train):  # These answers have changed the profile.
                self._fetching.run(self._find, self._begin)
                return
        exercise, self._served = self._exercises[self._served], self._served + 1
        self._fetching.run(lambda: Puzzle.of(exercise), self.panel.serve)

    def on_board_panel_changed(self) -> None:
        self._show_progress()
        self.set_class(bool(self._answers) and not self.panel.exercise, "ended")
        keys = {"hint": tr("Explain")} if self._misses else self.panel.keys()
        self.show_keys(**keys, **self._onward, back=tr("Back"))

    @property
    def _onward(self) -> dict[str, str]:
        if not self._exercises:
            return {}
        if self.panel.exercise and self._served == len(self._exercises) and not self._to_explain:
            return {"next_puzzle": tr("See the score")}
        return {"next_puzzle": tr("Next position") if self.panel.exercise else tr("Again")}

    def _begin(self, exercises: list[Exercise]) -> None:
        self._exercises = exercises
        if any(each.time_to_beat_ms for each in exercises):
            self.set_interval(_TICK_SECONDS, self._show_progress)
        if exercises:
            self._next_puzzle()
        else:
            how = tr(
                "Play some games first. When you guess with a safe cell on the board, or open a"
                " mine that you could have proved, that position comes here to be tried again."
            )
            lead = Content.styled(tr("No mistakes to practise."), "bold")
            self.panel.put_away(lead + "\n\n" + how)

    def _show_progress(self) -> None:
        facts, exercise = dict[str, str](), self.panel.exercise
        if exercise:
            number = next((at for at, it in enumerate(self._exercises, 1) if it is exercise), 1)
            place = tr("{number} of {count}", number=number, count=len(self._exercises))
            facts[tr("Imported position") if exercise.is_imported else tr("Position")] = place
        if exercise and (to_beat := exercise.time_to_beat_ms):
            facts[tr("Time")] = tr("{time:.1f} s", time=self.panel.seconds_taken)
            facts[tr("To beat")] = tr("{time:.1f} s", time=to_beat / 1000)
        way_out = {"home": tr("Play a game")} if self.app.session else {"back": tr("Back")}
        button = (
            {} if self.panel.is_unanswered or self._fetching.is_busy else self._onward or way_out
        )
        self.show_notes(self._title, facts, **button)
