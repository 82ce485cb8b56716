"""Queries on past games."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.progress import Outcome
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import COMPETITIVE, Record
from minesweeper_textual.formats.mouse_log import Replay
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_record
from minesweeper_textual.storage import daily
from minesweeper_textual.storage.entries import Entry, Leaderboard, fetch_entries, select_entries
from minesweeper_textual.storage.models import Game, GameRecord

_LARGEST_ID = 2**31 - 1


class PastGame(NamedTuple):
    entry: Entry
    record: Record

    @property
    def replay(self) -> Replay:
        return Replay(self.record, self.entry.player, self.entry.ended_at)


def ended_games(
    session: Session, player_id: int | None, limit: int, offset: int = 0
) -> list[Entry]:
    """Newest first; everyone's if no player is given."""
    query = select_entries().order_by(Game.ended_at.desc(), Game.id.desc())
    if player_id is not None:
        query = query.where(Game.player_id == player_id)
    return fetch_entries(session, query.limit(limit).offset(offset))


def past_game(session: Session, viewer_id: int, game_id: int, today: date) -> PastGame:
    """A game with its record, unless that would spoil the viewer's daily attempt."""
    game = session.get(Game, game_id) if 0 < game_id <= _LARGEST_ID else None
    if game is None:
        raise InputError(f"There is no game {game_id}.")
    stored = session.get(GameRecord, game_id)
    try:
        record = decode_record(stored.data if stored else b"")
    except UnreadableRecordError as error:
        raise UnreadableRecordError(f"Game {game_id} cannot be opened. {error}") from None
    if daily.would_spoil(session, viewer_id, record, today):
        raise InputError("Replays of this daily board open once your own attempt has ended.")
    return PastGame(fetch_entries(session, select_entries().where(Game.id == game_id))[0], record)


def recent_records(session: Session, player_id: int, limit: int) -> list[bytes]:
    return list(
        session.scalars(
            select(GameRecord.data)
            .join(Game)
            .where(Game.player_id == player_id)
            .order_by(Game.ended_at.desc())
            .limit(limit)
        )
    )


def outcomes(session: Session, player_id: int, leaderboard: Leaderboard) -> list[Outcome]:
    """A player's games on one leaderboard, oldest first, without practice."""
    rows = session.execute(
        select(Game.result, Game.ranked, Game.time_ms, Game.bbbv_per_second, Game.loss_verdict)
        .where(Game.player_id == player_id, Game.leaderboard == leaderboard.key)
        .where(Game.origin.in_(COMPETITIVE), ~Game.assisted)
        .order_by(Game.id)
    )
    return list(map(Outcome._make, rows))
