"""Stores ended games exactly once, and deletes them."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from operator import itemgetter
from typing import Any

from sqlalchemy import delete, func, insert, select, tuple_, update
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.stored import decode_record
from minesweeper_textual.rules import copies
from minesweeper_textual.rules.entries import Standing
from minesweeper_textual.rules.ranking import Leaderboard, practice_reason
from minesweeper_textual.rules.rivals import next_above
from minesweeper_textual.rules.streaks import Totals
from minesweeper_textual.storage import daily, history, personal_bests, players, rankings, saves
from minesweeper_textual.storage.models import DeletedGame, GameRecord, SavedGame, StoredGame, Tally
from minesweeper_textual.storage.rows import GameRow, row_of
from minesweeper_textual.storage.values import EndedGame
from minesweeper_textual.storage.visibility import is_shown


def record_game(session: Session, player_id: int, ended: EndedGame) -> Standing | None:
    """None if the game had ended already in another window. A game has one result."""
    player = players.lock(session, player_id)
    if saves.has_ended(session, ended.uid):
        # This very result may be there: another process stored it, or a reply was lost.
        same = (StoredGame.uid == ended.uid, StoredGame.ended_at == ended.ended_at)
        landed = session.scalar(select(StoredGame).where(*same))
        return _standing(session, landed) if landed else None
    began_at = session.scalar(select(SavedGame.began_at).where(SavedGame.uid == ended.uid))
    record = daily.as_it_counts(session, player_id, ended, saves.close(session, ended))
    # The analysis board may have been opened in another window than the one that played.
    if ended.uid in player.preferences.get("analysed_games", ()) and not practice_reason(record):
        record = record.marked(Action.ODDS)
    columns, data = row_of(ended if record is ended.record else replace(ended, record=record))
    game = StoredGame(player_id=player_id, began_at=began_at, **columns)
    game.leaderboard = daily.key_of(session, game, record)
    session.add(game)
    session.flush()
    session.add(GameRecord(game_id=game.id, data=data))
    tally = tally_of(session, player_id, game.leaderboard)
    tally.totals = tally.totals.after(game.origin, game.assisted, game.result)
    return _standing(session, game)


def correct_game(session: Session, game: StoredGame, record: Record, ended_at: datetime) -> None:
    """Give a stored game another record, on the same leaderboard. The caller recounts that."""
    columns, data = row_of(EndedGame(game.uid, record, ended_at))
    del columns["leaderboard"]
    session.execute(update(StoredGame).where(StoredGame.id == game.id).values(columns))
    session.merge(GameRecord(game_id=game.id, data=data))


def make_repeats(session: Session, attempts: Sequence[StoredGame]) -> None:
    for game in attempts:
        repeat = replace(record_of(session, game), origin=Origin.RETRY)
        correct_game(session, game, repeat, game.ended_at)


def check_win_against(session: Session, uid: str, copy: Record) -> None:
    """During a fault, two windows can play one game. The other's copy may arrive after the win."""
    game = session.scalar(select(StoredGame).where(StoredGame.uid == uid, StoredGame.ranked))
    if game and not copies.is_glimpse(win := record_of(session, game), copy):
        correct_game(session, game, win.marked(Action.ELSEWHERE), game.ended_at)
        recount(session, game.player_id, game.leaderboard)


def add_imports(session: Session, player_id: int, rows: Sequence[GameRow]) -> int:
    """Many at once. Returns how many were new."""
    players.lock(session, player_id)
    new = {row.columns["uid"]: row for row in rows}
    for uid in session.scalars(select(StoredGame.uid).where(StoredGame.uid.in_(new))).all():
        del new[uid]
    if new:
        owner = {"player_id": player_id}
        insert_rows(session, [GameRow(row.columns | owner, row.data) for row in new.values()])
        for leaderboard in {row.columns["leaderboard"] for row in new.values()}:
            tally_of(session, player_id, leaderboard)  # which lists the board as played
    return len(new)


def insert_rows(session: Session, rows: Sequence[GameRow]) -> None:
    data = {row.columns["uid"]: row.data for row in rows}
    games = insert(StoredGame).returning(StoredGame.id, StoredGame.uid)
    added = session.connection().execute(games, [row.columns for row in rows])
    session.execute(insert(GameRecord), [{"game_id": at, "data": data[uid]} for at, uid in added])


def standing_now(session: Session, uid: str) -> Standing | None:
    """None if the game has been deleted."""
    game = session.scalar(select(StoredGame).where(StoredGame.uid == uid))
    return _standing(session, game) if game else None


