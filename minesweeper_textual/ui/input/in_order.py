"""Delivers each input only when the last has had all its effects.

Textual passes keys and clicks through a queue for each widget. So a fast player's next input could
overtake the last, or reach a dialog before its field had the focus.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from textual.app import App
from textual.dom import DOMNode
from textual.events import Event

from minesweeper_textual.play import clock

_LONGEST_WAIT_SECONDS = 1.0


def has_messages(nodes: Iterable[DOMNode]) -> bool:
    return any(node.message_queue_size or has_messages(node.children) for node in nodes)


class InputLine:
    def __init__(self, app: App[Any], deliver: Callable[[Event], Awaitable[bool]]) -> None:
        """``deliver`` returns whether the input may have effects that are still to come."""
        self.waiting: deque[Event] = deque()
        self._holds = 0
        self._app = app
        self._deliver = deliver
        self._blocked_since: float | None = None

    async def join(self, event: Event) -> None:
        self.waiting.append(event)
        if len(self.waiting) == 1:
            await self._advance()

    @property
    def is_held(self) -> bool:
        return self._holds > 0

    def hold(self) -> None:
        """Input waits until each hold has been released."""
        self._holds += 1

    async def release(self) -> None:
        self._holds -= 1
        await self._advance()

    async def _advance(self) -> None:
        may_be_unsettled = True
        while self.waiting and not self.is_held:
            if may_be_unsettled and self._must_wait():
                await asyncio.sleep(0)
                self._app.call_later(self._advance)  # behind whatever the app has still to handle
                return
            self._blocked_since = None
            may_be_unsettled = await self._deliver(self.waiting.popleft())

    def _must_wait(self) -> bool:
        screen = self._app.screen
        if screen.is_mounted and not (
            self._app.message_queue_size or has_messages(self._app.screen_stack)
        ):
            return False
        self._blocked_since = self._blocked_since or clock.now()
        return clock.now() - self._blocked_since < _LONGEST_WAIT_SECONDS
