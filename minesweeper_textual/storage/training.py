"""What a player's profile is made from. Each query reads only the latest rows of an index."""

import json
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.pattern_use import PatternUse
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.rules.training import RECENT_ANSWERS, Attempt
from minesweeper_textual.storage import history
from minesweeper_textual.storage.models import GameRecord, LessonAnswer, StoredGame

_LATEST = (
    select(LessonAnswer.answered_at, LessonAnswer.is_right, LessonAnswer.time_ms)
    .filter_by(player_id=bindparam("player_id"), lesson=bindparam("lesson"))
    .order_by(LessonAnswer.id.desc())
    .limit(RECENT_ANSWERS)
)


class RecentGame(NamedTuple):
    id: int
    ended_at: datetime
    uses: dict[Pattern, PatternUse] | None
    """None until the game has been studied."""


def recent_answers(session: Session, player_id: int) -> dict[Pattern, list[Attempt]]:
    """Oldest first."""
    return {
        pattern: [
            Attempt(*row)
            for row in session.execute(_LATEST, {"player_id": player_id, "lesson": pattern})
        ][::-1]
        for pattern in Pattern
    }


def recent_games(session: Session, player_id: int, limit: int) -> list[RecentGame]:
    """Newest first."""
    query = select(StoredGame.id, StoredGame.ended_at, GameRecord.patterns).join(GameRecord)
    query = query.where(history.played_by(session, player_id)).order_by(StoredGame.ended_at.desc())
    return [
        RecentGame(game_id, ended_at, None if text is None else _uses_in(text))
        for game_id, ended_at, text in session.execute(query.limit(limit))
    ]


def record_data(session: Session, game_id: int) -> bytes:
    return session.scalar(select(GameRecord.data).filter_by(game_id=game_id)) or b""


def keep_uses(session: Session, game_id: int, uses: dict[Pattern, PatternUse]) -> None:
    session.execute(update(GameRecord).filter_by(game_id=game_id).values(patterns=json.dumps(uses)))


def _uses_in(text: str) -> dict[Pattern, PatternUse]:
    return {Pattern(name): PatternUse(*use) for name, use in json.loads(text).items()}
