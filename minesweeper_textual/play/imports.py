"""Adds other programs' games to a player's history."""

from datetime import UTC, datetime
from hashlib import sha256

from minesweeper_textual.analysis.statistics import Result, statistics_of
from minesweeper_textual.analysis.verdicts import judge_loss
from minesweeper_textual.formats.mouse_log import Replay
from minesweeper_textual.names import MAX_NAME_LENGTH
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage import results


def import_replay(account: Account, replay: Replay) -> bool:
    """Returns False if this player has imported the game before, from any file."""
    record, player_id = replay.record, account.write(lambda _, player_id: player_id)
    moves = " ".join(f"{move.action}{move.cell}@{move.time_ms}" for move in record.moves)
    uid = sha256(f"{player_id}\n{record.layout}\n{moves}".encode()).hexdigest()[:32]
    statistics = statistics_of(record)
    ended_at, name = replay.ended_at or datetime.now(UTC), replay.player[:MAX_NAME_LENGTH]
    ended = results.EndedGame(uid, record, statistics, ended_at, name or None)
    standing = account.write(results.record_game, ended)
    if standing and statistics.result is Result.LOST:
        account.database.write(results.set_loss_verdict, uid, judge_loss(record).verdict)
    return standing is not None
