"""The public page of best times, from a server in the test's own process."""

import re

from aiohttp import ClientSession

from minesweeper_textual.engine.layout import Mode
from tests.support.doors import web_door
from tests.support.games import (
    BEGINNER,
    INTERMEDIATE,
    NOON,
    played_like_a_person,
    store,
    store_level,
)
from tests.support.sprints import store_sprint


async def test_the_level_and_the_mode_choose_the_leaderboard(database):
    store_level(database, BEGINNER, "Ada")
    store_level(database, INTERMEDIATE, "Bo")
    store(database, played_like_a_person(BEGINNER, mode=Mode.NO_GUESS), "Cy")
    store_sprint(database, "++", "Di")
    store_sprint(database, "+++", "Ed", ended_at=NOON)
    wanted = {
        "/sprint": ["Di"],
        "/sprint?period=All": ["Ed", "Di"],
        "": ["Ada"],
        "?level=intermediate": ["Bo"],
        "?mode=no-guess": ["Cy"],
        "?level=Beginner&mode=No-Guess": ["Cy"],
        "?level=intermediate&mode=no-guess": [],
    }
    listed = {}
    async with web_door(database) as door, ClientSession(raise_for_status=True) as browser:
        for query in wanted:
            page = await browser.get(f"{door.url}scores{query}")
            listed[query] = re.findall(r'href="/player/(\w+)"', await page.text())
    assert listed == wanted
