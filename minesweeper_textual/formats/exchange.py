"""Picks the right reader or writer for a file."""

from datetime import UTC, datetime
from pathlib import Path

from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.formats.avf_rmv import RMV_MAGIC, read_avf, read_rmv
from minesweeper_textual.formats.board_code import decode_board_code, is_board_code
from minesweeper_textual.formats.evf import read_evf, write_evf
from minesweeper_textual.formats.files import MAX_TEXT_BYTES, decode_text, naming, read_bytes
from minesweeper_textual.formats.mbf import is_whole_mbf, read_mbf, write_mbf
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.names import NO_NAME

MAX_REPLAY_BYTES = 4_000_000


def load_layout(source: str) -> tuple[Layout, Cell | None]:
    """A layout, and its start cell if it has one, from a board code or a text or MBF file."""
    if is_board_code(source) and "." not in source:
        return decode_board_code(source)
    with naming(source):
        data = read_bytes(source, MAX_TEXT_BYTES)
        suffix = Path(source).suffix.lower()
        if suffix == ".mbf" or (suffix != ".txt" and is_whole_mbf(data) and min(data) < 9):
            return read_mbf(data), None
        text = decode_text(data)
        return decode_board_code(text) if is_board_code(text) else (Layout.parse(text), None)


def load_replay(path: str) -> Replay:
    with naming(path):
        return read_replay(read_bytes(path, MAX_REPLAY_BYTES), Path(path).suffix.lower())


def read_replay(data: bytes, suffix: str = "") -> Replay:
    """The content decides the format. The suffix only sharpens the error for a bad file."""
    if not data:
        raise InputError("The file is empty.")
    if data.startswith(RMV_MAGIC):
        return read_rmv(data)
    if data[0] in (3, 4):
        return read_evf(data)
    if data[5:6] in (b"\3", b"\4", b"\5", b"\6") and (suffix == ".avf" or b"cs=" in data):
        return read_avf(data)
    if suffix == ".evf" and data[0] < 32:
        return read_evf(data)
    raise InputError("This is not an EVF, RMV or AVF replay, or it is cut short.")


def export_bytes(replay: Replay, suffix: str) -> bytes:
    record = replay.record
    assert record.layout is not None
    match suffix.lower():
        case ".evf":
            ended_at = replay.ended_at or datetime.now(UTC)
            player = NO_NAME if replay.player is None else replay.player
            return write_evf(record, statistics_of(record), player, ended_at)
        case ".mbf":
            return write_mbf(record.layout)
        case ".txt":
            return f"{record.layout}\n".encode()
    raise InputError("The name must end in .evf (a replay), .mbf or .txt (a layout).")
