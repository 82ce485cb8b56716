"""The row above the board: the mine counter, flag mode, the face, a warning and the timer."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from minesweeper_textual.engine.board import Status
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.ui.widgets.control import Control
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.mine_counter import MineCounter
from minesweeper_textual.ui.widgets.timer import Timer

_NARROW_WIDTH = 40
_FACES = {Status.WON: ("😎", "B)"), Status.LOST: ("💥", "X(")}


class StatusBar(Horizontal):
    def __init__(self, *, ascii_only: bool) -> None:
        super().__init__()
        self._ascii_only = ascii_only
        self._counter = MineCounter()
        self._flag_mode = Control("flag_mode", name="flag-mode")
        self._face = Control("new_game", name="face")
        self._tag = Line(name="tag")
        self._timer = Timer()

    def compose(self) -> ComposeResult:
        yield from (self._counter, self._flag_mode, self._face, self._tag, self._timer)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width < _NARROW_WIDTH, "narrow")

    def show(self, game: LiveGame, *, flag_mode: bool, is_recorded: bool) -> None:
        self._counter.show_count(game.board.mines_left)
        switched_on = Content.styled(" " + tr("Flag: on") + " ", "bold reverse $accent")
        self._flag_mode.show(switched_on if flag_mode else " " + tr("Flag: off"))
        self._face.show(_FACES.get(game.board.status, ("🙂", ":)"))[self._ascii_only])
        practice = "" if game.rules.may_be_ranked else tr("Practice")
        self._tag.show(practice if is_recorded else tr("Not recorded"))
        self._timer.follow(game)
