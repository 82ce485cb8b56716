"""Plays a known layout by logic, opening every proved cell at once.

The layout only supplies the numbers of opened cells. Deduction sees the ``Knowledge`` alone.
"""

from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.lanes import LaneSet
from minesweeper_textual.solver.knowledge import Knowledge
from minesweeper_textual.solver.odds import Odds, count_components


class Playout:
    def __init__(self, size: BoardSize, mines: LaneSet, start: Cell) -> None:
        """``start`` must be safe."""
        self.knowledge = Knowledge(size)
        self.move_mines(mines)
        self.open(start)

    @property
    def is_won(self) -> bool:
        return self.knowledge.open | self.mines == self.knowledge.lanes.everywhere

    def move_mines(self, mines: LaneSet) -> None:
        self.mines = mines
        self._numbers = self.knowledge.lanes.count_around(mines)
        self.knowledge.reveal(0, self._numbers)

    def is_mine(self, cell: Cell) -> bool:
        return bool(self.mines >> 8 * cell & 1)

    def open(self, cell: Cell) -> None:
        self.knowledge.reveal(1 << 8 * cell, self._numbers)

    def follow_simple_rules(self) -> None:
        knowledge = self.knowledge
        while knowledge.safe or knowledge.deduce() or knowledge.deduce_from_pairs():
            if knowledge.safe:
                knowledge.reveal(knowledge.safe, self._numbers)

    def _follow_components(self) -> bool:
        """Take one step that needs several numbers. Returns whether there was one."""
        counted, _ = count_components(self.knowledge)
        return self._learn(
            [cell for component in counted for cell in component.certain[0]],
            [cell for component in counted for cell in component.certain[1]],
        )

    def follow_logic(self) -> Odds | None:
        """Go as far as proof allows. Returns the odds where it stuck, or None after a win."""
        while True:
            self.follow_simple_rules()
            if self.is_won:
                return None
            if not self._follow_components():
                odds = Odds(self.knowledge)
                if not self._learn(odds.safe_cells(), []):
                    return odds

    def _learn(self, safe: list[Cell], mines: list[Cell]) -> bool:
        if not safe and not mines:
            return False
        set_of = self.knowledge.lanes.set_of
        self.knowledge.learn(safe=set_of(safe), mines=set_of(mines))
        return True
