"""An explanation: a series of steps, each of which is one sentence and one picture."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.position import Position
from minesweeper_textual.solver.knowledge import Constraint

MOST_NUMBERS = 4
"""The most that a step tells apart by letter."""


class Kind(Enum):
    FILLED = auto()  # each number has no cell to spare
    SATISFIED = auto()  # a number has all its mines
    REDUCTION = auto()  # known mines come off the numbers
    CONTAINED = auto()  # the first number's mines are all that the second needs
    OVERFLOW = auto()  # the second number needs more than the first lets it share
    SUPPOSITION = auto()
    BROKEN = auto()  # under a supposition, a number has too many mines or too few cells
    REFUTATION = auto()
    TALLY = auto()  # from the counter on screen to the mines that are really left
    GROUPS = auto()  # numbers that share no cell, and the mines that they hold
    COUNT = auto()  # what the groups leave for the other cells
    EXHAUSTION = auto()  # every arrangement was tried, for want of a shorter story
    FIRST_CLICK = auto()
    NO_SAFE_CELL = auto()
    GUESS = auto()


@dataclass(frozen=True)
class Sums:
    """The arithmetic of a counting step."""

    left: int
    """The mines that are not yet known."""
    held: int = 0
    """How many of them the groups so far hold."""
    others: int = 0
    """The unknown cells in no group."""


@dataclass(frozen=True)
class Guess:
    risk: float
    lowest_risk: float
    exact: bool


@dataclass(frozen=True)
class HintStep:
    kind: Kind
    numbers: tuple[Constraint, ...] = ()
    """In the order of their letters, each with what it still needs at this point."""
    safe: tuple[Cell, ...] = ()
    mines: tuple[Cell, ...] = ()
    shaded: tuple[Cell, ...] = ()
    supposed: bool = False
    pattern: Pattern | None = None
    sums: Sums | None = None
    guess: Guess | None = None

    @property
    def found(self) -> dict[Cell, bool]:
        """Whether each cell that it settles is a mine."""
        return dict.fromkeys(self.safe, False) | dict.fromkeys(self.mines, True)


@dataclass(frozen=True)
class Explanation:
    position: Position
    cell: Cell
    steps: tuple[HintStep, ...]
    trusted_flags: frozenset[Cell] = frozenset()
    """The flags that are provably right, which it takes as known from the start."""

    @property
    def pattern(self) -> Pattern | None:
        """The hardest pattern that the explanation uses."""
        used = (step.pattern for step in self.steps if step.pattern)
        return max(used, key=list(Pattern).index, default=None)

    @property
    def key_numbers(self) -> list[Cell]:
        """Where to look, for someone who wants to find the rest."""
        telling = [step for step in self.steps if 0 < len(step.numbers) <= MOST_NUMBERS]
        hardest = [
            step for step in telling if step.pattern is self.pattern and len(step.numbers) > 1
        ]
        is_simple = self.pattern in (Pattern.ONE_NUMBER, Pattern.CORNER)
        chosen = telling if is_simple or not hardest else hardest
        return [each.number for step in chosen[-1:] for each in step.numbers]

    def known_before(self, index: int) -> dict[Cell, bool]:
        """What the steps before one have proved."""
        return _found_by(step for step in self.steps[:index] if not step.supposed)

    def supposed_before(self, index: int) -> dict[Cell, bool]:
        """What follows so far from the supposition that a step is under, if it is under one."""
        start = index
        while self.steps[start].supposed and self.steps[start].kind is not Kind.SUPPOSITION:
            start -= 1
        return _found_by(self.steps[start:index])


def _found_by(steps: Iterable[HintStep]) -> dict[Cell, bool]:
    return {cell: is_mine for step in steps for cell, is_mine in step.found.items()}
