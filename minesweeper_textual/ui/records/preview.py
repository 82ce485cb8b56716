"""The game that is chosen in a list: its board at the end, its figures and its pace."""

from typing import NamedTuple

from textual import getters
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup
from textual.timer import Timer
from textual.widgets import Sparkline

from minesweeper_textual.analysis.pace import Pace
from minesweeper_textual.analysis.playback import steps_of
from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import LEVELS, Cell
from minesweeper_textual.language import columns
from minesweeper_textual.language.labels import player_name, seconds
from minesweeper_textual.language.records import attempt_name
from minesweeper_textual.language.translation import tr, trc
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.seasons import Attempt
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.view import BoardView
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import CommandButton, Facts, Panel

_REST_SECONDS = 0.08
"""A held key repeats faster than this, so the rows that it passes are never read."""
_SLOW_SECONDS = 0.3
_LEAST_BOARD_ROWS, _WIDTH_FOR_LONG_LABELS = 5, 30


class _Ending(NamedTuple):
    board: Board
    last_cell: Cell
    rhythm: list[float]


class BoardBox(Container):
    """A board as large as the room allows. If it cannot fit, the part around one cell is shown."""

    def __init__(self) -> None:
        self.view, self._words = BoardView(Board(LEVELS["beginner"])), Line(name="empty")
        self.view.shows_aim = self.view.display = False
        super().__init__(self.view, self._words)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.on_resize())

    def show(self, board: Board, cell: Cell) -> None:
        self.view.show(board, cell)
        self._words.display = False
        self.on_resize()

    def tell(self, words: str) -> None:
        """Put words in the board's place."""
        self.view.display, self._words.display = False, True
        self._words.show(words)

    def on_resize(self) -> None:
        self.view.display = not self._words.display and self.size.height >= _LEAST_BOARD_ROWS
        if self.view.display:
            self.view.stand_alone_in(self.size)
            self.view.bring_into_view(self.view.cursor)


class Preview(Panel):
    """It reads through ``club.games.get``, which decides what may be seen."""

    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__("")
        self._box, self._facts = BoardBox(), Facts()
        self._pace = Sparkline([])
        self._pace_row = HorizontalGroup(Line(tr("Pace")), self._pace, classes="pace")
        self._watch_button = CommandButton("watch_game", trc("a replay", "Watch"), is_primary=True)
        self._ghost = CommandButton("chase", tr("Ghost"))
        self._reading = BackgroundJob(self, lambda error: self._withhold(self.app.describe(error)))
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self._box, self._facts, self._pace_row)
        yield HorizontalGroup(self._watch_button, self._ghost, classes="buttons")

    def follow(self, row: Entry | Attempt) -> None:
        if self._timer:
            self._timer.stop()
        self._reading.cancel()
        self._timer = self.set_timer(_REST_SECONDS, lambda: self._show(row))

    def _show(self, row: Entry | Attempt) -> None:
        name, is_game = player_name(row.player), isinstance(row, Entry)
        self._watch_button.display = is_game
        is_roomy = self.size.width >= _WIDTH_FOR_LONG_LABELS
        self._ghost.label = tr("Race its ghost") if is_roomy else tr("Ghost")
        self._ghost.display = isinstance(row, Entry) and row.result is Result.WON
        if isinstance(row, Attempt):
            self.show_title(f"{name} · {attempt_name(row)}")
            self._facts.show({})
            self._withhold(tr("Only a ranked win can be opened from here."))
            return
        self.show_title(f"{name} · {seconds(row.time_ms)}")
        more = [] if self.app.client.is_touch else [columns.INPUT]
        more += [columns.ENDED, columns.ID] * (self.app.size.height >= 30 and self.size.width > 24)
        self._facts.show(columns.facts(row) | {each.title: each.cell(row) for each in more})
        self._reading.run(lambda: self._read(row.id), self._show_ending)
        self._timer = self.set_timer(_SLOW_SECONDS, self._drop_stale_board)

    def _read(self, game_id: int) -> _Ending:
        record = self.app.club.games.get(game_id).record
        return _Ending(record.replay(), steps_of(record)[-1].cell, Pace.of(record).rhythm)

    def _show_ending(self, ending: _Ending) -> None:
        self._box.show(ending.board, ending.last_cell)
        self._pace.data, self._pace_row.visible = ending.rhythm, True

    def _drop_stale_board(self) -> None:
        if self._reading.is_busy:
            self._withhold(tr("Reading the games…"))

    def _withhold(self, reason: str) -> None:
        self._box.tell(reason)
        self._pace.data, self._pace_row.visible = [], False
