"""The game screen. Dialogs are imported when first opened, to keep start-up short."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.events import InputEvent, Key

from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.moves import Action, Device
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.labels import seconds
from minesweeper_textual.language.notices import describe_notices
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock, events
from minesweeper_textual.play.live_game import Custody, LiveGame
from minesweeper_textual.play.session import Session
from minesweeper_textual.ui.board.look import Mark
from minesweeper_textual.ui.board.panel import BoardPanel, commands_beside_board
from minesweeper_textual.ui.game.coach import Assistant
from minesweeper_textual.ui.game.destinations import screen_for
from minesweeper_textual.ui.game.ending import Ending
from minesweeper_textual.ui.game.game_changer import GameChanger
from minesweeper_textual.ui.game.game_display import GameDisplay
from minesweeper_textual.ui.game.words import game_keys, game_message
from minesweeper_textual.ui.input.commands import Scope, bindings
from minesweeper_textual.ui.input.keymap import key_of
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.action_bar import Chosen
from minesweeper_textual.ui.widgets.background import BackgroundJob

_FIRST_FRAME_SECONDS = 0.05
_SECONDS_TO_SAVE = 2.0


class GameScreen(BaseScreen):
    SCOPE = Scope.GAME
    BINDINGS: ClassVar[list[BindingType]] = bindings(commands_beside_board(SCOPE))
    panel: BoardPanel

    def __init__(self, session: Session, race_code: str | None = None) -> None:
        """With a ``race_code``, that race opens over the game at once."""
        super().__init__()
        self.session, self._race_code = session, race_code
        self._display = GameDisplay(session, self.key_bar, is_touch=self.app.is_touch)
        self.panel = self._display.panel
        self._changer = GameChanger(self.app, session, self.say)
        self._assistant = Assistant(
            self.panel,
            session,
            play=self._play,
            say=self.say,
            on_refusal=self._changer.note_refusal,
        )
        self._laying = BackgroundJob(self, self._show_error)
        self._ending = Ending(
            self.panel.view, session, on_judged=self._redraw, on_error=self._show_error
        )
        self._notice = ""
        self._capital_typed = ""
        self._interrupted: LiveGame | None = None

    @property
    def game(self) -> LiveGame:
        return self.session.game

    def compose(self) -> ComposeResult:
        yield self.panel

    def on_mount(self) -> None:
        session = self.session
        session.subscribe(self._follow)
        session.wake = lambda: self.call_later(session.receive_news)
        self.app.app_suspend_signal.subscribe(self, self._save_before_suspending, immediate=True)
        self._show_game(keep_cursor=False)
        self.call_after_refresh(self.set_timer, _FIRST_FRAME_SECONDS, self._reach_database)
        self.call_later(self._open_race, self._race_code)

    def _reach_database(self) -> None:
        self.session.saver.start()
        self._display.may_read_database = True
        self._display.show_leaderboard()
        if not self._race_code:
            BackgroundJob(self, lambda _: None).run(
                self.session.scores.awaiting_race, self._open_race
            )

    def _open_race(self, code: str | None) -> None:
        if code and self.is_active:
            from minesweeper_textual.ui.race.screen import RaceScreen

            self.app.push_screen(RaceScreen(self.session, code))

    def on_unmount(self) -> None:
        self.session.unsubscribe(self._follow)
        self.session.pause()  # now, since leaving may wait for a solver's thread

    def on_screen_suspend(self) -> None:
        if not self.is_active:
            self._assistant.set_watching(False)
            if self.game.is_running and self.game.rules.may_pause:
                self._interrupted = self.game
            self.session.pause()
            self._redraw()

    def on_screen_resume(self) -> None:
        if self.is_active:
            interrupted, self._interrupted = self._interrupted, None
            if interrupted is self.game and self.game.custody is Custody.HELD:
                self.session.resume()
            self.session.refresh_standing()
            self._redraw_all()

    def take_input(self, event: InputEvent) -> bool:
        self._capital_typed = ""
        if isinstance(event, Key):
            key = key_of(event)
            self._changer.note_command(self.app.keymap.command(self.SCOPE, key))
            self._capital_typed = key if key.isupper() else ""
        return super().take_input(event)

    def on_chosen(self, message: Chosen) -> None:  # type: ignore[override]
        """Textual goes on to call the base screen's handler."""
        self._changer.note_command(message.command)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go" or self.app.offers(str(parameters[0]))

    def say(self, notice: str) -> None:
        self._notice, self.session.notices = notice, []
        self._redraw()

    # Playing

    def on_board_panel_clicked(self, message: BoardPanel.Clicked) -> None:
        if self.game.is_paused:
            self.action_pause()
        elif not self.game.board.is_over and not self._laying.is_busy:
            self._assistant.set_watching(False)
            action = self.session.preferences.refine(message.click, self.game.board)
            self._play(action, message.click.cell, message.device, message.moment)

    def on_board_panel_risk_pointed_at(self) -> None:
        self._redraw()

    def on_assistant_changed(self) -> None:
        self._redraw()

    def action_flag_mode(self) -> None:
        self.panel.pointer.flag_mode = not self.panel.pointer.flag_mode
        caps = tr(
            "Capital {key} switches flag mode. If you did not mean it, check Caps Lock.",
            key=self._capital_typed,
        )
        self.say(caps if self._capital_typed else "")

    def action_pause(self) -> None:
        self._assistant.set_watching(False)
        (self.session.pause if self.game.is_running else self.session.resume)()
        self.say("")

    def action_hint(self) -> None:
        self._assistant.ask_for_hint()

    def action_next_step(self) -> None:
        self._assistant.turn(1)

    def action_previous_step(self) -> None:
        self._assistant.turn(-1)

    def action_lesson(self) -> None:
        walkthrough = self._assistant.walkthrough
        self.open_lesson(walkthrough.explanation.pattern if walkthrough else self._ending.missed)

    def action_odds(self) -> None:
        self._assistant.toggle_odds()

    def action_watch(self) -> None:
        self._assistant.toggle_watching()

    def action_undo(self) -> None:
        self._assistant.undo()

    def action_faster(self) -> None:
        self._assistant.change_pace(1)

    def action_slower(self) -> None:
        self._assistant.change_pace(-1)

    # Other games, screens and dialogs

    def action_new_game(self) -> None:
        self._changer.new_game()

    def action_retry(self) -> None:
        self._changer.retry()

    def action_enter_code(self) -> None:
        self._changer.enter_code()

    def action_logic(self) -> None:
        self._changer.choose_grade()

    def action_choose(self, choice: str) -> None:
        self._changer.choose(choice)
        if self._capital_typed and choice == "mode" and not (self._notice or self.session.notices):
            self.say(
                tr(
                    "Capital {key} changes the mode. If you did not mean it, check Caps Lock.",
                    key=self._capital_typed,
                )
            )

    def action_menu(self) -> None:
        from minesweeper_textual.ui.game.menu import MenuDialog

        self.app.push_screen(MenuDialog(), self.choose)

    def action_settings(self) -> None:
        from minesweeper_textual.ui.settings.preferences import SettingsDialog

        self._notice = ""  # it was worded in a language that may now change
        self.app.push_screen(SettingsDialog(self.session, self._redraw_all))

    def action_go(self, destination: str) -> None:
        self.app.push_screen(screen_for(destination, self.session, self._display.leaderboard))

    def action_race(self) -> None:
        from minesweeper_textual.ui.race.entry import choose_race

        choose_race(self, self.session)

    def action_rename(self, prompt: str = "") -> None:
        from minesweeper_textual.ui.screens.prompt import name_dialog

        self.app.push_screen(name_dialog(self.app.account, prompt))

    def action_review(self) -> None:
        from minesweeper_textual.ui.review.screen import ReviewScreen

        if replay := self._ended_game():
            self.app.push_screen(ReviewScreen(replay))

    def action_share(self) -> None:
        from minesweeper_textual.ui.review.share import ShareDialog

        if replay := self._ended_game():
            self.app.push_screen(ShareDialog(replay))

    def _ended_game(self) -> Replay | None:
        if self.game.board.is_over:
            return Replay(self.game.record, self.app.account.name, self.game.ended_at)
        key = self.app.control_for("history")
        self.say(tr("This game has not ended yet. Press {key} for past games.", key=key))
        return None

    def _play(
        self, action: Action, cell: Cell, device: Device, moment: float | None = None
    ) -> None:
        if self.game.needs_layout(action, cell) and self.game.record.mode is Mode.NO_GUESS:
            self._lay_then_play(action, cell, device)
            return
        self._notice, self.session.notices = "", []
        try:
            self.session.play(action, cell, device, moment)
        except InputError as error:
            self._show_error(error)

    def _lay_then_play(self, action: Action, cell: Cell, device: Device) -> None:
        def begin(layout: Layout) -> None:
            game.board.layout = layout
            self._play(action, cell, device)
            self.on_screen_suspend()  # a dialog may have opened meanwhile

        game = self.game
        self._laying.run(
            lambda: game.make_layout(cell, lambda: self.game is game and self.is_running), begin
        )
        self.say(tr("Making a board that needs no guess…"))

    def _save_before_suspending(self, _: object) -> None:
        self._assistant.set_watching(False)
        self.session.pause()
        self.session.flush(_SECONDS_TO_SAVE)

    # Showing

    def _follow(self, event: events.Event) -> None:
        match event:
            case events.GameOpened():
                self._show_game(keep_cursor=self.is_active)
            case events.Moved(changed=changed):
                self.panel.view.repaint(changed)
                if changed:
                    self._assistant.position_changed()
                self._redraw()
            case events.GameEnded(game) if game.board.is_over:
                self._show_ending(game)
            case events.ResultStored(game) if game is self.game:
                self._display.show_leaderboard()
                self._ending.show_standing()
            case events.ClockSwitched() | events.StatusChanged():
                self._redraw()

    def _show_game(self, *, keep_cursor: bool) -> None:
        self._laying.cancel()
        self._ending.forget()
        self._notice = ""
        self._display.show_board(keep_cursor=keep_cursor)
        self._assistant.reset()
        self._redraw()

    def _show_ending(self, game: LiveGame) -> None:
        self.session.prefer(has_ended_a_game=True)
        self._ending.show()
        if game.statistics.ranked and not (self.app.account.name or self.session.storage_error):
            self.app.slips.surprise(clock.now())
            self.session.prefer(has_unnamed_win=True)
            self.action_rename(
                tr(
                    "You won in {time}. Your name for the leaderboard:",
                    time=seconds(game.time_ms()),
                )
            )

    def _show_error(self, error: Exception) -> None:
        self._assistant.set_watching(False)
        self.say(self.app.describe(error))

    def _redraw_all(self) -> None:
        self._display.show_leaderboard()
        self._redraw()

    def _redraw(self) -> None:
        """Bring everything around the board up to date. Whatever is unchanged is not repainted."""
        game, session, panel, assistant = self.game, self.session, self.panel, self._assistant
        panel.pointer.click_chords = session.preferences.click_chords
        self._display.show_status()
        if game.board.status is Status.READY and not assistant.is_watching:
            start = game.record.start
            panel.view.set_marks({} if start is None else {start: Mark.SAFE})
        notice = self._notice or describe_notices(session.notices)
        # The board must not move under the mouse, so only news may take rows from it.
        has_news = game.board.is_over and (session.storage_error or not self.app.is_touch)
        panel.tell(
            self._words(notice),
            naming=self._named_cell(notice),
            in_full=bool(has_news or notice or assistant.walkthrough),
        )
        self.show_keys(**assistant.keys() or game_keys(session, self.app, self._ending))

    def _named_cell(self, notice: str) -> Cell | None:
        """Before the first move, the only notice to name a cell is that the daily has a start."""
        if notice:
            return self.game.record.start if self.game.board.status is Status.READY else None
        walkthrough = self._assistant.walkthrough
        return walkthrough.named_cell if walkthrough and not self.game.is_paused else None

    def _words(self, notice: str) -> Content:
        if self.app.screen_stack[1:]:  # the keys that it names would go to a dialog
            return Content()
        if not (self.game.is_paused or notice) and (words := self._assistant.words()) is not None:
            return words
        return game_message(self.session, self.app, self._ending, notice)
