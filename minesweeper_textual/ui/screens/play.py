"""The game screen: play, with the clock, the counter and the coach."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.events import InputEvent, Key

from minesweeper_textual.analysis.statistics import seconds
from minesweeper_textual.analysis.verdicts import Judgement
from minesweeper_textual.engine.buttons import Click, refine
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.game import Status
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.moves import NO_CELL, Action, Device
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.play import clock, events
from minesweeper_textual.play.announce import storage_problem
from minesweeper_textual.play.live_game import Custody, LiveGame
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage.entries import Leaderboard
from minesweeper_textual.ui.assistant import PACES, Assistant
from minesweeper_textual.ui.background import Background
from minesweeper_textual.ui.cell_art import Mark
from minesweeper_textual.ui.game_words import game_message, opening_advice
from minesweeper_textual.ui.keymap import Scope
from minesweeper_textual.ui.screens.board_screen import BoardScreen
from minesweeper_textual.ui.screens.dialog import ConfirmDialog, name_dialog
from minesweeper_textual.ui.widgets.action_bar import Item
from minesweeper_textual.ui.widgets.hud import Hud
from minesweeper_textual.ui.widgets.menu_bar import MenuBar

_HUD_WIDTH = 46
_NARROW_HUD_WIDTH = 40
_FIRST_FRAME_SECONDS = 0.15
_SECONDS_TO_SAVE = 2.0


class PlayScreen(BoardScreen):
    """Everything that happens within one game. ``GameScreen`` adds the ways to other ones."""

    SCOPE = Scope.GAME
    BAR_ROWS = 3

    def __init__(self, session: Session) -> None:
        super().__init__(session.game.board)
        self.session = session
        self.menu_bar = MenuBar()
        self.hud = Hud()
        self.assistant = Assistant(
            self, session, play=self._play_for_solver, redraw=self.redraw, on_error=self.show_error
        )
        self._notice = ""
        self._loss: Judgement | None = None
        self._laying = Background(self, self.show_error)
        self._judging = Background(self, self.show_error)
        self._interrupted: LiveGame | None = None
        self._asked_twice = ""
        """The command that gives the game up if it comes again."""
        self._has_just_declined = False

    @property
    def game(self) -> LiveGame:
        return self.session.game

    @property
    def leaderboard(self) -> Leaderboard:
        """Where this board's times are. For a repeat of the daily board, that is still its day."""
        record = self.game.record
        return Leaderboard(record.size, record.mode, record.day)

    def compose(self) -> ComposeResult:
        yield from (self.menu_bar, self.hud, self.view, self.message, self.key_bar)

    def on_mount(self) -> None:
        session = self.session
        session.subscribe(self._follow)
        session.wake = lambda: self.call_later(session.receive_news)
        self.app.app_suspend_signal.subscribe(self, self._before_suspending, immediate=True)
        self.take_up_game()
        self.set_timer(_FIRST_FRAME_SECONDS, session.saver.start)

    def _follow(self, event: events.Event) -> None:
        match event:
            case events.GameOpened():
                self.take_up_game()
            case events.Moved(changed=changed):
                self._show_move(changed)
            case events.GameEnded(game) if game.board.is_over:
                self._show_ending(game)
            case events.ClockSwitched() | events.StatusChanged():
                self.redraw()

    def take_input(self, event: InputEvent) -> bool:
        is_taken = super().take_input(event)
        if isinstance(event, Key) and (event.character or "").isupper():
            command = self.app.keymap.command(self.SCOPE, event.character or "")
            if command in ("flag_mode", "mode") and not self.session.notice:
                what = "switches flag mode" if command == "flag_mode" else "changes the mode"
                self.say(
                    f"Capital {event.character} {what}. If you did not mean it, check Caps Lock."
                )
        return is_taken

    def perform(self, command: str, moment: float | None = None) -> None:
        if self._asked_twice not in ("", command) and command != "menu":
            self._asked_twice = ""
            self.say("")
        super().perform(command, moment)

    def is_sure_to_give_up(self, command: str) -> bool:
        """A long game takes a second press. So does any game just after "No (n)"."""
        could_be_a_slip = self._has_just_declined and self.game.is_under_way
        if self._asked_twice == command or not (self.session.has_much_to_lose or could_be_a_slip):
            return True
        self._asked_twice, key = command, self.app.keymap.name(command)
        self.say(f"Give up this game? Press {key}, or click, once more.")
        return False

    def take_up_game(self) -> None:
        """Show the session's game, which has just changed."""
        record = self.game.record
        size, played = record.size, [move.cell for move in record.moves if move.cell != NO_CELL]
        centre = size.height // 2 * size.width + size.width // 2
        same_size = self.is_active and self.is_mounted and size == self.view.board.size
        cursor = self.view.cursor if same_size else centre
        if played or record.start is not None:
            cursor = played[-1] if played else record.start or 0
        self._laying.cancel()
        self._judging.cancel()
        self._notice, self._loss = "", None
        self._asked_twice, self._has_just_declined = "", False
        self.view.show(self.game.board, cursor)
        self.assistant.reset()
        if same_size:
            self.view.bring_into_view(cursor)
        else:
            self.fit()
        self.menu_bar.show_board(self.leaderboard, Item("help", "Help"), Item("menu", "Menu"))
        self.redraw()

    def fit(self) -> None:
        super().fit()
        viewport = self.view.viewport
        width = min(max(viewport.size.width - 2 * viewport.frame, _HUD_WIDTH), self.app.size.width)
        self.centre(self.hud, width)
        self.hud.set_class(width < _NARROW_HUD_WIDTH, "narrow")

    def redraw(self) -> None:
        """Bring everything around the board up to date. Whatever is unchanged is not repainted."""
        game, hud, problem = self.game, self.hud, storage_problem(self.session)
        self.pointer.click_chords = self.session.preferences.click_chords
        veil = "In another window" if game.custody is Custody.ELSEWHERE else "Paused"
        self.view.set_veil(veil if game.is_paused else "")
        if game.board.status is Status.READY and not self.assistant.is_watching:
            start = game.record.start
            self.view.set_marks({} if start is None else {start: Mark.SAFE})
        hud.counter.show_count(game.board.mines_left)
        hud.flag_mode.show_mode(self.pointer.flag_mode)
        hud.face.show_status(game.board.status, ascii_only=self.app.ascii_only)
        hud.tag.show("Not recorded" if problem else "Practice" if game.practice_reason else "")
        hud.timer.follow(game)
        # The board must not move under the mouse, so only news may take rows from it.
        is_news = (
            game.board.is_over
            or bool(self._notice or self.session.notice)
            or self.assistant.has_hint
        )
        self.tell(self._words(problem), in_full=is_news)
        self._show_keys()

    def say(self, notice: str) -> None:
        self._notice, self.session.notice = notice, ""
        self.redraw()

    def show_error(self, error: Exception) -> None:
        self.assistant.set_watching(False)
        self.say(self.app.account.describe(error))

    def aim_moved(self) -> None:
        if self.assistant.shows_odds:
            self.redraw()

    def click_cell(self, click: Click, device: Device, moment: float | None) -> None:
        if self.game.is_paused:
            self.action_pause()
        elif not self.game.board.is_over and not self._laying.is_busy:
            self.assistant.set_watching(False)
            preferences = self.session.preferences
            action = refine(
                click.action,
                self.game.board,
                click.cell,
                click_chords=preferences.click_chords,
                question_marks=preferences.question_marks,
            )
            self._play(action, click.cell, device, moment)

    def action_flag_mode(self) -> None:
        self.pointer.flag_mode = not self.pointer.flag_mode
        self.redraw()

    def action_pause(self) -> None:
        self.assistant.set_watching(False)
        if self.game.is_running:
            self.session.pause()
        else:
            self.session.resume()
        self.say("")

    def action_hint(self) -> None:
        if self._can_be_helped():
            self.assistant.set_watching(False)
            self._with_consent(Action.HINT, "A hint", self.assistant.press_hint)

    def action_odds(self) -> None:
        if self.assistant.shows_odds:
            self.assistant.toggle_odds()
            self.redraw()
        elif self._can_be_helped():
            self._with_consent(Action.ODDS, "Seeing the odds", self.assistant.toggle_odds)

    def action_watch(self) -> None:
        if self.assistant.is_watching:
            self.assistant.set_watching(False)
            self.redraw()
        elif self.game.board.status is Status.READY or self._can_be_helped():
            start = partial(self.assistant.set_watching, True)
            self._with_consent(Action.WATCH, "Watching the solver", start)

    def action_undo(self) -> None:
        if not self.game.board.can_undo:
            self.say("There is no move to undo.")
        elif self.game.board.status is Status.LOST:
            self.session.play(Action.UNDO)
        else:
            self.assistant.set_watching(False)
            self._with_consent(Action.UNDO, "Undo", lambda: None)

    def action_faster(self) -> None:
        self.assistant.change_pace(1)

    def action_slower(self) -> None:
        self.assistant.change_pace(-1)

    def on_screen_suspend(self) -> None:
        if not self.is_active:
            self.assistant.set_watching(False)
            if self.game.is_running:
                self._interrupted = self.game
            self.session.pause()
            self.redraw()

    def on_unmount(self) -> None:
        self.session.pause()  # now, since leaving may wait for a solver's thread

    def on_screen_resume(self) -> None:
        if self.is_active:
            interrupted, self._interrupted = self._interrupted, None
            if interrupted is self.game and self.game.custody is Custody.HELD:
                self.session.resume()
            self.session.refresh_standing()
            self.redraw()

    def _before_suspending(self, _: object) -> None:
        self.assistant.set_watching(False)
        self.session.pause()
        self.session.flush(_SECONDS_TO_SAVE)

    def _play(self, action: Action, cell: int, device: Device, moment: float | None = None) -> None:
        if self.game.needs_layout(action, cell) and self.game.record.mode is Mode.NO_GUESS:
            self._lay_then_play(action, cell, device)
            return
        self._notice = self.session.notice = self._asked_twice = ""
        self._has_just_declined = False
        try:
            self.session.play(action, cell, device, moment)
        except InputError as error:
            self.show_error(error)

    def _show_move(self, changed: list[int]) -> None:
        self.view.repaint(changed)
        if changed:
            self.assistant.position_changed()
        self.redraw()

    def _show_ending(self, game: LiveGame) -> None:
        if game.board.status is Status.LOST:
            self._judging.run(lambda: game.loss, self._show_loss)
        elif game.statistics.ranked and not (self.app.account.name or self.session.storage_error):
            self.app.slips.surprise(clock.now())
            prompt = f"You won in {seconds(game.time_ms())}. Your name for the leaderboard:"
            self.app.push_screen(name_dialog(self.app, prompt))

    def _lay_then_play(self, action: Action, cell: int, device: Device) -> None:
        def begin(layout: Layout) -> None:
            game.board.layout = layout
            self._play(action, cell, device)
            self.on_screen_suspend()  # a dialog may have opened meanwhile

        game = self.game
        self._laying.run(
            lambda: game.make_layout(cell, lambda: self.game is game and self.is_running), begin
        )
        self.say("Making a board that needs no guess…")

    def _play_for_solver(self, action: Action, cell: int) -> None:
        self._play(action, cell, Device.SOLVER)

    def _show_loss(self, loss: Judgement) -> None:
        self._loss = loss
        view = self.view  # a fatal chord may itself have opened the safe cells
        covered = [cell for cell in loss.safe_cells if view.board.cells[cell] >= COVERED]
        if covered:
            safe = min(covered, key=lambda cell: not view.viewport.region_of(cell))
            view.set_marks({safe: Mark.SAFE})
            if not view.viewport.region_of(safe):
                view.bring_into_view(safe)
        self.redraw()

    def _can_be_helped(self) -> bool:
        if self.game.board.is_over:
            self.say(f"This game is over. Press {self.app.keymap.name('review')} to review it.")
        elif self.game.board.status is Status.READY:
            self.say(f"There is nothing to work out yet. {opening_advice(self.game.record)}")
        return self.game.is_under_way

    def _with_consent(self, assist: Action, name: str, then: Callable[[], None]) -> None:
        """Log the help and give it, after asking if it would cost the game its ranking."""

        def accept(agreed: bool | None) -> None:
            if agreed and self.game is game and not game.board.is_over:
                self._play(assist, NO_CELL, Device.KEYBOARD)
                then()
                self.redraw()

        def accept_later(agreed: bool | None) -> None:
            self._has_just_declined = not agreed
            accept(agreed)

        game = self.game
        if game.practice_reason:
            accept(True)
        else:
            question = f"{name} makes this game practice, so it will not be ranked. Go on?"
            self.app.push_screen(ConfirmDialog("Practice", question), accept_later)

    def _words(self, problem: str) -> Content:
        game, notice = self.game, self._notice or self.session.notice
        if game is self._interrupted:
            return Content()
        if not (game.is_paused or notice) and (words := self.assistant.words()) is not None:
            return words
        words = game_message(
            game,
            self.app.keymap,
            notice=notice,
            problem=problem,
            loss=self._loss,
            marks_safe_cell=bool(self.view.marks),
            is_unnamed=not self.app.account.name,
        )
        if self.app.account.identity.is_guest and game.board.status is Status.READY:
            tip = (
                f"To flag here, click Flag: off, or point and press {self.app.keymap.name('flag')}."
            )
            words += Content.styled(f"\n{tip}", "$text-muted")
        return words

    def _show_keys(self) -> None:
        status = self.game.board.status
        if self.assistant.is_watching:
            pace = f"Faster ({self.assistant.pace + 1} of {len(PACES)})"
            self.show_keys(watch="Stop watching", slower="Slower", faster=pace, menu="Menu")
        elif status is Status.WON:
            self.show_keys(
                new_game="New game",
                best_times="Best times",
                **({} if self.app.account.name else {"rename": "Name"}),
                review="Review",
                retry="Same board",
                share="Share",
                quit="Quit",
            )
        elif status is Status.LOST:
            self.show_keys(
                new_game="New game",
                review="Review",
                undo="Undo",
                retry="Same board",
                best_times="Best times",
                quit="Quit",
            )
        else:
            self.show_keys(
                open="Open",
                flag="Flag",
                hint="Hint",
                pause="Pause",
                new_game="New",
                best_times="Best times",
                help="Help",
                quit="Quit",
            )
