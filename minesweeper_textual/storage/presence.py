"""Who is here. Each server notes its visitors, and a terminal shows by the games that it saves."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from minesweeper_textual.rules.news import Company
from minesweeper_textual.storage.models import Player, Presence, SavedGame

_PLAYED_LATELY = timedelta(minutes=2)


def note(
    session: Session, server: str, keys: Collection[str], now: datetime, life: timedelta
) -> None:
    """The notes of a server that was killed run out by themselves."""
    session.execute(delete(Presence).where((Presence.server == server) | (Presence.until < now)))
    session.add_all(Presence(server=server, token_hash=key, until=now + life) for key in keys)


def company(session: Session, viewer_id: int, now: datetime) -> Company:
    """A hidden player is not even counted. Linked devices are one person."""
    keys = set(session.scalars(select(Presence.token_hash).where(Presence.until > now)))
    people = select(Player.token_hash, func.coalesce(Player.same_as, Player.id))
    visitors = dict(session.execute(people.where(Player.token_hash.in_(keys))).all())
    playing = select(SavedGame.player_id).where(
        SavedGame.saved_at > now - _PLAYED_LATELY, SavedGame.runner.is_not(None)
    )
    ids = {viewer_id, *visitors.values(), *session.scalars(playing)}
    names = session.scalars(select(Player.name).where(Player.id.in_(ids), ~Player.is_hidden)).all()
    named = sorted(filter(None, names), key=str.casefold)
    return Company(named, len(names) - len(named) + len(keys) - len(visitors))
