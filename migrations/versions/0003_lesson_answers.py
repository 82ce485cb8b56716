"""Keep each player's answers in the course."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "lesson_answers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("is_right", sa.Boolean(), nullable=False),
        sa.Column("time_ms", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_lesson_answers"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_lesson_answers_player_id"),
    )
    op.create_index("ix_lesson_answers_player", "lesson_answers", ["player_id"])
