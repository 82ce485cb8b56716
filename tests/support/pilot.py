"""Drives the app through Textual's Pilot.

The game's clock moves only as the test does, so a slow machine cannot split a double click.
"""

import asyncio
import os
import time
from contextlib import asynccontextmanager
from unittest.mock import patch

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from minesweeper_textual.client import Client
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.destinations import screen_for
from minesweeper_textual.ui.routes import route_at
from minesweeper_textual.ui.widgets.line import Line
from tests.support.screen import Display

LEFT, MIDDLE, RIGHT = 1, 2, 3
INPUT_SECONDS = 0.01
POLL_SECONDS = 0.02
PATIENCE_SECONDS = int(os.environ.get("TEST_PATIENCE", 30))


class Player(Display):
    """Mouse events are posted to the app as a terminal's are; Pilot's own would skip it."""

    def __init__(self, pilot, session):
        self.pilot, self.app, self.session = pilot, pilot.app, session
        self.now = clock.now()

    @property
    def game(self):
        return self.session.game

    @property
    def view(self):
        return self.app.screen.panel.view

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def prose(self):
        """The screen read across, and then each paragraph on it read within its own column."""
        strips, paragraphs = self.strips, [self.text]
        for x, y, width, height in (each.content_region for each in self.app.screen.query(Line)):
            paragraphs += [strip.crop(x, x + width).text for strip in strips[y : y + height]]
        return " ".join(" ".join(paragraphs).split())

    def find(self, words):
        """In a dialog, if one is open, and not on the screen behind it."""
        for frame in self.app.screen.query(".frame"):
            left, top, width, height = frame.region
            for y, strip in enumerate(self.strips[top : top + height], top):
                if words in (line := strip.crop(left, left + width).text):
                    return left + cell_len(line.partition(words)[0]), y
        return super().find(words)

    async def press(self, *keys):
        for key in keys:
            self.post_key(key)
        await self.settle()

    async def settle(self):
        """Wait until nothing is left to do. Pilot alone would guess that from the CPU's load."""
        deadline, quiet_rounds = time.monotonic() + PATIENCE_SECONDS, 0
        while quiet_rounds < 2 and self.app.return_code is None:
            assert time.monotonic() < deadline, f"never settled on:\n{self.text}"
            await self.pilot.pause(0 if quiet_rounds else 0.002)
            quiet_rounds = 0 if self.is_busy else quiet_rounds + 1
        assert self.app.crash is None

    @property
    def is_busy(self):
        app, writes = self.app, self.app.account.writer
        nodes = [node for top in app.screen_stack for node in top.walk_children(with_self=True)]
        return bool(
            (writes.has_started and not (writes.is_idle or writes.error))
            or app.input_line.waiting
            or app.input_line.is_held
            or app.workers
            or any(node.message_queue_size or not node.is_mounted for node in nodes)
            or app.message_queue_size
        )

    def wait(self, seconds=1):
        """Move the clock on, without waiting."""
        self.now += seconds

    def post(self, event):
        self.wait(INPUT_SECONDS)
        event.time = self.now
        self.app.post_message(event)

    def post_key(self, key):
        character = key if len(key) == 1 else {"space": " "}.get(key)
        self.post(events.Key(_character_to_key(key) if len(key) == 1 else key, character))

    async def sees(self, wanted):
        holds = wanted if callable(wanted) else lambda: wanted in self.prose
        deadline = time.monotonic() + PATIENCE_SECONDS
        await self.settle()
        while not holds():
            assert time.monotonic() < deadline, f"never saw {wanted!r} on:\n{self.text}"
            began = time.monotonic()
            await asyncio.sleep(POLL_SECONDS)
            self.wait(time.monotonic() - began)
        await self.settle()

    def post_mouse(self, kind, x, y, button=0, *, ctrl=False):
        self.post(kind(None, x, y, 0, 0, button, False, False, ctrl, x, y))

    def point_of_cell(self, cell):
        return self.view.region.offset + self.view.viewport.region_of(cell).offset

    async def mouse(self, kind, cell, button=0, **modifiers):
        self.post_mouse(kind, *self.point_of_cell(cell), button, **modifiers)
        await self.settle()

    async def click(self, cell, button=LEFT, **modifiers):
        self.wait(0.5)  # or it could be half of a double click
        await self.mouse(events.MouseDown, cell, button, **modifiers)
        await self.mouse(events.MouseUp, cell, button, **modifiers)

    async def click_at(self, x, y, button=LEFT, *, times=1):
        self.wait(0.5)
        self.post_mouse(events.MouseMove, x, y)
        for kind in (events.MouseDown, events.MouseUp) * times:
            self.post_mouse(kind, x, y, button)
            await self.settle()

    async def click_on(self, words, button=LEFT, **options):
        await self.sees(lambda: words in self.text)
        await self.click_at(*self.find(words), button, **options)

    async def win(self):
        """Clicks every safe cell, knowing the layout."""
        board = self.game.board
        for cell in range(board.size.area):
            safe = board.layout is None or cell not in board.layout.mines
            if safe and board.cells[cell] > 8 and not board.is_over:
                await self.click(cell)
                await self.sees(lambda: board.layout is not None)


@asynccontextmanager
async def playing(
    database,
    *,
    name="Ada",
    account=None,
    terminal=(80, 24),
    ascii_only=False,
    is_touch=False,
    trail=(),
    **board,
):
    """The ``trail`` is of addresses."""
    request = GameRequest(**board)
    session = Session(account or Account.at_terminal(database, name), request)
    client = Client(ascii_only=ascii_only, is_touch=is_touch)
    app = MinesweeperApp(session.account, client, screen_for, list(map(route_at, trail)), session)
    try:
        async with app.run_test(size=terminal) as pilot:
            player = Player(pilot, session)
            with patch.object(clock, "now", lambda: player.now):
                await player.sees(lambda: session.account.writer.has_started)
                yield player
            # Pilot alone would take the screens apart while the app still handled messages.
            app.exit()
            await asyncio.wait([app._task], timeout=PATIENCE_SECONDS)
    finally:
        session.close(5)


@asynccontextmanager
async def playing_ranked(database, layout, **options):
    """A game that counts as fresh and random, though the test knows its mines."""
    async with playing(database, size=layout.size, **options) as player:
        player.game.board.layout = layout
        yield player
