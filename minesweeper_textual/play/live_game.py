"""A game in progress: a board and its clock."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from time import perf_counter

from minesweeper_textual.analysis.statistics import Statistics, statistics_of
from minesweeper_textual.analysis.verdicts import Judgement, judge_loss
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.game import Status
from minesweeper_textual.engine.geometry import cell_name
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.engine.moves import ASSISTS, NO_CELL, Action, Device, Move
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.solver.generator import lay_mines
from minesweeper_textual.storage.results import Standing


class LiveGame:
    """Moments are ``perf_counter`` readings, taken when the input arrived."""

    def __init__(self, record: Record, uid: str | None = None) -> None:
        """A record that is under way comes back paused."""
        self.uid = uid or secrets.token_hex(16)
        self.board = record.replay()
        self.standing: Standing | None = None
        """Set once the ended game is in the database."""
        self.ended_elsewhere = False
        self.later_copy: Record | None = None
        """Set if another window has taken this game further."""
        self.practice_reason = record.practice_reason
        self._opening = replace(record, moves=())
        # The time on the clock, and the moment since which it has run: one value, for threads.
        self._clock: tuple[int, float | None] = (record.time_ms, None)

    @property
    def record(self) -> Record:
        """A snapshot, which another thread may take while play goes on."""
        moves = tuple(self.board.moves)
        time_ms = max(self.time_ms(), moves[-1].time_ms if moves else 0)
        return replace(self._opening, layout=self.board.layout, moves=moves, time_ms=time_ms)

    @property
    def is_under_way(self) -> bool:
        return self.board.status is Status.PLAYING

    @property
    def is_running(self) -> bool:
        return self._clock[1] is not None

    @property
    def is_paused(self) -> bool:
        return self.is_under_way and not self.is_running

    def time_ms(self, moment: float | None = None) -> int:
        before, since = self._clock
        if since is None:
            return before
        return before + round(1000 * max((moment or perf_counter()) - since, 0))

    def needs_layout(self, action: Action, cell: int) -> bool:
        return self.board.layout is None and bool(self.board.targets(action, cell))

    def make_layout(self, start: int, is_wanted: Callable[[], bool] = lambda: True) -> Layout:
        """Slow for some no-guess boards. It changes nothing, so it may run on another thread."""
        opening = self._opening
        seed = secrets.randbits(128) if opening.seed is None else opening.seed
        return lay_mines(opening.size, opening.mode, start, seed, is_wanted)

    def play(
        self,
        action: Action,
        cell: int = NO_CELL,
        device: Device = Device.KEYBOARD,
        moment: float | None = None,
    ) -> list[int]:
        """Make a move, which restarts a paused clock. Returns the cells that changed."""
        board = self.board
        if board.status is Status.READY and board.targets(action, cell):
            self._begin_at(cell)
        moment = moment or perf_counter()
        time_ms = max(self.time_ms(moment), board.moves[-1].time_ms if board.moves else 0)
        changed = board.apply(Move(action, cell, time_ms, device))
        if action in ASSISTS:
            self.practice_reason = self.record.practice_reason
        if not self.is_under_way or action is Action.PAUSE:
            self._clock = (time_ms, None)
        else:
            self.resume(moment)
        return changed

    def pause(self, moment: float | None = None) -> None:
        if self.is_running:
            self.play(Action.PAUSE, moment=moment)

    def resume(self, moment: float | None = None) -> None:
        if self.is_paused:
            self._clock = (self._clock[0], moment or perf_counter())

    @cached_property
    def statistics(self) -> Statistics:
        """Only for a game that has ended."""
        return statistics_of(self.record, self.board)

    @cached_property
    def loss(self) -> Judgement:
        """Only for a lost game. It runs the solver."""
        return judge_loss(self.record)

    def _begin_at(self, cell: int) -> None:
        opening = self._opening
        if opening.origin is Origin.DAILY and opening.start is not None and cell != opening.start:
            start = cell_name(opening.size, opening.start)
            raise InputError(f"The daily board starts at the marked cell: {start}.")
        self.board.layout = self.board.layout or self.make_layout(cell)
        self._opening = replace(opening, start=cell)
