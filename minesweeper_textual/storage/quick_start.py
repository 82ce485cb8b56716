"""Reads what the first frame needs straight from a SQLite file, without loading SQLAlchemy.

It only reads, and only a database that is up to date. A test holds it to ``players.read_start``.
"""

import json
import sqlite3
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from minesweeper_textual.names import name_key
from minesweeper_textual.rules.daily_boards import DailyBoards
from minesweeper_textual.rules.schedule import Schedule, ZonePeriod
from minesweeper_textual.storage import sqlite_file
from minesweeper_textual.storage.values import (
    SCHEMA_REVISION,
    ClubSettings,
    Identity,
    Profile,
    Start,
)

_LAST_NAME = "SELECT name FROM players JOIN logins ON player_id = id WHERE login = ?"
_PLAYER = """
    SELECT player.id, player.name, player.preferences
    FROM players AS found JOIN players AS player ON player.id = coalesce(found.same_as, found.id)
    WHERE found.token_hash = :token OR found.name_key = :key
        OR (found.name = :name AND found.name_key IS NOT NULL)
    ORDER BY found.name = :name DESC
"""
_CLUB = """
    SELECT name, names_version, (SELECT coalesce(max(id), 0) FROM races),
        daily_secret, first_own_day
    FROM club
"""
_ZONES = "SELECT first_day, zone, forgiven_from FROM time_zones ORDER BY first_day"
_SAVED_GAMES = "SELECT uid, data FROM saved_games WHERE player_id = ? ORDER BY saved_at"


def read_start(file: Path, identity: Identity, login: str | None) -> Start | None:
    """None if anything is amiss, which the usual way in then explains or mends."""
    with (
        suppress(sqlite3.Error, ValueError, TypeError),
        closing(sqlite_file.connect(file, "rw", busy_seconds=0)) as connection,
    ):
        revisions = connection.execute("SELECT version_num FROM alembic_version").fetchall()
        if revisions != [(SCHEMA_REVISION,)]:
            return None
        if (last := connection.execute(_LAST_NAME, [login]).fetchone()) and last[0]:
            identity = Identity(last[0])
        name, club = identity.name, _club_settings(connection)
        wanted = {"token": identity.token_hash, "name": name, "key": name and name_key(name)}
        if (player := connection.execute(_PLAYER, wanted).fetchone()) is None:
            return Start(identity, club)
        profile = Profile(player[0], player[1], dict(json.loads(player[2])))
        return Start(identity, club, profile, tuple(connection.execute(_SAVED_GAMES, [profile.id])))
    return None


def _club_settings(connection: sqlite3.Connection) -> ClubSettings:
    periods = tuple(
        ZonePeriod(date.fromisoformat(first_day), zone, forgiven and date.fromisoformat(forgiven))
        for first_day, zone, forgiven in connection.execute(_ZONES)
    )
    [(name, names_version, newest_race_id, secret, day)] = connection.execute(_CLUB)
    boards = DailyBoards(secret, day and date.fromisoformat(day))
    return ClubSettings(Schedule(periods), name, names_version, newest_race_id, boards)
