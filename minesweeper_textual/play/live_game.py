"""A game in progress: a board and its clock."""

import secrets
import sys
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from enum import Enum, auto
from functools import cached_property

from minesweeper_textual.analysis.statistics import Statistics, statistics_of
from minesweeper_textual.analysis.verdicts import MISTAKES, Judgement, judge_loss
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import Cell, row_and_col
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.engine.moves import ASSISTS, NO_CELL, PAUSES, Action, Device, Move
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.play import clock
from minesweeper_textual.rules.daily_boards import without_its_day
from minesweeper_textual.rules.entries import Standing
from minesweeper_textual.rules.ranking import Rules, is_ranked, stops_left
from minesweeper_textual.solver.generator import lay_mines


class Custody(Enum):
    """Whether this window may play the game."""

    HELD = auto()
    CLAIMING = auto()
    ELSEWHERE = auto()


class Unstored(Enum):
    """Why an ended game has no standing."""

    NOT_YET = auto()
    ELSEWHERE = auto()
    DELETED = auto()


class LiveGame:
    """A moment is a reading of ``clock.now``, taken when the input arrived."""

    def __init__(
        self,
        record: Record,
        uid: str | None = None,
        run_id: int | None = None,
        *,
        hides_board: bool = True,
        limit_ms: int = sys.maxsize,
    ) -> None:
        """A record that is under way comes back paused.

        Where a pause cannot hide the board, it makes the game practice. If the record was left in
        sight, the time since then is added.
        """
        self.uid, self.run_id = uid or secrets.token_hex(16), run_id
        self.rules = Rules.of(record)
        self.limit_ms, self._hides_board = limit_ms, hides_board
        self.board = record.replay()
        self.custody = Custody.HELD
        self.standing: Standing | Unstored = Unstored.NOT_YET
        self.ended_at = clock.utc_now() if self.board.is_over else None
        self.setup = replace(record, moves=(), left_in_sight_at=None)
        """Its record, without the moves."""
        self._left_in_sight_at: datetime | None = None
        # The time on the clock, and the moment since which it has run: one value, for threads.
        self._clock: tuple[int, float | None] = (record.time_ms, None)
        self.time_away_ms = 0
        if record.left_in_sight_at and self.is_under_way:
            away = clock.utc_now() - record.left_in_sight_at
            self.time_away_ms = max(away // timedelta(milliseconds=1), 0)
            self._clock = (record.time_ms + self.time_away_ms, None)
            self.note(self._stop)

    @property
    def record(self) -> Record:
        """A snapshot, which another thread may take while play goes on."""
        moves = tuple(self.board.moves)
        time_ms = max(self.time_ms(), moves[-1].time_ms if moves else 0)
        record = replace(self.setup, layout=self.board.layout, moves=moves, time_ms=time_ms)
        return replace(record, left_in_sight_at=self._left_in_sight_at)

    @property
    def record_if_stopped(self) -> Record:
        """What a later window gets if this one never speaks again."""
        is_running, record = self.is_running, self.record
        if not (is_running and self.rules.may_pause):
            return record
        return replace(record, moves=(*record.moves, Move(self._stop, time_ms=record.time_ms)))

    @property
    def is_under_way(self) -> bool:
        return self.board.status is Status.PLAYING and not self.ended_at

    @property
    def is_running(self) -> bool:
        return self._clock[1] is not None

    @property
    def zero(self) -> float | None:
        """The moment from which a running clock counts."""
        before, since = self._clock
        return None if since is None else since - before / 1000

    @property
    def is_paused(self) -> bool:
        return self.is_under_way and not self.is_running

    @property
    def stops_left(self) -> int:
        """How often the clock may yet stop without making the game practice."""
        return stops_left(self.board.moves, self.time_ms()) if self._hides_board else 0

    @property
    def would_stopping_unrank(self) -> bool:
        return self.is_running and self._stop is Action.UNRANKED_STOP

    @property
    def is_ranked(self) -> bool:
        """Only for a game that has ended."""
        return is_ranked(self.record, self.statistics)

    @property
    def is_personal_best(self) -> bool:
        if isinstance(self.standing, Unstored) or self.standing.rank is None:
            return False
        return (
            self.standing.previous_best_ms is None
            or self.time_ms() < self.standing.previous_best_ms
        )

    def time_ms(self, moment: float | None = None) -> int:
        before, since = self._clock
        if since is None:
            return before
        return min(before + round(1000 * max((moment or clock.now()) - since, 0)), self.limit_ms)

    def needs_layout(self, action: Action, cell: Cell) -> bool:
        return self.board.layout is None and self.would_begin(action, cell)

    def would_begin(self, action: Action, cell: Cell) -> bool:
        return self.board.status is Status.READY and bool(self.board.targets(action, cell))

    def make_layout(self, start: Cell, is_wanted: Callable[[], bool] = lambda: True) -> Layout:
        """Slow for some no-guess boards. It changes nothing, so it may run on another thread."""
        setup = self.setup
        seed = secrets.randbits(128) if setup.seed is None else setup.seed
        return lay_mines(setup.size, setup.mode, start, seed, is_wanted, setup.logic)

    def play(
        self,
        action: Action,
        cell: Cell = NO_CELL,
        device: Device = Device.KEYBOARD,
        moment: float | None = None,
    ) -> list[Cell]:
        """Make a move, which restarts a paused clock. Returns the cells that changed."""
        board = self.board
        if action in ASSISTS - PAUSES and not self.rules.may_take_help:
            raise InputError("This game allows no help.")
        if self.would_begin(action, cell):
            self._begin_at(cell)
        moment = moment or clock.now()
        time_ms = self._time_for_a_move(moment)
        changed = board.apply(Move(action, cell, time_ms, device))
        if action is Action.UNDO:
            self.ended_at = None
        if action in ASSISTS:
            self.rules = Rules.of(self.record)
        if not self.is_under_way or action in PAUSES:
            self._clock = (time_ms, None)
        else:
            self.resume(moment)
        if board.is_over:
            self.ended_at = clock.utc_now()
        return changed

    def pause(self) -> None:
        if self.is_running:
            self.play(self._stop)

    def note(self, action: Action, moment: float | None = None) -> None:
        """Log something that bears on the ranking, without starting or stopping the clock."""
        self.board.apply(Move(action, time_ms=self._time_for_a_move(moment)))
        self.rules = Rules.of(self.record)

    def leave_in_sight(self) -> None:
        """Stop the clock in this window. Whichever window goes on adds the time in between."""
        self._clock, self._left_in_sight_at = (self.record.time_ms, None), clock.utc_now()

    def resume(self, moment: float | None = None) -> None:
        if self.is_paused:
            self._clock = (self._clock[0], moment or clock.now())

    def give_up(self) -> None:
        if self.is_running:
            self.play(Action.PAUSE)
        self.ended_at = clock.utc_now()

    def become_a_repeat(self) -> None:
        """The player turns out to have met this layout before."""
        self.setup = replace(self.setup, origin=Origin.RETRY)
        self.rules = Rules.of(self.setup)

    def leave_its_day(self) -> None:
        """The database turns out to have another board for that day."""
        self.setup = without_its_day(self.setup)
        self.rules = Rules.of(self.setup)

    @cached_property
    def statistics(self) -> Statistics:
        """Only for a game that has ended."""
        return statistics_of(self.record, self.board)

    @cached_property
    def loss(self) -> Judgement:
        """Only for a lost game. It runs the solver."""
        return judge_loss(self.record)

    @cached_property
    def missed_pattern(self) -> Pattern | None:
        """What would have saved a game that was lost by a mistake. It runs the solver."""
        from minesweeper_textual.analysis.review import Review  # not needed for a first frame

        if self.loss.verdict not in MISTAKES:
            return None
        review = Review(self.record)
        explanation = review.comment(len(review.steps) - 1).explanation
        return explanation.pattern if explanation else None

    @property
    def _stop(self) -> Action:
        is_harmless = not self.rules.may_be_ranked or self.stops_left
        return Action.PAUSE if is_harmless else Action.UNRANKED_STOP

    def _time_for_a_move(self, moment: float | None) -> int:
        return max(self.time_ms(moment), self.board.moves[-1].time_ms if self.board.moves else 0)

    def _begin_at(self, cell: Cell) -> None:
        setup = self.setup
        if setup.origin is Origin.DAILY and setup.start is not None and cell != setup.start:
            raise InputError(
                "The daily board starts at the marked cell: row {row}, column {col}.",
                **row_and_col(setup.size, setup.start),
            )
        self.board.layout = layout = self.board.layout or self.make_layout(cell)
        if cell not in layout.mines:
            self.setup = replace(setup, start=cell)
