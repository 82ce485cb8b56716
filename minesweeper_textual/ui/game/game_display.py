"""The board of the game in hand, with the menu, the status and the top times around it."""

from textual.widget import Widget

from minesweeper_textual.engine.geometry import Cell, middle_of
from minesweeper_textual.engine.moves import NO_CELL
from minesweeper_textual.engine.record import Record
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.live_game import Custody
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage.values import Leaderboard
from minesweeper_textual.ui.board.arrangement import Surroundings
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.game.top_times import TopTimes
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.widgets.flag_switch import FlagSwitch
from minesweeper_textual.ui.widgets.menu_bar import MenuBar
from minesweeper_textual.ui.widgets.status_bar import StatusBar


class GameDisplay:
    """Whatever is unchanged is not repainted, so each method may be called freely."""

    def __init__(self, session: Session, key_bar: Widget, *, is_touch: bool) -> None:
        self.may_read_database = False
        """Not until the first frame is out."""
        self._session, self._is_touch = session, is_touch
        self._menu_bar = MenuBar()
        self._status_bar = StatusBar()
        self._top_times = TopTimes(session.scores, self.leaderboard)
        self._flag_switch = FlagSwitch()
        bottom = [key_bar, self._flag_switch] if is_touch else [key_bar]
        around = Surroundings([self._menu_bar], self._status_bar, self._top_times, bottom=bottom)
        self.panel = BoardPanel(session.game.board, Scope.GAME, around)

    @property
    def leaderboard(self) -> Leaderboard:
        return Leaderboard.beside(self._session.game.record)

    def show_board(self, *, keep_cursor: bool) -> None:
        """For a game that has just been opened."""
        game, view = self._session.game, self.panel.view
        size = game.board.size
        otherwise = view.cursor if keep_cursor and size == view.board.size else middle_of(size)
        self.panel.show(game.board, _where_play_goes_on(game.record, otherwise))
        self.show_leaderboard()

    def show_leaderboard(self) -> None:
        """Its name in the menu, and its top times."""
        self._menu_bar.show_for_game(self.leaderboard)
        if self.may_read_database and not self._is_touch:
            self._top_times.load(self.leaderboard)

    def show_status(self) -> None:
        session, game, pointer = self._session, self._session.game, self.panel.pointer
        veil = tr("In another window") if game.custody is Custody.ELSEWHERE else tr("Paused")
        self.panel.view.set_veil(veil if game.is_paused else "")
        self._status_bar.show(
            game, flag_mode=pointer.flag_mode, is_recorded=not session.storage_error
        )
        self._flag_switch.show(is_on=pointer.flag_mode, is_of_use=not game.board.is_over)


def _where_play_goes_on(record: Record, otherwise: Cell) -> Cell:
    played = (move.cell for move in reversed(record.moves) if move.cell != NO_CELL)
    return next(played, otherwise if record.start is None else record.start)
