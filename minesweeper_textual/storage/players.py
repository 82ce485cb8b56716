"""Who is playing: terminal players are known by name, browsers and guests by a secret token."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.names import name_key
from minesweeper_textual.storage.models import Login, Player, SavedGame
from minesweeper_textual.storage.values import Identity, Profile, Start


def read_start(session: Session, identity: Identity, login: str | None) -> Start:
    identity = identity_of(session, identity, login)
    if (profile := find(session, identity)) is None:
        return Start(identity)
    query = select(SavedGame.uid, SavedGame.data).where(SavedGame.player_id == profile.id)
    rows = session.execute(query.order_by(SavedGame.saved_at))
    return Start(identity, profile, tuple((uid, data) for uid, data in rows))


def identity_of(session: Session, default: Identity, login: str | None) -> Identity:
    """Whoever an operating-system account last played as."""
    name = session.scalar(select(Player.name).join(Login).where(Login.login == login))
    return Identity(name) if name else default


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
