"""The daily boards: who won which, and that a layout is new to whoever ranks on it."""

from datetime import date

from sqlalchemy import select, true
from sqlalchemy.orm import Session

from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.stored import layout_key
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.rivals import Best
from minesweeper_textual.rules.seasons import DailyStreak, Month, SeasonRow, season_of
from minesweeper_textual.solver.generator import DAILY_SIZE, daily_record
from minesweeper_textual.storage.models import DeletedGame, Player, SavedGame, StoredGame, Tally

FIRST_KEY = "daily"
"""Every daily leaderboard's key sorts after this, and every other before it."""


def streak(session: Session, player_id: int, today: date) -> DailyStreak:
    won = select(StoredGame.day).where(
        StoredGame.player_id == player_id, StoredGame.leaderboard > FIRST_KEY, StoredGame.ranked
    )
    return DailyStreak.of(list(filter(None, session.scalars(won))), today)


def attempts(session: Session, player_id: int, month: Month) -> dict[date, int | None]:
    """The days that a player tried, each with the id of the game unless that was deleted."""
    keys = {Leaderboard.daily(day).key: day for day in month.days}
    tried = select(Tally.leaderboard).where(
        Tally.player_id == player_id, Tally.leaderboard.in_(keys)
    )
    games = select(StoredGame.leaderboard, StoredGame.id).where(
        StoredGame.player_id == player_id, StoredGame.leaderboard.in_(keys)
    )
    ids = dict(session.execute(games).all())
    return {keys[key]: ids.get(key) for key in session.scalars(tried)}


def season(session: Session, month: Month) -> list[SeasonRow]:
    days = {Leaderboard.daily(day).key: day for day in month.days}
    order = (StoredGame.leaderboard, StoredGame.time_ms, StoredGame.ended_at, StoredGame.id)
    wins = select(*order, Player.id, Player.name).join(Player).order_by(*order)
    wins = wins.where(
        StoredGame.leaderboard.in_(days), StoredGame.ranked == true(), ~Player.is_hidden
    )
    return season_of((days[win[0]], Best._make(win[1:])) for win in session.execute(wins))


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
            select(table.uid)
            .where(table.player_id == player_id, table.layout_key == key, table.uid != uid)
            .limit(1)
        )
        for table in (StoredGame, SavedGame, DeletedGame)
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
