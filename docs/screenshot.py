"""Takes the manual's pictures from the real game: ``python -m docs.screenshot``.

It needs Chromium, xterm, xvfb-run and ImageMagick. The players and their games are simulated.
"""

import asyncio
import os
import subprocess
import tempfile
from datetime import timedelta
from itertools import product
from pathlib import Path

from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.formats.stored import decode_record
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage.database import Database
from tests.support.browser import Tab, chromium, serving
from tests.support.games import (
    BEGINNER,
    INTERMEDIATE,
    played_like_a_person,
    store,
    store_daily,
    today,
    winning_clicks,
)
from tests.support.races import open_round, race_with, run
from tests.support.terminal import Terminal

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


def photograph_terminal(game, name):
    """Plays all that the game has written into a real xterm."""
    game.wait_for(lambda: not game.read(1))
    Path("output").write_bytes(game.output)
    columns, rows = game.screen.columns, game.screen.lines
    picture = Path(__file__).with_name(f"{name}.png")
    script = f"stty raw -echo; cat output; sleep 1; import -window $WINDOWID {picture}"
    xterm = ["xterm", "-fa", "DejaVu Sans Mono", "-fs", "11", "-b", "0", "-geometry"]
    command = ["xvfb-run", "-a", *xterm, f"{columns}x{rows}", "-e", "sh", "-c", script]
    subprocess.run(command, check=True, env=os.environ | {"LANG": "C.UTF-8"})


def win(game, database):
    """It reads the mines from the saved game, and plays by keyboard."""
    game.send(" ")
    game.wait_for(lambda: Account.at_terminal(database, "west").saved_games)
    record = decode_record(Account.at_terminal(database, "west").saved_games[-1][1])
    for cell in winning_clicks(record.layout, record.start)[1:]:
        row, col = divmod(cell, record.size.width)
        game.send("g0" + "j" * row + "l" * col + " ")
        game.wait_for(lambda: not game.read(0.3))
    game.wait_for("Rank")


def photograph_terminals(database):
    plain = {"COLORTERM": "", "MINESWEEPER_PLAYER": "west"}
    with Terminal("--level", "intermediate", size=(116, 36), env=plain) as game:
        game.wait_for("q Quit")
        win(game, database)
        photograph_terminal(game, "terminal")
    with Terminal(env=plain) as game:
        game.wait_for("q Quit")
        game.send("U")
        game.wait_for("won the daily")
        photograph_terminal(game, "club")
    with Terminal("sprint", env=plain) as game:
        game.wait_for("provably safe")
        photograph_terminal(game, "sprint")


def fill(database):
    """A fortnight of a small club."""
    for seed, size, mode in product(range(14), (BEGINNER, INTERMEDIATE), list(Mode)[1:]):
        game = played_like_a_person(size, seed, mode)
        store(database, game, PLAYERS[seed % len(PLAYERS)], days=-seed, ended_at=clock.utc_now())
    for days_ago, place in product(range(8), range(3)):
        name, time_ms = (
            PLAYERS[(days_ago + place) % len(PLAYERS)],
            41_203 + 6_317 * (place + days_ago),
        )
        store_daily(database, today() - timedelta(days_ago), name, time_ms)
    club = Club.of(Account.at_terminal(database, "north"))
    club.change_settings("Fourth floor", None)
    race_with(database, *PLAYERS[:3], size=INTERMEDIATE, rounds=5, days=7)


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
        await press(tab, "3M", "logic alone")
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
        os.chdir(folder)
        os.environ["MINESWEEPER_DATABASE_URL"] = url = f"sqlite:///{folder}/games.db"
        database = Database(url)
        fill(database)
        race = race_after_a_round(database)
        with serving() as server:
            asyncio.run(photograph(server.url, race))
            photograph_terminals(database)
        database.close()
