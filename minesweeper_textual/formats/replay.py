"""An ended game with who played it and when: what is reviewed, exported and imported."""

from dataclasses import dataclass
from datetime import datetime

from minesweeper_textual.engine.record import Record


@dataclass(frozen=True)
class Replay:
    record: Record
    player: str | None
    """None for a player of ours who has given no name, and empty if a file names nobody."""
    ended_at: datetime | None
    game_id: int | None = None
    """If it is stored."""
