"""The database's own settings: its name, its time zone, and the secret of its daily boards."""

import secrets
from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, func, select, true, update
from sqlalchemy.orm import Session

from minesweeper_textual.rules.daily_boards import DailyBoards
from minesweeper_textual.rules.schedule import Schedule, ZonePeriod, machine_zone
from minesweeper_textual.storage.models import Race, StoredClub, TimeZone
from minesweeper_textual.storage.values import ClubSettings

_ONLY_ROW = 1
# Every open window runs this every 2 seconds, so it is one statement that is built once.
_SETTINGS = (
    select(TimeZone.first_day, TimeZone.zone, TimeZone.forgiven_from)
    .add_columns(StoredClub.name, StoredClub.names_version)
    .add_columns(select(func.coalesce(func.max(Race.id), 0)).scalar_subquery())
    .add_columns(StoredClub.daily_secret, StoredClub.first_own_day)
    .outerjoin_from(StoredClub, TimeZone, true())
    .order_by(TimeZone.first_day)
)


def set_up(session: Session, *, is_new: bool) -> None:
    """Give a database the zone of this machine, unless it has one. Its past days were in UTC."""
    if session.get(StoredClub, _ONLY_ROW) is None:
        session.add(StoredClub(id=_ONLY_ROW, names_version=0))
        if is_new:
            _store(session, Schedule.of_this_machine())
        else:
            set_time_zone(session, machine_zone(), datetime.now(UTC))


def settings(session: Session) -> ClubSettings:
    rows = session.connection().execute(_SETTINGS).all()
    periods = tuple(ZonePeriod(*row[:3]) for row in rows if row.zone)
    if not rows:
        return ClubSettings(Schedule())
    name, names_version, newest_race_id, *boards = rows[0][3:]
    days = Schedule(periods) if periods else Schedule()
    return ClubSettings(days, name, names_version, newest_race_id, DailyBoards(*boards))


def schedule(session: Session) -> Schedule:
    session.flush()
    return settings(session).schedule


def lock(session: Session) -> StoredClub:
    return session.get_one(StoredClub, _ONLY_ROW, with_for_update=True)


def serve_to_others(session: Session, now: datetime, *, is_by_invitation: bool) -> None:
    """Today's board stays, since someone may have played it already."""
    club = lock(session)
    club.is_by_invitation = is_by_invitation
    if club.daily_secret is None:
        club.first_own_day = schedule(session).day_at(now) + timedelta(1)
        club.daily_secret = secrets.token_hex(32)


def change(session: Session, name: str | None, zone: str | None, now: datetime) -> None:
    """What is None stays as it is. An empty name takes the name away."""
    club = lock(session)
    if name is not None:
        club.name = name or None
    if zone is not None:
        set_time_zone(session, zone, now)


def set_time_zone(session: Session, zone: str, now: datetime) -> None:
    _store(session, schedule(session).moved_to(zone, now))


def note_changed_names(session: Session) -> None:
    session.execute(update(StoredClub).values(names_version=StoredClub.names_version + 1))


def _store(session: Session, new: Schedule) -> None:
    session.execute(delete(TimeZone))
    session.add_all(TimeZone(**period._asdict()) for period in new.periods)
