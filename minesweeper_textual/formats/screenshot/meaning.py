"""Decides what each group of tiles shows, by its look and by the rules of the game."""

import numpy as np

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION, Position
from minesweeper_textual.formats.screenshot.arrays import Array, count_around, length
from minesweeper_textual.formats.screenshot.lattice import Cuts
from minesweeper_textual.formats.screenshot.looks import Group
from minesweeper_textual.formats.screenshot.symbols import MINE
from minesweeper_textual.solver.knowledge import Knowledge
from minesweeper_textual.solver.odds import count_components

_CREDIBLE = 0.55  # A symbol that is less like its figures than this is doubtful.
_PLAIN = 0.7
_RIVALRY = 1.5  # Shape alone rules out a symbol that is this many times further off than the best.
_UNLIKE_FLAGS = (2, 3, 4, 5, 6, 8)
_MOST_OBJECTIONS = 0.25


class Meaning:
    """``cells`` may hold MINE. Both it and ``is_doubtful`` have the board's shape."""

    def __init__(self, groups: list[Group], shape: tuple[int, int], cuts: Cuts) -> None:
        self._cuts = cuts
        unseen = np.pad(np.zeros(shape, bool), cuts, constant_values=True)
        (top, _), (left, _) = cuts
        self._own = np.s_[top : top + shape[0], left : left + shape[1]]
        self._unseen = count_around(unseen)[self._own]
        """How many of each cell's neighbours are out of the picture."""
        self.cells = np.full(shape, COVERED, np.uint8)
        self.is_doubtful = np.zeros(shape, bool)
        self._blank = [group for group in groups if not group.scores]
        self._marked = [group for group in groups if group.scores]
        self._guess_symbols()
        self._read_blanks()
        self._cover_the_cursor()
        self._read_symbols()
        self._doubt_odd_flags()
        is_zero, is_closed = self.cells == 0, self.cells >= COVERED
        self.is_doubtful |= is_zero & (count_around(is_closed & ~self.is_doubtful) > 0)
        self.is_doubtful |= is_closed & (count_around(is_zero) > 0)
        numbers = self._showing(*range(1, COVERED))
        covered = self._showing(COVERED)
        for group in covered:
            self.is_doubtful.flat[group.cells] |= _distance(group, numbers) < 8
            # A cursor may colour one covered tile, but a line of another colour is the window.
            if len(group.cells) > 2 and _distance(group, covered[:1]) > 70:
                self.is_doubtful.flat[group.cells] = True
        for group in groups:
            # Tiles that look alike were read alike, so they are wrong together.
            if self.is_doubtful.flat[group.cells].mean() > (0 if group.scores else 0.25):
                self.is_doubtful.flat[group.cells] = True
            # Every skin draws its own explosion, but nearly all of them on red.
            is_odd = len(group.cells) == 1 and max(group.scores.values(), default=0) < _CREDIBLE
            if group.is_red and is_odd and _distance(group, [g for g in groups if g != group]) > 50:
                self.cells.flat[group.cells], self.is_doubtful.flat[group.cells] = MINE, False
        self._doubt_odd_tints()

    def _mask(self, groups: list[Group]) -> Array:
        mask = np.zeros(self.cells.shape, bool)
        for group in groups:
            mask.flat[group.cells] = True
        return mask

    def _showing(self, *symbols: int) -> list[Group]:
        """Each group counts as what most of its cells show."""
        groups = self._blank + self._marked
        return [it for it in groups if np.bincount(self.cells.flat[it.cells]).argmax() in symbols]

    def _guess_symbols(self) -> None:
        """Flags vary too much to know by shape, but they stand on other ground than numbers."""
        numbers = [group for group in self._marked if _rivals(group.scores)[0] < COVERED]
        plain = [group for group in numbers if _is_plain_number(group)] or numbers[:1]
        for group in self._marked:
            is_flag = _distance(group, plain) > max(20, 1.5 * _distance(group, self._blank))
            self.cells.flat[group.cells] = FLAG if is_flag else min(_rivals(group.scores))

    def _families(self) -> list[list[Group]]:
        """A zero touches no covered cell, so blank tiles that mingle are of one kind."""
        families: list[list[Group]] = []
        for group in self._blank:
            shares = [
                count_around(self._mask(f)).flat[group.cells].clip(0, 1).mean() for f in families
            ]
            if shares and max(shares) >= 0.5:
                families[int(np.argmax(shares))].append(group)
            else:
                families.append([group])
        return families

    def _objections(self, family: list[Group]) -> float:
        """What share of the symbols beside some blank tiles could not be beside zeros there."""
        mask, is_closed = self._mask(family), self.cells >= COVERED
        beside = self._mask(self._marked) & (count_around(mask) > 0)
        objects = is_closed | (count_around(is_closed & ~mask) + self._unseen < self.cells)
        return float(objects[beside].mean()) if beside.any() else 1

    def _read_blanks(self) -> None:
        """Blank tiles are covered if the numbers beside them need them for their mines."""
        floors, covered = self._showing(*range(1, COVERED)), self._showing(FLAG)
        free = []
        for family in self._families():
            if (objections := self._objections(family)) > _MOST_OBJECTIONS:
                covered += family
            else:
                # A lone odd tile may be under the pointer, so it waits for the others.
                is_lone = sum(len(group.cells) for group in family) == 1
                free.append((is_lone, _distance(family[0], floors) * (1 + 20 * objections), family))
        for is_lone, _, family in sorted(free, key=lambda each: each[:2]):
            to_floor = min(_distance(group, floors) for group in family)
            to_covered = min(_distance(group, covered) for group in family) if covered else 25
            if self._objections(family) > _MOST_OBJECTIONS:
                covered += family
                continue
            is_the_zeros = not is_lone and not self._showing(0) and to_covered > 15
            if is_the_zeros or to_floor < to_covered:
                self.cells[self._mask(family)] = 0
                floors += family
            if not is_the_zeros and min(to_floor, to_covered) > min(
                max(to_floor, to_covered) / 2, 15
            ):
                self.is_doubtful |= self._mask(family)

    def _cover_the_cursor(self) -> None:
        """A cursor can make a covered tile look flat, but no zero touches a covered cell."""
        is_lone_zero = (self.cells == 0) & (count_around(self.cells == 0) == 0)
        self.cells[is_lone_zero & (count_around(self.cells == COVERED) > 0)] = COVERED

    def _read_symbols(self) -> None:
        """Each group must fit those before it, so the common numbers help to tell the rare."""
        covered = self._showing(COVERED)
        numbers = [
            group for group in self._showing(*range(1, COVERED)) if _distance(group, covered) > 15
        ]
        floors = self._showing(0) + numbers[:3]
        choices = {group: _choices(group, covered, floors) for group in self._marked}
        known = self.cells.copy()
        for group, scores in choices.items():
            self.cells.flat[group.cells] = next(iter(scores))
            known.flat[group.cells] = COVERED
        room = count_around(self.cells >= COVERED) + self._unseen
        settled: dict[Group, int] = {}
        for group in 2 * self._marked:
            if group in settled:
                continue
            fitting = [
                symbol
                for symbol in choices[group]
                if symbol > COVERED
                or (
                    symbol <= room.flat[group.cells].min()
                    and not _looks_otherwise(group, [g for g in settled if settled[g] == symbol])
                    and self._fits(known, group, symbol)
                )
            ]
            if fitting:
                self.cells.flat[group.cells] = fitting[0]
            if len(fitting) == 1 and choices[group][fitting[0]] >= _CREDIBLE:
                known.flat[group.cells] = min(fitting[0], COVERED)
                settled[group] = fitting[0]
        self.is_doubtful |= self._mask([group for group in self._marked if group not in settled])

    def _doubt_odd_flags(self) -> None:
        """A mark of no known shape may be a pointer or a texture, if it is not where flags go."""
        flags, cells = self._showing(FLAG), self._with_margin(self.cells)
        mines = np.zeros(cells.shape, bool)
        if knowledge := _deduced(cells):
            mines.flat[knowledge.lanes.cells(knowledge.mines)] = True
        is_sure_mine = mines[self._own].ravel()
        is_by_number = count_around(self.cells < COVERED).ravel() > 0
        for group in flags:
            copies = sum(len(each.cells) for each in flags if each.outline @ group.outline > 0.93)
            if group.scores[FLAG] < _CREDIBLE:
                is_apt = is_sure_mine if copies == 1 else is_by_number
                self.is_doubtful.flat[group.cells] |= ~is_apt[group.cells]

    def _doubt_odd_tints(self) -> None:
        """Where each number has a ground of its own, that outlasts a blurred digit's shape."""
        for groups in filter(None, map(self._showing, range(1, COVERED))):
            tints = np.concatenate([group.tints for group in groups])
            usual = np.median(tints, axis=0)
            if all(length(usual - group.ground[:3]) > 12 for group in self._blank):
                cells = np.concatenate([group.cells for group in groups])
                self.is_doubtful.flat[cells] |= length(tints - usual) > 6

    def _with_margin(self, cells: Array) -> Array:
        return np.pad(cells, self._cuts, constant_values=COVERED)

    def _fits(self, known: Array, group: Group, number: int) -> bool:
        cells = known.copy()
        cells.flat[group.cells] = number
        return _deduced(self._with_margin(cells)) is not None


