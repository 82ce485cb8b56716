"""Finds the simplest series of steps that settles a cell, as a player would: easy rules first."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial

from minesweeper_textual.coach import rules
from minesweeper_textual.coach.facts import Deduction, Facts
from minesweeper_textual.coach.judge import coin_toss
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.proofs import Prover
from minesweeper_textual.coach.steps import MOST_NUMBERS, Explanation, Guess, HintStep, Kind
from minesweeper_textual.engine.geometry import Cell, distance
from minesweeper_textual.engine.position import FLAG, Position
from minesweeper_textual.solver.guessing import choose_guess
from minesweeper_textual.solver.odds import Odds

_MOST_ROUNDS = 60
_MOST_COMPARED = 30
_MOST_SUPPOSED = 16
_CELLS_WORTH_A_STEP = 2
"""How much further from the player an explanation may be, for each step that it saves."""


class Explainer:
    """Explains one position. A flag counts only once the numbers have proved it right."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.odds = Odds.of(position)
        self._truth = dict.fromkeys(self.odds.safe_cells(), False)
        self._truth |= dict.fromkeys(self.odds.mine_cells(), True)
        self._flags = frozenset(cell for cell in self._truth if position.cells[cell] == FLAG)

    def next_move(self, near: Cell) -> Explanation:
        """A wrong flag, else the simplest safe cell near a cell, else the best guess."""
        safe = {cell for cell, is_mine in self._truth.items() if not is_mine}
        return self.of_any(safe & self._flags or safe, near) if safe else self.guess()

    def of(self, cell: Cell) -> Explanation:
        """Why a cell that is provably safe, or provably a mine, is so."""
        return self.of_any({cell}, cell)

    def of_move(self, cell: Cell) -> Explanation:
        """Explain a cell if it can be proved, and otherwise the move that was there instead."""
        return self.of(cell) if cell in self._truth else self.next_move(cell)

    def of_any(self, wanted: Collection[Cell], near: Cell) -> Explanation:
        """The simplest to explain among some cells that can be proved."""
        return explain(self.position, self._truth, self.odds.proved_without_counter(), wanted, near)

    def guess(self, is_wanted: Callable[[], bool] = lambda: True) -> Explanation:
        """The best guess, in a position that has no safe cell."""
        odds, risks = self.odds, self.odds.risks()
        cell = choose_guess(odds, is_wanted)
        guess = Guess(risks[cell], min(risks.values()), odds.exact)
        pattern = Pattern.FIFTY_FIFTY if cell in coin_toss(odds) else Pattern.GUESS
        steps = (
            HintStep(Kind.NO_SAFE_CELL, guess=guess),
            HintStep(Kind.GUESS, pattern=pattern, guess=guess),
        )
        return Explanation(self.position, cell, steps)


def explain(
    position: Position,
    truth: dict[Cell, bool],
    by_numbers: set[Cell],
    wanted: Collection[Cell],
    near: Cell,
) -> Explanation:
    """``truth`` says whether each provable cell is a mine. Those ``by_numbers`` need no total."""
    flagged = (cell for cell, is_mine in truth.items() if is_mine and position.cells[cell] == FLAG)
    flags, reach = frozenset(flagged).difference(wanted), partial(distance, position.size, near)
    steps = _Search(Facts(position, flags), truth, by_numbers, wanted, reach).steps()
    cell = min(filter(wanted.__contains__, steps[-1].found), key=reach)
    return Explanation(position, cell, _gathered(steps), flags)


def first_click(position: Position, cell: Cell) -> Explanation:
    return Explanation(position, cell, (HintStep(Kind.FIRST_CLICK, safe=(cell,)),))


