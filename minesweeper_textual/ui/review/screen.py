"""The review screen: a replay, with a verdict and an explanation for each move."""

from functools import partial

from rich.cells import cell_len
from textual.geometry import clamp
from textual.timer import Timer

from minesweeper_textual.analysis.playback import Playback
from minesweeper_textual.analysis.review import Comment, Review
from minesweeper_textual.analysis.speed import Speed
from minesweeper_textual.analysis.verdicts import GUESSES, MISTAKES, Judgement
from minesweeper_textual.art.look import Mark
from minesweeper_textual.engine.board import Status
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.speed import advice
from minesweeper_textual.language.translation import tr, trc
from minesweeper_textual.play import clock
from minesweeper_textual.ui.board.arrangement import Surroundings
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.board.walkthrough import Walkthrough
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.learn.drill import DrillScreen
from minesweeper_textual.ui.learn.lesson import open_lesson
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.review.players import read_again
from minesweeper_textual.ui.review.share import ShareDialog
from minesweeper_textual.ui.review.speed import SpeedScreen, drill_pauses
from minesweeper_textual.ui.review.timeline import GUESS, MISTAKE, THINK, Timeline
from minesweeper_textual.ui.review.words import move_line, summary_line
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_ANALYSIS_SLICE_SECONDS = 0.1


