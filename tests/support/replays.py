"""Replay files: other programs', where they are at hand, and our own."""

from dataclasses import replace

import pytest

from minesweeper_textual.formats.exchange import export_bytes
from minesweeper_textual.formats.replay import Replay
from tests.support.games import NOON
from tests.support.services import ROOT

REPLAYS = ROOT.parent / "shared" / "replays"
needs_replays = pytest.mark.skipif(
    not REPLAYS.is_dir(), reason="no sample replays beside the clone"
)


def as_evf(record, ended_at=NOON):
    return export_bytes(Replay(record, "无名氏", ended_at), ".evf")


def distinct_replays(folder, records, count):
    """The records in turn, each a millisecond slower than the last so that it is a new game."""
    folder.mkdir()
    for number in range(count):
        record = records[number % len(records)]
        *moves, last = record.moves
        last = last._replace(time_ms=last.time_ms + number)
        slower = replace(record, moves=(*moves, last), time_ms=last.time_ms)
        (folder / f"{number}.evf").write_bytes(as_evf(slower))
