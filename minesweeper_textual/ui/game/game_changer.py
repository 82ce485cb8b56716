"""The ways from the game in hand to another, with the questions that guard against slips."""

from collections.abc import Callable

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.formats.board_code import decode_board_code
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock, events
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.input.cycling import next_after

_DOUBLE_CLICK_SECONDS = 0.3


class GameChanger:
    def __init__(self, app: MinesweeperApp, session: Session, say: Callable[[str], None]) -> None:
        self._app, self._session, self._say = app, session, say
        self._asked_about = ""
        """The command that gives the game up if it comes again."""
        self._has_just_declined = False
        session.subscribe(self._follow)

    def note_command(self, command: str | None) -> None:
        """Any other command withdraws the question. The menu may lead to the same one."""
        if self._asked_about and command not in (self._asked_about, "menu", "palette"):
            self._asked_about = ""
            self._say("")

    def note_refusal(self) -> None:
        """The key for "No" is also the key for a new game."""
        self._has_just_declined = True

    def new_game(self) -> None:
        self._give_up_for("new_game", self._session.new_game)

    def retry(self) -> None:
        self._give_up_for("retry", self._session.retry)

    def choose(self, choice: str) -> None:
        """Follow one of the commands that share the action ``choose``."""
        record = self._session.game.record
        if choice in LEVELS:
            self._switch_size(LEVELS[choice])
        elif choice == "daily":
            self._switch(GameRequest(daily=True))
        elif choice == "mode":
            self._switch(GameRequest(record.size, next_after(record.mode, list(Mode))))
        else:
            from minesweeper_textual.ui.game.custom_size import CustomSizeDialog

            dialog = CustomSizeDialog(record.size, self._session.preferences)
            self._app.push_screen(dialog, self._switch_size)

    def choose_grade(self) -> None:
        from minesweeper_textual.ui.game.grade import grade_dialog

        self._app.push_screen(grade_dialog(self._session.game.record.size), self._switch)

    def enter_code(self) -> None:
        from minesweeper_textual.ui.screens.prompt import PromptDialog

        def request(code: str) -> GameRequest:
            layout, start = decode_board_code(code)
            return GameRequest(layout=layout, start=start)

        self._app.push_screen(
            PromptDialog(tr("Board code"), tr("Paste a board code:"), request), self._switch
        )

    def _follow(self, event: events.Event) -> None:
        if isinstance(event, events.GameOpened | events.Moved):
            self._asked_about, self._has_just_declined = "", False

    def _give_up_for(self, command: str, change: Callable[[], None]) -> None:
        game = self._session.game
        could_be_a_slip = self._session.has_much_to_lose or (
            self._has_just_declined and game.is_under_way
        )
        if game.is_under_way and game.record.day and game.rules.may_be_ranked:
            self._ask_before_leaving_daily(change)
        elif could_be_a_slip and self._asked_about != command:
            self._app.slips.surprise(clock.now(), _DOUBLE_CLICK_SECONDS)
            self._asked_about, key = command, self._app.control_for(command)
            self._say(tr("Give up this game? Press {key}, or click, once more.", key=key))
        else:
            self._change(change)

    def _ask_before_leaving_daily(self, change: Callable[[], None]) -> None:
        from minesweeper_textual.ui.screens.confirm import ConfirmDialog

        question = tr("Give up? This is your only ranked attempt at the daily board.")
        dialog = ConfirmDialog(tr("Daily board"), question, safe_to_accept=False)
        self._app.push_screen(dialog, lambda agreed: self._change(change) if agreed else None)

    def _switch_size(self, size: BoardSize | None) -> None:
        self._switch(GameRequest(size, logic=self._session.game.record.logic) if size else None)

    def _switch(self, request: GameRequest | None) -> None:
        if request:
            self._change(lambda: self._session.switch(request))

    def _change(self, change: Callable[[], None]) -> None:
        try:
            change()
        except InputError as error:
            self._say(self._app.describe(error))
