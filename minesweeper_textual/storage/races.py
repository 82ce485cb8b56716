"""Makes races, seats their players, and reads how they stand."""

import time
from collections import defaultdict
from typing import Any

from sqlalchemy import Row, bindparam, delete, exists, func, select
from sqlalchemy.orm import Session, aliased

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.codes import new_race_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.rules.races import (
    MOST_OPEN_RACES,
    Participation,
    Phase,
    RacePlan,
    RaceState,
)
from minesweeper_textual.rules.standings import Run
from minesweeper_textual.storage import players
from minesweeper_textual.storage.models import Entrant, Player, Race, RaceRound, RaceRun, Site
from minesweeper_textual.storage.visibility import is_shown

_MOST_LISTED = 8
_AS_ENTERED = aliased(Player)

# Every player's process asks for these about once a second, so they are built only once.
_RACE = select(Race.__table__, select(Site.url).limit(1).scalar_subquery().label("site")).where(
    Race.code == bindparam("code")
)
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
        *(RaceRun.time_ms, RaceRun.solved_bbbv, RaceRun.window),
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


def create(session: Session, player_id: int, plan: RacePlan, *, is_limited: bool) -> str:
    players.lock(session, player_id)
    own_and_open = select(func.count()).where(Race.maker_id == player_id, ~Race.is_finished)
    if is_limited and session.execute(own_and_open).scalar_one() >= MOST_OPEN_RACES:
        raise InputError("You have {most} races open. End one first.", most=MOST_OPEN_RACES)
    while session.scalar(select(Race.id).where(Race.code == (code := new_race_code()))):
        continue
    size, rounds, minutes = vars(plan.size), plan.rounds, plan.minutes
    session.add(Race(code=code, maker_id=player_id, **size, rounds=rounds, minutes=minutes))
    return code


def lock(session: Session, code: str) -> Race:
    """Make one race's changes take turns."""
    if race := session.scalar(select(Race).where(Race.code == code).with_for_update()):
        return race
    raise _unknown(code)


def lock_unfinished(session: Session, code: str) -> Race:
    if (race := lock(session, code)).is_finished:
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
    query = select(Race).where(~Race.is_finished, is_own | has_joined)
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
    query = select(Race.code).join(RaceRound).join(RaceRun)
    return session.scalar(query.where(*own, exists().where(*seated)).limit(1))


def announce_site(session: Session, url: str) -> None:
    session.execute(delete(Site))
    session.merge(Site(url=url))


def site(session: Session) -> str | None:
    return session.scalar(select(Site.url))


def state(session: Session, code: str) -> RaceState:
    session.flush()
    run = session.connection().execute
    if (race := run(_RACE, {"code": code}).first()) is None:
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
    bbbv = {each.id: each.bbbv for each in rounds}
    plan, live = plan_of(race), next((each for each in rounds if not each.has_ended), None)
    by_round = defaultdict(list)
    for round_id, player_id, result, time_ms, solved, _ in runs:
        if player_id in names and round_id in bbbv:
            outcome = Result(result) if result else None
            by_round[round_id].append(Run(player_id, outcome, time_ms, solved, bbbv[round_id]))
    started = (run.player_id for run in runs if live and run.round_id == live.id and run.window)
    live_runs = tuple(by_round[live.id]) if live else ()
    since_opening_ms = now_ms(session) - live.opens_at_ms if live else 0
    if live:
        phase = Phase.COUNTDOWN if since_opening_ms < 0 else Phase.RUNNING
    else:
        phase = Phase.FINISHED if race.is_finished else Phase.WAITING
    return RaceState(
        code=code,
        plan=plan,
        maker_id=race.maker_id,
        phase=phase,
        names=names,
        seats={each.player_id: Participation(each.seat) for each in entrants},
        ended_rounds=tuple(tuple(by_round[each.id]) for each in rounds if each.has_ended),
        live_runs=live_runs,
        started=frozenset(started),
        since_opening_ms=since_opening_ms,
        site=race.site,
    )


def plan_of(race: Race | Row[*tuple[Any, ...]]) -> RacePlan:
    return RacePlan(BoardSize(race.width, race.height, race.mines), race.rounds, race.minutes)


def _entrant(session: Session, race: Race, player_id: int) -> Entrant | None:
    own = (Entrant.race_id == race.id, Entrant.player_id == player_id)
    return session.scalar(select(Entrant).where(*own))


def _unknown(code: str) -> InputError:
    return InputError("There is no race {code}. Check the code.", code=code)
