"""An ended game as the database will hold it. Making one needs no database, so any process may."""

from typing import Any, NamedTuple

from minesweeper_textual.formats.stored import encode_record, layout_key
from minesweeper_textual.rules.ranking import Leaderboard, is_ranked
from minesweeper_textual.storage.values import EndedGame


class GameRow(NamedTuple):
    columns: dict[str, Any]
    data: bytes


def row_of(ended: EndedGame) -> GameRow:
    record, statistics = ended.record, ended.statistics
    figures = ("result", "time_ms", "bbbv", "solved_bbbv", "clicks", "bbbv_per_second", "no_flag")
    columns = {
        "uid": ended.uid,
        "imported_name": ended.imported_name,
        "leaderboard": Leaderboard.of(record).key,
        **vars(record.size),
        "mode": record.mode,
        "origin": record.origin,
        "day": record.day,
        "assisted": record.assisted,
        **{name: getattr(statistics, name) for name in figures},
        "ranked": is_ranked(record, statistics),
        "device": statistics.device.name.lower(),
        "loss_verdict": ended.loss and ended.loss.verdict,
        "is_poor_guess": ended.loss and ended.loss.is_poor,
        "ended_at": ended.ended_at,
        "layout_key": layout_key(record),
    }
    return GameRow(columns, encode_record(record))
