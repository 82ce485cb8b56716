"""One round of a race: a countdown, and then an ordinary game under a race's rules."""

from functools import partial
from math import inf

from textual.app import ComposeResult
from textual.events import Key
from textual.timer import Timer

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.board import Status
from minesweeper_textual.language import races as words
from minesweeper_textual.language.faults import not_recorded
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock, events
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.live_game import Custody
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.races import COUNTDOWN_MS, Phase, RaceState, Turn
from minesweeper_textual.ui.board.arrangement import Surroundings
from minesweeper_textual.ui.board.game_panel import GamePanel
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.input.keymap import key_of
from minesweeper_textual.ui.race.racer_list import RacerList
from minesweeper_textual.ui.race.words import run_outcome
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.screens.confirm import confirm
from minesweeper_textual.ui.widgets.panel import Panel

_NOT_IN_A_RACE = ("pause", "hint", "odds", "undo", "watch", "retry", "new_game")
_RESULTS = {Status.WON: Result.WON, Status.LOST: Result.LOST}
_NOTICE_SECONDS = _LAST_LOOK_SECONDS = 2.0
_MARGIN_SECONDS = 0.01
"""Added to a timer, so that it never fires early or has no length."""
_COUNTDOWN_TICK_SECONDS = 0.25


class RoundScreen(BaseScreen):
    SCOPE = Scope.ROUND
    panel: GamePanel

    def __init__(self, state: RaceState, turn: Turn) -> None:
        super().__init__()
        self.session = Session(self.app.account, GameRequest(race=state))
        self._state, self._turn, self._racers = state, turn, RacerList()
        # A cup's countdown is this window's own, since its clock starts only as the board is dealt.
        is_asked_for = state.plan.is_cup and self.app.account.id not in state.started
        countdown_ms = COUNTDOWN_MS if is_asked_for else -state.since_opening_ms
        self._opens_at = clock.now() + countdown_ms / 1000
        self._closes_at = clock.now() + state.closes_in_ms / 1000 if state.plan.is_cup else inf
        self._racers.lines = words.racer_lines(state)
        self._is_leaving = False
        self._notice = ""
        self._forgetting: Timer | None = None
        aside = Panel(words.race_title(state.code, state.plan), self._racers)
        around = Surroundings(aside=aside, message_rows=2, bottom=[self.key_bar])
        self.panel = GamePanel(self.session, self.SCOPE, around)
        self.panel.view.hides_mines = True

    def compose(self) -> ComposeResult:
        yield self.panel

    def on_mount(self) -> None:
        self.session.subscribe(self._follow_game)
        self._counting = self.set_interval(_COUNTDOWN_TICK_SECONDS, self._redraw)
        self._dealing = self.set_timer(
            max(self._opens_at - clock.now(), 0) + _MARGIN_SECONDS, self.session.resume
        )
        self._redraw()

    def follow(self, state: RaceState) -> None:
        own_id = self.app.account.id
        is_own_turn = state.turn_of(own_id) == self._turn
        if is_own_turn or (state.is_live and state.round_number == self._turn.number):
            self._state = state
            if self._has_begun and self._racers.outer_size:
                self._racers.lines = words.racer_lines(state)
        if own_id not in state.names and (state.is_live or state.phase is Phase.OPEN):
            self._leave()  # without giving up, since a hidden player may be shown again
        elif not is_own_turn:
            self._end()
        self._redraw()

    def say(self, notice: str) -> None:
        self._notice = notice
        if self._forgetting:
            self._forgetting.stop()
        self._forgetting = (
            self.set_timer(_NOTICE_SECONDS, partial(self.say, "")) if notice else None
        )
        self._redraw()

    def on_key(self, event: Key) -> None:
        command = self.app.keymap.command(Scope.GAME, key_of(event))
        if command in _NOT_IN_A_RACE and not self._is_leaving:
            self.say(tr("A race has no pause, no help and no second try."))

    def may_leave(self) -> bool:
        if self.is_active:
            self.go_back()
        return False

    def go_back(self) -> None:
        def give_up() -> None:
            self._end()
            self._leave()

        if self._is_leaving or self.session.game.is_paused:
            self._leave()
        elif self._may_cancel:
            self._dealing.stop()
            self._leave()
        elif self._has_begun:
            question = tr("Give up this round? Your clock is still running.")
            confirm(self.app, tr("Give up"), question, give_up)

    @property
    def _may_cancel(self) -> bool:
        """Until a cup's board is asked of the database, nothing of it is used up."""
        return (
            self._state.plan.is_cup
            and self.session.game.custody is Custody.ELSEWHERE
            and not self._has_begun
        )

    @property
    def _time_left_ms(self) -> int:
        game = self.session.game
        return round(min(game.limit_ms - game.time_ms(), 1000 * (self._closes_at - clock.now())))

    @property
    def _has_begun(self) -> bool:
        return self.session.game.board.status is not Status.READY

    def _follow_game(self, event: events.Event) -> None:
        game = event.game
        if isinstance(event, events.GameOpened):
            self._counting.stop()
            self.set_timer(max(self._time_left_ms, 0) / 1000 + _MARGIN_SECONDS, self._end)
        if game.ended_at:
            self._end()
        self._redraw()

    def _end(self) -> None:
        """The board stays only a moment, since a neighbour's has the same mines."""
        if not self._is_leaving:
            self._is_leaving = True
            self._dealing.stop()
            self.session.give_up()
            self.set_timer(_LAST_LOOK_SECONDS, self._leave)

    def _leave(self) -> None:
        async def close_with_dialogs() -> None:
            await self.close_screens_above()
            if self.app.screen is self:
                self.dismiss()

        self.app.call_later(close_with_dialogs)

    def _redraw(self) -> None:
        account, left_ms = self.app.account, round(1000 * (self._opens_at - clock.now()))
        countdown = words.countdown(self._state.plan, self._turn.number, left_ms)
        waiting = tr("Waiting for the database…") if left_ms < -1000 else countdown
        self.panel.cover = "" if self._has_begun else waiting
        back = tr("Back") if self._is_leaving or self._may_cancel else tr("Give up")
        self.show_keys(open=tr("Open"), flag=tr("Flag"), help=tr("Help"), back=back)
        fault = not_recorded(account.writer.error, for_visitor=account.is_visitor)
        self.panel.tell("\n".join(filter(None, self._lines(fault))), in_full=False)

    def _lines(self, fault: str) -> tuple[str, str]:
        state, game = self._state, self.session.game
        if game.board.is_over or self._is_leaving:
            result = _RESULTS.get(game.board.status, Result.ABANDONED)
            note = self.panel.timing_note if result is Result.WON else ""
            return run_outcome(result, game.time_ms()), fault or note
        if not self._has_begun:
            return tr("Everyone gets the same board. It needs no guess."), fault
        if game.custody is not Custody.HELD:
            away = tr("Your round is open in another window. Press on the board to play it here.")
            return away, fault
        own, count = state.live_placing(self.app.account.id), len(state.live_runs)
        place = tr("Place {place} of {all}", place=own.place, all=count) if own else ""
        time_left = words.round_clock(
            state.plan, self._turn.number, self._time_left_ms, is_calm=True
        )
        return self._notice or place, fault or time_left
