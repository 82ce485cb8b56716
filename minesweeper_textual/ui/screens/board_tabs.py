"""Choosing which leaderboard a screen shows."""

from dataclasses import replace

from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.play.clock import utc_today
from minesweeper_textual.storage.entries import Leaderboard
from minesweeper_textual.ui.cycling import next_after
from minesweeper_textual.ui.widgets.menu_bar import MenuBar


class BoardTabs:
    """The actions of a screen with a tab for each level, custom size and day."""

    def __init__(self, board: Leaderboard) -> None:
        self.board = board
        self.played: list[Leaderboard] = []
        self.menu_bar = MenuBar()
        self._mode = board.mode

    def board_changed(self) -> None:
        raise NotImplementedError

    def action_beginner(self) -> None:
        self._choose_size(LEVELS["beginner"])

    def action_intermediate(self) -> None:
        self._choose_size(LEVELS["intermediate"])

    def action_expert(self) -> None:
        self._choose_size(LEVELS["expert"])

    def action_custom(self) -> None:
        if customs := self._custom_boards():
            self._choose(next_after(self.board, customs))

    def action_daily(self) -> None:
        """Today's, and with each further press an earlier day's."""
        days = sorted({utc_today(), *(board.day for board in self.played if board.day)})
        self._choose(next_after(self.board, [Leaderboard.daily(day) for day in reversed(days)]))

    def action_mode(self) -> None:
        mode = next_after(self.board.mode, list(Mode))
        self._choose(replace(self.board, mode=mode, day=None))

    def action_next_board(self) -> None:
        self._step(1)

    def action_previous_board(self) -> None:
        self._step(-1)

    def _step(self, step: int) -> None:
        levels = [Leaderboard(size, self._mode) for size in LEVELS.values()]
        self._choose(next_after(self.board, levels + self._custom_boards(), step))

    def _custom_boards(self) -> list[Leaderboard]:
        customs = (board for board in self.played if board.size not in LEVELS.values())
        return sorted(customs, key=lambda board: (board.size.area, board.key))

    def _choose_size(self, size: BoardSize) -> None:
        self._choose(Leaderboard(size, self._mode))

    def _choose(self, board: Leaderboard) -> None:
        if not board.day and board.size in LEVELS.values():
            self._mode = board.mode
        self.board = board
        self.board_changed()
