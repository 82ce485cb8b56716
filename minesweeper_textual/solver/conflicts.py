"""Finds the numbers of an impossible position that disagree with each other."""

from bisect import bisect_left
from collections.abc import Sequence

from minesweeper_textual.engine.geometry import Cell, distance
from minesweeper_textual.engine.position import Position
from minesweeper_textual.solver.knowledge import ContradictionError, Knowledge
from minesweeper_textual.solver.odds import count_components

_MOST_CONFLICTS = 6
_MOST_NUMBERS_TRIMMED = 24


def conflicts(position: Position) -> list[list[Cell]]:
    """Sets of numbers that no layout fits, whatever the mine total. None has a number to spare."""
    seen = Knowledge.seen_in(position)
    numbers, found = seen.lanes.cells(seen.open), list[list[Cell]]()
    while len(found) < _MOST_CONFLICTS and (cell := _breach(seen, numbers)) is not None:
        found.append(_fewest(seen, numbers, near=cell))
        numbers = sorted(set(numbers).difference(found[-1]))
    return found


def _fewest(seen: Knowledge, numbers: list[Cell], near: Cell) -> list[Cell]:
    """The shortest run of the nearest numbers that fails must end on one that is needed."""

    def fails(count: int) -> bool:
        return _breach(seen, needed + others[:count]) is not None

    needed, others = list[Cell](), sorted(numbers, key=lambda at: distance(seen.size, near, at))
    while others and len(needed) < _MOST_NUMBERS_TRIMMED:
        others = others[: bisect_left(range(len(others)), True, key=fails)]
        if others:
            needed.append(others.pop())
    return sorted(needed + others)


def _breach(seen: Knowledge, numbers: Sequence[Cell]) -> Cell | None:
    """Where these numbers fail, if they do. The other open cells count only as safe."""
    knowledge, chosen = Knowledge(seen.size), seen.lanes.set_of(numbers)
    knowledge.reveal(chosen, seen.numbers)
    knowledge.learn(safe=seen.open ^ chosen)
    try:
        count_components(knowledge.followed_through())
    except ContradictionError as error:
        return error.cell
    return None
