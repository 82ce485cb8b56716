"""Fragments, what-if and contradictions, each against trying every layout."""

from collections import Counter
from itertools import combinations, product
from random import Random
from unittest.mock import Mock

import pytest

from minesweeper_textual.coach.findings import Findings
from minesweeper_textual.engine.geometry import BoardSize, neighbours
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.engine.sketch import Edges, Sketch
from minesweeper_textual.language import steps
from minesweeper_textual.solver.conflicts import conflicts
from minesweeper_textual.solver.knowledge import ContradictionError
from tests.support.games import EXPERT
from tests.support.oracle import stuck_positions


def around(row, col):
    return {(row + y, col + x) for y, x in product((-1, 0, 1), repeat=2)} - {(row, col)}


def random_fragment(random):
    """Cut from a larger board, which has mines only where the open edges allow."""
    width, height, edges = random.randint(2, 4), random.randint(2, 3), Edges(random.randrange(16))
    rows = range(-(Edges.TOP in edges), height + (Edges.BOTTOM in edges))
    columns = range(-(Edges.LEFT in edges), width + (Edges.RIGHT in edges))
    world = set(product(rows, columns))
    mines = {place for place in sorted(world) if random.random() < 0.3}
    shown = {
        place: len(around(*place) & mines)
        if place not in mines and random.random() < 0.6
        else random.choice([COVERED, COVERED, FLAG])
        for place in product(range(height), range(width))
    }
    return Sketch(BoardSize(width, height, 0), bytes(shown.values()), edges), world, shown


def can_be_filled(numbers, free, mines=frozenset()):
    """Tries every way to give each number its mines from the free places."""
    if not numbers:
        return True
    (place, count), *rest = numbers
    need, near = count - len(around(*place) & mines), around(*place) & free
    choices = combinations(sorted(near), need) if need >= 0 else ()
    return any(can_be_filled(rest, free - near, mines.union(each)) for each in choices)


def test_a_fragment_claims_all_that_holds_whatever_lies_beyond_it_and_nothing_else():
    random, kinds = Random(30), Counter()
    for _ in range(250):
        sketch, world, shown = random_fragment(random)
        numbers = [(place, value) for place, value in shown.items() if value < COVERED]
        free, found = world - dict(numbers).keys(), Findings(sketch)
        for cell, place in zip(sketch.places, shown, strict=True):
            if place in free:
                others = free - {place}
                may_be_safe = can_be_filled(numbers, others)
                may_be_mine = can_be_filled(numbers, others, frozenset([place]))
                expected = None if may_be_safe and may_be_mine else float(may_be_mine)
                assert found.risks.get(cell) == expected, f"{place} {sketch.open_edges}\n{sketch}"
                kinds[expected] += 1
                if expected is not None:
                    last = steps.in_lines(found.why([cell], cell))[0].lower()
                    assert f"row {place[0] + 1}, column {place[1] + 1} " in last
                if random.random() < 0.1:
                    possible = [
                        n for n in range(9) if can_be_filled([*numbers, (place, n)], others)
                    ]
                    assert found.numbers_under(cell) == dict.fromkeys(possible)
    assert min(kinds[each] for each in (0, 1, None)) > 50


def random_board(random):
    size = BoardSize(4, 4, random.randint(2, 4))
    mines = set(random.sample(range(16), size.mines))
    counts = [len(mines.intersection(each)) for each in neighbours(size)]
    is_open = [cell not in mines and random.random() < 0.45 for cell in range(16)]
    return Sketch(size, bytes(counts[at] if is_open[at] else COVERED for at in range(16)))


def test_the_chance_of_each_number_is_its_share_of_the_layouts():
    random = Random(2)
    for _ in range(40):
        sketch = random_board(random)
        touching, found = neighbours(sketch.size), Findings(sketch)
        covered = [cell for cell, shown in enumerate(sketch.cells) if shown == COVERED]
        layouts = [
            mines
            for mines in map(set, combinations(covered, sketch.size.mines))
            if all(
                shown in (COVERED, len(mines.intersection(touching[cell])))
                for cell, shown in enumerate(sketch.cells)
            )
        ]
        for cell in covered:
            shows = Counter(
                len(it.intersection(touching[cell])) for it in layouts if cell not in it
            )
            expected = {number: count / len(layouts) for number, count in shows.items()}
            assert found.numbers_under(cell) == pytest.approx(expected)


def test_the_numbers_that_disagree_cannot_hold_together_and_each_is_needed():
    random, lengths = Random(3), Counter()
    for _ in range(200):
        sketch = random_board(random).with_cells([random.randrange(16)], random.randrange(4))
        shown = {divmod(cell, 4): value for cell, value in enumerate(sketch.cells)}
        free = {place for place, value in shown.items() if value == COVERED}
        found = conflicts(sketch.position)
        assert bool(found) != can_be_filled([it for it in shown.items() if it[0] not in free], free)
        for cells in found:
            numbers = [(divmod(cell, 4), sketch.cells[cell]) for cell in cells]
            assert not can_be_filled(numbers, free)
            assert all(
                can_be_filled(fewer, free) for fewer in combinations(numbers, len(cells) - 1)
            )
            lengths[min(len(cells), 3)] += 1
    assert min(lengths[each] for each in (1, 2, 3)) > 3


def test_a_fragment_names_a_wrong_number_by_its_own_row_and_column():
    with pytest.raises(ContradictionError, match="the 8 at row 1, column 2"):
        Findings(Sketch.parse_fragment("#81\n###"))


def test_the_search_for_a_guess_stops_once_it_is_no_longer_wanted():
    (position,) = stuck_positions(EXPERT, 1)
    found, wanted, unwanted = Findings(Sketch.of(position)), Mock(), Mock(return_value=False)
    assert found.best_move(is_wanted=wanted) == found.best_move()
    found.best_move(is_wanted=unwanted)
    assert unwanted.call_count == 1 < wanted.call_count
