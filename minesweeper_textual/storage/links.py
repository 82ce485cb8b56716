"""Makes two players one: by a code that one shows and the other types, or by signing in."""

from hashlib import sha256

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session, aliased

from minesweeper_textual.codes import new_link_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.rules.races import Participation
from minesweeper_textual.storage import club, lessons, players, results, rounds
from minesweeper_textual.storage.models import (
    Entrant,
    LessonAnswer,
    LinkCode,
    Login,
    Player,
    Race,
    RaceRound,
    RaceRun,
    SavedGame,
    StoredGame,
    StoredSprint,
    WrongGuess,
)
from minesweeper_textual.storage.races import is_unfinished, now_ms
from minesweeper_textual.storage.values import LINK_MINUTES, RECOVERY_HOURS, Identity, Profile

_LIFE_MS = 60_000 * LINK_MINUTES
_MOST_WRONG_GUESSES = 5
_MOST_WRONG_GUESSES_BY_ALL = 100  # since a new cookie makes a new player


def offer_code(session: Session, player_id: int, *, is_recovery: bool = False) -> str:
    """It replaces the player's last code of the same kind."""
    players.lock(session, player_id)
    code, life_ms = new_link_code(), 3_600_000 * RECOVERY_HOURS if is_recovery else _LIFE_MS
    offer = LinkCode(player_id=player_id, is_recovery=is_recovery, code_hash=hash_of(code))
    offer.expires_at_ms = now_ms(session) + life_ms
    session.merge(offer)
    return code


def recovery_code(session: Session, name: str) -> str:
    player = players.lock(session, players.named(session, name).id)
    if player.is_hidden:
        raise InputError("{name} is hidden. Show them first.", name=player.name)
    if player.name_key is None:
        raise InputError("A guest is not known again, and so cannot be recovered.")
    return offer_code(session, player.id, is_recovery=True)


def has_own_games(session: Session, token_hash: str) -> bool:
    player = _adoptable(session, token_hash)
    return player is not None and any(
        session.scalar(select(table.id).where(table.player_id == player.id).limit(1))
        for table in (StoredGame, SavedGame, LessonAnswer)
    )


def adopt(session: Session, player_id: int, token_hash: str) -> None:
    """The cookie is then worth nothing, so that whoever signs in next cannot use it."""
    if cookie := _adoptable(session, token_hash):
        own_id = players.current_id(session, player_id)
        if cookie.id != own_id:
            _merge(session, players.lock(session, cookie.id), players.lock(session, own_id))
        brought = Player.token_hash == token_hash
        session.execute(update(Player).where(brought).values(token_hash=None))


def absorb(session: Session, player_id: int, other_id: int) -> None:
    """Take over a player whom a merge made. One with a device or a login is someone's own."""
    has_login = session.scalar(select(Login.login).where(Login.player_id == other_id).limit(1))
    if other_id != player_id and not (has_login or players.is_visitor(session, other_id)):
        _merge(session, players.lock(session, other_id), players.lock(session, player_id))


def _adoptable(session: Session, token_hash: str) -> Profile | None:
    return players.find(session, Identity(token_hash=token_hash)) if token_hash else None


def is_code_used(session: Session, player_id: int) -> bool:
    """Ask only while the code lasts, since one that is out of date may have been cleared away."""
    return session.get(LinkCode, (player_id, False)) is None


def redeem(session: Session, player_id: int, code: str) -> bool:
    """Become the player who offered the code. A wrong one is no error, so that it is counted."""
    now = now_ms(session)
    session.execute(delete(LinkCode).where(LinkCode.expires_at_ms < now))
    session.execute(delete(WrongGuess).where(WrongGuess.at_ms < now - _LIFE_MS))
    players.lock(session, player_id)
    guessers = list(session.scalars(select(WrongGuess.player_id)))
    if (
        guessers.count(player_id) >= _MOST_WRONG_GUESSES
        or len(guessers) >= _MOST_WRONG_GUESSES_BY_ALL
    ):
        raise InputError("Too many wrong codes. Try again in {count} minutes.", count=LINK_MINUTES)
    offers = select(LinkCode).where(LinkCode.code_hash == hash_of(code))
    if (offer := session.scalar(offers.with_for_update())) is None:
        session.add(WrongGuess(player_id=player_id, at_ms=now))
        return False
    if (kept_id := players.current_id(session, offer.player_id)) == player_id:
        raise InputError("That is your own code. Type it on your other device.")
    _merge(session, players.lock(session, player_id), players.lock(session, kept_id))
    session.delete(offer)
    session.execute(delete(LinkCode).where(LinkCode.player_id == player_id, ~LinkCode.is_recovery))
    return True


def _merge(session: Session, joining: Player, kept: Player) -> None:
    """The joining row keeps only its cookie, which now leads to the kept one."""
    if joining.is_hidden or kept.is_hidden:
        raise InputError("The host has hidden one of these two players, so they cannot be linked.")
    _merge_races(session, joining.id, kept.id)
    results.merge_games(session, joining.id, kept.id)
    lessons.merge_learnt(session, joining.id, kept.id)
    for table in (SavedGame, LessonAnswer, StoredSprint, Login):
        session.execute(
            update(table).where(table.player_id == joining.id).values(player_id=kept.id)
        )
    session.execute(update(Player).where(Player.same_as == joining.id).values(same_as=kept.id))
    kept.preferences = joining.preferences | kept.preferences
    name, key = joining.name, joining.name_key
    joining.same_as, joining.name, joining.name_key = kept.id, None, None
    session.flush()  # a key is unique
    if kept.name is None:
        kept.name, kept.name_key = name, key
    club.note_changed_names(session)


def _merge_races(session: Session, joining_id: int, kept_id: int) -> None:
    """In a race that both have run, they stay two lines of its standings."""
    for run_id in rounds.owed_run_ids(session, joining_id):
        rounds.add_to_history(session, run_id)
    _leave_unplayed_cups(session, joining_id, kept_id)
    _leave_unplayed_cups(session, kept_id, joining_id)
    other = aliased(Entrant)
    kept_races = select(other.race_id).where(other.player_id == kept_id)
    own = Entrant.player_id == joining_id
    in_both = select(func.min(Race.code)).join(Entrant).where(own, Race.id.in_(kept_races))
    if code := session.scalar(in_both.where(is_unfinished(now_ms(session)))):
        raise InputError("Both devices are in race {code}. Link them after it.", code=code)
    apart = select(RaceRound.id).where(RaceRound.race_id.not_in(kept_races))
    runs = update(RaceRun).where(RaceRun.player_id == joining_id, RaceRun.round_id.in_(apart))
    for moved in (runs, update(Entrant).where(own, Entrant.race_id.not_in(kept_races))):
        session.execute(moved.values(player_id=kept_id))
    session.execute(update(Race).where(Race.maker_id == joining_id).values(maker_id=kept_id))


def _leave_unplayed_cups(session: Session, player_id: int, other_id: int) -> None:
    """A device that only looked at a cup must not hold up linking for as long as that lasts."""
    other = aliased(Entrant)
    shared = (
        select(Race.id).join(other, other.race_id == Race.id).where(other.player_id == other_id)
    )
    played = select(RaceRound.race_id).join(RaceRun).where(RaceRun.player_id == player_id)
    unplayed = shared.where(Race.days.is_not(None), Race.id.not_in(played))
    own = (Entrant.player_id == player_id, Entrant.seat != Participation.REMOVED)
    session.execute(delete(Entrant).where(*own, Entrant.race_id.in_(unplayed)))


def hash_of(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
