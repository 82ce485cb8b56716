"""Lists races and cups, newest first."""

from datetime import datetime

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from minesweeper_textual.rules.races import ListedRace, Participation, Stage
from minesweeper_textual.storage import races
from minesweeper_textual.storage.models import Entrant, Player, Race, RaceRound
from minesweeper_textual.storage.visibility import is_shown

_LIST = select(
    Race.__table__,
    select(Player.name)
    .where(Player.id == Race.maker_id, ~Player.is_hidden)
    .scalar_subquery()
    .label("maker"),
    select(func.count())
    .where(Entrant.race_id == Race.id, Entrant.seat != Participation.REMOVED)
    .where(is_shown(Entrant.player_id))
    .scalar_subquery()
    .label("entrants"),
    exists().where(RaceRound.race_id == Race.id).label("has_rounds"),
).order_by(Race.id.desc())


def listed(
    session: Session, limit: int | None, *, only_open: bool, finished_since: datetime | None
) -> list[ListedRace]:
    """Winners are worked out from the runs, since hiding a player can change who won."""
    query, now_ms = _LIST.limit(limit), races.now_ms(session)
    if only_open:
        query = query.where(races.is_unfinished(now_ms))
    if finished_since:
        since_ms = round(1000 * finished_since.timestamp())
        query = query.where(~races.is_unfinished(now_ms), Race.ends_at_ms >= since_ms)
    found = []
    for race in session.execute(query).all():
        plan, is_over = races.plan_of(race), races.has_finished(race, now_ms)
        stage = Stage.RUNNING if race.has_rounds and not plan.is_cup else Stage.OPEN
        found.append(
            ListedRace(
                id=race.id,
                code=race.code,
                plan=plan,
                stage=Stage.FINISHED if is_over else stage,
                maker=race.maker,
                entrants=race.entrants,
                made_at=races.moment(race.made_at_ms),
                ends_at=races.moment(race.ends_at_ms),
                winners=races.state(session, race.code).winners if is_over else (),
            )
        )
    return found
