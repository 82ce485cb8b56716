"""Counts the layouts of a group of numbers that share cells.

Cells that touch the same numbers form a *box*. The boxes are swept in order, and partial layouts
are merged when they leave every number needing the same mines. That gives a layered graph in
which each path is a layout.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, combinations
from math import comb

from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.solver.knowledge import Constraint

Box = tuple[Cell, ...]
_Edge = tuple[int, int, int]  # the state before a box, the mines put in it, the state after

MAX_EDGES = 120_000
_MAX_TALLY_COST = 4_000_000_000
_CACHED_NUMBERS = 64
_WAYS = [[comb(cells, mines) for mines in range(cells + 1)] for cells in range(9)]


class UnsatisfiableError(Exception):
    def __init__(self, number: int) -> None:
        self.number = number


class WorkLimitError(Exception):
    """Counting exactly would take too long."""


def connected_groups(constraints: Iterable[Constraint]) -> list[tuple[Constraint, ...]]:
    """Split constraints into groups that share no cell.

    Each group is in breadth-first order from one of its ends, which keeps few numbers half done
    at any point of a sweep.
    """
    ordered = list(constraints)
    touching: dict[int, list[int]] = {}
    for index, constraint in enumerate(ordered):
        for cell in constraint.cells:
            if cell in touching:
                touching[cell].append(index)
            else:
                touching[cell] = [index]

    def walk(start: Cell) -> list[int]:
        reached, seen = [start], {start}
        for index in reached:
            for cell in ordered[index].cells:
                for other in touching[cell]:
                    if other not in seen:
                        seen.add(other)
                        reached.append(other)
        return reached

    groups = []
    placed: set[int] = set()
    for index in range(len(ordered)):
        if index not in placed:
            group = walk(index)
            if len(group) > 12:
                group = walk(group[-1])
            placed.update(group)
            groups.append(tuple([ordered[member] for member in group]))
    return groups


class Component:
    """Every layout of one connected group of constraints, ignoring the board's mine total."""

    def __init__(self, constraints: tuple[Constraint, ...], max_edges: int = MAX_EDGES) -> None:
        self.constraints = constraints
        numbers_of: dict[int, tuple[int, ...]] = {}
        for index, constraint in enumerate(constraints):
            for cell in constraint.cells:
                numbers_of[cell] = numbers_of[cell] + (index,) if cell in numbers_of else (index,)
        boxes: dict[tuple[int, ...], Box] = {}
        for cell, numbers in numbers_of.items():
            boxes[numbers] = boxes[numbers] + (cell,) if numbers in boxes else (cell,)
        self.cells = frozenset(numbers_of)
        self.boxes = list(boxes.values())
        self.edge_count = 0
        self._layers = self._sweep(boxes, max_edges)
        self.layout_count = self._drop_dead_ends()

    def _sweep(self, boxes: dict[tuple[int, ...], Box], max_edges: int) -> list[list[_Edge]]:
        """A state packs, four bits each, the mines that the half-done numbers still need."""
        constraints = self.constraints
        room = [len(constraint.cells) for constraint in constraints]
        shift_of: dict[int, int] = {}
        free_shifts: list[int] = []
        states: Iterable[int] = (0,)
        layers = []
        for numbers, box in boxes.items():
            size, entering, step, limits = len(box), 0, 0, []
            for index in numbers:
                if index not in shift_of:
                    shift_of[index] = free_shifts.pop() if free_shifts else 4 * len(shift_of)
                    entering += constraints[index].mines << shift_of[index]
                room[index] -= size
                step += 1 << shift_of[index]
                limits.append((shift_of[index], room[index]))
            free_shifts += [shift for shift, left in limits if not left]
            edges = _edges_through_box(states, size, entering, step, limits)
            if not edges:
                raise UnsatisfiableError(constraints[numbers[0]].number)
            self.edge_count += len(edges)
            if self.edge_count > max_edges:
                raise WorkLimitError
            layers.append(edges)
            states = {edge[2] for edge in edges}
        return layers

    def _drop_dead_ends(self) -> int:
        onward = {0: 1}
        for depth in reversed(range(len(self.boxes))):
            ways = _WAYS[len(self.boxes[depth])]
            edges = self._layers[depth] = [e for e in self._layers[depth] if e[2] in onward]
            from_here: dict[int, int] = {}
            for before, mines, after in edges:
                from_here[before] = from_here.get(before, 0) + ways[mines] * onward[after]
            onward = from_here
        return onward[0]

    @cached_property
    def certain(self) -> tuple[list[Cell], list[Cell]]:
        """The cells that are safe in every layout, and those that are mines in every layout."""
        safe: list[int] = []
        mined: list[int] = []
        for box, edges in zip(self.boxes, self._layers, strict=True):
            options = {edge[1] for edge in edges}
            if options == {0}:
                safe += box
            elif options == {len(box)}:
                mined += box
        return safe, mined

    @cached_property
    def tally(self) -> "Tally":
        return Tally(self.boxes, self._layers, self.layout_count)

    @property
    def tally_cost(self) -> float:
        """The share of the work limit that ``tally`` takes: it multiplies long integers."""
        bits = (self.layout_count.bit_length() + 4) * (len(self.cells) // 3 + 1)
        return float(sum(map(len, self._layers)) * bits**1.5 / _MAX_TALLY_COST)

    def layouts(self, totals: range) -> Iterator[tuple[int, ...]]:
        """The mined cells of each layout whose number of mines is in ``totals``."""
        partial: dict[int, list[tuple[int, ...]]] = {0: [()]}
        for box, edges in zip(self.boxes, self._layers, strict=True):
            extended: dict[int, list[tuple[int, ...]]] = {}
            for before, mines, after in edges:
                extended.setdefault(after, []).extend(
                    laid + more
                    for more in combinations(box, mines)
                    for laid in partial[before]
                    if len(laid) + mines < totals.stop
                )
            partial = extended
        return (laid for laid in chain(*partial.values()) if len(laid) in totals)


def _edges_through_box(
    states: Iterable[int], size: int, entering: int, step: int, limits: list[tuple[int, int]]
) -> list[_Edge]:
    edges = []
    for before in states:
        needs = before + entering
        fewest, most = 0, size
        for shift, room in limits:
            need = needs >> shift & 15
            if need < most:
                most = need
            if need - room > fewest:
                fewest = need - room
        while fewest <= most:
            edges.append((before, fewest, needs - fewest * step))
            fewest += 1
    return edges


class Tally:
    """A component's layouts by the mines that they use.

    ``layouts[i]`` counts those with ``fewest + i`` mines, and ``box_mines[b][i]`` sums the mines
    that they put in box ``b``. While counting, each such list is packed into one integer
    (Kronecker substitution), so that a shift adds a mine and a product is a convolution.
    """

    def __init__(self, boxes: list[Box], layers: list[list[_Edge]], layout_count: int) -> None:
        bits = layout_count.bit_length() + 4
        reaching = [{0: 1}]
        for box, edges in zip(boxes, layers, strict=True):
            ways, here = _WAYS[len(box)], reaching[-1]
            ahead: dict[int, int] = {}
            for before, mines, after in edges:
                ahead[after] = ahead.get(after, 0) + (here[before] * ways[mines] << mines * bits)
            reaching.append(ahead)
        total = reaching.pop()[0]

        packed_boxes = []
        onward = {0: 1}
        for box, edges in zip(reversed(boxes), reversed(layers), strict=True):
            ways, here, in_box = _WAYS[len(box)], reaching.pop(), 0
            from_here: dict[int, int] = {}
            for before, mines, after in edges:
                rest = onward[after]
                if mines:
                    rest = rest * ways[mines] << mines * bits
                    in_box += here[before] * mines * rest
                from_here[before] = from_here.get(before, 0) + rest
            packed_boxes.append(in_box)
            onward = from_here

        self.fewest = ((total & -total).bit_length() - 1) // bits
        shifts, mask = range(self.fewest * bits, total.bit_length(), bits), (1 << bits) - 1
        self.layouts = [total >> shift & mask for shift in shifts]
        self.box_mines = [
            [packed >> shift & mask for shift in shifts] for packed in reversed(packed_boxes)
        ]


def solve_group(constraints: tuple[Constraint, ...], max_edges: int = MAX_EDGES) -> Component:
    """Small components are cached: most outlast many moves."""
    if len(constraints) <= _CACHED_NUMBERS and max_edges > 0:
        return cached_component(constraints)
    return Component(constraints, max_edges)


cached_component = lru_cache(maxsize=512)(Component)
