"""Add what a club needs: its settings, time zones, door and cups. Add Sprints and training."""

import json
import time
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_LINK_CODE_LIFE_MS = 5 * 60_000


def upgrade() -> None:
    op.create_table(
        "club",
        sa.Column("id", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("name", sa.String()),
        sa.Column("names_version", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_club"),
    )
    op.create_table(
        "time_zones",
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("zone", sa.String(), nullable=False),
        sa.Column("forgiven_from", sa.Date()),
        sa.PrimaryKeyConstraint("first_day", name="pk_time_zones"),
    )
    for table in ("games", "deleted_games", "saved_games"):
        op.add_column(table, sa.Column("began_at", sa.DateTime()))
    op.execute(
        "UPDATE players SET name = '(guest) ' || name"
        " WHERE name IS NOT NULL AND name_key IS NULL AND same_as IS NULL"
    )
    op.drop_table("latest_tabs")  # It held only which tabs were open at the time.
    _add_download_links()
    _index_layouts_by_origin()
    _add_cups()
    _add_the_door()
    _add_presences()
    _add_sprints_and_training()
    _claim_imports_that_counted()
    _tell_recovery_codes_apart()


def _add_download_links() -> None:
    player = sa.ForeignKey("players.id", name="fk_download_links_player_id")
    op.create_table(
        "download_links",
        sa.Column("player_id", sa.Integer(), player, nullable=False),
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("expires_at_ms", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_download_links"),
    )


def _index_layouts_by_origin() -> None:
    """A merge can then find a player's contests on a board, however often they have played it."""
    op.drop_index("ix_games_own_layouts", "games")
    op.create_index("ix_games_own_layouts", "games", ["player_id", "layout_key", "origin"])


def _add_cups() -> None:
    """Earlier races are dated by their first and last rounds."""
    op.add_column("races", sa.Column("days", sa.Double()))
    op.add_column("races", sa.Column("made_at_ms", sa.BigInteger()))
    op.add_column("races", sa.Column("ends_at_ms", sa.BigInteger()))
    op.add_column("race_rounds", sa.Column("data", sa.LargeBinary()))
    op.add_column(
        "race_runs", sa.Column("is_owed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_index("ix_race_runs_owed", "race_runs", ["is_owed", "player_id"])
    of_its_rounds = "(opens_at_ms) FROM race_rounds WHERE race_id = races.id"
    op.execute(f"UPDATE races SET made_at_ms = (SELECT min{of_its_rounds})")
    op.execute(f"UPDATE races SET ends_at_ms = (SELECT max{of_its_rounds}) WHERE is_finished")


def _add_the_door() -> None:
    """Every row of ``players`` is a member, so nobody from an earlier release is shut out."""
    for table, flag in (("club", "is_by_invitation"), ("players", "is_signed_in")):
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("club", sa.Column("invitation", sa.String()))
    op.add_column("club", sa.Column("daily_secret", sa.String()))
    op.add_column("club", sa.Column("first_own_day", sa.Date()))
    op.add_column("sites", sa.Column("ssh_host", sa.String()))
    op.add_column("sites", sa.Column("ssh_port", sa.Integer()))
    op.create_table(
        "address_counts",
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("made", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("address", "kind", name="pk_address_counts"),
    )


def _add_presences() -> None:
    op.create_table(
        "presences",
        sa.Column("server", sa.String(), nullable=False),
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("until", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("server", "token_hash", name="pk_presences"),
    )


def _add_sprints_and_training() -> None:
    op.add_column("game_records", sa.Column("patterns", sa.Text()))
    op.add_column("lesson_answers", sa.Column("answered_at", sa.DateTime()))
    op.add_column(
        "lesson_answers",
        sa.Column("is_from_sprint", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.create_index("ix_lesson_answers_recent", "lesson_answers", ["player_id", "lesson", "id"])
    player = sa.ForeignKey("players.id", name="fk_learnt_lessons_player_id")
    op.create_table(
        "learnt_lessons",
        sa.Column("player_id", sa.Integer(), player, nullable=False),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("reviewed_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("stability", sa.Double(), nullable=False),
        sa.Column("difficulty", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "lesson", name="pk_learnt_lessons"),
    )
    player = sa.ForeignKey("players.id", name="fk_sprints_player_id")
    op.create_table(
        "sprints",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("player_id", sa.Integer(), player, nullable=False),
        sa.Column("series", sa.Integer(), nullable=False),
        sa.Column("seed", sa.String(), nullable=False),
        sa.Column("answers", sa.Text(), nullable=False),
        sa.Column("ranked", sa.Boolean(), nullable=False),
        sa.Column("solved", sa.Integer(), nullable=False),
        sa.Column("wrong", sa.Integer(), nullable=False),
        sa.Column("best_streak", sa.Integer(), nullable=False),
        sa.Column("ended_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_sprints"),
        sa.UniqueConstraint("uid", name="uq_sprints_uid"),
    )
    op.create_index("ix_sprints_own_by_solved", "sprints", ["player_id", "ranked", "solved"])
    op.create_index("ix_sprints_own_history", "sprints", ["player_id", "ended_at"])
    op.create_index("ix_sprints_history", "sprints", ["ended_at"])


def _claim_imports_that_counted() -> None:
    """Every import counted for a player who had claimed no name, and goes on counting."""
    op.add_column(
        "games", sa.Column("is_claimed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    database = op.get_bind()
    importers = sa.text(
        "SELECT id, preferences FROM players"
        " WHERE id IN (SELECT player_id FROM games WHERE imported_name IS NOT NULL)"
    )
    claim = sa.text(
        "UPDATE games SET is_claimed = :yes WHERE player_id = :id AND imported_name IS NOT NULL"
    )
    for player_id, preferences in database.execute(importers).all():
        own_names = None
        with suppress(ValueError, TypeError, LookupError):
            own_names = json.loads(preferences)["own_names"]
        if not own_names:
            database.execute(claim, {"yes": True, "id": player_id})


def _tell_recovery_codes_apart() -> None:
    """A recovery code was a link code that was dated ahead."""
    old = op.get_bind().execute(sa.text("SELECT player_id, code_hash, at_ms FROM link_codes")).all()
    op.drop_table("link_codes")
    player = sa.ForeignKey("players.id", name="fk_link_codes_player_id")
    table = op.create_table(
        "link_codes",
        sa.Column("player_id", sa.Integer(), player, nullable=False),
        sa.Column("is_recovery", sa.Boolean(), nullable=False),
        sa.Column("code_hash", sa.String(), nullable=False),
        sa.Column("expires_at_ms", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "is_recovery", name="pk_link_codes"),
    )
    rows = [
        {
            "player_id": player_id,
            "is_recovery": at_ms > 1000 * time.time(),
            "code_hash": code_hash,
            "expires_at_ms": at_ms + _LINK_CODE_LIFE_MS,
        }
        for player_id, code_hash, at_ms in old
    ]
    op.bulk_insert(table, rows)
