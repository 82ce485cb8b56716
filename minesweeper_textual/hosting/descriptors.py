"""The system's limit on open files, which also limits how many can play."""

import os
import sys
from contextlib import ExitStack, suppress

_FOR_A_PLAYER = 4
_FOR_THE_REST = 28
"""The database, spectators, and pages on their way."""
_TO_START_A_GAME = 6
_WANTED = 10_240  # the most that macOS gives


def places_that_fit(wanted: int) -> int:
    """After raising the limit as far as is allowed."""
    if sys.platform == "win32":
        return wanted
    import resource

    def limits() -> list[int]:
        found = resource.getrlimit(resource.RLIMIT_NOFILE)
        return [sys.maxsize if each == resource.RLIM_INFINITY else each for each in found]

    soft, hard = limits()
    raised = min(max(soft, _WANTED, _FOR_A_PLAYER * wanted + _FOR_THE_REST), hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
    return min(wanted, max((limits()[0] - _FOR_THE_REST) // _FOR_A_PLAYER, 1))


def check_spare_descriptors() -> None:
    """Raises ``OSError`` if there are too few to start a game."""
    with ExitStack() as opened:
        for _ in range(_TO_START_A_GAME):
            opened.callback(os.close, os.open(os.devnull, os.O_RDONLY))
