"""A Sprint: one position after another, against the clock."""

from collections.abc import Sequence
from math import ceil

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.timer import Timer

from minesweeper_textual.art.look import Mark
from minesweeper_textual.club.sprints import SprintStanding
from minesweeper_textual.coach.series import MOST_PUZZLES, SIDE, puzzle_at
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import BoardSize, Cell, middle_of
from minesweeper_textual.engine.moves import NO_CELL, Action, Move
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.language import sprint as words
from minesweeper_textual.language.labels import player_name
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.play import clock
from minesweeper_textual.play.page_clock import MOST_LAG_SECONDS
from minesweeper_textual.play.sprint import LiveSprint
from minesweeper_textual.rules.sprint import (
    BONUS_EVERY,
    BONUS_SECONDS,
    PENALTY_SECONDS,
    Judged,
    Period,
)
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.board.arrangement import Surroundings
from minesweeper_textual.ui.board.cues import send_cue
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.board.viewport import Shape
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.input.slips import SECONDS_TO_FIRST_REPEAT
from minesweeper_textual.ui.learn.lesson_list import run_dots
from minesweeper_textual.ui.look.text import led_by
from minesweeper_textual.ui.puzzles.result import SprintResultScreen
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import Facts, Figure, Panel

_PUZZLES_AHEAD = 6
_TICK_SECONDS = 0.1
_LAST_SECONDS = 15
_MS_TO_PAINT, _NEWS_MS = 50, 2000
_SECONDS_TO_SEE = 0.25
_SECONDS_BETWEEN_REPEATS = 0.3
"""A held key repeats faster than this, and a player who means another answer does not."""
_WHILE_RUNNING = ("back", "help", "quit", "suspend")
"""Any other command would end the run by a slip of the hand."""


class SprintPanel(BoardPanel):
    FOLLOWS_ZOOM = False

    @property
    def _shapes(self) -> Sequence[Shape]:
        """A missed tap costs time, so for a finger the frame goes before the tiles shrink."""
        either = [each for framed in super()._shapes for each in (framed, Shape(framed.tile))]
        return either if self.app.client.is_touch else super()._shapes


