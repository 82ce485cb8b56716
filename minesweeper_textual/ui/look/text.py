"""Lines up and styles text in any language. A Chinese character takes two columns."""

import re
from collections.abc import Iterable
from typing import Literal

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from minesweeper_textual.engine.position import FLAG, Position
from minesweeper_textual.language.translation import sentences

_MEDALS = ("gold", "silver", "bronze")
_CHINESE = "\u3000-\u303f\u4e00-\u9fff\uff00-\uffef"
_OPENERS, _CLOSERS = "（“", "，。、；：？！）”…"  # noqa: RUF001 - no line may end, or begin, with one
_WORD = rf"\s*[{_OPENERS}]*(?:[{_CHINESE}]|[^\s{_CHINESE}]+)[{_CLOSERS}]*\s*"
"""It is compiled only when needed, since such wide ranges take milliseconds."""


def padded(text: str, width: int, side: Literal["left", "centre", "right"] = "left") -> str:
    """Exactly ``width`` columns, with the text on that side, and cut if it is too long."""
    spare = max(width - cell_len(text), 0)
    indent = {"left": 0, "centre": spare // 2, "right": spare}[side]
    return set_cell_size(" " * indent + text, width)


def led_by(lead: str, style: str, rest: str) -> Content:
    """Two sentences, the first in a style of its own."""
    return Content(sentences(lead, rest)).stylize(style, 0, len(lead))


def place_mark(place: int, width: int = 0) -> Content:
    """A place in a ranking, on the right of ``width``. The first three get a star."""
    if place > len(_MEDALS):
        return Content.styled(str(place).rjust(width), "$text-muted")
    return Content.styled(f"★ {place}".rjust(width), f"bold ${_MEDALS[place - 1]}")


def counter_of(position: Position) -> str:
    """The mine counter, for a screen that has no status bar."""
    return f"⚑ {position.size.mines - position.cells.count(FLAG)}"


def needs_own_breaks(text: Content) -> bool:
    """Textual breaks lines only at spaces, and Chinese has them only around numbers."""
    return not text.plain.isascii() and bool(re.search(f"[{_CHINESE}]", text.plain))


def wrapped(text: Content, width: int) -> list[Content]:
    if not needs_own_breaks(text):
        return text.wrap(width)
    lines = []
    for paragraph in text.split("\n", allow_blank=True):
        breaks, used = [], 0
        for word in re.finditer(_WORD, paragraph.plain):
            if used and used + cell_len(word[0].rstrip()) > width:
                breaks.append(word.start())
                used = 0
            used += cell_len(word[0])
        lines += [line for part in paragraph.divide(breaks) for line in part.rstrip().wrap(width)]
    return lines


def target(*lines: Content) -> Content:
    """One row of a list, for a finger: three lines under a rule, with its label in the middle."""
    return Content("\n").join([Content.styled("▔" * 80, "$key-face"), *lines, Content(" ")][:3])


def ranking_row(mark: Content, name: str, figure: str, width: int, *, is_own: bool) -> Content:
    """A place's mark, a name that is cut to fit, and a figure on the right."""
    lead, style = mark + " " if mark else mark, "bold $accent" * is_own
    name = padded(name, width - lead.cell_length - cell_len(figure) - 1)
    return Content.assemble(lead, (name, style), " ", (figure, style))


def ticks(verdicts: Iterable[bool]) -> Content:
    return Content.assemble(*(("✓", "$success") if it else ("✗", "$error") for it in verdicts))
