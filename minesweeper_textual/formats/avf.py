"""Arbiter's AVF replays. The format has no published specification."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.buttons import Button
from minesweeper_textual.engine.geometry import BoardSize, cell_at
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.formats.byte_reader import ByteReader, cut_short, damaged
from minesweeper_textual.formats.claims import Claims, fitting_record
from minesweeper_textual.formats.files import decode_name
from minesweeper_textual.formats.mouse_log import Gesture, MouseEvent, cell_under
from minesweeper_textual.formats.replay import Replay

_LEVELS = {3: BoardSize(8, 8, 10), 4: BoardSize(16, 16, 40), 5: BoardSize(30, 16, 99)}
_CUSTOM = 6
_CELL_PIXELS = 16
_QUESTION_MARKS_ON = 17

# Bytes of any value surround a game's summary, so only its whole shape identifies it.
_SUMMARY = re.compile(rb"\[\d\|(?:W\d+H\d+M\d+\|)?(?P<began>[\d.:]*)(?P<rest>\|[ -\\^-~]{0,200})\]")
_FIGURES = re.compile(rb"B(\d{1,5})T(\d{1,6})[.,](\d{1,3})")
_BEGAN = re.compile(rb"(\d+)\.(\d+)\.(\d{4})\.(\d+):(\d+):(\d+):\d*?(\d{1,3})")

# An event is a code, x high, seconds low, x low, hundredths, y high, seconds high and y low.
# Seconds count from 1, and 0 ends the list.
_EVENT_BYTES = 8
_EVENTS = re.compile(
    rb"(?s)(?=..\x01...\x00)"
    rb"(?:[\x01\x03\x05\x09\x0b\x11\x15\x21\x41\x91\xc1].(?!\x00...\x00)..[\x00-\x63]...)++"
    rb"(?=..\x00...\x00.)"
)
_MOST_PADDING = 64
_GESTURES = {
    3: (Gesture.PRESS, Button.LEFT),
    9: (Gesture.PRESS, Button.RIGHT),
    11: (Gesture.SHIFTED_PRESS, Button.LEFT),
    33: (Gesture.PRESS, Button.MIDDLE),
    **dict.fromkeys((5, 21), (Gesture.RELEASE, Button.LEFT)),
    **dict.fromkeys((17, 145), (Gesture.RELEASE, Button.RIGHT)),
    **dict.fromkeys((65, 193), (Gesture.RELEASE, Button.MIDDLE)),
}


def is_avf(data: bytes) -> bool:
    return len(data) > 5 and data[5] in (*_LEVELS, _CUSTOM) and bool(_SUMMARY.search(data))


def read_avf(data: bytes) -> Replay:
    reader = ByteReader(data)
    is_freesweepers, layout = reader.read(5)[0] == 0, _layout(reader)
    # The last two lines name the player and the program. Arbiter's ends with its author.
    *earlier, program = data.rsplit(b"\r", 2)
    if not earlier or not re.search(rb"Sukhomlynov|(?i:freesweeper)", program):
        raise cut_short()
    if not (summary := _SUMMARY.search(data, reader.tell())):
        raise damaged("AVF")
    starts = range(summary.end(), summary.end() + _MOST_PADDING)
    runs = (run for start in starts if (run := _EVENTS.match(data, start)))
    if not (run := next((run for run in runs if b"cs=" in data[run.end() :]), None)):
        raise damaged("AVF")
    thousandths = data[data.index(b"cs=", run.end()) + 3 :] if is_freesweepers else b""
    record = fitting_record(
        layout,
        Mode.CLASSIC,
        _mouse_events(run[0], thousandths, layout.size),
        _claims(summary["rest"]),
        question_marks=data[summary.start() - 2] == _QUESTION_MARKS_ON,
    )
    return Replay(record, decode_name(earlier[-1]), arbiter_end(summary["began"], record.time_ms))


def _layout(reader: ByteReader) -> Layout:
    if (level := reader.integer(1)) == _CUSTOM:
        size = BoardSize(reader.integer(1) + 1, reader.integer(1) + 1, reader.integer(2))
    elif level in _LEVELS:
        size = _LEVELS[level]
    else:
        raise damaged("AVF")
    places = (reader.read(2) for _ in range(size.mines))
    return Layout(size, frozenset(cell_at(size, row - 1, col - 1) for row, col in places))


def _mouse_events(run: bytes, thousandths: bytes, size: BoardSize) -> list[MouseEvent]:
    events = []
    for not_a_move in re.finditer(rb"[^\x01]", run[::_EVENT_BYTES]):
        index = not_a_move.start()
        event = run[_EVENT_BYTES * index : _EVENT_BYTES * (index + 1)]
        code, x, y, seconds = event[0], event[1:4:2], event[5::2], event[6:1:-4]
        time_ms = 1000 * (int.from_bytes(seconds) - 1) + 10 * event[4]
        time_ms += int.from_bytes(thousandths[index : index + 1]) & 0xF
        cell = cell_under(size, int.from_bytes(x), int.from_bytes(y), _CELL_PIXELS)
        events.append(MouseEvent(*_GESTURES[code], cell, time_ms))
    return events


def _claims(summary: bytes) -> Claims:
    """Arbiter saves only ended games, and marks a high score. Its clock starts at 1."""
    results = {Result.WON} if b"|HS|" in summary else {Result.WON, Result.LOST}
    if not (figures := _FIGURES.search(summary)):
        return Claims(results)
    time_ms = 1000 * (int(figures[2]) - 1) + int(figures[3].ljust(3, b"0"))
    return Claims(results, time_ms, int(figures[1]))


def arbiter_end(began: bytes, time_ms: int) -> datetime | None:
    """Arbiter writes local time with no zone, and old versions only the day of the month."""
    if match := _BEGAN.fullmatch(began):
        day, month, year, hour, minute, second, thousandths = map(int, match.groups())
        with suppress(ValueError, OverflowError):
            start = datetime(year, month, day, hour, minute, second, tzinfo=UTC)
            return start + timedelta(milliseconds=thousandths + time_ms) if year > 1970 else None
    return None
