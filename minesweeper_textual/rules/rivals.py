"""How players stand against each other, by their best times."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from minesweeper_textual.engine.geometry import BoardSize


class Best(NamedTuple):
    """A player's fastest ranked win on one leaderboard. They sort as it does."""

    time_ms: int
    ended_at: datetime
    game_id: int
    player_id: int
    player: str | None


class OverallRow(NamedTuple):
    player_id: int
    player: str | None
    times_ms: dict[BoardSize, int]

    @property
    def id(self) -> int:
        return self.player_id

    @property
    def total_time_ms(self) -> int:
        return sum(self.times_ms.values())


class Overall(NamedTuple):
    rows: list[OverallRow]
    """Those who have won every level, fastest first."""
    lacking: list[BoardSize]
    """The levels that the player who asked has yet to win."""


def overall_of(levels: Mapping[BoardSize, Sequence[Best]], asker_id: int) -> Overall:
    rows: dict[int, OverallRow] = {}
    completed: dict[int, datetime] = {}
    for size, bests in levels.items():
        for best in bests:
            row = rows.setdefault(best.player_id, OverallRow(best.player_id, best.player, {}))
            row.times_ms[size] = best.time_ms
            completed[row.id] = max(best.ended_at, completed.get(row.id, best.ended_at))
    whole = (row for row in rows.values() if len(row.times_ms) == len(levels))
    own = rows[asker_id].times_ms if asker_id in rows else {}
    return Overall(
        sorted(whole, key=lambda row: (row.total_time_ms, completed[row.player_id])),
        [size for size in levels if size not in own],
    )


def next_above(bests: Sequence[Best], player_id: int) -> Best | None:
    """For a player with no time yet, that is the slowest."""
    place = next((at for at, each in enumerate(bests) if each.player_id == player_id), len(bests))
    return bests[place - 1] if place else None
