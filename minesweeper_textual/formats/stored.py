"""A record as the database holds it: a version byte, then zlib-compressed JSON."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from hashlib import blake2s
from itertools import accumulate, pairwise
from typing import Any

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Grade, Mode
from minesweeper_textual.engine.moves import Action, Device, Move
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.bitmap import layout_from_bits, layout_to_bits

VERSION = 3
"""Each version only adds. Version 2 added ``logic``, the graded and race origins, and
``UNRANKED_STOP``. Version 3 added ``left_in_sight_at`` and ``LATE``.
"""


class UnreadableRecordError(InputError):
    """One stored game is damaged, or is from a newer release."""


def encode_record(record: Record) -> bytes:
    assert record.layout is not None
    size, moves = record.size, record.moves
    times = [0, *(move.time_ms for move in moves)]
    fields = {
        "size": [size.width, size.height, size.mines],
        "mode": record.mode,
        "origin": record.origin,
        "layout": b64encode(layout_to_bits(record.layout)).decode(),
        "start": record.start,
        "seed": record.seed,
        "day": record.day and record.day.isoformat(),
        "logic": record.logic,
        "time_ms": record.time_ms,
        "actions": "".join(move.action for move in moves),
        "devices": "".join(move.device for move in moves),
        "cells": [move.cell for move in moves],
        "waits_ms": [later - earlier for earlier, later in pairwise(times)],
    }
    if record.left_in_sight_at:
        fields["left_in_sight_at"] = record.left_in_sight_at.isoformat()
    return bytes([VERSION]) + zlib.compress(json.dumps(fields, separators=(",", ":")).encode())


def layout_key(record: Record) -> str | None:
    """A key that all games on one layout share. A random layout is never shared, so has none."""
    if record.layout is None or record.origin is Origin.RANDOM:
        return None
    bits = b64encode(layout_to_bits(record.layout)).decode()
    text = f"{record.size.width}x{record.size.height} {bits}"
    return blake2s(text.encode(), digest_size=12).hexdigest()


def decode_record(data: bytes, *, is_checked: bool = True) -> Record:
    """A record that ``is_checked`` has been played move by move, and so can be replayed."""
    with _damage_reported():
        fields = _fields_in(data)
        columns = zip(
            map(Action, fields["actions"]),
            fields["cells"],
            accumulate(fields["waits_ms"]),
            map(Device, fields["devices"]),
            strict=True,
        )
        record = replace(_setup(fields), moves=tuple(map(Move._make, columns)))
        if is_checked:
            record.replay()
    return record


def decode_setup(data: bytes) -> Record:
    """The record without its moves, which is quick however long the game."""
    with _damage_reported():
        return _setup(_fields_in(data))


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except UnreadableRecordError:
        raise
    except (zlib.error, ValueError, LookupError, TypeError):
        raise UnreadableRecordError("Its record is damaged.") from None


def _fields_in(data: bytes) -> Any:
    text = zlib.decompress(data[1:])
    if data[0] > VERSION:
        raise UnreadableRecordError("Its record was written by a newer release.")
    return json.loads(text)


def _setup(fields: dict[str, Any]) -> Record:
    size, left_at = BoardSize(*fields["size"]), fields.get("left_in_sight_at")
    return Record(
        size,
        Mode(fields["mode"]),
        Origin(fields["origin"]),
        layout_from_bits(size, b64decode(fields["layout"])),
        (),
        fields["time_ms"],
        fields["start"],
        fields["seed"],
        fields["day"] and date.fromisoformat(fields["day"]),
        Grade(fields["logic"]) if fields.get("logic") else None,
        datetime.fromisoformat(left_at) if left_at else None,
    )
