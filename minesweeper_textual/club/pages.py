"""One page of a long list."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

Row = TypeVar("Row")
PAGE_SIZE, STANDINGS_PAGE = 100, 30


@dataclass(frozen=True)
class Page(Generic[Row]):
    entries: list[Row]
    number: int = 0
    has_more: bool = False
    wanted_id: int | None = None
    """The game that this page was chosen to show."""
    size: int = field(default=PAGE_SIZE, kw_only=True)

    @classmethod
    def of(cls, rows: list[Row], number: int, size: int = PAGE_SIZE) -> "Page[Row]":
        start = number * size
        return cls(rows[start : start + size], number, len(rows) > start + size, size=size)

    @property
    def first_place(self) -> int:
        return self.number * self.size + 1
