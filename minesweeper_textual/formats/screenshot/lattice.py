"""Finds the rectangles of evenly spaced cells in a picture, any of which may be the board."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from minesweeper_textual.formats.screenshot.arrays import Array, count_around, strongest

MAX_CELLS = 10_000

_STEP = 96  # The search looks through windows of twice this side.
_PITCHES = np.geomspace(11.5, 34, 150)  # Larger cells are found in reduced copies.
_MOST_SEEDS = 16
_SIDE = 16  # of a cell, while its edges are looked for
_MARGIN = 6  # A rectangle may grow by this many cells, or by a fifth, before it is fitted again.
_MOST_GROWTHS = 10
_THINNEST_FRAME = 0.35  # of a cell. Anything thinner may be the gap between two tiles.
_FRAME_BAND = (0.15, 0.47)  # in cells from the board's side
_MARK_CONTRAST = 40


Cuts = list[tuple[int, int]]
"""For the top and bottom, and then the left and right: 1 if the board may go on there, or 0."""


class Sides(NamedTuple):
    """What lies just to the left and the right of the cells."""

    are_marked: bool
    """An arrow, a scroll bar or more cells break one of them, so the board may go on."""
    are_alike: bool
    """They are the two sides of one frame."""


class Seed(NamedTuple):
    clarity: float
    x: float
    y: float
    across: float
    down: float


class Lattice(NamedTuple):
    """Where the lines between the cells are, in pixels. The outer ones are included."""

    xs: Array
    ys: Array

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ys) - 1, len(self.xs) - 1

    @property
    def pitch(self) -> float:
        return float(np.diff(self.ys).mean())

    @property
    def box(self) -> tuple[int, int, int, int]:
        return round(self.xs[0]), round(self.ys[0]), round(self.xs[-1]), round(self.ys[-1])

    def is_near(self, x: float, y: float) -> bool:
        """Whether a search there could come upon these same cells."""
        left, top, right, bottom = self.box
        return left - _STEP < x < right + _STEP and top - _STEP < y < bottom + _STEP

    def part(self, top: int, bottom: int, left: int, right: int) -> Self:
        return type(self)(self.xs[left : right + 1], self.ys[top : bottom + 1])

    def with_one_more(self) -> Iterator[Self]:
        """With one more row or column, on each side in turn."""
        for ends in ((1, 0), (0, 1)):
            yield self._replace(xs=np.pad(self.xs, ends, "reflect", reflect_type="odd"))
            yield self._replace(ys=np.pad(self.ys, ends, "reflect", reflect_type="odd"))

    def tiles(self, picture: Image.Image, side: int) -> Array:
        """Every cell at one size, indexed by row, column, y, x and channel."""
        left, top = int(self.xs[0]) - 1, int(self.ys[0]) - 1
        picture = picture.crop((left, top, int(self.xs[-1]) + 1, int(self.ys[-1]) + 1))
        for lines in (self.xs - left, self.ys - top):
            even = Image.new(picture.mode, (side * (len(lines) - 1), picture.height))
            for index, (start, end) in enumerate(pairwise(lines)):
                box = (start, 0, end, picture.height)
                even.paste(picture.resize((side, picture.height), box=box), (index * side, 0))
            picture = even.transpose(Image.Transpose.TRANSPOSE)
        rows, cols = self.shape
        pixels = np.asarray(picture).reshape(rows, side, cols, side, 3)
        return pixels.swapaxes(1, 2).astype(np.float32, order="C")


def find_lattices(picture: Image.Image, seeds: list[Seed]) -> Iterator[list[Lattice]]:
    """For each place that repeats, clearest first, the rectangles that a board there could fill."""
    tried: list[Lattice] = []
    for _, x, y, across, down in seeds:
        if any(
            each.xs[0] - across < x < each.xs[-1] + across
            and each.ys[0] - down < y < each.ys[-1] + down
            and np.allclose((np.diff(each.xs).mean(), each.pitch), (across, down), rtol=0.04)
            for each in tried
        ):
            continue
        steps = np.arange(-4, 5)
        seed = Lattice(x + across * steps, y + down * steps)
        tried.append(seed)
        if core := _core(picture, seed):
            ruled = _grown(picture, core, over_floor=False)
            whole = _grown(picture, ruled, over_floor=True)
            tried.append(ruled)
            yield [ruled] if whole.shape == ruled.shape else [whole, ruled]
        if len(tried) >= _MOST_SEEDS:
            return


def loose_ends(picture: Image.Image, lattice: Lattice, is_telling: Array) -> Array:
    """The cells on each side beyond which the picture goes on looking like the telling cells."""
    wider, (top, bottom, left, right) = _widened(picture, lattice)
    tiles = wider.tiles(picture, 8).reshape(*wider.shape, -1)
    is_loose = np.zeros(lattice.shape, bool)
    if (bottom - top, right - left) != lattice.shape:
        return is_loose
    samples = tiles[top:bottom, left:right][is_telling][:: is_telling.sum() // 200 + 1]
    is_alike = np.pad(_mismatch(tiles, samples) < 6**2, 1)
    rows, cols = is_alike[:, left + 1 : right + 1], is_alike[top + 1 : bottom + 1].T
    beyond = (rows[top], rows[bottom + 1], cols[left], cols[right + 1])
    sides = (is_loose[0], is_loose[-1], is_loose[:, 0], is_loose[:, -1])
    for side, line in zip(sides, beyond, strict=True):
        side |= line.mean() > 0.25
    return is_loose


def cut_sides(picture: Image.Image, lattice: Lattice) -> Cuts:
    """A side is the board's own if a cell's width of picture, or a plain frame, lies beyond it."""
    left, top, right, bottom = lattice.box

    def is_cut(box: tuple[int, int, int, int], axis: int) -> int:
        depth = (box[3 - axis] - box[1 - axis]) / np.diff((lattice.ys, lattice.xs)[axis]).mean()
        if not _THINNEST_FRAME < depth < 1:
            return int(depth < 1)
        strip = np.asarray(picture.crop(box), np.float32).swapaxes(0, axis)
        return int(np.median(strongest(np.ptp(strip, axis=1))) > 24)

    return [
        (is_cut((left, 0, right, top), 0), is_cut((left, bottom, right, picture.height), 0)),
        (is_cut((0, top, left, bottom), 1), is_cut((right, top, picture.width, bottom), 1)),
    ]


def sides_of(picture: Image.Image, lattice: Lattice) -> Sides:
    """Above and below is no guide, since counters and words stand close to a whole board there."""
    left, top, right, bottom = lattice.box
    corner = round(lattice.pitch / 3)
    near, far = (round(share * np.diff(lattice.xs).mean()) for share in _FRAME_BAND)

    def band(start: int) -> Array:
        box = (start, top + corner, start + far - near, bottom - corner)
        return np.asarray(picture.crop(box).convert("L"), np.float32)

    bands = np.stack([band(left - far)[:, ::-1], band(right + near)])
    plain = np.median(bands, axis=1, keepdims=True)
    differs = (np.abs(bands - plain) > _MARK_CONTRAST).any(axis=2)
    # A line of characters has hairline gaps, which are lower than any mark.
    lowest = max(round(lattice.pitch / 7), 3)
    return Sides(
        are_marked=bool(sliding_window_view(differs, lowest, axis=1).all(axis=2).any()),
        are_alike=bool(np.quantile(np.abs(plain[0] - plain[1]), 0.25) < 8),
    )


def _mismatch(tiles: Array, samples: Array) -> Array:
    """The mean squared difference from each tile, as a vector, to the nearest sample."""
    apart = (tiles**2).sum(-1, keepdims=True) - 2 * tiles @ samples.T + (samples**2).sum(-1)
    nearest: Array = apart.min(-1, initial=np.inf) / tiles.shape[-1]
    return nearest


def find_seeds(picture: Image.Image) -> list[Seed]:
    """The middle of each window where lines repeat both ways, with the two pitches."""
    found, scale = [], 1
    while min(picture.size) >= 40:
        across = _repetition(picture)
        down = _repetition(picture.transpose(Image.Transpose.TRANSPOSE)).swapaxes(0, 1)
        square = (across * down).argmax(2)
        # A cell that is made of characters is not quite square.
        for wide, high, trust in ((square, square, 1), (across.argmax(2), down.argmax(2), 0.6)):
            for (row, col), first in np.ndenumerate(wide):
                second = high[row, col]
                score = trust * across[row, col, first] * down[row, col, second]
                if score > 1e-4 and 0.65 < _PITCHES[first] / _PITCHES[second] < 1.8:
                    x = (col * _STEP + min((col + 2) * _STEP, picture.width)) / 2
                    y = (row * _STEP + min((row + 2) * _STEP, picture.height)) / 2
                    seed = scale * np.array([x, y, _PITCHES[first], _PITCHES[second]])
                    found.append((score, tuple(seed)))
                    if seed[2] < 0.9 * seed[3]:  # A digit amid three characters halves the cell.
                        found.append((score, tuple(seed * [1, 1, 2, 1])))
                    if seed[2] > 24:  # A faint chequer repeats most clearly at twice its pitch.
                        found.append((score / 3, tuple(seed / [1, 1, 2, 2])))
        picture, scale = picture.reduce(2), scale * 2
    return [Seed(score, *seed) for score, seed in sorted(found, reverse=True)]


def _repetition(picture: Image.Image) -> Array:
    """How strongly upright lines repeat, for each window and each pitch."""
    bands = np.asarray(picture.reduce((1, 6)), np.int16)
    edges = strongest(bands[:, 2:] - bands[:, :-2])
    # A line runs on through two bands, which little of a text does.
    lines = np.sqrt(np.minimum(edges[1:], edges[:-1]).clip(max=30), dtype=np.float32)
    rows, cols = (max(-(-side // _STEP), 2) for side in picture.size[::-1])
    padded = np.zeros((rows * _STEP // 6, cols * _STEP), np.float32)
    padded[: lines.shape[0], : lines.shape[1]] = lines
    strips = padded.reshape(rows, -1, cols * _STEP).mean(1)
    windows = sliding_window_view(strips[1:] + strips[:-1], 2 * _STEP, axis=1)[:, ::_STEP]
    spectrum = np.fft.rfft(windows - windows.mean(2, keepdims=True), 4 * _STEP)
    likeness = np.fft.irfft(np.abs(spectrum) ** 2)[..., : 2 * _STEP] / (2 * _STEP)
    # Each of a pitch's first multiples is compared with the distances around it.
    comb = np.zeros((2 * _STEP, len(_PITCHES)))
    for multiple in range(1, 5):
        away = np.abs(np.arange(2 * _STEP)[:, None] - multiple * _PITCHES)
        around = (_PITCHES / 2 + 0.5 - away).clip(0, 1)
        comb += (1 - away).clip(0) - around / _PITCHES
    return np.maximum(likeness @ comb, 0)


def _fitted(picture: Image.Image, lattice: Lattice) -> Lattice:
    tiles = lattice.tiles(picture, _SIDE)
    return Lattice(_aligned(lattice.xs, tiles), _aligned(lattice.ys, _turned(tiles)))


def _turned(tiles: Array) -> Array:
    return tiles.transpose(1, 0, 3, 2, 4)


def _slopes(tiles: Array) -> Array:
    """The change from each pixel's left neighbour, indexed by row, y, picture x and channel."""
    rows = tiles.swapaxes(1, 2).reshape(len(tiles), _SIDE, -1, 3)
    return np.diff(rows, axis=2, prepend=rows[:, :, :1])


