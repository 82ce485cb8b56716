"""Sentences for a session's notices, and for how a game begins."""

from collections.abc import Iterable

from minesweeper_textual.engine.layout import Grade, Mode, too_dense_for_opening
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.labels import seconds
from minesweeper_textual.language.translation import gettext_noop, sentences, tr
from minesweeper_textual.play.notices import (
    DailyCloses,
    Happening,
    Notice,
    TimeAwayCounts,
    TooDenseForOpening,
    UnreadableSave,
)

_HAPPENINGS = {
    Happening.BACK_AT_SHELVED_GAME: gettext_noop(
        "You are back at an unfinished game that you had set aside."
    ),
    Happening.ENDED_ELSEWHERE: gettext_noop("That game had already ended in another window."),
    Happening.DAY_HAS_CLOSED: gettext_noop(
        "That day's board has closed to new attempts. This is today's."
    ),
    Happening.CLUB_HAS_OWN_DAILY: gettext_noop(
        "The club has its own daily board. This is it: start at the marked cell."
    ),
    Happening.DAILY_WAS_MISDEALT: gettext_noop(
        "This is not the club's own daily board, so it is practice. Your attempt is unused."
    ),
    Happening.DAILY_IS_REPEAT: gettext_noop(
        "You have played this board before, so this time it is practice."
    ),
    Happening.GIVEN_BOARD_IS_DAILY: gettext_noop(
        "This is today's daily board, as practice. To be ranked, choose Daily first."
    ),
    Happening.DAILY_NEEDS_A_PLAYER: gettext_noop(
        "Guests and players with no name get the last daily board, as practice."
    ),
    Happening.LOSS_UNDONE: gettext_noop("The loss stays on your record. From here it is practice."),
}
_PROMISES = {
    Mode.CLASSIC: gettext_noop("Open any cell. The first is safe."),
    Mode.OPENING: gettext_noop("Open any cell. It will clear an area."),
    Mode.NO_GUESS: gettext_noop("Open any cell. Then logic alone wins."),
}
_GRADED_PROMISES = {
    Grade.EASY: gettext_noop("Open any cell. Easy: one number at a time is all it takes."),
    Grade.MEDIUM: gettext_noop("Open any cell. Medium: somewhere you must compare two numbers."),
    Grade.HARD: gettext_noop(
        "Open any cell. Hard: somewhere it takes three numbers, or the counter."
    ),
}


def describe_notices(notices: Iterable[Notice]) -> str:
    return sentences(*map(_describe, notices))


def explains_daily(notice: Notice) -> bool:
    """Whether its sentence says which daily board is in hand, and whether that can rank."""
    return isinstance(notice, DailyCloses) or notice in (
        Happening.DAILY_IS_REPEAT,
        Happening.GIVEN_BOARD_IS_DAILY,
        Happening.DAILY_NEEDS_A_PLAYER,
    )


def _describe(notice: Notice) -> str:
    match notice:
        case TooDenseForOpening(size):
            why = describe_error(too_dense_for_opening(size))
            return sentences(why, tr("Playing classic: only the first cell is safe."))
        case UnreadableSave(cause):
            return sentences(tr("An unfinished game cannot be resumed."), describe_error(cause))
        case DailyCloses(day, has_closed=True):
            return tr("The daily board of {day} has closed, so this game is now practice.", day=day)
        case DailyCloses(day, at):
            return tr(
                "This is the daily board of {day}. It ranks only if you finish by {time:%H:%M}.",
                day=day,
                time=at.astimezone(),
            )
        case TimeAwayCounts(time_ms):
            return tr(
                "The connection dropped with the board in sight, so the time away counts: {time}.",
                time=seconds(time_ms),
            )
        case _:
            return tr(_HAPPENINGS[notice])


def opening_advice(record: Record) -> str:
    if record.layout is None and record.logic:
        return tr(_GRADED_PROMISES[record.logic])
    if record.layout is None:
        return tr(_PROMISES[record.mode])
    if record.start is None:
        return tr("Open any cell. The mines are already laid, so it may be one.")
    if record.origin is Origin.DAILY:
        return tr("Start at the marked cell. Only your first attempt today is ranked.")
    return tr("Start at the marked cell.")
