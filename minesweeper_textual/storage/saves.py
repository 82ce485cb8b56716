"""Unfinished games. One window holds each at a time, and only that window may play it."""

from datetime import UTC, datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.stored import encode_record, layout_key
from minesweeper_textual.storage import players
from minesweeper_textual.storage.models import DeletedGame, SavedGame, StoredGame
from minesweeper_textual.storage.values import Claim, GameCopy, Holder, Leaderboard


def save_game(session: Session, player_id: int, copy: GameCopy, *, is_running: bool) -> Holder:
    """A window that has lost the game with its clock running may still hand in one last copy."""
    players.lock(session, player_id)
    if (saved := _saved(session, player_id, copy)) is None:
        if has_ended(session, copy.uid):
            return Holder.NOBODY
        saved = SavedGame(
            uid=copy.uid,
            player_id=player_id,
            leaderboard=Leaderboard.of(copy.record).key,
            layout_key=layout_key(copy.record),
            holder=copy.window,
        )
        session.add(saved)
    is_holder = saved.holder == copy.window
    if is_holder or saved.runner == copy.window:
        saved.data, saved.saved_at = encode_record(copy.record), datetime.now(UTC)
        saved.runner = copy.window if is_running and is_holder else None
    return Holder.THIS_WINDOW if is_holder else Holder.ANOTHER_WINDOW


def claim(session: Session, player_id: int, copy: GameCopy, *, may_wait: bool) -> Claim:
    """Take a game over. If its clock runs in another window, ask again once that has let go."""
    players.lock(session, player_id)
    if has_ended(session, copy.uid):
        return Claim(Holder.NOBODY)
    if saved := _saved(session, player_id, copy):
        saved.holder = copy.window
        if may_wait and saved.runner not in (None, copy.window):
            return Claim(Holder.ANOTHER_WINDOW)
        saved.runner = None
    return Claim(Holder.THIS_WINDOW, (saved.uid, saved.data) if saved else None)


def holder_of(session: Session, window: str, uid: str) -> Holder:
    row = session.execute(select(SavedGame.holder).where(SavedGame.uid == uid)).first()
    if row is None:
        return Holder.NOBODY if has_ended(session, uid) else Holder.THIS_WINDOW
    return Holder.THIS_WINDOW if row.holder in (None, window) else Holder.ANOTHER_WINDOW


def has_ended(session: Session, uid: str) -> bool:
    recorded = session.scalar(select(StoredGame.id).where(StoredGame.uid == uid))
    return recorded is not None or session.get(DeletedGame, uid) is not None


def _saved(session: Session, player_id: int, copy: GameCopy) -> SavedGame | None:
    """A day has one attempt, so two windows that each begin it hold the same game."""
    saved = session.scalar(select(SavedGame).where(SavedGame.uid == copy.uid))
    if saved or copy.record.origin is not Origin.DAILY:
        return saved
    same_day = SavedGame.leaderboard == Leaderboard.of(copy.record).key
    return session.scalar(select(SavedGame).where(SavedGame.player_id == player_id, same_day))
