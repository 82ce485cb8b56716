"""Draws one cell as a tile. Every state has its own symbol or text style, as well as a colour.

A symbol can be centred only in an odd number of rows. So tiles of an odd height fill their place,
as a chequer, and the others keep their last row for a lip and a gap.
"""

from bisect import bisect_right
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION
from minesweeper_textual.language.labels import LETTERS
from minesweeper_textual.ui.board.look import (
    EXPLODED,
    MINE,
    WRONG_FLAG,
    Focus,
    Look,
    Mark,
    TileSize,
)
from minesweeper_textual.ui.look.glyphs import LARGE, SOLID, UPPER_BLOCKS
from minesweeper_textual.ui.look.themes import Palette, mixed

_SYMBOLS = {FLAG: "⚑", QUESTION: "?", MINE: "✹", EXPLODED: "✹", WRONG_FLAG: "✗"}
_MARK_SYMBOLS = {
    **dict.fromkeys((Mark.SAFE, Mark.KNOWN_SAFE, Mark.SUPPOSED_SAFE), "✓"),
    **dict.fromkeys((Mark.MINE, Mark.KNOWN_MINE, Mark.SUPPOSED_MINE), "✹"),
    Mark.GUESS: "?",
    Mark.WRONG_FLAG: "✗",
    Mark.SHADED: "░",
    Mark.PAUSE: "~",
}
_IN_ASCII = str.maketrans("⚑✹✗✓░▁▂▄▅▇", "F*Xo=.:+%%")
_GLYPHS = {3: LARGE, 4: SOLID}  # by a tile's height
_HEAT_STEPS = (12, 25, 40, 60)
_GAUGE_STEPS = ("▁", "▂", "▄", "▅", "▇")
_PROVED = {0: Mark.SAFE, 100: Mark.MINE}
_WHITE, _BLACK = "#ffffff", "#000000"


class Face(NamedTuple):
    """A tile's content, whatever its size."""

    symbol: str
    ink: str
    colour: str
    is_raised: bool = True


_Canvas = list[list[tuple[str, Style]]]


