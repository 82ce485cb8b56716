"""Unfinished games. One window holds each at a time, and only that window may play it."""

from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, auto

from sqlalchemy import select
from sqlalchemy.orm import Session

from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.stored import encode_record, layout_key
from minesweeper_textual.storage import daily, players
from minesweeper_textual.storage.entries import Leaderboard
from minesweeper_textual.storage.models import DeletedGame, Game, SavedGame


class Holder(Enum):
    THIS_WINDOW = auto()
    ANOTHER_WINDOW = auto()
    NOBODY = auto()  # the game has ended


@dataclass(frozen=True)
class GameCopy:
    """One window's copy of a game."""

    window: str
    uid: str
    record: Record


@dataclass(frozen=True)
class Claim:
    """What a window found when it asked for a game."""

    holder: Holder
    saved: tuple[str, bytes] | None = None
    """The uid and record to go on from, if they came from another window."""
    is_repeat: bool = False
    """Whether it is a daily attempt on a layout that the player has met in another game."""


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
    is_repeat = daily.is_repeat(session, player_id, saved.uid if saved else copy.uid, copy.record)
    return Claim(Holder.THIS_WINDOW, (saved.uid, saved.data) if saved else None, is_repeat)


def holder_of(session: Session, window: str, uid: str) -> Holder:
    row = session.execute(select(SavedGame.holder).where(SavedGame.uid == uid)).first()
    if row is None:
        return Holder.NOBODY if has_ended(session, uid) else Holder.THIS_WINDOW
    return Holder.THIS_WINDOW if row.holder in (None, window) else Holder.ANOTHER_WINDOW


def has_ended(session: Session, uid: str) -> bool:
    recorded = session.scalar(select(Game.id).where(Game.uid == uid))
    return recorded is not None or session.get(DeletedGame, uid) is not None


def saved_games(session: Session, player_id: int) -> list[tuple[str, bytes]]:
    """Each game's uid and stored record, oldest first."""
    query = select(SavedGame.uid, SavedGame.data).where(SavedGame.player_id == player_id)
    return [(uid, data) for uid, data in session.execute(query.order_by(SavedGame.saved_at))]


def _saved(session: Session, player_id: int, copy: GameCopy) -> SavedGame | None:
    """A day has one attempt, so two windows that each begin it hold the same game."""
    saved = session.scalar(select(SavedGame).where(SavedGame.uid == copy.uid))
    if saved or copy.record.origin is not Origin.DAILY:
        return saved
    same_day = SavedGame.leaderboard == Leaderboard.of(copy.record).key
    return session.scalar(select(SavedGame).where(SavedGame.player_id == player_id, same_day))
