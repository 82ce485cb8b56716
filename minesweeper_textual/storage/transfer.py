"""Reads ended games out of a database: to merge them into another, or for their player to keep."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from sqlalchemy import Select, delete, func, insert, select
from sqlalchemy.orm import Session

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.names import name_key
from minesweeper_textual.storage import backups, players, sqlite_file
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.entries import DAMAGE
from minesweeper_textual.storage.links import hash_of
from minesweeper_textual.storage.models import (
    DeletedGame,
    DownloadLink,
    GameRecord,
    Player,
    RaceRound,
    RaceRun,
    SavedGame,
    StoredGame,
    Tally,
    TimeZone,
)
from minesweeper_textual.storage.races import now_ms
from minesweeper_textual.storage.values import DOWNLOAD_MINUTES

Row = dict[str, Any]
"""A table's columns. A damaged row has only its key."""

_ROWS_AT_ONCE = 100


class FilePlayer(NamedTuple):
    id: int
    name: str | None
    is_guest: bool
    is_hidden: bool
    token_hashes: list[str]
    """Of every device that has been linked to them."""
    own_keys: set[str]
    """The keys of the names under which an imported replay is their own."""
    games: int


@contextmanager
def opened_copy(file: Path) -> Iterator[Database]:
    """Upgrading a database writes to it, and even reading may. So both are done to a copy."""
    with TemporaryDirectory() as folder:
        backups.snapshot(file, copy := Path(folder, "copy.db"))
        with closing(Database(sqlite_file.url_of(copy))) as database:
            yield database


def players_in(session: Session) -> dict[int, FilePlayer]:
    counts = select(StoredGame.player_id, func.count()).group_by(StoredGame.player_id)
    games, found = dict(session.execute(counts).all()), {}
    everyone = session.scalars(select(Player)).all()
    for each in everyone:
        name = each.name if isinstance(each.name, str) else None
        is_guest = bool(name) and each.name_key is None
        keys = set(map(name_key, [name or "", *each.claimed_names]))
        found[each.id] = FilePlayer(
            each.id, name, is_guest, each.is_hidden, [], keys, games.get(each.id, 0)
        )
    for each in everyone:
        if each.token_hash and (player := found.get(each.same_as or each.id)):
            player.token_hashes.append(each.token_hash)
    return found


def count_games(session: Session, player_id: int) -> int:
    own = select(func.count()).where(StoredGame.player_id == player_id)
    return session.execute(own).scalar_one()


def count_unfinished(session: Session) -> int:
    runs = select(func.count(RaceRun.began_at_ms)).join(RaceRound).where(~RaceRound.has_ended)
    saves = select(func.count(SavedGame.id))
    return sum(session.execute(each).scalar_one() for each in (runs, saves))


def games(database: Database, player_id: int | None = None) -> Iterator[list[Row]]:
    """Everyone's or one player's, a few at a time, each with its record as ``data``."""
    query = select(StoredGame.__table__, GameRecord.data).outerjoin(GameRecord)
    return _batches(database, query, StoredGame.id, player_id)


def deleted_games(database: Database, player_id: int | None = None) -> Iterator[list[Row]]:
    return _batches(database, select(DeletedGame.__table__), DeletedGame.uid, player_id)


def uids_of(database: Database, player_id: int) -> Iterator[list[str]]:
    """Without those of imported replays, which two people may share."""
    for table in (StoredGame, DeletedGame):
        own = select(table.uid).where(table.player_id == player_id, table.origin != Origin.IMPORT)
        with database.reading() as session:
            yield from _in_parts(session, own)


def _in_parts(session: Session, keys: Select[Any]) -> Iterator[list[Any]]:
    found = session.scalars(keys, execution_options={"yield_per": _ROWS_AT_ONCE})
    return map(list, found.partitions())


def _batches(
    database: Database, query: Select[Any], key: Any, player_id: int | None
) -> Iterator[list[Row]]:
    """The keys wait in a cursor, so that neither memory nor the time for a batch grows."""

    def fetch(session: Session, keys: list[Any]) -> list[Row]:
        with suppress(*DAMAGE):
            few = query.where(key.in_(keys)).order_by(key)
            return list(map(dict, session.execute(few).mappings()))
        if len(keys) == 1:
            return [{key.key: keys[0]}]
        return [row for each in keys for row in fetch(session, [each])]

    keys = select(key).order_by(key)
    with database.reading() as session:
        for few in _in_parts(
            session, keys if player_id is None else keys.filter_by(player_id=player_id)
        ):
            yield fetch(session, few)


@contextmanager
def file_of_games(database: Database, player_id: int) -> Iterator[Path]:
    """A new database that is given one player's name and ended games, and so has nothing else."""
    with TemporaryDirectory() as folder:
        draft, file = Path(folder, "draft.db"), Path(folder, "games.db")
        with closing(Database(sqlite_file.url_of(draft))) as new:
            new.write(_begin_with, *database.read(_player_and_tallies, player_id))
            for rows in games(database, player_id):
                new.write(_insert, StoredGame, [each for each in rows if each.get("data")])
            for rows in deleted_games(database, player_id):
                new.write(_insert, DeletedGame, [each for each in rows if "player_id" in each])
        backups.back_up(draft, file)
        yield file


def _player_and_tallies(session: Session, player_id: int) -> tuple[Row, list[Row]]:
    player = session.get_one(Player, player_id)
    public = {"id": player.id, "name": player.name, "name_key": player.name_key}
    tallies = session.execute(select(Tally.__table__).where(Tally.player_id == player_id))
    preferences = {"own_names": player.claimed_names}
    return public | {"preferences": preferences}, list(map(dict, tallies.mappings()))


def _begin_with(session: Session, player: Row, tallies: list[Row]) -> None:
    session.execute(delete(TimeZone))  # A new database is given the server's.
    _insert(session, Player, [player])
    _insert(session, Tally, tallies)


def _insert(session: Session, table: Any, rows: list[Row]) -> None:
    if rows:
        session.execute(insert(table.__table__), rows)
    if rows and table is StoredGame:
        _insert(session, GameRecord, [{"game_id": row["id"], "data": row["data"]} for row in rows])


def offer_download(session: Session, player_id: int) -> str:
    """Returns the token of a link, which replaces the player's last."""
    players.lock(session, player_id)
    token, expiry_ms = secrets.token_urlsafe(16), now_ms(session) + 60_000 * DOWNLOAD_MINUTES
    session.merge(
        DownloadLink(player_id=player_id, token_hash=hash_of(token), expires_at_ms=expiry_ms)
    )
    return token


def downloader(session: Session, token: str) -> int:
    """A link works more than once, since a terminal or a chat may fetch it first for a preview."""
    own = select(DownloadLink.player_id).where(DownloadLink.token_hash == hash_of(token))
    if player_id := session.scalar(own.where(DownloadLink.expires_at_ms > now_ms(session))):
        return players.current_id(session, player_id)
    raise InputError("That link is wrong or out of date. Ask the game for a new one.")
