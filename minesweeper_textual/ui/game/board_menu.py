"""The bar above the board. It names the board in hand, and leads to the others."""

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.layout import Grade, Mode
from minesweeper_textual.language.labels import leaderboard_name
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui.board.game_panel import with_daily_board
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.input.messages import Say
from minesweeper_textual.ui.widgets.action_bar import Item
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.menu_bar import MenuBar

_GRADES = {
    Grade.EASY: gettext_noop("Easy: single numbers"),
    Grade.MEDIUM: gettext_noop("Medium: pairs too"),
    Grade.HARD: gettext_noop("Hard: supposing or counting"),
    None: gettext_noop("Any grade, and ranked"),
}


class BoardMenu(MenuBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.making_daily = BackgroundJob(self)

    def show_board(self, chosen: Leaderboard) -> None:
        """A phone has room only to name the board. A tap on that gives the choices."""
        menu = Item("menu", tr("Menu"))
        if self.app.client.is_touch:
            self.show([Item("boards", leaderboard_name(chosen), is_on=True), menu])
        else:
            self.show([*self.choices(chosen), Item("help", tr("Help")), menu])

    def commands(self) -> Actions:
        return {
            "beginner": lambda: self._switch_size(LEVELS["beginner"]),
            "intermediate": lambda: self._switch_size(LEVELS["intermediate"]),
            "expert": lambda: self._switch_size(LEVELS["expert"]),
            "custom": self._ask_size,
            "daily": lambda: self.switch(GameRequest(daily=True)),
            "mode": self._next_mode,
            "logic": self._ask_grade,
            "enter_code": self._ask_code,
        }

    def _next_mode(self) -> None:
        record = self._session.game.record
        self.switch(GameRequest(record.size, next_after(record.mode, list(Mode))))

    def _ask_size(self) -> None:
        from minesweeper_textual.ui.game.custom_size import CustomSizeDialog

        self.app.push_screen(CustomSizeDialog(self._session.game.board.size), self._switch_size)

    def _ask_grade(self) -> None:
        from minesweeper_textual.ui.screens.choice import ChoiceDialog

        size, note = self._session.game.board.size, tr("A board of a chosen grade is practice.")
        labels = {
            GameRequest(size, Mode.NO_GUESS, logic=each): tr(_GRADES[each]) for each in _GRADES
        }
        self.app.push_screen(ChoiceDialog(tr("No-guess by grade"), labels, note), self.switch)

    def _ask_code(self) -> None:
        from minesweeper_textual.formats.exchange import decode_shared
        from minesweeper_textual.ui.screens.prompt import PromptDialog

        def request(code: str) -> GameRequest:
            layout, start = decode_shared(code)
            return GameRequest(layout=layout, start=start).recognised(self.app.account.today)

        dialog = PromptDialog(tr("Board code"), tr("Paste a board code, or a link:"), request)
        self.app.push_screen(dialog, self.switch)

    def _switch_size(self, size: BoardSize | None) -> None:
        self.switch(GameRequest(size) if size else None)

    def switch(self, request: GameRequest | None) -> None:
        self.making_daily.cancel()
        if request and request.daily:
            self._ask_name_for(request)
        elif request:
            self._switch(request)

    def _ask_name_for(self, daily: GameRequest) -> None:
        """The day's table lists everyone who began, so the name comes before the board."""
        from minesweeper_textual.ui.screens.prompt import name_dialog

        def deal(_: object = None) -> None:
            if account.name or not needs_name:
                day = daily.day or account.daily_on_offer
                with_daily_board(self.making_daily, day, lambda: self._switch(daily))

        account = self.app.account
        needs_name = not (account.name or account.identity.is_guest or daily.day)
        if needs_name:
            prompt = tr("You get one ranked attempt a day. Your name for the day's table:")
            self.app.push_screen(name_dialog(account, prompt), deal)
        else:
            deal()

    def _switch(self, request: GameRequest) -> None:
        try:
            self._session.switch(request)
        except InputError as error:
            self.post_message(Say(self.app.describe(error)))
