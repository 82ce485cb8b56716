"""Create the players, games and saves."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "deleted_games",
        sa.Column("uid", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("uid", name=op.f("pk_deleted_games")),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=True),
        sa.Column("name_key", sa.String(), nullable=True),
        sa.Column("token_hash", sa.String(), nullable=True),
        sa.Column("preferences", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_players")),
        sa.UniqueConstraint("name_key", name=op.f("uq_players_name_key")),
        sa.UniqueConstraint("token_hash", name=op.f("uq_players_token_hash")),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("imported_name", sa.String(), nullable=True),
        sa.Column("leaderboard", sa.String(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("mines", sa.Integer(), nullable=False),
        sa.Column("mode", sa.String(), nullable=False),
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=True),
        sa.Column("assisted", sa.Boolean(), nullable=False),
        sa.Column("result", sa.String(), nullable=False),
        sa.Column("ranked", sa.Boolean(), nullable=False),
        sa.Column("time_ms", sa.BigInteger(), nullable=False),
        sa.Column("bbbv", sa.Integer(), nullable=False),
        sa.Column("solved_bbbv", sa.Integer(), nullable=False),
        sa.Column("clicks", sa.Integer(), nullable=False),
        sa.Column("bbbv_per_second", sa.Double(), nullable=False),
        sa.Column("no_flag", sa.Boolean(), nullable=False),
        sa.Column("device", sa.String(), nullable=False),
        sa.Column("loss_verdict", sa.String(), nullable=True),
        sa.Column("ended_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_games_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_games")),
        sa.UniqueConstraint("uid", name=op.f("uq_games_uid")),
        sqlite_autoincrement=True,
    )
    for name, columns in {
        "by_time": ["leaderboard", "ranked", "time_ms", "ended_at"],
        "by_rate": ["leaderboard", "ranked", "bbbv_per_second"],
        "own_by_time": ["player_id", "leaderboard", "ranked", "time_ms", "ended_at"],
        "all_by_time": ["ranked", "time_ms", "ended_at"],
        "own_history": ["player_id", "ended_at"],
        "history": ["ended_at"],
    }.items():
        op.create_index(f"ix_games_{name}", "games", columns)
    op.create_table(
        "logins",
        sa.Column("login", sa.String(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_logins_player_id")),
        sa.PrimaryKeyConstraint("login", name=op.f("pk_logins")),
    )
    op.create_table(
        "saved_games",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("leaderboard", sa.String(), nullable=False),
        sa.Column("play_count", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("time_ms", sa.BigInteger(), nullable=False),
        sa.Column("helped", sa.Boolean(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_saved_games_player_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_saved_games")),
        sa.UniqueConstraint("uid", name=op.f("uq_saved_games_uid")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_saved_games_player", "saved_games", ["player_id"])
    op.create_table(
        "tallies",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("leaderboard", sa.String(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("best_streak", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_tallies_player_id")),
        sa.PrimaryKeyConstraint("player_id", "leaderboard", name=op.f("pk_tallies")),
    )
    op.create_table(
        "game_records",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_game_records_game_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_game_records")),
    )