def _aligned(lines: Array, tiles: Array) -> Array:
    """Move upright lines onto the edges that run along most of a cell, as no digit's do."""
    slopes = np.sort(strongest(_slopes(tiles)), axis=1)
    weak, strong = slopes[:, _SIDE // 4], slopes[:, -_SIDE // 4]
    edges = (weak**1.5 / (strong + 1)).mean(0)
    waves = edges.reshape(-1, _SIDE) @ np.exp(2j * np.pi * np.arange(_SIDE) / _SIDE)
    cells, at = np.arange(len(waves)) + 0.5, np.arange(len(lines))
    drifts = np.linspace(-0.25, 0.25, 201)
    sums = np.exp(-1j * np.outer(drifts, cells)) @ waves
    best = (np.abs(sums) * np.exp(-((drifts / 0.35) ** 2))).argmax()  # A few cells say little.
    drift, phase = drifts[best], np.angle(sums[best])
    # Some programs share spare pixels among the first cells, so each line may stray a little.
    rest = waves * np.exp(-1j * (phase + drift * cells))
    near = np.exp(-(((at[:, None] - cells) / 2.5) ** 2)) @ rest + np.abs(waves).mean()
    turns = (phase + drift * at + np.angle(near)) / (2 * np.pi)
    least = at * (pitch := np.diff(lines).mean()) * 0.7  # This keeps the lines in order.
    moved: Array = np.maximum.accumulate(lines + turns * pitch - least) + least
    return moved


def _has_edges(tiles: Array) -> Array:
    """Which cells have a straight edge on at least three sides, or are in a chequer."""

    def left_and_right(tiles: Array) -> Array:
        slopes = _slopes(tiles)[:, 3:-3]
        mean = slopes.mean(1)
        # A wallpaper's slope is the same a few pixels away, and an edge's is not.
        sharp = mean - (np.roll(mean, 3, axis=1) + np.roll(mean, -3, axis=1)) / 2
        steady = np.minimum(np.abs(mean), np.abs(sharp)) - 1.5 * slopes.std(1)
        straight = strongest(steady.clip(0)) > 1.5
        padded = np.pad(straight, ((0, 0), (2, 3)))
        lines = sliding_window_view(padded, 5, axis=1)[:, ::_SIDE].any(2).astype(int)
        sides: Array = lines[:, 1:] + lines[:, :-1]
        return sides

    has_edges: Array = left_and_right(tiles) + left_and_right(_turned(tiles)).T >= 3
    return has_edges | _is_chequered(tiles)


def _is_chequered(tiles: Array) -> Array:
    """Which cells are in a chequer of two by two. JPEG blurs its edges, but keeps its shades."""
    shades = tiles[:, :, 2:-2, 2:-2].mean((2, 3))
    a, b, c, d = shades[:-1, :-1], shades[:-1, 1:], shades[1:, :-1], shades[1:, 1:]
    contrast = strongest(np.stack([a - b, a - c, d - b, d - c])).min(0)
    blocks = np.pad(contrast > 3 + 2 * strongest(np.stack([a - d, b - c])).max(0), 1)
    is_chequered: Array = blocks[:-1, :-1] | blocks[:-1, 1:] | blocks[1:, :-1] | blocks[1:, 1:]
    return is_chequered


def _is_familiar(tiles: Array, known: Array) -> Array:
    """Which cells have the pattern of a known one. A plain cell has no pattern."""
    light = (tiles[:, :, ::2, ::2, 1] + tiles[:, :, 1::2, 1::2, 1]).reshape(known.size, -1) / 2
    samples = light[known.ravel()][:: known.sum() // 200 + 1]
    is_familiar: Array = (_mismatch(light, samples) + 1 < 0.12 * light.var(1)).reshape(known.shape)
    return is_familiar


def _is_floor(tiles: Array, is_near: Array) -> Array:
    """Which cells have the ground that the nearby numbers have. Some skins rule no lines on it."""
    inner = tiles[:, :, 1:-1, 1:-1]
    ring = np.concatenate(
        [inner[:, :, 0], inner[:, :, -1], inner[:, :, :, 0], inner[:, :, :, -1]], 2
    )
    ground = np.median(ring, axis=2)
    is_calm = (strongest(ring - ground[:, :, None]) < 14).mean(2) > 0.8
    has_symbol = strongest(inner[:, :, 2:-2, 2:-2] - ground[:, :, None, None]).max((2, 3)) > 40
    if not len(grounds := ground[is_near & is_calm & has_symbol]):
        return np.zeros(is_calm.shape, bool)
    is_floor: Array = is_calm & (strongest(ground - np.median(grounds, axis=0)) < 8)
    return is_floor


def _widened(picture: Image.Image, lattice: Lattice) -> tuple[Lattice, list[int]]:
    """With more cells all round, and the top, bottom, left and right of the old among the new."""
    axes, bounds = [], []
    for lines, end in ((lattice.ys, picture.height), (lattice.xs, picture.width)):
        steps = np.diff(lines).mean() * np.arange(1, max(_MARGIN, len(lines) // 5) + 1)
        before, after, slack = lines[0] - steps[::-1], lines[-1] + steps, steps[0] / 4
        wider = np.concatenate([before, lines, after])
        axes.append(kept := wider[(wider > -slack) & (wider < end + slack)])
        bounds += [int((kept < lines[0]).sum()), int((kept <= lines[-1]).sum()) - 1]
    return Lattice(axes[1], axes[0]), bounds


def _core(picture: Image.Image, seed: Lattice) -> Lattice | None:
    """The best rectangle of cells with edges near a seed."""
    lattice, _ = _widened(picture, _fitted(picture, seed))
    if min(lattice.shape) < 3:
        return None
    worth = np.where(_has_edges(lattice.tiles(picture, _SIDE)), 1, -2)
    sums = np.pad(worth.cumsum(0).cumsum(1), (1, 0))
    bands = np.triu((sums[None] - sums[:, None]).transpose(2, 0, 1)).transpose(1, 2, 0)
    totals = np.triu(bands[:, :, None] - bands[..., None])
    top, bottom, left, right = map(int, np.unravel_index(totals.argmax(), totals.shape))
    if totals.max() < 8 or min(bottom - top, right - left) < 2:
        return None
    return _fitted(picture, lattice.part(top, bottom, left, right))


def _grown(picture: Image.Image, lattice: Lattice, *, over_floor: bool) -> Lattice:
    """Add rows and columns for as long as most of their cells look like cells."""
    for _ in range(_MOST_GROWTHS):
        wider, bounds = _widened(picture, lattice)
        top, bottom, left, right = bounds
        if min(bottom - top, right - left) < 2 or (bottom - top) * (right - left) > MAX_CELLS:
            break
        is_cell = _has_edges(tiles := wider.tiles(picture, _SIDE))
        is_inside = np.zeros_like(is_cell)
        is_inside[top:bottom, left:right] = True
        is_cell |= (is_familiar := _is_familiar(tiles, is_inside))
        if over_floor:
            is_floor = _is_floor(tiles, count_around(is_inside) > 0)
            # Where the floor is ruled, more of its colour without lines is the window.
            if (is_floor & is_inside & is_cell).sum() <= 0.9 * (is_floor & is_inside).sum():
                is_cell |= is_floor
        # Two copies of a tile inside are enough, since a board that is cut short reads wrongly.
        marks = np.pad(np.stack([is_cell, is_familiar], -1), ((1, 1), (1, 1), (0, 0)))
        while True:
            top, bottom, left, right = bounds
            rows, cols = marks[:, left + 1 : right + 1], marks[top + 1 : bottom + 1].swapaxes(0, 1)
            beyond = (rows[top], rows[bottom + 1], cols[left], cols[right + 1])
            shares = [line[:, 0].mean() + (line[:, 1].sum() >= 2) for line in beyond]
            if max(shares) < 0.55:
                break
            side = int(np.argmax(shares))
            bounds[side] += 1 if side % 2 else -1
        if (grown := wider.part(*bounds)).shape == lattice.shape:
            break
        lattice = _fitted(picture, grown)
    return lattice
