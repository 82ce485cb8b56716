"""A race as plain values. Times are by the database's clock, the one that every machine shares."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.rules.standings import Contender, Placing, Run, placings, standings

MOST_ROUNDS = 10
USUAL_ROUNDS, USUAL_MINUTES = 3, 5
MOST_RACERS = 60
MOST_OPEN_RACES = 3
"""For one visitor."""
COUNTDOWN_MS = 4000
LATEST_START_MS = 3000
"""A clock starts this long after its round at the latest, so that watching first cannot pay."""
_LAST_WRITE_MS = 1000
_WAIT_FOR_ABSENTEES_MS = 30_000
_LEAST_MINUTES, _MOST_MINUTES = 0.1, 60
_MOST_CELLS = 2500


@dataclass(frozen=True)
class RacePlan:
    size: BoardSize
    rounds: int = USUAL_ROUNDS
    minutes: float = USUAL_MINUTES

    def __post_init__(self) -> None:
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise InputError("A race has 1 to {most} rounds.", most=MOST_ROUNDS)
        if not _LEAST_MINUTES <= self.minutes <= _MOST_MINUTES:
            raise InputError(
                "A round's limit is {least} to {most} minutes.",
                least=_LEAST_MINUTES,
                most=_MOST_MINUTES,
            )
        if self.size.area > _MOST_CELLS:
            raise InputError("A race's board has at most {most:,} cells.", most=_MOST_CELLS)

    @property
    def limit_ms(self) -> int:
        return round(60_000 * self.minutes)


class Participation(StrEnum):
    """Whether an entrant is in the next round. The values are stored."""

    IN = "in"
    SITTING_OUT = "sitting-out"
    LEFT = "left"
    REMOVED = "removed"


class Phase(Enum):
    WAITING = auto()
    COUNTDOWN = auto()
    RUNNING = auto()
    FINISHED = auto()


@dataclass(frozen=True)
class RaceState:
    """All that anyone may know of a race at one moment. It holds no layout."""

    code: str
    plan: RacePlan
    maker_id: int
    phase: Phase
    names: Mapping[int, str | None]
    """By player, in order of arrival, without those who are hidden or removed."""
    seats: Mapping[int, Participation]
    ended_rounds: tuple[tuple[Run, ...], ...]
    live_runs: tuple[Run, ...]
    started: frozenset[int]
    """The players whose clocks have started in the round under way."""
    since_opening_ms: int
    """Of the round under way; negative in its countdown."""
    site: str | None
    """Where the latest server said that browsers can reach it."""

    @property
    def is_live(self) -> bool:
        return self.phase in (Phase.COUNTDOWN, Phase.RUNNING)

    @property
    def is_lobby(self) -> bool:
        return self.phase is Phase.WAITING and not self.ended_rounds

    @property
    def round_number(self) -> int:
        """Of the round under way, or else the last to have ended."""
        return len(self.ended_rounds) + self.is_live

    @property
    def time_left_ms(self) -> int:
        return max(self.plan.limit_ms - max(self.since_opening_ms, 0), 0)

    @property
    def is_overdue(self) -> bool:
        """Whether the round should end. It waits only briefly for those who never began."""
        awaited = [run for run in self.live_runs if run.result is None]
        if self.since_opening_ms > _WAIT_FOR_ABSENTEES_MS and self.started:
            awaited = [run for run in awaited if run.player_id in self.started]
        last_moment_ms = LATEST_START_MS + self.plan.limit_ms + _LAST_WRITE_MS
        return self.is_live and (not awaited or self.since_opening_ms > last_moment_ms)

    @cached_property
    def live_placings(self) -> list[Placing]:
        return placings(self.live_runs)

    @cached_property
    def standings(self) -> list[Contender]:
        """After the rounds that have ended, of all who have run or are about to."""
        have_run = {run.player_id for runs in (*self.ended_rounds, self.live_runs) for run in runs}
        is_open = self.phase is not Phase.FINISHED
        listed = [
            each
            for each in self.names
            if each in have_run or (is_open and self.seats[each] is Participation.IN)
        ]
        return standings(listed, self.ended_rounds, self.plan.limit_ms)

    def live_placing(self, player_id: int) -> Placing | None:
        return next((each for each in self.live_placings if each.run.player_id == player_id), None)

    def check_entry(self, player_id: int, *, is_hidden: bool) -> None:
        """Raises if this player may not join."""
        seat, present = self.seats.get(player_id), (Participation.IN, Participation.SITTING_OUT)
        if is_hidden:
            raise InputError("The host has hidden your name, so you cannot race.")
        if seat is Participation.REMOVED:
            raise InputError("You have been removed from race {code}.", code=self.code)
        if seat not in present and sum(s in present for s in self.seats.values()) >= MOST_RACERS:
            raise InputError(
                "Race {code} is full: it has {most} players.", code=self.code, most=MOST_RACERS
            )

    def next_runners(self) -> list[int]:
        """Who would play a round that began now. Raises if none can begin."""
        if self.is_live:
            raise InputError("Round {number} is still under way.", number=self.round_number)
        if not (seated := [each for each in self.names if self.seats[each] is Participation.IN]):
            raise InputError("Nobody is waiting to play yet.")
        return seated
