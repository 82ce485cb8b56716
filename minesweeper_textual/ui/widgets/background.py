"""Runs slow work off the UI thread, and never delivers a stale answer."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from textual.dom import DOMNode

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.input.messages import Say

T = TypeVar("T")
_Job = tuple[Callable[[], Any], Callable[[Any], object]]


class BackgroundJob:
    """One job at a time. Asking for another, or cancelling, discards the answer to the last.

    The work must change nothing on screen. Its answer comes back through the owner's messages.
    """

    def __init__(self, owner: DOMNode, on_error: Callable[[Exception], None] | None = None) -> None:
        """By default, the screen is asked to say what went wrong."""
        self._owner = owner
        self._on_error = on_error or self._say_error
        self._wanted: _Job | None = None
        self._is_working = False

    @property
    def is_busy(self) -> bool:
        return self._wanted is not None

    def run(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self._wanted = (work, then)
        if not self._is_working:
            self._is_working = True
            self._owner.run_worker(self._work)  # type: ignore[arg-type]

    def cancel(self) -> None:
        self._wanted = None

    async def _work(self) -> None:
        done = None
        while (job := self._wanted) and job is not done:
            done, (work, then) = job, job
            try:
                answer = await asyncio.to_thread(work)
            except (InputError, StorageError) as error:
                then, answer = self._on_error, error
            self._owner.call_later(self._deliver, job, then, answer)
        self._is_working = False

    def _deliver(self, job: _Job, then: Callable[[Any], object], answer: object) -> None:
        if self._wanted is job:
            self._wanted = None
            then(answer)

    def _say_error(self, error: Exception) -> None:
        app = self._owner.app
        assert isinstance(app, MinesweeperApp)
        self._owner.post_message(Say(app.describe(error)))
