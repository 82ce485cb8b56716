"""Small operations on arrays that the other modules share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def strongest(colours: Array) -> Array:
    """The size of the largest channel. This is many times faster than ``max(axis=-1)``."""
    sizes = np.abs(colours)
    largest: Array = np.maximum(np.maximum(sizes[..., 0], sizes[..., 1]), sizes[..., 2])
    return largest


def length(vectors: Array) -> Array:
    lengths: Array = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return lengths


def unit(vectors: Array) -> Array:
    units: Array = vectors / (length(vectors)[..., None] + 1e-6)
    return units


def count_around(cells: Array) -> Array:
    """For each cell of a board of booleans, how many of its neighbours are true."""
    padded = np.pad(cells.astype(int), 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    counts: Array = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - cells
    return counts


def cluster(points: Array, reach: float) -> list[Array]:
    """The indices of the points in each huddle, largest first. None is far from its middle."""
    left, found = np.arange(len(points)), []
    while len(left):
        rest = points[left]
        middle = rest[0]
        for _ in range(3):
            distances = length(rest - middle)
            is_near = distances <= max(reach, distances.min())
            middle = rest[is_near].mean(0)
        found.append(left[is_near])
        left = left[~is_near]
    return sorted(found, key=len, reverse=True)
