"""Decides which writes in an outbox of version 1.1 were meant for this database.

That version named an outbox by the URL up to its ``?``, so several databases may have shared one.
"""

from sqlalchemy import select, text, union_all
from sqlalchemy.orm import Session

from minesweeper_textual.storage.models import DeletedGame, Race, RaceRun, SavedGame, StoredGame
from minesweeper_textual.storage.values import EndedGame, GameCopy, SeatChange, Write

_OTHER_SCHEMAS_WITH_GAMES = text(
    "SELECT 1 FROM pg_tables WHERE tablename = 'game_records' AND schemaname <> current_schema()"
)
_RANDOM_IDS = (
    *(SavedGame.uid, StoredGame.uid, DeletedGame.uid),
    *(SavedGame.holder, RaceRun.window, Race.code),
)


def meant_for(session: Session, writes: list[Write], *, is_named_in_full: bool) -> list[bool]:
    """A database that the outbox's name gives in full takes all, unless a schema shares that name.

    Any other takes only what it can prove: a game, race or window that it already knows.
    """
    if is_named_in_full and not session.scalar(_OTHER_SCHEMAS_WITH_GAMES):
        return [True] * len(writes)
    ids = [_ids_in(write) for write in writes]
    wanted = set().union(*ids)
    known = set(session.scalars(union_all(*(select(c).where(c.in_(wanted)) for c in _RANDOM_IDS))))
    # A window plays on one database, so proof of one of its games is proof of the others.
    known = known.union(*(each for each in ids if each & known))
    return [bool(each & known) for each in ids]


def _ids_in(write: Write) -> set[str]:
    match write:
        case GameCopy(uid=uid, window=window) | EndedGame(uid=uid, window=window):
            return {uid.split()[0], window or uid}  # a run's uid begins with its race's code
        case SeatChange(code=code):
            return {code}
    return set()
