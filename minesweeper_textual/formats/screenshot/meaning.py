"""Decides what each group of tiles shows, by its look and by the rules of the game."""

import numpy as np

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION, Position
from minesweeper_textual.formats.screenshot.arrays import Array, count_around, length
from minesweeper_textual.formats.screenshot.looks import Group
from minesweeper_textual.formats.screenshot.symbols import MINE
from minesweeper_textual.solver.knowledge import Knowledge
from minesweeper_textual.solver.odds import count_components

_LEAST_LIKENESS = 0.8
_RIVALRY = 0.04  # A symbol whose likeness is this near the best is not ruled out by its shape.


class Meaning:
    """``cells`` may hold MINE. Both it and ``is_doubtful`` have the board's shape."""

    def __init__(self, groups: list[Group], shape: tuple[int, int]) -> None:
        self.cells = np.full(shape, COVERED, np.uint8)
        self.is_doubtful = np.zeros(shape, bool)
        marked = [group for group in groups if group.scores]
        blank = [group for group in groups if not group.scores]
        for group in marked:
            self.cells.flat[group.cells] = max(group.scores, key=group.scores.__getitem__)
        self._read_blanks(blank, marked)
        self._read_symbols(blank, marked)
        is_zero = self.cells == 0
        self.is_doubtful |= (self.cells == COVERED) & (count_around(is_zero) > 0)

    def _mask(self, groups: list[Group]) -> Array:
        mask = np.zeros(self.cells.shape, bool)
        for group in groups:
            mask.flat[group.cells] = True
        return mask

    def _shown(self, group: Group) -> int:
        return int(self.cells.flat[group.cells[0]])

    def _families(self, blank: list[Group]) -> list[list[Group]]:
        """A zero touches no covered cell, so blank tiles that mingle are of one kind."""
        families: list[list[Group]] = []
        for group in blank:
            shares = [
                (count_around(self._mask(family)).flat[group.cells] > 0).mean()
                for family in families
            ]
            if shares and max(shares) >= 0.5:
                families[int(np.argmax(shares))].append(group)
            else:
                families.append([group])
        return families

    def _objections(self, family: list[Group], is_marked: Array) -> float:
        """What share of the symbols beside some blank tiles could not be beside zeros there."""
        mask, is_closed = self._mask(family), self.cells >= COVERED
        beside = is_marked & (count_around(mask) > 0)
        objects = is_closed | (count_around(is_closed & ~mask) < self.cells)
        return float(objects[beside].mean()) if beside.any() else 1

    def _read_blanks(self, blank: list[Group], marked: list[Group]) -> None:
        """Blank tiles are covered if the numbers beside them need them for their mines."""
        is_marked, families = self._mask(marked), self._families(blank)
        floors = [group for group in marked if self._shown(group) < COVERED]

        def unlikeness(family: list[Group]) -> float:
            return _distance(family[0], floors[:3]) * (1 + 20 * self._objections(family, is_marked))

        free = [family for family in families if self._objections(family, is_marked) < 0.25]
        covered = [group for family in families if family not in free for group in family]
        # The wide ones go first. Each that is opened leaves the numbers less room.
        for family in sorted(free, key=lambda each: (_size(each) < 4, unlikeness(each))):
            to_open, to_covered = _distance(family[0], floors), _distance(family[0], covered)
            is_wide = _size(family) >= 4 and to_covered > 9
            if self._objections(family, is_marked) >= 0.25:
                covered += family
                continue
            if is_wide or to_open < to_covered:
                self.cells[self._mask(family)] = 0
                floors += family
            if not is_wide and min(to_open, to_covered) > min(max(to_open, to_covered) / 2, 15):
                self.is_doubtful |= self._mask(family)

    def _read_symbols(self, blank: list[Group], marked: list[Group]) -> None:
        covered = [group for group in blank if self._shown(group) == COVERED]
        floors = [group for group in blank if self._shown(group) == 0]
        numbers = [group for group in marked if self._shown(group) < COVERED]
        floors += sorted(numbers[:3], key=lambda group: -_distance(group, covered))[:1]
        choices = [(group, _choices(group, covered, floors)) for group in marked]
        for group, symbols in choices:
            self.cells.flat[group.cells] = symbols[0]
        room = count_around(self.cells >= COVERED)
        # Each group must fit those before it, so the common numbers help to tell the rare.
        known = np.where(self._mask(marked), COVERED, self.cells).astype(np.uint8)
        settled: list[Group] = []
        for _ in range(2):
            unsettled = []
            for group, symbols in choices:
                fitting = [
                    symbol
                    for symbol in symbols
                    if symbol > COVERED
                    or (symbol <= room.flat[group.cells].min() and _fits(known, group, symbol))
                ]
                fitting = [each for each in fitting if not self._is_taken(each, group, settled)]
                self.cells.flat[group.cells] = (fitting or symbols)[0]
                if len(fitting) == 1 and _is_credible(group, fitting[0], covered, floors):
                    known.flat[group.cells] = min(fitting[0], COVERED)
                    settled.append(group)
                else:
                    unsettled.append((group, symbols))
            choices = unsettled
        self.is_doubtful |= self._mask([group for group, _ in choices])

    def _is_taken(self, symbol: int, group: Group, settled: list[Group]) -> bool:
        """Whether a number is already known to look otherwise."""
        same = [other for other in settled if self._shown(other) == symbol < COVERED]
        peers = [other for other in same if _distance(group, [other]) < 40]
        return bool(peers) and all(
            length(other.ink - group.ink) > 0.45 or other.outline @ group.outline < 0.85
            for other in peers
        )


def _size(family: list[Group]) -> int:
    return sum(len(group.cells) for group in family)


def _distance(group: Group, others: list[Group]) -> float:
    return min((float(length(group.ground - other.ground)) for other in others), default=999)


def _is_on(group: Group, these: list[Group], not_these: list[Group]) -> bool:
    return bool(these and not_these) and _distance(group, these) < _distance(group, not_these) / 2.5


def _choices(group: Group, covered: list[Group], floors: list[Group]) -> list[int]:
    """What a symbol may be, likeliest first. No number is on a covered tile."""
    scores = dict(group.scores)
    if _is_on(group, covered, floors) and _distance(group, covered) < 20:
        scores = {FLAG: scores[FLAG] + 0.05, QUESTION: scores[QUESTION], MINE: scores[MINE]}
    elif _is_on(group, floors, covered):
        scores[FLAG] -= 0.05
        scores[QUESTION] -= 0.05
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return [symbol for symbol in ranked if scores[symbol] > scores[ranked[0]] - _RIVALRY]


def _is_credible(group: Group, symbol: int, covered: list[Group], floors: list[Group]) -> bool:
    is_flag = symbol == FLAG and _is_on(group, covered, floors)
    return group.scores[symbol] > _LEAST_LIKENESS - 0.15 * is_flag


def _fits(known: Array, group: Group, number: int) -> bool:
    """Whether any layout of mines fits, with that number in the group's cells."""
    cells = known.copy()
    cells.flat[group.cells] = number
    try:
        count_components(Knowledge.of(Position(BoardSize(*cells.shape[::-1], 0), cells.tobytes())))
    except InputError:
        return False
    return True
