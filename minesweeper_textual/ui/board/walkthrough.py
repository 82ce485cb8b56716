"""Shows an explanation a step at a time: its picture on the board, and its sentence."""

import re
from collections.abc import Mapping

from textual.content import Content
from textual.geometry import clamp

from minesweeper_textual.art.look import Mark
from minesweeper_textual.coach.steps import MOST_NUMBERS, Explanation, HintStep, Kind
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.position import FLAG
from minesweeper_textual.language import steps
from minesweeper_textual.language.labels import LETTERS
from minesweeper_textual.language.lessons import pattern_name
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.ui.board.view import BoardView

_LETTER = re.compile(f"(?<![A-Za-z])[{LETTERS}](?![A-Za-z])")
_PRELUDE = -1


class Walkthrough:
    def __init__(
        self,
        explanation: Explanation,
        *,
        prelude: str = "",
        lead: Content | None = None,
        chosen: Mapping[Cell, Mark] | None = None,
    ) -> None:
        """A ``prelude`` is a page before the first step. A ``lead`` goes before every sentence.

        The cell that the player has ``chosen`` is marked in every picture.
        """
        self._chosen = dict(chosen or {})
        self.explanation = explanation
        self._prelude, self._lead = prelude, lead
        self._index = self._first = _PRELUDE if prelude else 0

    @property
    def is_at_end(self) -> bool:
        return self._index == len(self.explanation.steps) - 1

    @property
    def named_cell(self) -> Cell | None:
        """The cell that its words give by row and column."""
        return self.explanation.cell if self.is_at_end else None

    def turn(self, pages: int) -> None:
        self._index = clamp(self._index + pages, self._first, len(self.explanation.steps) - 1)

    def draw(self, view: BoardView) -> None:
        explanation = self.explanation
        if self._index == _PRELUDE:
            marks, tags = dict.fromkeys(explanation.key_numbers, Mark.NUMBER), dict[Cell, str]()
            subjects = list(marks)
        else:
            marks, tags = self._picture(step := explanation.steps[self._index])
            subjects = [*(each.number for each in step.numbers[:1]), *list(step.found)[:1]]
        telling = {cell: mark for cell, mark in marks.items() if mark is not Mark.SHADED}
        view.set_marks(marks | self._chosen | telling, tags)
        for cell in [*subjects, *[explanation.cell] * self.is_at_end]:
            view.bring_into_view(cell)

    def words(self) -> Content:
        if self._index == _PRELUDE:
            return Content(self._prelude)
        explanation, count = self.explanation, len(self.explanation.steps)
        page = Content.styled(f"{self._index + 1}/{count} " * (count > 1), "$text-muted")
        headline = steps.headline(explanation) if self.is_at_end else ""
        sentence = steps.sentence(explanation, self._index)
        words = Content(sentences(sentence, headline))
        words = words.stylize("bold", len(words) - len(headline)) if headline else words
        lead = self._lead + " " if self._lead else Content()
        return lead + page + with_letters(words)

    def keys(self) -> dict[str, str]:
        keys = {"previous_step": tr("Step back"), "next_step": tr("Next step")}
        if pattern := self.explanation.pattern:
            keys["lesson"] = tr("Lesson: {pattern}", pattern=pattern_name(pattern))
        return keys

    def _picture(self, step: HintStep) -> tuple[dict[Cell, Mark], dict[Cell, str]]:
        explanation, shown = self.explanation, self.explanation.position.cells
        marks = dict.fromkeys(step.shaded, Mark.SHADED)
        for cell, is_mine in explanation.known_before(self._index).items():
            marks[cell] = Mark.KNOWN_MINE if is_mine else Mark.KNOWN_SAFE
        supposed = explanation.supposed_before(self._index) | (step.found if step.supposed else {})
        real = explanation.known_before(self._index).keys() | explanation.trusted_flags
        tags = dict.fromkeys(supposed.keys() - real, "?")
        marks |= {
            cell: Mark.SUPPOSED_MINE if supposed[cell] else Mark.SUPPOSED_SAFE for cell in tags
        }
        if not step.supposed:
            marks |= dict.fromkeys(step.mines, Mark.MINE)
            marks |= {
                cell: Mark.WRONG_FLAG if shown[cell] == FLAG else Mark.SAFE for cell in step.safe
            }
        numbers = [each.number for each in step.numbers]
        if len(numbers) <= MOST_NUMBERS:
            tags |= dict(zip(numbers, LETTERS, strict=False))
        if len(numbers) <= MOST_NUMBERS or step.kind is not Kind.FILLED:
            marks |= dict.fromkeys(numbers, Mark.NUMBER)
        if step.kind is Kind.GUESS:
            marks[explanation.cell] = Mark.GUESS
        return marks, tags


def with_letters(words: Content) -> Content:
    """Each letter in the colour that its number has on the board."""
    for match in _LETTER.finditer(words.plain):
        words = words.stylize(f"$ink on $clue-{match[0].lower()}", *match.span())
    return words
