"""Draws a board in characters, with one look at every size.

Every state has its own symbol or text style, as well as a colour.
"""

from bisect import bisect_right
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from minesweeper_textual.art.look import EXPLODED, MINE, UNSEEN, WRONG_FLAG, Focus, Look, Mark
from minesweeper_textual.art.palettes import HEAT_STEPS, Palette, mixed
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.board.viewport import Shape, TileSize, Viewport
from minesweeper_textual.ui.look.text import padded

GAUGE = ("▁", "▂", "▄", "▅", "▇")
"""A risk where there is no room for its figure, from low to high."""
IN_ASCII = str.maketrans("⚑✹✗✓▒·▁▂▄▅▇", "F*Xo= .:+%@")
_TILES = (TileSize(7, 3), TileSize(5, 2), TileSize(3, 1), TileSize(2, 1))
_DOT, _SHADING = "·", "▒"
_MARK_SYMBOLS = {
    **dict.fromkeys((Mark.START, Mark.SAFE, Mark.KNOWN_SAFE, Mark.SUPPOSED_SAFE), "✓"),
    **dict.fromkeys((Mark.MINE, Mark.KNOWN_MINE, Mark.SUPPOSED_MINE), "✹"),
    Mark.GUESS: "?",
    Mark.WRONG_FLAG: "✗",
    Mark.SHADED: _SHADING,
    Mark.PAUSE: "~",
    Mark.DOUBT: "",
}


class Face(NamedTuple):
    """A tile's content, whatever its size. A plain covered cell has no symbol."""

    symbol: str
    ink: str
    colour: str


