"""Endless fresh positions for each pattern, checked by the solver."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self, TypeVar

from minesweeper_textual.coach import rules
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.coach.facts import Facts
from minesweeper_textual.coach.judge import coin_toss, right_answers
from minesweeper_textual.coach.patterns import GUESS_PATTERNS, Pattern
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.lanes import lanes_for
from minesweeper_textual.engine.position import Position
from minesweeper_textual.solver.guessing import ENDGAME_LAYOUTS, choose_guess
from minesweeper_textual.solver.knowledge import Knowledge
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.solver.playout import Playout

T = TypeVar("T")
_WIDTH, _HEIGHT = 9, 7
_CLEAR_LEAD = 0.08
"""How much riskier than the best guess every other cell must be."""
_SLOW_ENDGAMES = range(150, ENDGAME_LAYOUTS + 1)
"""With this many layouts left, the solver's search of them all would keep the learner waiting."""

# Chance alone would take too long to make most patterns, so each grows from a sketch: "*" is a
# mine, "o" a safe cell, "." an open one and "?" anything. "|" pins it to the left edge, and "_"
# to the bottom.
_SKETCHES = {
    Pattern.ONE_ONE: "|*oo?/.... |o*o?/....",
    Pattern.ONE_TWO: "ooo/*../o../*.. ooo/o../*../*../o.. ....o/....o/o*o*o",
    Pattern.ONE_TWO_ONE: "o*o*o/...../..... |*o*o/..../....",
    Pattern.ONE_TWO_TWO_ONE: "*oo**oo*/......../........ |o**oo*/....../......",
    Pattern.HOLE: "?ooo?/o*.oo/..... ?ooo?/*o.*o/.....",
    Pattern.TRIANGLE: "ooo/o.*/..o/..*/**o o../o../*.* o../o../o.* ***/o.*/o../o..",
    Pattern.PAIR: "|ooo/o../o*./..?/..? **oo/..../*.../o..? o..../o.*../ooo.. o*o*/..../...*/?..o",
    Pattern.SUPPOSITION: "|o*o/..o/..*/.*. |*oo/..o/..*/.*. .*oo/*..o/...* oo*/o../*../.*.",
    Pattern.COUNTING: "..*/..o/.*./..*/..o |*.?/.*?/o*?/???/*../o.. |..../..../*o../o*.._",
    Pattern.FIFTY_FIFTY: "|.../.../..*/*o*_ |.../.../..*/o**_ |..../*..*/**o*_",
}
_ANY_OPENING = ".../.../..."


@dataclass(frozen=True)
class Exercise:
    position: Position
    near: Cell = 0
    """Where the cursor starts."""
    time_to_beat_ms: int | None = None
    is_imported: bool = False
    asks_for_the_toss: bool = False
    """In the lesson on 50/50s, a safer guess is not what was asked for."""
    pattern: Pattern | None = None
    """What it was made to teach."""
    missed: Explanation | None = None
    """The deduction that was missed here in a game. No other is a right answer."""


@dataclass(frozen=True)
class Puzzle:
    """An exercise with its answers. Making one runs the solver."""

    exercise: Exercise
    explainer: Explainer
    answers: list[Cell]

    @classmethod
    def of(cls, exercise: Exercise) -> Self:
        explainer = Explainer(exercise.position)
        if exercise.missed:
            return cls(exercise, explainer, list(exercise.missed.steps[-1].safe))
        judge = coin_toss if exercise.asks_for_the_toss else right_answers
        return cls(exercise, explainer, judge(explainer.odds))


