"""Queries for a club's news. Their cost follows the number of players, and not of games."""

from datetime import date, datetime

from sqlalchemy import select, true
from sqlalchemy.orm import Session

from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.rules.news import DailyWinner, NewBest
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage import daily, rankings
from minesweeper_textual.storage.models import StoredGame


def new_bests(session: Session, since: datetime, limit: int) -> list[NewBest]:
    """On the three levels, newest first. If there are too many, records are kept first."""
    found = []
    for board in (Leaderboard(size, mode) for size in LEVELS.values() for mode in Mode):
        bests = rankings.bests(session, board)
        found += [
            NewBest(board, best, None, is_record=len(bests) > 1 and best is bests[0])
            for best in bests
            if best.ended_at >= since
        ]
    found.sort(key=lambda each: (each.is_record, each.best.ended_at), reverse=True)
    kept = (each._replace(earlier_ms=_best_before(session, each)) for each in found[:limit])
    return sorted(kept, key=lambda each: each.best.ended_at, reverse=True)


def _best_before(session: Session, new: NewBest) -> int | None:
    earlier = select(StoredGame.time_ms).where(
        StoredGame.player_id == new.best.player_id,
        StoredGame.leaderboard == new.leaderboard.key,
        StoredGame.ranked == true(),
        StoredGame.ended_at < new.best.ended_at,
    )
    return session.scalar(earlier.order_by(StoredGame.time_ms).limit(1))


def daily_winners(session: Session, days: list[date]) -> list[DailyWinner]:
    """For those of the days that anyone won."""
    by_day = daily.ranked_wins(session, days)
    return [DailyWinner(day, wins[0], len(wins)) for day, wins in by_day.items()]
