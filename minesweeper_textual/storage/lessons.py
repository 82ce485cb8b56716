"""A player's answers in the course."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from minesweeper_textual.storage.models import LessonAnswer
from minesweeper_textual.storage.values import Answer


def add_answer(session: Session, player_id: int, answer: Answer) -> None:
    if not session.scalar(select(LessonAnswer.id).where(LessonAnswer.uid == answer.uid)):
        session.add(LessonAnswer(player_id=player_id, **vars(answer)))


def answers(session: Session, player_id: int) -> list[Answer]:
    """Oldest first."""
    query = select(LessonAnswer.lesson, LessonAnswer.is_right, LessonAnswer.time_ms)
    query = query.where(LessonAnswer.player_id == player_id).order_by(LessonAnswer.id)
    return [Answer(*row) for row in session.execute(query)]
