"""What a player must be told about the game in hand before it goes on."""

from datetime import date, datetime
from enum import Enum, auto
from typing import NamedTuple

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


class TooDenseForOpening(NamedTuple):
    """The game is played as classic instead."""

    size: BoardSize


class UnreadableSave(NamedTuple):
    cause: InputError


class DailyCloses(NamedTuple):
    """For an attempt whose day is over. Once it ``has_closed``, the attempt is practice."""

    day: date
    at: datetime
    has_closed: bool


class TimeAwayCounts(NamedTuple):
    time_ms: int


Notice = Happening | TooDenseForOpening | UnreadableSave | DailyCloses | TimeAwayCounts
