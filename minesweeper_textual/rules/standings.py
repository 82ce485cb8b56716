"""Places and points in a race."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper_textual.analysis.statistics import Result

_AFTER_WINS = 10**9
"""More milliseconds than any win takes."""


class Run(NamedTuple):
    """One player's game in one round."""

    player_id: int
    result: Result | None
    """None while it goes on."""
    time_ms: int
    solved_bbbv: int
    bbbv: int

    @property
    def progress(self) -> float:
        return self.solved_bbbv / self.bbbv


class Placing(NamedTuple):
    run: Run
    place: int
    points: int


class Contender(NamedTuple):
    """A line of the standings."""

    rank: int | None
    """None for someone who has played no round."""
    player_id: int
    points: int
    total_time_ms: int
    rounds: tuple[Placing | None, ...]
    """None for a round that they missed."""


def placings(runs: Sequence[Run]) -> list[Placing]:
    """Winners by time, then the rest by 3BV solved. Each gets 1 point, and 1 for each beaten."""
    won, found = Result.WON, []
    keys = [run.time_ms if run.result is won else _AFTER_WINS - run.solved_bbbv for run in runs]
    in_order, count = sorted(keys), len(runs)
    for index in sorted(range(count), key=keys.__getitem__):
        ahead, not_behind = bisect_left(in_order, keys[index]), bisect_right(in_order, keys[index])
        found.append(Placing(runs[index], ahead + 1, 1 + count - not_behind))
    return found


def standings(
    player_ids: Sequence[int], rounds: Sequence[Sequence[Run]], limit_ms: int
) -> list[Contender]:
    """By points, then total time. A round not won counts as its limit, or dying early would pay."""
    own: dict[int, list[Placing | None]] = {each: [None] * len(rounds) for each in player_ids}
    points = dict.fromkeys(player_ids, 0)
    total_ms, won = dict.fromkeys(player_ids, limit_ms * len(rounds)), Result.WON
    for index, runs in enumerate(rounds):
        for placing in placings(runs):
            run, _, gained = placing
            if (player_id := run.player_id) in own:
                own[player_id][index] = placing
                points[player_id] += gained
                if run.result is won:
                    total_ms[player_id] += run.time_ms - limit_ms
    keys = {each: (-points[each], total_ms[each]) for each in player_ids}
    in_order = sorted(keys.values())
    return [
        Contender(
            bisect_left(in_order, keys[each]) + 1 if points[each] else None,
            each,
            points[each],
            total_ms[each],
            tuple(own[each]),
        )
        for each in sorted(player_ids, key=keys.__getitem__)
    ]
