"""Delivers each input only when the last has had all its effects.

Textual passes keys and clicks through a queue for each widget. So a fast player's next input could
overtake the last, or reach a dialog before its field had the focus.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from textual.app import App
from textual.events import Event

from minesweeper_textual.play import clock

_LONGEST_WAIT_SECONDS = 1.0


class InputLine:
    def __init__(self, app: App[Any], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self.waiting: deque[Event] = deque()
        self._app = app
        self._deliver = deliver
        self._blocked_since: float | None = None

    async def join(self, event: Event) -> None:
        self.waiting.append(event)
        if len(self.waiting) == 1:
            await self._advance()

    async def _advance(self) -> None:
        while self.waiting:
            if self._must_wait():
                await asyncio.sleep(0)
                self._app.call_later(self._advance)  # behind whatever the app has still to handle
                return
            self._blocked_since = None
            await self._deliver(self.waiting.popleft())

    def _must_wait(self) -> bool:
        app = self._app
        pumps = (app, *app.screen_stack, *app.screen.walk_children())
        if app.screen.is_mounted and not any(pump.message_queue_size for pump in pumps):
            return False
        self._blocked_since = self._blocked_since or clock.now()
        return clock.now() - self._blocked_since < _LONGEST_WAIT_SECONDS
