"""Plays a known layout by logic, opening every proved cell at once.

The layout only supplies the numbers of opened cells. Deduction sees the ``Knowledge`` alone.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations

from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.lanes import LaneSet
from minesweeper_textual.engine.layout import Grade
from minesweeper_textual.engine.position import COVERED, FLAG, Position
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

    @property
    def position(self) -> Position:
        """With a flag on each mine that has been worked out."""
        known = self.knowledge
        lanes = map(known.lanes.unpack, (known.open, known.numbers, known.mines))
        cells = zip(*lanes, strict=True)
        shown = (value if opened else FLAG if mined else COVERED for opened, value, mined in cells)
        return Position(known.size, bytes(shown))

    def move_mines(self, mines: LaneSet) -> None:
        self.mines = mines
        self._numbers = self.knowledge.lanes.count_around(mines)
        self.knowledge.reveal(0, self._numbers)

    def is_mine(self, cell: Cell) -> bool:
        return bool(self.mines >> 8 * cell & 1)

    def open(self, cell: Cell) -> None:
        self.knowledge.reveal(1 << 8 * cell, self._numbers)

    def flood(self) -> None:
        """Open what a click would have: the cells around each zero, and no more."""
        knowledge, lanes = self.knowledge, self.knowledge.lanes
        zeros = lanes.everywhere ^ lanes.nonzero(self._numbers)
        while around := knowledge.unknown & lanes.spread(knowledge.open & zeros):
            knowledge.reveal(around, self._numbers)

    def follow_single_numbers(self) -> None:
        knowledge = self.knowledge
        while knowledge.safe or knowledge.deduce():
            knowledge.reveal(knowledge.safe, self._numbers)

    def follow_simple_rules(self) -> None:
        """Single numbers, and pairs that are side by side."""
        self.follow_single_numbers()
        while self.knowledge.deduce_from_pairs():
            self.follow_single_numbers()

    def grade(self) -> Grade | None:
        """The weakest logic that wins, or None if a guess is needed."""
        self.follow_single_numbers()
        if self.is_won:
            return Grade.EASY
        self.follow_simple_rules()
        while not self.is_won and self._follow_any_pairs():
            self.follow_simple_rules()
        if self.is_won:
            return Grade.MEDIUM
        return None if self.follow_logic() else Grade.HARD

    def _follow_any_pairs(self) -> bool:
        """A number that needs n more mines than another, with n cells of its own, fills them."""
        touching = defaultdict(list)
        for constraint in self.knowledge.constraints():
            for cell in constraint.cells:
                touching[cell].append(constraint)
        safe: list[Cell] = []
        mines: list[Cell] = []
        for more, fewer in {pair for each in touching.values() for pair in permutations(each, 2)}:
            own = set(more.cells).difference(fewer.cells)
            if more.mines - fewer.mines == len(own):
                mines += own
                safe += set(fewer.cells).difference(more.cells)
        return self.learn(safe, mines)

    def _follow_components(self) -> bool:
        """Take one step that needs several numbers. Returns whether there was one."""
        counted, _ = count_components(self.knowledge)
        return self.learn(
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
                if not self.learn(odds.safe_cells(), []):
                    return odds

    def learn(self, safe: Sequence[Cell], mines: Sequence[Cell]) -> bool:
        """Returns whether there was anything to learn."""
        if not safe and not mines:
            return False
        set_of, unknown = self.knowledge.lanes.set_of, self.knowledge.unknown
        self.knowledge.learn(safe=set_of(safe) & unknown, mines=set_of(mines) & unknown)
        return True
