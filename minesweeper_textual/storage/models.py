"""The tables. A change here needs a new migration, and a new ``SCHEMA_REVISION``."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Double,
    ForeignKey,
    Index,
    MetaData,
    Text,
    UniqueConstraint,
    column,
    false,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from minesweeper_textual.rules.streaks import Totals
from minesweeper_textual.storage.column_types import JsonObject, UtcDateTime


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
        }
    )


class StoredClub(Base):
    """The database's own settings, in one row."""

    __tablename__ = "club"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    name: Mapped[str | None]
    names_version: Mapped[int]
    """It goes up when a player is renamed, hidden or shown, so that open screens read again."""
    invitation: Mapped[str | None]
    is_by_invitation: Mapped[bool] = mapped_column(server_default=false())
    """Whether the latest server for others asks for the invitation, which links then carry."""
    daily_secret: Mapped[str | None]
    first_own_day: Mapped[date | None]
    """From this day on, the daily board comes from the secret."""


class AddressCount(Base):
    """How many players, names or races one network address has made, within a day of its first."""

    __tablename__ = "address_counts"

    address: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    since: Mapped[datetime] = mapped_column(UtcDateTime)
    made: Mapped[int]


class TimeZone(Base):
    """One period of the daily boards' ``Schedule``."""

    __tablename__ = "time_zones"

    first_day: Mapped[date] = mapped_column(primary_key=True)
    zone: Mapped[str]
    forgiven_from: Mapped[date | None]


class Player(Base):
    __tablename__ = "players"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str | None]
    name_key: Mapped[str | None] = mapped_column(unique=True)
    """The name without case or look-alike forms. None for guests, who reserve no name."""
    token_hash: Mapped[str | None] = mapped_column(unique=True)
    preferences: Mapped[dict[str, Any]] = mapped_column(JsonObject, default=dict)
    is_hidden: Mapped[bool] = mapped_column(server_default=false())
    same_as: Mapped[int | None]
    """Set when this browser was linked to another player. That player is never linked onward."""
    is_signed_in: Mapped[bool] = mapped_column(server_default=false())
    """Whether ``token_hash`` stands for a user whom a sign-in proxy has named."""

    @property
    def claimed_names(self) -> list[str]:
        """The names under which an imported replay is their own."""
        claimed = self.preferences.get("own_names")
        return list(map(str, claimed)) if isinstance(claimed, list) else []


class Login(Base):
    """The player that an operating-system account last played as."""

    __tablename__ = "logins"

    login: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))


