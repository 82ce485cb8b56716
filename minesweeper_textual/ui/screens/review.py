"""The review screen: a replay, with a verdict and an explanation for each move."""

from time import perf_counter

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import clamp
from textual.timer import Timer

from minesweeper_textual.analysis.playback import Playback
from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.verdicts import GUESSES, MISTAKES
from minesweeper_textual.engine.game import Status
from minesweeper_textual.formats.mouse_log import Replay
from minesweeper_textual.solver.hints import Hint
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.ui.background import Background
from minesweeper_textual.ui.keymap import Scope
from minesweeper_textual.ui.review_words import move_line, summary_lines
from minesweeper_textual.ui.screens.board_screen import BoardScreen
from minesweeper_textual.ui.screens.puzzle import PuzzleScreen
from minesweeper_textual.ui.screens.share import ShareDialog
from minesweeper_textual.ui.widgets.action_bar import Item
from minesweeper_textual.ui.widgets.board import marks_for
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.timeline import GUESS, MISTAKE, THINK, Timeline

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_TIMELINE_WIDTH = 100
_ANALYSIS_SLICE_SECONDS = 0.1


class ReviewScreen(BoardScreen):
    """Shows the position after ``index`` steps, and talks about the step that comes next."""

    SCOPE = Scope.REVIEW
    BAR_ROWS = 5

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._review = Review(replay.record)
        self._playback = Playback(replay.record, self._review.steps)
        super().__init__(self._playback.board)
        self._summary = Line(name="summary")
        self._verdict = Line(name="verdict")
        self._timeline = Timeline(len(self._review.steps))
        self._marks = dict.fromkeys(self._review.long_thinks, THINK)
        self._analysis = self._review.analyse()
        self._analysing = Background(self, self._show_error)
        self._explaining = Background(self, self._show_error)
        self._speed = _SPEEDS.index(1)
        self._ticker: Timer | None = None
        self._shows_odds = False
        self._odds_are_exact = True

    @property
    def index(self) -> int:
        return self._playback.played

    def compose(self) -> ComposeResult:
        yield from (self._summary, self.view, self._timeline, self._verdict)
        yield from (self.message, self.key_bar)

    def fit(self) -> None:
        super().fit()
        self.centre(self._timeline, _TIMELINE_WIDTH)

    def on_mount(self) -> None:
        steps = self._review.steps
        self.fit()
        self._seek(len(steps) - 1 if steps[-1].status is Status.LOST else 0)
        self._summary.show(summary_lines(self._replay, self._review))
        self.call_after_refresh(self._analyse_more)

    def on_screen_suspend(self) -> None:
        self._stop()

    def on_timeline_sought(self, message: Timeline.Sought) -> None:
        self._go(message.index)

    def aim_moved(self) -> None:
        if self._shows_odds and self.view.risks:
            self.tell(self.risk_in_words(exact=self._odds_are_exact))

    def action_step_forward(self) -> None:
        self._go(self.index + 1)

    def action_step_back(self) -> None:
        self._go(self.index - 1)

    def action_to_start(self) -> None:
        self._go(0)

    def action_to_end(self) -> None:
        self._go(len(self._review.steps))

    def action_next_mark(self) -> None:
        later = (index for index in self._marks if index > self.index)
        self._go(min(later, default=len(self._review.steps)))

    def action_previous_mark(self) -> None:
        self._go(max((index for index in self._marks if index < self.index), default=0))

    def action_play(self) -> None:
        if self._ticker:
            self._go(self.index)
        else:
            start = 0 if self.index >= len(self._review.steps) - 1 else self.index
            self._play_from(start)

    def action_faster(self) -> None:
        self._change_speed(1)

    def action_slower(self) -> None:
        self._change_speed(-1)

    def action_odds(self) -> None:
        self._shows_odds = not self._shows_odds
        self._go(self.index)

    def action_share(self) -> None:
        self.app.push_screen(ShareDialog(self._replay))

    def action_try_again(self) -> None:
        """The mistake on show, or else the next one, or else the last."""
        if mistakes := self._review.steps_judged(MISTAKES):
            index = next((index for index in mistakes if index >= self.index), mistakes[-1])
            self.app.push_screen(PuzzleScreen([self._review.puzzle(index)], "Try again"))
        else:
            self.tell("No mistake has been found in this game.")

    def _change_speed(self, step: int) -> None:
        self._speed = clamp(self._speed + step, 0, len(_SPEEDS) - 1)
        if self._ticker:
            self._play_from(self.index)
        self._show_keys()

    def _play_from(self, index: int) -> None:
        def advance() -> None:
            """Times are measured from one fixed moment, so that delays do not add up."""
            now_ms = began_ms + (perf_counter() - began) * 1000 * speed
            reached = self.index
            while reached < len(steps) and steps[reached].move.time_ms <= now_ms:
                reached += 1
            if reached == len(steps):
                self._go(reached)
            elif reached != self.index:
                self._seek(reached)

        self._stop()
        steps, speed, began = self._review.steps, _SPEEDS[self._speed], perf_counter()
        began_ms = steps[index - 1].move.time_ms if index else 0
        self._ticker = self.set_interval(1 / 30, advance)
        self._seek(index)

    def _stop(self) -> None:
        if self._ticker:
            self._ticker.stop()
            self._ticker = None
            self._show_keys()

    def _go(self, index: int) -> None:
        self._stop()
        self._seek(index)

    def _seek(self, index: int) -> None:
        steps, view = self._review.steps, self.view
        view.repaint(self._playback.seek(index))
        view.set_marks({})
        view.set_risks({})
        upcoming = steps[min(self.index, len(steps) - 1)]
        view.move_cursor(upcoming.move.cell if upcoming.move.cell >= 0 else upcoming.cells[0])
        self._timeline.show(self.index, self._marks)
        self.tell("")
        self._show_keys()
        self._describe()

    def _describe(self) -> None:
        review, index, position = self._review, self.index, self.view.board.position
        self._verdict.show(move_line(review, index))
        self._explaining.cancel()
        if self._shows_odds and not self.view.board.is_over:
            self._explaining.run(lambda: Odds.of(position), self._show_odds)
        elif not self._ticker:
            if index in review.lessons:
                self._show_lesson(review.lessons[index])
            elif self._opens_cells(index):
                self._explaining.run(lambda: review.lesson(index), self._show_lesson)
            else:
                self.call_after_refresh(self._prepare_lessons)

    def _prepare_lessons(self) -> None:
        """Explain the moves on either side now, so that a step is painted once, and whole."""
        review = self._review
        nearby = [index for index in (self.index + 1, self.index - 1) if self._opens_cells(index)]
        if not self._explaining.is_busy and not review.lessons.keys() >= set(nearby):
            self._explaining.run(lambda: list(map(review.lesson, nearby)), lambda _: None)

    def _opens_cells(self, index: int) -> bool:
        return 0 <= index < len(self._review.steps) and bool(self._review.steps[index].targets)

    def _show_odds(self, odds: Odds) -> None:
        self._odds_are_exact = odds.exact
        self.view.set_risks(odds.risks())
        self.aim_moved()

    def _show_lesson(self, hint: Hint | None) -> None:
        self._verdict.show(move_line(self._review, self.index))
        if hint:
            self.view.set_marks(marks_for(hint))
            self.tell(f"{hint.headline(self.view.board.position)} {hint.reason}")
        self.call_after_refresh(self._prepare_lessons)

    def _analyse_more(self) -> None:
        """In slices, so that marks appear as they are found and closing the screen stops it."""

        def analyse_slice() -> None:
            deadline = perf_counter() + _ANALYSIS_SLICE_SECONDS
            for _ in self._analysis:
                if perf_counter() > deadline:
                    break

        self._analysing.run(analyse_slice, self._show_analysis)

    def _show_analysis(self, _: None) -> None:
        review = self._review
        self._marks = (
            dict.fromkeys(review.long_thinks, THINK)
            | dict.fromkeys(review.steps_judged(GUESSES), GUESS)
            | dict.fromkeys(review.steps_judged(MISTAKES), MISTAKE)
        )
        self._timeline.show(self.index, self._marks)
        self._verdict.show(move_line(review, self.index))
        self._summary.show(summary_lines(self._replay, review))
        if not review.is_analysed:
            self._analyse_more()

    def _show_error(self, error: Exception) -> None:
        self.tell(Content.styled(str(error), "$error"))

    def _show_keys(self) -> None:
        item, name = self.item, self.app.keymap.name
        self.key_bar.show(
            [
                item("play", "Pause" if self._ticker else "Play "),
                Item("step_back", "◀"),
                Item("step_forward", "▶"),
                Item("slower", name("slower")),
                item("faster", f"{_SPEEDS[self._speed]:g}x"),
                item("next_mark", "Mark"),
                item("odds", "Odds", is_on=self._shows_odds),
                item("try_again", "Try again"),
                item("share", "Share"),
                item("back", "Back"),
            ]
        )
