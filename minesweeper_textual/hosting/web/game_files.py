"""Serves a visitor's own games to whoever has the short-lived link that the game showed them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

from aiohttp import web

from minesweeper_textual.club.downloads import FILE_NAME, LINK_PATH, Downloads
from minesweeper_textual.storage.database import Database

_CHUNK_BYTES = 256 * 1024
_HEADERS = {
    "Content-Type": "application/vnd.sqlite3",
    "Content-Disposition": f"attachment; filename={FILE_NAME}",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}


class GameFiles:
    ROUTE = f"/{LINK_PATH}"

    def __init__(self, database: Database) -> None:
        self._downloads = Downloads(database)
        self._thread = ThreadPoolExecutor(1)  # so that a long history holds up no page

    async def serve(self, request: web.Request) -> web.StreamResponse:
        making = await asyncio.to_thread(self._downloads.file_behind, request.match_info["token"])
        response, loop = web.StreamResponse(headers=_HEADERS), asyncio.get_running_loop()
        with ExitStack() as stack, suppress(ConnectionError):
            file = await loop.run_in_executor(self._thread, stack.enter_context, making)
            stream = stack.enter_context(file.open("rb"))
            response.content_length = file.stat().st_size
            await response.prepare(request)
            while request.method == "GET" and (chunk := stream.read(_CHUNK_BYTES)):
                await response.write(chunk)
        return response
