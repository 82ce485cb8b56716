"""One round of a race: the countdown, and then the board with a clock that nothing stops."""

from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.language import races as words
from minesweeper_textual.language.faults import not_recorded
from minesweeper_textual.language.labels import seconds
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.play.race_game import RaceGame
from minesweeper_textual.play.races import Races
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.races import RaceState, RunCopy
from minesweeper_textual.ui.board.arrangement import Surroundings
from minesweeper_textual.ui.board.panel import BoardPanel, commands_beside_board
from minesweeper_textual.ui.input.commands import Scope, bindings
from minesweeper_textual.ui.input.keymap import key_of
from minesweeper_textual.ui.race.racer_list import RaceLanes
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.screens.confirm import ConfirmDialog
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.flag_switch import FlagSwitch
from minesweeper_textual.ui.widgets.status_bar import StatusBar

_NOT_IN_A_RACE = ("pause", "hint", "odds", "undo", "watch", "retry", "new_game")
_NOTICE_SECONDS = 2.0
_LAST_LOOK_SECONDS = 2.0
_MARGIN_SECONDS = 0.01
"""So that a timer is never early, nor of no length."""
_COUNTDOWN_TICK_SECONDS = 0.25


class RoundScreen(BaseScreen):
    SCOPE = Scope.ROUND
    BINDINGS: ClassVar[list[BindingType]] = bindings(commands_beside_board(SCOPE))
    panel: BoardPanel

    def __init__(self, session: Session, state: RaceState) -> None:
        super().__init__()
        self.race_game: RaceGame | None = None
        self._session, self._state, self._races = session, state, Races(session.account)
        self._number = state.round_number
        self._opens_at = clock.now() - state.since_opening_ms / 1000
        self._game = LiveGame(Record(state.plan.size, Mode.NO_GUESS, Origin.RACE))
        self._is_elsewhere = self._is_leaving = self._has_just_begun = False
        self._notice = ""
        self._status_bar, self._lanes, self._flag_switch = StatusBar(), RaceLanes(), FlagSwitch()
        bottom = [self.key_bar, self._flag_switch] if self.app.is_touch else [self.key_bar]
        around = Surroundings([], self._status_bar, self._lanes, message_rows=2, bottom=bottom)
        self.panel = BoardPanel(self._game.board, self.SCOPE, around)
        self.panel.view.hides_mines = True
        self.panel.pointer.click_chords = session.preferences.click_chords
        self._taking = BackgroundJob(self, lambda error: self.say(self.app.describe(error)))

    def compose(self) -> ComposeResult:
        yield self.panel

    def on_mount(self) -> None:
        self._counting = self.set_interval(_COUNTDOWN_TICK_SECONDS, self._count_down)
        self.set_timer(max(self._opens_at - clock.now(), 0) + _MARGIN_SECONDS, self._count_down)
        self.show_keys(
            **({} if self.app.is_touch else {"open": tr("Open"), "flag": tr("Flag")}),
            help=tr("Help"),
            back=tr("Give up"),
        )
        self.follow(self._state)

    def follow(self, state: RaceState) -> None:
        own = state.live_placing(self.app.account.id)
        if state.round_number == self._number and state.is_live:
            self._state = state
            if self.race_game and self._lanes.outer_size:
                self._lanes.show(words.lanes(state))
        if own is None and state.is_live:  # a player who was hidden may be shown again
            self._leave()
        elif own is None or own.run.result or state.round_number != self._number:
            self._end()
        elif self.race_game and not self._has_just_begun:  # that state may be from before it
            self._is_elsewhere = state.windows[own.run.player_id] != self.race_game.copy.window
        self._has_just_begun = False
        self._redraw()

    def say(self, notice: str) -> None:
        self._notice = notice
        self._redraw()

    def on_board_panel_clicked(self, message: BoardPanel.Clicked) -> None:
        if self._is_elsewhere:
            self._take_run()
        elif race_game := self.race_game:
            action = self._session.preferences.refine(message.click, self._game.board)
            changed = race_game.play(action, message.click.cell, message.device, message.moment)
            self.panel.view.repaint(changed)
            if race_game.has_ended:
                self._end()
            self.say("")

    def on_key(self, event: events.Key) -> None:
        command = self.app.keymap.command(Scope.GAME, key_of(event))
        if command in _NOT_IN_A_RACE and not self._is_leaving:
            self.say(tr("A race has no pause, no help and no second try."))
            self.set_timer(_NOTICE_SECONDS, partial(self.say, ""))

    def action_flag_mode(self) -> None:
        self.panel.pointer.flag_mode = not self.panel.pointer.flag_mode
        self._redraw()

    def action_back(self) -> None:
        def give_up(is_sure: bool | None) -> None:
            if is_sure:
                self._end(at_once=True)

        if self._is_leaving or self._is_elsewhere:
            self._leave()
        elif self.race_game:
            question = tr("Give up this round? Your clock is still running.")
            dialog = ConfirmDialog(tr("Give up"), question, safe_to_accept=False)
            self.app.push_screen(dialog, give_up)

    def _count_down(self) -> None:
        if clock.now() >= self._opens_at and not self.race_game:
            self._take_run()
        self._redraw()

    def _take_run(self) -> None:
        if not (self._taking.is_busy or self._is_leaving):
            self._taking.run(partial(self._races.take_run, self._state.code), self._begin)

    def _begin(self, copy: RunCopy | None) -> None:
        if copy is None:
            return
        self._counting.stop()
        self.race_game = race_game = RaceGame(self._session, copy, self._state.plan.limit_ms)
        self._game, self._is_elsewhere, self._has_just_begun = race_game.game, False, True
        self.panel.show(self._game.board, copy.record.moves[-1].cell)
        self.set_timer(race_game.time_left_ms / 1000 + _MARGIN_SECONDS, self._end)
        self.say("")

    def _end(self, *, at_once: bool = False) -> None:
        """The board stays only a moment, since a neighbour's has the same mines."""
        if not self._is_leaving:
            self._is_leaving = True
            self._counting.stop()
            self._taking.cancel()
            if self.race_game:
                self.race_game.give_up()
            self.set_timer(_MARGIN_SECONDS if at_once else _LAST_LOOK_SECONDS, self._leave)
            self._redraw()

    def _leave(self) -> None:
        async def close_with_dialogs() -> None:
            await self.close_screens_above()
            if self.app.screen is self:
                self.dismiss()

        self.app.call_later(close_with_dialogs)

    def _redraw(self) -> None:
        flag_mode, error = self.panel.pointer.flag_mode, self._session.storage_error
        veil = words.countdown(self._number, round(1000 * (self._opens_at - clock.now())))
        if self.race_game:
            veil = tr("In another window") if self._is_elsewhere else ""
        self.panel.view.set_veil(veil)
        self._status_bar.show(self._game, flag_mode=flag_mode, is_recorded=not error)
        self._flag_switch.show(is_on=flag_mode, is_of_use=True)
        fault = not_recorded(error, for_visitor=self.app.account.is_visitor)
        self.panel.tell(self._notice or fault or self._words(), in_full=False)

    def _words(self) -> str:
        state, status = self._state, self._game.board.status
        if self.race_game is None:
            return tr("Everyone gets the same board. It needs no guess.")
        if status is Status.WON:
            return tr("You cleared the board in {time}.", time=seconds(self._game.time_ms()))
        if status is Status.LOST:
            return tr("You hit a mine.")
        if self._is_leaving:
            return tr("Your round is over.")
        if self._is_elsewhere:
            return tr("Your round is open in another window. Click to play it here.")
        own, count = state.live_placing(self.app.account.id), len(state.live_runs)
        place = tr("Place {place} of {all}", place=own.place, all=count) if own else ""
        return f"{place}\n{words.round_clock(state, self.race_game.time_left_ms, is_calm=True)}"
