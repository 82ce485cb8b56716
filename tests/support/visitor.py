"""A visitor with no browser: the page's cookie, and its websocket."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp
import pyte

from tests.support.screen import Display


class Visitor(Display):
    def __init__(self, http, url):
        self.http, self.url = http, url

    @property
    def lines(self):
        return self.screen.display

    async def connect(self, **options):
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)
        self.socket = await self.http.ws_connect(f"{self.url}ws?width=80&height=24", **options)

    async def send(self, keys):
        await self.socket.send_json(["stdin", keys])

    async def sees(self, words, seconds=60):
        async with asyncio.timeout(seconds):
            while words not in self.text:
                self._stream.feed(await self.socket.receive_bytes())

    async def farewell(self):
        async with asyncio.timeout(20):
            while (message := await self.socket.receive()).type is aiohttp.WSMsgType.BINARY:
                pass
        return message.extra


@asynccontextmanager
async def visiting(url):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
        visitor = Visitor(http, url)
        async with http.get(url) as response:
            visitor.response, visitor.page = response, await response.text()
        yield visitor
