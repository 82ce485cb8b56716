"""Unfinished games."""

from datetime import UTC, datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.stored import encode_record
from minesweeper_textual.storage import players
from minesweeper_textual.storage.entries import Leaderboard
from minesweeper_textual.storage.models import SavedGame
from minesweeper_textual.storage.results import has_ended


def save_game(session: Session, player_id: int, uid: str, record: Record) -> bool:
    """False if the game has ended in another window. A copy with fewer moves changes nothing."""
    players.lock(session, player_id)
    saved = session.scalar(select(SavedGame).where(SavedGame.uid == uid))
    if saved is None:
        if has_ended(session, uid):
            return False
        key = Leaderboard.of(record).key
        saved = SavedGame(uid=uid, player_id=player_id, leaderboard=key, move_count=0)
        session.add(saved)
    saved.assisted = bool(saved.assisted) or record.assisted
    if len(record.moves) >= saved.move_count:
        saved.move_count = len(record.moves)
        saved.data = encode_record(record)
        saved.saved_at = datetime.now(UTC)
    return True


def saved_games(session: Session, player_id: int) -> list[tuple[str, bytes]]:
    """Each game's uid and stored record, oldest first."""
    query = select(SavedGame.uid, SavedGame.data).where(SavedGame.player_id == player_id)
    return [(uid, data) for uid, data in session.execute(query.order_by(SavedGame.saved_at))]
