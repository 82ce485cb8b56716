"""Random choices that a seed fixes on every Python version."""

from collections.abc import Sequence
from random import Random

MAX_SEED = 2**64 - 1


class SeededRandom:
    """Built on ``Random.random`` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def choose(self, options: Sequence[int]) -> int:
        return options[int(self._random() * len(options))]

    def sample(self, options: Sequence[int], count: int) -> list[int]:
        """The first ``count`` steps of a Fisher-Yates shuffle."""
        pool, random, total = list(options), self._random, len(options)
        for taken in range(count):
            pick = taken + int(random() * (total - taken))
            pool[taken], pool[pick] = pool[pick], pool[taken]
        return pool[:count]
