"""The patterns that players name, and how to tell them apart."""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from minesweeper_textual.engine.geometry import BoardSize, Cell, distance
from minesweeper_textual.engine.position import Position
from minesweeper_textual.solver.knowledge import Constraint


class Pattern(StrEnum):
    """In the order of the course. The values are stored, and given in JSON."""

    ONE_NUMBER = "one-number"
    CORNER = "corner"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    REDUCTION = "reduction"
    HOLE = "hole"
    TRIANGLE = "triangle"
    PAIR = "pair"
    SUPPOSITION = "supposition"
    COUNTING = "counting"
    FIFTY_FIFTY = "fifty-fifty"
    GUESS = "guess"


GUESS_PATTERNS = (Pattern.FIFTY_FIFTY, Pattern.GUESS)
_LINES = {(1, 2, 2, 1): Pattern.ONE_TWO_TWO_ONE, (1, 2, 1): Pattern.ONE_TWO_ONE}
_BY_CELLS_SHARED = {2: Pattern.HOLE, 3: Pattern.TRIANGLE}
_ALONG_A_WALL = {(1, 1): Pattern.ONE_ONE, (1, 2): Pattern.ONE_TWO}


def pattern_of_pair(
    position: Position, constraints: Mapping[Cell, Constraint], one: Constraint, other: Constraint
) -> Pattern:
    size = position.size
    lines = lines_through(size, constraints, one.number)
    numbers = next((line for line in lines if other in line), (one, other))
    needs = tuple(each.mines for each in numbers)
    if needs != tuple(position.cells[each.number] for each in numbers):
        return Pattern.REDUCTION
    if needs in _LINES:
        return _LINES[needs]
    shared = [divmod(cell, size.width) for cell in one.cells if cell in other.cells]
    rows, cols = (set(each) for each in zip(*shared, strict=True))
    if distance(size, one.number, other.number) == 1:
        is_level = abs(one.number - other.number) == 1
        if len(rows if is_level else cols) > 1:  # they lie on both sides of the two numbers
            return _BY_CELLS_SHARED.get(len(shared), Pattern.PAIR)
        return _ALONG_A_WALL.get((min(needs), max(needs)), Pattern.PAIR)
    return Pattern.PAIR


def lines_through(
    size: BoardSize, constraints: Mapping[Cell, Constraint], number: Cell
) -> Iterator[tuple[Constraint, ...]]:
    """Each 1-2-2-1 or 1-2-1 that a number is part of, facing one straight wall of covered cells."""
    width = size.width
    for needs in _LINES:
        for step in (1, width):
            for first in range(number, number - len(needs) * step, -step):
                if first not in constraints or constraints[first].mines != needs[0]:
                    continue
                cells = range(first, first + len(needs) * step, step)
                line = tuple(constraints[cell] for cell in cells if cell in constraints)
                is_unbroken = distance(size, cells[0], cells[-1]) == len(needs) - 1
                if is_unbroken and tuple(each.mines for each in line) == needs:
                    wall = {cell for each in line for cell in each.cells}
                    if len({cell // width if step == 1 else cell % width for cell in wall}) == 1:
                        yield line
