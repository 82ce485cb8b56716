"""A hint in one line, for scripts. They read it, so it keeps the words of the first release."""

from minesweeper_textual.coach.hints import Hint, HintKind
from minesweeper_textual.coach.proofs import Proof, Rule
from minesweeper_textual.coach.steps import Guess
from minesweeper_textual.engine.geometry import place_of
from minesweeper_textual.language.labels import cell_list, listed, mines, percent
from minesweeper_textual.language.translation import later, sentences, tr, trn

_MOST_NUMBERS_NAMED = 5
_HEADLINES = {
    HintKind.SAFE: later("Row {row}, column {col} is safe."),
    HintKind.MINE: later("Row {row}, column {col} is a mine."),
    HintKind.WRONG_FLAG: later("The flag at row {row}, column {col} is wrong."),
    HintKind.GUESS: later("Guess row {row}, column {col}."),
}


def headline(hint: Hint) -> str:
    return tr(_HEADLINES[hint.kind], **place_of(hint.position.size, hint.cell))


def reason(hint: Hint) -> str:
    match hint.basis:
        case Proof() as proof:
            return sentences(_groundwork(hint), _deduction(hint, proof))
        case Guess() as guess:
            return sentences(_no_safe_cell(guess), _why_this_guess(guess))
    return tr("It is the first click.")


def without_marks(hint: Hint) -> str:
    """The whole hint in words, for when there is no board to mark."""
    parts = [headline(hint), reason(hint)]
    if hint.numbers:
        parts.append(
            tr("Marked numbers: {cells}.", cells=cell_list(hint.position.size, hint.numbers))
        )
    if hint.derived:
        parts.append(
            tr("Marked mines: {cells}.", cells=cell_list(hint.position.size, hint.derived))
        )
    return sentences(*parts)


def _no_safe_cell(guess: Guess) -> str:
    if guess.exact:
        return tr("No cell is safe, so a guess is needed.")
    return tr("This position is too large to count exactly, and no safe cell was found.")


def _why_this_guess(guess: Guess) -> str:
    risk, lowest = percent(guess.risk), percent(guess.lowest_risk)
    if not guess.exact:
        return tr("This one has an estimated {risk} risk.", risk=risk)
    if risk == lowest:
        return tr("This one has a {risk} risk, the lowest on the board.", risk=risk)
    return tr(
        "This one has a {risk} risk."
        " The lowest is {lowest}, but this is likelier to lead to a win.",
        risk=risk,
        lowest=lowest,
    )


def _groundwork(hint: Hint) -> str:
    """Why the unflagged mines that the proof rests on are mines."""
    match [hint.position.cells[source] for source in hint.sources]:
        case []:
            return ""
        case [1]:
            return tr("A marked 1 has only 1 covered neighbour: a mine.")
        case [2]:
            return tr("A marked 2 has only 2 covered neighbours: both mines.")
        case [value]:
            return tr("A marked {n} has only {n} covered neighbours: all mines.", n=value)
    return tr("Each marked mine is needed by a number with no cell to spare.")


def _deduction(hint: Hint, proof: Proof) -> str:
    values = [hint.position.cells[constraint.number] for constraint in proof.constraints]
    match proof.rule:
        case Rule.ONE_NUMBER:
            return _one_number(proof, values[0], alone=not hint.sources)
        case Rule.LINE_PATTERN:
            return _line_pattern(proof, values)
        case Rule.TWO_NUMBERS:
            return _two_numbers(proof, values)
        case Rule.SEVERAL_NUMBERS:
            return _several_numbers(proof, values)
        case Rule.MINE_COUNTER:
            return _mine_counter(proof, hint.position.size.mines)


def _one_number(proof: Proof, value: int, *, alone: bool) -> str:
    number = tr("This {n}", n=value) if alone else tr("The {n} beside this cell", n=value)
    if proof.is_mine:
        return trn(
            "{number} has only {n} covered neighbour, so that is a mine.",
            "{number} has only {n} covered neighbours, so they are all mines.",
            value,
            number=number,
        )
    if not value:
        return tr("{number} touches no mine, so its other neighbours are safe.", number=number)
    return trn(
        "{number} already touches a mine, so its other neighbours are safe.",
        "{number} already touches {n} mines, so its other neighbours are safe.",
        value,
        number=number,
    )


