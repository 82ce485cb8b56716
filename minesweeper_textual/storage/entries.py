"""What queries return: plain values that outlive their session."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Self

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.statistics import Result, Score
from minesweeper_textual.engine.geometry import BoardSize, size_name
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.record import COMPETITIVE, Origin, Record
from minesweeper_textual.names import NO_NAME
from minesweeper_textual.solver.generator import DAILY_SIZE
from minesweeper_textual.storage.models import Game, Player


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
    def from_key(cls, key: str) -> Self:
        first, second = key.split()
        if first == "daily":
            return cls.daily(date.fromisoformat(second))
        return cls(BoardSize(*map(int, first.replace("x", "/").split("/"))), Mode(second))

    @property
    def key(self) -> str:
        return f"daily {self.day}" if self.day else f"{self.size} {self.mode}"

    def __str__(self) -> str:
        return f"Daily {self.day}" if self.day else f"{size_name(self.size)} {self.mode}"


@dataclass(frozen=True)
class Entry(Score):
    """An ended game, without its record."""

    id: int
    player_id: int
    player: str
    leaderboard: Leaderboard
    origin: Origin
    ranked: bool
    is_practice: bool
    no_flag: bool
    device: str
    loss_verdict: str | None
    ended_at: datetime


def select_entries() -> Select[Game, str | None]:
    return select(Game, Player.name).join(Player)


def fetch_entries(session: Session, query: Select[Game, str | None]) -> list[Entry]:
    return [
        Entry(
            result=Result(game.result),
            time_ms=game.time_ms,
            bbbv=game.bbbv,
            solved_bbbv=game.solved_bbbv,
            clicks=game.clicks,
            id=game.id,
            player_id=game.player_id,
            player=game.imported_name or name or NO_NAME,
            leaderboard=Leaderboard.from_key(game.leaderboard),
            origin=Origin(game.origin),
            ranked=game.ranked,
            is_practice=game.assisted or game.origin not in COMPETITIVE,
            no_flag=game.no_flag,
            device=game.device,
            loss_verdict=game.loss_verdict,
            ended_at=game.ended_at,
        )
        for game, name in session.execute(query)
    ]
