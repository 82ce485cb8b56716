"""Queries on past games."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Float, cast, func, select, update
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.progress import Outcome
from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_record
from minesweeper_textual.names import name_key
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import COMPETITIVE, Leaderboard
from minesweeper_textual.rules.schedule import GRACE_MINUTES
from minesweeper_textual.storage import daily
from minesweeper_textual.storage.entries import (
    EntryQuery,
    by_id,
    fetch_entries,
    ids_of,
    select_entries,
)
from minesweeper_textual.storage.models import GameRecord, Player, StoredGame
from minesweeper_textual.storage.values import HOST, Listing, Order, PastGame

_LARGEST_ID = 2**31 - 1
_EVERY_GAME = Listing()
_ORDERS: dict[Order, tuple[ColumnElement[Any], ...]] = {
    Order.DATE: (),
    Order.TIME: (StoredGame.result != Result.WON, StoredGame.time_ms.asc()),
    Order.RATE: (StoredGame.result != Result.WON, StoredGame.bbbv_per_second.desc()),
}
_IS_IMPORTED = StoredGame.origin == Origin.IMPORT
# A win by the first click alone has no time to compare.
_IS_TIMED_WIN = StoredGame.ranked | (
    _IS_IMPORTED & (StoredGame.result == Result.WON) & (StoredGame.time_ms > 0)
)


def ended_games(
    session: Session,
    player_id: int | None,
    limit: int,
    offset: int = 0,
    listing: Listing = _EVERY_GAME,
) -> list[Entry]:
    """With no player, everyone's, as the host sees them."""
    return fetch_entries(session, _listed(player_id, listing).limit(limit).offset(offset))


def ended_ids(session: Session, player_id: int | None, listing: Listing, limit: int) -> list[int]:
    return ids_of(session, _listed(player_id, listing).limit(limit))


def _listed(player_id: int | None, listing: Listing) -> EntryQuery:
    equal = {"player_id": player_id, "mode": listing.mode, "result": listing.result}
    equal |= vars(listing.size) if listing.size else {}
    wanted = [
        getattr(StoredGame, name) == value for name, value in equal.items() if value is not None
    ]
    wanted += [StoredGame.origin.in_(listing.origins)] if listing.origins else []
    wanted += [StoredGame.result != Result.ABANDONED] if listing.hides_abandoned else []
    order = (*_ORDERS[listing.order], StoredGame.ended_at.desc(), StoredGame.id.desc())
    return select_entries(player_id).where(*wanted).order_by(*order)


def past_game(session: Session, viewer_id: int, game_id: int, now: datetime) -> PastGame:
    """A game with its record, unless its player is hidden or it would spoil a daily board."""
    query = select_entries(viewer_id).where(StoredGame.id == game_id)
    if not (0 < game_id <= _LARGEST_ID and ids_of(session, query)):
        raise InputError("There is no game {id}.", id=game_id)
    stored, entries = session.get(GameRecord, game_id), fetch_entries(session, query)
    try:
        record = decode_record(stored.data if stored and entries else b"")
    except UnreadableRecordError as error:
        raise UnreadableRecordError(
            "Game {id} cannot be opened. {cause}", id=game_id, cause=error
        ) from None
    if daily.would_spoil(session, viewer_id, record, now):
        raise InputError(
            "Replays of this daily board open once your own attempt has ended, or {count} minutes"
            " after its day ends.",
            count=GRACE_MINUTES,
        )
    return PastGame(entries[0], record, session.get_one(StoredGame, game_id).uid)


def listed_win(session: Session, game_id: int) -> Entry | None:
    """The game, if a leaderboard shows it."""
    query = select_entries().where(StoredGame.id == game_id, StoredGame.ranked)
    return next(iter(fetch_entries(session, query)), None) if game_id <= _LARGEST_ID else None


def id_of(session: Session, uid: str) -> int | None:
    return session.scalar(select(StoredGame.id).where(StoredGame.uid == uid))


