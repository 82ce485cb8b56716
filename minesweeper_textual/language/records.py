"""Sentences on dailies, seasons, rivals and progress."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING

from minesweeper_textual.analysis.pace import Pace, Stretch
from minesweeper_textual.analysis.progress import Progress
from minesweeper_textual.analysis.statistics import Result, statistics_of
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.record import Record
from minesweeper_textual.language.labels import (
    days,
    games,
    leaderboard_name,
    listed,
    player_name,
    seconds,
    size_name,
)
from minesweeper_textual.language.translation import gettext_noop, sentences, tr
from minesweeper_textual.play import clock
from minesweeper_textual.rules.ranking import Leaderboard, is_ranked, practice_reason
from minesweeper_textual.rules.schedule import Schedule
from minesweeper_textual.rules.seasons import (
    LEAST_POINTS,
    MOST_POINTS,
    Attempt,
    AttemptState,
    DailyStreak,
    Month,
    SeasonRow,
)
from minesweeper_textual.rules.streaks import Totals

if TYPE_CHECKING:
    from minesweeper_textual.club.dailies import DailyMonth

_HEIGHTS = "▁▂▃▄▅▆▇█"
_ATTEMPTS = {
    AttemptState.RANKED: gettext_noop("won"),
    AttemptState.UNRANKED_WIN: gettext_noop("won, not ranked"),
    AttemptState.LOST: gettext_noop("lost"),
    AttemptState.GIVEN_UP: gettext_noop("abandoned"),
    AttemptState.UNFINISHED: gettext_noop("unfinished"),
    AttemptState.WITHDRAWN: gettext_noop("withdrawn"),
}
_ENDINGS = {
    Result.WON: gettext_noop("won in {time}"),
    Result.LOST: gettext_noop("lost after {time}"),
    Result.ABANDONED: gettext_noop("gave up after {time}"),
}


def daily_streak(streak: DailyStreak) -> str:
    return tr("Daily streak: {days} (best {best})", days=days(streak.current), best=streak.best)


def next_board(schedule: Schedule) -> str:
    now = clock.utc_now()
    left = schedule.end_of(schedule.day_at(now)) - now
    hours, minutes = divmod(-(-left // timedelta(minutes=1)), 60)
    return tr("next board in {hours} h {minutes:02} min", hours=hours, minutes=minutes)


def attempt_name(attempt: Attempt) -> str:
    return tr(_ATTEMPTS[attempt.state])


def day_verdict(day: date, found: "DailyMonth", today: date) -> str:
    """A day's only winner is compared with their own usual time, since a place says nothing."""
    if not (attempt := found.attempts.get(day)):
        return tr("A new board, the same for everyone.") if day == today else tr("Missed.")
    if day not in found.places:
        return tr("Your attempt: {result}.", result=attempt_name(attempt))
    if (winners := sum(day in row.places for row in found.season)) > 1:
        return tr("Won, in place {place} of {all}.", place=found.places[day], all=winners)
    if (usual := found.usual_ms(apart_from=attempt.game_id)) is None:
        return tr("Your first daily win.")
    gap = (found.times_ms.get(day, usual) - usual) / 1000
    if abs(gap) < 0.05:
        return tr("Won, in your usual time for a daily.")
    if gap < 0:
        return tr("Won, {gap:.1f} s faster than your usual daily.", gap=-gap)
    return tr("Won, {gap:.1f} s slower than your usual daily.", gap=gap)


def season_rule() -> str:
    return tr(
        "A day's fastest win scores {most}, each place below it 1 less, and every win at least"
        " {least}.",
        most=MOST_POINTS,
        least=LEAST_POINTS,
    )


def season_title(month: Month, rows: Sequence[SeasonRow], schedule: Schedule) -> str:
    if len(rows) > 1 and month.days[-1] <= schedule.last_closed_day(clock.utc_now()):
        return tr("Season {month}, won by {name}", month=month, name=player_name(rows[0].player))
    return tr("Season {month}", month=month)


def own_totals(totals: Totals) -> str:
    words = tr(
        "You won {wins:,} of {games:,} · streak {streak}, best {best}",
        wins=totals.wins,
        games=totals.games,
        streak=totals.streak,
        best=totals.best_streak,
    )
    return words if totals.games else ""


def lacking(levels: Sequence[BoardSize]) -> str:
    names = listed([size_name(each) for each in levels])
    return tr("To be listed, win {levels} in this mode.", levels=names) if levels else ""


def board_name(leaderboard: Leaderboard) -> str:
    """Where one daily leaderboard stands for all."""
    return tr("daily boards") if leaderboard.day else leaderboard_name(leaderboard)


def month_figures(month: Progress) -> str:
    parts = [games(month.games)]
    if month.win_rate is not None:
        parts.append(tr("{share:.0%} won", share=month.win_rate))
    if (best := month.best_time_ms) is not None:
        parts.append(tr("best {time:.3f} s", time=best / 1000))
        parts.append(tr("mean {time:.1f} s", time=(month.mean_time_ms or 0) / 1000))
    return listed(parts)


def losses(progress: Progress) -> str:
    unlucky, mistaken = progress.unlucky_losses, progress.mistaken_losses
    if not (count := unlucky + mistaken + (poor := progress.poor_guesses)):
        return tr("No losses to judge.")
    luck = tr("Losses: bad luck {count:,} ({share:.0%})", count=unlucky, share=unlucky / count)
    guesses = [tr("poor guesses {count:,}", count=poor)] * bool(poor)
    return listed([luck, *guesses, tr("mistakes {count:,}", count=mistaken)])


def result_line(record: Record, streak: int) -> str:
    """For a chat. The bars are the pace in each tenth of the time, which gives away no cell."""
    score = statistics_of(record)
    ending, ranks = (
        tr(_ENDINGS[score.result], time=seconds(score.time_ms)),
        is_ranked(record, score),
    )
    if practice_reason(record) or (score.result is Result.WON and not ranks):
        ending = tr("{ending} (practice)", ending=ending)
    bars = "".join(_HEIGHTS[round(7 * each)] for each in Pace.of(record).rhythm)
    parts = [
        f"{tr('Minesweeper')} {leaderboard_name(Leaderboard.beside(record))}",
        *(ending, f"{score.bbbv_per_second:.2f} 3BV/s"),
        *[tr("streak {count}", count=streak)] * bool(record.day and ranks and streak),
    ]
    return " · ".join([*parts, bars])


def gains(stretches: Sequence[Stretch]) -> str:
    """Where the first of two games did best, and worst, against the second."""

    def values(stretch: Stretch) -> dict[str, float]:
        span = {"start": stretch.from_share, "end": stretch.to_share}
        return span | {"time": abs(stretch.gained_ms) / 1000}

    ordered = sorted(stretches, key=lambda each: each.gained_ms)
    won = [each for each in ordered[-1:] if each.gained_ms > 0]
    lost = [each for each in ordered[:1] if each.gained_ms < 0]
    return sentences(
        *(
            tr("A gained most from {start:.0%} to {end:.0%}: {time:.1f} s.", **values(s))
            for s in won
        ),
        *(
            tr("A lost most from {start:.0%} to {end:.0%}: {time:.1f} s.", **values(s))
            for s in lost
        ),
    ) or tr("Neither gained on the other.")
