"""Holds our reading of a replay's clicks to what the file says of its own game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import product

from minesweeper_textual.analysis.statistics import Result, Statistics, statistics_of
from minesweeper_textual.engine.errors import InputError, remark
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.mouse_log import MouseEvent, MouseRules, record_from_mouse

_TIME_SLACK_MS = 50
"""A program may read its clock a moment after the last click, or round it."""


@dataclass(frozen=True)
class Claims:
    """A figure of 0 is one that the file does not state."""

    results: Collection[Result]
    time_ms: int = 0
    bbbv: int = 0


def fitting_record(
    layout: Layout,
    mode: Mode,
    events: Sequence[MouseEvent],
    claims: Claims,
    *,
    question_marks: bool,
    rules: Sequence[MouseRules] = (MouseRules(),),
) -> Record:
    """Programs disagree on the bit for question marks, so both of its meanings are tried.

    So is each of the ``rules``, the likeliest first.
    """
    readings = []
    for with_marks, each in product((question_marks, not question_marks), rules):
        record, board = record_from_mouse(layout, mode, events, each, question_marks=with_marks)
        ours = statistics_of(record, board)
        readings.append((record, board, _disagreement(ours, claims), _wrong_time(ours, claims)))
        if board.is_over and not any(readings[-1][2:]):
            return record
    for record, _, fault, wrong_time in readings:
        if not (fault or wrong_time):  # The game's clock ran on after the last click.
            return replace(record, time_ms=max(record.time_ms, claims.time_ms))
    for record, board, fault, wrong_time in readings:
        if board.is_over and claims.bbbv and not fault:
            remark(InputError("{cause} The clicks' time is used.", cause=wrong_time))
            return record
    raise next(filter(None, readings[0][2:]))


def _disagreement(ours: Statistics, claims: Claims) -> InputError | None:
    if claims.bbbv not in (0, ours.bbbv):
        return InputError(
            "The file says that its 3BV is {stated}, but its mines give {found}.",
            stated=claims.bbbv,
            found=ours.bbbv,
        )
    return None if ours.result in claims.results else _wrong_result(ours.result, claims.results)


def _wrong_time(ours: Statistics, claims: Claims) -> InputError | None:
    early_ms = claims.time_ms - ours.time_ms
    may_be_early = ours.result is Result.ABANDONED and early_ms > 0
    if not claims.time_ms or abs(early_ms) <= _TIME_SLACK_MS or may_be_early:
        return None
    return InputError(
        "The file says that its time is {stated:.3f} s, but its clicks take {found:.3f} s.",
        stated=claims.time_ms / 1000,
        found=ours.time_ms / 1000,
    )


def _wrong_result(found: Result, stated: Collection[Result]) -> InputError:
    if found is Result.WON:
        return InputError("The file says that the game was not won, but its clicks win it.")
    if found is Result.LOST:
        return InputError("The file says that the game was not lost, but its clicks hit a mine.")
    if Result.LOST in stated:
        return InputError("The file says that the game ended, but its clicks leave it unfinished.")
    return InputError("The file says that the game was won, but its clicks leave it unfinished.")
