"""The invitation, who is in, and how much each address has made. Every player is a member."""

from datetime import datetime, timedelta

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from minesweeper_textual.codes import new_invitation
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.rules.address_limits import MOST_IN_A_DAY, Made
from minesweeper_textual.storage import club, links, players
from minesweeper_textual.storage.errors import LimitError
from minesweeper_textual.storage.models import AddressCount, Player, Site, StoredClub
from minesweeper_textual.storage.values import Identity, Invitation
from minesweeper_textual.storage.visibility import NEEDED_INVITATION


def invitation(session: Session, *, is_new: bool = False) -> Invitation:
    """It is made when it is first asked for."""
    stored = club.lock(session)
    if is_new or stored.invitation is None:
        stored.invitation = new_invitation()
    site = session.scalar(select(Site))
    where = (site.url, site.ssh_host, site.ssh_port) if site else (None, None, None)
    return Invitation(stored.invitation, *where)


def needed_code(session: Session, visitor_key: str | None) -> str | None:
    return session.scalar(NEEDED_INVITATION, {"visitor_key": visitor_key})


def invitation_code(session: Session) -> str | None:
    return session.scalar(select(StoredClub.invitation))


def is_member(session: Session, key: str, *, needs_sign_in: bool = False) -> bool:
    """With ``needs_sign_in``, one of that player's devices must be a signed-in user."""
    profile = players.find(session, Identity(token_hash=key))
    if not (profile and needs_sign_in):
        return profile is not None
    is_theirs = func.coalesce(Player.same_as, Player.id) == profile.id
    return bool(session.scalar(select(Player.id).where(Player.is_signed_in, is_theirs).limit(1)))


def enrol(session: Session, key: str, address: str | None, now: datetime) -> int:
    """Returns the id of the key's player, who is made if need be."""
    club.lock(session)  # Two tabs of one browser may arrive at once.
    if profile := players.find(session, identity := Identity(token_hash=key)):
        return profile.id
    if address:
        count(session, address, Made.PLAYERS, now)
    return players.create(session, identity, None, {})


def enrol_by_link(
    session: Session, key: str, code: str, now: datetime, *, needs_sign_in: bool
) -> None:
    """The device becomes the player who offered the code. After an error, nothing is stored."""
    if not links.redeem(session, enrol(session, key, None, now), code):
        raise InputError("That code is wrong, used or out of date.")
    if not is_member(session, key, needs_sign_in=needs_sign_in):
        raise InputError("That code is not from a player who has signed in.")


def note_sign_in(session: Session, key: str) -> None:
    session.execute(update(Player).where(Player.token_hash == key).values(is_signed_in=True))


def count(session: Session, address: str, kind: Made, now: datetime) -> None:
    """Count one more, or refuse it."""
    club.lock(session)
    session.execute(delete(AddressCount).where(AddressCount.since <= now - timedelta(1)))
    if (so_far := session.get(AddressCount, (address, kind))) is None:
        session.add(so_far := AddressCount(address=address, kind=kind, since=now, made=0))
    if so_far.made >= MOST_IN_A_DAY[kind]:
        raise _too_many(kind)
    so_far.made += 1


def _too_many(kind: Made) -> LimitError:
    most = MOST_IN_A_DAY[kind]
    match kind:
        case Made.PLAYERS:
            return LimitError(
                "Your network has reached its limit of {most:,} new players a day.", most=most
            )
        case Made.NAMES:
            return LimitError(
                "Your network has reached its limit of {most:,} new names a day.", most=most
            )
        case Made.RACES:
            return LimitError(
                "Your network has reached its limit of {most:,} new races a day.", most=most
            )
