"""What the analysis board says about a position."""

from textual.content import Content

from minesweeper_textual.coach.findings import Findings
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.geometry import Cell, usual_mines
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION, Position
from minesweeper_textual.engine.sketch import Sketch
from minesweeper_textual.language import steps
from minesweeper_textual.language.labels import (
    cell_list,
    cell_name,
    listed,
    mines,
    percent,
    whole_percent,
)
from minesweeper_textual.language.lessons import pattern_name
from minesweeper_textual.language.translation import sentences, tr, trn
from minesweeper_textual.language.verdicts import risk_of_cell
from minesweeper_textual.ui.analyse.editor import Draft, Editor
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.walkthrough import with_letters
from minesweeper_textual.ui.look.text import led_by, padded


def size_label(sketch: Sketch) -> str:
    size = sketch.size
    total = tr("no total") if sketch.is_fragment else mines(size.mines)
    return f"{size.width}x{size.height} · {total}"


def value_name(shown: int) -> str:
    return {COVERED: tr("Covered"), FLAG: tr("Flag")}.get(shown, str(shown))


def how_to_begin(app: MinesweeperApp) -> Content:
    if app.client.is_touch:
        how = tr("Choose a screenshot, or pick a number below and tap cells to draw.")
    elif app.client.is_own_page or not app.client.is_served:
        how = tr("Paste a grid or a code, drop a screenshot here, or type numbers on the cells.")
    else:
        how = tr("Paste a grid or a position code, or type numbers on the cells.")
    return led_by(tr("Where is your next move?"), "bold", how)


def likely_total(draft: Draft) -> int | None:
    """The total that a fragment would have as a whole board, unless that is known not to fit."""
    size = draft.sketch.size
    return None if draft.assumed_mines else usual_mines(size.width, size.height)


def about_the_total(app: MinesweeperApp, draft: Draft) -> str:
    if draft.doubts:
        return ""
    if draft.sketch.is_fragment:
        press = app.press("whole_board")
        if likely := likely_total(draft):
            total = mines(likely)
            return tr(
                "{press} for odds, if this is a whole board of {total}.", press=press, total=total
            )
        return tr("{press} to give a mine total, and see the odds.", press=press)
    if draft.assumed_mines:
        how = tr("{press} to change it.", press=app.press("board_size"))
        total = tr("The total is taken to be {mines}.", mines=draft.assumed_mines)
        return total if app.client.is_touch else sentences(total, how)
    return ""


def supposing(app: MinesweeperApp, editor: Editor) -> str:
    """It is said for as long as it holds, since a supposed number looks like any other."""
    position, cells = editor.sketch.position, editor.supposed
    if len(cells) > 1 or not editor.has_just_supposed:
        return tr("Only supposed: {cells}.", cells=cell_list(position.size, cells))
    values = {"number": position.cells[cells[0]], "press": app.press("undo")}
    return tr("Supposing a {number}. {press} to take it back.", **values)


def is_told_at_once(answer: Explanation) -> bool:
    return len(answer.steps) == 1 or bool(answer.steps[0].guess)


def answer_in_brief(app: MinesweeperApp, answer: Explanation) -> Content:
    count = len(answer.steps)
    if is_told_at_once(answer):
        why = sentences(*(steps.sentence(answer, index) for index in range(count)))
    else:
        name = tr("Pattern: {name}.", name=pattern_name(answer.pattern)) if answer.pattern else ""
        press = app.press("next_step")
        why = sentences(name, tr("{press} for its {count} steps.", press=press, count=count))
    return with_letters(led_by(steps.headline(answer), "bold", why))


def about_cell(findings: Findings, cell: Cell, *, is_touch: bool) -> str:
    shown = findings.position.cells[cell]
    if shown == QUESTION:
        return beyond_the_edge()
    if shown >= COVERED and cell not in findings.risks:
        return tr("The numbers in sight do not settle this cell.")
    if not findings.odds and shown < COVERED:
        return ""
    return risk_of_cell(findings.risks.get(cell), exact=findings.exact, is_touch=is_touch)


def beyond_the_edge() -> str:
    return tr("That cell is beyond the fragment's edge, where anything may lie.")


def conflict(position: Position, conflicts: list[list[Cell]], error: str) -> Content:
    """With no numbers at fault it is the total, which the ``error`` names."""
    if not conflicts or len(conflicts[0]) == 1:
        return Content.styled(error, "$error")
    numbers = cell_list(position.size, conflicts[0])
    why = tr("These numbers cannot all be right: {cells}.", cells=numbers)
    return led_by(tr("Impossible."), "bold $error", why)


def if_only_a_part(app: MinesweeperApp) -> str:
    press = app.press("board_size")
    return tr("Is it only part of a board? {press} to open its edges.", press=press)


def doubt(position: Position, count: int, cell: Cell | None) -> Content:
    lead = trn("Check {n} marked cell.", "Check {n} marked cells.", count)
    how = tr("Go to one, and say what the picture shows there.")
    if cell is not None:
        how = tr(
            "The one at {cell} was read as “{value}”. Accept that, or choose what it shows.",
            cell=cell_name(position.size, cell),
            value=value_name(position.cells[cell]),
        )
    return led_by(lead, "bold $warning", how)


def totals(findings: Findings | None) -> dict[str, str]:
    counts = [str(len(findings.safe)), str(len(findings.mines))] if findings else ["-", "-"]
    facts = dict(zip((tr("Safe cells"), tr("Sure mines")), counts, strict=True))
    if findings and (odds := findings.odds):
        if not findings.safe and not odds.is_finished:
            facts[tr("Lowest risk")] = percent(odds.lowest_risk)
        if odds.interior_cells:
            facts[tr("Far cells")] = percent(odds.interior_risk)
    return facts


def chances(findings: Findings, cell: Cell, numbers: dict[int, float | None]) -> Content:
    """What a covered cell could turn out to be, two to a line."""
    risk = findings.risks.get(cell)
    outcomes = {tr("Mine"): risk} if risk != 0 else {}
    outcomes |= {str(number): chance for number, chance in numbers.items()}
    if None in outcomes.values():
        return Content.styled(listed(list(outcomes)), "bold")
    entries = [
        Content.assemble(
            (padded(f"{label}:", 5, "right"), "$text-muted"), " ", (_brief(chance), "bold")
        )
        for label, chance in outcomes.items()
        if chance
    ]
    return Content("\n").join(
        Content(" ").join(entries[at : at + 2]) for at in range(0, len(entries), 2)
    )


def _brief(chance: float) -> str:
    return ("<1%" if chance < 0.005 else f"{whole_percent(chance)}%").ljust(4)


def chance_of(chance: float | None) -> str:
    return tr("possible") if chance is None else percent(chance)
