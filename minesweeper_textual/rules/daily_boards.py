"""Which board a database has on each day: the whole world's, or one from its own secret."""

import hmac
from dataclasses import dataclass, field, replace
from datetime import date

from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.solver.generator import daily_record


@dataclass(frozen=True)
class DailyBoards:
    """By default, those of a database that has never been served to others."""

    secret: str | None = field(default=None, repr=False)
    first_own_day: date | None = None

    def is_own(self, day: date) -> bool:
        return self.first_own_day is not None and day >= self.first_own_day

    def record_for(self, day: date) -> Record:
        """The day's game, before its first move. The caller decides who may see it."""
        if not (self.secret and self.is_own(day)):
            return daily_record(day)
        # A seed that is worked out from one day's board tells nothing about another day's.
        seed = hmac.digest(self.secret.encode(), day.isoformat().encode(), "sha256")
        return daily_record(day, int.from_bytes(seed))

    def is_misdealt(self, record: Record) -> bool:
        """A window that cannot read the database deals the world's board, even on a club's day."""
        day = record.day
        return bool(day and self.is_own(day) and record.layout != self.record_for(day).layout)


def without_its_day(record: Record) -> Record:
    """A misdealt daily board is practice on a given layout, and costs nobody their attempt."""
    origin = Origin.LAYOUT if record.origin is Origin.DAILY else record.origin
    return replace(record, origin=origin, day=None)
