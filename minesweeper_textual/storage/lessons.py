"""A player's answers, and the lessons that they have learnt."""

from datetime import datetime

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from minesweeper_textual.rules.recall import Memory, first_memory
from minesweeper_textual.rules.training import RIGHT_IN_A_ROW
from minesweeper_textual.storage.models import LearntLesson, LessonAnswer
from minesweeper_textual.storage.values import Answer


def add_answer(
    session: Session, player_id: int, answer: Answer, *, is_from_sprint: bool = False
) -> None:
    if session.scalar(select(LessonAnswer.id).where(LessonAnswer.uid == answer.uid)):
        return
    session.add(LessonAnswer(player_id=player_id, is_from_sprint=is_from_sprint, **vars(answer)))
    session.flush()
    if learnt := session.get(LearntLesson, (player_id, answer.lesson)):
        before = Memory(*(getattr(learnt, name) for name in Memory._fields))
        memory = before.after(is_right=answer.is_right, moment=answer.answered_at)
        session.merge(LearntLesson(player_id=player_id, lesson=answer.lesson, **memory._asdict()))
    elif answer.is_right and not is_from_sprint:
        latest = _in_lessons(player_id).where(LessonAnswer.lesson == answer.lesson)
        latest = latest.order_by(LessonAnswer.id.desc()).limit(RIGHT_IN_A_ROW)
        if sum(each.is_right for each in session.execute(latest)) == RIGHT_IN_A_ROW:
            mark_learnt(session, player_id, answer.lesson, first_memory(answer.answered_at))


def mark_learnt(session: Session, player_id: int, lesson: str, memory: Memory) -> None:
    """One that is learnt already keeps its schedule."""
    if not session.get(LearntLesson, (player_id, lesson)):
        session.add(LearntLesson(player_id=player_id, lesson=lesson, **memory._asdict()))
        session.flush()


def answers(session: Session, player_id: int) -> list[Answer]:
    """Those given in lessons and in training, oldest first."""
    return [
        Answer(*row) for row in session.execute(_in_lessons(player_id).order_by(LessonAnswer.id))
    ]


def due_dates(session: Session, player_id: int) -> dict[str, datetime]:
    """Of each lesson that is learnt."""
    query = select(LearntLesson.lesson, LearntLesson.due_at).filter_by(player_id=player_id)
    return {row.lesson: row.due_at for row in session.execute(query)}


def merge_learnt(session: Session, joining_id: int, kept_id: int) -> None:
    """Of a lesson that both have learnt, the later review stands."""
    for theirs in session.scalars(select(LearntLesson).filter_by(player_id=joining_id)).all():
        own = session.get(LearntLesson, (kept_id, theirs.lesson))
        if own is None or own.reviewed_at < theirs.reviewed_at:
            memory = {name: getattr(theirs, name) for name in Memory._fields}
            session.merge(LearntLesson(player_id=kept_id, lesson=theirs.lesson, **memory))
        session.delete(theirs)


def _in_lessons(player_id: int) -> Select[str, bool, int]:
    query = select(LessonAnswer.lesson, LessonAnswer.is_right, LessonAnswer.time_ms)
    return query.where(LessonAnswer.player_id == player_id, ~LessonAnswer.is_from_sprint)