class SprintScreen(BaseScreen):
    SCOPE = Scope.SPRINT
    SECTION = "puzzles"
    panel: BoardPanel

    def __init__(self, route: routes.Sprint) -> None:
        super().__init__()
        self._route, self.sprint = route, LiveSprint(self.app.account, route.seed)
        size = BoardSize(SIDE, SIDE, 0)
        around = Surroundings(message_rows=1 if self.app.client.is_touch else 2)
        self.panel = SprintPanel(Board(size), self.SCOPE, around)
        self.panel.view.cursor, self.panel.pointer.flag_mode = middle_of(size), False
        self._time, self._solved, self._streak, self._bests = Figure(), Figure(), Line(), Facts()
        self._time_panel = Panel(tr("Time left"), self._time, classes="clock")
        self._rules = Line(name="words", grows=True)
        self._making = BackgroundJob(self)
        self._standings: dict[Period, SprintStanding] = {}
        self._made = 0
        self._served: int | None = None
        """The index of the position on the board."""
        self._last_cell, self._is_repeat_until = NO_CELL, 0.0
        self._ticker: Timer | None = None
        self._time_up_at: float | None = None

    def compose(self) -> ComposeResult:
        solved = Panel(tr("Solved"), self._solved, self._streak, classes="solved")
        title = tr("Sprint") if self.sprint.is_ranked else tr("Sprint: practice")
        notes = Panel(title, self._rules, self._bests, classes="notes")
        side = Container(self._time_panel, solved, notes, classes="side")
        yield from (self.top_bar, Container(self.panel, side), self.key_bar)

    @property
    def route(self) -> routes.Sprint:
        """A ranked run's seed is never in its address, since the seed gives the answers."""
        return self._route

    @property
    def is_active_by_itself(self) -> bool:
        return self.sprint.is_running

    @property
    def barred(self) -> dict[str, str]:
        why = tr("Not during a Sprint. {key} ends the run.", key=self.app.keymap.name("back"))
        others = self.commands().keys() - _WHILE_RUNNING
        return dict.fromkeys(others, why) if self.sprint.is_running else {}

    def on_mount(self) -> None:
        start = tr("The clock starts at your first answer.")
        self._rules.show(sentences(start, words.time_rule()))
        self._show_keys(tr("Back"))
        self._show_score()
        self._show_time()
        self._make_ahead()
        self.follow_names()

    def follow_names(self) -> None:
        BackgroundJob(self).run(self.app.club.sprints.standings, self._keep_standings)

    def on_unmount(self) -> None:
        self._stop()

    def go_back(self) -> None:
        if self.sprint.is_running:
            self._show_result()
        else:
            super().go_back()

    def may_leave(self) -> bool:
        """The browser's Back ends a run as Esc does, with its result."""
        if is_running := self.sprint.is_running:
            self._show_result()
        return not is_running

    def on_board_panel_clicked(self, message: BoardPanel.Clicked) -> None:
        view, (action, cell) = self.panel.view, message.click
        if self._is_repeat(cell, action, message.moment) or cell == NO_CELL:
            return
        if self._served != len(self.sprint.score.judged) or view.board.cells[cell] < COVERED:
            return
        if action is Action.FLAG:
            view.repaint(view.board.apply(Move(Action.FLAG, cell)))
        elif action is Action.OPEN and view.board.cells[cell] == COVERED:
            self._last_cell = cell
            self._is_repeat_until = message.moment + SECONDS_TO_FIRST_REPEAT
            if judged := self.sprint.answer(cell, message.moment):
                self._follow(judged, cell)

    def _is_repeat(self, cell: Cell, action: Action, moment: float) -> bool:
        """A double click, or a key that is held down, must not answer the next position too."""
        is_soon = moment < self._is_repeat_until
        if is_repeat := cell == self._last_cell and is_soon and action is not Action.FLAG:
            self._is_repeat_until = max(self._is_repeat_until, moment + _SECONDS_BETWEEN_REPEATS)
        return is_repeat

    def _follow(self, judged: Judged, cell: Cell) -> None:
        if self._ticker is None:
            self._ticker = self.set_interval(_TICK_SECONDS, self._tick)
            self.app.page.clock.is_held = True
        send_cue(self.app, "open" if judged.is_right else "loss")
        if judged.is_right:
            self._serve()
        else:
            marks = dict.fromkeys(judged.puzzle.safe, Mark.SAFE)
            self.panel.view.shows_aim = False  # The cursor's colour would hide the cross's.
            self.panel.view.set_marks(marks | {cell: Mark.WRONG_FLAG})
            answer = tr("The safe cells are marked.")
            self.panel.tell(led_by(tr("Not proved."), "bold $error", answer), in_full=False)
        self._show_score()

    def _serve(self) -> None:
        """If the player has outrun the puzzles, the next is served as soon as it is made."""
        score, panel = self.sprint.score, self.panel
        if self._served != len(score.judged) < self._made and self.sprint.left_ms:
            self._served = len(score.judged)
            panel.view.shows_aim = not self.app.client.is_touch
            panel.show(Board.showing(score.puzzle.position), panel.view.cursor)
            task = Content(tr("Open a cell that is provably safe."))
            if score.puzzle.needs_counter:
                left = tr("Mines left: {count}", count=panel.view.board.mines_left)
                task = Content.assemble((f"  {left}  ", "bold reverse $gold"), "\n", task)
            panel.tell(task, in_full=False)

    def _make_ahead(self) -> None:
        def keep(_: object) -> None:
            self._made += 1
            if not self.sprint.has_begun:
                self._serve()
            self._make_ahead()

        score, index = self.sprint.score, self._made
        is_wanted = index < min(len(score.judged) + _PUZZLES_AHEAD, MOST_PUZZLES)
        if is_wanted and not self._making.is_busy:
            self._making.run(lambda: puzzle_at(score.seed, index), keep)

    def _tick(self) -> None:
        """All that can wait is done from here, so that it never delays an answer's frame."""
        sprint = self.sprint
        if sprint.time_ms() - sprint.score.answers[-1][1] < _MS_TO_PAINT:
            return
        self._show_keys(tr("End the run"))
        self._rules.add_class("read")
        self._show_bests()
        self._show_time()
        if not sprint.left_ms:
            self._run_out()
        elif sprint.time_ms() >= sprint.score.shown_ms:
            self._time_up_at = None  # An answer on its way may have earned more time.
            self._make_ahead()
            if self._served != len(sprint.score.judged):
                self.app.slips.surprise(clock.now(), _SECONDS_TO_SEE)
            self._serve()

    def _run_out(self) -> None:
        """The board stays a moment, for an answer that was given in time and is on its way."""
        if self._time_up_at is None:
            self._time_up_at = clock.now()
            self.panel.tell(Content.styled(tr("Time is up."), "bold"), in_full=False)
        elif clock.now() - self._time_up_at >= MOST_LAG_SECONDS:
            self._show_result()

    def _stop(self) -> None:
        if self._ticker and self.sprint.is_running:
            self._ticker.stop()
            self.sprint.end()
            self.app.page.clock.is_held = False

    def _show_result(self) -> None:
        async def switch() -> None:
            await self.close_screens_above()
            if self.app.screen is self:
                self.app.slips.surprise(clock.now())
                sprint = self.sprint
                route = routes.SprintResult(sprint.uid, sprint.ended_ms or 0)
                result = SprintResultScreen(route, (sprint.score, sprint.is_ranked))
                await self.app.switch_screen(result)

        self._stop()
        self.app.call_later(switch)

    def _show_keys(self, back: str) -> None:
        self.show_keys(open=tr("Open"), flag=tr("Flag"), help=tr("Help"), back=back)

    def _show_time(self) -> None:
        sprint, score = self.sprint, self.sprint.score
        seconds = ceil(sprint.left_ms / 1000)
        if (text := f"{seconds // 60}:{seconds % 60:02}") != self._time.value:
            self._time.update(text)
        is_fresh = score.answers and sprint.time_ms() - score.answers[-1][1] < _NEWS_MS
        change = 0
        if is_fresh and score.streak % BONUS_EVERY == 0:
            change = BONUS_SECONDS if score.streak else -PENALTY_SECONDS
        title = tr("Time left") + f" {change:+}" * bool(change)
        if title != self._time_panel.border_title:
            self._time_panel.show_title(title)
        self._time_panel.set_class(change > 0, "gain")
        self._time_panel.set_class(change < 0 or (seconds <= _LAST_SECONDS and not change), "loss")

    def _show_score(self) -> None:
        score = self.sprint.score
        full = score.streak and (score.streak - 1) % BONUS_EVERY + 1
        self._solved.update(str(score.solved))
        self._streak.show(run_dots(full, BONUS_EVERY, ascii_only=self.app.client.ascii_only))

    def _keep_standings(self, standings: dict[Period, SprintStanding]) -> None:
        self._standings = standings
        self._show_bests()

    def _show_bests(self) -> None:
        if not self._standings:
            return
        today, facts = self._standings[Period.TODAY], {}
        if best := self._standings[Period.ALL].best:
            facts = {tr("Your best"): str(best), tr("Your best today"): str(today.best or "-")}
        if rival := today.next_to_pass(self.sprint.score.solved):
            facts[tr("{name}, today", name=player_name(rival.player))] = str(rival.solved)
        elif self.sprint.is_ranked and len(today.rows) > bool(today.place):
            facts[tr("Today")] = tr("you lead")
        self._bests.show(facts)
