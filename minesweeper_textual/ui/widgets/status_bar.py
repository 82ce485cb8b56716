"""The mine counter, flag mode, the face, a warning and the timer."""

from textual import getters
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region, Size
from textual.layout import Layout
from textual.widget import Widget

from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.widgets.control import Control
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.mine_counter import MineCounter
from minesweeper_textual.ui.widgets.placed import PlacedLayout
from minesweeper_textual.ui.widgets.timer import Timer

_FACES = {Status.WON: ("😎", "B)"), Status.LOST: ("💥", "X(")}
_FACE_WIDTH = 4
_LABEL_WIDTH = 12
_READOUT_WIDTHS = (9, 13)  # small, large


class StatusBar(Widget):
    """Flag mode and the warning go beside the face, or on a last row of their own, as they fit."""

    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__()
        self._counter = MineCounter()
        self._flag_mode = Control("flag_mode", name="flag-mode")
        self._face = Control("new_game", name="face")
        self._tag = Line(name="tag")
        self._timer = Timer()
        self._placement = PlacedLayout(self._regions_in)

    @property
    def layout(self) -> Layout:
        return self._placement

    def compose(self) -> ComposeResult:
        yield from (self._counter, self._flag_mode, self._face, self._tag, self._timer)

    def show(self, game: LiveGame, *, flag_mode: bool, is_recorded: bool) -> None:
        self._counter.show_count(game.board.mines_left)
        switched_on = Content.styled(" " + tr("Flag: on") + " ", "bold reverse $accent")
        self._flag_mode.show(switched_on if flag_mode else tr("Flag: off"))
        self._face.show(_FACES.get(game.board.status, ("🙂", ":)"))[self.app.client.ascii_only])
        practice = "" if game.rules.may_be_ranked else tr("Practice")
        if game.rules.practice_reason is Origin.RACE:
            practice = tr("Race")
        self._tag.show(practice if is_recorded else tr("Not recorded"))
        self._timer.follow(game)

    def _regions_in(self, size: Size) -> dict[Widget, Region]:
        width, rows = size.width, min(size.height, 3)
        side = (width - _FACE_WIDTH) // 2
        readout = _READOUT_WIDTHS[rows == 3]
        face_x = min(side, width - readout - _FACE_WIDTH)
        regions: dict[Widget, Region] = {
            self._counter: Region(0, 0, min(readout, face_x), rows),
            self._face: Region(face_x, 0, _FACE_WIDTH, rows),
            self._timer: Region(width - readout, 0, readout, rows),
        }
        if size.height > rows:
            regions[self._flag_mode], regions[self._tag] = Region(0, rows, width, 1).split_vertical(
                width // 2
            )
        elif (label := side - readout) >= _LABEL_WIDTH - 3 and not self.app.client.is_touch:
            regions[self._flag_mode] = Region(readout, 0, label, rows)
            regions[self._tag] = Region(side + _FACE_WIDTH, 0, label, rows)
        return regions
