"""What a player must be told about the game in hand before it goes on."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import Enum, auto

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize


class Happening(Enum):
    BACK_AT_SHELVED_GAME = auto()
    ENDED_ELSEWHERE = auto()
    DAY_HAS_CLOSED = auto()
    CLUB_HAS_OWN_DAILY = auto()
    DAILY_WAS_MISDEALT = auto()
    DAILY_IS_REPEAT = auto()
    GIVEN_BOARD_IS_DAILY = auto()
    LOSS_UNDONE = auto()
    DAILY_NEEDS_A_PLAYER = auto()


@dataclass(frozen=True)
class TooDenseForOpening:
    """The game is played as classic instead."""

    size: BoardSize


@dataclass(frozen=True)
class UnreadableSave:
    cause: InputError


@dataclass(frozen=True)
class DailyCloses:
    """For an attempt whose day is over. Once it ``has_closed``, the attempt is practice."""

    day: date
    at: datetime
    has_closed: bool


@dataclass(frozen=True)
class TimeAwayCounts:
    time_ms: int


Notice = Happening | TooDenseForOpening | UnreadableSave | DailyCloses | TimeAwayCounts
