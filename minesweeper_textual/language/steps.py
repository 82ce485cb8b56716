"""One sentence for each step of an explanation. Capitals A to D in it are always its letters."""

from collections.abc import Callable

from minesweeper_textual.coach.findings import Findings
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.steps import MOST_NUMBERS, Explanation, HintStep, Kind
from minesweeper_textual.engine.geometry import row_and_col
from minesweeper_textual.engine.position import FLAG
from minesweeper_textual.language.labels import LETTERS, cell_list, listed, mines, percent
from minesweeper_textual.language.translation import gettext_noop, sentences, tr, trc, trn


def headline(explanation: Explanation) -> str:
    last, cell = explanation.steps[-1], explanation.cell
    if last.guess:
        message = gettext_noop("Guess row {row}, column {col}.")
    elif cell in last.mines:
        message = gettext_noop("Row {row}, column {col} is a mine.")
    elif explanation.position.cells[cell] == FLAG:
        message = gettext_noop("The flag at row {row}, column {col} is wrong.")
    else:
        message = gettext_noop("Row {row}, column {col} is safe.")
    return tr(message, **row_and_col(explanation.position.size, cell))


def nudge(explanation: Explanation) -> str:
    """Where to look, without the answer."""
    is_flag = explanation.position.cells[explanation.cell] == FLAG
    news = tr("One of your flags is wrong.") if is_flag else tr("A cell is safe.")
    if explanation.pattern is Pattern.COUNTING:
        return sentences(news, tr("Look at the mine counter."))
    count = len(explanation.key_numbers)
    where = trn("Look at the marked number.", "Look at the marked numbers.", count)
    return sentences(news, where if count else "")


def sentence(explanation: Explanation, index: int) -> str:
    step = explanation.steps[index]
    return _WORDINGS[step.kind](explanation, step)


def without_picture(explanation: Explanation, index: int) -> str:
    """The sentence, and then in words all that its picture would show."""
    step, size = explanation.steps[index], explanation.position.size
    parts = [sentence(explanation, index)]
    if len(step.numbers) > MOST_NUMBERS:
        cells = cell_list(size, [each.number for each in step.numbers])
        parts.append(tr("The numbers are at {cells}.", cells=cells))
    else:
        parts += [
            tr(
                "{letter} is at row {row}, column {col}.",
                letter=letter,
                **row_and_col(size, number),
            )
            for letter, (number, _, _) in zip(LETTERS, step.numbers, strict=False)
        ]
    for message, listed_cells in (
        (gettext_noop("Shaded: {cells}."), step.shaded),
        (gettext_noop("Mines: {cells}."), step.mines),
        (gettext_noop("Safe: {cells}."), step.safe),
    ):
        parts.append(tr(message, cells=cell_list(size, listed_cells)) if listed_cells else "")
    return sentences(*parts)


def in_lines(explanation: Explanation) -> list[str]:
    count = len(explanation.steps)
    lines = [f"{at + 1}. {without_picture(explanation, at)}" for at in range(count)]
    return [headline(explanation), *lines]


def in_one_line(explanation: Explanation) -> str:
    """For scripts, which read its first sentence and the two lists at its end."""
    size, count = explanation.position.size, len(explanation.steps)
    numbers = {each.number for step in explanation.steps for each in step.numbers}
    found = {cell for cell, is_mine in explanation.known_before(count).items() if is_mine}
    parts = [headline(explanation), *(without_picture(explanation, at) for at in range(count))]
    if numbers:
        parts.append(tr("Marked numbers: {cells}.", cells=cell_list(size, numbers)))
    if found := found - {explanation.cell}:
        parts.append(tr("Marked mines: {cells}.", cells=cell_list(size, found)))
    return sentences(*parts)


def _letters(step: HintStep) -> str:
    *others, last = list(LETTERS[: len(step.numbers)])
    return tr("{others} and {last}", others=listed(others), last=last)


def _sum_for(explanation: Explanation, step: HintStep, at: int) -> dict[str, int | str]:
    number, need, _ = step.numbers[at]
    value = explanation.position.cells[number]
    return {"letter": LETTERS[at], "value": value, "known": value - need, "need": need}


