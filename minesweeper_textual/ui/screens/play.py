"""The game screen: play, with the clock, the counter and the coach."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message

from minesweeper_textual.analysis.verdicts import Judgement
from minesweeper_textual.engine.buttons import Click, refine
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.game import Status
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.moves import NO_CELL, Action, Device
from minesweeper_textual.play.live_game import LiveGame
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


class StorageNews(Message):
    """A result was stored, or the database failed or recovered."""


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
        self._asked_for_name: LiveGame | None = None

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
        self.session.keeper.on_news = self._post_news
        self.take_up_game()
        self.set_timer(_FIRST_FRAME_SECONDS, self.session.keeper.start)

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
        self._notice, self._loss = self.session.notice, None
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
        game, hud, problem = self.game, self.hud, self.session.keeper.problem
        self.pointer.click_chords = self.session.preferences.click_chords
        self.view.set_veil("Paused" if game.is_paused else "")
        if game.board.status is Status.READY and not self.assistant.is_watching:
            start = game.record.start
            self.view.set_marks({} if start is None else {start: Mark.SAFE})
        hud.counter.show_count(game.board.mines_left)
        hud.flag_mode.show_mode(self.pointer.flag_mode)
        hud.face.show_status(game.board.status, ascii_only=self.app.ascii_only)
        hud.tag.show("Not recorded" if problem else "Practice" if game.practice_reason else "")
        hud.timer.follow(game)
        # The board must not move under the mouse, so only news may take rows from it.
        is_news = game.board.is_over or bool(self._notice) or self.assistant.has_hint
        self.tell(self._words(problem), in_full=is_news)
        self._show_keys()

    def say(self, notice: str) -> None:
        self._notice = notice
        self.redraw()

    def show_error(self, error: Exception) -> None:
        self.assistant.set_watching(False)
        self.say(self.app.account.describe(error))

    def aim_moved(self) -> None:
        if self.assistant.shows_odds:
            self.redraw()

    def click_cell(self, click: Click, device: Device) -> None:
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
            self._play(action, click.cell, device)

    def action_flag_mode(self) -> None:
        self.pointer.flag_mode = not self.pointer.flag_mode
        self.redraw()

    def action_pause(self) -> None:
        self.assistant.set_watching(False)
        if self.game.is_running:
            self.session.pause(self.moment)
        else:
            self.game.resume(self.moment)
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
            self.take_up_game()
            self.say("The loss stays on your record. From here it is practice.")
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
            if self._interrupted is self.game:
                self.game.resume()
            self._interrupted = None
            self.redraw()

    def on_storage_news(self) -> None:
        if self.session.catch_up():
            self.take_up_game()
        game = self.game
        rank = game.standing.rank if game.standing else None
        if rank and not self.app.account.name and self._asked_for_name is not game:
            self._asked_for_name = game
            prompt = f"You won, at rank {rank}. Your name for the leaderboard:"
            self.app.show(name_dialog(self.app, prompt))
        self.redraw()

    def _post_news(self) -> None:
        self.post_message(StorageNews())

    def _play(self, action: Action, cell: int, device: Device) -> None:
        game = self.game
        if game.needs_layout(action, cell) and game.record.mode is Mode.NO_GUESS:
            self._lay_then_play(action, cell, device)
            return
        try:
            changed = self.session.play(action, cell, device, self.moment)
        except InputError as error:
            self.show_error(error)
            return
        self._notice = ""
        self.view.repaint(changed)
        if changed:
            self.assistant.position_changed()
        if game.board.status is Status.LOST:
            self._judging.run(lambda: game.loss, self._show_loss)
        self.redraw()

    def _lay_then_play(self, action: Action, cell: int, device: Device) -> None:
        def begin(layout: Layout) -> None:
            game.board.layout, self.moment = layout, None
            self._play(action, cell, device)
            self.on_screen_suspend()  # a dialog may have opened meanwhile

        game = self.game
        self._laying.run(
            lambda: game.make_layout(cell, lambda: self.game is game and self.is_running), begin
        )
        self.say("Making a board that needs no guess…")

    def _play_for_solver(self, action: Action, cell: int) -> None:
        self.moment = None
        self._play(action, cell, Device.SOLVER)

    def _show_loss(self, loss: Judgement) -> None:
        self._loss = loss
        if loss.safe_cell is not None:
            self.view.set_marks({loss.safe_cell: Mark.SAFE})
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
            self.moment = None
            accept(agreed)

        game = self.game
        if game.practice_reason:
            accept(True)
        else:
            question = f"{name} makes this game practice, so it will not be ranked. Go on?"
            self.app.show(ConfirmDialog("Practice", question), accept_later)

    def _words(self, problem: str) -> Content:
        game = self.game
        if game is self._interrupted:
            return Content()
        if not (game.is_paused or self._notice) and (words := self.assistant.words()) is not None:
            return words
        words = game_message(
            game, self.app.keymap, notice=self._notice, problem=problem, loss=self._loss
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
