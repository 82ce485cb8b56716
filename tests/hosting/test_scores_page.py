"""The public page of best times, from a server in the test's own process."""

import re

from aiohttp import ClientSession

from minesweeper_textual.client import Client
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.hosting.launcher import Launcher
from minesweeper_textual.hosting.room import Room
from minesweeper_textual.hosting.web.address import Address
from minesweeper_textual.hosting.web.server import WebDoor
from minesweeper_textual.play.account import Account
from tests.support.games import BEGINNER, INTERMEDIATE, played_like_a_person, store, store_level


async def test_the_level_and_the_mode_choose_the_leaderboard(database):
    store_level(database, BEGINNER, "Ada")
    store_level(database, INTERMEDIATE, "Bo")
    store(database, played_like_a_person(BEGINNER, mode=Mode.NO_GUESS), "Cy")
    wanted = {
        "": ["Ada"],
        "?level=intermediate": ["Bo"],
        "?mode=no-guess": ["Cy"],
        "?level=Beginner&mode=No-Guess": ["Cy"],
        "?level=intermediate&mode=no-guess": [],
    }
    address, host = Address("127.0.0.1", 0), Account.at_terminal(database, "Host")
    door, listed = WebDoor(address, host, Room(Launcher(), 1), Client(), None), {}
    await door.open()
    try:
        async with ClientSession(raise_for_status=True) as browser:
            for query in wanted:
                page = await browser.get(f"{address}scores{query}")
                listed[query] = re.findall(r'href="/player/(\w+)"', await page.text())
    finally:
        await door.close()
    assert listed == wanted
