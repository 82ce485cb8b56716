"""Endless fresh positions for each pattern, checked by the solver."""

from dataclasses import dataclass
from random import Random

from minesweeper_textual.coach import rules
from minesweeper_textual.coach.explainer import Explainer, coin_toss
from minesweeper_textual.coach.facts import Facts
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.lanes import lanes_for
from minesweeper_textual.engine.position import COVERED, FLAG, Position
from minesweeper_textual.solver.knowledge import Knowledge
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.solver.playout import Playout

_WIDTH, _HEIGHT = 9, 7
_CLEAR_LEAD = 0.08
"""How much riskier than the best guess every other cell must be."""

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


def right_answers(odds: Odds) -> list[Cell]:
    """The safe cells; or else the two of a 50/50 that cannot be avoided; or else the safest."""
    if safe := odds.safe_cells():
        return safe
    risks = odds.risks()
    toss = coin_toss(odds)
    if odds.frontier and toss is not None:
        linked = next(each.cells for each in odds.frontier.components if toss in each.cells)
        return sorted(cell for cell in linked if risks[cell] == 0.5)
    lowest = min(risks.values())
    return [cell for cell, risk in sorted(risks.items()) if risk < lowest + 1e-9]


def fresh_exercise(pattern: Pattern, random: Random) -> Exercise:
    """A position in which no easier pattern gives a safe cell, and this one does."""
    while True:
        playout = _random_start(pattern, random)
        if position := _play_up_to(pattern, playout):
            return Exercise(_turned(position, random), position.size.area // 2)


def _random_start(pattern: Pattern, random: Random) -> Playout:
    sketch = random.choice(_SKETCHES.get(pattern, _ANY_OPENING).split())
    rows = sketch.strip("|_").split("/")
    left = 0 if sketch[0] == "|" else random.randint(0, _WIDTH - len(rows[0]))
    lowest = _HEIGHT - len(rows)
    top = lowest if sketch[-1] == "_" else random.choice([lowest, random.randint(0, lowest)])
    drawn = {
        (top + row) * _WIDTH + left + col: symbol
        for row, line in enumerate(rows)
        for col, symbol in enumerate(line)
        if symbol != "?"
    }
    density = random.uniform(0.15, 0.3)
    mines = [
        cell
        for cell in range(_WIDTH * _HEIGHT)
        if drawn.get(cell, "*" if random.random() < density else "") == "*"
    ]
    size = BoardSize(_WIDTH, _HEIGHT, len(mines))
    first, *others = (cell for cell, symbol in drawn.items() if symbol == ".")
    playout = Playout(size, lanes_for(size).set_of(mines), first)
    for cell in others:
        playout.open(cell)
    return playout


def _play_up_to(pattern: Pattern, playout: Playout) -> Position | None:
    """Open what easier logic proves, and stop if that leaves this pattern as the way on."""
    if pattern in (Pattern.ONE_NUMBER, Pattern.CORNER):
        playout.flood()
        position = _position_of(playout.knowledge)
        return position if _easiest_single(position) is pattern else None
    if pattern in (Pattern.FIFTY_FIFTY, Pattern.GUESS):
        odds = playout.follow_logic()
        return _position_of(playout.knowledge) if odds and _kind_of_guess(odds) is pattern else None
    while True:
        playout.follow_single_numbers()
        position = _position_of(playout.knowledge)
        facts = Facts(position, playout.knowledge.lanes.cells(playout.knowledge.mines))
        pairs = [each[-1] for at in facts.constraints for each in rules.by_two_numbers(facts, at)]
        if {step.pattern for step in pairs} <= {pattern}:
            break
        for step in pairs:
            if step.pattern is not pattern:
                playout.learn(step.safe, step.mines)
    if playout.is_won or not (pairs or pattern in (Pattern.SUPPOSITION, Pattern.COUNTING)):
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
    risks, best = odds.risks(), right_answers(odds)
    others = [risk for cell, risk in risks.items() if cell not in best and risk < 1]
    if not others:
        return None
    if risks[best[0]] == 0.5 > min(others):
        return Pattern.FIFTY_FIFTY
    return Pattern.GUESS if min(others) > risks[best[0]] + _CLEAR_LEAD else None


def _position_of(knowledge: Knowledge) -> Position:
    """With a flag on each mine that has been worked out."""
    unpack = knowledge.lanes.unpack
    cells = zip(*map(unpack, (knowledge.open, knowledge.numbers, knowledge.mines)), strict=True)
    shown = (value if opened else FLAG if mined else COVERED for opened, value, mined in cells)
    return Position(knowledge.size, bytes(shown))


def _turned(position: Position, random: Random) -> Position:
    size = position.size
    rows = [position.cells[start : start + size.width] for start in range(0, size.area, size.width)]
    across, down = random.choices((1, -1), k=2)
    rows = [row[::across] for row in rows[::down]]
    if random.random() < 0.5:
        rows = [bytes(column) for column in zip(*rows, strict=True)]
    return Position(BoardSize(len(rows[0]), len(rows), size.mines), b"".join(rows))
