"""Raised and sunken surfaces, in whole pixels so that their edges are sharp."""

from functools import lru_cache
from typing import NamedTuple, Self

from minesweeper_textual.art.palettes import BLACK, WHITE, mixed
from minesweeper_textual.art.shapes import fill
from minesweeper_textual.art.skins import Skin


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def inset(self, pixels: int) -> Self:
        left, top, right, bottom = self
        return type(self)(left + pixels, top + pixels, right - pixels, bottom - pixels)

    @property
    def side(self) -> int:
        return min(self.right - self.left, self.bottom - self.top)

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


def document(body: str, width: int, height: int) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


@lru_cache(maxsize=16)  # sixel asks once for each row
def png_of(svg: str) -> bytes:
    from resvg_py import svg_to_bytes  # a game in a browser never needs it

    return bytes(svg_to_bytes(svg, skip_system_fonts=True))


def pixels(length: float) -> int:
    return max(round(length), 1)


def rectangle(box: Box, colour: str, radius: float = 0, more: str = "") -> str:
    left, top, right, bottom = box
    shape = f'x="{left}" y="{top}" width="{right - left}" height="{bottom - top}" rx="{radius:.1f}"'
    return f'<rect {shape} fill="{colour}" {more}/>'


def bevel(box: Box, depth: int, colour: str, *, is_raised: bool = True) -> str:
    (left, top, right, bottom), inner = box, box.inset(depth)
    light, dark = mixed(colour, WHITE, 0.9), mixed(colour, BLACK, 0.38)
    lit = f"M{left} {bottom}V{top}H{right}L{inner.right} {inner.top}L{inner.left} {inner.bottom}z"
    return (
        rectangle(box, dark if is_raised else light)
        + fill(lit, light if is_raised else dark)
        + rectangle(inner, colour)
    )


def key(box: Box, colour: str, skin: Skin) -> str:
    """Something to press: a covered cell, or a button."""
    if skin.is_bevelled:
        return bevel(box, pixels(box.side * 0.11), colour)
    radius, rim = box.side * 0.15, pixels(box.side * 0.028)
    top = box._replace(bottom=box.bottom - pixels(box.side * 0.08))
    name, light = f"k{colour[1:]}", mixed(colour, WHITE, 0.13)
    stops = f'<stop stop-color="{light}"/><stop offset="1" stop-color="{colour}"/>'
    return (
        f'<linearGradient id="{name}" x2="0" y2="1">{stops}</linearGradient>'
        + rectangle(box, mixed(colour, BLACK, 0.3), radius)
        + rectangle(top, mixed(colour, WHITE, 0.34), radius)
        + rectangle(top._replace(top=top.top + rim), f"url(#{name})", radius)
    )


def floor(box: Box, colour: str, skin: Skin) -> str:
    if skin.is_bevelled:
        line = pixels(box.side * 0.04)
        inner = box._replace(left=box.left + line, top=box.top + line)
        return rectangle(box, skin.grout) + rectangle(inner, colour)
    return rectangle(box, colour, box.side * 0.11)
