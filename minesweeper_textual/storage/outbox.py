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
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from minesweeper_textual import storage
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.stored import decode_record, encode_record
from minesweeper_textual.rules.races import Seat
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError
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
    "seat": Seat,
}


class Letter(NamedTuple):
    file: Path
    sender: Sender
    write: Write


def data_folder() -> Path:
    return user_data_path("minesweeper-textual", appauthor=False)


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        place = sha256(os.fsencode(database.place)).hexdigest()[:16]
        self._folder = data_folder() / "outbox" / place

    def keep(self, sender: Sender, write: Write) -> Path | None:
        """None if the disk will not take it. The write then lasts only as long as the process."""
        values = {each.name: getattr(write, each.name) for each in fields(write)}
        text = json.dumps([_KINDS[type(write)], asdict(sender), values], default=_as_text)
        draft = self._folder / f"{time.time_ns():020}-{secrets.token_hex(4)}.part"
        with suppress(OSError):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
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
        files = []
        with suppress(OSError):
            files = sorted(self._folder.glob("*.json"))
        for file in files:
            with suppress(OSError, ValueError, LookupError, TypeError):
                if before_ns is None or int(file.name[:20]) < before_ns:
                    yield _read(file)

    def hand_in(self, before_ns: int | None = None) -> None:
        """Raises only for a fault that will pass, so that one bad letter holds up no other."""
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
