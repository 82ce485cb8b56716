"""A race as plain values. Times are by the database's clock, the one that every machine shares.

A cup is a race whose rounds are all open at once, for days, and which each player takes in order.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.rules.standings import Contender, Placing, Run, placings, standings

MOST_ROUNDS = 10
USUAL_ROUNDS, USUAL_MINUTES, USUAL_DAYS = 3, 5, 7
MOST_RACERS, MOST_IN_A_CUP = 60, 500
MOST_OPEN_RACES = 3
"""For one visitor."""
COUNTDOWN_MS = 4000
LATEST_START_MS = 3000
"""A clock starts this long after its round at the latest, so that watching first cannot pay."""
LAST_WRITE_MS = 1000
_WAIT_FOR_ABSENTEES_MS = 30_000
_LEAST_MINUTES, _MOST_MINUTES = 0.1, 60
_LEAST_DAYS, _MOST_DAYS = 0.01, 60
_MOST_CELLS = 2500


@dataclass(frozen=True)
class RacePlan:
    size: BoardSize
    rounds: int = USUAL_ROUNDS
    minutes: float = USUAL_MINUTES
    days: float | None = None
    """How long a cup is open. Any other race has none."""

    def __post_init__(self) -> None:
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise InputError("A race has 1 to {most} rounds.", most=MOST_ROUNDS)
        if not _LEAST_MINUTES <= self.minutes <= _MOST_MINUTES:
            raise InputError(
                "A round's limit is {least} to {most} minutes.",
                least=_LEAST_MINUTES,
                most=_MOST_MINUTES,
            )
        if self.days is not None and not _LEAST_DAYS <= self.days <= _MOST_DAYS:
            raise InputError(
                "A cup lasts {least} to {most} days.", least=_LEAST_DAYS, most=_MOST_DAYS
            )
        if self.size.area > _MOST_CELLS:
            raise InputError("A race's board has at most {most:,} cells.", most=_MOST_CELLS)

    @property
    def limit_ms(self) -> int:
        return round(60_000 * self.minutes)

    @property
    def is_cup(self) -> bool:
        return self.days is not None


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
    OPEN = auto()  # a cup, until it closes
    FINISHED = auto()


class Stage(StrEnum):
    """How far a listed race has got. The values are printed as JSON."""

    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"


class ListedRace(NamedTuple):
    """A line in a list of races and cups. Hidden players have no part in it."""

    id: int
    code: str
    plan: RacePlan
    stage: Stage
    maker: str | None
    """None if they are hidden, or have no name."""
    entrants: int
    made_at: datetime | None
    """None for a race from an earlier release that had no round."""
    ends_at: datetime | None
    """When it finished, or when a cup will."""
    winners: tuple[str | None, ...]
    """Empty until it has finished. Several share first place after an exact tie."""


class Turn(NamedTuple):
    """The round that a player may play now."""

    code: str
    number: int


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
    """What is scored. For a cup, it is the runs that have ended so far in each of its rounds."""
    live_runs: tuple[Run, ...]
    started: frozenset[int]
    """The players whose clocks have started in the round under way."""
    since_opening_ms: int
    """Of the round under way; negative in its countdown."""
    site: str | None
    """Where the latest server said that browsers can reach it."""
    ends_at: datetime | None = None
    """When it finished, or when a cup will."""
    closes_in_ms: int = 0
    """For a cup that is open."""
    is_unsettled: bool = False
    """Whether a cup has closed, and nobody has yet ended its rounds."""
    invitation: str | None = None
    """The club's code, if a newcomer needs it and whoever asked may pass it on."""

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
        last_moment_ms = LATEST_START_MS + self.plan.limit_ms + LAST_WRITE_MS
        is_over = not awaited or self.since_opening_ms > last_moment_ms
        return self.is_unsettled or (self.is_live and is_over)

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

    @property
    def winners(self) -> tuple[str | None, ...]:
        return tuple(self.names[each.player_id] for each in self.standings if each.rank == 1)

    def boards_left(self, player_id: int) -> int:
        """In an open cup. One that they are playing now is among them."""
        return self.plan.rounds - self._boards_played[player_id] if self.phase is Phase.OPEN else 0

    @cached_property
    def _boards_played(self) -> Counter[int]:
        return Counter(run.player_id for runs in self.ended_rounds for run in runs)

    def turn_of(self, player_id: int) -> Turn | None:
        if self.plan.is_cup:
            left = self.boards_left(player_id) * (player_id in self.names)
            return Turn(self.code, self.plan.rounds - left + 1) if left else None
        own = self.live_placing(player_id)
        return Turn(self.code, self.round_number) if own and own.run.result is None else None

    def live_placing(self, player_id: int) -> Placing | None:
        return next((each for each in self.live_placings if each.run.player_id == player_id), None)

    def check_entry(self, player_id: int, *, is_hidden: bool) -> None:
        """Raises if this player may not join."""
        seat, present = self.seats.get(player_id), (Participation.IN, Participation.SITTING_OUT)
        if is_hidden:
            raise InputError("The host has hidden your name, so you cannot race.")
        if seat is Participation.REMOVED:
            raise InputError("You have been removed from race {code}.", code=self.code)
        most = MOST_IN_A_CUP if self.plan.is_cup else MOST_RACERS
        if seat not in present and sum(s in present for s in self.seats.values()) >= most:
            raise InputError(
                "Race {code} is full: it has {most} players.", code=self.code, most=most
            )

    def next_runners(self) -> list[int]:
        """Who would play a round that began now. Raises if none can begin."""
        if self.plan.is_cup:
            raise InputError("Nobody starts a cup's rounds: each player takes them when they like.")
        if self.is_live:
            raise InputError("Round {number} is still under way.", number=self.round_number)
        if not (seated := [each for each in self.names if self.seats[each] is Participation.IN]):
            raise InputError("Nobody is waiting to play yet.")
        return seated
