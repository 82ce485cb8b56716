"""Queries on past games."""

from datetime import date

from sqlalchemy import Float, cast, func, select, true
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.progress import Outcome
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.record import COMPETITIVE, Origin
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_record
from minesweeper_textual.storage import daily
from minesweeper_textual.storage.entries import fetch_entries, select_entries
from minesweeper_textual.storage.models import GameRecord, StoredGame
from minesweeper_textual.storage.values import Entry, Leaderboard, PastGame

_LARGEST_ID = 2**31 - 1


def ended_games(
    session: Session, player_id: int | None, limit: int, offset: int = 0
) -> list[Entry]:
    """Newest first; everyone's if no player is given."""
    query = select_entries().order_by(StoredGame.ended_at.desc(), StoredGame.id.desc())
    if player_id is not None:
        query = query.where(StoredGame.player_id == player_id)
    return fetch_entries(session, query.limit(limit).offset(offset))


def past_game(session: Session, viewer_id: int, game_id: int, today: date) -> PastGame:
    """A game with its record, unless that would spoil the viewer's daily attempt."""
    game = session.get(StoredGame, game_id) if 0 < game_id <= _LARGEST_ID else None
    if game is None:
        raise InputError("There is no game {id}.", id=game_id)
    stored = session.get(GameRecord, game_id)
    try:
        record = decode_record(stored.data if stored else b"")
    except UnreadableRecordError as error:
        raise UnreadableRecordError(
            "Game {id} cannot be opened. {cause}", id=game_id, cause=error
        ) from None
    if daily.would_spoil(session, viewer_id, record, today):
        raise InputError("Replays of this daily board open once your own attempt has ended.")
    return PastGame(
        fetch_entries(session, select_entries().where(StoredGame.id == game_id))[0], record
    )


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
    """Of a player's ranked wins on a size, in any mode."""
    keys = [Leaderboard(size, mode).key for mode in Mode]
    query = select(GameRecord.data).join(StoredGame).where(StoredGame.player_id == player_id)
    query = query.where(StoredGame.leaderboard.in_(keys), StoredGame.ranked == true())
    return session.scalar(query.order_by(StoredGame.time_ms).limit(1))


def outcomes(session: Session, player_id: int, leaderboard: Leaderboard) -> list[Outcome]:
    """A player's games on a leaderboard, or on all daily boards, oldest first, without practice."""
    is_wanted = StoredGame.leaderboard == leaderboard.key
    if leaderboard.day:
        is_wanted = StoredGame.origin == Origin.DAILY
    rows = session.execute(
        select(
            StoredGame.result,
            StoredGame.ranked,
            StoredGame.time_ms,
            StoredGame.bbbv_per_second,
            StoredGame.loss_verdict,
            cast(StoredGame.solved_bbbv, Float) / func.nullif(StoredGame.clicks, 0),
        )
        .where(StoredGame.player_id == player_id, is_wanted)
        .where(StoredGame.origin.in_(COMPETITIVE), ~StoredGame.assisted)
        .order_by(StoredGame.id)
    )
    return list(map(Outcome._make, rows))
