"""What earlier releases left unfinished, and only the engine or the solver can put right."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.verdicts import Verdict, judge_loss
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.stored import decode_record
from minesweeper_textual.rules.recall import first_memory
from minesweeper_textual.rules.training import RIGHT_IN_A_ROW
from minesweeper_textual.storage import lessons, results
from minesweeper_textual.storage.models import GameRecord, LessonAnswer, SavedGame, StoredGame
from minesweeper_textual.storage.values import EndedGame


def repair(session: Session) -> None:
    """It runs once, after the migrations and in their transaction. Damaged records are skipped."""
    _record_saves_that_ended(session)
    _judge_forced_guesses(session)
    _schedule_learnt_lessons(session)


def _record_saves_that_ended(session: Session) -> None:
    """Version 1.0 could save a game between its last move and its result."""
    for saved in session.scalars(select(SavedGame).order_by(SavedGame.saved_at)).all():
        with suppress(InputError):
            if (record := decode_record(saved.data)).replay().is_over:
                ended = EndedGame(saved.uid, record, saved.saved_at)
                session.delete(saved)
                results.record_game(session, saved.player_id, ended)


def _judge_forced_guesses(session: Session) -> None:
    """Before schema 0005, a lost game did not say whether its guess was a poor one."""
    unjudged = StoredGame.loss_verdict == Verdict.FORCED_GUESS, StoredGame.is_poor_guess.is_(None)
    query = select(StoredGame.id, GameRecord.data).join(GameRecord).where(*unjudged)
    for game_id, data in session.execute(query).all():
        with suppress(InputError):
            is_poor = judge_loss(decode_record(data)).is_poor
            session.execute(update(StoredGame).filter_by(id=game_id).values(is_poor_guess=is_poor))


def _schedule_learnt_lessons(session: Session) -> None:
    """Before schema 0006, an answer had no date and a lesson never came due."""
    streaks, memory = Counter[tuple[int, str]](), first_memory(datetime.now(UTC))
    query = select(LessonAnswer.player_id, LessonAnswer.lesson, LessonAnswer.is_right)
    for player_id, lesson, is_right in session.execute(query.order_by(LessonAnswer.id)).all():
        streaks[player_id, lesson] = (streaks[player_id, lesson] + 1) * is_right
        if streaks[player_id, lesson] == RIGHT_IN_A_ROW:
            lessons.mark_learnt(session, player_id, lesson, memory)
