"""Leaderboard queries."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, select, true
from sqlalchemy.orm import Session, aliased

from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.storage.entries import Entry, Leaderboard, fetch_entries, select_entries
from minesweeper_textual.storage.models import Game, Player, Tally


@dataclass(frozen=True)
class Ranking:
    """Which ranked wins to list, and in what order. Ties go to the earlier game."""

    leaderboard: Leaderboard | None = None
    mode: Mode | None = None
    by_rate: bool = False
    player_id: int | None = None
    best_per_player: bool = False
    no_flag: bool = False
    since: datetime | None = None


@dataclass(frozen=True)
class Totals:
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0


def ranked_wins(session: Session, ranking: Ranking, limit: int, offset: int = 0) -> list[Entry]:
    if ranking.best_per_player:
        own, player = aliased(Game), aliased(Player)
        best = select(own.id).where(own.player_id == player.id, *_filters(own, ranking))
        best = best.order_by(*_order(own, ranking)).limit(1)
        query = select_entries().where(
            Game.id.in_(select(best.correlate(player).scalar_subquery()).select_from(player))
        )
    else:
        query = select_entries().where(*_filters(Game, ranking))
    return fetch_entries(
        session, query.order_by(*_order(Game, ranking)).limit(limit).offset(offset)
    )


def _filters(game: type[Game], ranking: Ranking) -> list[ColumnElement[bool]]:
    filters = [game.ranked == true()]
    if ranking.leaderboard:
        filters.append(game.leaderboard == ranking.leaderboard.key)
    if ranking.mode:
        filters.append(game.mode == ranking.mode)
    if ranking.player_id is not None:
        filters.append(game.player_id == ranking.player_id)
    if ranking.no_flag:
        filters.append(game.no_flag == true())
    if ranking.since:
        filters.append(game.ended_at >= ranking.since)
    return filters


def _order(game: type[Game], ranking: Ranking) -> tuple[Any, ...]:
    return game.bbbv_per_second.desc() if ranking.by_rate else game.time_ms, game.ended_at, game.id


def totals(session: Session, player_id: int, leaderboard: Leaderboard) -> Totals:
    tally = session.get(Tally, (player_id, leaderboard.key))
    return Totals(tally.games, tally.wins, tally.streak, tally.best_streak) if tally else Totals()


def leaderboards_played(session: Session, player_id: int | None = None) -> list[Leaderboard]:
    query = select(Tally.leaderboard).distinct()
    if player_id is not None:
        query = query.where(Tally.player_id == player_id)
    return [Leaderboard.from_key(key) for key in session.scalars(query)]
