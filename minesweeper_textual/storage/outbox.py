"""Writes that the database has not yet taken, kept as one small file each.

They outlast a closed terminal or a kill, and any process that uses the database may store them.
"""

import json
import os
import secrets
import time
from base64 import b64decode, b64encode
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import fields
from datetime import datetime
from hashlib import sha256
from math import inf
from pathlib import Path
from threading import RLock
from typing import Any

from minesweeper_textual import storage
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.stored import decode_record, encode_record
from minesweeper_textual.rules.races import Participation
from minesweeper_textual.storage import values
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import Fault, StorageError
from minesweeper_textual.storage.sqlite_file import data_folder, make_folder
from minesweeper_textual.storage.values import EndedGame, GameCopy, PendingWrite, Sender, Write

# These names, and the names of each kind's fields, are stored.
_KINDS: dict[type[Write], str] = {
    EndedGame: "result",
    GameCopy: "save",
    values.Answer: "answer",
    values.SprintRun: "sprint",
    values.PreferenceChange: "preferences",
    values.SeatChange: "seat",
}
_READERS: dict[str, Callable[[Any], Any]] = {
    "record": lambda text: decode_record(b64decode(text)),
    "ended_at": datetime.fromisoformat,
    "answered_at": datetime.fromisoformat,
    "seat": Participation,
}
_NS_UNTIL_A_DRAFT_IS_ABANDONED = 60 * 10**9


class Outbox:
    """It also has its own writes in memory, so that they get a reply and outlast a full disk."""

    def __init__(self, database: Database, write_as_owner: Callable[..., Any] | None = None):
        """Own writes go through ``write_as_owner``, which knows its player even after a rename."""
        self._database, self._write_as_owner = database, write_as_owner
        self._folder = _folder_for(database.identity)
        self._own: dict[Hashable, PendingWrite] = {}
        self._changing, self._draining = RLock(), RLock()
        self._last_ns = 0
        old_folder = _folder_for(database.location)
        if old_folder != self._folder and (old := _read_folder(old_folder)):
            with suppress(StorageError, OSError):  # The next start tries again.
                storage.old_outbox.move_writes(database, old, self._folder)

    @property
    def own_writes(self) -> list[PendingWrite]:
        with self._changing:
            return list(self._own.values())

    def tick(self) -> int:
        """The time in ns. It always rises, even if the system's clock is coarse or set back."""
        with self._changing:
            self._last_ns = max(time.time_ns(), self._last_ns + 1)
            return self._last_ns

    def add(self, sender: Sender, write: Write, on_stored: Callable[[Any], object]) -> None:
        """A window's copy or result of a game replaces its last one, if that is still waiting."""
        key = (write.window, write.uid) if isinstance(write, GameCopy | EndedGame) else object()
        key = write.uid if isinstance(write, values.SprintRun) else key
        with self._changing:
            file = self._folder / f"{self.tick():020}-{secrets.token_hex(4)}.json"
            is_on_disk = _write_file(file, sender, write)
            if (replaced := self._own.get(key)) and is_on_disk:
                _delete(replaced.file)
            elif replaced:  # The older file is better than none, until this write is stored.
                file = replaced.file
            self._own[key] = PendingWrite(file, sender, write, key, on_stored)

    def on_disk(self) -> list[PendingWrite]:
        """Every process's writes, oldest first."""
        return _read_folder(self._folder)

    def drain(self, before_ns: int | None = None, *, in_full: bool = True) -> StorageError | None:
        """Store every process's writes, oldest first, and delete their files.

        Copies of games come to the same in any order. So unless ``in_full``, other processes'
        writes are left alone while all of this one's are copies.

        It raises if a fault will pass or holds up an own write, and returns any other fault.
        """
        with self._draining:
            in_full |= any(not isinstance(each.write, GameCopy) for each in self.own_writes)
            others = self.on_disk() if in_full else []
            waiting = {each.file: each for each in (*others, *self.own_writes)}
            due = [each for each in sorted(waiting) if _sent_ns(each) < (before_ns or inf)]
            faults = [self._store(waiting[each]) for each in due]
        return next(filter(None, faults), None)

    def _store(self, pending: PendingWrite) -> StorageError | None:
        file, sender, write, key, on_stored = pending
        try:
            if key and self._write_as_owner:  # An own write needs its reply, whoever came first.
                on_stored(self._write_as_owner(storage.writes.store, ready(write)))
            else:
                self._database.write(storage.writes.store_for, sender, ready(write), file.exists)
        except InputError:  # A seat in a race that has gone can never be stored.
            pass
        except StorageError as error:
            if key or error.may_soon_pass:
                raise
            return error
        except Exception as error:  # Trying again cannot help, and must not hold up later writes.
            if self._forget(pending) and key:
                raise
            return StorageError(Fault.FAILED, detail=repr(error))
        if self._forget(pending):
            _delete(file)
        return None

    def _forget(self, pending: PendingWrite) -> bool:
        """Returns False if a later write has replaced it, and so answers for its file."""
        with self._changing:
            if is_latest := self._own.get(pending.key, pending) is pending:
                self._own.pop(pending.key, None)
            return is_latest


def ready(write: Write) -> Write:
    """Do a write's slow sums now, so that no transaction is open meanwhile."""
    if isinstance(write, EndedGame):
        write.loss  # noqa: B018 - it is cached
    elif isinstance(write, values.SprintRun):
        write.score  # noqa: B018 - it is cached
    return write


def _folder_for(name: str) -> Path:
    return data_folder() / "outbox" / sha256(os.fsencode(name)).hexdigest()[:16]


def _sent_ns(file: Path) -> int:
    return int(file.name[:20])


def _delete(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _write_file(file: Path, sender: Sender, write: Write) -> bool:
    """Returns whether the disk took it."""
    content = {each.name: getattr(write, each.name) for each in fields(write)}
    who = sender._asdict() | {"identity": sender.identity._asdict()}
    text = json.dumps([_KINDS[type(write)], who, content], default=_as_text)
    draft = file.with_suffix(".part")
    with suppress(OSError):
        if not file.parent.is_dir():
            make_folder(file.parent.parent)
            file.parent.mkdir(0o700, exist_ok=True)
        draft.write_bytes(text.encode())
        draft.rename(file)
        return True
    _delete(draft)
    return False


def _as_text(value: Record | datetime) -> str:
    if isinstance(value, Record):
        return b64encode(encode_record(value)).decode()
    return datetime.isoformat(value)


def _read_folder(folder: Path) -> list[PendingWrite]:
    """A file that is damaged or from a newer release stays. A killed writer's draft is deleted."""
    found = []
    with suppress(OSError):
        for file in sorted(folder.iterdir()):
            with suppress(OSError, ValueError, LookupError, TypeError):
                age_ns = time.time_ns() - _sent_ns(file)
                if file.suffix == ".json":
                    found.append(_read_file(file))
                elif file.suffix == ".part" and age_ns > _NS_UNTIL_A_DRAFT_IS_ABANDONED:
                    file.unlink()
    return found


def _read_file(file: Path) -> PendingWrite:
    name, sender, stored = json.loads(file.read_bytes())
    kind = {name: kind for kind, name in _KINDS.items()}[name]
    content = {key: _READERS[key](v) if key in _READERS else v for key, v in dict(stored).items()}
    if "run_id" not in content and " " in content.get("uid", ""):  # Version 1.1 wrote "CODE 12".
        content["run_id"] = int(content["uid"].split()[1])
    sender = Sender(**sender | {"identity": values.Identity(**sender["identity"])})
    return PendingWrite(file, sender, kind(**content))
