"""3BV and the other figures of a game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from minesweeper_textual.engine.board import Board, Status
from minesweeper_textual.engine.geometry import Cell, neighbours
from minesweeper_textual.engine.lanes import lanes_for
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.engine.moves import Action, Device
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.engine.record import Record


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


_RESULTS = {Status.WON: Result.WON, Status.LOST: Result.LOST}


@dataclass(frozen=True)
class Score:
    """The figures that the rates derive from."""

    result: Result
    time_ms: int
    bbbv: int
    solved_bbbv: int
    clicks: int

    @property
    def bbbv_per_second(self) -> float:
        return 1000 * self.solved_bbbv / self.time_ms if self.time_ms else 0.0

    @property
    def efficiency(self) -> float:
        return self.solved_bbbv / self.clicks if self.clicks else 0.0

    @property
    def estimated_time_ms(self) -> int | None:
        return round(self.time_ms * self.bbbv / self.solved_bbbv) if self.solved_bbbv else None


@dataclass(frozen=True)
class Statistics(Score):
    openings: int
    islands: int
    left: int
    right: int
    chord: int
    no_flag: bool
    device: Device
    is_one_click: bool
    """Whether only the first move opened anything."""


def statistics_of(record: Record, board: Board | None = None) -> Statistics:
    """The figures of a started game. Pass its ``board`` to save replaying it."""
    board = board or record.replay()
    assert record.layout is not None
    openings, islands = openings_and_islands(record.layout)
    lone_numbers = [cell for island in islands for cell in island]
    solved = sum(board.cells[cell] < COVERED for cell in lone_numbers)
    solved += sum(max(map(board.cells.__getitem__, zeros)) == 0 for zeros in openings)
    actions = Counter(move.action for move in record.moves)
    left, chord = actions[Action.OPEN], actions[Action.CHORD]
    right = actions[Action.FLAG] + actions[Action.QUESTION]
    effective = [record.moves[change.move_index] for change in board.changes]
    opening_moves = sum(move.action in (Action.OPEN, Action.CHORD) for move in effective)
    devices = Counter(move.device for move in effective)
    return Statistics(
        result=_RESULTS.get(board.status, Result.ABANDONED),
        time_ms=record.time_ms,
        bbbv=len(openings) + len(lone_numbers),
        solved_bbbv=solved,
        clicks=left + right + chord,
        openings=len(openings),
        islands=len(islands),
        left=left,
        right=right,
        chord=chord,
        no_flag=opening_moves == len(effective),
        device=max(Device, key=devices.__getitem__),
        is_one_click=opening_moves == 1,
    )


@lru_cache(maxsize=1)  # a race asks after every move
def openings_and_islands(layout: Layout) -> tuple[list[list[Cell]], list[list[Cell]]]:
    """The groups of zeros, and the groups of numbers that touch no zero."""
    lanes, around = lanes_for(layout.size), neighbours(layout.size)
    zeros = lanes.everywhere ^ lanes.nonzero(lanes.pack(layout.numbers))
    lone_numbers = lanes.everywhere & ~lanes.spread(zeros) & ~lanes.set_of(layout.mines)
    return (
        list(touching_groups(bytearray(lanes.unpack(zeros)), around)),
        list(touching_groups(bytearray(lanes.unpack(lone_numbers)), around)),
    )


def touching_groups(ungrouped: bytearray, around: list[tuple[Cell, ...]]) -> Iterator[list[Cell]]:
    first = 0
    while (first := ungrouped.find(1, first)) >= 0:
        ungrouped[first] = 0
        group = [first]
        for cell in group:
            for other in around[cell]:
                if ungrouped[other]:
                    ungrouped[other] = 0
                    group.append(other)
        yield group
