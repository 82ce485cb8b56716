"""Empties an outbox of version 1.1, which all URLs that were alike up to the ``?`` shared."""

from pathlib import Path

from sqlalchemy import select, text, union_all
from sqlalchemy.orm import Session

from minesweeper_textual.engine.errors import InputError, remark
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.engines import identity_of, parse_url
from minesweeper_textual.storage.models import DeletedGame, Race, RaceRun, SavedGame, StoredGame
from minesweeper_textual.storage.values import PendingWrite

_OTHER_SCHEMAS_WITH_GAMES = text(
    "SELECT 1 FROM pg_tables WHERE tablename = 'game_records' AND schemaname <> current_schema()"
)
_IDS = SavedGame.uid, StoredGame.uid, DeletedGame.uid, SavedGame.holder, RaceRun.window, Race.code


def move_writes(database: Database, old: list[PendingWrite], folder: Path) -> None:
    """Move the writes that were meant for this database to its own outbox."""
    folder.mkdir(0o700, exist_ok=True)
    takes_all = not database.is_local and database.read(_is_only_match, database)
    ours = old if takes_all else database.read(_known_writes, old)
    for each in ours:
        each.file.rename(folder / each.file.name)
    if len(ours) < len(old):
        remark(
            InputError(
                "Version 1.1 left unrecorded play in {old} without naming its database."
                " If it is for this one, move the files to {new}.",
                old=old[0].file.parent,
                new=folder,
            )
        )


def _is_only_match(session: Session, database: Database) -> bool:
    """Whether the URL up to the ``?`` leads here by itself, and no other schema holds games."""
    is_named_in_full = identity_of(parse_url(database.location), {}) == database.identity
    return is_named_in_full and not session.scalar(_OTHER_SCHEMAS_WITH_GAMES)


def _known_writes(session: Session, old: list[PendingWrite]) -> list[PendingWrite]:
    """Those of a game, race or window that the database already knows."""
    ids = [{vars(each.write).get(n) for n in ("uid", "window", "code")} - {None} for each in old]
    wanted = set().union(*ids)
    known = set(session.scalars(union_all(*(select(c).where(c.in_(wanted)) for c in _IDS))))
    # A window plays on one database, so proof of one of its games is proof of the others.
    known = known.union(*(each for each in ids if each & known))
    return [each for each, its_ids in zip(old, ids, strict=True) if its_ids & known]
