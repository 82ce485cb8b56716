"""One player's access to the database, which may not be reachable yet, and their writes."""

import getpass
import platform
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import date
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from minesweeper_textual import storage
from minesweeper_textual.codes import link_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.stored import encode_record
from minesweeper_textual.names import MAX_NAME_LENGTH, checked_name
from minesweeper_textual.play import clock
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.play.writer import Writer
from minesweeper_textual.rules.address_limits import Made
from minesweeper_textual.rules.daily_boards import DailyBoards
from minesweeper_textual.rules.schedule import Schedule
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import NameTakenError, StorageError
from minesweeper_textual.storage.outbox import Outbox
from minesweeper_textual.storage.values import (
    ClubSettings,
    EndedGame,
    GameCopy,
    Identity,
    PendingWrite,
    PreferenceChange,
    Sender,
    Write,
)

P = ParamSpec("P")
T = TypeVar("T")

_NOT_STORED = 0
_CATCH_UP_SECONDS = 0.5
_SECONDS_TO_SAVE = 2.0
_CLUB_CHECK_SECONDS = 2.0


class Account:
    """Loading only reads. The player's row is made when there is first something to store."""

    def __init__(self, database: Database, identity: Identity, *, use_last_name: bool = False):
        self.database = database
        self.identity = identity
        self.id = _NOT_STORED
        self.name = identity.name
        self.offered_name = ""
        self.address: str | None = None
        """A visitor's network address, if its limits apply."""
        self.preferences = Preferences()
        self.saved_games: tuple[tuple[str, bytes], ...] = ()
        """The unfinished games as they were at the start."""
        self.own_sprints: set[str] = set()
        """The uids of the runs begun in this window."""
        self.keeps_preferences = self.keeps_unfinished_games = True
        self._needs_last_name = use_last_name
        self._id_generation: int | None = None
        self._outbox = Outbox(database, self.write)
        self._club: ClubSettings | None = None
        self._next_club_check = 0.0
        self.writer = Writer(self._outbox)
        self.writer.heartbeats.append(self._check_club)
        pending = self._outbox.on_disk()  # It is read first, since one may be stored at any moment.
        try:
            self._load()
        except StorageError as error:
            self.writer.error = error
        self._take_up(pending)

    @classmethod
    def at_terminal(cls, database: Database, name: str | None) -> Self:
        return cls(database, Identity(name or login_name()), use_last_name=name is None)

    @classmethod
    def of_visitor(cls, database: Database, key: str | None, *, is_guest: bool = False) -> Self:
        """A guest reserves no name. With no key, a visitor is a guest who can never come back."""
        token_hash = key or secrets.token_hex(32)
        account = cls(database, Identity(token_hash=token_hash, is_guest=is_guest or not key))
        account.keeps_preferences = account.keeps_unfinished_games = bool(key)
        return account

    @property
    def is_visitor(self) -> bool:
        return self.identity.token_hash is not None

    @property
    def may_rank_on_daily(self) -> bool:
        """Only someone with a name who will be known again can be held to one attempt."""
        return bool(self.name) and not self.identity.is_guest

    @property
    def schedule(self) -> Schedule:
        """As last read. Until the database answers, days change by this machine's time zone."""
        return self._club.schedule if self._club else Schedule.of_this_machine()

    @property
    def daily_boards(self) -> DailyBoards:
        """As last read. Until the database answers, they are the whole world's."""
        return self._club.daily_boards if self._club else DailyBoards()

    def todays_daily(self) -> Record:
        """The first call on each day runs the solver."""
        return self.daily_boards.record_for(self.today)

    @property
    def club_names_version(self) -> int:
        return self._club.names_version if self._club else 0

    @property
    def newest_race_id(self) -> int:
        return self._club.newest_race_id if self._club else 0

    @property
    def today(self) -> date:
        return self.schedule.day_at(clock.utc_now())

    @property
    def daily_on_offer(self) -> date:
        """Someone who cannot be held to one attempt gets the last board that has closed."""
        if self.may_rank_on_daily:
            return self.today
        return self.schedule.last_closed_day(clock.utc_now())

    def read(
        self, query: Callable[Concatenate[Any, int, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query that takes a session and this player's id."""
        return self.database.read(
            lambda session: query(session, self._id_in(session), *args, **kwargs)
        )

    def write(
        self, change: Callable[Concatenate[Any, int, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a change that takes a session and this player's id."""

        def as_this_player(session: Any) -> tuple[int, T]:
            player_id = self._id_in(session) or storage.players.create(
                session, self.identity, self.name, self.preferences.changes_since(Preferences())
            )
            if self.is_visitor:
                player_id = storage.players.current_id(session, player_id)
            return player_id, change(session, player_id, *args, **kwargs)

        self.id, result = self.database.write(as_this_player)
        self._id_generation = self.database.generation
        return result

    def send(self, write: Write, then: Callable[[Any], object] | None = None) -> None:
        """Put a write in the outbox. ``then`` gets the database's reply, on the writer's owner."""
        sender = Sender(self.identity, self.name, self._login_to_look_up)
        self._outbox.add(
            sender, write, lambda reply: self.writer.tell(then, reply) if then else None
        )
        self.writer.notify()

    def drain_outbox(self, before_ns: int | None = None) -> None:
        """Store what any window on this machine has sent and not yet stored."""
        self._outbox.drain(before_ns)

    @property
    def has_pending_writes(self) -> bool:
        return bool(self._outbox.on_disk())

    def waiting_writes(self) -> list[Write]:
        """This player's, from any window on this machine."""
        pending = (*self._outbox.on_disk(), *self._outbox.own_writes)
        return [each.write for each in pending if each.sender.identity == self.identity]

    def wait_for_writes(self) -> None:
        """From any thread, wait briefly for writes on their way, so that a query sees them."""
        if not self.writer.error:
            self.writer.flush(_CATCH_UP_SECONDS)

    def prefer(self, **changes: Any) -> None:
        before, self.preferences = self.preferences, replace(self.preferences, **changes)
        if self.keeps_preferences and (changed := self.preferences.changes_since(before)):
            self.send(PreferenceChange(changed))

    def register(self) -> int:
        """Make the database and this player's row if need be, and return the row's id."""
        return self.write(lambda _, player_id: player_id)

    def remember_as_last_name(self) -> None:
        self.writer.ask(lambda: self.write(storage.players.remember_login, self._login))

    def rename(self, typed: str) -> None:
        name = checked_name(typed)
        self.count_against_address(Made.NAMES)
        try:
            name = self.write(storage.players.rename, name, is_guest=self.identity.is_guest)
        except NameTakenError:
            raise self._how_to_claim_a_name() from None
        self._take_name(name)

    def count_against_address(self, kind: Made) -> None:
        """Raises if this visitor's address has made too many of that kind."""
        if self.address:
            self.database.write(storage.members.count, self.address, kind, clock.utc_now())

    def offer_link_code(self) -> str:
        return self.write(storage.links.offer_code)

    def is_link_code_used(self) -> bool:
        return self.read(storage.links.is_code_used)

    def link(self, typed: str) -> None:
        """Become the player who offered a code. Whatever was loaded for this one is then stale."""
        self.writer.flush(_SECONDS_TO_SAVE)
        if not self.write(storage.links.redeem, link_code(typed)):
            raise InputError("That code is wrong, used or out of date.")
        self._id_generation = None
        self._load()

    def _how_to_claim_a_name(self) -> InputError:
        if not self.is_visitor:
            return InputError("That name is taken. If it is yours, start with --player NAME.")
        if self.identity.is_guest:
            return InputError(
                "That name is taken. If it is yours, come back with an SSH key, and link it."
            )
        return InputError(
            "That name is taken. If it is yours, choose Menu, Settings, Link a device, here and on"
            " your other device. If you have lost that one, ask the host for a recovery code."
        )

    def _load(self) -> None:
        start = self.database.read_start(self.identity, self._login_to_look_up)
        self._become(start.identity)
        self._club, self.saved_games = start.club, start.saved_games
        if profile := start.profile:
            self.id, self.name = profile.id, profile.name
            self.preferences = Preferences.from_json(profile.preferences)

    def _take_up(self, pending: list[PendingWrite]) -> None:
        """What an earlier window could not store is newer than what was just loaded."""
        saved = dict(self.saved_games)
        for write in (each.write for each in pending if each.sender.identity == self.identity):
            match write:
                case GameCopy(uid=uid, record=record, run_id=None):
                    saved[uid] = encode_record(record)
                case EndedGame(uid):
                    saved.pop(uid, None)
                case PreferenceChange(changes):
                    self.preferences = Preferences.from_json(asdict(self.preferences) | changes)
        self.saved_games = tuple(saved.items())
        if pending:
            self.writer.ask(lambda: None)  # The whole outbox is drained before any request.

    def _check_club(self) -> None:
        """The host may have changed names or the time zone, and a linked device this name."""

        def follow() -> None:
            self._club = club
            if name and self.name == known:  # Otherwise this window has changed it meanwhile.
                self._take_name(name)

        is_due = self.writer.has_started and time.monotonic() > self._next_club_check
        if is_due and not self.writer.error:
            self._next_club_check, known = time.monotonic() + _CLUB_CHECK_SECONDS, self.name
            with suppress(StorageError):
                if (club := self.database.read(storage.club.settings)) != self._club:
                    name = self.read(storage.players.name_of)
                    self.writer.tell(follow)

    def _take_name(self, name: str | None) -> None:
        self.name = name
        if not self.is_visitor:
            self.identity = self.identity._replace(name=name)

    def _id_in(self, session: Any) -> int:
        """An id holds only in the file that gave it, and the file may have been replaced."""
        if self._id_generation == self.database.generation:
            return self.id
        if self._needs_last_name:  # the database was out of reach at the start
            self._become(storage.players.identity_of(session, self.identity, self._login))
        if (profile := storage.players.find(session, self.identity)) is None:
            return _NOT_STORED
        self.id, self._id_generation = profile.id, self.database.generation
        return self.id

    def _become(self, identity: Identity) -> None:
        self.identity, self.name, self._needs_last_name = identity, identity.name, False

    @property
    def _login(self) -> str:
        return login_name() if self.database.is_local else f"{login_name()}@{platform.node()}"

    @property
    def _login_to_look_up(self) -> str | None:
        return self._login if self._needs_last_name else None


def login_name() -> str:
    with suppress(InputError, KeyError, OSError, ImportError):
        return checked_name(getpass.getuser()[:MAX_NAME_LENGTH])
    return "Player"
