"""The words for a game's result."""

from minesweeper_textual.analysis.statistics import Result, Score, seconds
from minesweeper_textual.analysis.verdicts import MISTAKES
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.play.live_game import LiveGame, Unstored
from minesweeper_textual.play.session import Session
from minesweeper_textual.solver.phrases import count
from minesweeper_textual.storage.entries import Entry, Leaderboard
from minesweeper_textual.storage.rankings import Totals


def figures(score: Score) -> list[str]:
    won = score.result is Result.WON
    parts = [
        f"3BV {score.bbbv}" if won else f"3BV {score.solved_bbbv}/{score.bbbv}",
        f"{score.bbbv_per_second:.2f} 3BV/s",
        f"efficiency {score.efficiency:.0%}",
    ]
    if not won and score.estimated_time_ms:
        parts.append(f"est. time {score.estimated_time_ms / 1000:.1f} s")
    return parts


def standing_of_win(game: LiveGame) -> str:
    """The rank and the distance to the personal best, or why there is none. Empty until stored."""
    record, standing = game.record, game.standing
    if standing is Unstored.ELSEWHERE:
        return "Not recorded: this game had gone on in another window."
    if standing is Unstored.FAILED:
        return "Not recorded: the database refused it."
    if record.practice_reason:
        return f"Practice ({record.practice_reason}), so not ranked."
    if not game.statistics.ranked:
        return "Won by the first click alone, so not ranked."
    if isinstance(standing, Unstored):
        return "This win has been deleted." if standing is Unstored.DELETED else ""
    if standing.rank is None:
        return "Not ranked: you had played this board before."
    rank, best = f"Rank {standing.rank:,} on {Leaderboard.of(record)}", standing.previous_best_ms
    if best is None:
        return f"{rank}, your first ranked win there."
    if record.time_ms < best:
        return f"{rank}: a personal best by {seconds(best - record.time_ms)}!"
    if record.time_ms == best:
        return f"{rank}, level with your best."
    return f"{rank}, {seconds(record.time_ms - best)} behind your best."


def storage_problem(session: Session) -> str:
    """Why games are not being recorded, or nothing."""
    error = session.storage_error
    return f"Not recorded. {session.account.describe(error)}" if error else ""


def totals_in_words(name: str | None, totals: Totals) -> str:
    if not totals.games:
        return f"{name or 'You'}: no games here yet."
    return (
        f"{name or 'You'}: {count(totals.games, 'game')}, {totals.wins:,} won"
        f" ({totals.wins / totals.games:.0%}), streak {totals.streak},"
        f" best streak {totals.best_streak}"
    )


def score_cells(entry: Entry) -> tuple[str, ...]:
    """Player, time, 3BV, 3BV/s, efficiency, input and date."""
    rate = entry.bbbv_per_second
    return (
        entry.player,
        seconds(entry.time_ms).removesuffix(" s"),
        str(entry.bbbv),
        f"{rate:.2f}" if rate < 99.99 else f"{rate:.0f}",
        f"{entry.efficiency:.0%}",
        entry.device,
        f"{entry.ended_at.astimezone():%Y-%m-%d}",
    )


def history_cells(entry: Entry) -> tuple[str, ...]:
    """When it ended, board, result, time and a note."""
    return (
        f"{entry.ended_at.astimezone():%Y-%m-%d %H:%M}",
        str(entry.leaderboard),
        entry.result,
        seconds(entry.time_ms).removesuffix(" s"),
        _note(entry),
    )


def _note(entry: Entry) -> str:
    """The one thing most worth knowing about a past game."""
    if entry.origin is Origin.IMPORT:
        return "imported"
    if entry.is_practice:
        return "practice"
    if entry.loss_verdict:
        return "mistake" if entry.loss_verdict in MISTAKES else "bad luck"
    if entry.result is Result.WON:
        return "ranked" if entry.ranked else "one click"
    return ""
