"""Stores the games of another database, once each, in transactions that stay short."""

from collections.abc import Collection, Sequence
from datetime import date
from itertools import count, groupby
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.stored import decode_record, decode_setup, layout_key
from minesweeper_textual.names import MAX_NAME_LENGTH, guest_name, name_key
from minesweeper_textual.rules.streaks import Totals
from minesweeper_textual.storage import daily, players, results, saves
from minesweeper_textual.storage.models import (
    DeletedGame,
    GameRecord,
    Player,
    SavedGame,
    StoredGame,
    Tally,
)
from minesweeper_textual.storage.rows import GameRow
from minesweeper_textual.storage.values import EndedGame, Identity

_ANOTHER_WINDOW = "import"


def is_our_daily(session: Session, day: date, key: str | None) -> bool:
    """Whether the layout with that key is this database's board for that day."""
    return key == layout_key(daily.board_of(session, day))


def owners(session: Session, uids: Collection[str]) -> dict[str, int | None]:
    """For those of the games that are here, or were: whose they are, if that is known."""
    return {
        uid: player_id
        for table in (DeletedGame, StoredGame)
        for uid, player_id in session.execute(
            select(table.uid, table.player_id).where(table.uid.in_(uids))
        )
    }


def count_deleted(session: Session, uids: Collection[str]) -> int:
    return len(session.scalars(select(DeletedGame.uid).where(DeletedGame.uid.in_(uids))).all())


def player_with_token(session: Session, token_hashes: Collection[str]) -> int | None:
    found = session.scalar(select(Player.id).where(Player.token_hash.in_(token_hashes)))
    return found and players.current_id(session, found)


def add_player(session: Session, name: str | None, *, is_guest: bool, is_hidden: bool) -> int:
    """With no cookie or key, so that a file lets nobody in. A name that is taken gets a number."""
    player = Player(name=name and guest_name(name), is_hidden=is_hidden)
    if name and not is_guest:
        endings = (f" ({number})" * (number > 1) for number in count(1))
        names = (name[: MAX_NAME_LENGTH - len(end)] + end if end else name for end in endings)
        player.name = free = next(n for n in names if not players.find(session, Identity(n)))
        player.name_key = name_key(free)
    session.add(player)
    session.flush()
    return player.id


def add_deletions(session: Session, rows: Sequence[dict[str, Any]]) -> None:
    """They end streaks and use up dailies here too. A game that is here is left as it is."""
    _lock(session, rows)
    uids = [row["uid"] for row in rows]
    known = owners(session, uids).keys() | _saved_among(session, uids)
    for row in rows:
        if row["uid"] not in known:
            session.execute(insert(DeletedGame).values(row))
            if row.get("leaderboard"):
                results.tally_of(session, row["player_id"], row["leaderboard"])


def add_games(session: Session, rows: Sequence[GameRow]) -> list[int]:
    """Returns the player of each that was new. Streaks may be wrong until they are recounted."""
    _lock(session, [row.columns for row in rows])
    new = {row.columns["uid"]: row for row in rows}
    for uid in owners(session, new):
        del new[uid]
    saved, added = _saved_among(session, new), []
    contests = _contests_among(session, list(new.values()))

    def is_plain(row: GameRow) -> bool:
        game = row.columns
        is_on_contest = (game["player_id"], game["layout_key"]) in contests
        return not (game["day"] or is_on_contest or game["uid"] in saved)

    for are_plain, run in groupby(new.values(), is_plain):
        if are_plain:
            results.insert_rows(session, plain := list(run))
            _count(session, [row.columns for row in plain])
            added += plain
        else:
            added += [row for row in run if _add_beside_others(session, row)]
    return [row.columns["player_id"] for row in added]


def _add_beside_others(session: Session, row: GameRow) -> bool:
    """For a game whose board its player may have had here too."""
    game = StoredGame(**row.columns)
    same = {"player_id": game.player_id, "layout_key": game.layout_key, "origin": Origin.RACE}
    if game.origin == Origin.RACE and session.scalar(select(StoredGame.id).filter_by(**same)):
        return False  # Two copies of a database each ended its round, and each gave it a uid.
    game.leaderboard = daily.key_of(session, game, decode_setup(row.data))
    rehearsed = daily.rehearsed_on_adding(session, game)
    session.add(game)
    session.flush()
    session.add(GameRecord(game_id=game.id, data=row.data))
    if _saved_among(session, [game.uid]):
        ended = EndedGame(game.uid, decode_record(row.data), game.ended_at, window=_ANOTHER_WINDOW)
        if (record := saves.close(session, ended)) is not ended.record:
            results.correct_game(session, game, record, game.ended_at)
    results.make_repeats(session, rehearsed)
    _count(session, [row.columns | {"leaderboard": game.leaderboard}])
    return True


def _count(session: Session, games: list[dict[str, Any]]) -> None:
    tallies: dict[tuple[int, str], Tally] = {}
    for game in games:
        if (key := (game["player_id"], game["leaderboard"])) not in tallies:
            tallies[key] = results.tally_of(session, *key)
        outcome = (game["origin"], game["assisted"], game["result"])
        tallies[key].totals = tallies[key].totals.after(*outcome)


def stale_tallies(session: Session, player_id: int) -> dict[str, tuple[Totals, Totals]]:
    """What each says, and what it should. This reads all their games, and so takes no lock."""
    tallies = session.scalars(select(Tally).where(Tally.player_id == player_id))
    stored = {each.leaderboard: each.totals for each in tallies}
    true = results.totals_from_games(session, player_id)
    return {key: (old, true[key]) for key, old in stored.items() if old != true[key]}


def correct_tallies(
    session: Session, player_id: int, stale: dict[str, tuple[Totals, Totals]]
) -> None:
    players.lock(session, player_id)
    for leaderboard, (old, true) in stale.items():
        if (tally := results.tally_of(session, player_id, leaderboard)).totals == old:
            tally.totals = true
        else:  # They have played since it was read.
            results.recount(session, player_id, leaderboard)


def _lock(session: Session, rows: Sequence[dict[str, Any]]) -> None:
    ids = {row.get("player_id") for row in rows}
    session.execute(
        select(Player.id).where(Player.id.in_(ids)).order_by(Player.id).with_for_update()
    ).all()


def _saved_among(session: Session, uids: Collection[str]) -> set[str]:
    return set(session.scalars(select(SavedGame.uid).where(SavedGame.uid.in_(uids))))


def _contests_among(session: Session, rows: Sequence[GameRow]) -> set[tuple[int, str | None]]:
    """Each player and layout of these games that is also that of a daily attempt or a race here."""
    query = select(StoredGame.player_id, StoredGame.layout_key).where(
        StoredGame.player_id.in_({row.columns["player_id"] for row in rows}),
        StoredGame.layout_key.in_({row.columns["layout_key"] for row in rows} - {None}),
        StoredGame.origin.in_([Origin.DAILY, Origin.RACE]),
    )
    return {(player_id, key) for player_id, key in session.execute(query)}
