"""Makes races, seats their players, and reads how they stand."""

import time
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, delete, exists, func, select
from sqlalchemy.orm import Session, aliased

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.codes import new_race_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.rules.races import (
    LAST_WRITE_MS,
    MOST_OPEN_RACES,
    Participation,
    Phase,
    RacePlan,
    RaceState,
)
from minesweeper_textual.rules.standings import Run
from minesweeper_textual.storage import players
from minesweeper_textual.storage.models import Entrant, Player, Race, RaceRound, RaceRun, Site
from minesweeper_textual.storage.visibility import NEEDED_INVITATION, is_shown

_MOST_LISTED = 8
_MS_IN_A_DAY = 86_400_000
_RESULTS = {None: None} | {each.value: each for each in Result}
_AS_ENTERED = aliased(Player)

# Every player's process asks for these about once a second, so they are built only once.
_RACE = select(
    Race.__table__,
    select(Site.url).limit(1).scalar_subquery().label("site"),
    NEEDED_INVITATION.scalar_subquery().label("invitation"),
).where(Race.code == bindparam("code"))
_ENTRANTS = (
    select(Entrant.player_id, Player.name, Entrant.seat, is_shown(Player.id))
    .join(_AS_ENTERED, _AS_ENTERED.id == Entrant.player_id)
    .join(Player, Player.id == func.coalesce(_AS_ENTERED.same_as, _AS_ENTERED.id))
    .where(Entrant.race_id == bindparam("race"))
    .order_by(Entrant.id)
)
_ROUNDS = (
    select(RaceRound.id, RaceRound.bbbv, RaceRound.opens_at_ms, RaceRound.has_ended)
    .where(RaceRound.race_id == bindparam("race"))
    .order_by(RaceRound.id)
)
_RUNS = (
    select(
        *(RaceRun.round_id, RaceRun.player_id, RaceRun.result),
        *(RaceRun.time_ms, RaceRun.solved_bbbv, RaceRun.began_at_ms),
    )
    .join(RaceRound)
    .where(RaceRound.race_id == bindparam("race"))
    .order_by(RaceRun.id)
)


def now_ms(session: Session) -> int:
    """SQLite's users share a machine, and so a clock. PostgreSQL's share only the server's."""
    if session.get_bind().dialect.name == "sqlite":
        return round(1000 * time.time())
    now = session.execute(select(func.clock_timestamp())).scalar_one()
    return int(1000 * now.timestamp())


def is_unfinished(at_ms: int) -> ColumnElement[bool]:
    return ~Race.is_finished & (Race.ends_at_ms.is_(None) | (Race.ends_at_ms > at_ms))


def has_finished(race: Race | Row[*tuple[Any, ...]], at_ms: int) -> bool:
    return race.is_finished or (race.ends_at_ms is not None and race.ends_at_ms <= at_ms)


def moment(at_ms: int | None) -> datetime | None:
    return None if at_ms is None else datetime.fromtimestamp(at_ms / 1000, UTC)


def create(session: Session, player_id: int, plan: RacePlan, *, is_limited: bool) -> str:
    players.lock(session, player_id)
    now = now_ms(session)
    own_and_open = select(func.count()).where(Race.maker_id == player_id, is_unfinished(now))
    if is_limited and session.execute(own_and_open).scalar_one() >= MOST_OPEN_RACES:
        raise InputError("You have {most} races open. End one first.", most=MOST_OPEN_RACES)
    while session.scalar(select(Race.id).where(Race.code == (code := new_race_code()))):
        continue
    size, rounds, minutes = vars(plan.size), plan.rounds, plan.minutes
    race = Race(code=code, maker_id=player_id, **size, rounds=rounds, minutes=minutes)
    race.days, race.made_at_ms = plan.days, now
    race.ends_at_ms = now + round(_MS_IN_A_DAY * plan.days) if plan.days else None
    session.add(race)
    return code


def lock(session: Session, code: str) -> Race:
    """Make one race's changes take turns."""
    if race := session.scalar(select(Race).where(Race.code == code).with_for_update()):
        return race
    raise _unknown(code)


def lock_unfinished(session: Session, code: str) -> Race:
    if has_finished(race := lock(session, code), now_ms(session)):
        raise InputError("Race {code} has finished.", code=code)
    return race


def join(session: Session, player_id: int, code: str) -> None:
    race = lock_unfinished(session, code)
    state(session, code).check_entry(player_id, is_hidden=players.is_hidden(session, player_id))
    entrant = _entrant(session, race, player_id)
    if entrant is None or entrant.seat == Participation.LEFT:
        session.add(entrant := entrant or Entrant(race_id=race.id, player_id=player_id))
        entrant.seat = Participation.IN


def change_seat(session: Session, player_id: int, code: str, seat: Participation) -> None:
    """Removal is for good."""
    entrant = _entrant(session, lock(session, code), player_id)
    if entrant and entrant.seat != Participation.REMOVED:
        entrant.seat = seat


