"""Places and points in a race."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper_textual.analysis.statistics import Result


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
    keys = [(0, run.time_ms) if run.result is Result.WON else (1, -run.solved_bbbv) for run in runs]
    placed = zip(runs, places := _places(keys), strict=True)
    return sorted(
        (Placing(run, place, 1 + sum(each > place for each in places)) for run, place in placed),
        key=lambda placing: placing.place,
    )


def standings(
    player_ids: Sequence[int], rounds: Sequence[Sequence[Run]], limit_ms: int
) -> list[Contender]:
    """By points, then total time. A round not won counts as its limit, or dying early would pay."""
    by_round = [{each.run.player_id: each for each in placings(runs)} for runs in rounds]
    lines = [_unranked(player_id, by_round, limit_ms) for player_id in player_ids]
    played = [line for line in lines if any(line.rounds)]
    played.sort(key=lambda line: (-line.points, line.total_time_ms))
    ranks = _places([(-line.points, line.total_time_ms) for line in played])
    ranked = [line._replace(rank=rank) for line, rank in zip(played, ranks, strict=True)]
    return ranked + [line for line in lines if not any(line.rounds)]


def _unranked(player_id: int, rounds: list[dict[int, Placing]], limit_ms: int) -> Contender:
    own = tuple(each.get(player_id) for each in rounds)
    times = (
        each.run.time_ms if each and each.run.result is Result.WON else limit_ms for each in own
    )
    return Contender(None, player_id, sum(each.points for each in own if each), sum(times), own)


def _places(keys: Sequence[tuple[int, int]]) -> list[int]:
    """Least first. Equals share a place."""
    in_order = sorted(keys)
    return [in_order.index(key) + 1 for key in keys]
