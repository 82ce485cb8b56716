"""Takes the manual's pictures from the real game, in Chromium: ``python -m docs.screenshot``."""

import asyncio
import os
import tempfile
from itertools import product
from pathlib import Path

from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.storage.database import Database
from tests.support.browser import Tab, chromium, serving
from tests.support.games import BEGINNER, played_like_a_person, store
from tests.support.races import open_round, race_with, run

PLAYERS = ("north", "east", "south", "west", "compass")
PAIR_BOARD = "ms1-CQkACgAoYSXh2y-RJw"
"""Its first hint compares two numbers."""


async def visit(browser, url, width, height, **options):
    context = await browser.new_context(viewport={"width": width, "height": height}, **options)
    tab = await Tab.open(context, url)
    await tab.sees("Open any cell")
    return tab


async def take(tab, name):
    await asyncio.sleep(1)
    await tab.page.screenshot(path=Path(__file__).with_name(f"{name}.png"))


async def press(tab, keys, words):
    await tab.page.keyboard.type(keys, delay=300)
    await tab.sees(words)


async def watch_the_solver(tab, pace, seconds):
    await press(tab, "w", "Go on?")
    await press(tab, "y" + pace, "Stop watching")
    await asyncio.sleep(seconds)
    await press(tab, "w", "q Quit")


def race_after_a_round(database):
    code = race_with(database, *PLAYERS, size=LEVELS["intermediate"])
    open_round(database, code)
    for place, name in enumerate(PLAYERS):
        clicks = None if place < 3 else 150 // place
        run(database, code, name, clicks, 31_407 + 7_913 * place, then_mine=bool(clicks))
    return code


async def photograph(url, race):
    async with chromium() as browser:
        tab = await visit(browser, url, 1400, 900)
        await press(tab, "b", "Gap")
        await tab.page.set_viewport_size({"width": 1000, "height": 560})
        await take(tab, "leaderboard")

        tab = await visit(browser, url, 1400, 900)
        for words in ("Menu", "Other boards", "Play a board code"):
            await tab.click_on(words)
        await press(tab, PAIR_BOARD + "\n", "marked cell")
        await press(tab, " i", "Look at")
        await press(tab, "i", "shaded")
        await take(tab, "screenshot")

        tab = await visit(browser, url, 1920, 1080)
        for words in ("Menu", "Theme", "bright", "OK"):
            await tab.click_on(words)
        await press(tab, "3M", "no-guess")
        await watch_the_solver(tab, "++", 6)
        await press(tab, "o", "risk")
        await take(tab, "large")

        tab = await Tab.open(await browser.new_context(), f"{url}race/{race}/watch")
        await asyncio.sleep(5)
        await take(tab, "watch")

        tab = await visit(browser, url, 390, 700, has_touch=True, is_mobile=True)
        await tab.page.keyboard.type("3")
        await asyncio.sleep(1)
        await tab.tap(tab.screen.columns // 2, tab.screen.lines // 2 - 2)
        await take(tab, "phone")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MINESWEEPER_DATABASE_URL"] = url = f"sqlite:///{folder}/games.db"
        database = Database(url)
        for seed, mode in product(range(20), (Mode.OPENING, Mode.NO_GUESS)):
            game = played_like_a_person(BEGINNER, seed, mode)
            store(database, game, PLAYERS[seed % len(PLAYERS)], days=seed)
        race = race_after_a_round(database)
        database.close()
        with serving() as server:
            asyncio.run(photograph(server.url, race))
