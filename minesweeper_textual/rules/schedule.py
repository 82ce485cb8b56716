"""When each daily board is out. A database has one time zone, and its day changes at midnight."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from minesweeper_textual.engine.errors import InputError, excerpt

GRACE_MINUTES = 10
"""How long after its day an attempt may still end. Until then, the board is not shown."""
_DAY = timedelta(1)


class ZonePeriod(NamedTuple):
    """The time zone in which days end, from ``first_day`` until the next period."""

    first_day: date
    zone: str
    forgiven_from: date | None = None
    """Set if the change cut days short. Missing those, up to ``first_day``, breaks no streak."""


class Schedule(NamedTuple):
    """Past zones are kept, so that a change of zone never moves the end of a past day."""

    periods: tuple[ZonePeriod, ...] = (ZonePeriod(date.min, "UTC"),)

    @classmethod
    def of_this_machine(cls) -> Self:
        return cls((ZonePeriod(date.min, machine_zone()),))

    @property
    def zone(self) -> str:
        return self.periods[-1].zone

    def day_at(self, moment: datetime) -> date:
        """After a change of zone, the date waits for the clock rather than go back."""
        return max(moment.astimezone(ZoneInfo(self.zone)).date(), self.periods[-1].first_day)

    def end_of(self, day: date) -> datetime:
        zone = next(each.zone for each in reversed(self.periods) if each.first_day <= day)
        return datetime.combine(day + _DAY, time(), ZoneInfo(zone)).astimezone(UTC)

    def closing_of(self, day: date) -> datetime:
        """The last moment at which an attempt at that day's board may end and be ranked."""
        return self.end_of(day) + timedelta(minutes=GRACE_MINUTES)

    def last_closed_day(self, moment: datetime) -> date:
        """The boards of later days are secret, since someone may still rank on them."""
        day = self.day_at(moment) - _DAY
        while self.closing_of(day) >= moment:
            day -= _DAY
        return day

    def open_days(self, moment: datetime) -> list[date]:
        return _days_from(self.last_closed_day(moment) + _DAY, self.day_at(moment))

    @property
    def forgiven_days(self) -> set[date]:
        return {
            day
            for period in self.periods
            if period.forgiven_from
            for day in _days_from(period.forgiven_from, period.first_day)
        }

    def moved_to(self, zone: str, moment: datetime) -> "Schedule":
        """Going east makes a day short or skips it. Going west makes today long."""
        today = self.day_at(moment)
        first_day = max(today, moment.astimezone(ZoneInfo(zone)).date())
        *earlier, last = self.periods
        is_replacing = last.first_day == first_day
        kept = earlier if is_replacing else self.periods
        new = ZonePeriod(first_day, zone, last.forgiven_from if is_replacing else None)
        if Schedule((new,)).end_of(first_day) < self.end_of(first_day):
            new = new._replace(forgiven_from=new.forgiven_from or today)
        return self if zone == self.zone else Schedule((*kept, new))


def machine_zone() -> str:
    from tzlocal import get_localzone_name  # It is not needed for the first frame.

    with suppress(ZoneInfoNotFoundError):
        return get_localzone_name() or "UTC"
    return "UTC"


def checked_zone(typed: str) -> str:
    """A zone's own name, from that name in any case and with spaces for its underscores."""
    zones = {name.casefold(): name for name in available_timezones() - {"localtime", "Factory"}}
    if zone := zones.get("_".join(typed.casefold().split())):
        return zone
    raise InputError(
        "{text} is not a time zone. Give a name such as Europe/Paris, America/Los_Angeles or UTC.",
        text=excerpt(typed, 40),
    )


def _days_from(first: date, last: date) -> list[date]:
    return [first + timedelta(days) for days in range((last - first).days + 1)]
