"""A run of positions from the player's games or their profile, which ends with a score."""

from random import Random
from statistics import median

from textual.content import Content

from minesweeper_textual.analysis.review import Review
from minesweeper_textual.coach.exercises import Exercise, Puzzle
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.series import training_exercise
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.language.sprint import why_these
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.play import clock
from minesweeper_textual.rules.training import SESSION_LENGTH, Reason, Topic, plan_session
from minesweeper_textual.storage.values import Answer
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.learn.puzzle import PuzzlePanel
from minesweeper_textual.ui.learn.teaching import TeachingScreen
from minesweeper_textual.ui.look.text import led_by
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
        super().__init__(PuzzlePanel())
        self._route = route
        self._title = tr("My pauses") if isinstance(route, PauseDrill) else tr("My mistakes")
        if isinstance(route, TryAgain):
            self._title = tr("Try again: move {number}", number=route.move + 1)
        elif isinstance(route, Train):
            self._title = tr("Train")
        self._exercises: list[Exercise] = []
        self._served = 0
        self._right: list[tuple[Exercise, int]] = []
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
        if isinstance(route, Train):
            return self._plan(route.pattern)
        review = Review(replay_of(route.game).record)
        if isinstance(route, PauseDrill):
            return review.hesitation_drill()
        if not 0 < route.move < len(review.steps):
            raise InputError("Step to a move after the first, and then try it again.")
        return [review.exercise(route.move)]

    def _plan(self, chosen: Pattern | None) -> list[Exercise]:
        if chosen:
            topics = [Topic(chosen, Reason.CHOSEN, SESSION_LENGTH)]
        else:
            topics = plan_session(self.app.club.training.profile(), clock.utc_now())
        self.panel.footnote, random = why_these(topics), Random()
        patterns = [each.pattern for each in topics for _ in range(each.positions)]
        return [training_exercise(each, random) for each in random.sample(patterns, len(patterns))]

    def _next_puzzle(self) -> None:
        if self._fetching.is_busy or self.panel.has_just_been_served or not self._exercises:
            return
        if self._served == len(self._exercises) and self.panel.exercise:
            self.panel.put_away(self._score())
            return
        if self._served == len(self._exercises):
            self._served, self._right = 0, []
            if isinstance(self._route, Train):  # These answers have changed the profile.
                self._fetching.run(self._find, self._begin)
                return
        exercise, self._served = self._exercises[self._served], self._served + 1
        self._fetching.run(lambda: Puzzle.of(exercise), self.panel.serve)

    def on_puzzle_panel_answered(self, message: PuzzlePanel.Answered) -> None:
        if pattern := message.exercise.pattern:
            self.app.account.send(Answer(pattern, message.is_right, message.time_ms))
        if message.is_right:
            self._right.append((message.exercise, message.time_ms))

    def on_board_panel_changed(self) -> None:
        self._show_progress()
        self.show_keys(**self.panel.keys(), **self._onward, back=tr("Back"))

    @property
    def _onward(self) -> dict[str, str]:
        if not self._exercises:
            return {}
        if self.panel.exercise and self._served == len(self._exercises):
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
            place = tr("{number} of {count}", number=self._served, count=len(self._exercises))
            facts[tr("Imported position") if exercise.is_imported else tr("Position")] = place
        if exercise and (to_beat := exercise.time_to_beat_ms):
            facts[tr("Time")] = tr("{time:.1f} s", time=self.panel.seconds_taken)
            facts[tr("To beat")] = tr("{time:.1f} s", time=to_beat / 1000)
        way_out = {"home": tr("Play a game")} if self.app.session else {"back": tr("Back")}
        button = (
            {} if self.panel.is_unanswered or self._fetching.is_busy else self._onward or way_out
        )
        self.show_notes(self._title, facts, **button)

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
