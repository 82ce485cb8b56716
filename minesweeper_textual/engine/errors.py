"""Errors in anything that a person supplied, and remarks on how it was read."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class InputError(ValueError):
    """Something typed, passed or loaded is unusable. The message names the cause.

    It keeps its sentence apart from the values that fill it, so that the edge can translate it.
    ``str`` is always English.
    """

    def __init__(self, *args: object, **values: object) -> None:
        self.sentence = str(args[0]) if args else ""
        self.values = values
        super().__init__(*([self.sentence.format(**values)] if values else args))


Listener = Callable[[InputError], object]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def remark(doubt: InputError) -> None:
    """Say how something doubtful was read. With nobody listening, it is Python's own warning."""
    (_listener.get() or (lambda _: warnings.warn(str(doubt), stacklevel=3)))(doubt)


@contextmanager
def hearing_remarks(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def excerpt(text: str, limit: int = 24) -> str:
    """Quote someone's text for a message: short, on one line, with control characters escaped."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
