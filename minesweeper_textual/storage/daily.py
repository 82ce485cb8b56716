"""The daily boards: who won which, and that a layout is new to whoever ranks on it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import Any

from sqlalchemy import select, true
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_setup, layout_key
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.rivals import Best
from minesweeper_textual.rules.seasons import (
    Attempt,
    AttemptState,
    DailyStreak,
    Month,
    SeasonRow,
    season_of,
)
from minesweeper_textual.solver.generator import DAILY_SIZE
from minesweeper_textual.storage import club
from minesweeper_textual.storage.models import DeletedGame, Player, SavedGame, StoredGame, Tally
from minesweeper_textual.storage.values import EndedGame
from minesweeper_textual.storage.visibility import is_shown

FIRST_KEY = "daily"
"""Every daily leaderboard's key sorts after this, and every other before it."""


_STATES = {
    Result.WON: AttemptState.UNRANKED_WIN,
    Result.LOST: AttemptState.LOST,
    Result.ABANDONED: AttemptState.GIVEN_UP,
}
_LONG_AGO = datetime.min.replace(tzinfo=UTC)
_SAME_SIZE = Leaderboard(DAILY_SIZE, Mode.NO_GUESS)


def board_of(session: Session, day: date) -> Record:
    """This database's daily board for a day. The caller decides who may see it."""
    return club.settings(session).daily_boards.record_for(day)


def is_misdealt(session: Session, record: Record) -> bool:
    return record.day is not None and club.settings(session).daily_boards.is_misdealt(record)


def streak(session: Session, player_id: int, day: date) -> DailyStreak:
    """As it stood on that day."""
    won = select(StoredGame.day).where(
        StoredGame.player_id == player_id, StoredGame.leaderboard > FIRST_KEY, StoredGame.ranked
    )
    days = list(filter(None, session.scalars(won)))
    return DailyStreak.of(days, day, club.schedule(session).forgiven_days)


def attempts(session: Session, days: Iterable[date], player_id: int | None = None) -> list[Attempt]:
    """Of one player, or of everyone who is shown. Whoever opened the first cell has one."""
    keys = {Leaderboard.daily(day).key: day for day in days}
    people = select(Player.id).where(
        is_shown(Player.id) if player_id is None else Player.id == player_id
    )
    found: dict[tuple[str, int], Attempt] = {}

    def rows(table: type[Tally | SavedGame | StoredGame], *more: Any, among: Any = keys) -> Any:
        query = select(table.leaderboard, Player.id, Player.name, *more).join(Player)
        wanted = (table.leaderboard.in_(among), table.player_id.in_(people.correlate(None)))
        return session.execute(query.where(*wanted).order_by(Player.id))

    # An attempt that was practice from its first cell is saved under its size, not its day.
    for _, *who, saved in rows(SavedGame, SavedGame, among=[_SAME_SIZE.key]):
        with suppress(UnreadableRecordError):
            if (key := key_of(session, saved, decode_setup(saved.data))) in keys:
                found[key, who[0]] = Attempt(keys[key], who[0], who[1], AttemptState.UNFINISHED)
    # A tally outlasts its game. Each of these tells more than the one before it.
    for table, state in ((SavedGame, AttemptState.UNFINISHED), (Tally, AttemptState.WITHDRAWN)):
        for key, *who in rows(table):
            found[key, who[0]] = Attempt(keys[key], who[0], who[1], state)
    # Linked players may have had one each. The one that did not become a repeat is read last.
    games = rows(StoredGame, StoredGame.id, StoredGame.result, StoredGame.ranked, StoredGame.origin)
    for key, *who, game_id, result, ranked, _ in sorted(games, key=lambda g: g[-1] == Origin.DAILY):
        state = AttemptState.RANKED if ranked else _STATES.get(result, AttemptState.WITHDRAWN)
        found[key, who[0]] = Attempt(keys[key], who[0], who[1], state, game_id)
    return sorted(found.values(), key=lambda each: (each.day, each.state.value, each.player_id))


def key_of(session: Session, game: StoredGame | SavedGame, record: Record) -> str:
    """A game's leaderboard. A first attempt stays on its day's, even when it is a repeat."""
    key = Leaderboard.beside(record).key
    is_first_attempt = (
        record.origin is Origin.RETRY
        and record.day
        and not session.get(Tally, (game.player_id, key))
        and _began_at(game) <= club.schedule(session).closing_of(record.day)
    )
    return key if is_first_attempt else game.leaderboard


def unranked_attempts(session: Session, day: date) -> list[Attempt]:
    """What a day's table lists below its ranked wins."""
    return [each for each in attempts(session, [day]) if each.state is not AttemptState.RANKED]


