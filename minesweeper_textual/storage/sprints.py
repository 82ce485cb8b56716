"""Stores Sprints, and ranks them."""

import json
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, exists, select, true
from sqlalchemy.orm import Session, aliased

from minesweeper_textual.coach.series import SERIES
from minesweeper_textual.rules.recall import first_memory
from minesweeper_textual.rules.sprint import SprintEntry
from minesweeper_textual.rules.training import mastered_in
from minesweeper_textual.storage import lessons
from minesweeper_textual.storage.models import Player, StoredSprint
from minesweeper_textual.storage.values import Answer, SprintRun
from minesweeper_textual.storage.visibility import is_shown

_OTHER = aliased(StoredSprint)
_ENTRIES = (
    select(StoredSprint.id, StoredSprint.player_id, Player.name, StoredSprint.solved)
    .add_columns(StoredSprint.wrong, StoredSprint.best_streak, StoredSprint.seed)
    .add_columns(StoredSprint.ended_at)
    .join(Player)
)


def store_run(session: Session, player_id: int, run: SprintRun) -> None:
    """The score is worked out here, once, so no later change to the puzzles can alter it."""
    if run.series != SERIES:
        raise ValueError(f"No puzzles of series {run.series}")
    stored = session.scalar(select(StoredSprint).filter_by(uid=run.uid))
    score, known = run.score, stored.solved + stored.wrong if stored else 0
    if len(score.judged) <= known:
        return
    stored = stored or StoredSprint(
        uid=run.uid, player_id=player_id, series=run.series, seed=str(run.seed)
    )
    stored.answers, stored.ranked = json.dumps(score.answers), run.is_ranked
    stored.solved, stored.wrong = score.solved, len(score.judged) - score.solved
    stored.best_streak, stored.ended_at = score.best_streak, run.ended_at
    session.add(stored)
    for each in score.judged[known:]:
        uid = f"{run.uid}/{each.number}"
        answer = Answer(each.puzzle.pattern, each.is_right, each.time_ms, uid, run.ended_at)
        lessons.add_answer(session, player_id, answer, is_from_sprint=True)
    for pattern in mastered_in(score) if run.is_ranked else ():
        lessons.mark_learnt(session, player_id, pattern, first_memory(run.ended_at, was_easy=True))


def own_run(session: Session, player_id: int, uid: str) -> SprintRun | None:
    query = select(StoredSprint).filter_by(player_id=player_id, uid=uid, series=SERIES)
    if (run := session.scalar(query)) is None:
        return None
    return SprintRun(uid, SERIES, int(run.seed), run.ranked, json.loads(run.answers), run.ended_at)


def bests(session: Session, since: datetime | None) -> list[SprintEntry]:
    """Each player's best, in order: the most solved, then the fewest wrong, then the earliest."""
    player = aliased(Player)
    own = select(_OTHER.id).where(_OTHER.player_id == player.id, *_counts(_OTHER, since))
    own = own.order_by(*_order(_OTHER)).limit(1).correlate(player)
    chosen = select(own.scalar_subquery()).select_from(player).where(is_shown(player.id))
    query = _ENTRIES.where(StoredSprint.id.in_(chosen)).order_by(*_order(StoredSprint))
    return [SprintEntry(*row) for row in session.execute(query)]


def own_best(session: Session, player_id: int, since: datetime | None, other_than: str) -> int:
    """The most that a player has solved, but for the run with that uid."""
    query = select(StoredSprint.solved).filter_by(player_id=player_id)
    query = query.where(*_counts(StoredSprint, since), StoredSprint.uid != other_than)
    return session.scalar(query.order_by(StoredSprint.solved.desc()).limit(1)) or 0


def recent_scores(session: Session, player_id: int, limit: int) -> list[int]:
    """Oldest first."""
    query = select(StoredSprint.solved).filter_by(player_id=player_id, ranked=True)
    return list(session.scalars(query.order_by(StoredSprint.ended_at.desc()).limit(limit)))[::-1]


def answered_since(session: Session, player_id: int, since: datetime) -> list[str]:
    """The uids of a player's ranked runs whose last answer came after a moment."""
    query = select(StoredSprint.uid).filter_by(player_id=player_id, ranked=True)
    return list(session.scalars(query.where(StoredSprint.ended_at > since)))


def new_bests(session: Session, since: datetime) -> list[SprintEntry]:
    """The runs since then that are their players' best of all time, newest first."""
    is_matched = exists().where(
        _OTHER.player_id == StoredSprint.player_id,
        _OTHER.ranked == true(),
        _OTHER.solved >= StoredSprint.solved,
        (_OTHER.solved > StoredSprint.solved) | (_OTHER.id < StoredSprint.id),
    )
    query = _ENTRIES.where(*_counts(StoredSprint, since), is_shown(Player.id), ~is_matched)
    return [
        SprintEntry(*row) for row in session.execute(query.order_by(StoredSprint.ended_at.desc()))
    ]


def _counts(run: type[StoredSprint], since: datetime | None) -> list[ColumnElement[bool]]:
    return [run.ranked == true(), run.solved > 0, *([run.ended_at >= since] if since else [])]


def _order(run: type[StoredSprint]) -> tuple[Any, ...]:
    return run.solved.desc(), run.wrong, run.ended_at, run.id