def fresh_exercise(pattern: Pattern, random: Random) -> Exercise:
    """A position in which no easier pattern gives a safe cell, and this one does."""
    position, is_toss = next(positions_for(pattern, random)), pattern is Pattern.FIFTY_FIFTY
    return Exercise(position, position.size.area // 2, asks_for_the_toss=is_toss, pattern=pattern)


def positions_for(
    pattern: Pattern,
    random: Random,
    shape: tuple[int, int] = (_WIDTH, _HEIGHT),
    *,
    has_opening: bool = False,
) -> Iterator[Position]:
    """Endless, and each turned at random. One that ``has_opening`` began as a game does."""
    while True:
        playout = _random_start(pattern, random, *shape)
        if has_opening and not _open_a_zero_nearby(playout, random):
            continue
        if position := _play_up_to(pattern, playout):
            turned = _turned(position, random)
            # Among equals, the solver's choice may depend on which way up the board is.
            if pattern not in GUESS_PATTERNS or _solver_agrees(Odds.of(turned), pattern):
                yield turned


def _open_a_zero_nearby(playout: Playout, random: Random) -> bool:
    """Returns whether there was one whose opening would join the cells that are open."""
    lanes, mines = playout.knowledge.lanes, playout.mines
    near = lanes.spread(lanes.spread(playout.knowledge.open))
    if zeros := lanes.cells(near & ~(mines | lanes.spread(mines))):
        playout.open(_pick(random, zeros))
    return bool(zeros)


def _pick(random: Random, options: Sequence[T]) -> T:
    """Python promises to keep the sequence of ``random`` alone, and a Sprint's seed must last."""
    return options[int(random.random() * len(options))]


def _random_start(pattern: Pattern, random: Random, width: int, height: int) -> Playout:
    sketch = _pick(random, _SKETCHES.get(pattern, _ANY_OPENING).split())
    rows = sketch.strip("|_").split("/")
    left = 0 if sketch[0] == "|" else _pick(random, range(width - len(rows[0]) + 1))
    lowest = height - len(rows)
    top = lowest if sketch[-1] == "_" else _pick(random, [lowest, _pick(random, range(lowest + 1))])
    drawn = {
        (top + row) * width + left + col: symbol
        for row, line in enumerate(rows)
        for col, symbol in enumerate(line)
        if symbol != "?"
    }
    density = 0.15 + 0.15 * random.random()
    mines = [
        cell
        for cell in range(width * height)
        if drawn.get(cell, "*" if random.random() < density else "") == "*"
    ]
    size = BoardSize(width, height, len(mines))
    first, *others = (cell for cell, symbol in drawn.items() if symbol == ".")
    playout = Playout(size, lanes_for(size).set_of(mines), first)
    for cell in others:
        playout.open(cell)
    return playout


def _play_up_to(pattern: Pattern, playout: Playout) -> Position | None:
    """Open what easier logic proves, and return the position if it then needs this pattern."""
    if pattern in (Pattern.ONE_NUMBER, Pattern.CORNER):
        playout.flood()
        position = playout.position
        return position if _easiest_single(position) is pattern else None
    if pattern in GUESS_PATTERNS:
        odds = playout.follow_logic()
        return playout.position if odds and _kind_of_guess(odds) is pattern else None
    is_beyond_pairs = pattern in (Pattern.SUPPOSITION, Pattern.COUNTING)
    while True:
        (playout.follow_simple_rules if is_beyond_pairs else playout.follow_single_numbers)()
        position = playout.position
        facts = Facts(position, playout.knowledge.lanes.cells(playout.knowledge.mines))
        pairs = [each[-1] for at in facts.constraints for each in rules.by_two_numbers(facts, at)]
        if {step.pattern for step in pairs} <= {pattern}:
            break
        for step in pairs:
            if step.pattern is not pattern:
                playout.learn(step.safe, step.mines)
    if playout.is_won or not (pairs or is_beyond_pairs):
        return None
    explainer = Explainer(position)
    if explainer.odds.safe_cells() and explainer.next_move(near=0).pattern is pattern:
        return position
    return None


def _easiest_single(position: Position) -> Pattern | None:
    knowledge = Knowledge.of(position)
    if not knowledge.safe:
        return None
    facts = Facts(position, ())
    found = (rules.by_one_number(facts, number) for number in facts.constraints)
    patterns = {deduction[-1].pattern for deduction in found if deduction}
    return patterns.pop() if len(patterns) == 1 else None


def _kind_of_guess(odds: Odds) -> Pattern | None:
    """None unless one answer stands out."""
    best = _best_guesses(odds)
    others = min((risk for cell, risk in odds.risks().items() if cell not in best), default=1)
    if coin_toss(odds):
        return Pattern.FIFTY_FIFTY if others < 0.5 else None
    return Pattern.GUESS if odds.lowest_risk + _CLEAR_LEAD < others < 1 else None


def _best_guesses(odds: Odds) -> list[Cell]:
    safest = [cell for cell, risk in odds.risks().items() if risk == odds.lowest_risk]
    return coin_toss(odds) or safest


def _solver_agrees(odds: Odds, pattern: Pattern) -> bool:
    if odds.frontier is None or odds.frontier.layout_count in _SLOW_ENDGAMES:
        return False
    return _kind_of_guess(odds) is pattern and choose_guess(odds) in _best_guesses(odds)


def _turned(position: Position, random: Random) -> Position:
    size = position.size
    rows = [position.cells[start : start + size.width] for start in range(0, size.area, size.width)]
    across, down = _pick(random, (1, -1)), _pick(random, (1, -1))
    rows = [row[::across] for row in rows[::down]]
    if random.random() < 0.5:
        rows = [bytes(column) for column in zip(*rows, strict=True)]
    return Position(BoardSize(len(rows[0]), len(rows), size.mines), b"".join(rows))
