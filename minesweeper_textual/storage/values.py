"""What goes into and comes out of the database: plain values that outlive their session."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import Enum, StrEnum, auto
from typing import Any, Self

from minesweeper_textual.analysis.statistics import Result, Score, Statistics
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Device
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.solver.generator import DAILY_SIZE

SCHEMA_REVISION = "0004"
LINK_MINUTES = 5


@dataclass(frozen=True)
class Identity:
    """Exactly one of ``name`` and ``token_hash`` is set."""

    name: str | None = None
    token_hash: str | None = None
    is_guest: bool = False


@dataclass(frozen=True)
class Profile:
    id: int
    name: str | None
    preferences: dict[str, Any]


@dataclass(frozen=True)
class ListedPlayer:
    name: str
    is_visitor: bool
    games: int
    is_hidden: bool


@dataclass(frozen=True)
class Start:
    """All that a window needs from the database before its first frame."""

    identity: Identity
    profile: Profile | None = None
    saved_games: tuple[tuple[str, bytes], ...] = ()
    """Each unfinished game's uid and stored record, oldest first."""


@dataclass(frozen=True)
class Answer:
    lesson: str
    is_right: bool
    time_ms: int


@dataclass(frozen=True)
class Leaderboard:
    """One ranking: a size and mode, or one day's daily board."""

    size: BoardSize
    mode: Mode
    day: date | None = None

    @classmethod
    def daily(cls, day: date) -> Self:
        return cls(DAILY_SIZE, Mode.NO_GUESS, day)

    @classmethod
    def of(cls, record: Record) -> Self:
        return cls(record.size, record.mode, record.day if record.origin is Origin.DAILY else None)

    @classmethod
    def beside(cls, record: Record) -> Self:
        """Where a game's board has its times. For a repeat of the daily, that is still its day."""
        return cls(record.size, record.mode, record.day)

    @classmethod
    def from_key(cls, key: str) -> Self:
        first, second = key.split()
        if first == "daily":
            return cls.daily(date.fromisoformat(second))
        return cls(BoardSize(*map(int, first.replace("x", "/").split("/"))), Mode(second))

    @property
    def key(self) -> str:
        return f"daily {self.day}" if self.day else f"{self.size} {self.mode}"


@dataclass(frozen=True)
class Ranking:
    """Which ranked wins to list, and in what order. Ties go to the earlier game."""

    leaderboard: Leaderboard | None = None
    mode: Mode | None = None
    by_rate: bool = False
    player_id: int | None = None
    best_per_player: bool = False
    no_flag: bool = False
    since: datetime | None = None


class Order(StrEnum):
    """The values are given on the command line. By time, wins come first."""

    DATE = "date"
    TIME = "time"
    RATE = "3bv/s"


@dataclass(frozen=True)
class Listing:
    """Which ended games to list, and in what order. Whatever is empty lets all through."""

    size: BoardSize | None = None
    mode: Mode | None = None
    result: Result | None = None
    origins: tuple[Origin, ...] = ()
    order: Order = Order.DATE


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
    ended_at: datetime


@dataclass(frozen=True)
class PastGame:
    entry: Entry
    record: Record

    @property
    def replay(self) -> Replay:
        return Replay(self.record, self.entry.player, self.entry.ended_at)


@dataclass(frozen=True)
class Totals:
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0


@dataclass(frozen=True)
class EndedGame:
    uid: str
    record: Record
    statistics: Statistics
    ended_at: datetime
    imported_name: str | None = None
    window: str | None = None
    """Where it ended. None for a game that no window has saved."""


@dataclass(frozen=True)
class Standing:
    """A stored game's place on its leaderboard."""

    game_id: int
    rank: int | None = None
    previous_best_ms: int | None = None
    is_hidden: bool = False


class Holder(Enum):
    THIS_WINDOW = auto()
    ANOTHER_WINDOW = auto()
    NOBODY = auto()  # the game has ended


@dataclass(frozen=True)
class GameCopy:
    """One window's copy of an unfinished game."""

    window: str
    uid: str
    record: Record


@dataclass(frozen=True)
class Claim:
    """What a window found when it asked for a game."""

    holder: Holder
    saved: tuple[str, bytes] | None = None
    """The uid and stored record to go on from, if there is one."""
