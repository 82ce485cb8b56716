"""An ended game as a list shows it, and its place on its leaderboard."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from minesweeper_textual.analysis.statistics import Score
from minesweeper_textual.engine.moves import Device
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.rules.ranking import Leaderboard, PracticeReason
from minesweeper_textual.rules.rivals import Best


@dataclass(frozen=True)
class Entry(Score):
    """An ended game, without its record."""

    id: int
    player_id: int
    player: str | None
    leaderboard: Leaderboard
    origin: Origin
    ranked: bool
    is_practice: bool
    no_flag: bool
    device: Device
    loss_verdict: str | None
    is_poor_guess: bool
    ended_at: datetime


class PersonalBest(Enum):
    """The kinds of best that a win may set, beside that of its time."""

    RATE = auto()
    EFFICIENCY = auto()
    NO_FLAG = auto()


class Standing(NamedTuple):
    """A stored game's place on its leaderboard."""

    game_id: int
    rank: int | None = None
    previous_best_ms: int | None = None
    is_hidden: bool = False
    practice_reason: Origin | PracticeReason | None = None
    """The database may know of one that the game's window did not."""
    passed: tuple[str | None, ...] = ()
    """The players whom it overtook, nearest first."""
    next_above: Best | None = None
    daily_streak: int = 0
    other_bests: tuple[PersonalBest, ...] = ()
    longest_streak: int = 0
    """The wins in a row that this one makes, if the player has never had more."""
    is_alone: bool = False
    """Whether nobody else is on its leaderboard."""
    usual_time_ms: int | None = None
    """For a daily board: what it would have taken at the player's usual 3BV/s."""
