"""Tells what a symbol is by the directions of its outline, beside figures that are drawn here."""

from functools import cache
from io import BytesIO
from itertools import product

import numpy as np
from PIL import Image, ImageFilter
from resvg_py import svg_to_bytes

from minesweeper_textual.engine.position import FLAG, QUESTION
from minesweeper_textual.formats.screenshot.arrays import Array, unit

MINE = QUESTION + 1

# The usual ways to write each symbol, as SVG strokes in a box 12 wide and 20 high.
_STROKES = {
    1: (
        "M6 0v20",
        "M2 4l5-4v20",
        "M1 2l5-2v20M0 20h12",
        "M1 5l5-5v20M0 20h12",
        "M2 1h4v19",
        "M0 6q5-2 7-6v20",
    ),
    2: (
        "M0 5C1-2 12-2 12 5c0 5-7 9-12 15h12",
        "M0 2C5-2 12 0 11 6c-1 4-6 8-11 14h12",
        "M0 3q0-3 6-3t6 5Q12 8 6 11T0 20h13",
        "M0 0h12v10H0v10h12",
        "M2 3C6-2 11 1 10 6Q9 12 1 20h10l1-2",
    ),
    3: (
        "M0 4C2-2 11-1 11 5q0 4-6 4.5 7 0 7 5.5c0 6-11 7-12 1",
        "M0 1C14-3 15 9 4 9.5 16 10 15 23 0 19",
        "M0 0h11L5 8c10 0 9 16-5 11",
        "M0 0h12v20H0M3 10h9",
    ),
    4: (
        "M9 20V0L-1 14h15",
        "M9 20V0H7L-1 12v3h14",
        "M8 20V0L-1 14h14M4 20h8",
        "M4 0L0 13h14M10 6v14",
        "M3 0L0 10h13M10 0v20",
        "M0 0v10h12M12 0v20",
    ),
    5: (
        "M11 0H2L1 9c14-5 15 16-1 10",
        "M11 0H2L1 10c5-5 11-2 11 4 0 7-10 8-12 2",
        "M12 0H0v9h12v11H0",
    ),
    6: (
        "M11 1C3-2 0 4 0 12c0 11 12 10 12 2 0-8-10-8-12-1",
        "M8 0Q0 7 0 14c0 8 12 8 12 0S2 7 0 13",
        "M11 0H0v20h12V9H0",
    ),
    7: ("M0 0h12L4 20", "M0 4V0h12Q6 10 5 20", "M0 0h12v4L6 20", "M0 0h12v20"),
    8: ("M6 9C-1 9-1 0 6 0s7 9 0 9c-8 0-8 11 0 11s8-11 0-11", "M0 0h12v20H0V0M0 10h12"),
    QUESTION: ("M0 4C1-2 11-1 11 4c0 5-6 5-6 9M5 19v1",),
}
# These are filled.
_SOLIDS = {
    FLAG: (
        "M1 20V0l13 5-13 6",
        "M1 20V0h13v11H1",
        "M1 20V0q3-1 6 1t7 0v10q-4 2-7 0t-6 0",
        "M8 17V0L-1 5l9 5M0 20l8-4 7 4z",
        "M7 19V0L-1 5l8 5M1 20h12",
        "M3 19V0l12 5-12 6M-1 20h10",
        "M3 20V0l11 5-11 5M0 20l3-3 4 3z",
        "M11 20V0L-1 5l12 6",
        "M7 15V0L1 4l6 4M0 20v-2l4-1v-2h6v2l4 1v2z",
        "M3 20V0l8 4-8 4M0 20h7",
        "M4 20L0 1l14 2-12 8",
    ),
    MINE: (
        "M-4 10a10 10 0 1 0 0-.1",
        "M6 0l9 15H-3zM6 20L-3 5h18z",
        "M-2 10a8 8 0 1 0 0-.1M6-1v22M-5 10h22M-2 2l16 16M14 2L-2 18M1 7a2.6 2.6 0 1 1 0 .1",
        "M-1 10a7 7 0 1 0 0-.1M6-1v22M-5 10h22M-1 3l14 14M13 3L-1 17",
        "M1 10a5 5 0 1 0 0-.1M6-1v22M-5 10h22M-2 2l16 16M14 2L-2 18",
    ),
}
_Pen = tuple[float, int, list[float]]  # a width, a slant and sideways shifts
# The last makes the thick and thin strokes of a serif face.
_PENS: list[_Pen] = [
    (2, 0, [0]),
    (3.8, 0, [0]),
    (3, -10, [0]),
    (5.6, 0, [0]),
    (1.1, 0, [-1.2, 0, 1.2]),
]
_SOLID_PENS: list[_Pen] = [(1.2, 0, [0]), (2.6, 0, [0])]
_BOX = 40
_SIDE = 20


