"""Sorts a board's tiles into groups that look alike."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from minesweeper_textual.formats.screenshot.arrays import Array, cluster, length, unit
from minesweeper_textual.formats.screenshot.symbols import extent, likeness, likenesses, outlines

# From RGB to brightness and two hues. Those count for less, because JPEG smears them.
_TO_SIGHT = np.array([[0.3, -0.08, 0.25], [0.59, -0.17, -0.21], [0.11, 0.25, -0.04]], np.float32)
_MOST_GROUPS = 120
_LEGIBLE = 0.6
_STRAY = 0.02  # A tile leaves its group if it is this much more like another digit.


@dataclass(frozen=True, eq=False)
class Group:
    cells: Array
    ground: Array
    """The tile without its symbol. Distances between grounds are in levels of grey."""
    tints: Array
    is_red: bool
    scores: dict[int, float] = field(default_factory=dict)
    """How like each symbol the tiles' own is. Blank tiles have none of this, or of what follows."""
    outline: Array = field(default_factory=lambda: np.zeros(0))
    ink: Array = field(default_factory=lambda: np.zeros(0))
    """The direction from the ground's colour to the symbol's."""


def group_tiles(tiles: Array) -> list[Group]:
    """The groups, largest first, or none if the tiles are too varied to be a board's."""
    side = tiles.shape[2]
    tiles = tiles.reshape(-1, side, side, 3) @ _TO_SIGHT
    inner = tiles[:, side // 10 : -(side // 10) : 2, side // 10 : -(side // 10) : 2]
    colours = _commonest(inner.reshape(len(tiles), -1, 3))
    changes = tiles - colours[:, None, None]
    inks = _without_rim(length(changes))
    strengths = inks[:, side // 5 : -(side // 5), side // 5 : -(side // 5)].max((1, 2))
    least = max(20, 0.17 * np.sort(strengths)[-3:].mean())
    has_symbol, sizes = strengths > least, np.maximum(extent(inks, 1)[1], extent(inks, 2)[1])
    if has_symbol.any():  # Some skins put a faint dot in each zero.
        usual_size, usual_strength = (np.quantile(v[has_symbol], 0.85) for v in (sizes, strengths))
        share = np.where(strengths < usual_strength / 2, 0.55, 0.35)
        has_symbol &= sizes > min(usual_size, side / 9) * share
    grounds = np.hstack([colours * [1, 2, 2], _relief(changes)])

    is_red = (inner[..., 2] > 30).mean((1, 2)) > 0.18

    def group_of(cells: Array) -> Group:
        return Group(cells, grounds[cells].mean(0), grounds[cells, :3], bool(is_red[cells].all()))

    blank, marked = np.flatnonzero(~has_symbol), np.flatnonzero(has_symbol)
    groups = [group_of(blank[at]) for at in cluster(grounds[blank], 9)]
    if len(marked):
        shapes = outlines(inks[marked])
        hues = unit(np.einsum("nyx,nyxc->nc", inks[marked] ** 2, changes[marked]) * [1, 2, 2])
        points = np.hstack([shapes, hues * 0.5, colours[marked] * [1, 2, 2] / 150])
        if len(huddles := cluster(points, 0.27)) > _MOST_GROUPS:
            return []
        for at in _without_strays(huddles, points, shapes):
            shape, ink = unit(shapes[at].mean(0)), hues[at].mean(0)
            groups.append(
                replace(group_of(marked[at]), scores=likeness(shape), outline=shape, ink=ink)
            )
    return sorted(groups, key=lambda group: -len(group.cells)) * (len(groups) <= _MOST_GROUPS)


def _without_strays(huddles: list[Array], points: Array, shapes: Array) -> Iterator[Array]:
    """Blur brings two digits within reach of each other, so each tile is also read by itself."""
    middles = np.array([points[at].mean(0) for at in huddles])
    nearest = ((middles**2).sum(1) - 2 * points @ middles.T).argmin(1)
    for number in np.unique(nearest):
        at = np.flatnonzero(nearest == number)
        scores = likenesses(shapes[at])[:, :8]
        usual = scores.mean(0).argmax()
        is_stray = scores.max(1) > np.maximum(scores[:, usual] + _STRAY, _LEGIBLE)
        digits = np.where(is_stray, scores.argmax(1), usual)
        yield from (at[digits == digit] for digit in np.unique(digits))


def _commonest(pixels: Array) -> Array:
    """Each tile's ground colour. A heavy digit covers too much for the median to be right."""
    order, third = pixels[..., 0].argsort(1), pixels.shape[1] // 3
    light = np.take_along_axis(pixels[..., 0], order, 1)
    start = (light[:, third:] - light[:, :-third]).argmin(1)
    mode = np.take_along_axis(light, start[:, None] + third // 2, 1)
    # On a shaded tile the commonest is a matter of chance, so take the middle of those near it.
    middle = ((light < mode - 45).sum(1) + (light < mode + 45).sum(1)) // 2
    chosen = np.take_along_axis(order, middle[:, None] + np.arange(-third // 4, third // 4), 1)
    colours: Array = np.take_along_axis(pixels, chosen[..., None], 1).mean(1)
    return colours


def _without_rim(inks: Array) -> Array:
    """Take away what runs right across a tile: lines, bevels, gaps, shading and a cursor."""
    side = inks.shape[1]
    away = np.abs(np.linspace(-1, 1, side, dtype=np.float32))
    force = np.where(away > 0.6, 3, 1).astype(np.float32)
    rows = np.sort(inks, axis=2)[:, :, side // 5] * force
    cols = np.sort(inks, axis=1)[:, side // 5] * force
    window = (away[:, None] ** 3 + away**3 < 0.68) & (away[:, None] < 0.8)
    cleaned: Array = (inks - np.maximum(rows[:, :, None], cols[:, None])).clip(0) * window
    return cleaned


def _relief(changes: Array) -> Array:
    """How much lighter each side of a tile is than its ground, which tells raised from flat."""
    light, side = changes[..., 0], changes.shape[1]
    rim, middle = slice(side // 20, side // 6), slice(side // 4, -(side // 4))
    sides = (light, light[:, ::-1], light.swapaxes(1, 2), light.swapaxes(1, 2)[:, ::-1])
    return np.stack([0.4 * np.median(each[:, rim, middle].mean(1), axis=1) for each in sides], 1)