def uid_of(session: Session, game_id: int) -> str | None:
    return session.scalar(select(StoredGame.uid).where(StoredGame.id == game_id))


def own_entries(session: Session, player_id: int, ids: Sequence[int]) -> list[Entry]:
    """Refuses them all if any is not this player's."""
    found = by_id(session, HOST, [each for each in ids if 0 < each <= _LARGEST_ID])
    for game_id in ids:
        if game_id not in found:
            raise InputError("There is no game {id}.", id=game_id)
        if found[game_id].player_id != player_id:
            raise InputError("You can delete only your own games.")
    return list(found.values())


def imported_names(session: Session, player_id: int) -> list[str]:
    names = select(StoredGame.imported_name).distinct().where(StoredGame.player_id == player_id)
    return sorted(filter(None, session.scalars(names)))


def disown_imports(session: Session, player_id: int, keys: Collection[str]) -> None:
    names = [each for each in imported_names(session, player_id) if name_key(each) in keys]
    theirs = (StoredGame.player_id == player_id, StoredGame.imported_name.in_(names))
    session.execute(update(StoredGame).where(*theirs).values(is_claimed=False))


def played_by(session: Session, player_id: int) -> ColumnElement[bool]:
    """Of their imports, those under their own name, a name that they have claimed, or none."""
    player = session.get(Player, player_id)
    names = [player.name, *player.claimed_names] if player else []
    keys = {name_key(str(each)) for each in names if each}
    own = [each for each in imported_names(session, player_id) if name_key(each) in keys]
    return (StoredGame.player_id == player_id) & (
        StoredGame.imported_name.is_(None)
        | StoredGame.imported_name.in_(own)
        | StoredGame.is_claimed
    )


def recent_records(session: Session, player_id: int, limit: int) -> list[bytes]:
    return list(
        session.scalars(
            select(GameRecord.data)
            .join(StoredGame)
            .where(played_by(session, player_id))
            .order_by(StoredGame.ended_at.desc())
            .limit(limit)
        )
    )


def fastest_id(session: Session, player_id: int, leaderboards: Sequence[Leaderboard]) -> int | None:
    """Of a player's ranked and imported wins."""
    keys = [each.key for each in leaderboards]
    query = select(StoredGame.id).where(played_by(session, player_id), _IS_TIMED_WIN)
    query = query.where(StoredGame.leaderboard.in_(keys))
    return session.scalar(query.order_by(StoredGame.time_ms).limit(1))


def recent_wins(session: Session, player_id: int, limit: int) -> list[Entry]:
    query = select_entries().where(StoredGame.player_id == player_id, StoredGame.ranked)
    return fetch_entries(session, query.order_by(StoredGame.ended_at.desc()).limit(limit))


def outcomes(session: Session, player_id: int, leaderboard: Leaderboard) -> list[Outcome]:
    """On a leaderboard, or on all daily boards: oldest first, with imports but without practice."""
    is_wanted = StoredGame.leaderboard == leaderboard.key
    if leaderboard.day:
        is_wanted = StoredGame.leaderboard > daily.FIRST_KEY
    rows = session.execute(
        select(
            StoredGame.id,
            StoredGame.ended_at,
            StoredGame.result,
            _IS_TIMED_WIN,
            StoredGame.time_ms,
            StoredGame.bbbv_per_second,
            StoredGame.loss_verdict,
            cast(StoredGame.solved_bbbv, Float) / func.nullif(StoredGame.clicks, 0),
            _IS_IMPORTED,
            StoredGame.is_poor_guess,
        )
        .where(played_by(session, player_id), is_wanted)
        .where(StoredGame.origin.in_([*COMPETITIVE, Origin.IMPORT]), ~StoredGame.assisted)
        .order_by(StoredGame.ended_at, StoredGame.id)
    )
    return list(map(Outcome._make, rows))
