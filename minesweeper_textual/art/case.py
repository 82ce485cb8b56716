"""The case around a board: its frame, and above that the counter, the buttons and the clock.

It is drawn in small pieces that repeat. Each is a window onto shapes that run far past it.
"""

from dataclasses import dataclass

from minesweeper_textual.art import shapes, surfaces
from minesweeper_textual.art.palettes import BLACK, WHITE, mixed
from minesweeper_textual.art.shapes import glyph, placed
from minesweeper_textual.art.skins import Skin
from minesweeper_textual.art.surfaces import Box, bevel, pixels, rectangle

_FAR = 400
_TURNS = {(-1, 0): 0, (0, -1): 90, (1, 0): 180, (0, 1): 270}


@dataclass(frozen=True)
class Piece:
    """``across`` and ``down`` are -1 at the left or top end of a shape, 1 at the other, else 0."""

    skin: Skin
    width: int
    height: int
    unit: int
    """The height of a row of text, by which everything is measured."""

    def frame(self, across: int, down: int, *, has_panel: bool, sign: str = "") -> str:
        """Its ``sign`` is ``thumb`` beside the part of a board that is in view, or ``arrow``."""
        outer = self._ends(across, 0 if has_panel and down < 0 else down, self._margin)
        reach = pixels(self.unit * 0.17)
        left, right = self._well(across, self.width, reach)
        top, bottom = self._well(down, self.height, reach)
        drawing = self._slab(outer) + self._recess(
            Box(left, top, right, bottom), self.skin.grout, reach
        )
        x, y = self.width / 2 - across * self.unit * 0.08, self.height / 2 - down * self.unit * 0.08
        ink = self.skin.lettering
        if sign == "thumb":
            line = f"M{x:.0f} {-_FAR}V{_FAR}" if across else f"M{-_FAR} {y:.0f}H{_FAR}"
            return drawing + shapes.stroke(line, ink, 2 * pixels(self.unit * 0.07))
        if sign:
            arrow = f'<g transform="rotate({_TURNS[across, down]} 50 50)">{glyph("<", ink)}</g>'
            return drawing + placed(arrow, x, y, self.unit * 0.9)
        return drawing

    def panel(self, across: int, *, is_framed: bool) -> str:
        margin = self._margin * is_framed
        return self._slab(self._ends(across, -1, margin)._replace(top=0))

    def display(self, across: int, character: str, *, is_framed: bool) -> str:
        """One digit of the counter or the clock, or one of their ends."""
        skin, (_, top, _, bottom) = self.skin, self._content(is_framed)
        box = self._ends(across, 0, self.width // 2)._replace(top=top, bottom=bottom)
        drawing = self.panel(0, is_framed=is_framed)
        drawing += self._recess(box, skin.display, pixels(self.unit * 0.06))
        if not character:
            return drawing
        digit = (shapes.lit_segments if skin.is_bevelled else glyph)(character, skin.figures)
        wide, high = (1.5, 0.9) if skin.is_bevelled else (1.85, 1.1)
        side = min(wide * self.width, high * (bottom - top))
        return drawing + placed(digit, self.width / 2, (top + bottom) / 2, side)

    def button(self, symbol: str, *, is_down: bool, is_framed: bool) -> str:
        """``symbol`` is a face's mood, ``flag``, or a glyph."""
        skin, content = self.skin, self._content(is_framed)
        left = (self.width - (side := min(content.side, self.width - 2))) // 2
        box = content._replace(left=left, right=left + side)
        if symbol == "flag":
            cloth, pole = ("#a80f0f", skin.palette.ink) if is_down else (skin.flag, skin.pole)
            shape = shapes.flag(cloth, pole, is_square=skin.is_bevelled)
        else:
            shape = glyph(symbol, skin.pole) if len(symbol) == 1 else shapes.face(symbol)
        if is_down:
            surface = self._recess(box, skin.palette.guess, pixels(self.unit * 0.1))
        else:
            is_bare = len(symbol) > 1 and symbol != "flag" and not skin.is_bevelled
            surface = "" if is_bare else surfaces.key(box, skin.tile, skin)
        shape = placed(shape, *box.middle, side * (0.8 if surface else 1.12))
        return self.panel(0, is_framed=is_framed) + surface + shape

    @property
    def _margin(self) -> int:
        return round(self.unit * 0.2)

    def _content(self, is_framed: bool) -> Box:
        """Under a frame's top row, which then serves as the panel's lower padding."""
        padding = pixels((self.height - self.unit * 0.6) * 0.16)
        if is_framed:
            return Box(0, round(padding * 1.9), self.width, self.height)
        return Box(0, padding, self.width, self.height - padding)

    def _ends(self, across: int, down: int, margin: int) -> Box:
        return Box(
            margin if across < 0 else -_FAR,
            margin if down < 0 else -_FAR,
            self.width - margin if across > 0 else _FAR,
            self.height - margin if down > 0 else _FAR,
        )

    @staticmethod
    def _well(end: int, length: int, reach: int) -> tuple[int, int]:
        return length - reach if end < 0 else -_FAR, reach if end > 0 else _FAR

    def _slab(self, box: Box) -> str:
        colour = self.skin.case
        if self.skin.is_bevelled:
            return bevel(box, pixels(self.unit * 0.13), colour)
        radius, rim = self.unit * 0.6, pixels(self.unit * 0.05)
        edge = rectangle(
            box, mixed(colour, WHITE if self.skin.palette.is_dark else BLACK, 0.1), radius
        )
        return edge + rectangle(box.inset(rim), colour, radius - rim)

    def _recess(self, box: Box, colour: str, depth: int) -> str:
        if self.skin.is_bevelled:
            return bevel(box, depth, self.skin.case, is_raised=False) + rectangle(
                box.inset(depth), colour
            )
        return rectangle(box, colour, self.unit * 0.3)
