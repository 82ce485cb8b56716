"""What there is to say when a position has no move to give."""

from minesweeper_textual.coach.findings import Findings
from minesweeper_textual.language.translation import tr


def no_move(findings: Findings) -> str:
    if findings.odds:
        return tr("Nothing is left to open.")
    if not findings.exact:
        return tr("This position is too large to count exactly, and no safe cell was found.")
    return tr("No cell is safe by these numbers alone. Odds need the whole board and its total.")
