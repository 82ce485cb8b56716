"""What has been worked out about a position so far, and which steps each fact rests on."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from typing import Self, TypeAlias

from minesweeper_textual.coach.steps import HintStep, Kind
from minesweeper_textual.engine.geometry import Cell, neighbours
from minesweeper_textual.engine.position import COVERED, Position
from minesweeper_textual.solver.knowledge import Constraint, Knowledge

Deduction: TypeAlias = Sequence[HintStep]
"""Steps that stand or fall together. The last has the conclusion."""


class Facts:
    def __init__(self, position: Position, known_mines: Collection[Cell]) -> None:
        self.position = position
        self.around = neighbours(position.size)
        self.known = dict.fromkeys(known_mines, True)
        """Whether each settled cell is a mine."""
        knowledge = Knowledge.seen_in(position)
        knowledge.learn(mines=knowledge.lanes.set_of(known_mines))
        self.constraints = {each.number: each for each in knowledge.constraints()}
        self.numbers_beside: dict[Cell, list[Cell]] = defaultdict(list)
        for each in self.constraints.values():
            for cell in each.cells:
                self.numbers_beside[cell].append(each.number)
        self._log: list[tuple[Deduction, list[Cell]]] = []
        self._entry_for: dict[Cell, int] = {}

    @property
    def mines_left(self) -> int:
        return self.position.size.mines - sum(self.known.values())

    @property
    def unknown(self) -> list[Cell]:
        cells = enumerate(self.position.cells)
        return [cell for cell, shown in cells if shown >= COVERED and cell not in self.known]

    def branch(self) -> Self:
        """A copy to try a supposition on. It takes what is known now as given."""
        other = copy(self)
        other.known, other.constraints = dict(self.known), dict(self.constraints)
        other._log, other._entry_for = [], {}
        return other

    def accept(self, deduction: Deduction) -> list[Cell]:
        """Returns the numbers that it bears on."""
        self._log.append((deduction, self._cells_relied_on(deduction)))
        touched = []
        for cell, is_mine in deduction[-1].found.items():
            if cell not in self.known:
                self.known[cell], self._entry_for[cell] = is_mine, len(self._log) - 1
                for number in self.numbers_beside[cell]:
                    _, mines, cells = self.constraints[number]
                    rest = tuple([other for other in cells if other != cell])
                    self.constraints[number] = Constraint(number, mines - is_mine, rest)
                    touched.append(number)
        return touched

    def leading_to(self, deduction: Deduction) -> list[HintStep]:
        """The steps of a deduction that has not been accepted, after all those that it needs."""
        entries: set[int] = set()
        wanted = self._cells_relied_on(deduction)
        for cell in wanted:  # the list grows as it is walked
            if (entry := self._entry_for.get(cell)) is not None and entry not in entries:
                entries.add(entry)
                wanted += self._log[entry][1]
        return [*(step for entry in sorted(entries) for step in self._log[entry][0]), *deduction]

    def partners(self, constraint: Constraint) -> list[Constraint]:
        """The other numbers that touch any of its unknown cells."""
        numbers = {number for cell in constraint.cells for number in self.numbers_beside[cell]}
        return [self.constraints[number] for number in sorted(numbers - {constraint.number})]

    def _cells_relied_on(self, steps: Iterable[HintStep]) -> list[Cell]:
        cells: list[Cell] = []
        for step in steps:
            if step.sums:
                return list(self.known)
            of_no_use = {Kind.FILLED: True, Kind.SATISFIED: False}.get(step.kind)
            beside = (cell for each in step.numbers for cell in self.around[each.number])
            cells += [cell for cell in beside if self.known.get(cell) not in (None, of_no_use)]
        return cells
