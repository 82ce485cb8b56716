"""The bar above the board. It names the board in hand, and leads to the others."""

from datetime import date
from functools import partial

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.layout import Grade, Mode
from minesweeper_textual.language.labels import leaderboard_name, mode_line, mode_title, size_name
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.input.messages import Say
from minesweeper_textual.ui.routes import Play
from minesweeper_textual.ui.widgets.action_bar import GAP, ActionBar, Item
from minesweeper_textual.ui.widgets.background import BackgroundJob

_MODES = {
    "mode_classic": Mode.CLASSIC,
    "mode_opening": Mode.OPENING,
    "mode_no_guess": Mode.NO_GUESS,
}
_GRADES = {
    Grade.EASY: gettext_noop("Easy: single numbers"),
    Grade.MEDIUM: gettext_noop("Medium: pairs too"),
    Grade.HARD: gettext_noop("Hard: supposing or counting"),
    None: gettext_noop("Any grade, and ranked"),
}


class BoardMenu(ActionBar):
    def __init__(self, session: Session) -> None:
        super().__init__(name="levels")
        self._session = session
        self.making_daily = BackgroundJob(self)

    def show_board(self, chosen: Leaderboard) -> None:
        """A phone has room only to name the board. A tap on that gives the choices."""
        if self.app.client.is_touch:
            self.show(
                [Item("boards", leaderboard_name(chosen), is_on=True), Item("menu", tr("Menu"))]
            )
            return
        size = None if chosen.day else chosen.size
        levels = [Item(name, size_name(each), is_on=each == size) for name, each in LEVELS.items()]
        is_custom = size is not None and size not in LEVELS.values()
        levels.append(Item("custom", str(size) if is_custom else tr("Custom"), is_on=is_custom))
        modes = [
            Item(
                "modes" if mode is chosen.mode else name,
                mode_title(mode),
                is_on=mode is chosen.mode,
            )
            for name, mode in _MODES.items()
        ]
        daily = [Item("calendar", leaderboard_name(chosen), is_on=True)]
        self.show([*levels, GAP, *(daily if chosen.day else modes)])

    def commands(self) -> Actions:
        return {
            "beginner": lambda: self._switch_size(LEVELS["beginner"]),
            "intermediate": lambda: self._switch_size(LEVELS["intermediate"]),
            "expert": lambda: self._switch_size(LEVELS["expert"]),
            "custom": self._ask_size,
            "daily": lambda: self.switch(GameRequest(daily=True)),
            "mode": self._next_mode,
            "modes": self._ask_mode,
            **{name: partial(self._switch_mode, mode) for name, mode in _MODES.items()},
            "logic": self._ask_grade,
            "enter_code": self._ask_code,
        }

    def _next_mode(self) -> None:
        self._switch_mode(next_after(self._session.game.setup.mode, list(Mode)))

    def _ask_mode(self) -> None:
        from minesweeper_textual.ui.game.modes import ModeDialog

        current = self._session.game.setup.mode
        self.app.push_screen(
            ModeDialog(current), lambda mode: self._switch_mode(None if mode is current else mode)
        )

    def _switch_mode(self, mode: Mode | None) -> None:
        if mode:
            self.switch(GameRequest(self._session.game.setup.size, mode))
            if self._session.game.setup.mode is mode and not self._session.notices:
                words = tr("{mode}: {line}", mode=mode_title(mode), line=mode_line(mode))
                self.post_message(Say(words))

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
            return GameRequest(layout=layout, start=start).recognised(self.app.account.todays_daily)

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
                self.making_daily.run(partial(prepare, day), show)

        def prepare(day: date) -> int | None:
            """Making the board runs the solver. The session then finds it in the cache."""
            account.daily_boards.record_for(day)
            if day != account.today or account.writer.error:
                return None
            return self.app.club.dailies.finished_game_id(day)

        def show(finished_id: int | None) -> None:
            if finished_id:
                self.app.navigator.open(Play(result=finished_id))
            else:
                self._switch(daily)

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