class TilePainter:
    def __init__(self, palette: Palette, *, ascii_only: bool, no_colour: bool) -> None:
        self.palette = palette
        self.ascii_only = ascii_only
        self._no_colour = no_colour
        self._has_no_tints = no_colour or palette.is_terminals_own
        self._cache: dict[tuple[Look, TileSize], list[list[Segment]]] = {}

    def lines(self, look: Look, size: TileSize) -> list[list[Segment]]:
        """The segments of each of the tile's rows."""
        if (lines := self._cache.get((look, size))) is None:
            canvas = self._in_ascii(look, size) if self.ascii_only else self._drawn(look, size)
            lines = [list(Segment.simplify(Segment(*each) for each in row)) for row in canvas]
            self._cache[look, size] = lines
        return lines

    def face(self, look: Look) -> Face:
        face = self._resting_face(look)
        if look.glow and self.palette.is_terminals_own:  # its colours cannot be mixed
            is_lit = look.glow.strength > 0.5
            return face._replace(ink=self.palette.ink, colour=look.glow.colour) if is_lit else face
        if look.glow:
            return face._replace(colour=mixed(face.colour, *look.glow))
        if look.focus is not Focus.HOVER:
            return face
        # Lighter, unless that would fade a bright symbol or could not be seen.
        if not face.is_raised:
            return face._replace(colour=mixed(face.colour, self.palette.covered[0], 0.25))
        is_bright = self.palette.is_dark and face.ink != self.palette.ink
        fades = face.symbol and (is_bright or look.shown == EXPLODED)
        return face._replace(colour=mixed(face.colour, _BLACK if fades else _WHITE, 0.3))

    def _resting_face(self, look: Look) -> Face:
        palette, shown = self.palette, look.shown
        if shown == FLAG and look.percent == 100:
            look = look._replace(percent=None)  # a right flag is no news
        mark = look.mark or (None if look.percent is None else _PROVED.get(look.percent))
        if shown == EXPLODED:
            return Face(_SYMBOLS[shown], *palette.fatal)
        if look.focus is Focus.PRESSED or (shown == 0 and not mark):
            return Face("", palette.text, palette.open[look.is_odd], is_raised=False)
        if mark:
            return self._marked_face(look, mark)
        if shown < COVERED:
            return Face(str(shown), palette.numbers[shown - 1], palette.open[look.is_odd], False)
        if look.percent is not None:
            step = bisect_right(_HEAT_STEPS, look.percent)
            return Face(
                "⚑" if shown == FLAG else _GAUGE_STEPS[step], palette.ink, palette.heat[step]
            )
        ink = palette.flag if shown in (FLAG, WRONG_FLAG) or self._has_no_tints else palette.text
        return Face(_SYMBOLS.get(shown, ""), ink, palette.covered[look.is_odd])

    def _marked_face(self, look: Look, mark: Mark) -> Face:
        palette = self.palette
        if look.shown < COVERED and mark is not Mark.PAUSE:
            colour = palette.clues[max(LETTERS.find(look.tag), 0)]
            return Face(str(look.shown), palette.ink, colour, is_raised=False)
        symbol = _MARK_SYMBOLS[mark]
        symbol = "⚑" if look.shown == FLAG and symbol in "✹░" else symbol
        if mark in (Mark.KNOWN_SAFE, Mark.KNOWN_MINE):  # quiet, so that what is new stands out
            ink = palette.flag if self._has_no_tints else palette.text
            return Face(symbol, ink, palette.covered[look.is_odd])
        colours = {Mark.SAFE: palette.safe, Mark.SHADED: palette.shade}
        colours |= dict.fromkeys((Mark.MINE, Mark.WRONG_FLAG), palette.mine)
        return Face(symbol, palette.ink, colours.get(mark, palette.guess))

    def _style(self, look: Look, face: Face) -> Style:
        """Without colour, reverse video and underlining are all that can set a tile apart."""
        is_plain = not self._no_colour
        return Style(
            color=face.ink,
            bgcolor=face.colour,
            bold=face.ink != "black",  # it could turn grey
            reverse=None if is_plain else look.shown == EXPLODED,
            underline=None if is_plain else look.mark is Mark.NUMBER,
        )

    def _in_ascii(self, look: Look, size: TileSize) -> _Canvas:
        """One symbol, and nothing else but spaces. The cursor is the tile in reverse."""
        face = self.face(look)
        style = self._style(look, face)
        if self._has_cursor(look):
            style += Style(color=self.palette.guess, bgcolor=self.palette.ink, reverse=True)
        symbol = face.symbol.translate(_IN_ASCII) or ("#" if face.is_raised else " ")
        symbol = look.tag if look.mark is Mark.NUMBER and look.tag else symbol
        canvas = [[(" ", style + Style(underline=False))] * size.width for _ in range(size.height)]
        canvas[(size.height - 1) // 2][(size.width - 1) // 2] = (symbol, style)
        return canvas

    def _drawn(self, look: Look, size: TileSize) -> _Canvas:
        has_lip = size.height % 2 == 0
        face = self.face(look._replace(is_odd=False) if has_lip else look)
        style = self._style(look, face)
        if size.height == 1 and face.symbol in _GAUGE_STEPS:  # the more risk, the more red
            style += Style(color=self.palette.fatal[1])
        width, height = size.width - has_lip * (1 + size.width % 2), size.height - has_lip
        canvas = [[self._filling(look, face, style, has_lip)] * width for _ in range(height)]
        rows = self._symbol_rows(look, face, size)
        for y, row in enumerate(rows, (height - len(rows)) // 2):
            for x, piece in enumerate(row, (width - len(row)) // 2):
                is_reversed = piece in UPPER_BLOCKS
                flipped = style + Style(reverse=not style.reverse)
                canvas[y][x] = (UPPER_BLOCKS[piece], flipped) if is_reversed else (piece, style)
        if self._has_cursor(look):
            self._add_cursor(canvas, face, is_framed=has_lip and size.width == 5)
        if look.tag:
            is_cursor = self._has_cursor(look) and size.width == 2
            canvas[height // 2][-1] = (look.tag, canvas[0][-1][1] if is_cursor else style)
        return self._with_lip(canvas, look, face, size) if has_lip else canvas

    def _filling(self, look: Look, face: Face, style: Style, has_lip: bool) -> tuple[str, Style]:
        """Where there are no tints for a chequer, shading makes one."""
        if face.symbol == "░":
            return "▓" if self._no_colour else "░", style + Style(color=self.palette.accent)
        if self._no_colour and face.is_raised and not face.symbol:
            return "▒" if look.is_odd else "░", style
        if self._has_no_tints and face.is_raised and look.is_odd and not (face.symbol or has_lip):
            return "░", Style(color=self.palette.accent, bgcolor=face.colour)
        return " ", style + Style(underline=False)

    def _symbol_rows(self, look: Look, face: Face, size: TileSize) -> tuple[str, ...]:
        if not face.symbol:
            return ("·",) if self._has_no_tints and not face.is_raised else ()
        if face.symbol == "░":
            return ()
        if face.symbol not in _GAUGE_STEPS:
            return _GLYPHS.get(size.height, {}).get(face.symbol, (face.symbol,))
        has_gap = size.height > 1
        return (f"{look.percent}%" if has_gap else face.symbol * size.width,)

    def _has_cursor(self, look: Look) -> bool:
        return look.focus is Focus.CURSOR or (look.focus is Focus.HOVER and self._has_no_tints)

    def _add_cursor(self, canvas: _Canvas, face: Face, *, is_framed: bool) -> None:
        """It goes round the symbol, which stays as it is."""
        palette = self.palette
        colour = palette.ink if face.ink == palette.ink else palette.cursor
        style, first, last = (
            Style(color=colour, bgcolor=face.colour, bold=True),
            canvas[0],
            canvas[-1],
        )
        if len(canvas) > 1:
            first[0], first[-1], last[0], last[-1] = ((corner, style) for corner in "┏┓┗┛")
        elif len(first) == 2:
            first[1] = ("◀", Style(color=palette.guess, bgcolor=palette.ink, reverse=True))
        elif not is_framed and first[-1][0] != "%":
            first[0], first[-1] = ("[", style), ("]", style)

    def _with_lip(self, canvas: _Canvas, look: Look, face: Face, size: TileSize) -> _Canvas:
        ground = self.palette.background
        lip = mixed(face.colour, _BLACK, 0.25) if face.is_raised else face.colour
        side = face.colour
        if self._has_cursor(look) and size.height == 2:
            side = lip = self.palette.cursor

        def edge(piece: str, colour: str) -> tuple[str, Style]:
            is_cursor = self._has_cursor(look) and size.height == 2
            is_seen = is_cursor or (colour != ground and not self._no_colour)
            return piece if is_seen else " ", Style(color=colour, bgcolor=ground)

        under = [edge("▀", lip)] * len(canvas[0])
        if size.width % 2 == 0:
            return [[*row, edge(" ", ground)] for row in (*canvas, under)]
        rows = [[edge("▐", side), *row, edge("▌", side)] for row in canvas]
        return [*rows, [edge("▝", lip), *under, edge("▘", lip)]]
