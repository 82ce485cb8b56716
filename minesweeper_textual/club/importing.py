"""Imports other programs' replays, from files and folders, on all of the machine's cores."""

import os
import signal
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from minesweeper_textual import storage
from minesweeper_textual.engine.errors import InputError, hearing_remarks, remark
from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.exchange import REPLAY_SUFFIXES, load_replays
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.names import MAX_NAME_LENGTH, name_key
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage.rows import GameRow, row_of
from minesweeper_textual.storage.values import EndedGame

_FILES_WORTH_A_PROCESS = 50
_MOST_PROCESSES = 16
_ITEMS_IN_A_TASK = 16
_GAMES_IN_A_TRANSACTION = 200

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
_Read = tuple[list[GameRow | InputError], list[InputError]]
"""Each game or its fault, and the remarks on them."""


@dataclass
class Import:
    """Its counts are true at every moment, so they hold after an interruption too."""

    files: list[str] = field(default_factory=list)
    skipped: int = 0
    added: int = 0
    known: int = 0
    faults: list[InputError] = field(default_factory=list)
    names: Counter[str] = field(default_factory=Counter)
    """How many of the replays read are under each name."""
    merged_names: set[str] = field(default_factory=set)
    deleted: int = 0
    """Of a database's games, those that were deleted here."""
    players: Counter[int] = field(default_factory=Counter)
    """How many games each player here has gained from databases."""
    unranked: set[int] = field(default_factory=set)
    """The players whose games from a database lose their ranks."""

    def find(self, path: str) -> None:
        """A file is taken whatever its name. In a folder, only those named as replays are."""
        if not os.path.isdir(path):  # noqa: PTH112 - Unlike Path's, it never raises.
            self.files.append(path)
            return
        # A folder that cannot be listed is tried as a file, which then says why.
        for folder, inner, names in os.walk(path, onerror=lambda e: self.files.append(e.filename)):
            inner.sort()
            for file in (Path(folder, name) for name in sorted(names)):
                is_named_so = file.suffix.lower() in REPLAY_SUFFIXES and file.name[:2] != "._"
                # One that cannot be looked at is tried too, which then says why.
                is_other_kind = os.path.exists(file) and not os.path.isfile(file)  # noqa: PTH110, PTH113
                if is_named_so and not is_other_kind:
                    self.files.append(str(file))
                else:
                    self.skipped += 1

    def run(self, account: Account, on_file: Callable[[], object]) -> None:
        waiting: list[GameRow] = []
        read_file = partial(_read_file, account.register())
        processes = 0 if "-" in self.files else len(self.files) // _FILES_WORTH_A_PROCESS
        with workers(processes) as mapped:
            for read, doubts in mapped(read_file, self.files):
                for doubt in doubts:
                    remark(doubt)
                waiting += [each for each in read if isinstance(each, GameRow)]
                self.faults += [each for each in read if isinstance(each, InputError)]
                while len(waiting) >= _GAMES_IN_A_TRANSACTION:
                    self._store(account, waiting[:_GAMES_IN_A_TRANSACTION])
                    del waiting[:_GAMES_IN_A_TRANSACTION]
                on_file()
        self._store(account, waiting)
        # Their own name is claimed too, so that these games still count after they change it.
        if account.name and name_key(account.name) in _by_key(self.names):
            claim_names(account, [account.name], ())

    def _store(self, account: Account, rows: list[GameRow]) -> None:
        added = account.write(storage.results.add_imports, rows)
        self.names.update(filter(None, (row.columns["imported_name"] for row in rows)))
        self.added, self.known = self.added + added, self.known + len(rows) - added


def claim_names(account: Account, own: Iterable[str], others: Iterable[str]) -> None:
    """Remember which names in the files are this player's, and which are not."""
    before, claimed, denied = account.preferences, _by_key(own), _by_key(others)
    if "" in claimed:
        raise InputError("A name cannot be empty.")
    own_names, other_names = _by_key(before.own_names) | claimed, _by_key(before.other_names)
    account.prefer(
        own_names=[name for key, name in own_names.items() if key not in denied],
        other_names=list(
            ({k: n for k, n in other_names.items() if k not in claimed} | denied).values()
        ),
    )


def disown_earlier_imports(account: Account, names: Iterable[str]) -> None:
    """For games that have counted, whatever their name, since before names had to be claimed."""
    if keys := _by_key(names).keys():
        account.write(storage.history.disown_imports, keys)


def unsettled_names(account: Account, found: Counter[str]) -> list[tuple[str, int]]:
    """Those of which the player has not said whose they are, the commonest first."""
    preferences = account.preferences
    settled = _by_key([*preferences.own_names, *preferences.other_names, account.name or ""])
    counts, spellings = Counter[str](), _by_key(found)
    for name, count in found.items():
        counts[name_key(name)] += count
    return [(spellings[key], count) for key, count in counts.most_common() if key not in settled]


def _by_key(names: Iterable[str]) -> dict[str, str]:
    return {name_key(each[:MAX_NAME_LENGTH]): each[:MAX_NAME_LENGTH] for each in names}


def names_in_imports(account: Account) -> list[str]:
    return account.read(storage.history.imported_names)


def names_of(account: Account, player_ids: Iterable[int]) -> list[str | None]:
    return [account.database.read(storage.players.name_of, each) for each in player_ids]


@contextmanager
def workers(wanted: int) -> Iterator[Mapper]:
    """A ``map`` that keeps its order, on up to that many processes."""
    if (processes := min(os.cpu_count() or 1, wanted, _MOST_PROCESSES)) < 2:
        yield map
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # which the workers inherit
    try:
        pool = get_context("spawn").Pool(processes)
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool:
        yield partial(pool.imap, chunksize=_ITEMS_IN_A_TASK)


def _read_file(player_id: int, path: str) -> _Read:
    doubts: list[InputError] = []
    with hearing_remarks(doubts.append):
        found = list(load_replays(path))
    rows = [_row_for(player_id, each) if isinstance(each, Replay) else each for each in found]
    return rows, doubts


def _row_for(player_id: int, replay: Replay) -> GameRow:
    record, name = replay.record, (replay.player or "")[:MAX_NAME_LENGTH]
    uid = replay_uid(player_id, record)
    return row_of(EndedGame(uid, record, replay.ended_at or datetime.now(UTC), name or None))


def replay_uid(player_id: int, record: Record) -> str:
    """It is the same for one game from any file, so that it is added once."""
    moves = " ".join(f"{move.action}{move.cell}@{move.time_ms}" for move in record.moves)
    return sha256(f"{player_id}\n{record.layout}\n{moves}".encode()).hexdigest()[:32]