def _standing(session: Session, game: StoredGame) -> Standing:
    if not game.ranked:
        may_be_daily = game.day or game.origin == Origin.LAYOUT  # A misdealt one has lost its day.
        is_practice = game.result == Result.WON and (game.assisted or may_be_daily)
        reason = practice_reason(record_of(session, game)) if is_practice else None
        return Standing(game.id, practice_reason=reason)
    if players.is_hidden(session, game.player_id):
        return Standing(game.id, is_hidden=True)
    rivals = (
        StoredGame.leaderboard == game.leaderboard,
        StoredGame.ranked,
        StoredGame.id != game.id,
        is_shown(StoredGame.player_id),
    )
    ahead = tuple_(StoredGame.time_ms, StoredGame.ended_at) <= (game.time_ms, game.ended_at)
    rank = 1 + session.execute(select(func.count()).where(*rivals, ahead)).scalar_one()
    own = select(func.min(StoredGame.time_ms)).where(
        *rivals, StoredGame.player_id == game.player_id
    )
    before = session.scalar(own)
    bests = rankings.bests(session, Leaderboard.from_key(game.leaderboard))
    earlier = (each for each in bests if each.ended_at <= game.ended_at)
    passed = (each for each in earlier if game.time_ms < each.time_ms <= (before or each.time_ms))
    return Standing(
        game.id,
        rank,
        before,
        passed=tuple(each.player for each in passed),
        next_above=next_above(bests, game.player_id),
        daily_streak=daily.streak(session, game.player_id, game.day).current if game.day else 0,
        other_bests=personal_bests.set_by(session, game),
        longest_streak=personal_bests.longest_streak(session, game),
        is_alone=len(bests) == 1,
        usual_time_ms=personal_bests.usual_time_ms(session, game) if game.day else None,
    )


def delete_games(session: Session, player_id: int, ids: Sequence[int]) -> None:
    """An import leaves nothing behind, so it can be imported again."""
    players.lock(session, player_id)
    entries = history.own_entries(session, player_id, ids)
    games = [session.get_one(StoredGame, each.id) for each in entries]
    for game in games:
        session.execute(delete(GameRecord).where(GameRecord.game_id == game.id))
        if game.origin != Origin.IMPORT:
            kept = {each.key: getattr(game, each.key) for each in DeletedGame.__table__.columns}
            session.add(DeletedGame(**kept))
        session.delete(game)
    for leaderboard in {game.leaderboard for game in games}:
        recount(session, player_id, leaderboard)


def merge_games(session: Session, joining_id: int, kept_id: int) -> None:
    """For two players who have become one. An attempt that the other rehearsed is a repeat."""
    rehearsed = [
        *daily.rehearsed_attempts(session, joining_id, kept_id),
        *daily.rehearsed_attempts(session, kept_id, joining_id),
    ]
    theirs = select(Tally.leaderboard).where(Tally.player_id == joining_id)
    leaderboards = {*session.scalars(theirs), *(game.leaderboard for game in rehearsed)}
    session.execute(delete(Tally).where(Tally.player_id == joining_id))
    for table in (StoredGame, DeletedGame):
        moved = update(table).where(table.player_id == joining_id)
        session.execute(moved.values(player_id=kept_id))
    make_repeats(session, rehearsed)
    for leaderboard in leaderboards:
        recount(session, kept_id, leaderboard)


def record_of(session: Session, game: StoredGame) -> Record:
    return decode_record(session.get_one(GameRecord, game.id).data)


def tally_of(session: Session, player_id: int, leaderboard: str) -> Tally:
    if (tally := session.get(Tally, (player_id, leaderboard))) is None:
        tally = Tally(player_id=player_id, leaderboard=leaderboard, totals=Totals())
        session.add(tally)
    return tally


def recount(session: Session, player_id: int, leaderboard: str) -> None:
    totals = totals_from_games(session, player_id, leaderboard)[leaderboard]
    tally_of(session, player_id, leaderboard).totals = totals


def totals_from_games(
    session: Session, player_id: int, leaderboard: str | None = None
) -> defaultdict[str, Totals]:
    """For one leaderboard, or for each. The games are never all in memory."""

    def in_order(table: type[StoredGame | DeletedGame]) -> Iterator[tuple[Any, ...]]:
        games = select(
            table.ended_at, table.leaderboard, table.origin, table.assisted, table.result
        )
        games = games.where(table.player_id == player_id)
        games = games.where(table.leaderboard == leaderboard) if leaderboard else games
        games = games.order_by(table.ended_at, StoredGame.id if table is StoredGame else table.uid)
        for game in session.execute(games, execution_options={"yield_per": 1000}):
            yield *game, table is DeletedGame

    totals: defaultdict[str, Totals] = defaultdict(Totals)
    both = heapq.merge(in_order(StoredGame), in_order(DeletedGame), key=itemgetter(0))
    for _, key, *outcome in both:
        totals[key] = totals[key].after(*outcome)
    return totals
