"""One cell as a picture. It is made from a ``Look``, which knows nothing of hidden mines."""

from bisect import bisect_right
from functools import cache
from typing import NamedTuple

from minesweeper_textual.art import shapes, surfaces
from minesweeper_textual.art.look import EXPLODED, MINE, UNSEEN, WRONG_FLAG, Focus, Look, Mark
from minesweeper_textual.art.palettes import BLACK, HEAT_STEPS, WHITE, mixed
from minesweeper_textual.art.shapes import glyph, placed
from minesweeper_textual.art.skins import SKINS, Skin
from minesweeper_textual.art.surfaces import Box, pixels, rectangle
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION

_SUPPOSED = (Mark.SUPPOSED_SAFE, Mark.SUPPOSED_MINE)
_STRIPES = "M14 44L44 14M14 72L72 14M28 86L86 28M56 86L86 56"


class _Face(NamedTuple):
    symbol: str
    colour: str
    is_raised: bool = True


def tile(look: Look, skin: Skin, width: int, height: int) -> str:
    whole, (symbol, colour, is_raised) = Box(0, 0, width, height), _face(look, skin)
    gap = 0 if skin.is_bevelled else pixels(whole.side * 0.05)
    box = Box(gap // 2, gap // 2, width - (gap + 1) // 2, height - (gap + 1) // 2)
    if look.focus is Focus.HOVER:
        colour = mixed(colour, *((WHITE, 0.28) if is_raised else (skin.tile, 0.22)))
    if look.glow:
        colour = mixed(colour, *look.glow)
    if look.tag:
        tag = placed(glyph(look.tag, skin.palette.ink), 73, 36, 58)
        symbol = placed(symbol, 35, 54, 84) + tag
    x, y = box.middle
    lift = box.side * 0.035 * (is_raised and not skin.is_bevelled)
    return (
        rectangle(whole, skin.grout)
        + (surfaces.key if is_raised else surfaces.floor)(box, colour, skin)
        + placed(symbol, x, y - lift, box.side * (0.9 if is_raised else 1))
        + (_cursor(box, skin) if look.focus is Focus.CURSOR else "")
    )


@cache
def tile_set(side: int = 48) -> list[str]:
    """A whole SVG for each thing that a cell can show, for a page that plays a replay."""
    looks = map(Look, range(UNSEEN + 1))
    return [surfaces.document(tile(look, SKINS["dark"], side, side), side, side) for look in looks]


def _face(look: Look, skin: Skin) -> _Face:
    palette, shown, is_square = skin.palette, look.shown, skin.is_bevelled
    if shown == EXPLODED:
        return _Face(shapes.burst("#ffd43b") * (not is_square) + shapes.mine(), "#e8251f", False)
    if look.focus is Focus.PRESSED:
        return _Face("", mixed(skin.floor, skin.tile, 0.3), is_raised=False)
    if mark := look.shown_mark:
        return _marked_face(look, mark, skin)
    if shown < COVERED:
        number = glyph(str(shown), palette.numbers[shown - 1], is_square=is_square) if shown else ""
        return _Face(number, skin.floor, is_raised=False)
    if shown == UNSEEN:
        faint = glyph("?", mixed(skin.grout, skin.pole, 0.35))
        return _Face(placed(faint, 50, 50, 55), skin.grout, is_raised=False)
    flag = shapes.flag(skin.flag, skin.pole, is_square=is_square)
    if look.percent is not None and (shown, look.percent) != (FLAG, 100):
        heat = palette.heat[bisect_right(HEAT_STEPS, look.percent)]
        return _Face(
            _dark_flag(skin) if shown == FLAG else _figure(look.percent, palette.ink), heat
        )
    if shown == MINE:
        return _Face(
            shapes.mine(), mixed(skin.floor, palette.mine, 0 if is_square else 0.72), False
        )
    if shown == WRONG_FLAG:
        faded = f'<g opacity=".55">{flag}</g>'
        return _Face(faded + glyph("✗", "#e00000" if is_square else palette.bad), skin.floor, False)
    return _Face({FLAG: flag, QUESTION: glyph("?", skin.pole)}.get(shown, ""), skin.tile)


def _marked_face(look: Look, mark: Mark, skin: Skin) -> _Face:
    palette, ink = skin.palette, skin.palette.ink
    if look.shown < COVERED:
        number = glyph(str(look.shown), ink, is_square=skin.is_bevelled)
        colours = {
            Mark.PAUSE: palette.guess,
            Mark.DOUBT: palette.guess,
            Mark.CONFLICT: palette.mine,
        }
        return _Face(number, colours.get(mark) or palette.clue(look.tag), is_raised=False)
    check, is_flagged = glyph("✓", ink), look.shown == FLAG
    mine = _dark_flag(skin) if is_flagged else shapes.mine()
    if mark in _SUPPOSED:
        return _Face(check if mark is Mark.SUPPOSED_SAFE else mine, palette.guess)
    if mark is Mark.KNOWN_MINE and is_flagged:
        return _face(Look(FLAG), skin)
    stripes = shapes.stroke(_STRIPES, mixed(palette.shade, BLACK, 0.3), 7)
    return {
        Mark.START: _Face(shapes.target(ink), palette.safe),
        Mark.SAFE: _Face(check, palette.safe),
        Mark.MINE: _Face(mine, palette.mine),
        Mark.WRONG_FLAG: _Face(f'<g opacity=".35">{mine}</g>' + glyph("✗", ink), palette.mine),
        Mark.SHADED: _Face(stripes + mine * is_flagged, palette.shade),
        # Those from an earlier step are quiet, so that what is new stands out.
        Mark.KNOWN_SAFE: _Face(placed(glyph("✓", skin.pole), 50, 50, 80), skin.tile),
        Mark.KNOWN_MINE: _Face(placed(shapes.mine(skin.pole, skin.tile), 50, 50, 80), skin.tile),
        Mark.PAUSE: _Face(glyph("‖", ink), palette.guess),
        Mark.DOUBT: _Face(mine * is_flagged, palette.guess),
    }.get(mark) or _Face(glyph("?", ink), palette.guess)


def _dark_flag(skin: Skin) -> str:
    return shapes.flag("#a80f0f", skin.palette.ink, is_square=skin.is_bevelled)


def _figure(percent: int, ink: str) -> str:
    """Smaller than a cell's own number, and over a gauge, so that it is not taken for one."""
    digits = str(percent)
    left = 50 - 17 * (len(digits) - 1)
    figure = "".join(
        placed(glyph(each, ink), left + 34 * at, 43, 68) for at, each in enumerate(digits)
    )
    track = f'<g opacity=".22">{shapes.stroke("M20 82h60", ink, 8)}</g>'
    return figure + track + shapes.stroke(f"M20 82h{0.6 * percent:.0f}", ink, 8)


def _cursor(box: Box, skin: Skin) -> str:
    """A ring of black and white inside the cell, which shows on any colour and is no hint's."""
    width, radius = pixels(box.side * 0.06), 0 if skin.is_bevelled else box.side * 0.13
    outer, inner = (WHITE, BLACK) if skin.palette.is_dark else (BLACK, WHITE)
    clip = f'<clipPath id="c">{rectangle(box, outer, radius)}</clipPath>'
    return clip + "".join(
        rectangle(
            box, "none", radius, f'stroke="{colour}" stroke-width="{2 * reach}" clip-path="url(#c)"'
        )
        for colour, reach in ((inner, width + pixels(width / 2)), (outer, width))
    )
