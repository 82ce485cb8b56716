"""A visitor with no browser: the page's cookie, and its websocket."""

import asyncio
from contextlib import asynccontextmanager, suppress

import aiohttp
import pyte

from tests.support.screen import Display


class Visitor(Display):
    def __init__(self, http, url):
        self.http, self.url = http, url

    @property
    def lines(self):
        return self.screen.display

    async def connect(self, query="", **options):
        self._is_page = "tab=" in query
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)
        self.socket = await self.http.ws_connect(
            f"{self.url}ws?width=80&height=24{query}", **options
        )

    def read_ahead(self):
        """A client answers the server's pings only while it reads, and is dropped otherwise."""

        async def pump(receive):
            while not self.socket.closed:
                messages.put_nowait(await receive())

        messages = asyncio.Queue()
        self._pumping = asyncio.create_task(pump(self.socket.receive))
        self.socket.receive = lambda _=None: messages.get()
        return messages

    async def send(self, keys):
        await self.socket.send_json(["stdin", keys])

    async def sees(self, wanted, seconds=60):
        holds = wanted if callable(wanted) else lambda: wanted in self.text
        async with asyncio.timeout(seconds):
            while not holds():
                message = await self.socket.receive()
                assert message.type is aiohttp.WSMsgType.BINARY or self._is_page, message
                if message.type is aiohttp.WSMsgType.BINARY:
                    self._stream.feed(message.data)

    async def settles(self, seconds=0.1):
        """Read until nothing more has come for a while."""
        with suppress(TimeoutError):
            while True:
                self._stream.feed(await self.socket.receive_bytes(timeout=seconds))

    async def receives(self, data):
        """Unlike ``sees``, this costs no time on emulating the terminal."""
        async with asyncio.timeout(60):
            while data not in await self.socket.receive_bytes():
                continue

    async def told(self, kind):
        """The value of the server's next message of a kind."""
        async with asyncio.timeout(30):
            async for message in self.socket:
                if message.type is aiohttp.WSMsgType.TEXT and message.json()[0] == kind:
                    return message.json()[1]
        raise AssertionError(f"never told {kind}")

    async def farewell(self):
        async with asyncio.timeout(20):
            while (message := await self.socket.receive()).type is not aiohttp.WSMsgType.CLOSE:
                assert message.type not in (aiohttp.WSMsgType.CLOSED, aiohttp.WSMsgType.ERROR)
        return message.extra


@asynccontextmanager
async def visiting(url, query="", headers=None):
    cookies = aiohttp.CookieJar(unsafe=True)
    async with aiohttp.ClientSession(cookie_jar=cookies, headers=headers) as http:
        visitor = Visitor(http, url)
        async with http.get(url + query) as response:
            visitor.response, visitor.page = response, await response.text()
        yield visitor
