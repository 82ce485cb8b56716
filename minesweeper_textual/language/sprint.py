"""The words of Sprints and of training."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil

from minesweeper_textual.language.labels import listed, player_name
from minesweeper_textual.language.lessons import pattern_name
from minesweeper_textual.language.translation import gettext_noop, sentences, tr
from minesweeper_textual.rules import sprint
from minesweeper_textual.rules.sprint import Period, SprintEntry, SprintScore
from minesweeper_textual.rules.training import Reason, Topic

_PERIODS = {
    Period.TODAY: gettext_noop("Today"),
    Period.WEEK: gettext_noop("This week"),
    Period.ALL: gettext_noop("All time"),
}
_REASONS = {
    Reason.DUE: gettext_noop("Due again: {patterns}."),
    Reason.WEAK: gettext_noop("Your weakest: {patterns}."),
    Reason.MISSED: gettext_noop("Missed or slow lately: {patterns}."),
    Reason.UNTRIED: gettext_noop("Too few answers so far: {patterns}."),
    Reason.UPKEEP: gettext_noop("Nothing is weak or due, so these are the hardest: {patterns}."),
    Reason.CHOSEN: gettext_noop("You chose to train {patterns}."),
}
_MOST_MARKS = 60


def period_name(period: Period) -> str:
    return tr(_PERIODS[period])


def sprint_title(period: Period) -> str:
    return tr("Sprint: {period}", period=period_name(period))


def time_rule() -> str:
    return tr(
        "Every {count} right in a row earn {bonus} seconds, and a wrong answer costs {penalty}.",
        count=sprint.BONUS_EVERY,
        bonus=sprint.BONUS_SECONDS,
        penalty=sprint.PENALTY_SECONDS,
    )


def no_sprints(period: Period) -> str:
    if period is Period.ALL:
        return tr("Nobody has run a Sprint yet.")
    return tr("No Sprint yet today.") if period is Period.TODAY else tr("No Sprint yet this week.")


def entry_titles() -> list[str]:
    return [tr("Solved"), tr("Best run"), tr("Accuracy"), tr("Date")]


def entry_cells(entry: SprintEntry) -> list[str]:
    """What every list of Sprints shows after the rank and the player."""
    day = f"{entry.ended_at.astimezone():%Y-%m-%d}"
    return [str(entry.solved), str(entry.best_streak), f"{entry.accuracy:.0%}", day]


def leads(entry: SprintEntry) -> str:
    return tr("{name} leads with {count}", name=player_name(entry.player), count=entry.solved)


def result_line(score: SprintScore, link: str, *, is_ranked: bool) -> str:
    """For a chat. It ends with the way to try the same puzzles."""
    title = tr("Minesweeper Sprint") if is_ranked else tr("Minesweeper Sprint (practice)")
    accuracy = f"{score.accuracy:.0%}"
    figures = tr(
        "{solved} solved · best run {run} · {accuracy}",
        solved=score.solved,
        run=score.best_streak,
        accuracy=accuracy,
    )
    marks = "".join("✓" if each.is_right else "✗" for each in score.judged[:_MOST_MARKS])
    way_in = link or f"minesweeper sprint --seed {score.seed}"
    return f"{title} · {figures} {marks} {way_in}"


def why_these(topics: Sequence[Topic]) -> str:
    named = {
        words: [pattern_name(each.pattern) for each in topics if each.reason is reason]
        for reason, words in _REASONS.items()
    }
    return sentences(
        *(tr(words, patterns=listed(names)) for words, names in named.items() if names)
    )


def due_in(due_at: datetime, now: datetime) -> str:
    days = ceil((due_at - now).total_seconds() / 86_400)
    return tr("{days} d", days=days) if days > 0 else tr("now")
