"""Going round a list of choices with one key."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def next_after(current: T, choices: Sequence[T], step: int = 1) -> T:
    """The following choice, or the first if ``current`` is not among them."""
    return choices[(choices.index(current) + step) % len(choices) if current in choices else 0]
