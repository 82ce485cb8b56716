"""Lines up and styles text in any language. A Chinese character takes two columns."""

from typing import Literal

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from minesweeper_textual.engine.position import FLAG, Position
from minesweeper_textual.language.translation import sentences

_MEDALS = ("gold", "silver", "bronze")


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
    return f"⚑ {position.size.mines - position.cells.count(FLAG):03}"
