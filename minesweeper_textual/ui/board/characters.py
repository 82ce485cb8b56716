"""Draws a board in characters. Every state has its own symbol or text style, as well as a colour.

A symbol can be centred only in an odd number of rows. So tiles of an odd height fill their place,
as a chequer, and the others keep their last row for a lip and a gap.
"""

from bisect import bisect_right
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from minesweeper_textual.art.look import (
    EXPLODED,
    MINE,
    WRONG_FLAG,
    Focus,
    Look,
    Mark,
)
from minesweeper_textual.art.palettes import BLACK, HEAT_STEPS, WHITE, Palette, mixed
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.board.viewport import Shape, TileSize, Viewport
from minesweeper_textual.ui.look.glyphs import LARGE, SOLID, UPPER_BLOCKS
from minesweeper_textual.ui.look.text import padded

_SYMBOLS = {FLAG: "⚑", QUESTION: "?", MINE: "✹", EXPLODED: "✹", WRONG_FLAG: "✗"}
_MARK_SYMBOLS = {
    **dict.fromkeys((Mark.START, Mark.SAFE, Mark.KNOWN_SAFE, Mark.SUPPOSED_SAFE), "✓"),
    **dict.fromkeys((Mark.MINE, Mark.KNOWN_MINE, Mark.SUPPOSED_MINE), "✹"),
    Mark.GUESS: "?",
    Mark.WRONG_FLAG: "✗",
    Mark.SHADED: "░",
    Mark.PAUSE: "~",
}
_IN_ASCII = str.maketrans("⚑✹✗✓░▁▂▄▅▇", "F*Xo=.:+%%")
_GLYPHS = {3: LARGE, 4: SOLID}  # by a tile's height
_GAUGE_STEPS = ("▁", "▂", "▄", "▅", "▇")


class Face(NamedTuple):
    """A tile's content, whatever its size."""

    symbol: str
    ink: str
    colour: str
    is_raised: bool = True


_Canvas = list[list[tuple[str, Style]]]


