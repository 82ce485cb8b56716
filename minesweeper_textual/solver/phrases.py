"""Puts a proof into plain sentences."""

from collections.abc import Collection

from minesweeper_textual.engine.position import Position
from minesweeper_textual.solver.component import WorkLimitError
from minesweeper_textual.solver.proofs import Proof, Prover, Rule


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(chance: float) -> str:
    """Never rounds a real risk to 0% or 100%."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def whole_percent(chance: float) -> int:
    """Only a proof gives 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def phrase(proof: Proof, prover: Prover, position: Position, sources: Collection[int]) -> str:
    """``sources`` are the numbers that prove the unflagged mines on which the proof rests."""
    values = [position.cells[constraint.number] for constraint in proof.constraints]
    match proof.rule:
        case Rule.ONE_NUMBER:
            reason = _one_number(proof, values[0], alone=not sources)
        case Rule.LINE_PATTERN:
            reason = _line_pattern(proof, values)
        case Rule.TWO_NUMBERS:
            reason = _two_numbers(proof, values)
        case Rule.SEVERAL_NUMBERS:
            supposed = "safe" if proof.is_mine else "a mine"
            reason = (
                f"Several numbers: if this cell were {supposed}, the {_listed(values)}"
                " could not all be satisfied."
            )
        case Rule.MINE_COUNTER:
            reason = _mine_counter(proof, prover, position.size.mines)
    return _groundwork([position.cells[source] for source in sources]) + reason


def _groundwork(values: list[int]) -> str:
    if not values:
        return ""
    if len(values) > 1:
        return "Each marked mine is needed by a number with no cell to spare. "
    mines = "a mine" if values[0] == 1 else "both mines" if values[0] == 2 else "all mines"
    return f"A marked {values[0]} has only {count(values[0], 'covered neighbour')}: {mines}. "


def _one_number(proof: Proof, value: int, *, alone: bool) -> str:
    subject = f"This {value}" if alone else f"The {value} beside this cell"
    if proof.is_mine:
        outcome = "that is a mine" if value == 1 else "they are all mines"
        return f"{subject} has only {count(value, 'covered neighbour')}, so {outcome}."
    mines = "a mine" if value == 1 else f"{value} mines"
    touches = f"already touches {mines}" if value else "touches no mine"
    return f"{subject} {touches}, so its other neighbours are safe."


def _pattern_name(needs: list[int], values: list[int]) -> str:
    name = "-".join(map(str, needs))
    return f"{name} pattern" + ("" if needs == values else ", known mines aside")


def _line_pattern(proof: Proof, values: list[int]) -> str:
    needs = [constraint.mines for constraint in proof.constraints]
    facing = "1s" if len(needs) == 3 else "2s"
    if needs != values:
        facing = "two end numbers" if len(needs) == 3 else "two middle numbers"
    return (
        f"{_pattern_name(needs, values)}: the mines fit only opposite the {facing},"
        " so the other cells are safe."
    )


def _two_numbers(proof: Proof, values: list[int]) -> str:
    cramped, filled = proof.constraints
    first = f"the {values[0]}" if values[0] != values[1] else f"one {values[0]}"
    second = f"the {values[1]}" if values[0] != values[1] else "the other"
    if not filled.mines:
        return (
            f"A marked {values[1]} already has all its mines. That leaves the {values[0]} beside"
            " this cell just enough cells, so they are mines."
        )
    name = _pattern_name([filled.mines, cramped.mines], values[::-1])
    shared = count(filled.mines, "mine")
    if proof.is_mine:
        rest = cramped.mines - filled.mines
        outcome = "unshared cell is a mine" if rest == 1 else f"{rest} unshared cells are mines"
        return f"{name}: {first} can share at most {shared} with {second}, so its {outcome}."
    return (
        f"{name}: {first} must share {shared} with {second}."
        f" That satisfies {second}, so its unshared cells are safe."
    )


def _mine_counter(proof: Proof, prover: Prover, total: int) -> str:
    left = prover.mines_left
    sums = f"Mine counter: {total} - {total - left} found = {left} left"
    if not proof.constraints:
        if proof.is_mine:
            return f"{sums}, for {count(left, 'covered cell')}, so every one is a mine."
        return f"{sums}, so every other covered cell is safe."
    supposed = f"{sums}. If this cell were {'safe' if proof.is_mine else 'a mine'},"
    try:
        frontier = prover.frontier_otherwise(proof.constraints, proof.cell, proof.is_mine)
    except WorkLimitError:
        frontier = None
    if frontier:
        tallies = [component.tally for component in frontier.components]
        fewest = sum(tally.fewest for tally in tallies)
        most = fewest + sum(len(tally.layouts) - 1 for tally in tallies) + frontier.interior
        if fewest > left and not any(proof.cell in each.cells for each in proof.constraints):
            return f"{sums}. The marked numbers need all {left}, so cells away from them are safe."
        if fewest > left:
            return f"{supposed} the marked numbers would need at least {fewest}."
        if most < left:
            return f"{supposed} the marked numbers would leave room for only {most}."
    return f"{supposed} the marked numbers could not fit exactly {left}."


def _listed(values: list[int]) -> str:
    if not 1 < len(values) <= 5:
        return f"{len(values)} marked numbers"
    return f"marked {', '.join(map(str, values[:-1]))} and {values[-1]}"