def _distance(group: Group, others: list[Group]) -> float:
    """From one tile's ground to the nearest of the others'."""
    return min((float(length(group.ground - other.ground)) for other in others), default=999)


def _rivals(scores: dict[int, float]) -> list[int]:
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return [each for each in ranked if 1 - scores[each] <= (1 - scores[ranked[0]]) * _RIVALRY]


def _is_plain_number(group: Group) -> bool:
    return any(group.scores[number] > _PLAIN for number in _UNLIKE_FLAGS)


def _choices(group: Group, covered: list[Group], floors: list[Group]) -> dict[int, float]:
    """What a symbol may be, likeliest first. No number is on a covered tile."""
    scores = dict(group.scores)
    to_floor, to_covered = _distance(group, floors), _distance(group, covered)
    if to_covered < min(to_floor / 1.5, 35) and not _is_plain_number(group):
        least = {FLAG: -1, QUESTION: _CREDIBLE, MINE: _PLAIN}
        return {max((s for s in least if scores[s] >= least[s]), key=scores.__getitem__): 1}
    if to_floor < min(to_covered / 2, 15):
        scores[FLAG] -= 0.2
        scores[QUESTION] -= 0.2
    return {symbol: scores[symbol] for symbol in _rivals(scores)}


def _looks_otherwise(group: Group, same: list[Group]) -> bool:
    """Whether a number is already known, on such ground, in another colour or shape."""
    peers = [other for other in same if _distance(group, [other]) < 40]
    return bool(peers) and all(
        length(other.ink - group.ink) > 0.45 or other.outline @ group.outline < 0.85
        for other in peers
    )


def _deduced(cells: Array) -> Knowledge | None:
    """What the numbers prove, or None if no layout of mines fits them."""
    height, width = cells.shape
    try:
        knowledge = Knowledge.of(Position(BoardSize(width, height, 0), cells.tobytes()))
        count_components(knowledge)
    except InputError:
        return None
    return knowledge
