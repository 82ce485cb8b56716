"""What a game allows, whether it ranks, and where. All of it follows from the game's record."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from typing import NamedTuple, Self

from minesweeper_textual.analysis.statistics import Result, Statistics
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import ASSISTS, Action, Move
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.solver.generator import DAILY_SIZE

COMPETITIVE = (Origin.RANDOM, Origin.DAILY)
_FREE_STOPS = 3
_MS_TO_EARN_A_STOP = 30_000


class PracticeReason(Enum):
    """Why a game of a competitive origin would not be ranked."""

    ASSISTED = auto()
    STOPPED_IN_SIGHT = auto()
    STOPPED_TOO_OFTEN = auto()
    PLAYED_ELSEWHERE = auto()
    TOO_LATE = auto()


class Rules(NamedTuple):
    is_race: bool = False
    """The game is a run in a round: others watch it, and the database keeps its clock."""
    may_pause: bool = True
    may_take_help: bool = True
    practice_reason: Origin | PracticeReason | None = None

    @classmethod
    def of(cls, record: Record) -> Self:
        is_race = record.origin is Origin.RACE
        return cls(is_race, not is_race, not is_race, practice_reason(record))

    @property
    def may_be_ranked(self) -> bool:
        return self.practice_reason is None


def practice_reason(record: Record) -> Origin | PracticeReason | None:
    if record.origin not in COMPETITIVE:
        return record.origin
    for index, move in enumerate(record.moves):
        if move.action is Action.UNRANKED_STOP:
            had_any = stops_left(record.moves[:index], move.time_ms)
            return PracticeReason.STOPPED_IN_SIGHT if had_any else PracticeReason.STOPPED_TOO_OFTEN
        if move.action is Action.ELSEWHERE:
            return PracticeReason.PLAYED_ELSEWHERE
        if move.action is Action.LATE:
            return PracticeReason.TOO_LATE
        if move.action in ASSISTS:
            return PracticeReason.ASSISTED
    return None


def stops_left(moves: Sequence[Move], time_ms: int) -> int:
    """How often the clock may still stop. Without a limit, a player could think for free."""
    used = sum(move.action is Action.PAUSE for move in moves)
    return max(_FREE_STOPS + time_ms // _MS_TO_EARN_A_STOP - used, 0)


def is_ranked(record: Record, statistics: Statistics) -> bool:
    is_won = statistics.result is Result.WON
    return is_won and not statistics.is_one_click and practice_reason(record) is None


@dataclass(frozen=True)
class Leaderboard:
    """One ranking: a size and mode, or one day's daily board."""

    size: BoardSize
    mode: Mode
    day: date | None = None

    @classmethod
    def daily(cls, day: date) -> Self:
        return cls(DAILY_SIZE, Mode.NO_GUESS, day)

    @classmethod
    def of(cls, record: Record) -> Self:
        return cls(record.size, record.mode, record.day if record.origin is Origin.DAILY else None)

    @classmethod
    def beside(cls, record: Record) -> Self:
        """Where a game's board has its times. For a repeat of the daily, that is still its day."""
        return cls(record.size, record.mode, record.day)

    @classmethod
    def from_key(cls, key: str) -> Self:
        first, second = key.split()
        if first == "daily":
            return cls.daily(date.fromisoformat(second))
        return cls(BoardSize(*map(int, first.replace("x", "/").split("/"))), Mode(second))

    @property
    def key(self) -> str:
        return f"daily {self.day}" if self.day else f"{self.size} {self.mode}"
