"""How one cell is drawn. Every state has its own symbol or text style, as well as a colour."""

from bisect import bisect_right
from enum import Enum, auto
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION
from minesweeper_textual.ui.themes import FATAL, INK, Palette

# What a cell may show once the game is lost, numbered on from the engine's values.
MINE, EXPLODED, WRONG_FLAG = range(QUESTION + 1, QUESTION + 4)


class Mark(Enum):
    """What the coach points at."""

    NUMBER = auto()
    SAFE = auto()
    MINE = auto()
    GUESS = auto()
    WRONG_FLAG = auto()


class Focus(Enum):
    CURSOR = auto()
    HOVER = auto()
    PRESSED = auto()


class Look(NamedTuple):
    shown: int
    is_odd: bool
    mark: Mark | None = None
    percent: int | None = None
    """The risk for the heat map, where only a proof gives 0 or 100."""
    focus: Focus | None = None


class TileSize(NamedTuple):
    width: int
    height: int


# Each pair is the usual symbol and the ASCII one.
_SYMBOLS = {
    COVERED: "·#",
    FLAG: "⚑F",
    QUESTION: "??",
    MINE: "✹*",
    EXPLODED: "✹*",
    WRONG_FLAG: "✗X",
}
_MARK_SYMBOLS = {Mark.SAFE: "✓o", Mark.MINE: "✹*", Mark.GUESS: "??", Mark.WRONG_FLAG: "✗X"}
_HEAT_STEPS = (12, 30, 50)
_HEAT_SYMBOLS = ".:+%"
_PROVED = {0: Mark.SAFE, 100: Mark.MINE}


class TilePainter:
    def __init__(self, palette: Palette, *, ascii_only: bool, no_colour: bool) -> None:
        self.palette = palette
        self.ascii_only = ascii_only
        self._no_colour = no_colour
        self._cache: dict[tuple[Look, TileSize], list[Segment]] = {}

    def lines(self, look: Look, size: TileSize) -> list[Segment]:
        """One segment for each of the cell's lines."""
        if (lines := self._cache.get((look, size))) is None:
            style, symbol = self.style(look), self._symbol(look, size)
            text = (" " * ((size.width - len(symbol)) // 2) + symbol).ljust(size.width)
            lines = [Segment(" " * size.width, style + Style(underline=False))] * size.height
            lines[(size.height - 1) // 2] = Segment(text, style)
            self._cache[look, size] = lines
        return lines

    def style(self, look: Look) -> Style:
        palette = self.palette
        if look.shown == EXPLODED:
            return Style(color=FATAL, bgcolor="#ffffff", bold=True, reverse=True)
        if look.focus is Focus.PRESSED:
            return Style(bgcolor=palette.open)
        if look.focus is Focus.CURSOR and look.mark is not Mark.NUMBER:
            return Style(color=palette.cursor, bgcolor=INK, bold=True, reverse=True)
        if look.focus is Focus.HOVER and look.mark is not Mark.NUMBER:
            return Style(color=INK, bgcolor=palette.hover, bold=True, underline=True)
        if look.mark is Mark.NUMBER:
            return Style(
                color=palette.background, bgcolor=palette.accent, bold=True, underline=True
            )
        if mark := _mark_of(look):
            ground = {Mark.SAFE: palette.safe, Mark.GUESS: palette.hover}.get(mark, palette.mine)
            return Style(color=INK, bgcolor=ground, bold=True)
        if look.percent is not None:
            heat = palette.heat[bisect_right(_HEAT_STEPS, look.percent)]
            return Style(color=palette.text, bgcolor=heat)
        if look.shown < COVERED:
            return Style(color=palette.numbers[look.shown - 1], bgcolor=palette.open, bold=True)
        return self._covered_style(look)

    def _covered_style(self, look: Look) -> Style:
        palette = self.palette
        ground = palette.covered[look.is_odd]
        if look.shown == COVERED:
            return Style(
                color=palette.muted if self.ascii_only else palette.covered_dot, bgcolor=ground
            )
        colour = palette.flag if look.shown in (FLAG, WRONG_FLAG) else palette.text
        return Style(color=colour, bgcolor=ground, bold=True)

    def _symbol(self, look: Look, size: TileSize) -> str:
        if look.focus is Focus.PRESSED:
            return " "
        if look.mark is Mark.NUMBER:  # the mark outranks the cursor, which becomes a pointer
            return f"{look.shown}<" if look.focus else str(look.shown)
        if look.shown < COVERED:
            return str(look.shown or " ")
        if look.shown in (FLAG, WRONG_FLAG) and look.mark not in (Mark.WRONG_FLAG, Mark.SAFE):
            return _SYMBOLS[look.shown][self.ascii_only]
        if mark := _mark_of(look):
            return _MARK_SYMBOLS[mark][self.ascii_only]
        if look.percent is not None:
            heat = _HEAT_SYMBOLS[bisect_right(_HEAT_STEPS, look.percent)]
            return f"{look.percent}%" if size.width >= 4 else heat
        if look.shown == COVERED and self._no_colour and not self.ascii_only:
            return "■"
        return _SYMBOLS[look.shown][self.ascii_only]


def _mark_of(look: Look) -> Mark | None:
    return look.mark or (None if look.percent is None else _PROVED.get(look.percent))
