"""EVF replays: reads versions 0 to 4 and EVFS, and writes version 3.

The format is specified in the ms-toollib project, https://github.com/eee555/ms-toollib.
"""

import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from minesweeper_textual import __version__
from minesweeper_textual.analysis.statistics import Result, Statistics
from minesweeper_textual.engine.buttons import Button
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.moves import NO_CELL, Action, Move
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.bitmap import bitmap_length, layout_from_bits, layout_to_bits
from minesweeper_textual.formats.byte_reader import ByteReader, cut_short, damaged
from minesweeper_textual.formats.claims import Claims, fitting_record
from minesweeper_textual.formats.files import decode_name
from minesweeper_textual.formats.game_modes import KNOWN_BOARD, MODE_CODES, mode_of
from minesweeper_textual.formats.mouse_log import (
    PRESSES_AND_RELEASES,
    Gesture,
    MouseEvent,
    cell_under,
)
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.rules.ranking import is_ranked

# Version, summary, settings, rows, columns, mines, cell size in pixels, game mode, 3BV.
_HEADER = struct.Struct(">BBBBBHBHH")
_COMPLETED, _FAIR, _NO_FLAG, _TRANSCODED = 0x80, 0x20, 0x10, 0x08
_NO_QUESTION_MARKS = 0x80
_NO_CHECKSUM = 255
_MAX_TIME_MS = 2**24 - 1
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_MOVE = 1
_GESTURES: dict[int, tuple[Gesture, Button]] = PRESSES_AND_RELEASES | {
    8: (Gesture.EARLY_FLAG, Button.RIGHT),
    9: (Gesture.SECOND_PRESS, Button.LEFT),
    10: (Gesture.TOGGLE, Button.LEFT),
    11: (Gesture.TOGGLE, Button.RIGHT),
    12: (Gesture.TOGGLE, Button.MIDDLE),
}
_EVENT_CODES = {Action.OPEN: (2, 3), Action.FLAG: (4, 5), Action.CHORD: (2, 9, 3, 5)}

_RawEvent = tuple[int, int, int, int]  # code, time, x, y
_OLD_EVENTS = re.compile(rb"(?s)(?:\x01.{7})*+([\x02-\x0c].{7})?")
_MOUSE_EVENTS_V4 = re.compile(rb"(?s)(?:[\x01-\x0c].{5})*+")
NEWEST_VERSION = 4
_LEAST_BYTES = 15  # a header alone
_MOST_GAMES = 100_000


def read_evf(data: bytes) -> Replay:
    if data[0] > NEWEST_VERSION:
        raise InputError(
            "EVF version {version} is not supported; versions 0 to 4 are.", version=data[0]
        )
    try:
        return _read_as_labelled(data)
    except InputError:
        if data[0] == 0:  # ms-toollib writes version 2 with the version byte of 0.
            with suppress(InputError):
                return _read_as_labelled(b"\2" + data[1:])
        raise


def _read_as_labelled(data: bytes) -> Replay:
    # Versions before 3 have no byte of settings, so an empty one is put in.
    reader = ByteReader(data if data[0] >= 3 else data[:2] + b"\0" + data[2:])
    version, summary, settings, rows, columns, mines, pixels, code, bbbv = _HEADER.unpack(
        reader.read(_HEADER.size)
    )
    mode, size = mode_of(code), BoardSize(columns, rows, mines)
    if not pixels:
        raise InputError("The replay is damaged: its cells are 0 pixels wide.")
    transcoded, is_old = bool(summary & _TRANSCODED), version < NEWEST_VERSION
    stated_ms = reader.integer(3 if is_old else 4)
    player, ended = _old_details(reader, version) if is_old else _details_v4(reader, transcoded)
    layout = layout_from_bits(size, reader.read(bitmap_length(size)))
    events = [
        MouseEvent(*_GESTURES[code], cell_under(size, x, y, pixels), time_ms)
        for code, time_ms, x, y in (_old_clicks if is_old else _clicks_v4)(reader)
    ]
    results = {Result.WON} if summary & _COMPLETED else {Result.LOST, Result.ABANDONED}
    # Metasweeper has no question marks, but leaves the bit that turns them off unset.
    question_marks = transcoded and not settings & _NO_QUESTION_MARKS
    claims = Claims(results, stated_ms, bbbv)
    record = fitting_record(layout, mode, events, claims, question_marks=question_marks)
    plausible = 10**14 < ended < 10**16
    ended_at = _EPOCH + timedelta(microseconds=ended) if plausible else None
    return Replay(record, decode_name(player), ended_at)


def games_in_evfs(data: bytes) -> list[bytes]:
    """Each game is a whole EVF file, which follows its name and size and precedes a checksum."""
    reader, games = ByteReader(data), []
    if version := reader.integer(1):
        raise InputError("EVFS version {version} is not supported; version 0 is.", version=version)
    checksum_size = reader.integer(2)
    while reader.tell() < len(data):
        reader.string()
        games.append(reader.read(reader.integer(4)))
        reader.read(checksum_size)
        if len(games[-1]) < _LEAST_BYTES:
            raise InputError("Entry {number} of the EVFS file is not a game.", number=len(games))
        if len(games) > _MOST_GAMES:
            raise InputError("An EVFS file may hold at most {most:,} games.", most=_MOST_GAMES)
    if not games:
        raise damaged("EVFS")
    return games


