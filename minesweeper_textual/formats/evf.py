"""EVF replays: reads versions 3 and 4, and writes version 3.

The format is specified in the ms-toollib project, https://github.com/eee555/ms-toollib.
"""

import struct
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from minesweeper_textual import __version__
from minesweeper_textual.analysis.statistics import Result, Statistics
from minesweeper_textual.engine.buttons import Button
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import NO_CELL, Action, Move
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.bitmap import bitmap_length, layout_from_bits, layout_to_bits
from minesweeper_textual.formats.byte_reader import ByteReader
from minesweeper_textual.formats.mouse_log import (
    Gesture,
    MouseEvent,
    cell_under,
    decode_name,
    record_from_mouse,
)
from minesweeper_textual.formats.replay import Replay

# Version, summary, settings, rows, columns, mines, cell size in pixels, game mode, 3BV.
_HEADER = struct.Struct(">BBBBBHBHH")
_COMPLETED, _FAIR, _NO_FLAG, _TRANSCODED = 0x80, 0x20, 0x10, 0x08
_NO_QUESTION_MARKS = 0x80
_NO_CHECKSUM = 255
_MAX_TIME_MS = 2**24 - 1
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_STANDARD, _KNOWN_BOARD, _WINDOWS_7, _SOLVABLE = 0, 1, 4, 5
_MODE_CODES = {Mode.CLASSIC: _STANDARD, Mode.OPENING: _WINDOWS_7, Mode.NO_GUESS: _SOLVABLE}
_MODES = {code: mode for mode, code in _MODE_CODES.items()} | {6: Mode.NO_GUESS}
_MODES_WHERE_MINES_MOVE = range(7, 11)

_MOVE = 1
_GESTURES = {
    2: (Gesture.PRESS, Button.LEFT),
    3: (Gesture.RELEASE, Button.LEFT),
    4: (Gesture.PRESS, Button.RIGHT),
    5: (Gesture.RELEASE, Button.RIGHT),
    6: (Gesture.PRESS, Button.MIDDLE),
    7: (Gesture.RELEASE, Button.MIDDLE),
    8: (Gesture.EARLY_FLAG, Button.RIGHT),
    9: (Gesture.SECOND_PRESS, Button.LEFT),
    10: (Gesture.TOGGLE, Button.LEFT),
    11: (Gesture.TOGGLE, Button.RIGHT),
    12: (Gesture.TOGGLE, Button.MIDDLE),
}
_EVENT_CODES = {Action.OPEN: (2, 3), Action.FLAG: (4, 5), Action.CHORD: (2, 9, 3, 5)}

_RawEvent = tuple[int, int, int, int]  # code, time, x, y


def read_evf(data: bytes) -> Replay:
    if data[0] not in (3, 4):
        raise InputError(
            "EVF version {version} is not supported; versions 3 and 4 are.", version=data[0]
        )
    reader = ByteReader(data)
    version, summary, settings, rows, columns, mines, pixels, mode, _ = _HEADER.unpack(
        reader.read(_HEADER.size)
    )
    _check_mode(mode)
    size = BoardSize(columns, rows, mines)
    if not pixels:
        raise InputError("The replay is damaged: its cells are 0 pixels wide.")
    transcoded = bool(summary & _TRANSCODED)
    stated_ms = reader.integer(3 if version == 3 else 4)
    player, ended = _details_v3(reader) if version == 3 else _details_v4(reader, transcoded)
    layout = layout_from_bits(size, reader.read(bitmap_length(size)))
    events = [
        MouseEvent(*_GESTURES[code], cell_under(size, x, y, pixels), time_ms)
        for code, time_ms, x, y in (_events_v3 if version == 3 else _events_v4)(reader)
        if code != _MOVE
    ]
    # Metasweeper has no question marks, but leaves the bit that turns them off unset.
    question_marks = transcoded and not settings & _NO_QUESTION_MARKS
    record = record_from_mouse(
        layout, _MODES.get(mode, Mode.CLASSIC), events, question_marks=question_marks
    )
    if not record.replay().is_over:  # its clock ran on after the last click
        record = replace(record, time_ms=max(record.time_ms, stated_ms))
    plausible = 10**14 < ended < 10**16
    ended_at = _EPOCH + timedelta(microseconds=ended) if plausible else None
    return Replay(record, decode_name(player), ended_at)


def _check_mode(mode: int) -> None:
    if mode in _MODES_WHERE_MINES_MOVE:
        raise InputError("It was played in a mode where mines move, so it cannot be judged.")
    if mode >= _MODES_WHERE_MINES_MOVE.stop:
        raise InputError("It was played by other rules (EVF game mode {mode}).", mode=mode)


def _details_v3(reader: ByteReader) -> tuple[bytes, int]:
    _source, player, _contest, _id, _start, end, _country, _uuid = (
        reader.string() for _ in range(8)
    )
    return player, int(end) if end.isdigit() and len(end) < 20 else 0


def _details_v4(reader: ByteReader, transcoded: bool) -> tuple[bytes, int]:
    reader.read(2 + 8)  # country, start
    end = reader.integer(8)
    *_sources, player, _contest, _id = (reader.string() for _ in range(6 if transcoded else 4))
    reader.read(reader.integer(2))  # device id
    return player, end


def _events_v3(reader: ByteReader) -> Iterator[_RawEvent]:
    while (code := reader.integer(1)) not in (0, _NO_CHECKSUM):
        if code != _MOVE and code not in _GESTURES:
            raise _unknown_event(code)
        yield code, reader.integer(3), reader.integer(2), reader.integer(2)
    if code != _NO_CHECKSUM:
        reader.read(32)


def _events_v4(reader: ByteReader) -> Iterator[_RawEvent]:
    for _ in range(reader.integer(2)):
        reader.string()  # the name of a custom metric
    time_ms = x = y = 0
    while code := reader.integer(1):
        time_ms += reader.integer(2 if code == 255 else 1)
        if code == _MOVE or code in _GESTURES:
            x += reader.integer(2, signed=True)
            y += reader.integer(2, signed=True)
            yield code, time_ms, x, y
        elif 100 <= code <= 121:  # a cell changed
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
    summary |= _FAIR * statistics.ranked | _NO_FLAG * (not statistics.right)
    board_was_known = record.origin in (Origin.RETRY, Origin.LAYOUT, Origin.UNDONE_LOSS)
    mode = _KNOWN_BOARD if board_was_known else _MODE_CODES[record.mode]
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
