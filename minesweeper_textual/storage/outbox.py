"""Writes that the database has not yet taken, kept as one small file each.

They outlast a closed terminal or a kill, and any process that uses the database may hand them in.
"""

import json
import os
import secrets
import time
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, fields
from datetime import datetime
from hashlib import sha256
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

from minesweeper_textual import storage
from minesweeper_textual.engine.errors import InputError, remark
from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.stored import decode_record, encode_record
from minesweeper_textual.rules.races import Participation
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.sqlite_file import data_folder, make_folder
from minesweeper_textual.storage.values import (
    Answer,
    EndedGame,
    GameCopy,
    Identity,
    PreferenceChange,
    SeatChange,
    Sender,
    Write,
)

# These names, and the names of each kind's fields, are stored.
_KINDS: dict[type[Write], str] = {
    EndedGame: "result",
    GameCopy: "save",
    Answer: "answer",
    PreferenceChange: "preferences",
    SeatChange: "seat",
}
_READERS: dict[str, Callable[[Any], Any]] = {
    "record": lambda text: decode_record(b64decode(text)),
    "ended_at": datetime.fromisoformat,
    "seat": Participation,
}
_NS_UNTIL_A_DRAFT_IS_ABANDONED = 60 * 10**9


class Letter(NamedTuple):
    file: Path
    sender: Sender
    write: Write


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._folder = _folder_for(database.identity)
        self._old_folder = _folder_for(database.location)  # where version 1.1 kept them
        self._has_remarked = False

    def keep(self, sender: Sender, write: Write) -> Path | None:
        """None if the disk will not take it. The write then lasts only as long as the process."""
        values = {each.name: getattr(write, each.name) for each in fields(write)}
        text = json.dumps([_KINDS[type(write)], asdict(sender), values], default=_as_text)
        draft = self._folder / f"{time.time_ns():020}-{secrets.token_hex(4)}.part"
        with suppress(OSError):
            make_folder(self._folder.parent)
            self._folder.mkdir(0o700, exist_ok=True)
            draft.write_text(text, "utf-8")
            return draft.rename(draft.with_suffix(".json"))
        self.discard(draft)
        return None

    def discard(self, file: Path | None) -> None:
        if file:
            with suppress(OSError):
                file.unlink()

    def letters(self, before_ns: int | None = None) -> Iterator[Letter]:
        """Oldest first. One that is damaged, or from a newer release, is left where it is."""
        with suppress(StorageError):
            yield from self._old_letters(before_ns)
        yield from _letters_in(self._folder, before_ns)

    def hand_in(self, before_ns: int | None = None) -> StorageError | None:
        """Raises only for a fault that will pass, so that one bad letter holds up no other.

        Returns the last of any other faults.
        """
        fault = None
        for file, sender, write in self.letters(before_ns):
            try:
                with suppress(InputError):  # such as a seat in a race that has gone
                    self._database.write(
                        storage.writes.store_for, sender, ready(write), file.exists
                    )
                self.discard(file)
            except StorageError as error:
                if error.may_soon_pass:
                    raise
                fault = error
        return fault

    def _old_letters(self, before_ns: int | None) -> list[Letter]:
        """They are never moved, since an open window of that version may still deal with them."""
        if self._old_folder == self._folder:
            return []
        if not (letters := list(_letters_in(self._old_folder, before_ns))):
            return []
        are_ours = self._database.read(
            storage.old_outbox.meant_for,
            [each.write for each in letters],
            is_named_in_full=self._database.is_named_in_full,
        )
        if not (all(are_ours) or self._has_remarked):
            self._has_remarked = True
            with suppress(OSError):
                self._folder.mkdir(0o700, exist_ok=True)
            remark(
                InputError(
                    "Version 1.1 left unrecorded play in {old} without naming its database."
                    " If it is for this one, move the files to {new}.",
                    old=self._old_folder,
                    new=self._folder,
                )
            )
        return list(compress(letters, are_ours))


def _folder_for(name: str) -> Path:
    return data_folder() / "outbox" / sha256(os.fsencode(name)).hexdigest()[:16]


def _letters_in(folder: Path, before_ns: int | None) -> Iterator[Letter]:
    """On the way, it deletes the drafts of processes that were killed while writing."""
    files = []
    with suppress(OSError):
        files = sorted(folder.iterdir())
    for file in files:
        with suppress(OSError, ValueError, LookupError, TypeError):
            sent_ns = int(file.name[:20])
            if file.suffix == ".part" and time.time_ns() - sent_ns > _NS_UNTIL_A_DRAFT_IS_ABANDONED:
                file.unlink()
            elif file.suffix == ".json" and (before_ns is None or sent_ns < before_ns):
                yield _read(file)


def ready(write: Write) -> Write:
    """Do a write's slow sums now, so that no transaction is open meanwhile."""
    if isinstance(write, EndedGame):
        write.loss  # noqa: B018 - it is cached
    return write


def _as_text(value: Record | datetime) -> str:
    if isinstance(value, Record):
        return b64encode(encode_record(value)).decode()
    return datetime.isoformat(value)


def _read(file: Path) -> Letter:
    name, sender, values = json.loads(file.read_bytes())
    kind = {name: kind for kind, name in _KINDS.items()}[name]
    values = {key: _READERS[key](v) if key in _READERS else v for key, v in dict(values).items()}
    sender = Sender(**sender | {"identity": Identity(**sender["identity"])})
    return Letter(file, sender, kind(**values))
