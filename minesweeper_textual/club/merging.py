"""Merges another database of this program, or a backup, into the one in use."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from minesweeper_textual.club.importing import Import, Mapper, replay_uid, workers
from minesweeper_textual.club.races import Races
from minesweeper_textual.engine.errors import InputError, remark
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.files import naming, printable
from minesweeper_textual.formats.stored import (
    UnreadableRecordError,
    decode_record,
    decode_setup,
    layout_key,
)
from minesweeper_textual.names import GUEST_MARK, MAX_NAME_LENGTH, checked_name, name_key
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.daily_boards import without_its_day
from minesweeper_textual.rules.ranking import COMPETITIVE, Leaderboard
from minesweeper_textual.storage import backups, links, merging, players, sqlite_file, transfer
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.entries import DAMAGE
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.rows import GameRow, row_of
from minesweeper_textual.storage.transfer import FilePlayer, Row
from minesweeper_textual.storage.values import EndedGame, Identity

_SUFFIXES = (".db", ".sqlite", ".sqlite3")
_GAMES_WORTH_A_PROCESS = 1000
_LONGEST_GAME_MS = 2**53


class _Owner(NamedTuple):
    """Who one of the file's players is here."""

    id: int
    keeps_ranks: bool


class _Arrival(NamedTuple):
    """A game of the file, and what it becomes here."""

    ended: Row
    origin: Origin
    day: date | None


def is_database(path: str, live: Path | None) -> bool:
    """The one in use is not opened to find out, since closing it would drop SQLite's locks."""
    if not os.path.isfile(path):  # noqa: PTH113 - Unlike Path's, it never raises.
        return False
    file = Path(path)
    is_live = live is not None and sqlite_file.is_part_of(file, live)
    return is_live or file.suffix.lower() in _SUFFIXES or sqlite_file.is_sqlite_file(file)


@contextmanager
def opened(path: str, account: Account, job: Import) -> Iterator["Merge"]:
    with naming(path):
        if account.database.file:
            backups.refuse_the_database_itself(Path(path), account.database.file)
        with transfer.opened_copy(Path(path)) as source:
            try:
                Races(source).complete_history(None)  # A cup may have closed with nobody there.
                yield Merge(path, source, account, job)
            except StorageError as error:
                if error.location != source.location:
                    raise
                raise backups.refusal(error) from None


