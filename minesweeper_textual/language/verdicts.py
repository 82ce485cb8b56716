"""Sentences for the verdict on a move, and for a cell's risk."""

from minesweeper_textual.analysis.verdicts import Judgement, Verdict
from minesweeper_textual.language.labels import percent
from minesweeper_textual.language.translation import tr


def verdict(judgement: Judgement) -> str:
    risk = percent(judgement.risk)
    risk = risk if judgement.exact else tr("about {percent}", percent=risk)
    risks = {"risk": risk, "lowest": percent(judgement.lowest_risk)}
    match judgement.verdict:
        case Verdict.FIRST:
            return tr("First click, with nothing to go on.")
        case Verdict.SAFE:
            return tr("Safe by logic.")
        case Verdict.FORCED_GUESS if judgement.is_poor:
            return tr(
                "Forced guess, but a poor one: {risk} risk; the safest on offer was {lowest}.",
                **risks,
            )
        case Verdict.FORCED_GUESS if judgement.by_chord:
            return tr(
                "Forced guess, by a chord: {risk} risk; the safest on offer was {lowest}.", **risks
            )
        case Verdict.FORCED_GUESS:
            return tr("Forced guess: {risk} risk; the safest on offer was {lowest}.", **risks)
        case Verdict.NEEDLESS_GUESS if judgement.by_chord:
            return tr(
                "Mistake: a chord on an unproved flag ({risk} risk) while a cell was safe.", **risks
            )
        case Verdict.NEEDLESS_GUESS:
            return tr("Mistake: a guess ({risk} risk) while a cell was safe.", **risks)
        case Verdict.KNOWN_MINE if judgement.by_chord:
            return tr("A chord on a wrong flag opened a mine that you could have proved.")
        case Verdict.KNOWN_MINE:
            return tr("You could have proved that was a mine.")


def risk_of_cell(risk: float | None, *, exact: bool, is_touch: bool = False) -> str:
    """For the cell that is pointed at. An open one has no risk to give."""
    if risk is None and is_touch:
        return tr("Tap a covered cell once to see its risk.")
    if risk is None:
        return tr("Point at a covered cell to see its risk.")
    if risk in (0, 1):
        if risk:
            return tr("This cell is a mine: {risk:.0%} risk.", risk=risk)
        return tr("This cell is safe: {risk:.0%} risk.", risk=risk)
    if exact:
        return tr("This cell: {risk} risk.", risk=percent(risk))
    return tr("This cell: an estimated {risk} risk.", risk=percent(risk))
