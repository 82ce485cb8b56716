"""Unfinished games. One window holds each at a time, and only that window may play it."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.stored import (
    UnreadableRecordError,
    decode_record,
    encode_record,
    layout_key,
)
from minesweeper_textual.rules import copies
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage import players
from minesweeper_textual.storage.models import DeletedGame, SavedGame, StoredGame
from minesweeper_textual.storage.values import EndedGame, GameCopy, Hold, Holder

_SAVE_AGAIN = update(SavedGame).where(
    SavedGame.uid == bindparam("game"),
    SavedGame.holder == bindparam("window"),
    SavedGame.runner == bindparam("window"),
)


def save_again(session: Session, copy: GameCopy) -> bool:
    """The usual save, in one statement. False unless the last was this window's running clock."""
    found = {"game": copy.uid, "window": copy.window}
    new = {"data": encode_record(copy.record), "saved_at": datetime.now(UTC)}
    runner = {"runner": copy.window if copy.is_running else None}
    return session.connection().execute(_SAVE_AGAIN, found | new | runner).rowcount == 1


def save_game(session: Session, player_id: int, copy: GameCopy) -> Hold:
    players.lock(session, player_id)
    if (saved := _saved(session, player_id, copy)) is None:
        if has_ended(session, copy.uid):
            return Hold(Holder.NOBODY)
        saved = SavedGame(
            uid=copy.uid,
            player_id=player_id,
            leaderboard=Leaderboard.of(copy.record).key,
            layout_key=layout_key(copy.record),
            holder=copy.window,
            data=b"",
            began_at=datetime.now(UTC) - timedelta(milliseconds=copy.record.time_ms),
        )
        session.add(saved)
    is_holder, is_runner = saved.holder == copy.window, saved.runner == copy.window
    holder = Holder.THIS_WINDOW if is_holder else Holder.ANOTHER_WINDOW
    if (stored := _record_in(saved)) and not is_runner:
        is_stale = copies.goes_on_from(copy.record, stored)
        if is_stale or (not is_holder and copies.is_glimpse(stored, copy.record)):
            return Hold(holder)
    kept = copies.reconciled(stored, copy.record, is_same_run=is_runner) if stored else copy.record
    saved.data, saved.saved_at = encode_record(kept), datetime.now(UTC)
    # A window that has yet to hear of a fork is not the runner, or it could save over the mark.
    saved.runner = copy.window if copy.is_running and kept is copy.record else None
    return Hold(holder, has_forked=kept is not copy.record)


def claim(session: Session, player_id: int, copy: GameCopy, *, may_wait: bool) -> Hold:
    """Take a game over. If its clock runs in another window, ask again once that has let go."""
    players.lock(session, player_id)
    if has_ended(session, copy.uid):
        return Hold(Holder.NOBODY)
    if (saved := _saved(session, player_id, copy)) is None:
        return Hold(Holder.THIS_WINDOW)
    saved.holder = copy.window
    if saved.runner not in (None, copy.window):
        if may_wait:
            return Hold(Holder.ANOTHER_WINDOW)
        saved.runner = None
    return Hold(Holder.THIS_WINDOW, (saved.uid, saved.data))


def close(session: Session, ended: EndedGame) -> Record:
    """Remove an ended game's save. Returns its record, as practice if the two had parted ways."""
    if (saved := session.scalar(select(SavedGame).where(SavedGame.uid == ended.uid))) is None:
        return ended.record
    stored, is_same_run = _record_in(saved), saved.runner == ended.window
    session.delete(saved)
    if stored is None or ended.statistics.result is not Result.WON:
        return ended.record
    return copies.reconciled(stored, ended.record, is_same_run=is_same_run)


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


def _record_in(saved: SavedGame) -> Record | None:
    """None if it is new or damaged, in which case any copy may replace it."""
    with suppress(UnreadableRecordError):
        return decode_record(saved.data, is_checked=False)
    return None