def _pattern_name(needs: list[int], values: list[int]) -> str:
    name = "-".join(map(str, needs))
    if needs == values:
        return tr("{name} pattern", name=name)
    return tr("{name} pattern, known mines aside", name=name)


def _line_pattern(proof: Proof, values: list[int]) -> str:
    needs = [constraint.mines for constraint in proof.constraints]
    if needs == values:
        facing = tr("the {n}s", n=1 if len(needs) == 3 else 2)
    else:
        facing = tr("the two end numbers") if len(needs) == 3 else tr("the two middle numbers")
    return tr(
        "{pattern}: the mines fit only opposite {numbers}, so the other cells are safe.",
        pattern=_pattern_name(needs, values),
        numbers=facing,
    )


def _two_numbers(proof: Proof, values: list[int]) -> str:
    cramped, filled = proof.constraints
    if not filled.mines:
        return tr(
            "A marked {full} already has all its mines. That leaves the {other} beside this cell"
            " just enough cells, so they are mines.",
            full=values[1],
            other=values[0],
        )
    are_alike = values[0] == values[1]
    parts = {
        "pattern": _pattern_name([filled.mines, cramped.mines], values[::-1]),
        "first": tr("one {n}", n=values[0]) if are_alike else tr("the {n}", n=values[0]),
        "second": tr("the other") if are_alike else tr("the {n}", n=values[1]),
        "mines": mines(filled.mines),
    }
    if proof.is_mine:
        return trn(
            "{pattern}: {first} can share at most {mines} with {second},"
            " so its unshared cell is a mine.",
            "{pattern}: {first} can share at most {mines} with {second},"
            " so its {n} unshared cells are mines.",
            cramped.mines - filled.mines,
            **parts,
        )
    return tr(
        "{pattern}: {first} must share {mines} with {second}."
        " That satisfies {second}, so its unshared cells are safe.",
        **parts,
    )


def _supposing_otherwise(proof: Proof, outcome: str) -> str:
    if proof.is_mine:
        return tr("If this cell were safe, {outcome}.", outcome=outcome)
    return tr("If this cell were a mine, {outcome}.", outcome=outcome)


def _several_numbers(proof: Proof, values: list[int]) -> str:
    if 1 < len(values) <= _MOST_NUMBERS_NAMED:
        others = listed([str(value) for value in values[:-1]])
        numbers = tr("the marked {others} and {last}", others=others, last=values[-1])
    else:
        numbers = tr("the {count} marked numbers", count=len(values))
    if proof.is_mine:
        message = later(
            "Several numbers: if this cell were safe, {numbers} could not all be satisfied."
        )
    else:
        message = later(
            "Several numbers: if this cell were a mine, {numbers} could not all be satisfied."
        )
    return tr(message, numbers=numbers)


def _mine_counter(proof: Proof, total: int) -> str:
    assert proof.count is not None
    left, room = proof.count.mines_left, proof.count.room
    sums = {"total": total, "found": total - left, "left": left}
    if not proof.constraints and proof.is_mine:
        return trn(
            "Mine counter: {total} - {found} found = {left} left, for {n:,} covered cell,"
            " so every one is a mine.",
            "Mine counter: {total} - {found} found = {left} left, for {n:,} covered cells,"
            " so every one is a mine.",
            left,
            **sums,
        )
    if not proof.constraints:
        return tr(
            "Mine counter: {total} - {found} found = {left} left,"
            " so every other covered cell is safe.",
            **sums,
        )
    is_away = not any(proof.cell in each.cells for each in proof.constraints)
    if room and room[0] > left and is_away:
        why = tr("The marked numbers need all {left}, so cells away from them are safe.", left=left)
    elif room and room[0] > left:
        why = _supposing_otherwise(
            proof, tr("the marked numbers would need at least {n}", n=room[0])
        )
    elif room and room[-1] < left:
        why = _supposing_otherwise(
            proof, tr("the marked numbers would leave room for only {n}", n=room[-1])
        )
    else:
        why = _supposing_otherwise(
            proof, tr("the marked numbers could not fit exactly {n}", n=left)
        )
    return sentences(tr("Mine counter: {total} - {found} found = {left} left.", **sums), why)
