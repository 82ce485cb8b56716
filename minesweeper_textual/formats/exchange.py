"""Picks the right reader or writer for a file."""

import os
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.grid_lines import without_fence
from minesweeper_textual.engine.grid_notations import refuse_tatham_id
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.formats.avf import is_avf, read_avf
from minesweeper_textual.formats.board_code import decode_board_code, is_board_code
from minesweeper_textual.formats.board_link import decode_board_link, is_board_link
from minesweeper_textual.formats.evf import NEWEST_VERSION, games_in_evfs, read_evf, write_evf
from minesweeper_textual.formats.files import MAX_TEXT_BYTES, decode_text, naming, read_bytes
from minesweeper_textual.formats.mbf import is_whole_mbf, mbf_in_hex, read_mbf, write_mbf
from minesweeper_textual.formats.position_code import is_position_code
from minesweeper_textual.formats.positions import (
    GivenPosition,
    pointing_positions_to_analysis,
    read_given,
    refuse_position_code,
)
from minesweeper_textual.formats.rawvf import games_in_rawvf, is_rawvf, read_rawvf
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.formats.rmv import RMV_MAGIC, read_rmv
from minesweeper_textual.formats.screenshot import MAX_BYTES
from minesweeper_textual.names import NO_NAME

REPLAY_SUFFIXES = (".evf", ".evfs", ".rmv", ".avf", ".rawvf", ".mvf")
"""The last is known only to be refused by name."""

_MAX_REPLAY_BYTES = 4_000_000
_MAX_EVFS_BYTES = 100_000_000
_SQLITE_MAGIC = b"SQLite format 3"
_MVF_MAGIC = b"\x11\x4d"


def load_layout(source: str) -> tuple[Layout, Cell | None]:
    """A layout, and its start cell if it has one, from a code, a link, or a text or MBF file."""
    if is_board_link(source) or (is_board_code(source) and "." not in source):
        return decode_shared(source)
    refuse_position_code(source)
    data = read_grid_file(source)
    with naming(source), pointing_positions_to_analysis(data):
        suffix = Path(source).suffix.lower()
        is_binary_mbf = suffix != ".txt" and is_whole_mbf(data) and min(data) < 9
        if is_binary_mbf or (suffix == ".mbf" and not re.fullmatch(rb"[\s\w]+", data)):
            return read_mbf(data), None
        text = decode_text(data)
        if is_board_code(bare := without_fence(text)) or is_board_link(bare):
            return decode_shared(bare)
        return read_mbf(mbf) if (mbf := mbf_in_hex(bare)) else Layout.parse(text), None


def load_position(source: str, mines: int | None = None) -> GivenPosition:
    """A position from a code, a link, a grid's file or a screenshot."""
    if is_position_code(source):
        return read_given(source.encode(errors="replace"), mines)
    data = read_grid_file(source, MAX_BYTES)
    with naming(source):
        return read_given(data, mines)


def read_grid_file(path: str, limit: int = MAX_TEXT_BYTES) -> bytes:
    """The contents of a file, whose name may turn out to be a pasted game ID."""
    # Path.exists raises an error for a name as long as an ID can be.
    if not os.path.exists(path):  # noqa: PTH110
        refuse_tatham_id(path)
    with naming(path):
        return read_bytes(path, limit)


def decode_shared(text: str) -> tuple[Layout, Cell | None]:
    """A board code, or a link. Nothing is fetched."""
    refuse_tatham_id(text)
    refuse_position_code(text)
    return (decode_board_link(text), None) if is_board_link(text) else decode_board_code(text)


def load_replay(path: str) -> Replay:
    refuse_position_code(path)
    first, *others = load_replays(path)
    if others:
        with naming(path):
            raise InputError(
                "It holds {count:,} games. Import it, and review them from the history.",
                count=1 + len(others),
            )
    if isinstance(first, InputError):
        raise first
    return first


def load_replays(path: str) -> Iterator[Replay | InputError]:
    """Each game in a file, or why it cannot be read. One bad game does not cost the rest."""
    suffix = Path(path).suffix.lower()
    try:
        with naming(path):
            data = read_bytes(path, _MAX_EVFS_BYTES if suffix == ".evfs" else _MAX_REPLAY_BYTES)
            games = _games_in(data, suffix)
    except InputError as error:
        yield error
        return
    for number, game in enumerate(games, 1):
        try:
            name = f"{path} #{number}" if len(games) > 1 else path
            with naming(name), pointing_positions_to_analysis(game):
                replay = read_replay(game, suffix)
        except InputError as error:
            yield error
        else:
            yield replay


def _games_in(data: bytes, suffix: str) -> list[bytes]:
    """EVFS, the first EVF and some AVF all begin with a zero, so EVFS is known by parsing it."""
    if is_rawvf(data):
        return games_in_rawvf(data)
    try:
        return games_in_evfs(data) if data else [data]
    except InputError:
        if suffix == ".evfs":
            raise
        return [data]


def read_replay(data: bytes, suffix: str = "") -> Replay:
    """The content decides the format. The suffix only sharpens the error for a bad file."""
    if not data:
        raise InputError("The file is empty.")
    if data.startswith(_SQLITE_MAGIC):
        raise InputError("This is a database. To merge it, give its name to minesweeper import.")
    if data.startswith(RMV_MAGIC):
        return read_rmv(data)
    if data[0] not in range(1, NEWEST_VERSION + 1) and is_avf(data):
        return read_avf(data)
    if is_rawvf(data):
        return read_rawvf(data)
    if data.startswith(_MVF_MAGIC) or suffix == ".mvf":
        raise InputError("MVF replays are not read. Metasweeper can convert them to EVF.")
    if suffix == ".avf" and data[0] not in range(1, NEWEST_VERSION + 1):
        return read_avf(data)
    if data[0] <= NEWEST_VERSION or (suffix in (".evf", ".evfs") and data[0] < 32):
        return read_evf(data)
    raise InputError("This is not an EVF, RMV, AVF or RAWVF replay, or it is cut short.")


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
