"""A real server, and tabs of a real Chromium whose terminal is mirrored so that it can be read."""

import asyncio
import json
import random
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from itertools import takewhile
from urllib.request import urlopen

import psutil
import pyte
from playwright.async_api import async_playwright

from minesweeper_textual.formats.stored import decode_record
from minesweeper_textual.hosting.web.identity import key_of
from minesweeper_textual.play.account import Account
from tests.support.screen import Display
from tests.support.services import COMMAND, require

_BOARD_FACTS = ("corner", "tile", "scroll")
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
def serving(*arguments, command=COMMAND, port=0, **options):
    with running([*command, "serve", "--port", str(port), *arguments], **options) as process:
        lines = takewhile(lambda line: "Ctrl+C" not in line, process.stdout)
        process.greeting = "".join(lines)
        process.url = re.search(r"http://\S+", process.greeting)[0]
        process.code = (invited := re.search(r"invite=(\w+)", process.greeting)) and invited[1]
        if "--ssh-port" in arguments:
            process.ssh_port = re.search(r"-p (\d+)", process.greeting)[1]
        yield process


def command_with(module, **constants):
    """The real command, but with other values for some of a hosting module's constants."""
    lines = [f"import minesweeper_textual.hosting.{module} as m", f"vars(m).update({constants})"]
    lines += ["from minesweeper_textual.cli import main", "raise SystemExit(main())"]
    return [sys.executable, "-c", "; ".join(lines)]


def health_of(server):
    with urlopen(f"{server.url}health") as answer:
        return json.load(answer)


def games_of(server):
    """The processes of visitors' games, which are children of the fork server."""
    helpers = psutil.Process(server.pid).children()
    return [game for helper in helpers for game in helper.children()]


async def until(holds, seconds=30):
    async with asyncio.timeout(seconds):
        while not holds():
            await asyncio.sleep(0.05)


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
        tab.screen, tab.told = pyte.Screen(80, 24), {}
        tab.page.on("websocket", tab._mirror)
        tab.page.on("request", lambda request: tab.requests.append(request.url))
        tab.page.on("pageerror", lambda error: tab.errors.append(error))
        await tab.page.goto(url)
        return tab

    @property
    def lines(self):
        return self.screen.display

    def _mirror(self, socket):
        if "/feed" in socket.url:  # the watch page has no terminal
            return
        width, height = map(int, re.search(r"width=(\d+)&height=(\d+)", socket.url).groups())
        screen = self.screen = pyte.Screen(width, height)
        stream = pyte.ByteStream(screen)

        def sent(frame):
            if (message := json.loads(frame))[0] == "resize":
                screen.resize(message[1]["height"], message[1]["width"])

        def received(frame):
            if isinstance(frame, bytes):
                stream.feed(frame)
            elif (message := json.loads(frame))[0] == "page":
                self.told |= message[1]

        socket.on("framereceived", received)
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

    async def pixel_of_cell(self, row, col):
        """On a board of pictures."""
        await self.sees(lambda: self.told.get("echo"))
        (x, y), (across, down), (left, top) = map(self.told["echo"].get, _BOARD_FACTS)
        return await self.pixel(
            x + (col - left + 0.5) * across - 0.5, y + (row - top + 0.5) * down - 0.5
        )

    async def fingers(self, *steps, rest=0):
        """Each step maps the fingers that are down to their pixels. They rest after the first."""
        device, before, reports = await self.page.context.new_cdp_session(self.page), {}, []
        for now in (*steps, {}):
            lifted = {each: before[each] for each in before if each not in now}
            kind = "touchEnd" if lifted else "touchStart" if len(now) > len(before) else "touchMove"
            points = [{"id": each, "x": x, "y": y} for each, (x, y) in (lifted or now).items()]
            reports.append({"type": kind, "touchPoints": points})
            before = now
        send = partial(device.send, "Input.dispatchTouchEvent")
        if rest:
            await send(reports.pop(0))
            await asyncio.sleep(rest)
        await asyncio.gather(*map(send, reports))  # together, or a busy machine would make a hold
        await device.detach()

    async def touch(self, *places, rest=0):
        """A finger goes down on the first place, may rest, and slides through the others."""
        await self.fingers(*[{0: await self.pixel(*place)} for place in places], rest=rest)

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

    def __init__(self, url, delay=0.0, jitter=0.0):
        """Each way takes ``delay`` seconds, give or take half the ``jitter``, and keeps order."""
        self.is_in, self._port = True, int(url.split(":")[2].strip("/"))
        self._delay, self._jitter, self._dice = delay, jitter, random.Random(0)
        self._stalled_until = 0.0

    def stall(self, seconds):
        self._stalled_until = time.monotonic() + seconds

    async def plug_in(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        return f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/"

    async def _relay(self, near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(
            self._pump(near_reader, far_writer), self._pump(far_reader, near_writer)
        )

    async def _pump(self, reader, writer):
        loop, due = asyncio.get_running_loop(), 0.0
        with suppress(ConnectionError):
            while (data := await reader.read(1 << 16)) and self.is_in:
                wait = self._delay + self._jitter * (self._dice.random() - 0.5)
                due = max(due + 1e-6, max(time.monotonic(), self._stalled_until) + wait)
                loop.call_at(due, writer.write, data)
        if self.is_in:
            loop.call_at(due + 1e-6, writer.close)


async def phone(browser, url, width=390, height=844, **options):
    size = {"width": width, "height": height}
    context = await browser.new_context(viewport=size, has_touch=True, is_mobile=True, **options)
    tab = await Tab.open(context, url)
    await tab.sees("Hold to flag")
    return tab


async def game_in(tab, database):
    """The record of a tab's unfinished game, once it has been saved."""
    [cookie] = await tab.page.context.cookies()
    while not (saved := Account.of_visitor(database, key_of(cookie["value"])).saved_games):
        await asyncio.sleep(0.1)
    return decode_record(saved[-1][1])
