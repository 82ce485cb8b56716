"""Who is playing: terminal players are known by name, browsers and guests by a secret token."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.names import GUEST_MARK, guest_name, is_guest_name, name_key
from minesweeper_textual.storage import club
from minesweeper_textual.storage.errors import NameTakenError
from minesweeper_textual.storage.models import Login, Player, SavedGame, StoredGame
from minesweeper_textual.storage.values import (
    Identity,
    ListedPlayer,
    Profile,
    Sender,
    Start,
    Viewer,
)
from minesweeper_textual.storage.visibility import is_shown


def read_start(session: Session, identity: Identity, login: str | None) -> Start:
    identity, settings = identity_of(session, identity, login), club.settings(session)
    if (profile := find(session, identity)) is None:
        return Start(identity, settings)
    return Start(identity, settings, profile, saved_games(session, profile.id))


def saved_games(
    session: Session, player_id: int, skipped: Collection[str] = ()
) -> tuple[tuple[str, bytes], ...]:
    """Each unfinished game's uid and stored record, oldest first."""
    query = select(SavedGame.uid, SavedGame.data).where(SavedGame.player_id == player_id)
    query = query.where(SavedGame.uid.not_in(skipped)).order_by(SavedGame.saved_at)
    return tuple((uid, data) for uid, data in session.execute(query))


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
    if (player := session.scalar(query)) and player.same_as:
        player = session.get_one(Player, player.same_as)
    return Profile(player.id, player.name, player.preferences) if player else None


def name_of(session: Session, player_id: int) -> str | None:
    return session.scalar(select(Player.name).where(Player.id == current_id(session, player_id)))


def id_of_sender(session: Session, sender: Sender) -> int:
    identity = identity_of(session, sender.identity, sender.login)
    profile = find(session, identity)
    return profile.id if profile else create(session, identity, identity.name or sender.name, {})


def current_id(session: Session, player_id: int) -> int:
    """Another browser of this player's may have been linked to someone since it was looked up."""
    return session.scalar(select(Player.same_as).where(Player.id == player_id)) or player_id


def create(
    session: Session, identity: Identity, name: str | None, preferences: dict[str, Any]
) -> int:
    """A visitor keeps a name from a database that has gone, unless it has been taken since."""
    player = Player(token_hash=identity.token_hash, preferences=preferences)
    if name and identity.is_guest:
        player.name = guest_name(name)
    elif name and (identity.name or not find(session, Identity(name))):
        player.name, player.name_key = name, name_key(name)
    session.add(player)
    session.flush()
    return player.id


def remember_login(session: Session, player_id: int, login: str) -> None:
    session.merge(Login(login=login, player_id=player_id))


def lock(session: Session, player_id: int) -> Player:
    """Make one player's changes take turns. SQLite's write lock already does."""
    return session.get_one(Player, player_id, with_for_update=True)


def rename(session: Session, player_id: int, name: str, *, is_guest: bool) -> str:
    """Returns the name as it will be shown."""
    if is_guest_name(name):
        raise InputError("That is how a guest's name is marked. Choose another.")
    holder = session.scalar(select(Player).where(Player.name_key == name_key(name)))
    if holder and holder.id != player_id:
        raise NameTakenError("That name is taken.")
    player = lock(session, player_id)
    player.name, player.name_key = (guest_name(name), None) if is_guest else (name, name_key(name))
    club.note_changed_names(session)
    return player.name


def update_preferences(session: Session, player_id: int, changes: dict[str, Any]) -> None:
    """Merges, so that two windows, or two releases, keep each other's settings."""
    player = lock(session, player_id)
    player.preferences = player.preferences | changes


def named(session: Session, name: str) -> Profile:
    """For a guest's name, the latest guest to have used it."""
    player = _named(session, name)[-1]
    return Profile(player.id, player.name, player.preferences)


def shown_name(session: Session, viewer: Viewer, player_id: int) -> str | None:
    """Raises if the viewer may not see that player."""
    query = select(Player.name).where(Player.id == player_id, is_shown(Player.id, viewer))
    if (row := session.execute(query).first()) is None:
        raise InputError("That player is no longer listed.")
    return row[0]


def is_hidden(session: Session, player_id: int) -> bool:
    return session.get_one(Player, player_id).is_hidden


def is_visitor(session: Session, player_id: int) -> bool:
    """Whether any browser or SSH key leads to them."""
    theirs = (Player.id == player_id) | (Player.same_as == player_id)
    return any(session.scalars(select(Player.token_hash).where(theirs)))


def listed(session: Session) -> list[ListedPlayer]:
    """Everyone who has given a name."""
    games = select(func.count()).where(StoredGame.player_id == Player.id).scalar_subquery()
    query = select(Player.name, Player.token_hash.is_not(None), games, Player.is_hidden)
    rows = session.execute(query.where(Player.name.is_not(None), Player.same_as.is_(None)))
    return sorted(
        (ListedPlayer(name or "", *rest) for name, *rest in rows),
        key=lambda each: name_key(each.name),
    )


def rename_as_host(session: Session, old: str, new: str) -> str:
    """Returns the name as it will be shown."""
    found = _named(session, old)
    return [rename(session, each.id, new, is_guest=each.name_key is None) for each in found][-1]


def set_hidden(session: Session, name: str, *, is_hidden: bool) -> None:
    for player in _named(session, name):
        player.is_hidden = is_hidden
    club.note_changed_names(session)


def _named(session: Session, name: str) -> list[Player]:
    """Guests reserve no name, so several may go by one. It finds them only with its mark."""
    if profile := find(session, Identity(name)):
        return [session.get_one(Player, profile.id)]
    if guests := _guests_named(session, name):
        return guests
    if guests := _guests_named(session, guest_name(name)):
        raise InputError(
            "There is no player called {name}. For the guest, write {guest}.",
            name=excerpt(name, 40),
            guest=excerpt(guests[0].name or "", 40),
        )
    raise InputError("There is no player called {name}.", name=excerpt(name, 40))


def _guests_named(session: Session, name: str) -> list[Player]:
    query = select(Player).where(Player.name_key.is_(None), Player.name.startswith(GUEST_MARK))
    guests = session.scalars(query.order_by(Player.id))
    return [each for each in guests if name_key(each.name or "") == name_key(name)]
