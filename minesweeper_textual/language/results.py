"""Sentences and table cells for how games went."""

from collections.abc import Iterator, Sequence

from minesweeper_textual.analysis.statistics import Result, Score, statistics_of
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language import labels
from minesweeper_textual.language.labels import (
    days,
    leaderboard_name,
    seconds,
    some_players,
)
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.play.live_game import LiveGame, Unstored
from minesweeper_textual.rules.entries import Entry, PersonalBest, Standing
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.rivals import Best

_OUTCOMES = {
    Result.WON: gettext_noop("{size} won in {time}"),
    Result.LOST: gettext_noop("{size} lost in {time}"),
    Result.ABANDONED: gettext_noop("{size} abandoned in {time}"),
}
_BESTS = {
    PersonalBest.RATE: "3BV/s",
    PersonalBest.EFFICIENCY: gettext_noop("efficiency"),
    PersonalBest.NO_FLAG: gettext_noop("time without flags"),
}
_AMONG_THE_FIGURES = (PersonalBest.RATE, PersonalBest.EFFICIENCY)
_UNSTORED = {
    Unstored.ELSEWHERE: gettext_noop(
        "Not recorded: this game had already ended in another window."
    ),
    Unstored.DELETED: gettext_noop("This win has been deleted."),
}


def outcome(size: BoardSize, score: Score) -> str:
    return tr(_OUTCOMES[score.result], size=labels.size_name(size), time=seconds(score.time_ms))


def whose_outcome(replay: Replay) -> str:
    title = outcome(replay.record.size, statistics_of(replay.record))
    return f"{player}: {title}" if (player := labels.player_name(replay.player)) else title


def figures(score: Score) -> list[str]:
    won = score.result is Result.WON
    parts = [
        f"3BV {score.bbbv}" if won else f"3BV {score.solved_bbbv}/{score.bbbv}",
        f"{score.bbbv_per_second:.2f} 3BV/s",
        tr("efficiency {share:.0%}", share=score.efficiency),
    ]
    if not won and score.estimated_time_ms:
        parts.append(tr("est. time {time:.1f} s", time=score.estimated_time_ms / 1000))
    return parts


def standing_of_win(game: LiveGame, *, is_brief: bool = False) -> list[str]:
    """What a win beat, or why it is not ranked, most telling first. It is empty until stored.

    A brief one stands beside the game's figures, where each best is marked already.
    """
    standing = game.standing
    if isinstance(standing, Unstored) and standing in _UNSTORED:
        return [tr(_UNSTORED[standing])]
    stored_reason = None if isinstance(standing, Unstored) else standing.practice_reason
    if reason := game.rules.practice_reason or stored_reason:
        why = labels.practice_name(reason, game.record)
        return [tr("Practice ({reason}), so not ranked.", reason=why)]
    if game.statistics.is_one_click:
        return [tr("Won by the first click alone, so not ranked.")]
    if isinstance(standing, Unstored):
        return []
    if standing.is_hidden:
        return [tr("Not listed: the host has hidden your name.")]
    own = _against_usual_pace(game, standing) if game.record.day else _against_best(game, standing)
    if game.is_personal_best or game.record.day:
        lines = [own, *_other_bests(standing, skipping=_AMONG_THE_FIGURES * is_brief)]
    else:
        lines = [*_other_bests(standing), own]
    return list(filter(None, [*lines, *_among_others(game, standing, is_brief=is_brief)]))


def _against_best(game: LiveGame, standing: Standing) -> str:
    if (best := standing.previous_best_ms) is None:
        board = labels.leaderboard_name(Leaderboard.of(game.record))
        return tr("Your first win on {leaderboard}!", leaderboard=board)
    gap = seconds(abs(game.time_ms() - best))
    if game.time_ms() < best:
        return tr("New best time, by {gap}!", gap=gap)
    is_level = game.time_ms() == best
    return tr("Level with your best.") if is_level else tr("{gap} behind your best.", gap=gap)


def _against_usual_pace(game: LiveGame, standing: Standing) -> str:
    if standing.usual_time_ms is None:
        return tr("You have won the daily board!")
    if (gain := (standing.usual_time_ms - game.time_ms()) / 1000) >= 0:
        return tr("{gap:.1f} s faster than your usual pace!", gap=gain)
    return tr("{gap:.1f} s slower than your usual pace.", gap=-gain)


def _other_bests(standing: Standing, skipping: Sequence[PersonalBest] = ()) -> Iterator[str]:
    if kinds := [tr(_BESTS[each]) for each in standing.other_bests if each not in skipping]:
        yield tr("New best: {kinds}!", kinds=labels.listed(kinds))
    if standing.longest_streak:
        yield tr("Your longest streak: {count} wins!", count=standing.longest_streak)


def _rank_among_wins(rank: int, *, is_alone: bool) -> str:
    """Beside the board there is also a ranking of players, which this must not be taken for."""
    if rank == 1 and not is_alone:
        return tr("Rank 1: the club record!")
    return tr("Rank {rank:,} of all wins.", rank=rank)


def _among_others(game: LiveGame, standing: Standing, *, is_brief: bool) -> Iterator[str]:
    if standing.rank and is_brief and not game.record.day:
        yield _rank_among_wins(standing.rank, is_alone=standing.is_alone)
    elif standing.rank and not (standing.is_alone and game.record.day):
        yield tr("Rank {rank:,}.", rank=standing.rank)
    if standing.passed:
        yield tr("You passed {names}.", names=some_players(standing.passed))
    if above := standing.next_above:
        own = min(game.time_ms(), standing.previous_best_ms or game.time_ms())
        name, gap = labels.player_name(above.player), seconds(own - above.time_ms)
        yield tr("{name} is {gap} ahead.", name=name, gap=gap)
    if standing.daily_streak:
        yield tr("Streak: {days}.", days=days(standing.daily_streak))


def gap_to(leader: Entry, entry: Entry, *, by_rate: bool) -> str:
    if by_rate:
        return f"-{leader.bbbv_per_second - entry.bbbv_per_second:.2f}"
    decimals = 2 if leader.time_ms < 10_000 else 1
    return f"+{(entry.time_ms - leader.time_ms) / 1000:.{decimals}f}"


def passed_by(leaderboard: Leaderboard, rivals: Sequence[Best]) -> str:
    return tr(
        "{names} passed your time on {leaderboard}.",
        names=some_players([each.player for each in rivals]),
        leaderboard=leaderboard_name(leaderboard),
    )
