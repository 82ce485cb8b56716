"""Keeps up with what single numbers prove as a game goes on, at the same cost on any board."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from minesweeper_textual.analysis.playback import Playback, Step
from minesweeper_textual.engine.geometry import Cell, neighbours
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import COVERED, Position
from minesweeper_textual.engine.record import Record
from minesweeper_textual.solver.component import WorkLimitError, connected_groups, solve_group
from minesweeper_textual.solver.knowledge import Constraint, Knowledge

_UNKNOWN, _SAFE, _MINE, _OPEN = range(4)
_IS = [bytes(value == state for value in range(256)) for state in range(4)]
_NEARBY_NUMBERS = (6, 40)
"""How many numbers each try at a proof takes in, before the whole board must be counted."""


class Follower:
    def __init__(self, record: Record, steps: list[Step]) -> None:
        self._size, self._steps, self._around = record.size, steps, neighbours(record.size)
        self._playback = Playback(record, steps)
        self._shown = self._playback.board.cells
        self._states = bytearray(record.size.area)

    @property
    def position(self) -> Position:
        return self._playback.board.position

    @property
    def knowledge(self) -> Knowledge:
        """Equal to ``Knowledge.of(position)``, without working it all out again."""
        knowledge = Knowledge.seen_in(self.position)
        safe, mines = (knowledge.lanes.pack(self._states.translate(_IS[s])) for s in (_SAFE, _MINE))
        knowledge.learn(safe=safe, mines=mines)
        return knowledge

    def advance_to(self, played: int) -> None:
        passed = self._steps[self._playback.played : played]
        changed: Sequence[Cell] = self._playback.seek(played)
        if any(step.move.action is Action.UNDO for step in passed):
            self._states, changed = bytearray(self._size.area), range(self._size.area)
        states, shown, around = self._states, self._shown, self._around
        opened = [cell for cell in changed if shown[cell] < COVERED]
        news = [cell for cell in opened if states[cell] == _UNKNOWN]
        for cell in opened:
            states[cell] = _OPEN
        pending = {other for cell in news for other in around[cell] if states[other] == _OPEN}
        pending.update(opened)
        while pending:
            _, mines, cells = self._constraint(pending.pop())
            if mines in (0, len(cells)):
                for cell in cells:
                    states[cell] = _MINE if mines else _SAFE
                    pending.update([other for other in around[cell] if states[other] == _OPEN])

    def is_evident(self, cells: Collection[Cell], *, as_mines: bool = False) -> bool:
        return all(self._states[cell] == (_MINE if as_mines else _SAFE) for cell in cells)

    def proves_safe_nearby(self, cells: Collection[Cell]) -> bool:
        """Whether nearby numbers alone prove the cells safe. If not, distant ones still might."""
        doubtful = {cell for cell in cells if self._states[cell] != _SAFE}
        for count in _NEARBY_NUMBERS if doubtful else ():
            with suppress(WorkLimitError):
                for group in connected_groups(self._constraints_near(doubtful, count)):
                    doubtful.difference_update(solve_group(group).certain[0])
            if not doubtful:
                break
        return not doubtful

    def _constraint(self, number: Cell) -> Constraint:
        states, mines, cells = self._states, self._shown[number], []
        for cell in self._around[number]:
            if (state := states[cell]) == _UNKNOWN:
                cells.append(cell)
            elif state == _MINE:
                mines -= 1
        return Constraint(number, mines, tuple(cells))

    def _constraints_near(self, cells: Collection[Cell], count: int) -> list[Constraint]:
        found: dict[Cell, Constraint] = {}
        reached = [cell for cell in sorted(cells) if self._states[cell] == _UNKNOWN]
        for cell in reached:  # the list grows as it is walked
            for number in self._around[cell] if len(found) < count else ():
                if self._states[number] == _OPEN and number not in found:
                    found[number] = self._constraint(number)
                    reached += found[number].cells
        return sorted(found.values())
