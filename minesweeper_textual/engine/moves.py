"""The entries of a game's log. The enums' values are stored, so they never change."""

from enum import StrEnum
from typing import NamedTuple

from minesweeper_textual.engine.geometry import Cell

NO_CELL = -1


class Action(StrEnum):
    OPEN = "o"  # at NO_CELL: a left click released off the board
    FLAG = "f"  # places a flag, or clears a flag or question mark
    QUESTION = "q"  # turns a flag into a question mark
    CHORD = "c"
    PAUSE = "p"
    HINT = "h"
    ODDS = "d"
    UNDO = "u"
    WATCH = "w"
    UNRANKED_STOP = "s"  # a pause that could not hide the board, or one too many
    ELSEWHERE = "e"  # the board was also played in another window
    LATE = "l"  # the daily board had closed


PAUSES = frozenset({Action.PAUSE, Action.UNRANKED_STOP})
_HELP = frozenset({Action.HINT, Action.ODDS, Action.UNDO, Action.WATCH})
ASSISTS = _HELP | {Action.UNRANKED_STOP, Action.ELSEWHERE, Action.LATE}
"""Any of these makes a game practice."""


class Device(StrEnum):
    """The input device with which a move was made."""

    MOUSE = "m"
    KEYBOARD = "k"
    SOLVER = "s"


class Move(NamedTuple):
    action: Action
    cell: Cell = NO_CELL
    time_ms: int = 0
    device: Device = Device.KEYBOARD
