"""Who is playing: terminal players are known by name, browsers and guests by a secret token."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.names import name_key
from minesweeper_textual.storage.models import Login, Player


@dataclass(frozen=True)
class Identity:
    """Exactly one of ``name`` and ``token_hash`` is set."""

    name: str | None = None
    token_hash: str | None = None
    is_guest: bool = False


@dataclass(frozen=True)
class Profile:
    id: int
    name: str | None
    preferences: dict[str, Any]


def find(session: Session, identity: Identity) -> Profile | None:
    if identity.name is None:
        query = select(Player).where(Player.token_hash == identity.token_hash)
    else:
        # An older database may hold two names with one key. Each is then found by its spelling.
        spelt_so = (Player.name == identity.name) & Player.name_key.is_not(None)
        query = select(Player).where(spelt_so | (Player.name_key == name_key(identity.name)))
        query = query.order_by(spelt_so.desc())
    player = session.scalar(query)
    return Profile(player.id, player.name, player.preferences) if player else None


def create(
    session: Session, identity: Identity, name: str | None, preferences: dict[str, Any]
) -> int:
    """A visitor keeps a name from a database that has gone, unless it has been taken since."""
    player = Player(token_hash=identity.token_hash, preferences=preferences)
    if name and (identity.name or not find(session, Identity(name))):
        player.name, player.name_key = name, None if identity.is_guest else name_key(name)
    session.add(player)
    session.flush()
    return player.id


def last_name_used(session: Session, login: str) -> str | None:
    return session.scalar(select(Player.name).join(Login).where(Login.login == login))


def remember_login(session: Session, player_id: int, login: str) -> None:
    session.merge(Login(login=login, player_id=player_id))


def lock(session: Session, player_id: int) -> Player:
    """Make one player's changes take turns. SQLite's write lock already does."""
    return session.get_one(Player, player_id, with_for_update=True)


def rename(session: Session, player_id: int, name: str, *, is_guest: bool) -> None:
    holder = session.scalar(select(Player.id).where(Player.name_key == name_key(name)))
    if holder not in (None, player_id):
        raise InputError("That name is taken.")
    player = lock(session, player_id)
    player.name = name
    player.name_key = None if is_guest else name_key(name)


def update_preferences(session: Session, player_id: int, changes: dict[str, Any]) -> None:
    """Merges, so that two windows, or two releases, keep each other's settings."""
    player = lock(session, player_id)
    player.preferences = player.preferences | changes
