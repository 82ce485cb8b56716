"""Add lesson answers' uids, deleted games' facts, poor guesses and open tabs. Free linked names."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("lesson_answers", sa.Column("uid", sa.String()))
    op.create_index("ix_lesson_answers_uid", "lesson_answers", ["uid"], unique=True)
    op.execute("UPDATE players SET name_key = NULL WHERE same_as IS NOT NULL")
    for name, kind in (
        ("player_id", sa.Integer()),
        ("leaderboard", sa.String()),
        ("layout_key", sa.String()),
        ("origin", sa.String()),
        ("assisted", sa.Boolean()),
        ("result", sa.String()),
        ("ended_at", sa.DateTime()),
    ):
        op.add_column("deleted_games", sa.Column(name, kind))
    op.create_index("ix_deleted_games_player", "deleted_games", ["player_id"])
    op.add_column("games", sa.Column("is_poor_guess", sa.Boolean()))
    op.create_table(
        "latest_tabs",
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("tab", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("token_hash", name="pk_latest_tabs"),
    )