def _filled(explanation: Explanation, step: HintStep) -> str:
    if len(step.numbers) > MOST_NUMBERS:
        return tr(
            "Begin with the easy mines: each one drawn touches a number with no cell to spare."
        )
    if len(step.numbers) > 1:
        return tr(
            "{letters} each touch only as many covered cells as their number,"
            " so those cells are all mines.",
            letters=_letters(step),
        )
    return trn(
        "A is {n}, and only one cell around it can hold a mine, so that is the mine.",
        "A is {n}, and only {n} cells around it can hold a mine, so they are all mines.",
        step.numbers[0].mines,
    )


def _satisfied(explanation: Explanation, step: HintStep) -> str:
    if not (value := explanation.position.cells[step.numbers[0].number]):
        return tr("A is blank and touches no mine, so every cell around it is safe.")
    return trn(
        "A is {n} and already touches a mine, so its other cells are safe.",
        "A is {n} and already touches {n} mines, so its other cells are safe.",
        value,
    )


def _reduction(explanation: Explanation, step: HintStep) -> str:
    sums = (_needs(explanation, step, at) for at in range(len(step.numbers)))
    if step.supposed:
        message = gettext_noop("Take off the mines, real or supposed: {sums}.")
    else:
        message = gettext_noop("Take off the known mines: {sums}.")
    return tr(message, sums=trc("between cells", "; ").join(sums))


def _needs(explanation: Explanation, step: HintStep, at: int) -> str:
    figures = _sum_for(explanation, step, at)
    if figures["known"] and step.supposed:
        return tr("for {letter}, {value} less {known} is {need}", **figures)
    if figures["known"]:
        return tr("for {letter}, {value} less {known} known is {need}", **figures)
    return tr("{letter} still needs {need}", **figures)


def _contained(_: Explanation, step: HintStep) -> str:
    return tr(
        "A needs {mines} in the shaded cells, and that is all that B needs,"
        " so B's other unknown cells are safe.",
        mines=mines(step.numbers[0].mines),
    )


def _overflow(_: Explanation, step: HintStep) -> str:
    first, second = step.numbers
    if step.safe:
        return trn(
            "A lets the shaded cells hold only {mines} and B needs {need},"
            " so B's one other cell is a mine and the rest around A is safe.",
            "A lets the shaded cells hold only {mines} and B needs {need},"
            " so B's {n} other cells are mines and the rest around A is safe.",
            len(step.mines),
            mines=mines(first.mines),
            need=second.mines,
        )
    return trn(
        "A lets the shaded cells hold only {mines}, but B needs {need},"
        " so B's one other cell is a mine.",
        "A lets the shaded cells hold only {mines}, but B needs {need},"
        " so B's {n} other cells are mines.",
        len(step.mines),
        mines=mines(first.mines),
        need=second.mines,
    )


def _supposition(_: Explanation, step: HintStep) -> str:
    if step.mines:
        return tr("Suppose that the marked cell were a mine, and see what follows.")
    return tr("Suppose that the marked cell were safe, and see what follows.")


def _broken(explanation: Explanation, step: HintStep) -> str:
    figures = _sum_for(explanation, step, 0)
    if step.numbers[0].mines < 0:
        return tr("But A is {value}, and it would touch {known} mines: too many.", **figures)
    room = mines(int(figures["known"]) + len(step.shaded))
    return tr(
        "But A is {value}, and it could now touch at most {room}: too few.", room=room, **figures
    )


def _refutation(_: Explanation, step: HintStep) -> str:
    if step.safe:
        return tr("So the supposition was wrong: that cell cannot be a mine.")
    return tr("So the supposition was wrong: that cell must be a mine.")


def _tally(explanation: Explanation, step: HintStep) -> str:
    assert step.sums is not None
    position, left = explanation.position, step.sums.left
    flags = {cell for cell, shown in enumerate(position.cells) if shown == FLAG}
    known = explanation.known_before(explanation.steps.index(step))
    found = {cell for cell, is_mine in known.items() if is_mine} | explanation.trusted_flags
    figures = {"counter": position.size.mines - len(flags), "left": mines(left)}
    figures |= {"drawn": len(found - flags), "doubtful": len(flags - found)}
    if figures["doubtful"]:
        message = gettext_noop(
            "The counter reads {counter}; less the {drawn} drawn, and plus {doubtful} for flags"
            " that are not proved, that leaves {left} to find."
        )
    elif figures["drawn"]:
        message = gettext_noop(
            "The counter reads {counter}; less the {drawn} drawn, that leaves {left} to find."
        )
    else:
        message = gettext_noop("The counter reads {counter}, so that leaves {left} to find.")
    return tr(message, **figures)


