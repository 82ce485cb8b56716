"""The words for a game's result."""

from minesweeper_textual.analysis.statistics import Result, Score, seconds
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.storage.entries import Leaderboard


def figures(score: Score) -> list[str]:
    won = score.result is Result.WON
    parts = [
        f"3BV {score.bbbv}" if won else f"3BV {score.solved_bbbv}/{score.bbbv}",
        f"{score.bbbv_per_second:.2f} 3BV/s",
        f"efficiency {score.efficiency:.0%}",
    ]
    if not won and score.estimated_time_ms:
        parts.append(f"estimated time {score.estimated_time_ms / 1000:.1f} s")
    return parts


def standing_of_win(game: LiveGame) -> str:
    """The rank and the distance to the personal best, or why there is none. Empty until stored."""
    record, standing = game.record, game.standing
    if game.ended_elsewhere:
        return "Not recorded: this game had already ended in another window."
    if record.practice_reason:
        return f"Practice ({record.practice_reason}), so not ranked."
    if not game.statistics.ranked:
        return "Won by the first click alone, so not ranked."
    if standing is None:
        return ""
    if standing.rank is None:
        return "Not ranked: it became practice in another window."
    rank, best = f"Rank {standing.rank:,} on {Leaderboard.of(record)}", standing.previous_best_ms
    if best is None:
        return f"{rank}, and your first time there."
    if record.time_ms < best:
        return f"{rank}: a personal best by {seconds(best - record.time_ms)}!"
    if record.time_ms == best:
        return f"{rank}, level with your best."
    return f"{rank}, {seconds(record.time_ms - best)} behind your best."
