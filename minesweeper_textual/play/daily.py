"""Which daily board a player may have now, and until when an attempt at it is ranked."""

from collections.abc import Callable
from datetime import date

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.notices import DailyCloses


def check_day(account: Account, day: date, has_begun: Callable[[date], bool]) -> None:
    """Until a day's board has closed, it is shown only to someone who has begun it."""
    if day > account.today:
        raise InputError("The daily board of {day} is not out yet.", day=day)
    if day > account.schedule.last_closed_day(clock.utc_now()) and not has_begun(day):
        raise InputError(
            "Others may still be finishing that board. It opens at {time:%H:%M}.",
            time=account.schedule.closing_of(day).astimezone(),
        )


def is_out_of_date(account: Account, record: Record) -> bool:
    """Whether this is an attempt at a daily board whose day is over, or that was misdealt."""
    return record.origin is Origin.DAILY and (
        record.day != account.today or account.daily_boards.is_misdealt(record)
    )


def closing_of(account: Account, record: Record) -> DailyCloses | None:
    """When a game stops being ranked, if it is a daily attempt whose day is over."""
    if record.origin is not Origin.DAILY or not record.day or record.day >= account.today:
        return None
    at = account.schedule.closing_of(record.day)
    return DailyCloses(record.day, at, has_closed=clock.utc_now() > at)
