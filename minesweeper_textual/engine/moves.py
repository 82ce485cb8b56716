"""The entries of a game's log. The enums' values are stored, so they never change."""

from enum import StrEnum
from typing import NamedTuple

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
    ELSEWHERE = "e"  # the same board was helped, or played differently, in another window


ASSISTS = frozenset({Action.HINT, Action.ODDS, Action.UNDO, Action.WATCH, Action.ELSEWHERE})


class Device(StrEnum):
    """What aimed a move."""

    MOUSE = "m"
    KEYBOARD = "k"
    SOLVER = "s"


class Move(NamedTuple):
    action: Action
    cell: int = NO_CELL
    time_ms: int = 0
    device: Device = Device.KEYBOARD
