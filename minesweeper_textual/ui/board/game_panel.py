"""A session's game in hand, with its counter, clock and controls. A race's round is one too."""

from dataclasses import replace
from functools import partial

from textual.reactive import var

from minesweeper_textual.art.look import Mark
from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import Cell, middle_of
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.moves import NO_CELL, Action, Device
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import events
from minesweeper_textual.play.live_game import Custody
from minesweeper_textual.play.session import Session
from minesweeper_textual.ui.board.arrangement import Surroundings
from minesweeper_textual.ui.board.cues import cue_event
from minesweeper_textual.ui.board.echo import echo_for
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.input.messages import Say
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.flag_switch import FlagSwitch
from minesweeper_textual.ui.widgets.status_bar import StatusBar


class GamePanel(BoardPanel):
    AIMS_AT_ANSWER = True
    cover = var("", init=False)
    """Words to show in place of the board."""

    def __init__(self, session: Session, scope: Scope, around: Surroundings) -> None:
        status_bar, flag_switch = StatusBar(), FlagSwitch()
        bottom = [flag_switch, *around.bottom] if self.app.client.is_touch else around.bottom
        super().__init__(
            session.game.board, scope, replace(around, status=status_bar, bottom=bottom)
        )
        self.session, self._status_bar, self._flag_switch = session, status_bar, flag_switch
        self.laying = BackgroundJob(self)
        self.was_timed_on_arrival = False
        """Whether the page's own time for the last move of the game was refused."""

    @property
    def echo(self) -> dict[str, object] | None:
        game, view = self.session.game, self.view
        if not self.app.artist or view.veil or game.ended_at:
            return None
        return echo_for(game, view, self.pointer, self._status_bar)

    def on_mount(self) -> None:
        self.session.subscribe(self._follow)
        self._show_game(keep_cursor=False)

    def on_unmount(self) -> None:
        self.session.unsubscribe(self._follow)
        self.app.page.clock.is_held = False
        self.session.leave()  # now, since the app's exit may wait for a solver's thread

    def on_board_panel_clicked(self, message: BoardPanel.Clicked) -> None:
        game = self.session.game
        if game.is_paused:
            self.session.resume()
        elif game.custody is Custody.HELD and not (game.ended_at or self.laying.is_busy):
            action = self.session.preferences.refine(message.click, game.board)
            self.play(action, message.click.cell, message.device, message.moment)

    def commands(self) -> Actions:
        return super().commands() | {
            "flag_mode": lambda: self.set_flag_mode(not self.pointer.flag_mode)
        }

    def set_flag_mode(self, is_on: bool) -> None:
        self.pointer.flag_mode = is_on
        self._keep_flag_mode()
        self.show_status()

    def _follow_theme(self, _: object = None) -> None:
        self.view.draws_pointer = not (self.app.artist and self.app.client.is_own_page)
        super()._follow_theme()

    def watch_cover(self) -> None:
        self.show_status()

    def watch_is_pressed(self) -> None:
        self._status_bar.is_anxious = self.is_pressed and self.view.draws_pointer

    def play(
        self,
        action: Action,
        cell: Cell = NO_CELL,
        device: Device = Device.KEYBOARD,
        moment: float | None = None,
    ) -> None:
        """Make a move. If it needs the solver to make a board, that is done off the UI thread."""

        def begin(layout: Layout) -> None:
            game.board.layout = layout
            move()

        def is_wanted() -> bool:
            return self.session.game is game and self.is_running

        game, move = self.session.game, partial(self._move, action, cell, device)
        if game.needs_layout(action, cell) and game.record.mode is Mode.NO_GUESS:
            self.laying.run(lambda: game.make_layout(cell, is_wanted), begin)
            self.post_message(self.Changed())
        elif game.would_begin(action, cell) and self.session.is_out_of_date:
            self.laying.run(self.app.account.todays_daily, lambda _: move())
        else:
            move(moment)

    def show_status(self) -> None:
        """Whatever is unchanged is not repainted, so it may be called freely."""
        game, flag_mode = self.session.game, self.pointer.flag_mode
        veil = tr("In another window") if game.custody is Custody.ELSEWHERE else tr("Paused")
        self.view.set_veil(self.cover or (veil if game.is_paused else ""))
        self._status_bar.show(
            game, flag_mode=flag_mode, is_recorded=not self.app.account.writer.error
        )
        self._flag_switch.is_on, self._flag_switch.visible = flag_mode, not game.board.is_over

    @property
    def timing_note(self) -> str:
        note = tr(
            "The last click was over a second late, so it was timed as it reached the server."
        )
        return note if self.was_timed_on_arrival and self.session.game.board.is_over else ""

    def mark_start(self) -> None:
        game = self.session.game
        if game.board.status is Status.READY and (start := game.record.start) is not None:
            self.view.set_marks({start: Mark.START})

    def _move(
        self, action: Action, cell: Cell, device: Device, moment: float | None = None
    ) -> None:
        self.session.notices = []
        try:
            self.session.play(action, cell, device, moment)
        except InputError as error:
            self.post_message(Say(self.app.describe(error)))

    def _follow(self, event: events.Event) -> None:
        cue_event(self.app, event)
        palette = self.app.palette
        match event:
            case events.GameOpened():
                self._show_game(keep_cursor=self.screen.is_active)
            case events.Moved(changed=changed) if changed:
                self.view.repaint(changed)
                self.clear_coaching()
                self.mark_start()
                self._keep_flag_mode()
            case events.ClockSwitched(game) if game.rules.is_race:
                self.app.page.clock.start_from_screen()
            case events.GameEnded(game) if game.board.is_over:
                if game.board.status is Status.WON:
                    self.view.shows_aim = False
                    self.view.repaint([self.view.aim])
                self.was_timed_on_arrival = self.app.page.clock.was_overruled
                self._ripple(palette.mine if game.board.status is Status.LOST else palette.safe)
            case events.ResultStored(game) if game is self.session.game and game.is_personal_best:
                self._ripple(palette.guess, rings=2)
        if not isinstance(event, events.StatusChanged | events.ResultStored):
            self.app.page.clock.is_held = self.session.game.is_running
        self.show_status()

    def _show_game(self, *, keep_cursor: bool) -> None:
        board, record = self.session.game.board, self.session.game.record
        is_kept = keep_cursor and board.size == self.view.board.size
        cursor = self.view.cursor if is_kept else middle_of(board.size)
        played = (move.cell for move in reversed(record.moves) if move.cell != NO_CELL)
        if self.session.preferences.flag_switch_game == self.session.game.uid:
            self.pointer.flag_mode = not self.pointer.usual_flag_mode
        self.laying.cancel()
        self.view.shows_aim = not self.app.client.is_touch and board.status is not Status.WON
        self.show(board, next(played, cursor if record.start is None else record.start))
        self.mark_start()
        self.show_status()

    def _keep_flag_mode(self) -> None:
        """A game that comes back after a reload must not open the cell that a tap would flag."""
        uid = self.session.game.uid
        if self.pointer.flag_mode != self.pointer.usual_flag_mode:
            if self.session.preferences.flag_switch_game != uid:
                self.app.account.prefer(flag_switch_game=uid)
        elif self.session.preferences.flag_switch_game == uid:
            self.app.account.prefer(flag_switch_game="")

    def _ripple(self, colour: str, rings: int = 1) -> None:
        if self.session.preferences.motion:
            self.view.start_ripple(self.view.board.moves[-1].cell, colour, rings)
