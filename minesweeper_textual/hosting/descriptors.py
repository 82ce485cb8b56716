"""The system's limit on open files, which also limits how many can play."""

import os
import sys
from contextlib import ExitStack, suppress
from typing import NamedTuple

_FOR_A_PROCESS = 3
"""Beside the one that each visitor's connection takes."""
_FOR_THE_REST = 28
"""The database, spectators, and pages on their way."""
_TO_START_A_GAME = 6
_WANTED = 10_240  # the most that macOS gives


class Capacity(NamedTuple):
    slots: int
    """For running games."""
    visitors: int
    """With those who rest or wait."""


def capacity_for(slots: int) -> Capacity:
    """After raising the limit as far as is allowed. For each slot, one more visitor fits."""
    if sys.platform == "win32":
        return Capacity(slots, _WANTED)
    import resource

    def limits() -> list[int]:
        found = resource.getrlimit(resource.RLIMIT_NOFILE)
        return [sys.maxsize if each == resource.RLIM_INFINITY else each for each in found]

    (soft, hard), for_a_slot = limits(), _FOR_A_PROCESS + 2
    raised = min(max(soft, _WANTED, for_a_slot * slots + _FOR_THE_REST), hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
    spare = limits()[0] - _FOR_THE_REST
    slots = min(slots, max(spare // for_a_slot, 1))
    return Capacity(slots, max(spare - _FOR_A_PROCESS * slots, slots))


def check_spare_descriptors() -> None:
    """Raises ``OSError`` if there are too few to start a game."""
    with ExitStack() as opened:
        for _ in range(_TO_START_A_GAME):
            opened.callback(os.close, os.open(os.devnull, os.O_RDONLY))
