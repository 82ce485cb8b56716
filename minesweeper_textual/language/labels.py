"""Names for the core's values, and how quantities are written."""

from collections.abc import Collection, Sequence

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.geometry import LEVELS, BoardSize, Cell, row_and_col
from minesweeper_textual.engine.layout import Grade, Mode
from minesweeper_textual.engine.moves import Device
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.language.translation import gettext_noop, tr, trc, trn
from minesweeper_textual.names import GUEST_MARK
from minesweeper_textual.rules.ranking import Leaderboard, PracticeReason

LETTERS = "ABCD"
"""For the numbers that a step points at."""
_MOST_PLAYERS_NAMED = 2
_MOST_CELLS_NAMED = 12
_LEVELS = {
    LEVELS["beginner"]: gettext_noop("Beginner"),
    LEVELS["intermediate"]: gettext_noop("Intermediate"),
    LEVELS["expert"]: gettext_noop("Expert"),
}
_MODES = {
    Mode.CLASSIC: gettext_noop("classic"),
    Mode.OPENING: gettext_noop("clear start"),
    Mode.NO_GUESS: gettext_noop("no-guess"),
}
_GRADED = {
    Grade.EASY: gettext_noop("graded easy"),
    Grade.MEDIUM: gettext_noop("graded medium"),
    Grade.HARD: gettext_noop("graded hard"),
}
_RESULTS = {
    Result.WON: gettext_noop("won"),
    Result.LOST: gettext_noop("lost"),
    Result.ABANDONED: gettext_noop("abandoned"),
}
_DEVICES = {
    Device.MOUSE: gettext_noop("mouse"),
    Device.KEYBOARD: gettext_noop("keyboard"),
    Device.SOLVER: gettext_noop("solver"),
}
_PRACTICE_REASONS = {
    Origin.SEED: gettext_noop("seeded board"),
    Origin.LAYOUT: gettext_noop("given layout"),
    Origin.RETRY: gettext_noop("same board again"),
    Origin.UNDONE_LOSS: gettext_noop("loss undone"),
    Origin.SCRIPT: gettext_noop("input is not a terminal"),
    Origin.IMPORT: gettext_noop("imported"),
    Origin.GRADED: gettext_noop("graded board"),
    Origin.RACE: gettext_noop("race"),
    PracticeReason.ASSISTED: gettext_noop("assisted"),
    PracticeReason.STOPPED_IN_SIGHT: gettext_noop("clock stopped in line play"),
    PracticeReason.STOPPED_TOO_OFTEN: gettext_noop("clock stopped too often"),
    PracticeReason.PLAYED_ELSEWHERE: gettext_noop("played in two windows"),
    PracticeReason.TOO_LATE: gettext_noop("the day had closed"),
}


def size_name(size: BoardSize) -> str:
    """``Expert`` for a level, ``20x10/30`` for a custom size."""
    return tr(_LEVELS[size]) if size in _LEVELS else str(size)


def mode_name(mode: Mode) -> str:
    return tr(_MODES[mode])


def mode_title(mode: Mode) -> str:
    return mode_name(mode).capitalize()


def mode_line(mode: Mode) -> str:
    return {
        Mode.CLASSIC: tr("The first click is safe. After that you may have to guess."),
        Mode.OPENING: tr("The first click clears an area. You may still have to guess."),
        Mode.NO_GUESS: tr("The first click clears an area, and logic alone wins."),
    }[mode]


def result_name(result: Result) -> str:
    return tr(_RESULTS[result])


def device_name(device: Device) -> str:
    return tr(_DEVICES[device])


def practice_name(reason: Origin | PracticeReason, record: Record) -> str:
    if record.logic and reason is Origin.GRADED:
        return tr(_GRADED[record.logic])
    if record.day and reason is Origin.LAYOUT:
        return tr("a past day's board")
    return tr(_PRACTICE_REASONS[reason])


def player_name(name: str | None) -> str:
    if name and name.startswith(GUEST_MARK):
        return tr("(guest) {name}", name=name.removeprefix(GUEST_MARK))
    return tr("Anonymous") if name is None else name


def leaderboard_name(leaderboard: Leaderboard) -> str:
    if leaderboard.day:
        return tr("Daily {day}", day=leaderboard.day)
    size, mode = size_name(leaderboard.size), mode_name(leaderboard.mode)
    return trc("leaderboard", "{size}, {mode}", size=size, mode=mode)


def leaderboard_in_line_play(leaderboard: Leaderboard) -> str:
    """Scripts read line play, so it spells a mode as ``--mode`` does."""
    if leaderboard.day:
        return leaderboard_name(leaderboard)
    mode = tr("opening") if leaderboard.mode is Mode.OPENING else mode_name(leaderboard.mode)
    return trc("leaderboard", "{size} {mode}", size=size_name(leaderboard.size), mode=mode)


def cell_name(size: BoardSize, cell: Cell) -> str:
    return tr("row {row}, column {col}", **row_and_col(size, cell))


def cell_list(size: BoardSize, cells: Collection[Cell]) -> str:
    named = [cell_name(size, cell) for cell in sorted(cells)[:_MOST_CELLS_NAMED]]
    if len(cells) > len(named):
        named.append(tr("and {count} more", count=len(cells) - len(named)))
    return trc("between cells", "; ").join(named)


def mines(count: int) -> str:
    return trn("{n:,} mine", "{n:,} mines", count)


def games(count: int) -> str:
    return trn("{n:,} game", "{n:,} games", count)


def time_figure(time_ms: int) -> str:
    return f"{time_ms // 1000}.{time_ms % 1000:03}"


def seconds(time_ms: int) -> str:
    return tr("{time} s", time=time_figure(time_ms))


def percent(chance: float) -> str:
    """Never rounds a real risk to 0% or 100%."""
    if 0 < chance < 0.001:
        return tr("under 0.1%")
    if 0.999 < chance < 1:
        return tr("over 99.9%")
    return f"{chance:.1%}".replace(".0%", "%")


def whole_percent(chance: float) -> int:
    """Only a proof gives 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def listed(parts: list[str]) -> str:
    return trc("between the items of a list", ", ").join(parts)


def days(count: int) -> str:
    return trn("{n:,} day", "{n:,} days", count)


def some_players(names: Sequence[str | None]) -> str:
    named = listed([player_name(each) for each in names[:_MOST_PLAYERS_NAMED]])
    more = len(names) - _MOST_PLAYERS_NAMED
    return tr("{names} and {count:,} more", names=named, count=more) if more > 0 else named
