"""What a game allows. Like all else about a game, it follows from the record."""

from dataclasses import dataclass
from typing import Self

from minesweeper_textual.engine.record import Origin, PracticeReason, Record


@dataclass(frozen=True)
class Rules:
    may_pause: bool = True
    may_take_help: bool = True
    practice_reason: PracticeReason | None = None

    @classmethod
    def of(cls, record: Record) -> Self:
        is_free = record.origin is not Origin.RACE
        return cls(is_free, is_free, record.practice_reason)

    @property
    def may_be_ranked(self) -> bool:
        return self.practice_reason is None
