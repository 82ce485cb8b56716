"""The mine counter, flag mode, the face, a warning or the pause button, and the timer."""

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import getters
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region, Size
from textual.layout import Layout
from textual.reactive import reactive, var
from textual.strip import Strip
from textual.widget import Widget

from minesweeper_textual.art.case import Piece
from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.language.labels import size_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.widgets.control import Control
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.mine_counter import MineCounter
from minesweeper_textual.ui.widgets.placed import PlacedLayout
from minesweeper_textual.ui.widgets.timer import Timer

_FACES = {"calm": ":)", "anxious": ":O", "won": "B)", "lost": "X("}
_FACE_WIDTH, _PAUSE_WIDTH = 4, 8
_READOUT_WIDTH, _LARGE_CLOCK_WIDTH, _WORDS_WIDTH = 12, 13, 14


def panel_width(rows: int) -> int:
    """The least for the status as a picture: six digits, three buttons and their margins."""
    return 6 * max(rows - 1, 1) + 6 * rows + 8


def _between(left: Region, right: Region, most_width: int) -> Region:
    width = max(min(most_width, right.x - left.right), 0)
    return Region((left.right + right.x - width) // 2, 0, width, 1)


class PanelButton(Control):
    """Words in characters, and a symbol in pictures."""

    app = getters.app(MinesweeperApp)
    symbol, is_down, is_framed = reactive("flag"), reactive(False), reactive(False)

    def render_line(self, y: int) -> Strip:
        if not (artist := self.app.artist):
            return super().render_line(y)
        how = {"is_down": self.is_down, "is_framed": self.is_framed}
        return Strip([artist.piece(Piece.button, *self.size, self.symbol, **how)[y]])


class StatusBar(Widget):
    app = getters.app(MinesweeperApp)
    is_framed = reactive(False)
    is_anxious = var(False, init=False)
    """While a cell is held down."""

    def __init__(self) -> None:
        super().__init__()
        self._counter, self.timer, self._tag = MineCounter(), Timer(), Line(name="tag")
        self._flag_mode = PanelButton("flag_mode", name="flag-mode")
        self.face, self._pause = (
            PanelButton("new_game", name="face"),
            PanelButton("pause", name="pause"),
        )
        self._status, self._titles = Status.READY, ("", "")
        self._unusual_words = ("", "")
        """To the left and right of the face. A frame's edge has no other words."""
        self._placement = PlacedLayout(self._regions_in)

    @property
    def layout(self) -> Layout:
        return self._placement

    def compose(self) -> ComposeResult:
        for part in (self._counter, self._flag_mode, self.face, self._pause, self.timer):
            yield part.data_bind(StatusBar.is_framed)
        yield self._tag

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, self._follow_theme)

    def show(self, game: LiveGame, *, flag_mode: bool, is_recorded: bool) -> None:
        self._counter.show_count(game.board.mines_left, is_flagging=flag_mode)
        switched_on = Content.styled(tr("Click: flags"), "bold reverse $accent")
        self._flag_mode.show(switched_on if flag_mode else tr("Click: opens"))
        self._flag_mode.is_down = flag_mode
        self._pause.symbol, self._pause.visible = (
            "▶" if game.is_paused else "‖",
            game.rules.may_pause,
        )
        practice = "" if game.rules.may_be_ranked else tr("Practice")
        if game.rules.practice_reason is Origin.RACE:
            practice = tr("Race")
        self._tag.show(tag := practice if is_recorded else tr("Not recorded"))
        self._pause.show(tr("Resume") if game.is_paused else tr("Pause"))
        self._tag.visible = bool(tag)
        # Stock ``textual serve`` keeps the right button, so there the switch is always needed.
        has_switch = flag_mode or self.app.client.is_stock_page
        unusual = (self._flag_mode.text.plain * has_switch, tag or tr("Resume") * game.is_paused)
        if unusual != self._unusual_words:
            self._unusual_words = unusual
            self._pause.refresh(layout=self.is_framed and not self.app.artist)
        setup = game.setup
        titles = (tr("Daily") if setup.day else size_name(setup.size), tag)
        if self._titles != titles:  # They show only in a box.
            self.border_title, self.border_subtitle = self._titles = titles
        self.timer.follow(game)
        self._status = game.board.status
        self.watch_is_anxious()

    def watch_is_anxious(self) -> None:
        in_play = "anxious" if self.is_anxious else "calm"
        mood = str(self._status) if self._status in _FACES else in_play
        self.face.symbol = mood
        self.face.show(_FACES[mood])

    def render_line(self, y: int) -> Strip:
        if not (artist := self.app.artist):
            edge = Style(color=self.app.palette.edge, bgcolor=self.app.palette.background)
            line = Strip([Segment("─" * self.size.width, edge)])
            return line if self.is_framed else super().render_line(y)
        (width, rows), end = self.size, artist.columns_for(1)
        left, middle, right = (
            artist.piece(Piece.panel, end if across else 1, rows, across, is_framed=self.is_framed)[
                y
            ]
            for across in (-1, 0, 1)
        )
        return Strip([left, *[middle] * (width - 2 * end), right])

    def _follow_theme(self, _: object) -> None:
        for part in (self, *self.children):
            part.refresh(layout=True)

    def _regions_in(self, size: Size) -> dict[Widget, Region]:
        if artist := self.app.artist:
            return self._regions_on_panel(
                size, artist.columns_for(1), artist.columns_for(size.height)
            )
        width, rows = size
        if rows > 3:  # In a box, the large digits stand above a row of buttons.
            counter, timer = Region(0, 0, width, 3).split_vertical(-_LARGE_CLOCK_WIDTH)
            squeeze = 2 * (width < _WORDS_WIDTH + _FACE_WIDTH + _PAUSE_WIDTH)
            flag_mode, rest = Region(0, 3, width, 1).split_vertical(_WORDS_WIDTH - squeeze)
            face, pause = rest.split_vertical(squeeze - _PAUSE_WIDTH)
        elif rows == 1:  # Each part takes only what it needs, so that a frame's edge shows between.
            face = Region((width - _FACE_WIDTH) // 2, 0, _FACE_WIDTH, 1)
            counter, timer = Region(0, 0, 7, 1), Region(width - 7, 0, 7, 1)
            left, right = (
                cell_len(words) + 2 * bool(words) if self.is_framed else _WORDS_WIDTH
                for words in self._unusual_words
            )
            flag_mode, pause = _between(counter, face, left), _between(face, timer, right)
        else:
            side = (width - _FACE_WIDTH) // 2
            counter, flag_mode = Region(0, 0, side, rows).split_vertical(min(_READOUT_WIDTH, side))
            face, rest = Region(side, 0, width - side, rows).split_vertical(_FACE_WIDTH)
            pause, timer = rest.split_vertical(max(rest.width - _READOUT_WIDTH, 0))
        regions: dict[Widget, Region] = {self._counter: counter, self.face: face, self.timer: timer}
        if not self.app.client.is_touch:  # A phone has large keys for these.
            regions |= {self._flag_mode: flag_mode, self._pause: pause}
        # The tag covers the button only while it has words. A box has it in its border.
        return regions if rows > 3 else regions | {self._tag: pause}

    def _regions_on_panel(self, size: Size, end: int, button: int) -> dict[Widget, Region]:
        width, rows = size
        spare = max((width - 2 * end - 3 * button) // 2 - 3 * rows - 2, 0)
        face, gap = Region((width - button) // 2, 0, button, rows), min(spare // 3, 2)
        readout = max(min(face.x - button - gap - end, 5 * rows + 2), 0)
        return {
            self._counter: Region(end, 0, readout, rows),
            self._flag_mode: face.translate((-button - gap, 0)),
            self.face: face,
            self._pause: face.translate((button + gap, 0)),
            self.timer: Region(width - end - readout, 0, readout, rows),
        }