def open_races(session: Session, player_id: int) -> list[tuple[str, RacePlan]]:
    """Those that a player has made or joined, newest first."""
    has_joined = exists().where(
        Entrant.race_id == Race.id,
        Entrant.player_id == player_id,
        Entrant.seat != Participation.REMOVED,
    )
    is_own = Race.maker_id == player_id
    query = select(Race).where(is_unfinished(now_ms(session)), is_own | has_joined)
    races = session.scalars(query.order_by(is_own.desc(), Race.id.desc()).limit(_MOST_LISTED))
    return [(race.code, plan_of(race)) for race in races]


def awaiting(session: Session, player_id: int) -> str | None:
    """The code of a race in which a player has a game to go on with."""
    own = (RaceRun.player_id == player_id, RaceRun.result.is_(None), ~RaceRound.has_ended)
    seated = (
        Entrant.race_id == Race.id,
        Entrant.player_id == player_id,
        Entrant.seat == Participation.IN,
    )
    now = now_ms(session)
    has_time = Race.days.is_(None) | (RaceRun.began_at_ms + 60_000 * Race.minutes > now)
    query = select(Race.code).join(RaceRound).join(RaceRun).where(is_unfinished(now), has_time)
    return session.scalar(query.where(*own, exists().where(*seated)).limit(1))


def announce_site(
    session: Session, url: str, ssh_host: str | None = None, ssh_port: int | None = None
) -> None:
    session.execute(delete(Site))
    session.merge(Site(url=url, ssh_host=ssh_host, ssh_port=ssh_port))


def site(session: Session) -> str | None:
    return session.scalar(select(Site.url))


def state(session: Session, code: str, visitor_key: str | None = None) -> RaceState:
    """Only its invitation depends on which visitor is asking."""
    session.flush()
    run = session.connection().execute
    if (race := run(_RACE, {"code": code, "visitor_key": visitor_key}).first()) is None:
        raise _unknown(code)
    # In this order, so that on PostgreSQL no round is seen as ended before its runs are.
    rounds, runs, entrants = (
        run(query, {"race": race.id}).all() for query in (_ROUNDS, _RUNS, _ENTRANTS)
    )
    names = {
        player_id: name
        for player_id, name, seat, is_listed in entrants
        if seat != Participation.REMOVED and is_listed
    }
    plan, now = plan_of(race), now_ms(session)
    is_over = has_finished(race, now)
    unended = [each for each in rounds if not each.has_ended]
    live = unended[0] if unended and not plan.is_cup else None
    by_round: dict[int, list[Run]] = {each.id: [] for each in rounds}
    bbbv, started = {each.id: each.bbbv for each in rounds}, set()
    for round_id, player_id, result, time_ms, solved, began_at_ms in runs:
        if player_id not in names or round_id not in bbbv:
            continue
        each = Run(player_id, _RESULTS[result], time_ms, solved, bbbv[round_id])
        if plan.is_cup and result is None:
            # Nobody need be there to end a run in a cup: it is over when its time is.
            if not is_over and now <= began_at_ms + plan.limit_ms + LAST_WRITE_MS:
                started.add(player_id)
                continue
            time_ms = max(time_allowed_ms(race, began_at_ms, now), time_ms)
            each = each._replace(result=Result.ABANDONED, time_ms=time_ms)
        elif live and round_id == live.id and began_at_ms:
            started.add(player_id)
        by_round[round_id].append(each)
    since_opening_ms = now - live.opens_at_ms if live else 0
    if live:
        phase = Phase.COUNTDOWN if since_opening_ms < 0 else Phase.RUNNING
    else:
        phase = Phase.FINISHED if is_over else Phase.OPEN if plan.is_cup else Phase.WAITING
    return RaceState(
        code=code,
        plan=plan,
        maker_id=race.maker_id,
        phase=phase,
        names=names,
        seats={player_id: Participation(seat) for player_id, _, seat, _ in entrants},
        ended_rounds=tuple(tuple(by_round[each.id]) for each in rounds if each is not live),
        live_runs=tuple(by_round[live.id]) if live else (),
        started=frozenset(started),
        since_opening_ms=since_opening_ms,
        site=race.site,
        ends_at=moment(race.ends_at_ms),
        closes_in_ms=race.ends_at_ms - now if phase is Phase.OPEN else 0,
        is_unsettled=plan.is_cup and is_over and bool(unended),
        invitation=race.invitation,
    )


def time_allowed_ms(race: Race | Row[*tuple[Any, ...]], began_at_ms: int, at_ms: int) -> int:
    """How long a run has had by then. Its limit stops it, and so does the close of a cup."""
    return min(min(at_ms, race.ends_at_ms or at_ms) - began_at_ms, plan_of(race).limit_ms)


def plan_of(race: Race | Row[*tuple[Any, ...]]) -> RacePlan:
    size = BoardSize(race.width, race.height, race.mines)
    return RacePlan(size, race.rounds, race.minutes, race.days)


def _entrant(session: Session, race: Race, player_id: int) -> Entrant | None:
    own = (Entrant.race_id == race.id, Entrant.player_id == player_id)
    return session.scalar(select(Entrant).where(*own))


def _unknown(code: str) -> InputError:
    return InputError("There is no race {code}. Check the code.", code=code)
