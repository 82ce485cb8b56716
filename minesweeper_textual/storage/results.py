"""Stores ended games exactly once, and deletes them."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import delete, func, insert, select, tuple_, update
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import COMPETITIVE, Origin
from minesweeper_textual.storage import daily, players, saves
from minesweeper_textual.storage.models import DeletedGame, GameRecord, SavedGame, StoredGame, Tally
from minesweeper_textual.storage.rows import GameRow, row_of
from minesweeper_textual.storage.values import EndedGame, Holder, Standing


def record_game(session: Session, player_id: int, ended: EndedGame) -> Standing | None:
    """None if the game had ended already, or if it was won in a window that had lost hold of it.

    Any other ending stands wherever it came, since it may have shown the mines.
    """
    players.lock(session, player_id)
    if saves.has_ended(session, ended.uid):
        # A commit can land though its answer is lost, and is then tried again.
        same = (
            StoredGame.uid == ended.uid,
            StoredGame.ended_at == ended.ended_at,
        )
        landed = session.scalar(select(StoredGame).where(*same))
        return _standing(session, landed) if landed else None
    record, statistics = ended.record, ended.statistics
    is_held = saves.holder_of(session, ended.window or "", ended.uid) is Holder.THIS_WINDOW
    if statistics.result is Result.WON and not is_held:
        return None
    if daily.is_repeat(session, player_id, ended.uid, record):
        ended = replace(ended, record=replace(record, origin=Origin.RETRY))
    columns, data = row_of(ended)
    session.add(game := StoredGame(player_id=player_id, **columns))
    session.flush()
    session.add(GameRecord(game_id=game.id, data=data))
    session.execute(delete(SavedGame).where(SavedGame.uid == ended.uid))
    _count(_tally(session, player_id, game.leaderboard), game.origin, game.assisted, game.result)
    return _standing(session, game)


def add_imports(session: Session, player_id: int, rows: Sequence[GameRow]) -> int:
    """Many at once. Returns how many were new."""
    players.lock(session, player_id)
    new = {row.columns["uid"]: row for row in rows}
    for uid in session.scalars(select(StoredGame.uid).where(StoredGame.uid.in_(new))).all():
        del new[uid]
    for uid in session.scalars(select(DeletedGame.uid).where(DeletedGame.uid.in_(new))).all():
        del new[uid]
    if new:
        games = [row.columns | {"player_id": player_id} for row in new.values()]
        added = session.execute(insert(StoredGame).returning(StoredGame.id, StoredGame.uid), games)
        session.execute(
            insert(GameRecord), [{"game_id": at, "data": new[uid].data} for at, uid in added]
        )
        for leaderboard in {row.columns["leaderboard"] for row in new.values()}:
            _tally(session, player_id, leaderboard)  # which lists the board as played
    return len(new)


def standing_now(session: Session, uid: str) -> Standing | None:
    """None if the game has been deleted."""
    game = session.scalar(select(StoredGame).where(StoredGame.uid == uid))
    return _standing(session, game) if game else None


def _standing(session: Session, game: StoredGame) -> Standing:
    if not game.ranked:
        return Standing(game.id)
    if game.player_id in (hidden := session.scalars(players.HIDDEN).all()):
        return Standing(game.id, is_hidden=True)
    rivals = (
        StoredGame.leaderboard == game.leaderboard,
        StoredGame.ranked,
        StoredGame.id != game.id,
        *([StoredGame.player_id.not_in(hidden)] if hidden else []),
    )
    ahead = tuple_(StoredGame.time_ms, StoredGame.ended_at) <= (game.time_ms, game.ended_at)
    return Standing(
        game.id,
        1 + session.execute(select(func.count()).where(*rivals, ahead)).scalar_one(),
        session.scalar(
            select(func.min(StoredGame.time_ms)).where(
                *rivals, StoredGame.player_id == game.player_id
            )
        ),
    )


def set_loss_verdict(session: Session, uid: str, verdict: str) -> None:
    lost = (
        StoredGame.uid == uid,
        StoredGame.result == Result.LOST,
        StoredGame.loss_verdict.is_(None),
    )
    session.execute(update(StoredGame).where(*lost).values(loss_verdict=verdict))


def delete_game(session: Session, player_id: int, game_id: int) -> None:
    players.lock(session, player_id)
    game = session.get(StoredGame, game_id)
    if game is None or game.player_id != player_id:
        raise InputError("You can delete only your own games.")
    session.execute(delete(GameRecord).where(GameRecord.game_id == game_id))
    session.add(DeletedGame(uid=game.uid))
    session.delete(game)
    _recount(session, session.get_one(Tally, (player_id, game.leaderboard)))


def merge_tallies(session: Session, joining_id: int, kept_id: int) -> None:
    """For two players who have become one. The longer of their streaks goes on."""
    for joining in session.scalars(select(Tally).where(Tally.player_id == joining_id)).all():
        kept = _tally(session, kept_id, joining.leaderboard)
        kept.games, kept.wins = kept.games + joining.games, kept.wins + joining.wins
        kept.streak = max(kept.streak, joining.streak)
        kept.best_streak = max(kept.best_streak, joining.best_streak)
        session.delete(joining)


def _tally(session: Session, player_id: int, leaderboard: str) -> Tally:
    if (tally := session.get(Tally, (player_id, leaderboard))) is None:
        session.add(tally := _reset(Tally(player_id=player_id, leaderboard=leaderboard)))
    return tally


def _recount(session: Session, tally: Tally) -> None:
    games = session.execute(
        select(StoredGame.origin, StoredGame.assisted, StoredGame.result)
        .where(StoredGame.player_id == tally.player_id, StoredGame.leaderboard == tally.leaderboard)
        .order_by(StoredGame.id)
    ).all()
    _reset(tally)
    for origin, assisted, result in games:
        _count(tally, origin, assisted, result)


def _reset(tally: Tally) -> Tally:
    tally.games = tally.wins = tally.streak = tally.best_streak = 0
    return tally


def _count(tally: Tally, origin: str, assisted: bool, result: str) -> None:
    """Practice is not counted, but taking help ends a streak, or it could be used to keep one."""
    if origin in COMPETITIVE:
        won = result == Result.WON and not assisted
        tally.games += not assisted
        tally.wins += won
        tally.streak = tally.streak + 1 if won else 0
        tally.best_streak = max(tally.best_streak, tally.streak)
