"""Reads ended games as ``Entry`` values. A damaged row is left out, and costs no other."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from operator import index

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.moves import Device
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import COMPETITIVE, Leaderboard
from minesweeper_textual.storage.models import Player, StoredGame
from minesweeper_textual.storage.values import EVERYONE, HOST, Viewer
from minesweeper_textual.storage.visibility import is_shown

EntryQuery = Select[StoredGame, str | None]

DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


def select_entries(viewer: Viewer = EVERYONE) -> EntryQuery:
    return select(StoredGame, Player.name).join(Player).where(is_shown(Player.id, viewer))


def fetch_entries(session: Session, query: EntryQuery) -> list[Entry]:
    with suppress(*DAMAGE):
        return [_entry(game, name) for game, name in session.execute(query).all()]
    entries = []
    for game_id in ids_of(session, query):
        with suppress(*DAMAGE):
            one = select_entries(HOST).where(StoredGame.id == game_id)
            entries.append(_entry(*session.execute(one).one()))
    return entries


def ids_of(session: Session, query: EntryQuery) -> list[int]:
    return list(session.scalars(query.with_only_columns(StoredGame.id)))


def by_id(session: Session, viewer: Viewer, ids: Sequence[int]) -> dict[int, Entry]:
    query = select_entries(viewer).where(StoredGame.id.in_(ids))
    return {entry.id: entry for entry in fetch_entries(session, query)}


def _entry(game: StoredGame, name: str | None) -> Entry:
    """SQLite lets any column hold any type, so each is checked."""
    player = game.imported_name or name
    if not isinstance(player, str | None):
        raise TypeError(player)
    return Entry(
        result=Result(game.result),
        time_ms=index(game.time_ms),
        bbbv=index(game.bbbv),
        solved_bbbv=index(game.solved_bbbv),
        clicks=index(game.clicks),
        id=game.id,
        player_id=game.player_id,
        player=player,
        leaderboard=replace(Leaderboard.from_key(game.leaderboard), day=game.day),
        origin=Origin(game.origin),
        ranked=game.ranked,
        is_practice=game.assisted or game.origin not in COMPETITIVE,
        no_flag=game.no_flag,
        device=Device[game.device.upper()],
        loss_verdict=game.loss_verdict,
        is_poor_guess=bool(game.is_poor_guess),
        ended_at=game.ended_at,
    )
