"""Keeps the daily board fair: its layout must be new to whoever ranks on it."""

from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import Session

from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.stored import layout_key
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.solver.generator import DAILY_SIZE, daily_record
from minesweeper_textual.storage.models import SavedGame, StoredGame, Tally


def is_repeat(session: Session, player_id: int, uid: str, record: Record) -> bool:
    """Whether the player has had this daily attempt's layout in any game but ``uid``."""
    if record.origin is not Origin.DAILY:
        return False
    # The tally outlasts a deleted win.
    if session.get(Tally, (player_id, Leaderboard.of(record).key)):
        return True
    key = layout_key(record)
    return any(
        session.scalar(
            select(table.id)
            .where(table.player_id == player_id, table.layout_key == key, table.uid != uid)
            .limit(1)
        )
        for table in (StoredGame, SavedGame)
    )


def would_spoil(session: Session, viewer_id: int, record: Record, today: date) -> bool:
    """Whether a game shows the mines of a daily board on which the viewer could still rank."""
    if record.size != DAILY_SIZE and not record.day:
        return False
    attempts = {today: ""} | _unfinished_attempts(session, viewer_id)
    if record.day and record.day > today:  # another machine's clock is ahead
        attempts[record.day] = ""
    return any(
        (day == record.day or attempt.layout == record.layout)
        and not is_repeat(session, viewer_id, uid, attempt)
        for day, uid in attempts.items()
        if (attempt := daily_record(day))
    )


def _unfinished_attempts(session: Session, player_id: int) -> dict[date, str]:
    query = select(SavedGame.leaderboard, SavedGame.uid).where(SavedGame.player_id == player_id)
    days = ((Leaderboard.from_key(key).day, uid) for key, uid in session.execute(query))
    return {day: uid for day, uid in days if day}
