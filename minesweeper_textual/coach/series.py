"""The puzzles of a Sprint. A seed fixes the whole series, which climbs from one number."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from random import Random

from minesweeper_textual.coach import rules
from minesweeper_textual.coach.exercises import Exercise, fresh_exercise, positions_for
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.coach.facts import Facts
from minesweeper_textual.coach.judge import right_answers
from minesweeper_textual.coach.patterns import GUESS_PATTERNS, Pattern
from minesweeper_textual.coach.steps import Kind
from minesweeper_textual.engine.geometry import Cell, neighbours
from minesweeper_textual.engine.position import COVERED, FLAG, Position
from minesweeper_textual.engine.seeded_random import MAX_SEED, SeededRandom
from minesweeper_textual.solver.knowledge import Knowledge

SERIES = 1
"""It is stored with each run. Raise it with any change to the puzzles that a seed gives."""
MOST_PUZZLES = 1000
SIDE = 8
"""Every position is this square, so that neither turning it nor the next one moves the board."""
_LEAST_OPEN = 18
_MOST_LUCK = 0.3
"""The greatest share of the cells worth a blind click that may be right."""
_MOST_STEPS = 7


class Level(IntEnum):
    """The weakest logic that solves a puzzle. The values are given in JSON."""

    ONE_NUMBER = 1
    PAIR = 2
    REDUCTION = 3
    SUPPOSITION = 4
    COUNTING = 5


_LEVELS = {
    Pattern.ONE_NUMBER: Level.ONE_NUMBER,
    Pattern.CORNER: Level.ONE_NUMBER,
    Pattern.REDUCTION: Level.REDUCTION,
    Pattern.SUPPOSITION: Level.SUPPOSITION,
    Pattern.COUNTING: Level.COUNTING,
}
# Every run has the same patterns in each stage, so that scores compare. Only their order differs.
_STAGES = (
    (Pattern.ONE_NUMBER,) * 3,
    (Pattern.CORNER,) * 2,
    (Pattern.ONE_ONE, Pattern.ONE_TWO) * 2,
    (Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE) * 2,
    (Pattern.HOLE, Pattern.TRIANGLE, Pattern.PAIR) * 2,
    (Pattern.REDUCTION,) * 7,
    (Pattern.SUPPOSITION,) * 6,
    (Pattern.COUNTING,) * 4,
)
_ENDLESS_STAGE = (Pattern.SUPPOSITION, Pattern.COUNTING) * 2


def level_of(pattern: Pattern) -> Level:
    return _LEVELS.get(pattern, Level.PAIR)


@dataclass(frozen=True)
class SprintPuzzle:
    position: Position
    pattern: Pattern
    safe: tuple[Cell, ...]
    """Every cell that is provably safe. Only in counting does the mine total bear on which."""

    @property
    def level(self) -> Level:
        return level_of(self.pattern)

    @property
    def needs_counter(self) -> bool:
        return self.pattern is Pattern.COUNTING


@lru_cache(maxsize=MOST_PUZZLES)
def puzzle_at(seed: int, index: int) -> SprintPuzzle:
    """It runs the solver, but only once for the screen and the database together."""
    return _lifelike(_pattern_at(seed, index), Random(seed * MOST_PUZZLES + index))


def training_exercise(pattern: Pattern, random: Random) -> Exercise:
    """A position like a Sprint's, unless the pattern is a guess, which no Sprint has."""
    if pattern in GUESS_PATTERNS:
        return fresh_exercise(pattern, random)
    return Exercise(_lifelike(pattern, random).position, SIDE * (SIDE + 1) // 2, pattern=pattern)


def _pattern_at(seed: int, index: int) -> Pattern:
    stages, place = iter(_STAGES), index
    while place >= len(stage := next(stages, _ENDLESS_STAGE)):
        place -= len(stage)
    shuffler = SeededRandom((seed + MAX_SEED) * MOST_PUZZLES + index - place)
    return stage[shuffler.sample(range(len(stage)), len(stage))[place]]


def _lifelike(pattern: Pattern, random: Random) -> SprintPuzzle:
    # Its flags make a corner's position into one that a single number solves.
    drawn = Pattern.CORNER if pattern is Pattern.ONE_NUMBER else pattern
    positions: Iterator[Position]
    positions = filter(_looks_played, positions_for(drawn, random, (SIDE, SIDE), has_opening=True))
    if pattern is Pattern.ONE_NUMBER:
        positions = map(_with_evident_flags, positions)
    explainer = next(each for each in map(Explainer, positions) if _is_fair(each, pattern))
    return SprintPuzzle(explainer.position, pattern, tuple(right_answers(explainer.odds)))


def _looks_played(position: Position) -> bool:
    """Whether enough is open, and all of that has grown from one opening."""
    around, cells = neighbours(position.size), position.cells
    unreached = {cell for cell, shown in enumerate(cells) if shown < COVERED}
    is_enough, reached = len(unreached) >= _LEAST_OPEN, [cells.index(0)]
    for cell in reached:  # The list grows as it is walked.
        reached += (found := unreached.intersection(around[cell]))
        unreached -= found
    return is_enough and not unreached


def _with_evident_flags(position: Position) -> Position:
    knowledge = Knowledge.seen_in(position)
    knowledge.deduce()
    mines = knowledge.lanes.unpack(knowledge.mines)
    cells = (FLAG if mined else shown for shown, mined in zip(position.cells, mines, strict=True))
    return Position(position.size, bytes(cells))


def _is_fair(explainer: Explainer, pattern: Pattern) -> bool:
    """Whether luck seldom solves it, nothing easier does, and its explanation is short."""
    position, safe = explainer.position, explainer.odds.safe_cells()
    around, cells = neighbours(position.size), position.cells
    tempting = [cell for cell, shown in enumerate(cells) if shown == COVERED]
    if pattern is not Pattern.COUNTING:
        tempting = [cell for cell in tempting if any(cells[at] < COVERED for at in around[cell])]
        if not explainer.odds.proved_without_counter().issuperset(safe):
            return False
    if len(safe) > _MOST_LUCK * len(tempting):
        return False
    if pattern is Pattern.REDUCTION and _has_plain_pair(position):
        return False
    steps = explainer.next_move(near=0).steps
    is_short = len(steps) <= _MOST_STEPS and all(each.kind is not Kind.EXHAUSTION for each in steps)
    hardest = max(level_of(each.pattern) for each in steps if each.pattern)
    return is_short and hardest is level_of(pattern)


def _has_plain_pair(position: Position) -> bool:
    """Whether two numbers prove anything as they stand, with no mine taken off either."""
    facts = Facts(position, [cell for cell, shown in enumerate(position.cells) if shown == FLAG])
    found = (each for number in facts.constraints for each in rules.by_two_numbers(facts, number))
    return any(deduction[0].kind is not Kind.REDUCTION for deduction in found)
