"""Viennasweeper's RMV replays, versions 1 and 2, as https://github.com/ralokt/rmv_spec has them."""

import re
import struct
from datetime import UTC, datetime

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.buttons import Button
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, Cell, cell_at
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.formats.byte_reader import ByteReader, cut_short, damaged
from minesweeper_textual.formats.claims import Claims, fitting_record
from minesweeper_textual.formats.files import decode_name
from minesweeper_textual.formats.game_modes import mode_of
from minesweeper_textual.formats.mouse_log import (
    PRESSES_AND_RELEASES,
    Gesture,
    MouseEvent,
    cell_under,
)
from minesweeper_textual.formats.replay import Replay

RMV_MAGIC = b"*rmv"

_BOARD_CORNERS = {1: (12, 56), 2: (0, 0)}
_RESULTS = {15: Result.LOST, 16: Result.WON, 17: Result.ABANDONED}
# Moves, changes to the board and changes of date are passed over, up to a click or the end.
_NEXT_EVENT = re.compile(
    rb"(?s)(?:\x01.{8}|[\x09-\x0e\x12-\x1c]..|\x00.{4})*+([\x02-\x07].{8}|[\x0f-\x11].{3})"
)
# A name may hold any of these characters, so only the last such field is the game's own.
_STATED_BBBV = re.compile(rb"(?s).*#3BV:(\d{1,5})#")


def read_rmv(data: bytes) -> Replay:
    reader = ByteReader(data)
    reader.read(len(RMV_MAGIC))
    if (version := reader.integer(2)) not in _BOARD_CORNERS:
        raise InputError(
            "RMV version {version} is not supported; versions 1 and 2 are.", version=version
        )
    is_old = version == 1
    reader.read(0 if is_old else 2)  # which program wrote it
    if len(data) < reader.integer(4):
        raise cut_short()
    summary_size = reader.integer(2 * is_old)
    about_size, _, _, flags_size, properties_size = (reader.integer(2) for _ in range(5))
    reader.read(6 if is_old else 8)  # These sizes are of sections that mark their own ends.
    summary, _ = reader.read(summary_size), reader.read(about_size)
    player = [reader.read(reader.integer(1)) for _ in range(reader.integer(2))]
    began = reader.integer(4)
    size = BoardSize(reader.integer(1), reader.integer(1), reader.integer(2))
    layout = Layout(size, frozenset(_cells(reader, size, size.mines)))
    early_flags = _cells(reader, size, reader.integer(2) if flags_size else 0)
    properties = reader.read(properties_size)
    if len(properties) < (4 if is_old else 7) or not (pixels := 16 if is_old else properties[6]):
        raise damaged("RMV")
    mode = mode_of(properties[2])
    for _ in range(0 if is_old else 2 * reader.integer(2)):
        reader.read(reader.integer(1))  # an extension's name or value
    if is_old:
        bbbv = int(stated[1]) if (stated := _STATED_BBBV.match(summary)) else 0
    else:
        bbbv = int.from_bytes(properties[4:6], "little")

    events = [MouseEvent(Gesture.EARLY_FLAG, Button.RIGHT, cell, 0) for cell in early_flags]
    clicks, ending = _clicks_and_ending(data, reader.tell())
    left, top = _BOARD_CORNERS[version]
    for click in clicks:
        x, y = struct.unpack_from(">hh", click, 5)
        cell, time_ms = cell_under(size, x - left, y - top, pixels), int.from_bytes(click[1:4])
        events.append(MouseEvent(*PRESSES_AND_RELEASES[click[0]], cell, time_ms))
    claims = Claims({_RESULTS[ending[0]]}, int.from_bytes(ending[1:]), bbbv)
    record = fitting_record(layout, mode, events, claims, question_marks=bool(properties[0]))
    ended_at = datetime.fromtimestamp(began + record.time_ms / 1000, UTC)
    return Replay(record, decode_name(player[0]) if player else "", ended_at)


def _cells(reader: ByteReader, size: BoardSize, count: int) -> list[Cell]:
    places = (reader.read(2) for _ in range(count))
    return [cell_at(size, row, col) for col, row in places]


def _clicks_and_ending(data: bytes, offset: int) -> tuple[list[bytes], bytes]:
    clicks: list[bytes] = []
    while found := _NEXT_EVENT.match(data, offset):
        if found[1][0] in _RESULTS:
            return clicks, found[1]
        clicks.append(found[1])
        offset = found.end()
    raise damaged("RMV")