class _Search:
    """Applies the easiest rule that proves anything, in rounds, until a wanted cell is settled."""

    def __init__(
        self,
        facts: Facts,
        truth: dict[Cell, bool],
        by_numbers: set[Cell],
        wanted: Collection[Cell],
        reach: Callable[[Cell], int],
    ) -> None:
        self._facts, self._truth, self._by_numbers = facts, truth, by_numbers
        self._wanted, self._reach = set(wanted), reach
        self._needs_counter = self._wanted.isdisjoint(by_numbers)
        cells = facts.position.cells
        self._numbers = sorted(facts.constraints, key=lambda each: (cells[each], reach(each)))

    def steps(self) -> list[HintStep]:
        for _ in range(_MOST_ROUNDS):
            for rule in (self._singles, self._pairs, self._counting, self._supposing):
                if found := list(rule()):
                    break
            else:
                break
            if telling := [each for each in found if not self._wanted.isdisjoint(each[-1].found)]:
                telling.sort(key=self._distance)
                return min(map(self._facts.leading_to, telling[:_MOST_COMPARED]), key=self._effort)
            if rule in (self._singles, self._pairs):
                for deduction in rule():  # Run it again, as each deduction alters the next.
                    if not self._wanted.isdisjoint(deduction[-1].found):
                        return self._facts.leading_to(deduction)
                    self._facts.accept(deduction)
            else:
                self._facts.accept(min(found, key=len))
        return self._facts.leading_to(self._exhaustion())

    def _singles(self) -> Iterator[Deduction]:
        """Safe cells that only this round's mines prove must wait, to be compared with the rest."""
        constraints = self._facts.constraints
        ready = [
            each
            for each in self._numbers
            if constraints[each].mines in (0, len(constraints[each].cells))
        ]
        return filter(None, (rules.by_one_number(self._facts, number) for number in ready))

    def _pairs(self) -> Iterator[Deduction]:
        for number in self._numbers:
            yield from list(rules.by_two_numbers(self._facts, number))[:1]

    def _counting(self) -> Iterator[Deduction]:
        if self._needs_counter and (deduction := rules.by_counting(self._facts)):
            yield deduction

    def _supposing(self) -> Iterator[Deduction]:
        pending = self._truth.keys() - self._facts.known.keys()
        pending &= pending if self._needs_counter else self._by_numbers
        likeliest = sorted(pending, key=lambda cell: (cell not in self._wanted, self._reach(cell)))
        for cell in likeliest[:_MOST_SUPPOSED]:
            may_count = cell not in self._by_numbers
            deduction = rules.by_supposing(
                self._facts, cell, self._truth[cell], may_count=may_count
            )
            if deduction:
                yield deduction

    def _exhaustion(self) -> Deduction:
        facts = self._facts
        cell = min(self._wanted & self._by_numbers or self._wanted, key=self._reach)
        mines = [each for each, is_mine in facts.known.items() if is_mine]
        prover = Prover(Facts(facts.position, mines))
        prove = prover.proof_from_counter if self._needs_counter else prover.proof_from_numbers
        is_mine = self._truth[cell]
        step = HintStep(
            Kind.EXHAUSTION,
            prove(cell, is_mine),
            safe=(cell,) * (not is_mine),
            mines=(cell,) * is_mine,
            pattern=Pattern.SUPPOSITION,
        )
        if not self._needs_counter:
            return [step]
        return [tally := rules.tally(facts), replace(step, sums=tally.sums)]

    def _distance(self, steps: Deduction) -> int:
        return min(map(self._reach, self._wanted.intersection(steps[-1].found)))

    def _effort(self, steps: Deduction) -> int:
        return _CELLS_WORTH_A_STEP * len(steps) + self._distance(steps)


def _gathered(steps: list[HintStep]) -> tuple[HintStep, ...]:
    """Tell the opening run of evident mines a few numbers at a time, or for a count all at once."""
    run = next(
        at for at, step in enumerate(steps) if step.kind is not Kind.FILLED or step is steps[-1]
    )
    is_count = any(step.sums for step in steps)
    stride = max(run, 1) if is_count else MOST_NUMBERS
    gathered = []
    for start in range(0, run, stride):
        few = steps[start : min(start + stride, run)]
        numbers = tuple(sorted(step.numbers[0] for step in few))
        mines = tuple(sorted({mine for step in few for mine in step.mines}))
        are_corners = all(step.pattern is Pattern.CORNER for step in few)
        pattern = Pattern.CORNER if are_corners else Pattern.ONE_NUMBER
        gathered.append(HintStep(Kind.FILLED, numbers, mines=mines, pattern=pattern))
    return (*gathered, *steps[run:])