class StoredGame(Base):
    """An ended game. Its figures are a cache of what its record gives."""

    __tablename__ = "games"
    __table_args__ = (
        *(
            # One for each view of a leaderboard, so that none sorts or scans the table.
            Index(
                f"ix_games_{'own_' * own}{'no_flag_' * no_flag}by_{order}",
                *["player_id"] * own,
                *("leaderboard", "ranked"),
                *["no_flag"] * no_flag,
                *(key, "ended_at"),
            )
            for own in (False, True)
            for no_flag in (False, True)
            for order, key in (("time", "time_ms"), ("rate", column("bbbv_per_second").desc()))
        ),
        Index("ix_games_own_layouts", "player_id", "layout_key", "origin"),
        Index("ix_games_all_by_time", "ranked", "time_ms", "ended_at"),
        Index("ix_games_own_history", "player_id", "ended_at"),
        Index("ix_games_history", "ended_at"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    uid: Mapped[str] = mapped_column(unique=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    imported_name: Mapped[str | None]
    leaderboard: Mapped[str]
    width: Mapped[int]
    height: Mapped[int]
    mines: Mapped[int]
    mode: Mapped[str]
    origin: Mapped[str]
    day: Mapped[date | None]
    assisted: Mapped[bool]
    result: Mapped[str]
    ranked: Mapped[bool]
    time_ms: Mapped[int] = mapped_column(BigInteger)
    bbbv: Mapped[int]
    solved_bbbv: Mapped[int]
    clicks: Mapped[int]
    bbbv_per_second: Mapped[float]
    no_flag: Mapped[bool]
    device: Mapped[str]
    loss_verdict: Mapped[str | None]
    ended_at: Mapped[datetime] = mapped_column(UtcDateTime)
    layout_key: Mapped[str | None]
    is_poor_guess: Mapped[bool | None]
    """None unless the game is a loss that was judged."""
    began_at: Mapped[datetime | None] = mapped_column(UtcDateTime)
    """When it was first saved, if it ever was."""
    is_claimed: Mapped[bool] = mapped_column(server_default=false())
    """Set on an import that counts as its player's own, whatever name its file gave."""


class GameRecord(Base):
    """Kept apart from ``games`` so that scanning many games reads few pages."""

    __tablename__ = "game_records"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    data: Mapped[bytes]
    patterns: Mapped[str | None] = mapped_column(Text)
    """A cache, in JSON, of the patterns that the game called for. None until it is needed."""


class DeletedGame(Base):
    """Keeps a deleted game from being recorded again, mending a streak, or freeing a daily.

    Earlier releases kept only the uid.
    """

    __tablename__ = "deleted_games"
    __table_args__ = (Index("ix_deleted_games_player", "player_id"),)

    uid: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int | None]
    leaderboard: Mapped[str | None]
    layout_key: Mapped[str | None]
    origin: Mapped[str | None]
    assisted: Mapped[bool | None]
    result: Mapped[str | None]
    ended_at: Mapped[datetime | None] = mapped_column(UtcDateTime)
    began_at: Mapped[datetime | None] = mapped_column(UtcDateTime)


class SavedGame(Base):
    __tablename__ = "saved_games"
    __table_args__ = (Index("ix_saved_games_player", "player_id"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    uid: Mapped[str] = mapped_column(unique=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    leaderboard: Mapped[str]
    layout_key: Mapped[str | None]
    holder: Mapped[str | None]
    """The window that opened it last."""
    runner: Mapped[str | None]
    """The window in which its clock was running at the last save, if ``data`` is its copy."""
    data: Mapped[bytes]
    saved_at: Mapped[datetime] = mapped_column(UtcDateTime)
    began_at: Mapped[datetime | None] = mapped_column(UtcDateTime)


class Tally(Base):
    """A player's running totals on one leaderboard, so that showing them scans nothing."""

    __tablename__ = "tallies"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    leaderboard: Mapped[str] = mapped_column(primary_key=True)
    games: Mapped[int]
    wins: Mapped[int]
    streak: Mapped[int]
    best_streak: Mapped[int]

    @property
    def totals(self) -> Totals:
        return Totals(self.games, self.wins, self.streak, self.best_streak)

    @totals.setter
    def totals(self, totals: Totals) -> None:
        self.games, self.wins, self.streak, self.best_streak = totals


class LessonAnswer(Base):
    """A player's first answer to one exercise. For the tutorial, that they finished it."""

    __tablename__ = "lesson_answers"
    __table_args__ = (
        Index("ix_lesson_answers_player", "player_id"),
        Index("ix_lesson_answers_recent", "player_id", "lesson", "id"),
        Index("ix_lesson_answers_uid", "uid", unique=True),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    lesson: Mapped[str]
    is_right: Mapped[bool]
    time_ms: Mapped[int] = mapped_column(BigInteger)
    uid: Mapped[str | None]
    answered_at: Mapped[datetime | None] = mapped_column(UtcDateTime)
    is_from_sprint: Mapped[bool] = mapped_column(server_default=false())


class LearntLesson(Base):
    """A ``Memory``: when a lesson that a player has learnt comes due again."""

    __tablename__ = "learnt_lessons"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    lesson: Mapped[str] = mapped_column(primary_key=True)
    reviewed_at: Mapped[datetime] = mapped_column(UtcDateTime)
    due_at: Mapped[datetime] = mapped_column(UtcDateTime)
    stability: Mapped[float] = mapped_column(Double)
    difficulty: Mapped[float] = mapped_column(Double)


class StoredSprint(Base):
    """Its figures are a cache of what its seed and answers gave, by the puzzles of its series."""

    __tablename__ = "sprints"
    __table_args__ = (
        Index("ix_sprints_own_by_solved", "player_id", "ranked", "solved"),
        Index("ix_sprints_own_history", "player_id", "ended_at"),
        Index("ix_sprints_history", "ended_at"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    uid: Mapped[str] = mapped_column(unique=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    series: Mapped[int]
    seed: Mapped[str]
    """In digits, since it may not fit a signed integer."""
    answers: Mapped[str] = mapped_column(Text)
    """In JSON: for each, the cell and the milliseconds since the first."""
    ranked: Mapped[bool]
    solved: Mapped[int]
    wrong: Mapped[int]
    best_streak: Mapped[int]
    ended_at: Mapped[datetime] = mapped_column(UtcDateTime)


class LinkCode(Base):
    """A player may have two at once: one that a device shows, and one that the host gave."""

    __tablename__ = "link_codes"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    is_recovery: Mapped[bool] = mapped_column(primary_key=True)
    code_hash: Mapped[str]
    expires_at_ms: Mapped[int] = mapped_column(BigInteger)


class DownloadLink(Base):
    """Lets whoever has its token fetch one player's games, for a short while."""

    __tablename__ = "download_links"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    token_hash: Mapped[str]
    expires_at_ms: Mapped[int] = mapped_column(BigInteger)


class WrongGuess(Base):
    """A recent try at a link code."""

    __tablename__ = "wrong_guesses"

    id: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    at_ms: Mapped[int] = mapped_column(BigInteger)


class Site(Base):
    """The latest server's address, from which a terminal makes a race's link."""

    __tablename__ = "sites"

    url: Mapped[str] = mapped_column(primary_key=True)
    ssh_host: Mapped[str | None]
    ssh_port: Mapped[int | None]


class Presence(Base):
    """A visitor who is connected to a server."""

    __tablename__ = "presences"

    server: Mapped[str] = mapped_column(primary_key=True)
    token_hash: Mapped[str] = mapped_column(primary_key=True)
    until: Mapped[datetime] = mapped_column(UtcDateTime)


class Race(Base):
    __tablename__ = "races"

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(unique=True)
    maker_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    width: Mapped[int]
    height: Mapped[int]
    mines: Mapped[int]
    rounds: Mapped[int]
    minutes: Mapped[float] = mapped_column(Double)
    is_finished: Mapped[bool] = mapped_column(default=False)
    days: Mapped[float | None] = mapped_column(Double)
    """Set for a cup."""
    made_at_ms: Mapped[int | None] = mapped_column(BigInteger)
    ends_at_ms: Mapped[int | None] = mapped_column(BigInteger)
    """When it finished. A cup has it from the start, and is over then even if nobody notes it."""


class Entrant(Base):
    __tablename__ = "race_entrants"
    __table_args__ = (UniqueConstraint("race_id", "player_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    race_id: Mapped[int] = mapped_column(ForeignKey("races.id"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    seat: Mapped[str]


class RaceRound(Base):
    __tablename__ = "race_rounds"
    __table_args__ = (Index("ix_race_rounds_race", "race_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    race_id: Mapped[int] = mapped_column(ForeignKey("races.id"))
    bbbv: Mapped[int]
    opens_at_ms: Mapped[int] = mapped_column(BigInteger)
    has_ended: Mapped[bool] = mapped_column(default=False)
    data: Mapped[bytes | None]
    """The opened board, from which each player's run is dealt."""


class RaceRun(Base):
    """One player's game in one round."""

    __tablename__ = "race_runs"
    __table_args__ = (
        UniqueConstraint("round_id", "player_id"),
        Index("ix_race_runs_owed", "is_owed", "player_id"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    round_id: Mapped[int] = mapped_column(ForeignKey("race_rounds.id"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    window: Mapped[str | None]
    began_at_ms: Mapped[int | None] = mapped_column(BigInteger)
    result: Mapped[str | None]
    time_ms: Mapped[int] = mapped_column(BigInteger, default=0)
    solved_bbbv: Mapped[int]
    data: Mapped[bytes]
    is_owed: Mapped[bool] = mapped_column(server_default=false())
    """Its round has ended, and it is not yet in the history."""