def outlines(inks: Array) -> Array:
    """For each picture of ink, a unit vector that hardly depends on its place, size or weight."""
    inks = inks / (inks.max((1, 2), keepdims=True) + 1e-6)
    (y, high), (x, wide) = extent(inks, 2), extent(inks, 1)
    # A narrow symbol is widened only part of the way, so that a 1 stays a stroke.
    wide = np.maximum(np.sqrt(wide * high * 0.62), high * 0.5)
    ink = _lens(y, high, inks.shape[1]) @ inks @ _lens(x, wide, inks.shape[2]).swapaxes(1, 2)
    down, across = np.gradient(ink, axis=(1, 2))
    angles = np.arange(8, dtype=np.float32)[:, None, None] * np.pi / 4
    facing = np.maximum(across[:, None] * np.cos(angles) + down[:, None] * np.sin(angles), 0)
    facing = facing**3 / (across**2 + down**2 + 1e-9)[:, None]
    pool = np.exp(-(((np.linspace(2, _SIDE - 3, 6)[:, None] - np.arange(_SIDE)) / 2.2) ** 2))
    return unit(((pool @ facing @ pool.T) ** 0.7).reshape(len(inks), -1)).astype(np.float32)


def extent(inks: Array, summed_axis: int) -> tuple[Array, Array]:
    """The middle and the spread of the strong ink, along the axis that is not summed."""
    strong = (inks / (inks.max((1, 2), keepdims=True) + 1e-6) - 0.3).clip(0, 0.35)
    mass = strong.sum(summed_axis) + 1e-9
    mass /= mass.sum(1, keepdims=True)
    middle = mass @ (at := np.arange(mass.shape[1]))
    return middle, np.sqrt((mass * (at - middle[:, None]) ** 2).sum(1) + 0.1)


def _lens(middle: Array, spread: Array, pixels: int) -> Array:
    """Matrices that resample one axis, so that each symbol fills the same frame."""
    at = middle[:, None] + spread[:, None] * np.linspace(-2.3, 2.3, _SIDE)
    blur = np.maximum(spread * 0.2, 0.7)[:, None, None]
    lens: Array = np.exp(-(((at[..., None] - np.arange(pixels)) / blur) ** 2)) / blur
    return lens.astype(np.float32)


def likeness(outline: Array) -> dict[int, float]:
    """How like each symbol an outline is, up to 1."""
    return dict(zip((*_STROKES, *_SOLIDS), likenesses(outline[None])[0].tolist(), strict=True))


def likenesses(shapes: Array) -> Array:
    """A row for each outline, with a column for each symbol. The digits come first."""
    symbols, figures, middle, axes = _scale()
    scores = unit((shapes - middle) @ axes) @ figures.T
    return np.stack([scores[:, symbols == each].max(1) for each in (*_STROKES, *_SOLIDS)], 1)


@cache
def _scale() -> tuple[Array, Array, Array, Array]:
    """The figures, on axes that make little of how the forms of one symbol differ."""
    symbols, figures = _figures()
    forms = (figures[symbols == symbol] for symbol in set(symbols))
    strays = np.concatenate([each - each.mean(0) for each in forms])
    spreads, axes = np.linalg.eigh(strays.T @ strays / len(strays))
    middle, axes = figures.mean(0), axes / np.sqrt(spreads + 1e-3)
    return symbols, unit((figures - middle) @ axes), middle, axes


def _figures() -> tuple[Array, Array]:
    drawn = [
        (symbol, f'd="{path}" fill="{fill}" stroke-width="{width}"', shifts, slant)
        for table, fill, pens in ((_STROKES, "none", _PENS), (_SOLIDS, "#fff", _SOLID_PENS))
        for symbol, paths in table.items()
        for path, (width, slant, shifts) in product(paths, pens)
    ]
    body = "".join(
        f'<path {figure} transform="translate({14 + shift} {10 + _BOX * row}) skewX({slant})"/>'
        for row, (_, figure, shifts, slant) in enumerate(drawn)
        for shift in shifts
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_BOX}" height="{_BOX * len(drawn)}"'
        f' stroke="#fff" stroke-linecap="round" stroke-linejoin="round">{body}</svg>'
    )
    sheet = Image.open(BytesIO(bytes(svg_to_bytes(svg, skip_system_fonts=True)))).getchannel("A")
    blurred = [sheet.filter(ImageFilter.GaussianBlur(radius)) for radius in (0.8, 2, 3.2)]
    inks = np.array(blurred, np.float32).reshape(-1, _BOX, _BOX)
    return np.tile([symbol for symbol, *_ in drawn], len(blurred)), outlines(inks)