class CharacterPainter:
    shapes = (*map(Shape, _TILES), Shape(_TILES[-1], 1, 1))
    """Largest first. The last, with its frame, is for a board that must scroll."""

    shapes_for_a_finger = tuple(
        Shape(tile, frame, frame)
        for tile in (*_TILES[:2], TileSize(4, 2), *_TILES[2:])
        for frame in (0, 1)
    )
    """With one more tile, in which Beginner fits a phone."""

    def __init__(self, palette: Palette, *, ascii_only: bool, no_colour: bool) -> None:
        self.palette = palette
        self.ascii_only = ascii_only
        self._no_colour = no_colour
        self._has_no_tints = no_colour or palette.is_terminals_own
        self._cache: dict[tuple[Look, TileSize], list[list[Segment]]] = {}

    def shapes_of(self, cell_size: int) -> list[Shape]:
        """The one with a frame is for a board that must scroll."""
        tile = _TILES[-cell_size]
        return [Shape(tile), Shape(tile, 1, 1)]

    def lines(self, look: Look, size: TileSize) -> list[list[Segment]]:
        """The segments of each of the tile's rows."""
        if (lines := self._cache.get((look, size))) is None:
            lines = self._cache[look, size] = [[row] for row in self._rows(look, size)]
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
        arrows, style = y % 4 == view.rows * view.tile.height // 2 % 4, self._frame_style(view)
        left = "◀" if arrows and view.left else "│"
        right = "┃" if y in view.thumb_down else "│"
        if arrows and view.left + view.columns < view.board_size.width:
            right = "▶"
        return Segment(left, style), Segment(right, style)

    def veiled(self, view: Viewport, y: int, words: str) -> list[Segment]:
        """One plain area where the board was, behind a label."""
        palette, width = self.palette, view.columns * view.tile.width
        if self._has_no_tints:
            filling, style = "░", Style(color=palette.covered[0], bgcolor=palette.background)
        else:
            filling, style = " ", Style(bgcolor=palette.dot)
        if (from_middle := abs(y - (view.rows * view.tile.height - 1) // 2)) > 1:
            return [Segment(filling * width, style)]
        across = min(cell_len(words) + 4, width)
        label = padded("" if from_middle else words, across, "centre")
        return [
            Segment(filling * ((width - across) // 2), style),
            Segment(label, Style(color=palette.text, bgcolor=palette.background, bold=True)),
            Segment(filling * ((width - across + 1) // 2), style),
        ]

    def _frame_style(self, view: Viewport) -> Style:
        colour = self.palette.edge if view.is_whole else self.palette.muted
        return Style(color=colour, bgcolor=self.palette.background)

    def face(self, look: Look) -> Face:
        palette, face = self.palette, self._resting_face(look)
        if self._is_lit(look):
            if look.shown == EXPLODED:  # The cursor is usually there, and must not hide it.
                return face._replace(ink=palette.cursor)
            return face._replace(ink=palette.ink, colour=palette.cursor)
        if look.glow and palette.can_mix:
            return face._replace(colour=mixed(face.colour, *look.glow))
        if look.glow and look.glow.strength > 0.5:
            return face._replace(ink=palette.ink, colour=look.glow.colour)
        if look.focus is not Focus.HOVER:
            return face
        if look.shown < COVERED:
            return face._replace(colour=palette.hover[0])
        return face._replace(ink=palette.ink, colour=palette.hover[1])

    def _is_lit(self, look: Look) -> bool:
        """The mouse only tints a cell, unless there is no tint to be had for it."""
        if look.focus is not Focus.HOVER:
            return look.focus is Focus.CURSOR
        is_coloured = look.mark or look.percent is not None or look.shown >= MINE
        return self._has_no_tints or bool(is_coloured)

    def _resting_face(self, look: Look) -> Face:
        palette, shown, floor = self.palette, look.shown, self.palette.open[look.is_odd]
        if shown == EXPLODED:
            return Face("✹", *palette.fatal)
        if look.focus is Focus.PRESSED or (shown == 0 and not look.mark):
            return Face(_DOT, palette.dot, floor)
        if mark := look.shown_mark:
            return self._marked_face(look, mark)
        if shown < COVERED:
            return Face(str(shown), palette.numbers[shown - 1], floor)
        if look.percent not in (None, 100):
            step = bisect_right(HEAT_STEPS, look.percent or 0)
            return Face("⚑" if shown == FLAG else GAUGE[step], palette.ink, palette.odds[step])
        ink = palette.flag[0] if palette.is_terminals_own else palette.ink
        return {
            FLAG: Face("⚑", *palette.flag),
            QUESTION: Face("?", ink, palette.covered[look.is_odd]),
            UNSEEN: Face("?", palette.muted, palette.background),
            MINE: Face("✹", palette.ink, palette.mine),
            WRONG_FLAG: Face("✗", palette.ink, palette.doubt),
        }.get(shown) or Face("", ink, palette.covered[look.is_odd])

    def _marked_face(self, look: Look, mark: Mark) -> Face:
        palette = self.palette
        if look.shown < COVERED and mark is not Mark.PAUSE:
            colour = {Mark.DOUBT: palette.doubt, Mark.CONFLICT: palette.mine}.get(mark)
            return Face(str(look.shown), palette.ink, colour or palette.clue(look.tag))
        symbol = _MARK_SYMBOLS[mark]
        symbol = "⚑" if look.shown == FLAG and symbol in ("✹", _SHADING, "") else symbol
        # What is already known is quiet, so that what is new stands out.
        if mark in (Mark.KNOWN_SAFE, Mark.KNOWN_MINE, Mark.SHADED):
            return Face(symbol, *palette.flag)
        colours = dict.fromkeys((Mark.SAFE, Mark.START), palette.safe)
        colours |= dict.fromkeys((Mark.MINE, Mark.WRONG_FLAG), palette.mine)
        return Face(symbol, palette.ink, colours.get(mark, palette.doubt))

    def _rows(self, look: Look, size: TileSize) -> list[Segment]:
        if size.height > 1 and look.shown < COVERED:  # Dots, not a chequer, part large open cells.
            look = look._replace(is_odd=False)
        face = self.face(look)
        style, (width, height) = self._style(look, face), size
        filling, filling_style = self._filling(look, face, style)
        rows = [Segment(filling * width, filling_style)] * height
        if label := self._label(look, face, size)[-width:]:
            left = filling * ((width - 1) // 2 - (len(label) - 1) // 2)
            marked = Style(underline=look.mark is Mark.NUMBER or look.shown == EXPLODED)
            text = (left + label).ljust(width, filling)
            rows[(height - 1) // 2] = Segment(text, style + marked if self._no_colour else style)
        is_flat = self.ascii_only or self._no_colour or look.focus is Focus.PRESSED
        is_flat |= look.shown == UNSEEN
        if look.has_lower_edge and height > 1 and not (is_flat or self._is_lit(look)):
            rows[-1] = Segment(
                "▄" * width, Style(color=self.palette.lower_edge, bgcolor=face.colour)
            )
        return rows

    def _style(self, look: Look, face: Face) -> Style:
        """The cursor is in reverse video, so that it shows where colours do not."""
        is_quiet = face.symbol == _DOT or look.shown == UNSEEN
        is_bold = face.ink != "black" and not is_quiet  # Bold would turn that black grey.
        if self._is_lit(look) or look.shown == EXPLODED:
            return Style(color=face.colour, bgcolor=face.ink, bold=is_bold, reverse=True)
        return Style(color=face.ink, bgcolor=face.colour, bold=is_bold)

    def _filling(self, look: Look, face: Face, style: Style) -> tuple[str, Style]:
        """What goes round the symbol. Where there are no tints, shading makes the chequer."""
        if self.ascii_only or style.reverse or look.shown < COVERED or face.symbol == _DOT:
            return " ", style if style.reverse else Style(bgcolor=face.colour)
        if look.mark is Mark.SHADED:
            return "▓" if self._no_colour else _SHADING, style
        if self._no_colour and face.symbol in ("", "⚑"):
            return "▒" if look.is_odd and not face.symbol else "░", style
        if self._has_no_tints and look.is_odd and not face.symbol:
            return "░", Style(color=self.palette.accent, bgcolor=face.colour)
        return " ", Style(bgcolor=face.colour)

    def _label(self, look: Look, face: Face, size: TileSize) -> str:
        if self.ascii_only:  # One symbol to a cell keeps the columns of plain text countable.
            letter = look.tag if look.mark is Mark.NUMBER else ""
            return letter or face.symbol.translate(IN_ASCII) or "#"
        if face.symbol in GAUGE and size.width > 2:
            percent = f"{look.percent}%"  # Its sign gives way, to part it from the next cell's.
            return percent if len(percent) < size.width else percent[:-1]
        has_chequer = size.height == 1 and not (self._has_no_tints or self._is_lit(look))
        if face.symbol == _SHADING or (face.symbol == _DOT and has_chequer):
            return ""
        return face.symbol + look.tag