class Merge:
    def __init__(self, path: str, source: Database, account: Account, job: Import) -> None:
        self._path, self._source, self._account, self._job = path, source, account, job
        self._here = account.database
        self._players = source.read(transfer.players_in)
        self._owners: dict[int, _Owner] = {}
        self._named: set[int] = set()
        self._to_recount: set[int] = set()
        self._is_our_daily = cache(lambda day, key: self._here.read(merging.is_our_daily, day, key))
        job.merged_names.update(filter(None, (each.name for each in self._players.values())))
        self.total = sum(each.games for each in self._players.values())

    def strangers(self) -> Counter[str]:
        """The games under each name that no player here has."""
        found = Counter[str]()
        for each in self._players.values():
            if each.games and (name := _name_of(each)) and not self._player_named(name):
                found[GUEST_MARK * each.is_guest + name] += each.games
        return found

    def run(self, on_games: Callable[[int], object]) -> None:
        self._take_over_claimed_players()
        try:
            for rows in transfer.deleted_games(self._source):
                known = self._here.read(merging.owners, [row["uid"] for row in rows])
                if new := [self._deletion(row) for row in rows if row["uid"] not in known]:
                    self._here.write(merging.add_deletions, new)
            with workers(self.total // _GAMES_WORTH_A_PROCESS) as mapped:
                for rows in transfer.games(self._source):
                    self._add(rows, mapped)
                    on_games(len(rows))
        finally:
            for player_id in self._to_recount:
                if stale := self._here.read(merging.stale_tallies, player_id):
                    self._here.write(merging.correct_tallies, player_id, stale)
        if unfinished := self._source.read(transfer.count_unfinished):
            remark(InputError("Unfinished games are not merged. It has {count}.", count=unfinished))

    def _take_over_claimed_players(self) -> None:
        """An earlier merge gave their games to a player of that name, before it was claimed."""
        claimed = set(map(name_key, self._account.preferences.own_names))
        for player in self._players.values():
            name = GUEST_MARK * player.is_guest + (_name_of(player) or "")
            if name_key(name) in claimed and (found := self._sharing_a_game(player)):
                self._account.write(links.absorb, found)

    def _add(self, rows: list[Row], mapped: Mapper) -> None:
        job, arrivals = self._job, []
        rows = list(map(self._with_our_uid, rows))
        known = self._here.read(merging.owners, [row["uid"] for row in rows if "uid" in row])
        # They are recounted too, in case an earlier merge was killed before it could do so.
        self._to_recount.update(filter(None, known.values()))
        deleted = self._here.read(merging.count_deleted, known) if known else 0
        job.deleted, job.known = job.deleted + deleted, job.known + len(known) - deleted
        for row in rows:
            if row.get("uid") not in known:
                try:
                    arrivals.append(self._arrival(row))
                except DAMAGE as error:
                    self._refuse(row, error)
        sound = []
        for arrival, made in zip(arrivals, mapped(_row_for, arrivals), strict=True):
            if isinstance(made, GameRow):
                sound.append(made)
            else:
                self._refuse(arrival.ended, made)
        added = self._here.write(merging.add_games, sound) if sound else []
        job.added, job.known = job.added + len(added), job.known + len(sound) - len(added)
        job.players.update(added)

    def _refuse(self, row: Row, error: Exception) -> None:
        is_worded = isinstance(error, UnreadableRecordError)
        cause = error if is_worded else InputError("Its record is damaged.")
        file = f"{printable(self._path)} #{row['id']}"
        self._job.faults.append(InputError("{file}: {cause}", file=file, cause=cause))

    def _with_our_uid(self, row: Row) -> Row:
        """An imported replay's uid is made from its player's id, which is another here."""
        if row.get("origin") == Origin.IMPORT:
            with suppress(*DAMAGE):
                record = decode_record(row["data"], is_checked=False)
                if row["uid"] == replay_uid(row["player_id"], record):
                    return row | {"uid": replay_uid(self._owner(row["player_id"]).id, record)}
        return row

    def _arrival(self, row: Row) -> _Arrival:
        setup, player = decode_setup(row["data"]), self._players[row["player_id"]]
        owner = self._owner(player.id)
        if not (setup.day and self._is_our_daily(setup.day, layout_key(setup))):
            setup = without_its_day(setup)  # Another club's daily is here just a given layout.
        origin, day = setup.origin, setup.day if owner.keeps_ranks else None
        if not owner.keeps_ranks and origin in COMPETITIVE:
            origin = Origin.IMPORT
        name = printable(row["imported_name"] or "")[:MAX_NAME_LENGTH] or None
        is_claimed = bool(name and (row["is_claimed"] or name_key(name) in player.own_keys))
        ours = {"player_id": owner.id, "imported_name": name, "is_claimed": is_claimed}
        return _Arrival(row | ours, origin, day)

    def _deletion(self, row: Row) -> Row:
        """Of one that would not have counted here, only the uid is kept."""
        with suppress(*DAMAGE):
            day = Leaderboard.from_key(row["leaderboard"]).day
            if row["ended_at"] and (not day or self._is_our_daily(day, row["layout_key"])):
                owner = self._owner(row["player_id"])
                if owner.keeps_ranks:
                    return row | {"player_id": owner.id}
        return {"uid": row["uid"]}

    def _owner(self, file_id: int) -> _Owner:
        if file_id not in self._owners:
            self._owners[file_id] = owner = self._find_owner(self._players[file_id])
            self._to_recount.add(owner.id)
            if not owner.keeps_ranks:
                self._job.unranked.add(owner.id)
        return self._owners[file_id]

    def _find_owner(self, player: FilePlayer) -> _Owner:
        here, own_id = self._here, self._account.register()
        if found := here.read(merging.player_with_token, player.token_hashes):
            return _Owner(found, keeps_ranks=True)
        found = self._sharing_a_game(player) or self._by_name(player, own_id)
        if not found:
            kind = {"is_guest": player.is_guest, "is_hidden": player.is_hidden}
            self._named.add(found := here.write(merging.add_player, _name_of(player), **kind))
        # A visitor's file may hold anything, and a hidden player's wins were not listed there.
        is_brought = found != own_id and here.read(players.is_visitor, found)
        would_be_shown = player.is_hidden and not here.read(players.is_hidden, found)
        return _Owner(found, keeps_ranks=not (is_brought or would_be_shown))

    def _sharing_a_game(self, player: FilePlayer) -> int | None:
        """This finds a guest again, and someone who has been renamed or linked since."""
        for uids in transfer.uids_of(self._source, player.id):
            if found := next(filter(None, self._here.read(merging.owners, uids).values()), None):
                return found
        return None

    def _by_name(self, player: FilePlayer, own_id: int) -> int | None:
        account, name = self._account, _name_of(player)
        if not name:  # Alone in a file, they are a visitor who downloaded it.
            return own_id if len(self._players) == 1 and not player.token_hashes else None
        key, preferences = name_key(GUEST_MARK * player.is_guest + name), account.preferences
        if key in map(name_key, preferences.own_names):
            return own_id
        found = None if player.is_guest else self._player_named(name)
        is_disowned = found == own_id and key in map(name_key, preferences.other_names)
        if found is None or is_disowned or found in self._named:
            return None
        self._named.add(found)  # An old file may have two players whose names now count as one.
        return found

    def _player_named(self, name: str) -> int | None:
        profile = self._here.read(players.find, Identity(name))
        return profile.id if profile else None


def _name_of(player: FilePlayer) -> str | None:
    """Without a guest's mark. A name that could not be typed here loses what makes it so."""
    name = (player.name or "").removeprefix(GUEST_MARK)
    for each in (name, printable(name)[:MAX_NAME_LENGTH]):
        with suppress(InputError):
            return checked_name(each)
    return None


def _row_for(arrival: _Arrival) -> GameRow | Exception:
    """Every figure comes from the record. The file's columns give only whose it is, and when."""
    row = arrival.ended
    try:
        record = decode_record(row["data"], is_checked=False)  # Making its row plays it through.
        record = replace(record, origin=arrival.origin, day=arrival.day)
        if not (isinstance(row["uid"], str) and row["ended_at"] and _has_a_time(record)):
            return UnreadableRecordError("Its record is damaged.")
        columns, data = row_of(EndedGame(row["uid"], record, row["ended_at"], row["imported_name"]))
    except DAMAGE as error:
        return error
    kept = {name: row[name] for name in ("player_id", "began_at", "is_claimed")}
    return GameRow(columns | kept, data)


def _has_a_time(record: Record) -> bool:
    return isinstance(record.time_ms, int) and 0 <= record.time_ms < _LONGEST_GAME_MS
