"""Give each lesson answer a uid, and release the names that linked browsers had."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("lesson_answers", sa.Column("uid", sa.String()))
    op.create_index("ix_lesson_answers_uid", "lesson_answers", ["uid"], unique=True)
    op.execute("UPDATE players SET name_key = NULL WHERE same_as IS NOT NULL")
