"""The review screen: a replay, with a verdict and an explanation for each move."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from minesweeper_textual.analysis.playback import Playback
from minesweeper_textual.analysis.review import Comment, Review
from minesweeper_textual.analysis.speed import Speed
from minesweeper_textual.analysis.verdicts import GUESSES, MISTAKES, Judgement
from minesweeper_textual.art.look import Mark
from minesweeper_textual.engine.board import Board, Status
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.language.speed import advice
from minesweeper_textual.language.translation import tr, trc
from minesweeper_textual.play import clock
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.board.arrangement import Surroundings
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.board.walkthrough import Walkthrough
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.review.share import ShareDialog
from minesweeper_textual.ui.review.side import ReviewSide
from minesweeper_textual.ui.review.speed import drill_pauses
from minesweeper_textual.ui.review.timeline import GUESS, MISTAKE, THINK, Timeline
from minesweeper_textual.ui.review.words import move_line, summary_line
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.action_bar import GAP, ActionBar
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line

_ANALYSIS_SLICE_SECONDS = 0.1


class ReviewPanel(BoardPanel):
    """While the side has the words, only the timeline stays with the board."""

    def __init__(
        self, board: Board, around: Surroundings, timeline: Timeline, side: ReviewSide
    ) -> None:
        super().__init__(board, Scope.REVIEW, around)
        self._side, self._with_words = side, around
        self._without_words = Surroundings(message_rows=1, bottom=[timeline])

    def follow_side(self) -> None:
        self._around = self._without_words if self._side.has_words else self._with_words
        self.rearrange()

    def tell(
        self, words: str | Content, *, naming: Cell | None = None, in_full: bool = True
    ) -> None:
        if self._side.has_words:
            self._side.move.words.show(words)
        super().tell("" if self._side.has_words else words, naming=naming, in_full=in_full)


class ReviewScreen(BaseScreen):
    """Shows the position after ``index`` steps, and talks about the step that comes next."""

    SCOPE = Scope.REVIEW
    SECTION = "best_times"
    panel: ReviewPanel

    def __init__(self, route: routes.GameReview) -> None:
        super().__init__()
        self._replay = replay = routes.replay_of(route.game)
        self._opening_move, self._autoplay = route.move, route.autoplay
        self._review = Review(replay.record)
        self._playback = Playback(replay.record, self._review.steps)
        self._summary = Line(name="summary", grows=True)
        self._verdict = Line(name="verdict", grows=True)
        self._timeline = Timeline(
            [step.move.time_ms for step in self._review.steps], self._show_position
        )
        self._step_bar = ActionBar(name="filters")
        around = Surroundings(
            top=[self._summary],
            below=[self._timeline, self._verdict],
            message_rows=4 if self.app.client.is_touch else 2,
            bottom=[self._step_bar, self.key_bar] * self.app.client.is_touch,
        )
        self._side = ReviewSide(replay, self._review)
        self.panel = ReviewPanel(self._playback.board, around, self._timeline, self._side)
        self._fit()
        self._comments: dict[int, Comment] = {}
        self._analysis = self._review.judge_steps()
        self._analysing = BackgroundJob(self, self.panel.show_error)
        self._advice = ""
        self._shows_odds = False

    @property
    def index(self) -> int:
        return self._playback.played

    @property
    def route(self) -> routes.GameReview:
        return routes.GameReview(self._replay, None if self._timeline.is_playing else self.index)

    @property
    def is_active_by_itself(self) -> bool:
        return self._timeline.is_playing

    def commands(self) -> Actions:
        return {
            **super().commands(),
            **self._timeline.commands(),
            "odds": self._toggle_odds,
            "speed": lambda: self.app.navigator.open(routes.Speed(self._replay)),
            "drill_pauses": lambda: drill_pauses(self, self._replay, self._review),
            "share": lambda: self.app.push_screen(ShareDialog(self._replay)),
            "try_again": self._try_again,
            "analyse": self.analyse,
        }

    def compose(self) -> ComposeResult:
        yield from (self.top_bar, Horizontal(self.panel, self._side))
        if not self.app.client.is_touch:  # There, the board's panel finds a place for them.
            yield from (self._step_bar, self.key_bar)

    def on_mount(self) -> None:
        # Pictures have other sizes of tile, and the board must take them up first.
        self.app.theme_changed_signal.subscribe(
            self, lambda _: self.call_after_refresh(self.on_resize)
        )
        steps = self._review.steps
        opening_at = {Status.LOST: len(steps) - 1, Status.WON: len(steps)}
        self._timeline.marks = dict.fromkeys(self._review.hesitations, THINK)
        move = self._opening_move
        self._timeline.go(
            opening_at.get(steps[-1].status, 0) if move is None else move, plays=self._autoplay
        )
        self._show_summary()
        self.call_after_refresh(self._analyse_more)
        if steps[-1].status is Status.WON:
            advising = BackgroundJob(self, self.panel.show_error)
            advising.run(lambda: self._review.speed, self._keep_advice)

    def on_resize(self) -> None:
        had_words = self._side.has_words
        self._fit()
        self._show_summary()
        self._show_verdict()
        if self._side.has_words != had_words:
            self._show_position()

    def _fit(self) -> None:
        self._width = self._side.fit(self.panel.view.painter.shapes)
        self._step_bar.display = not self._side.has_words
        self.panel.follow_side()

    def on_screen_suspend(self) -> None:
        self._timeline.pause()

    def on_board_panel_changed(self) -> None:
        self._show_keys()

    def _toggle_odds(self) -> None:
        self._shows_odds = not self._shows_odds
        self._timeline.go(self.index)

    def _try_again(self) -> None:
        """The position on show. After the end it goes back to the last mistake or guess."""
        if self.index == len(self._review.steps):
            doubtful = self._review.steps_judged(MISTAKES | GUESSES)
            self._timeline.go(max(doubtful, default=self.index))
        if self.panel.view.board.status is Status.PLAYING and self.index < len(self._review.steps):
            self.app.navigator.open(routes.TryAgain(self._replay, self.index))
        else:
            self.panel.tell(tr("Step to a move after the first, and then try it again."))

    def _show_position(self) -> None:
        steps, view = self._review.steps, self.panel.view
        view.repaint(self._playback.seek(self._timeline.index))
        self.panel.clear_coaching()
        upcoming = steps[min(self.index, len(steps) - 1)]
        view.move_cursor(upcoming.cell)
        self.panel.tell("")
        self._describe()
        self._show_keys()

    def _describe(self) -> None:
        index, board = self.index, self.panel.view.board
        self._show_verdict()
        if self._shows_odds and not board.is_over:
            self.panel.count_odds()
        elif not self._timeline.is_playing:
            if (comment := self._comments.get(index)) and comment.explanation:
                self.panel.walkthrough = Walkthrough(comment.explanation)
            elif self._advice and index == len(self._review.steps):
                self._show_overview()
            if self._lacks_comment(index):
                self._prepare_comments(index)
            else:  # now, so that the next step is painted once, and whole
                self.call_after_refresh(self._prepare_comments, index + 1, index - 1)

    def _show_summary(self) -> None:
        self._summary.show(
            summary_line(self._replay, self._review, self._width, is_brief=self._side.display)
        )
        self._side.update()

    def _show_verdict(self) -> None:
        room = self._width * (2 if self.app.client.is_touch or self._side.has_words else 1)
        verdict = self._side.move.verdict if self._side.has_words else self._verdict
        verdict.show(move_line(self._review, self.index, self._playback.board.position, room))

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
        self._timeline.marks = (
            dict.fromkeys(review.hesitations, THINK)
            | dict.fromkeys(review.steps_judged(GUESSES), GUESS)
            | dict.fromkeys(review.steps_judged(MISTAKES), MISTAKE)
        )
        self._show_verdict()
        self._show_summary()
        if not review.is_analysed:
            self._analyse_more()

    def _show_keys(self) -> None:
        item, walkthrough, is_touch = self.item, self.panel.walkthrough, self.app.client.is_touch
        about = walkthrough.keys() if walkthrough else {"speed": tr("Where the time went")}
        if not walkthrough and self._review.hesitations:
            about["drill_pauses"] = trc("pauses", "Drill") if is_touch else tr("Drill the pauses")
        steps = [item(command, label) for command, label in about.items()]
        if walkthrough and not is_touch:  # At the last step, Next stays in its place, but fades.
            onward = replace(steps[1], label=tr("Next step"), is_quiet=walkthrough.is_at_end)
            steps[:2] = item("previous_step", tr("Previous step")), onward
        odds = item("odds", tr("Odds"), is_on=self._shows_odds)
        more = [odds, item("analyse", tr("Analyse")), item("share", tr("Share"))]
        keys = [*self._timeline.keys(), item("try_again", tr("Try again"))]
        if self._side.has_words:
            self._side.move.show_keys([*steps, *more])
        self._step_bar.show(steps if is_touch else [*steps, GAP, *more])
        self.key_bar.show([*keys, *more * is_touch, item("back", tr("Back"))])
