"""Expert in a real Chromium, through a link of 80 ms each way with jitter and a stall."""

import asyncio
import os
import random
from statistics import median

from minesweeper_textual.club.club import Club
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.values import Listing
from tests.benchmarks.report import figure, ratio
from tests.support.browser import Cable, Tab, chromium, game_in, serving
from tests.support.games import winning_clicks

CLICKS = 1000
# From each right press to the first animation frame in which the cell's pixels differ.
STOPWATCH = """
[paints, releases] = [[], []];
addEventListener("mouseup", (event) => releases.push(event.timeStamp), true);
addEventListener("mousedown", ({ button, clientX, clientY, timeStamp }) => {
  const box = pictures.canvas.getBoundingClientRect();
  const patch = [clientX - box.left - 4, clientY - box.top - 8, 8, 8];
  const look = () => pictures.canvas.getContext("2d").getImageData(...patch).data.join();
  const before = look();
  const wait = () => requestAnimationFrame(() =>
    look() === before ? wait() : paints.push(performance.now() - timeStamp));
  if (button === 2) wait();
}, true);
"""


async def play(database, stall=0.0, **link):
    with serving() as server:
        cable = Cable(server.url, **link)
        async with chromium() as browser:
            context = await browser.new_context(viewport={"width": 1280, "height": 800})
            await context.add_init_script(STOPWATCH)
            tab = await Tab.open(context, await cable.plug_in())
            await tab.sees("Quit")
            await tab.page.keyboard.type("3")
            await tab.sees(lambda: (tab.told.get("echo") or {}).get("cells") == [30, 16])
            await asyncio.sleep(1)
            pixels = [await tab.pixel_of_cell(*divmod(cell, 30)) for cell in range(480)]
            cable.stall(stall)
            await tab.page.mouse.click(*pixels[255])
            layout = (await game_in(tab, database)).layout
            opened = winning_clicks(layout, 255)
            flagged = random.Random(0).choices(sorted(layout.mines), k=CLICKS - len(opened))
            for cell in (*flagged, *opened[1:]):
                button = "right" if cell in layout.mines else "left"
                await tab.page.mouse.click(*pixels[cell], button=button)
                await asyncio.sleep(0.05)
            await tab.sees("You won")
            paints, releases = await tab.page.evaluate("[paints, releases]")
    scores = Club.of(Account.at_terminal(database, "Ada")).games
    game = scores.get(*scores.ids(Listing(), 1, own=False))
    played, meant = [move.cell for move in game.record.moves], [255, *flagged, *opened[1:]]
    wrong = abs(len(played) - CLICKS) + sum(a != b for a, b in zip(played, meant, strict=False))
    assert game.entry.ranked
    return median(paints), abs(game.entry.time_ms - (releases[-1] - releases[0])), wrong


def run():
    database = Database(os.environ["MINESWEEPER_DATABASE_URL"])
    near, *_ = asyncio.run(play(database))
    paint, error, wrong = asyncio.run(play(database, 0.5, delay=0.08, jitter=0.04))
    figure("press to paint, median", paint, "ms", 35)
    ratio("the same, against loopback", paint, near, 1.2)
    figure("error in a ranked time", error, "ms", 10)
    figure(f"clicks played as made, of {CLICKS}", CLICKS - wrong, "", at_least=CLICKS)
