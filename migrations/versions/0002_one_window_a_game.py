"""Give each saved game one window, key games by layout, and index every leaderboard view."""

import json
import re
import unicodedata
import zlib
from contextlib import suppress
from hashlib import blake2s
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_DAMAGE = (zlib.error, ValueError, LookupError, TypeError)
_BLANKS = "[\u115f\u1160\u2800\u3164\uffa0\U0001d159]"
_INVISIBLE = (
    "[\u00ad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)


def upgrade() -> None:
    connection = op.get_bind()
    for table in ("games", "saved_games"):
        op.add_column(table, sa.Column("layout_key", sa.String(), nullable=True))
    _key_layouts(connection)
    _move_help_into_records(connection)
    with op.batch_alter_table("saved_games", table_kwargs={"sqlite_autoincrement": True}) as saves:
        for name in ("holder", "runner"):
            saves.add_column(sa.Column(name, sa.String(), nullable=True))
        for name in ("play_count", "fingerprint", "time_ms", "helped"):
            saves.drop_column(name)
    _key_names_without_invisibles(connection)

    op.drop_index("ix_games_by_rate", "games")
    ranked, own = ["leaderboard", "ranked"], ["player_id", "leaderboard", "ranked"]
    by_time: list[Any] = ["time_ms", "ended_at"]
    by_rate: list[Any] = [sa.text("bbbv_per_second DESC"), "ended_at"]
    for name, columns in {
        "by_rate": [*ranked, *by_rate],
        "own_by_rate": [*own, *by_rate],
        "no_flag_by_time": [*ranked, "no_flag", *by_time],
        "no_flag_by_rate": [*ranked, "no_flag", *by_rate],
        "own_no_flag_by_time": [*own, "no_flag", *by_time],
        "own_no_flag_by_rate": [*own, "no_flag", *by_rate],
        "own_layouts": ["player_id", "layout_key"],
    }.items():
        op.create_index(f"ix_games_{name}", "games", columns)


def _key_layouts(connection: sa.Connection) -> None:
    ended = "SELECT id, data FROM games JOIN game_records ON game_id = id WHERE origin <> 'random'"
    for table, query in (("games", ended), ("saved_games", "SELECT id, data FROM saved_games")):
        update = sa.text(f"UPDATE {table} SET layout_key = :key WHERE id = :id")
        for row_id, data in connection.execute(sa.text(query)).all():
            with suppress(*_DAMAGE):
                fields = json.loads(zlib.decompress(data[1:]))
                if fields["origin"] != "random":
                    layout = f"{fields['size'][0]}x{fields['size'][1]} {fields['layout']}"
                    key = blake2s(layout.encode(), digest_size=12).hexdigest()
                    connection.execute(update, {"key": key, "id": row_id})


def _move_help_into_records(connection: sa.Connection) -> None:
    """A game that was helped in a second window stays practice, by a move in its own log."""
    update = sa.text("UPDATE saved_games SET data = :data WHERE id = :id")
    helped = connection.execute(sa.text("SELECT id, data FROM saved_games WHERE helped"))
    for row_id, data in helped.all():
        with suppress(*_DAMAGE):
            fields = json.loads(zlib.decompress(data[1:]))
            for name, first in (("actions", "e"), ("devices", "k")):
                fields[name] = first + fields[name]
            fields["cells"].insert(0, -1)
            fields["waits_ms"].insert(0, 0)
            marked = bytes(data[:1]) + zlib.compress(json.dumps(fields).encode())
            connection.execute(update, {"data": marked, "id": row_id})


def _key_names_without_invisibles(connection: sa.Connection) -> None:
    """Where two players' names now count as one, each keeps their name and their games."""
    query = sa.text("SELECT id, name, name_key FROM players WHERE name_key IS NOT NULL ORDER BY id")
    players = connection.execute(query).all()
    taken = {key for _, _, key in players}
    for player_id, name, _ in players:
        visible = re.sub(_INVISIBLE, "", re.sub(_BLANKS, " ", name))
        key = " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
        if key not in taken:
            taken.add(key)
            update = sa.text("UPDATE players SET name_key = :key WHERE id = :id")
            connection.execute(update, {"key": key, "id": player_id})
