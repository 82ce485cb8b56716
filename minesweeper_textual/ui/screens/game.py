"""The game screen's ways to another game or another screen.

Other screens are imported when first opened, which keeps them out of start-up.
"""

from collections.abc import Callable

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.formats.mouse_log import Replay
from minesweeper_textual.formats.share_code import decode_share_code
from minesweeper_textual.names import NO_NAME
from minesweeper_textual.play.boards import BoardRequest
from minesweeper_textual.storage.entries import Leaderboard
from minesweeper_textual.ui.cycling import next_after
from minesweeper_textual.ui.screens.dialog import ConfirmDialog, PromptDialog, name_dialog
from minesweeper_textual.ui.screens.play import PlayScreen


class GameScreen(PlayScreen):
    def action_new_game(self) -> None:
        self._give_up_for("new_game", self.session.new_game)

    def action_retry(self) -> None:
        self._give_up_for("retry", self.session.retry)

    def action_daily(self) -> None:
        self._switch(BoardRequest(daily=True))

    def action_beginner(self) -> None:
        self._switch_size(LEVELS["beginner"])

    def action_intermediate(self) -> None:
        self._switch_size(LEVELS["intermediate"])

    def action_expert(self) -> None:
        self._switch_size(LEVELS["expert"])

    def action_mode(self) -> None:
        mode = next_after(self.game.record.mode, list(Mode))
        self._switch(BoardRequest(self.game.board.size, mode))

    def action_custom(self) -> None:
        from minesweeper_textual.ui.screens.custom_size import CustomSizeDialog

        dialog = CustomSizeDialog(self.game.board.size, self.session.preferences)
        self.app.push_screen(dialog, self._switch_size)

    def action_enter_code(self) -> None:
        def request(code: str) -> BoardRequest:
            layout, start = decode_share_code(code)
            return BoardRequest(layout=layout, start=start)

        self.app.push_screen(
            PromptDialog("Board code", "Paste a board code:", request), self._switch
        )

    def action_menu(self) -> None:
        from minesweeper_textual.ui.screens.menu import MenuDialog

        self.app.push_screen(MenuDialog(), self._perform_from_menu)

    def action_settings(self) -> None:
        from minesweeper_textual.ui.screens.settings import SettingsDialog

        self.app.push_screen(SettingsDialog(self.session))

    def action_remap(self) -> None:
        from minesweeper_textual.ui.screens.settings import RemapDialog

        self.app.push_screen(RemapDialog(self.session))

    def action_rename(self) -> None:
        self.app.push_screen(name_dialog(self.app))

    def action_best_times(self) -> None:
        from minesweeper_textual.ui.screens.leaderboard import LeaderboardScreen

        self.app.push_screen(LeaderboardScreen(self.leaderboard, self.session))

    def action_history(self) -> None:
        from minesweeper_textual.ui.screens.history import HistoryScreen

        self.app.push_screen(HistoryScreen(Leaderboard.of(self.game.record), self.session))

    def action_progress(self) -> None:
        from minesweeper_textual.ui.screens.progress import ProgressScreen

        self.app.push_screen(ProgressScreen(Leaderboard.of(self.game.record)))

    def action_review(self) -> None:
        from minesweeper_textual.ui.screens.review import ReviewScreen

        if replay := self._ended_game("reviewed"):
            self.app.push_screen(ReviewScreen(replay))

    def action_share(self) -> None:
        from minesweeper_textual.ui.screens.share import ShareDialog

        if replay := self._ended_game("shared"):
            self.app.push_screen(ShareDialog(replay))

    def action_drill(self) -> None:
        from minesweeper_textual.play.drill import recent_mistakes
        from minesweeper_textual.ui.screens.puzzle import PuzzleScreen

        self.app.push_screen(PuzzleScreen(recent_mistakes(self.app.account), "Drill"))

    def _perform_from_menu(self, command: str | None) -> None:
        if command:
            self.on_screen_resume()
            self.perform(command)

    def _ended_game(self, purpose: str) -> Replay | None:
        if self.game.board.is_over:
            return Replay(self.game.record, self.app.account.name or NO_NAME, self.game.ended_at)
        history = self.app.keymap.name("history")
        self.say(f"A game can be {purpose} once it has ended. Press {history} for past games.")
        return None

    def _switch_size(self, size: BoardSize | None) -> None:
        self._switch(BoardRequest(size) if size else None)

    def _switch(self, request: BoardRequest | None) -> None:
        if request:
            self._change_game(lambda: self.session.switch(request))

    def _give_up_for(self, command: str, change: Callable[[], None]) -> None:
        def go_on(agreed: bool | None) -> None:
            if agreed:
                self._change_game(change)

        if self.game.is_under_way and self.game.record.day and not self.game.practice_reason:
            question = "Give up? This is your only ranked attempt at the daily board."
            self.app.push_screen(
                ConfirmDialog("Daily board", question, safe_to_accept=False), go_on
            )
        elif self.is_sure_to_give_up(command):
            go_on(True)

    def _change_game(self, change: Callable[[], None]) -> None:
        try:
            change()
        except InputError as error:
            self.show_error(error)
