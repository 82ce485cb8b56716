"""Unfinished games, and what a save reveals about the same game in another window."""

from datetime import UTC, datetime
from hashlib import blake2s

from sqlalchemy import select
from sqlalchemy.orm import Session

from minesweeper_textual.engine.moves import NO_CELL
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.stored import encode_record
from minesweeper_textual.storage import players
from minesweeper_textual.storage.entries import Leaderboard
from minesweeper_textual.storage.models import DeletedGame, Game, SavedGame


def has_ended(session: Session, uid: str) -> bool:
    recorded = session.scalar(select(Game.id).where(Game.uid == uid))
    return recorded is not None or session.get(DeletedGame, uid) is not None


def save_game(session: Session, player_id: int, uid: str, record: Record) -> bool:
    """False if the game has ended in another window. A copy that is behind changes nothing."""
    players.lock(session, player_id)
    saved, plays = _saved(session, uid), _plays(record)
    if saved is None:
        if has_ended(session, uid):
            return False
        attempts = _other_daily_attempts(session, player_id, uid, record)
        for attempt in attempts:
            attempt.helped = True
        key = Leaderboard.of(record).key
        saved = SavedGame(uid=uid, player_id=player_id, leaderboard=key, helped=bool(attempts))
        session.add(saved)
    elif (len(plays), record.time_ms) < (saved.play_count, saved.time_ms):
        saved.helped |= record.assisted
        return True
    elif not _continues(saved, plays):
        saved.helped = True
    saved.helped |= record.assisted
    saved.play_count, saved.fingerprint = len(plays), _fingerprint(plays)
    saved.time_ms, saved.data = record.time_ms, encode_record(record)
    saved.saved_at = datetime.now(UTC)
    return True


def helped_elsewhere(session: Session, player_id: int, uid: str, record: Record) -> bool:
    """Whether another window took help on this board, or played it differently."""
    saved = _saved(session, uid)
    if saved and (saved.helped or not _continues(saved, _plays(record))):
        return True
    return bool(_other_daily_attempts(session, player_id, uid, record))


def further_on(session: Session, uid: str, record: Record) -> bytes | None:
    """The stored record, if another window has taken the game further than this copy."""
    saved = _saved(session, uid)
    return saved.data if saved and saved.play_count > len(_plays(record)) else None


def saved_games(session: Session, player_id: int) -> list[tuple[str, bytes]]:
    """Each game's uid and stored record, oldest first."""
    query = select(SavedGame.uid, SavedGame.data).where(SavedGame.player_id == player_id)
    return [(uid, data) for uid, data in session.execute(query.order_by(SavedGame.saved_at))]


def _saved(session: Session, uid: str) -> SavedGame | None:
    return session.scalar(select(SavedGame).where(SavedGame.uid == uid))


def _other_daily_attempts(
    session: Session, player_id: int, uid: str, record: Record
) -> list[SavedGame]:
    if record.origin is not Origin.DAILY:
        return []
    same_day = SavedGame.leaderboard == Leaderboard.of(record).key
    query = select(SavedGame).where(
        SavedGame.player_id == player_id, same_day, SavedGame.uid != uid
    )
    return list(session.scalars(query))


def _plays(record: Record) -> list[str]:
    """The moves on cells. Two windows may pause differently and still hold the same game."""
    return [f"{move.action}{move.cell}" for move in record.moves if move.cell != NO_CELL]


def _continues(saved: SavedGame, plays: list[str]) -> bool:
    return _fingerprint(plays[: saved.play_count]) == saved.fingerprint


def _fingerprint(plays: list[str]) -> str:
    return blake2s("".join(plays).encode(), digest_size=8).hexdigest()
