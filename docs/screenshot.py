"""Takes the README's picture from the real game, in Chromium: ``python -m docs.screenshot``."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from tests.support.browser import Tab, chromium, serving

PICTURE = Path(__file__).with_name("screenshot.png")


async def photograph(url: str) -> None:
    async with chromium() as browser:
        context = await browser.new_context(viewport={"width": 1080, "height": 700})
        tab = await Tab.open(context, url)
        await tab.sees("q Quit")
        for keys, words in [("3M", "no-guess"), ("w", "Go on?"), ("y++", "5 of 5")]:
            await tab.page.keyboard.type(keys, delay=200)
            await tab.sees(words)
        await tab.sees(lambda: re.search(r"⚑ 0[0-5]\d", tab.text))
        await tab.page.keyboard.type("wii", delay=300)
        await tab.sees("is safe.")
        await asyncio.sleep(0.5)
        await tab.page.screenshot(path=PICTURE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MINESWEEPER_DATABASE_URL"] = f"sqlite:///{folder}/games.db"
        with serving() as server:
            asyncio.run(photograph(server.url))