def _old_details(reader: ByteReader, version: int) -> tuple[bytes, int]:
    _source, player, _contest, _id, _start, end, *_country_and_device = (
        reader.string() for _ in range(8 if version >= 2 else 7)
    )
    return player, int(end) if end.isdigit() and len(end) < 20 else 0


def _details_v4(reader: ByteReader, transcoded: bool) -> tuple[bytes, int]:
    reader.read(2 + 8)  # country, start
    end = reader.integer(8)
    *_sources, player, _contest, _id = (reader.string() for _ in range(6 if transcoded else 4))
    reader.read(reader.integer(2))  # device id
    return player, end


def _old_clicks(reader: ByteReader) -> Iterator[_RawEvent]:
    while click := reader.take(_OLD_EVENTS)[1]:
        x, y = struct.unpack_from(">HH", click, 4)
        yield click[0], int.from_bytes(click[1:4]), x, y
    if (code := reader.integer(1)) not in (0, _NO_CHECKSUM):
        raise cut_short() if code <= max(_GESTURES) else _unknown_event(code)
    reader.read(0 if code else 32)


def _clicks_v4(reader: ByteReader) -> Iterator[_RawEvent]:
    for _ in range(reader.integer(2)):
        reader.string()  # the name of a custom metric
    time_ms = x = y = 0
    while True:
        for code, wait_ms, across, down in struct.iter_unpack(
            ">BBhh", reader.take(_MOUSE_EVENTS_V4)[0]
        ):
            time_ms, x, y = time_ms + wait_ms, x + across, y + down
            if code != _MOVE:
                yield code, time_ms, x, y
        if not (code := reader.integer(1)):
            break
        time_ms += reader.integer(2 if code == 255 else 1)
        if code <= max(_GESTURES):
            raise cut_short()
        if 100 <= code <= 121:  # a cell changed
            reader.read(2)
        elif code == 200:  # a metric's number
            reader.read(2 + 8)
        elif code == 201:  # a metric's text
            reader.read(2)
            reader.string()
        elif code not in (81, 82, 83, 99, 255):  # endings, and a wait
            raise _unknown_event(code)
    reader.read(reader.integer(2))


def _unknown_event(code: int) -> InputError:
    return InputError("The replay is damaged: {code} is not an EVF event.", code=code)


def write_evf(record: Record, statistics: Statistics, player: str, ended_at: datetime) -> bytes:
    assert record.layout is not None
    if record.time_ms > _MAX_TIME_MS:
        raise InputError("EVF 3 cannot hold a game longer than 4 hours 39 minutes.")
    size, pixels = record.size, 16
    summary = _COMPLETED * (statistics.result is Result.WON)
    summary |= _FAIR * is_ranked(record, statistics) | _NO_FLAG * (not statistics.right)
    board_was_known = record.origin in (Origin.RETRY, Origin.LAYOUT, Origin.UNDONE_LOSS)
    mode = KNOWN_BOARD if board_was_known else MODE_CODES[record.mode]
    shape = (size.height, size.width, size.mines, pixels)
    data = bytearray(_HEADER.pack(3, summary, _NO_QUESTION_MARKS, *shape, mode, statistics.bbbv))
    data += record.time_ms.to_bytes(3)
    end = (ended_at - _EPOCH) // timedelta(microseconds=1)
    source = f"minesweeper-textual {__version__}"
    for text in (source, player, "", "", str(end - 1000 * record.time_ms), str(end), "", ""):
        data += text.encode() + b"\0"
    data += layout_to_bits(record.layout)
    for move in _plain_moves(record):
        if move.cell == NO_CELL:
            x, y = size.width * pixels, size.height * pixels
        else:
            y, x = (index * pixels + pixels // 2 for index in divmod(move.cell, size.width))
        for code in _EVENT_CODES[move.action]:
            data += bytes([code]) + move.time_ms.to_bytes(3) + struct.pack(">HH", x, y)
    if statistics.result is Result.ABANDONED:  # some readers take the time from the last event
        data += bytes([_MOVE]) + record.time_ms.to_bytes(3) + data[-4:]
    return bytes(data) + bytes([_NO_CHECKSUM])


def _plain_moves(record: Record) -> Iterator[Move]:
    """The game as opens, flags and chords alone. EVF has no undo, and its readers no ``?``."""
    board = record.replay()
    changes = {change.move_index: change for change in board.changes}
    last_undo = max((i for i, m in enumerate(record.moves) if m.action is Action.UNDO), default=-1)
    for index, move in enumerate(record.moves):
        if index not in changes:
            if index > last_undo and move.action in _EVENT_CODES:
                yield move
        elif move.action in (Action.OPEN, Action.CHORD):
            yield move
        elif changes[index].before[0] in (COVERED, FLAG):
            yield move._replace(action=Action.FLAG)
