"""Add races, hidden players, and browsers that are linked to one player."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _reference(table: str, name: str, target: str) -> sa.Column[int]:
    key = sa.ForeignKey(f"{target}.id", name=f"fk_{table}_{name}")
    return sa.Column(name, sa.Integer(), key, nullable=False)


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("is_hidden", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("players", sa.Column("same_as", sa.Integer()))
    op.create_table(
        "link_codes",
        _reference("link_codes", "player_id", "players"),
        sa.Column("code_hash", sa.String(), nullable=False),
        sa.Column("at_ms", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_link_codes"),
    )
    op.create_table(
        "wrong_guesses",
        sa.Column("id", sa.Integer(), nullable=False),
        _reference("wrong_guesses", "player_id", "players"),
        sa.Column("at_ms", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_wrong_guesses"),
    )
    op.create_table(
        "sites",
        sa.Column("url", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("url", name="pk_sites"),
    )
    op.create_table(
        "races",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        _reference("races", "maker_id", "players"),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("mines", sa.Integer(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("minutes", sa.Double(), nullable=False),
        sa.Column("is_finished", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_races"),
        sa.UniqueConstraint("code", name="uq_races_code"),
    )
    op.create_table(
        "race_entrants",
        sa.Column("id", sa.Integer(), nullable=False),
        _reference("race_entrants", "race_id", "races"),
        _reference("race_entrants", "player_id", "players"),
        sa.Column("seat", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_race_entrants"),
        sa.UniqueConstraint("race_id", "player_id", name="uq_race_entrants_race_id"),
    )
    op.create_table(
        "race_rounds",
        sa.Column("id", sa.Integer(), nullable=False),
        _reference("race_rounds", "race_id", "races"),
        sa.Column("bbbv", sa.Integer(), nullable=False),
        sa.Column("opens_at_ms", sa.BigInteger(), nullable=False),
        sa.Column("has_ended", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_race_rounds"),
    )
    op.create_index("ix_race_rounds_race", "race_rounds", ["race_id"])
    op.create_table(
        "race_runs",
        sa.Column("id", sa.Integer(), nullable=False),
        _reference("race_runs", "round_id", "race_rounds"),
        _reference("race_runs", "player_id", "players"),
        sa.Column("window", sa.String()),
        sa.Column("began_at_ms", sa.BigInteger()),
        sa.Column("result", sa.String()),
        sa.Column("time_ms", sa.BigInteger(), nullable=False),
        sa.Column("solved_bbbv", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_race_runs"),
        sa.UniqueConstraint("round_id", "player_id", name="uq_race_runs_round_id"),
        sqlite_autoincrement=True,
    )
