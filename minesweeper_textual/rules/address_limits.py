"""What one network address may take of a server for others. A whole school may share one."""

from enum import StrEnum


class Made(StrEnum):
    PLAYERS = "players"
    NAMES = "names"
    RACES = "races"


MOST_IN_A_DAY = {Made.PLAYERS: 2000, Made.NAMES: 4000, Made.RACES: 500}


def share_of(total: int) -> int:
    """Of places or connections, a tenth is kept for other addresses, and at least one."""
    return max(total - max(total // 10, 1), 1)
