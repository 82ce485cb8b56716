"""All that decides how one cell is drawn."""

from enum import Enum, auto
from typing import NamedTuple

from minesweeper_textual.engine.position import QUESTION

# What a cell may show once the game is lost, numbered on from the engine's values.
MINE, EXPLODED, WRONG_FLAG = range(QUESTION + 1, QUESTION + 4)


class Mark(Enum):
    """What the coach points at."""

    NUMBER = auto()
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
    is_odd: bool
    mark: Mark | None = None
    percent: int | None = None
    """The risk for the heat map, where only a proof gives 0 or 100."""
    focus: Focus | None = None
    glow: Glow | None = None
    tag: str = ""
    """One character beside the symbol, which tells marked cells apart."""


class TileSize(NamedTuple):
    width: int
    height: int


TILE_SIZES = tuple(map(TileSize._make, [(9, 4), (7, 3), (5, 2), (4, 2), (3, 1), (2, 1)]))
"""Largest first."""
