"""Runs slow work off the UI thread, and never delivers a stale answer."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from textual.dom import DOMNode

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.storage.errors import StorageError

T = TypeVar("T")


class Background:
    """One job at a time. Asking for another, or cancelling, discards the answer to the last."""

    def __init__(self, owner: DOMNode, on_error: Callable[[Exception], None]) -> None:
        self._owner = owner
        self._on_error = on_error
        self._wanted: tuple[Callable[[], Any], Callable[[Any], object]] | None = None
        self._working = False

    @property
    def is_busy(self) -> bool:
        return self._wanted is not None

    def run(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self._wanted = (work, then)
        if not self._working:
            self._working = True
            self._owner.run_worker(self._drain)  # type: ignore[arg-type]

    def cancel(self) -> None:
        self._wanted = None

    async def _drain(self) -> None:
        while job := self._wanted:
            work, then = job
            try:
                answer = await asyncio.to_thread(work)
            except (InputError, StorageError) as error:
                then, answer = self._on_error, error
            if self._wanted is job:
                self._wanted = None
                if self._owner.is_running:
                    then(answer)
        self._working = False
