"""Who is playing: terminal players are known by name, browsers and guests by a secret token."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.storage.models import Login, Player

NO_NAME = "Anonymous"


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
    if identity.name is not None:
        matches = Player.name_key == _name_key(identity.name)
    else:
        matches = Player.token_hash == identity.token_hash
    player = session.scalar(select(Player).where(matches))
    return Profile(player.id, player.name, player.preferences) if player else None


def find_or_create(session: Session, identity: Identity) -> int:
    if profile := find(session, identity):
        return profile.id
    name = identity.name
    player = Player(name=name, name_key=name and _name_key(name), token_hash=identity.token_hash)
    session.add(player)
    session.flush()
    return player.id


def last_name_used(session: Session, login: str) -> str | None:
    return session.scalar(select(Player.name).join(Login).where(Login.login == login))


def remember_login(session: Session, login: str, player_id: int) -> None:
    session.merge(Login(login=login, player_id=player_id))


def lock(session: Session, player_id: int) -> Player:
    """Make one player's changes take turns. SQLite's write lock already does."""
    return session.get_one(Player, player_id, with_for_update=True)


def rename(session: Session, player_id: int, name: str, *, is_guest: bool) -> None:
    holder = find(session, Identity(name))
    if (holder and holder.id != player_id) or _name_key(name) == _name_key(NO_NAME):
        raise InputError("That name is taken.")
    player = lock(session, player_id)
    player.name = name
    player.name_key = None if is_guest else _name_key(name)


def update_preferences(session: Session, player_id: int, changes: dict[str, Any]) -> None:
    """Merges, so that two windows, or two releases, keep each other's settings."""
    player = lock(session, player_id)
    player.preferences = player.preferences | changes


def _name_key(name: str) -> str:
    visible = (each for each in name if unicodedata.category(each) != "Cf")
    return unicodedata.normalize("NFKC", "".join(visible)).casefold()
