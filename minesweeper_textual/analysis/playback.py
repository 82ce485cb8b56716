"""Steps through a recorded game, forwards or backwards."""

from dataclasses import dataclass

from minesweeper_textual.engine.board import Board, Status
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL, Move
from minesweeper_textual.engine.position import Position
from minesweeper_textual.engine.record import Record


@dataclass(frozen=True)
class Step:
    """A move that changed the board."""

    move: Move
    targets: list[Cell]
    """The cells that it chose to open; none for a flag or an undo."""
    is_first_opening: bool
    cells: list[Cell]
    before: bytes
    after: bytes
    exploded: list[Cell]
    status: Status

    @property
    def cell(self) -> Cell:
        """Where it happened. An undo names no cell of its own."""
        return self.cells[0] if self.move.cell == NO_CELL else self.move.cell


def steps_of(record: Record) -> list[Step]:
    board = Board(record.size, record.layout)
    shown = bytearray(board.cells)
    steps = []
    for move in record.moves:
        targets = board.targets(move.action, move.cell)
        first = bool(targets) and board.status is Status.READY
        if cells := board.apply(move):
            before = bytes(map(shown.__getitem__, cells))
            after = bytes(map(board.cells.__getitem__, cells))
            _show(shown, cells, after)
            steps.append(
                Step(move, targets, first, cells, before, after, board.exploded, board.status)
            )
    return steps


class Playback:
    """A board that can be wound to any point. ``played`` steps have been applied to it."""

    def __init__(self, record: Record, steps: list[Step]) -> None:
        self.board = Board(record.size, record.layout)
        self.played = 0
        self._steps = steps

    def seek(self, played: int) -> list[int]:
        """Returns the cells that may have changed."""
        played = min(max(played, 0), len(self._steps))
        changed = []
        for step in self._steps[self.played : played]:
            _show(self.board.cells, step.cells, step.after)
            changed += step.cells
        for step in reversed(self._steps[played : self.played]):
            _show(self.board.cells, step.cells, step.before)
            changed += step.cells
        self.played = played
        self.board.status = self._steps[played - 1].status if played else Status.READY
        self.board.exploded = self._steps[played - 1].exploded if played else []
        return changed

    def position_at(self, played: int) -> Position:
        self.seek(played)
        return self.board.position


def _show(shown: bytearray, cells: list[Cell], values: bytes) -> None:
    for cell, value in zip(cells, values, strict=True):
        shown[cell] = value
