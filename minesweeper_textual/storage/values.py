"""What goes into and comes out of the database: plain values that outlive their session.

The first frame waits for this module, and a ``NamedTuple`` is far quicker to define than a
dataclass. Only the kinds of ``Write`` are dataclasses, which the outbox stores by their fields.
"""

import secrets
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import Enum, StrEnum, auto
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from minesweeper_textual.analysis.statistics import Result, Statistics, statistics_of
from minesweeper_textual.analysis.verdicts import Judgement, judge_loss
from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.rules.daily_boards import DailyBoards
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.races import Participation
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.schedule import Schedule

if TYPE_CHECKING:
    from minesweeper_textual.rules.sprint import SprintScore

SCHEMA_REVISION = "0006"
LINK_MINUTES = 5
RECOVERY_HOURS = 24
DOWNLOAD_MINUTES = 10

Viewer = int | None
"""Whom a query answers: a player's id, or one of the two values below."""
EVERYONE = 0
HOST: Viewer = None


class Identity(NamedTuple):
    """Exactly one of ``name`` and ``token_hash`` is set."""

    name: str | None = None
    token_hash: str | None = None
    is_guest: bool = False


class Profile(NamedTuple):
    id: int
    name: str | None
    preferences: dict[str, Any]


class ListedPlayer(NamedTuple):
    name: str
    is_visitor: bool
    games: int
    is_hidden: bool


class ClubSettings(NamedTuple):
    schedule: Schedule
    name: str | None = None
    names_version: int = 0
    newest_race_id: int = 0
    """It rides along, so that a window hears of a new race with no query of its own."""
    daily_boards: DailyBoards = DailyBoards()


class Invitation(NamedTuple):
    """The code, and where the latest server said that it can be used."""

    code: str
    site: str | None
    ssh_host: str | None
    ssh_port: int | None


class Start(NamedTuple):
    """All that a window needs from the database before its first frame."""

    identity: Identity
    club: ClubSettings | None = None
    """None if there is no database yet."""
    profile: Profile | None = None
    saved_games: tuple[tuple[str, bytes], ...] = ()
    """Each unfinished game's uid and stored record, oldest first."""


@dataclass(frozen=True)
class Answer:
    lesson: str
    is_right: bool
    time_ms: int
    uid: str = field(default_factory=lambda: secrets.token_hex(16), compare=False)
    answered_at: datetime = field(default_factory=lambda: datetime.now(UTC), compare=False)


@dataclass(frozen=True)
class SprintRun:
    """A Sprint so far. A later copy, with more answers, replaces it."""

    uid: str
    series: int
    seed: int
    is_ranked: bool
    answers: Sequence[tuple[Cell, int]]
    """Each is a cell, and the time since the first."""
    ended_at: datetime

    @cached_property
    def score(self) -> "SprintScore":
        """It runs the solver, unless this process has made these puzzles already."""
        from minesweeper_textual.rules.sprint import SprintScore  # The first frame goes without.

        return SprintScore(self.seed, self.answers)


class Ranking(NamedTuple):
    """Which ranked wins to list, and in what order. Ties go to the earlier game."""

    leaderboard: Leaderboard | None = None
    mode: Mode | None = None
    by_rate: bool = False
    player_id: int | None = None
    best_per_player: bool = False
    no_flag: bool = False
    since: datetime | None = None


class Order(StrEnum):
    """The values are given on the command line. By time or rate, wins come first."""

    DATE = "date"
    TIME = "time"
    RATE = "3bv/s"


class Listing(NamedTuple):
    """Which ended games to list, and in what order. Whatever is empty lets all through."""

    size: BoardSize | None = None
    mode: Mode | None = None
    result: Result | None = None
    origins: tuple[Origin, ...] = ()
    order: Order = Order.DATE
    hides_abandoned: bool = False


class PastGame(NamedTuple):
    entry: Entry
    record: Record
    uid: str = ""

    @property
    def replay(self) -> Replay:
        return Replay(self.record, self.entry.player, self.entry.ended_at, self.entry.id)


@dataclass(frozen=True)
class EndedGame:
    uid: str
    record: Record
    ended_at: datetime
    imported_name: str | None = None
    window: str | None = None
    """Where it ended. None for a game that no window has saved."""
    run_id: int | None = None

    @cached_property
    def statistics(self) -> Statistics:
        return statistics_of(self.record)

    @cached_property
    def loss(self) -> Judgement | None:
        """It runs the solver. A round's games get none, since a whole room's are stored at once."""
        is_judged = self.statistics.result is Result.LOST and self.record.origin is not Origin.RACE
        return judge_loss(self.record) if is_judged else None


@dataclass(frozen=True)
class GameCopy:
    """One window's copy of an unfinished game."""

    window: str
    uid: str
    record: Record
    is_running: bool = False
    run_id: int | None = None
    """Set for a game in a round of a race."""


class Holder(Enum):
    THIS_WINDOW = auto()
    ANOTHER_WINDOW = auto()
    NOBODY = auto()  # the game has ended


class Hold(NamedTuple):
    """What a window learns when it saves a game, or asks for one."""

    holder: Holder
    saved: tuple[str, bytes] | None = None
    """The uid and stored record to go on from, for a window that asked."""
    has_forked: bool = False
    """The game has been played in two windows, and so is practice."""
    run_id: int | None = None


@dataclass(frozen=True)
class PreferenceChange:
    changes: dict[str, Any]


@dataclass(frozen=True)
class SeatChange:
    code: str
    seat: Participation


Write = EndedGame | GameCopy | Answer | SprintRun | PreferenceChange | SeatChange
"""Whatever must reach the database, however late. Storing one twice does no harm."""


class Sender(NamedTuple):
    """Enough to find a write's player, or to make them, in any process."""

    identity: Identity
    name: str | None
    login: str | None
    """Set if the database could not say which name this login last played under."""


class PendingWrite(NamedTuple):
    file: Path
    sender: Sender
    write: Write
    key: Hashable = None
    """Set only in the outbox that added it. A later write with the same key replaces it."""
    on_stored: Callable[[Any], object] = lambda _: None