def _groups(_: Explanation, step: HintStep) -> str:
    assert step.sums is not None
    is_first = len(step.shaded) == sum(len(each.cells) for each in step.numbers)
    held, needs = (
        mines(step.sums.held),
        trc("a sum", " + ").join(str(each.mines) for each in step.numbers),
    )
    if len(step.numbers) == 1 and is_first:
        return tr("A needs {mines}, all in the shaded cells.", mines=held)
    if len(step.numbers) == 1:
        return tr("A needs {sum} more, so the shaded cells hold {mines}.", sum=needs, mines=held)
    if is_first:
        message = gettext_noop(
            "{letters} share no cell and need {sum}, so the shaded cells hold {mines}."
        )
    else:
        message = gettext_noop("{letters} need {sum} more, so the shaded cells now hold {mines}.")
    return tr(message, letters=_letters(step), sum=needs, mines=held)


def _count(explanation: Explanation, step: HintStep) -> str:
    assert step.sums is not None
    sums = step.sums
    figures = vars(sums) | {"rest": mines(sums.left - sums.held), "room": sums.held + sums.others}
    if step.safe:
        message = gettext_noop(
            "That is every mine that is left, so all the other covered cells are safe."
        )
    elif step.mines:
        message = gettext_noop(
            "{left} less {held} leaves {rest} for just as many other cells, so each is a mine."
        )
    elif sums.left < 0:
        message = gettext_noop("But that is more mines than the board has.")
    elif sums.held > sums.left:
        message = gettext_noop(
            "But only {left} would be left to find, and those cells need {held}."
        )
    else:
        message = gettext_noop("But {left} would be left to find, with room for only {room}.")
    earlier = explanation.steps[: explanation.steps.index(step)]
    told = [each.sums.left for each in earlier if each.sums and each.kind is Kind.TALLY]
    before = told[-1] if told else sums.left
    since = tr(
        "{before} less {gone} drawn since is {left}.",
        before=before,
        gone=before - sums.left,
        left=sums.left,
    )
    return sentences(since * (before > sums.left >= 0), tr(message, **figures))


def _exhaustion(_: Explanation, step: HintStep) -> str:
    if step.sums:
        return tr("However the mines left are fitted to the marked numbers, this cell is the same.")
    return tr("However mines are fitted to the marked numbers, this cell comes out the same.")


def _no_safe_cell(_: Explanation, step: HintStep) -> str:
    assert step.guess is not None
    if step.guess.exact:
        return tr("No cell is safe, so a guess is needed.")
    return tr("This position is too large to count exactly, and no safe cell was found.")


def _guess(_: Explanation, step: HintStep) -> str:
    assert step.guess is not None
    risk, lowest = percent(step.guess.risk), percent(step.guess.lowest_risk)
    if step.pattern is Pattern.FIFTY_FIFTY:
        return tr("No later move can settle this 50/50, so take it now and use what it shows.")
    if not step.guess.exact:
        return tr("This one has an estimated {risk} risk.", risk=risk)
    if risk == lowest:
        return tr("This one has a {risk} risk, the lowest on the board.", risk=risk)
    return tr(
        "Its risk is {risk}, not the lowest ({lowest}), but it is likelier to lead to a win.",
        risk=risk,
        lowest=lowest,
    )


_WORDINGS: dict[Kind, Callable[[Explanation, HintStep], str]] = {
    Kind.FILLED: _filled,
    Kind.SATISFIED: _satisfied,
    Kind.REDUCTION: _reduction,
    Kind.CONTAINED: _contained,
    Kind.OVERFLOW: _overflow,
    Kind.SUPPOSITION: _supposition,
    Kind.BROKEN: _broken,
    Kind.REFUTATION: _refutation,
    Kind.TALLY: _tally,
    Kind.GROUPS: _groups,
    Kind.COUNT: _count,
    Kind.EXHAUSTION: _exhaustion,
    Kind.FIRST_CLICK: lambda *_: tr("It is the first click."),
    Kind.NO_SAFE_CELL: _no_safe_cell,
    Kind.GUESS: _guess,
}


def no_move(findings: Findings) -> str:
    if findings.odds:
        return tr("Nothing is left to open.")
    if not findings.exact:
        return tr("This position is too large to count exactly, and no safe cell was found.")
    return tr("No cell is safe by these numbers alone. Odds need the whole board and its total.")
