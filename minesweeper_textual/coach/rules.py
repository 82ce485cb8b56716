"""The ways in which a player reasons. Each gives the steps of one deduction, or none."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace

from minesweeper_textual.coach.facts import Deduction, Facts
from minesweeper_textual.coach.patterns import Pattern, pattern_of_pair
from minesweeper_textual.coach.steps import MOST_NUMBERS, HintStep, Kind, Sums
from minesweeper_textual.engine.geometry import Cell, distance
from minesweeper_textual.solver.component import connected_groups
from minesweeper_textual.solver.knowledge import Constraint

_MOST_NUMBERS_COUNTED = 150
_MOST_CHOICES_KEPT = 50
_LONGEST_SUPPOSITION = 40


def by_one_number(facts: Facts, number: Cell) -> Deduction:
    constraint = facts.constraints[number]
    if not constraint.cells:
        return ()
    if constraint.mines == 0:
        step = HintStep(Kind.SATISFIED, (constraint,), safe=constraint.cells)
        return [replace(step, pattern=Pattern.ONE_NUMBER)]
    if constraint.mines != len(constraint.cells):
        return ()
    # The step names all of the number's mines, since knowing some already changes nothing.
    known = [cell for cell in facts.around[number] if facts.known.get(cell)]
    mines = tuple(sorted([*known, *constraint.cells]))
    width = facts.position.size.width
    is_corner = len(mines) == 1 and mines[0] % width != number % width
    is_corner = is_corner and distance(facts.position.size, number, mines[0]) == 2
    pattern = Pattern.CORNER if is_corner else Pattern.ONE_NUMBER
    numbers = (Constraint(number, len(mines), mines),)
    return [HintStep(Kind.FILLED, numbers, mines=mines, pattern=pattern)]


def by_two_numbers(facts: Facts, number: Cell) -> Iterator[Deduction]:
    """What this number and each neighbouring one prove about the cells that they do not share."""
    second = facts.constraints[number]
    for first in facts.partners(second):
        own = tuple([cell for cell in second.cells if cell not in first.cells])
        if not own or not first.mines:
            continue
        if second.mines - first.mines == len(own):
            beyond = tuple([cell for cell in first.cells if cell not in second.cells])
            step = HintStep(Kind.OVERFLOW, safe=beyond, mines=own)
        elif second.mines == first.mines and len(second.cells) - len(own) == len(first.cells):
            step = HintStep(Kind.CONTAINED, safe=own)
        else:
            continue
        numbers = (first, second)
        shared = tuple([cell for cell in second.cells if cell in first.cells])
        pattern = pattern_of_pair(facts.position, facts.constraints, first, second)
        step = replace(step, numbers=numbers, shaded=shared, pattern=pattern)
        yield [*_reduction(facts, numbers), step]


def _reduction(facts: Facts, numbers: tuple[Constraint, ...]) -> list[HintStep]:
    is_reduced = any(facts.position.cells[each.number] != each.mines for each in numbers)
    return [HintStep(Kind.REDUCTION, numbers)] if is_reduced else []


def by_counting(facts: Facts) -> Deduction:
    """Groups that hold every mine that is left, or that leave just enough cells for the rest."""
    for groups, sums, others in _groupings(facts):
        if others and sums.held == sums.left:
            return [tally(facts), *_counted(facts, groups, sums, safe=others)]
        if others and sums.held + sums.others == sums.left:
            return [tally(facts), *_counted(facts, groups, sums, mines=others)]
    return ()


def tally(facts: Facts) -> HintStep:
    return HintStep(Kind.TALLY, pattern=Pattern.COUNTING, sums=Sums(facts.mines_left))


def by_supposing(facts: Facts, cell: Cell, is_mine: bool, *, may_count: bool) -> Deduction:
    """Take the opposite of the truth, and follow forced moves until something breaks."""
    trial, as_safe, as_mine = facts.branch(), (cell,) * is_mine, (cell,) * (not is_mine)
    supposition = HintStep(Kind.SUPPOSITION, safe=as_safe, mines=as_mine)
    if not (breach := _follow_to_a_breach(trial, supposition, may_count=may_count)):
        return ()
    steps = [replace(step, supposed=True, pattern=None) for step in trial.leading_to(breach)]
    if steps[0].kind is not Kind.SUPPOSITION:
        return ()
    refutation = HintStep(Kind.REFUTATION, safe=as_mine, mines=as_safe, pattern=Pattern.SUPPOSITION)
    return [*([tally(facts)] if breach[-1].sums else []), *steps, refutation]


def _follow_to_a_breach(trial: Facts, supposition: HintStep, *, may_count: bool) -> Deduction:
    singles: deque[Cell] = deque()
    pairs: deque[Cell] = deque()
    forced: Deduction = [supposition]
    for _ in range(_LONGEST_SUPPOSITION):
        touched = trial.accept(forced)
        for each in map(trial.constraints.__getitem__, touched):
            if not 0 <= each.mines <= len(each.cells):
                return [HintStep(Kind.BROKEN, (each,), shaded=each.cells)]
            pairs += [each.number, *(other.number for other in trial.partners(each))]
        if may_count and (breach := _miscount(trial)):
            return breach
        singles += touched
        forced = ()
        while singles and not forced:
            forced = by_one_number(trial, singles.popleft())
        while pairs and not forced:
            forced = next(by_two_numbers(trial, pairs.popleft()), ())
        if not forced:
            break
    return ()


def _miscount(facts: Facts) -> Deduction:
    for groups, sums, _ in _groupings(facts):
        if not sums.held <= sums.left <= sums.held + sums.others:
            return _counted(facts, groups, sums)
    return ()


def _counted(
    facts: Facts,
    groups: list[Constraint],
    sums: Sums,
    safe: tuple[Cell, ...] = (),
    mines: tuple[Cell, ...] = (),
) -> list[HintStep]:
    steps: list[HintStep] = []
    shaded: tuple[Cell, ...] = ()
    for start in range(0, len(groups), MOST_NUMBERS):
        numbers = tuple(groups[start : start + MOST_NUMBERS])
        shaded += tuple(cell for each in numbers for cell in each.cells)
        held = sum(each.mines for each in groups[: start + MOST_NUMBERS])
        if any(each.mines for each in numbers):
            steps += _reduction(facts, numbers)
            steps.append(
                HintStep(Kind.GROUPS, numbers, shaded=shaded, sums=replace(sums, held=held))
            )
    return [*steps, HintStep(Kind.COUNT, safe=safe, mines=mines, shaded=shaded, sums=sums)]


def _groupings(facts: Facts) -> Iterator[tuple[list[Constraint], Sums, tuple[Cell, ...]]]:
    """Try no groups, then those with the most mines, then those with the most safe cells."""
    unknown, left = facts.unknown, facts.mines_left
    yield [], Sums(left, 0, len(unknown)), tuple(unknown)
    live = [each for each in facts.constraints.values() if each.cells and each.mines]
    if len(live) <= _MOST_NUMBERS_COUNTED:
        ordered = [each for group in connected_groups(live) for each in group]
        for worth in (lambda each: each.mines, lambda each: len(each.cells) - each.mines):
            groups = sorted(_best_disjoint(ordered, worth))
            grouped = {cell for each in groups for cell in each.cells}
            others = tuple([cell for cell in unknown if cell not in grouped])
            yield groups, Sums(left, sum(each.mines for each in groups), len(others)), others


def _best_disjoint(
    constraints: list[Constraint], worth: Callable[[Constraint], int]
) -> tuple[Constraint, ...]:
    """The numbers that share no cell and are worth most, and of such sets the smallest.

    It sweeps along them, and merges choices that block the same cells of those still to come.
    """
    last_use = {cell: index for index, each in enumerate(constraints) for cell in each.cells}
    choices: dict[frozenset[Cell], tuple[int, int, tuple[Constraint, ...]]] = {
        frozenset(): (0, 0, ())
    }
    for index, each in enumerate(constraints):
        options = list(choices.items())
        options += [
            (blocked.union(each.cells), (total + worth(each), fewness - 1, (*chosen, each)))
            for blocked, (total, fewness, chosen) in choices.items()
            if blocked.isdisjoint(each.cells)
        ]
        options.sort(key=lambda option: option[1][:2])
        choices = {
            frozenset([cell for cell in blocked if last_use[cell] > index]): choice
            for blocked, choice in options[-_MOST_CHOICES_KEPT:]
        }
    return max(choices.values())[2]