def ranked_wins(session: Session, days: Iterable[date]) -> dict[date, list[Best]]:
    """For those of the days that anyone won, earliest first. Each day's fastest win is first."""
    keys, found = {Leaderboard.daily(day).key: day for day in days}, dict[date, list[Best]]()
    order = (StoredGame.leaderboard, StoredGame.time_ms, StoredGame.ended_at, StoredGame.id)
    wins = select(*order, Player.id, Player.name).join(Player).order_by(*order)
    wins = wins.where(
        StoredGame.leaderboard.in_(keys), StoredGame.ranked == true(), is_shown(Player.id)
    )
    for key, *win in session.execute(wins):
        found.setdefault(keys[key], []).append(Best._make(win))
    return found


def season(session: Session, month: Month) -> list[SeasonRow]:
    return season_of(ranked_wins(session, month.days))


def as_it_counts(session: Session, player_id: int, ended: EndedGame, record: Record) -> Record:
    """An attempt is practice if its layout was not new to the player, or if it ended too late."""
    if is_repeat(session, player_id, ended.uid, record):
        return replace(record, origin=Origin.RETRY)
    if record.origin is not Origin.DAILY or record.assisted or not record.day:
        return record
    is_late = ended.ended_at > club.schedule(session).closing_of(record.day)
    return record.marked(Action.LATE) if is_late else record


def is_repeat(session: Session, player_id: int, uid: str, record: Record) -> bool:
    """Whether the player has had this daily attempt's layout in any game but ``uid``."""
    if record.origin is not Origin.DAILY:
        return False
    # The tally outlasts a deleted win.
    if session.get(Tally, (player_id, Leaderboard.of(record).key)):
        return True
    key = layout_key(record)
    return any(
        session.scalar(
            select(table.uid)
            .where(table.player_id == player_id, table.layout_key == key, table.uid != uid)
            .limit(1)
        )
        for table in (StoredGame, SavedGame, DeletedGame)
    )


def would_spoil(session: Session, viewer_id: int, record: Record, now: datetime) -> bool:
    """Whether a game shows a daily board that has not closed, to someone who has not played it."""
    if record.size != DAILY_SIZE and not record.day:
        return False
    schedule = club.schedule(session)
    days = set(schedule.open_days(now))
    if record.day and record.day > schedule.day_at(now):  # Another machine's clock is ahead.
        days.add(record.day)
    return any(
        not is_repeat(session, viewer_id, _unfinished_uid(session, viewer_id, day), board)
        for day in days
        if (board := board_of(session, day)).layout == record.layout or day == record.day
    )


def rehearsed_attempts(session: Session, player_id: int, other_id: int) -> list[StoredGame]:
    """A player's attempts that would not have been fair, had the other player been them too.

    A win is spoilt by any game on its layout that began before it ended. Any other result stays
    the day's attempt if it began first.
    """
    own = (StoredGame.player_id == player_id, StoredGame.origin == Origin.DAILY)
    return [
        game
        for game in session.scalars(select(StoredGame).where(*own)).all()
        if _is_spoilt(game, _first_sight(session, other_id, game))
    ]


def rehearsed_on_adding(session: Session, game: StoredGame) -> list[StoredGame]:
    """The same rule, for a game played elsewhere that is not yet stored. It may be one of them."""
    same = {"player_id": game.player_id, "layout_key": game.layout_key, "origin": Origin.DAILY}
    here = session.scalars(select(StoredGame).filter_by(**same)).all()
    spoilt = [each for each in here if _is_spoilt(each, _began_at(game))]
    seen = _first_sight(session, game.player_id, game) if game.origin == Origin.DAILY else None
    return [*spoilt, game] if _is_spoilt(game, seen) else spoilt


def _is_spoilt(attempt: StoredGame, seen: datetime | None) -> bool:
    return seen is not None and seen <= (attempt.ended_at if attempt.ranked else _began_at(attempt))


def _first_sight(session: Session, player_id: int, attempt: StoredGame) -> datetime | None:
    """When a player first began a game on an attempt's layout."""
    games: list[Any] = [
        game
        for table in (StoredGame, SavedGame, DeletedGame)
        for game in session.scalars(
            select(table).filter_by(player_id=player_id, layout_key=attempt.layout_key)
        )
    ]
    if games:
        return min(map(_began_at, games))
    # Of a game that was deleted long ago, only the tally is left.
    return _LONG_AGO if session.get(Tally, (player_id, attempt.leaderboard)) else None


def _began_at(game: StoredGame | SavedGame | DeletedGame) -> datetime:
    """Where that was not noted, the latest that it can have been."""
    if isinstance(game, StoredGame):
        latest = game.ended_at - timedelta(milliseconds=game.time_ms)
    else:
        latest = game.saved_at if isinstance(game, SavedGame) else game.ended_at or _LONG_AGO
    return min(game.began_at or latest, latest)


def _unfinished_uid(session: Session, player_id: int, day: date) -> str:
    own = (SavedGame.player_id == player_id, SavedGame.leaderboard == Leaderboard.daily(day).key)
    return session.scalar(select(SavedGame.uid).where(*own)) or ""
