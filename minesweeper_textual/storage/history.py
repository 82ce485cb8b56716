"""Queries on past games."""

from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Float, cast, func, select
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.progress import Outcome
from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_record
from minesweeper_textual.rules.ranking import COMPETITIVE, Leaderboard
from minesweeper_textual.storage import daily
from minesweeper_textual.storage.entries import EntryQuery, fetch_entries, ids_of, select_entries
from minesweeper_textual.storage.models import GameRecord, StoredGame
from minesweeper_textual.storage.values import Entry, Listing, Order, PastGame

_LARGEST_ID = 2**31 - 1
_EVERY_GAME = Listing()
_ORDERS: dict[Order, tuple[ColumnElement[Any], ...]] = {
    Order.DATE: (),
    Order.TIME: (StoredGame.result != Result.WON, StoredGame.time_ms.asc()),
    Order.RATE: (StoredGame.bbbv_per_second.desc(),),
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
    """Everyone's if no player is given."""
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
    order = (*_ORDERS[listing.order], StoredGame.ended_at.desc(), StoredGame.id.desc())
    return select_entries().where(*wanted).order_by(*order)


def past_game(session: Session, viewer_id: int, game_id: int, today: date) -> PastGame:
    """A game with its record, unless that would spoil the viewer's daily attempt."""
    is_wanted = StoredGame.id == game_id
    if not (0 < game_id <= _LARGEST_ID and session.scalar(select(StoredGame.id).where(is_wanted))):
        raise InputError("There is no game {id}.", id=game_id)
    stored = session.get(GameRecord, game_id)
    entries = fetch_entries(session, select_entries().where(is_wanted))
    try:
        record = decode_record(stored.data if stored and entries else b"")
    except UnreadableRecordError as error:
        raise UnreadableRecordError(
            "Game {id} cannot be opened. {cause}", id=game_id, cause=error
        ) from None
    if daily.would_spoil(session, viewer_id, record, today):
        raise InputError("Replays of this daily board open once your own attempt has ended.")
    return PastGame(entries[0], record)


def recent_records(session: Session, player_id: int, limit: int) -> list[bytes]:
    return list(
        session.scalars(
            select(GameRecord.data)
            .join(StoredGame)
            .where(StoredGame.player_id == player_id)
            .order_by(StoredGame.ended_at.desc())
            .limit(limit)
        )
    )


def fastest_record(session: Session, player_id: int, size: BoardSize) -> bytes | None:
    """Of a player's ranked and imported wins on a size, in any mode."""
    keys = [Leaderboard(size, mode).key for mode in Mode]
    query = select(GameRecord.data).join(StoredGame).where(StoredGame.player_id == player_id)
    query = query.where(StoredGame.leaderboard.in_(keys), _IS_TIMED_WIN)
    return session.scalar(query.order_by(StoredGame.time_ms).limit(1))


def outcomes(session: Session, player_id: int, leaderboard: Leaderboard) -> list[Outcome]:
    """On a leaderboard, or on all daily boards: oldest first, with imports but without practice."""
    is_wanted = StoredGame.leaderboard == leaderboard.key
    if leaderboard.day:
        is_wanted = StoredGame.origin == Origin.DAILY
    rows = session.execute(
        select(
            StoredGame.result,
            _IS_TIMED_WIN,
            StoredGame.time_ms,
            StoredGame.bbbv_per_second,
            StoredGame.loss_verdict,
            cast(StoredGame.solved_bbbv, Float) / func.nullif(StoredGame.clicks, 0),
            _IS_IMPORTED,
        )
        .where(StoredGame.player_id == player_id, is_wanted)
        .where(StoredGame.origin.in_([*COMPETITIVE, Origin.IMPORT]), ~StoredGame.assisted)
        .order_by(StoredGame.ended_at, StoredGame.id)
    )
    return list(map(Outcome._make, rows))
