"""A real server, and tabs of a real Chromium whose terminal is mirrored so that it can be read."""

import asyncio
import json
import re
import shutil
import socket
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager, suppress

import psutil
import pyte
from playwright.async_api import async_playwright

from tests.support.screen import Display
from tests.support.services import COMMAND, require

PLAIN_HOST = "game.test"
"""A name for loopback that, unlike localhost, is no secure context."""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, **options):
    """A server process, ended afterwards with all that it started."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                for child in psutil.Process(process.pid).children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        child.kill()
                process.kill()


@contextmanager
def serving(*arguments, command=COMMAND):
    with running([*command, "serve", "--port", "0", *arguments]) as process:
        process.url = re.search(r"http://\S+", process.stdout.readline())[0]
        yield process


@asynccontextmanager
async def chromium(pixel_ratio=1):
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    path = require(found, "Chromium is not on PATH")
    async with async_playwright() as playwright:
        flags = ["--disable-quic", "--disable-background-networking", "--enable-unsafe-swiftshader"]
        flags.append(f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1")
        flags.append(f"--force-device-scale-factor={pixel_ratio}")  # or the canvas is misdrawn
        browser = await playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        await browser.close()


class Tab(Display):
    @classmethod
    async def open(cls, context, url):
        tab = cls()
        tab.page, tab.requests, tab.errors = await context.new_page(), [], []
        tab.screen = pyte.Screen(80, 24)
        tab.page.on("websocket", tab._mirror)
        tab.page.on("request", lambda request: tab.requests.append(request.url))
        tab.page.on("pageerror", lambda error: tab.errors.append(error))
        await tab.page.goto(url)
        return tab

    @property
    def lines(self):
        return self.screen.display

    def _mirror(self, socket):
        if socket.url.endswith("/feed"):  # the watch page has no terminal
            return
        width, height = map(int, re.search(r"width=(\d+)&height=(\d+)", socket.url).groups())
        screen = self.screen = pyte.Screen(width, height)
        stream = pyte.ByteStream(screen)

        def sent(frame):
            if (message := json.loads(frame))[0] == "resize":
                screen.resize(message[1]["height"], message[1]["width"])

        socket.on("framereceived", lambda frame: isinstance(frame, bytes) and stream.feed(frame))
        socket.on("framesent", sent)

    async def sees(self, wanted):
        holds = wanted if callable(wanted) else lambda: wanted in self.text
        deadline = time.monotonic() + 40
        while not holds():
            assert time.monotonic() < deadline, f"never saw {wanted!r} on:\n{self.text}"
            await asyncio.sleep(0.05)

    async def sees_board(self):
        await self.sees("q Quit")
        await self.page.wait_for_selector("body.-first-byte")
        self.find_board()

    async def pixel(self, x, y):
        box = await self.page.locator(".xterm-screen").bounding_box()
        return (
            box["x"] + (x + 0.5) * box["width"] / self.screen.columns,
            box["y"] + (y + 0.5) * box["height"] / self.screen.lines,
        )

    async def point_at(self, x, y):
        await self.page.mouse.move(*await self.pixel(x, y))

    async def touch(self, *places, until=None):
        """A finger goes down on the first place, slides through the others, and may rest."""
        device = await self.page.context.new_cdp_session(self.page)

        async def report(kind, *pixels):
            points = [{"x": x, "y": y} for x, y in pixels]
            await device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        first, *others = [await self.pixel(*place) for place in places]
        slide = [report("touchMove", pixel) for pixel in others]
        # Together, or on a busy machine the finger would rest long enough to flag.
        await asyncio.gather(report("touchStart", first), *slide)
        if until:
            await self.sees(until)
        await report("touchEnd")
        await device.detach()

    async def tap(self, x, y):
        await self.page.touchscreen.tap(*await self.pixel(x, y))

    async def click(self, x, y, *buttons):
        await self.point_at(x, y)
        for press in (self.page.mouse.down, self.page.mouse.up):
            for button in buttons or ["left"]:
                await press(button=button)

    async def settled_place_of(self, words):
        """A new screen may change the type size. The wait also rules out a double click."""
        while True:
            await self.sees(words)
            before = self.find(words), self.screen.columns
            await asyncio.sleep(0.55)
            if words in self.text and (self.find(words), self.screen.columns) == before:
                return before[0]

    async def click_on(self, words):
        await self.click(*await self.settled_place_of(words))

    async def tap_on(self, words):
        await self.tap(*await self.settled_place_of(words))

    async def open_cell(self, row, col):
        await self.click(*self.point_of(row, col))
        await self.sees(lambda: self.is_open(row, col))

    @classmethod
    async def first_win(cls, new_context, url):
        """A new visitor who has won by clicking on the board alone. A loser is sent away."""
        while True:
            tab = await cls.open(await new_context(), url)
            await tab.sees_board()
            while not re.search("You won|You lost", tab.text):
                if tab.grid.count("#") > 10 and "F" not in tab.grid and "*" not in tab.grid:
                    await tab.open_cell(*tab.best_move(mines=10))
                await asyncio.sleep(0.05)
            if "Your name" in tab.text or "Recording" in tab.text or "Rank" in tab.text:
                return tab
            await tab.page.context.close()

    async def reads(self, words):
        """Wait for some words on the page itself."""
        await self.page.get_by_text(words).wait_for()

    async def type_line(self, text):
        await self.page.keyboard.type(text + "\n", delay=20)


class Cable:
    """A relay to a server on loopback. Pulled out, it goes silent without closing anything."""

    def __init__(self, port):
        self.is_in, self._port = True, port

    async def plug_in(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        return f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/"

    async def _relay(self, near_reader, near_writer):
        async def pump(reader, writer):
            with suppress(ConnectionError):
                while (data := await reader.read(1 << 16)) and self.is_in:
                    writer.write(data)
            if self.is_in:
                writer.close()

        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(pump(near_reader, far_writer), pump(far_reader, near_writer))