class CharacterPainter:
    shapes = (
        *(Shape(TileSize(*size)) for size in ((9, 4), (7, 3), (5, 2), (4, 2))),
        *(Shape(TileSize(width, 1), frame, frame) for width in (3, 2) for frame in (1, 0)),
    )
    """Largest first. The last that has a frame is for a board that must scroll."""

    def __init__(self, palette: Palette, *, ascii_only: bool, no_colour: bool) -> None:
        self.palette = palette
        self.ascii_only = ascii_only
        self._no_colour = no_colour
        self._has_no_tints = no_colour or palette.is_terminals_own
        self._cache: dict[tuple[Look, TileSize], list[list[Segment]]] = {}

    def shapes_of(self, cell_size: int) -> list[Shape]:
        """The one with a frame is for a board that must scroll."""
        tile = sorted({each.tile for each in self.shapes})[cell_size - 1]
        return [Shape(tile), Shape(tile, 1, 1)]

    def lines(self, look: Look, size: TileSize) -> list[list[Segment]]:
        """The segments of each of the tile's rows."""
        if (lines := self._cache.get((look, size))) is None:
            canvas = self._in_ascii(look, size) if self.ascii_only else self._drawn(look, size)
            lines = [list(Segment.simplify(Segment(*each) for each in row)) for row in canvas]
            self._cache[look, size] = lines
        return lines

    def edge(self, view: Viewport, *, is_top: bool) -> list[Segment]:
        hidden = view.top if is_top else view.board_size.height - view.top - view.rows
        width, more = view.size.width - 2, tr("{count} more", count=hidden)
        label = f" {'▲' if is_top else '▼'} {more} " if hidden else ""
        if cell_len(label) > width:
            label = label[1]
        spare, (left, right) = width - cell_len(label), "╭╮" if is_top else "╰╯"
        line = f"{left}{'─' * (spare // 2)}{label}{'─' * (spare - spare // 2)}{right}"
        return [Segment(line, self._frame_style(view))]

    def sides(self, view: Viewport, y: int) -> tuple[Segment, Segment]:
        """Beside the ``y``-th line of tiles."""
        arrows, style = y % 4 == view.rows // 2 % 4, self._frame_style(view)
        left = "◀" if arrows and view.left else "│"
        right = "▶" if arrows and view.left + view.columns < view.board_size.width else "│"
        return Segment(left, style), Segment(right, style)

    def veiled(self, view: Viewport, y: int, words: str) -> list[Segment]:
        text = words if y == (view.rows * view.tile.height - 1) // 2 else ""
        style = Style(color=self.palette.text, bgcolor=self.palette.panel, bold=True)
        return [Segment(padded(text, view.columns * view.tile.width, "centre"), style)]

    def _frame_style(self, view: Viewport) -> Style:
        colour = self.palette.covered[0] if view.is_whole else self.palette.muted
        return Style(color=colour, bgcolor=self.palette.background)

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
        return face._replace(colour=mixed(face.colour, BLACK if fades else WHITE, 0.3))

    def _resting_face(self, look: Look) -> Face:
        palette, shown = self.palette, look.shown
        if shown == FLAG and look.percent == 100:
            look = look._replace(percent=None)  # a right flag is no news
        mark = look.shown_mark
        if shown == EXPLODED:
            return Face(_SYMBOLS[shown], *palette.fatal)
        if look.focus is Focus.PRESSED or (shown == 0 and not mark):
            return Face("", palette.text, palette.open[look.is_odd], is_raised=False)
        if mark:
            return self._marked_face(look, mark)
        if shown < COVERED:
            return Face(str(shown), palette.numbers[shown - 1], palette.open[look.is_odd], False)
        if look.percent is not None:
            step = bisect_right(HEAT_STEPS, look.percent)
            return Face(
                "⚑" if shown == FLAG else _GAUGE_STEPS[step], palette.ink, palette.heat[step]
            )
        ink = palette.flag if shown in (FLAG, WRONG_FLAG) or self._has_no_tints else palette.text
        return Face(_SYMBOLS.get(shown, ""), ink, palette.covered[look.is_odd])

    def _marked_face(self, look: Look, mark: Mark) -> Face:
        palette = self.palette
        if look.shown < COVERED and mark is not Mark.PAUSE:
            colour = palette.clue(look.tag)
            return Face(str(look.shown), palette.ink, colour, is_raised=False)
        symbol = _MARK_SYMBOLS[mark]
        symbol = "⚑" if look.shown == FLAG and symbol in "✹░" else symbol
        if mark in (Mark.KNOWN_SAFE, Mark.KNOWN_MINE):  # quiet, so that what is new stands out
            ink = palette.flag if self._has_no_tints else palette.text
            return Face(symbol, ink, palette.covered[look.is_odd])
        colours = {Mark.SAFE: palette.safe, Mark.START: palette.safe, Mark.SHADED: palette.shade}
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
            style += self._solid_cursor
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
        has_cursor = self._has_cursor(look)
        if has_cursor and not (look.tag and height == 1):  # a bracket would run into the digit
            self._add_cursor(canvas, face, is_framed=has_lip and size.width == 5)
        if look.tag:
            is_lit = has_cursor and height == 1
            canvas[height // 2][-1] = (look.tag, self._solid_cursor if is_lit else style)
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

    @property
    def _solid_cursor(self) -> Style:
        return Style(color=self.palette.cursor, bgcolor=self.palette.background, reverse=True)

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
        elif len(first) <= 2:
            first[-1] = ("◀", self._solid_cursor)
        elif not is_framed and first[-1][0] != "%":
            first[0], first[-1] = ("[", style), ("]", style)

    def _with_lip(self, canvas: _Canvas, look: Look, face: Face, size: TileSize) -> _Canvas:
        ground = self.palette.background
        lip = mixed(face.colour, BLACK, 0.25) if face.is_raised else face.colour
        if size.height == 2 and not face.is_raised:  # or its digit would sit above the middle
            lip = mixed(face.colour, ground, 0.7)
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