class ReviewScreen(BaseScreen):
    """Shows the position after ``index`` steps, and talks about the step that comes next."""

    SCOPE = Scope.REVIEW
    KEPT = ("_speed", "_shows_odds", "index")
    panel: BoardPanel

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay, self.opener = replay, partial(ReviewScreen, replay)
        self._review = Review(replay.record)
        self._playback = Playback(replay.record, self._review.steps)
        self._summary = Line(name="summary", grows=True)
        self._verdict = Line(name="verdict", grows=True)
        self._timeline = Timeline(len(self._review.steps))
        self._step_bar = ActionBar(name="filters")
        around = Surroundings(
            top=[self._summary],
            below=[self._timeline, self._verdict],
            message_rows=4 if self.app.client.is_touch else 2,
            bottom=[self._step_bar, self.key_bar],
        )
        self.panel = BoardPanel(self._playback.board, self.SCOPE, around)
        self._comments: dict[int, Comment] = {}
        self._marks = dict.fromkeys(self._review.hesitations, THINK)
        self._analysis = self._review.judge_steps()
        self._analysing = BackgroundJob(self, self.panel.show_error)
        self._speed = _SPEEDS.index(1)
        self._ticker: Timer | None = None
        self._advice = ""
        self._shows_odds = False

    @property
    def index(self) -> int:
        return self._playback.played

    @index.setter
    def index(self, index: int) -> None:
        self._seek(index)

    @property
    def keeps_awake(self) -> bool:
        return self._ticker is not None

    def on_mount(self) -> None:
        steps = self._review.steps
        opening_at = {Status.LOST: len(steps) - 1, Status.WON: len(steps)}
        self._seek(opening_at.get(steps[-1].status, 0))
        self._show_summary()
        self.call_after_refresh(self._analyse_more)
        if steps[-1].status is Status.WON:
            advising = BackgroundJob(self, self.panel.show_error)
            advising.run(lambda: self._review.speed, self._keep_advice)

    def follow_names(self) -> None:
        def show(replays: list[Replay]) -> None:
            [self._replay] = replays
            self._show_summary()

        read_again(self, [self._replay], show)

    def on_resize(self) -> None:
        self._show_summary()
        self._show_verdict()

    def on_screen_suspend(self) -> None:
        self._stop()

    def on_timeline_sought(self, message: Timeline.Sought) -> None:
        self._go(message.index)

    def on_board_panel_changed(self) -> None:
        self._show_keys()

    def action_step_forward(self) -> None:
        self._go(self.index + 1)

    def action_step_back(self) -> None:
        self._go(self.index - 1)

    def action_to_start(self) -> None:
        self._go(0)

    def action_to_end(self) -> None:
        self._go(len(self._review.steps))

    def action_next_mark(self) -> None:
        """From the end, where the review of a win opens, it goes round to the first."""
        end = len(self._review.steps)
        later = (index for index in self._marks if index > self.index or self.index == end)
        self._go(min(later, default=end))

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

    def action_lesson(self) -> None:
        open_lesson(self.app, self.panel.pattern)

    def action_speed(self) -> None:
        self.app.push_screen(SpeedScreen(self._review))

    def action_drill_pauses(self) -> None:
        drill_pauses(self, self._review)

    def action_share(self) -> None:
        self.app.push_screen(ShareDialog(self._replay))

    def action_try_again(self) -> None:
        """The position on show. After the end it goes back to the last mistake or guess."""
        if self.index == len(self._review.steps):
            self._go(max(self._review.steps_judged(MISTAKES | GUESSES), default=self.index))
        index, board = self.index, self.panel.view.board
        if board.status is Status.PLAYING and index < len(self._review.steps):
            title = tr("Try again: move {number}", number=index + 1)
            self.app.push_screen(DrillScreen(lambda: [self._review.exercise(index)], title))
        else:
            self.panel.tell(tr("Step to a move after the first, and then try it again."))

    def _change_speed(self, step: int) -> None:
        self._speed = clamp(self._speed + step, 0, len(_SPEEDS) - 1)
        if self._ticker:
            self._play_from(self.index)
        self._show_keys()

    def _play_from(self, index: int) -> None:
        def advance() -> None:
            """Times are measured from one fixed moment, so that delays do not add up."""
            now_ms = began_ms + (clock.now() - began) * 1000 * speed
            reached = self.index
            while reached < len(steps) and steps[reached].move.time_ms <= now_ms:
                reached += 1
            if reached == len(steps):
                self._go(reached)
            elif reached != self.index:
                self._seek(reached)

        self._stop()
        steps, speed, began = self._review.steps, _SPEEDS[self._speed], clock.now()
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
        steps, view = self._review.steps, self.panel.view
        view.repaint(self._playback.seek(index))
        self.panel.clear_coaching()
        upcoming = steps[min(self.index, len(steps) - 1)]
        view.move_cursor(upcoming.cell)
        self._timeline.show(self.index, self._marks)
        self.panel.tell("")
        self._describe()
        self._show_keys()

    def _describe(self) -> None:
        index, board = self.index, self.panel.view.board
        self._show_verdict()
        if self._shows_odds and not board.is_over:
            self.panel.count_odds()
        elif not self._ticker:
            if (comment := self._comments.get(index)) and comment.explanation:
                self.panel.walkthrough = Walkthrough(comment.explanation)
            elif self._advice and index == len(self._review.steps):
                self._show_overview()
            if self._lacks_comment(index):
                self._prepare_comments(index)
            else:  # now, so that the next step is painted once, and whole
                self.call_after_refresh(self._prepare_comments, index + 1, index - 1)

    def _show_summary(self) -> None:
        self._summary.show(summary_line(self._replay, self._review, self.app.size.width))

    def _show_verdict(self) -> None:
        room = self.app.size.width * (2 if self.app.client.is_touch else 1)
        self._verdict.show(move_line(self._review, self.index, self._playback.board.position, room))

    def _keep_advice(self, speed: Speed) -> None:
        self._advice = advice(speed)
        if self.index == len(self._review.steps):
            self._describe()

    def _show_overview(self) -> None:
        """The worst pauses, numbered where they ended, and what would save the most time."""
        places = list(enumerate(self._review.hesitations.values(), 1))
        tags = {each.cell: str(place) for place, each in reversed(places)}
        self.panel.view.set_marks(dict.fromkeys(tags, Mark.PAUSE), tags)
        self.panel.tell(self._advice)

    def _prepare_comments(self, *indexes: int) -> None:
        review, wanted = self._review, list(filter(self._lacks_comment, indexes))
        if wanted and not self.panel.thinking.is_busy:
            self.panel.thinking.run(
                lambda: {index: review.comment(index) for index in wanted}, self._keep_comments
            )

    def _keep_comments(self, comments: dict[int, Comment]) -> None:
        self._comments |= comments
        judged = {index: each.judgement for index, each in comments.items() if each.judgement}
        self._review.judgements |= judged
        if self.index in comments:
            self._describe()

    def _lacks_comment(self, index: int) -> bool:
        return self._review.has_comment(index) and index not in self._comments

    def _analyse_more(self) -> None:
        """In slices, so that marks appear as they are found and closing the screen stops it."""

        def analyse_slice() -> dict[int, Judgement]:
            deadline, found = clock.now() + _ANALYSIS_SLICE_SECONDS, {}
            for index, judgement in self._analysis:
                found[index] = judgement
                if clock.now() > deadline:
                    break
            return found

        self._analysing.run(analyse_slice, self._show_analysis)

    def _show_analysis(self, found: dict[int, Judgement]) -> None:
        review = self._review
        review.judgements |= found
        self._marks = (
            dict.fromkeys(review.hesitations, THINK)
            | dict.fromkeys(review.steps_judged(GUESSES), GUESS)
            | dict.fromkeys(review.steps_judged(MISTAKES), MISTAKE)
        )
        self._timeline.show(self.index, self._marks)
        self._show_verdict()
        self._show_summary()
        if not review.is_analysed:
            self._analyse_more()

    def _show_keys(self) -> None:
        item, walkthrough, is_touch = self.item, self.panel.walkthrough, self.app.client.is_touch
        about = walkthrough.keys() if walkthrough else {"speed": tr("Where the time went")}
        if not walkthrough and self._review.hesitations:
            about["drill_pauses"] = tr("Drill") if is_touch else tr("Drill the pauses")
        play = padded(trc("a replay", "Play"), cell_len(tr("Pause")))
        self._step_bar.show([item(command, label) for command, label in about.items()])
        self.key_bar.show(
            [
                item("play", tr("Pause") if self._ticker else play),
                Item("step_back", "◀"),
                Item("step_forward", "▶"),
                Item("slower", "-" if is_touch else self.app.keymap.name("slower")),
                item("faster", "+ " * is_touch + f"{_SPEEDS[self._speed]:g}x"),
                item("next_mark", tr("Mark")),
                item("odds", tr("Odds"), is_on=self._shows_odds),
                item("try_again", tr("Try again")),
                item("share", tr("Share")),
                item("back", tr("Back")),
            ]
        )
