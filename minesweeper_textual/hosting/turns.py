"""Who gives way to whom, when there are fewer process slots than visitors."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

# Each is a number of seconds without input.
GIVES_WAY_AFTER = 2.0
RESTS_AFTER = 120.0
IS_DISMISSED_AFTER = 30 * 60.0
"""For someone who cannot rest, as with a clock left running."""


class Request(Enum):
    REST = auto()  # The game may refuse, if anything on its screen would be lost.
    GIVE_WAY = auto()  # The game may refuse only if something is running.
    LEAVE = auto()


class Occupant(NamedTuple):
    key: str
    idle_seconds: float
    is_leaving: bool = False
    """Its process is ending, or has yet to answer a request."""
    has_refused: bool = False
    """It refused a moment ago, so the next in turn is asked."""


def requests_for(occupants: Iterable[Occupant], slots_wanted: int) -> dict[str, Request]:
    """Those who have been idle longest give way first, and no more of them than are needed."""
    in_turn = sorted(occupants, key=lambda each: -each.idle_seconds)
    slots_wanted -= sum(each.is_leaving for each in in_turn)
    requests = {}
    for key, idle_seconds, is_leaving, has_refused in in_turn:
        if idle_seconds > IS_DISMISSED_AFTER:
            requests[key] = Request.LEAVE
            slots_wanted -= not is_leaving
        elif is_leaving or has_refused:
            continue
        elif slots_wanted > 0 and idle_seconds > GIVES_WAY_AFTER:
            requests[key] = Request.GIVE_WAY
            slots_wanted -= 1
        elif idle_seconds > RESTS_AFTER:
            requests[key] = Request.REST
    return requests
