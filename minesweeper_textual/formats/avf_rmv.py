"""Arbiter's AVF and Viennasweeper's RMV replays, read through sweeping-view."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any

from sweeping_view.avf import AVFReplay
from sweeping_view.exceptions import InvalidReplayError
from sweeping_view.rmv import RMVReplay

from minesweeper_textual.engine.buttons import Button
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, cell_at
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.byte_reader import ByteReader, cut_short
from minesweeper_textual.formats.mouse_log import (
    Gesture,
    MouseEvent,
    cell_under,
    decode_name,
    record_from_mouse,
)
from minesweeper_textual.formats.replay import Replay

RMV_MAGIC = b"*rmv"

_GESTURES = {
    "lmb_down": (Gesture.PRESS, Button.LEFT),
    "lmb_up": (Gesture.RELEASE, Button.LEFT),
    "rmb_down": (Gesture.PRESS, Button.RIGHT),
    "rmb_up": (Gesture.RELEASE, Button.RIGHT),
    "mmb_down": (Gesture.PRESS, Button.MIDDLE),
    "mmb_up": (Gesture.RELEASE, Button.MIDDLE),
}


class _AnyEncoding(bytes):
    def decode(self, encoding: str = "", errors: str = "") -> str:
        return decode_name(bytes(self))


class _RmvReader(ByteReader):
    """sweeping-view takes old names for Windows-1252, which garbles or rejects GBK."""

    def read(self, size: int | None = -1, /) -> bytes:
        return _AnyEncoding(super().read(size))


class _AvfReader(ByteReader):
    """Keeps back the footer, where sweeping-view fails on GBK or a colon in the player's name."""

    player = b""

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        if size != -1:
            return data
        *earlier, program = data.split(b"\r")
        # The last line names the program. Arbiter's ends with its author.
        if not earlier or not re.search(rb"Sukhomlynov|(?i:freesweeper)", program):
            raise cut_short()
        self.player = earlier[-1]
        return b"player\rprogram"


def read_avf(data: bytes) -> Replay:
    reader = _AvfReader(data)
    with _damage_reported("AVF"):
        parsed = AVFReplay(reader)
        mines = [(row - 1, col - 1) for row, col in parsed.mines]
        record = _record(parsed, mines, early_flags=[], cell_pixels=16)
        # Arbiter writes local time with no zone, and old versions only the day of the month.
        began = parsed.boardgen_time.replace(tzinfo=UTC)
        ended_at = began + timedelta(milliseconds=record.time_ms) if began.year > 1970 else None
    return Replay(record, decode_name(reader.player), ended_at)


def read_rmv(data: bytes) -> Replay:
    header = ByteReader(data[len(RMV_MAGIC) :])
    version = header.integer(2)
    if version not in (1, 2):
        raise InputError(
            "RMV version {version} is not supported; versions 1 and 2 are.", version=version
        )
    header.read(0 if version == 1 else 2)  # which program wrote it
    if len(data) < header.integer(4):
        raise cut_short()
    with _damage_reported("RMV"):
        parsed = RMVReplay(_RmvReader(data))
        record = _record(parsed, parsed.mines, parsed.preflags, parsed.square_size)
        ended_at = datetime.fromtimestamp(parsed.timestamp_boardgen + record.time_ms / 1000, UTC)
    return Replay(record, parsed.player_data.get("name", ""), ended_at)


def _record(
    parsed: Any, mines: list[tuple[int, int]], early_flags: list[tuple[int, int]], cell_pixels: int
) -> Record:
    size = BoardSize(parsed.cols, parsed.rows, parsed.num_mines)
    layout = Layout(size, frozenset(cell_at(size, *mine) for mine in mines))
    events = [
        MouseEvent(Gesture.EARLY_FLAG, Button.RIGHT, cell_at(size, *flag), 0)
        for flag in early_flags
    ]
    shifted = False  # Arbiter takes Shift with the left button for the middle one
    for event in parsed.events:
        name = event.get("subtype")
        if name == "shift_lmb_down":
            name, shifted = "mmb_down", True
        elif name == "lmb_up" and shifted:
            name, shifted = "mmb_up", False
        if name in _GESTURES:
            cell = cell_under(size, event["xpos"], event["ypos"], cell_pixels)
            events.append(MouseEvent(*_GESTURES[name], cell, event["gametime"]))
    question_marks = parsed.properties["questionmarks"]
    return record_from_mouse(layout, Mode.CLASSIC, events, question_marks=question_marks)


@contextmanager
def _damage_reported(kind: str) -> Iterator[None]:
    """sweeping-view lets bare built-in errors out when a file is bad."""
    try:
        yield
    except InputError:
        raise
    except (InvalidReplayError, ValueError, LookupError, TypeError, ArithmeticError):
        raise InputError("This is not an {kind} replay, or it is damaged.", kind=kind) from None
