"""Leaderboard queries."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, func, select, true
from sqlalchemy.orm import Session, aliased

from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.rivals import Best
from minesweeper_textual.rules.streaks import Totals
from minesweeper_textual.storage import daily
from minesweeper_textual.storage.entries import EntryQuery, fetch_entries, ids_of, select_entries
from minesweeper_textual.storage.models import Player, StoredGame, Tally
from minesweeper_textual.storage.values import Ranking
from minesweeper_textual.storage.visibility import is_shown

_FEW_GAMES = 2000
_OWN, _PLAYER = aliased(StoredGame), aliased(Player)


def ranked_wins(session: Session, ranking: Ranking, limit: int, offset: int = 0) -> list[Entry]:
    return fetch_entries(session, _ranked(session, ranking, limit, offset))


def ranked_ids(session: Session, ranking: Ranking, limit: int) -> list[int]:
    return ids_of(session, _ranked(session, ranking, limit, 0))


def _ranked(session: Session, ranking: Ranking, limit: int, offset: int) -> EntryQuery:
    chosen: list[ColumnElement[bool]]
    if ranking.since and ranking.player_id is None and _few_ended_since(session, ranking.since):
        chosen = [StoredGame.id.in_(_first_of_few(ranking, ranking.since, offset + limit))]
    elif ranking.best_per_player:
        chosen = [StoredGame.id.in_(_best_of_each_player(ranking))]
    else:
        chosen = _filters(StoredGame, ranking)
    query = select_entries().where(*chosen).order_by(*_order(StoredGame, ranking))
    return query.limit(limit).offset(offset)


def _first_of_few(ranking: Ranking, since: datetime, count: int) -> Select[int]:
    """Sorting a few recent games beats looking for them all along an index that is in order."""
    # The limit keeps the database from merging this query with the next, and so using that index.
    recent = select(_OWN).where(_OWN.ended_at >= since).limit(2 * _FEW_GAMES).subquery()
    game = aliased(StoredGame, recent)
    order, filters = _order(game, ranking), _filters(game, ranking)
    if not ranking.best_per_player:
        return select(game.id).where(*filters).order_by(*order).limit(count)
    place = func.row_number().over(partition_by=game.player_id, order_by=order).label("place")
    placed = select(game.id, place).where(*filters).subquery()
    return select(placed.c.id).where(placed.c.place == 1)


def _best_of_each_player(ranking: Ranking) -> Select[int]:
    """One look into an index for each player."""
    best = select(_OWN.id).where(_OWN.player_id == _PLAYER.id, *_filters(_OWN, ranking))
    best = best.order_by(*_order(_OWN, ranking)).limit(1)
    query = select(best.correlate(_PLAYER).scalar_subquery()).select_from(_PLAYER)
    if ranking.player_id is not None:
        return query.where(_PLAYER.id == ranking.player_id)
    if ranking.since:
        has_played = exists().where(_OWN.player_id == _PLAYER.id, _OWN.ended_at >= ranking.since)
        return query.where(has_played)
    return query


def _few_ended_since(session: Session, moment: datetime) -> bool:
    beyond_few = select(StoredGame.ended_at).where(StoredGame.ended_at >= moment).offset(_FEW_GAMES)
    return session.scalar(beyond_few.limit(1)) is None


def _filters(game: type[StoredGame], ranking: Ranking) -> list[ColumnElement[bool]]:
    filters = [game.ranked == true(), is_shown(game.player_id)]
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


def _order(game: type[StoredGame], ranking: Ranking) -> tuple[Any, ...]:
    return game.bbbv_per_second.desc() if ranking.by_rate else game.time_ms, game.ended_at, game.id


def totals(session: Session, player_id: int, leaderboard: Leaderboard) -> Totals:
    tally = session.get(Tally, (player_id, leaderboard.key))
    return tally.totals if tally else Totals()


def bests(session: Session, leaderboard: Leaderboard) -> list[Best]:
    """Each player's, fastest first."""
    query = select(StoredGame.time_ms, StoredGame.ended_at, StoredGame.id, Player.id, Player.name)
    query = query.join(Player).where(StoredGame.id.in_(_best_of_each_player(Ranking(leaderboard))))
    return sorted(map(Best._make, session.execute(query)))


def overtakers(
    session: Session, player_id: int, leaderboard: Leaderboard, since: datetime
) -> list[Best]:
    """Those who have passed a player's best after that moment, nearest first."""
    ranked = bests(session, leaderboard)
    if (own := next((each for each in ranked if each.player_id == player_id), None)) is None:
        return []
    since = max(since, own.ended_at)
    was_ahead = (StoredGame.time_ms < own.time_ms, StoredGame.ended_at <= since)
    return [
        each
        for each in reversed(ranked[: ranked.index(own)])
        if each.ended_at > since
        and not session.scalar(
            select(StoredGame.id)
            .where(
                *_filters(StoredGame, Ranking(leaderboard, player_id=each.player_id)), *was_ahead
            )
            .limit(1)
        )
    ]


def leaderboards_played(session: Session, player_id: int | None = None) -> list[Leaderboard]:
    """Smallest first, and without the dailies, of which there may be thousands."""
    players = select(Player.id).where(is_shown(Player.id)) if player_id is None else [player_id]
    query = select(Tally.leaderboard).distinct()
    query = query.where(Tally.player_id.in_(players), Tally.leaderboard < daily.FIRST_KEY)
    found = map(Leaderboard.from_key, session.scalars(query))
    return sorted(found, key=lambda each: (each.size.area, each.key))
