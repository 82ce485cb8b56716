"""All that decides how one cell is drawn."""

from enum import Enum, auto
from typing import NamedTuple

from minesweeper_textual.engine.position import FLAG, QUESTION

# What a cell may show once the game is lost, numbered on from the engine's values.
MINE, EXPLODED, WRONG_FLAG = range(QUESTION + 1, QUESTION + 4)
UNSEEN = WRONG_FLAG + 1
"""A cell of a fragment's margin, which stands for all that is out of sight."""


class Mark(Enum):
    """What the coach points at."""

    NUMBER = auto()
    START = auto()
    SAFE = auto()
    MINE = auto()
    GUESS = auto()
    WRONG_FLAG = auto()
    SHADED = auto()
    KNOWN_SAFE = auto()  # from an earlier step
    KNOWN_MINE = auto()
    SUPPOSED_SAFE = auto()
    SUPPOSED_MINE = auto()
    PAUSE = auto()
    DOUBT = auto()  # It may have been misread from a picture.
    CONFLICT = auto()


class Focus(Enum):
    CURSOR = auto()
    HOVER = auto()
    PRESSED = auto()


class Glow(NamedTuple):
    """A colour that is passing over the cell."""

    colour: str
    strength: float


class Look(NamedTuple):
    shown: int
    is_odd: bool = False
    """For the chequer of a board of characters."""
    mark: Mark | None = None
    percent: int | None = None
    """The risk for the heat map, where only a proof gives 0 or 100."""
    focus: Focus | None = None
    glow: Glow | None = None
    tag: str = ""
    """One character beside the symbol, which tells marked cells apart."""
    has_lower_edge: bool = False
    """On a board of characters: the covered area ends under this cell."""

    @property
    def shown_mark(self) -> Mark | None:
        """The odds mark what they prove, except a flag that is right."""
        if self.mark or (self.shown, self.percent) == (FLAG, 100):
            return self.mark
        return {0: Mark.SAFE, 100: Mark.MINE, None: None}.get(self.percent)
