"""Where a game's time went: hesitations against the player's own pace, and wasted clicks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from statistics import median

from minesweeper_textual.analysis.follower import Follower
from minesweeper_textual.analysis.playback import Step
from minesweeper_textual.analysis.statistics import openings_and_islands
from minesweeper_textual.analysis.zini import zini
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import Cell, neighbours
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.engine.record import Record

_PACES_IN_A_HESITATION = 2.5
_LEAST_LOST_MS = 400


class Waste(StrEnum):
    """A click that changed nothing, or an unused flag. The values are given in JSON."""

    LEFT = "left"
    RIGHT = "right"
    CHORD = "chord"
    UNUSED_FLAG = "unused_flag"


_IDLE = {
    Action.OPEN: Waste.LEFT,
    Action.FLAG: Waste.RIGHT,
    Action.QUESTION: Waste.RIGHT,
    Action.CHORD: Waste.CHORD,
}


@dataclass(frozen=True)
class Hesitation:
    index: int
    """Of the step that ended it."""
    cell: Cell
    time_ms: int
    """When it ended."""
    length_ms: int
    lost_ms: int


@dataclass(frozen=True)
class Speed:
    pace_ms: int
    """The median time between moves that changed the board."""
    hesitations: list[Hesitation]
    """The worst hesitation comes first."""
    easy_hesitations: int
    """How many of them came before a move that single numbers proved."""
    clicks: int
    zini: int
    wasted: Counter[Waste]
    wasted_ms: int
    """The time that led up to each wasted click, but never more than the pace."""

    @property
    def hesitated_ms(self) -> int:
        return sum(each.lost_ms for each in self.hesitations)


def pace_of(steps: Sequence[Step]) -> int:
    gaps = (later.move.time_ms - step.move.time_ms for step, later in pairwise(steps))
    return round(median([gap for gap in gaps if gap] or [0]))


def hesitations_in(steps: Sequence[Step]) -> list[Hesitation]:
    """The worst hesitation comes first."""
    pace, found = pace_of(steps), []
    least = max(_PACES_IN_A_HESITATION * pace, pace + _LEAST_LOST_MS)
    for index, (before, step) in enumerate(pairwise(steps), 1):
        move = step.move
        if (gap := move.time_ms - before.move.time_ms) >= least and move.action is not Action.UNDO:
            found.append(Hesitation(index, move.cell, move.time_ms, gap, gap - pace))
    return sorted(found, key=lambda each: -each.lost_ms)


def speed_of(record: Record, steps: list[Step]) -> Speed:
    assert record.layout is not None
    pace, hesitations, follower = pace_of(steps), hesitations_in(steps), Follower(record, steps)
    easy = 0
    for index in sorted(each.index for each in hesitations):
        follower.advance_to(index)
        targets = steps[index].targets
        easy += follower.is_evident(targets or steps[index].cells, as_mines=not targets)
    wasted, times = dict(_wasted_clicks(record)), [0, *(move.time_ms for move in record.moves)]
    return Speed(
        pace,
        hesitations,
        easy,
        sum(move.action in _IDLE for move in record.moves),
        zini(record.layout),
        Counter(wasted.values()),
        sum(min(times[index + 1] - times[index], pace) for index in wasted),
    )


def _wasted_clicks(record: Record) -> Iterator[tuple[int, Waste]]:
    """The kind of each wasted click, by its index among the moves."""
    board, around = Board(record.size, record.layout), neighbours(record.size)
    unused: dict[Cell, int] = {}
    for index, move in enumerate(record.moves):
        changed = board.apply(move)
        if move.action in _IDLE and not changed:
            yield index, _IDLE[move.action]
        elif move.action is Action.CHORD:
            for cell in around[move.cell]:
                if board.cells[cell] == FLAG:
                    unused.pop(cell, None)
        elif move.action is Action.FLAG and board.cells[move.cell] == FLAG:
            if move.cell in unused:  # The flag was taken off, and is now put back.
                yield unused[move.cell], Waste.UNUSED_FLAG
            unused[move.cell] = index
    yield from ((index, Waste.UNUSED_FLAG) for index in unused.values())


def solved_over_time(record: Record, steps: Sequence[Step]) -> list[tuple[int, int]]:
    """After each step, the time and the 3BV solved."""
    assert record.layout is not None
    openings, islands = openings_and_islands(record.layout)
    units = openings + [[cell] for island in islands for cell in island]
    unit_of = {cell: unit for unit, cells in enumerate(units) for cell in cells}
    covered, solved, curve = [len(cells) for cells in units], 0, []
    for step in steps:
        for cell, before, after in zip(step.cells, step.before, step.after, strict=True):
            if (unit := unit_of.get(cell)) is not None:
                solved -= not covered[unit]
                covered[unit] += (after >= COVERED) - (before >= COVERED)
                solved += not covered[unit]
        curve.append((step.move.time_ms, solved))
    return curve
