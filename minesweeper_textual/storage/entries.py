"""Reads ended games as ``Entry`` values."""

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.moves import Device
from minesweeper_textual.engine.record import COMPETITIVE, Origin
from minesweeper_textual.storage.models import Player, StoredGame
from minesweeper_textual.storage.values import Entry, Leaderboard


def select_entries() -> Select[StoredGame, str | None]:
    return select(StoredGame, Player.name).join(Player)


def fetch_entries(session: Session, query: Select[StoredGame, str | None]) -> list[Entry]:
    return [
        Entry(
            result=Result(game.result),
            time_ms=game.time_ms,
            bbbv=game.bbbv,
            solved_bbbv=game.solved_bbbv,
            clicks=game.clicks,
            id=game.id,
            player_id=game.player_id,
            player=game.imported_name or name,
            leaderboard=Leaderboard.from_key(game.leaderboard),
            origin=Origin(game.origin),
            ranked=game.ranked,
            is_practice=game.assisted or game.origin not in COMPETITIVE,
            no_flag=game.no_flag,
            device=Device[game.device.upper()],
            loss_verdict=game.loss_verdict,
            ended_at=game.ended_at,
        )
        for game, name in session.execute(query)
    ]
