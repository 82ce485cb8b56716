"""Two windows' copies of one game. It stays ranked only while each copy goes on from the last."""

from itertools import takewhile

from minesweeper_textual.engine.moves import ASSISTS, Action
from minesweeper_textual.engine.record import Record

_GLIMPSE_MS = 1000
"""A window may run this long before it hears that another has taken its game."""


def goes_on_from(earlier: Record, later: Record) -> bool:
    """A saved copy ends with a pause at its time, so this compares the clocks too."""
    return later.moves[: len(earlier.moves)] == earlier.moves


def is_glimpse(stored: Record, copy: Record) -> bool:
    """Whether a copy has too little that the stored one lacks to give the player an edge."""
    pairs = zip(stored.moves, copy.moves, strict=False)
    shared = [move for move, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
    has_help = any(move.action in ASSISTS for move in copy.moves[len(shared) :])
    return not has_help and copy.time_ms - (shared[-1].time_ms if shared else 0) <= _GLIMPSE_MS


def reconciled(stored: Record, copy: Record, *, is_same_run: bool) -> Record:
    """The copy to keep, marked as practice if the game has been played in two places.

    ``is_same_run`` means that the stored one is an earlier snapshot of the same running clock.
    """
    has_forked = _is_marked(stored) or not (is_same_run or goes_on_from(stored, copy))
    return copy.marked(Action.ELSEWHERE) if has_forked and not _is_marked(copy) else copy


def _is_marked(record: Record) -> bool:
    return any(move.action is Action.ELSEWHERE for move in record.moves)
