"""A Sprint in a real browser, over a slow link."""

import json

from sqlalchemy import select

from minesweeper_textual.coach.series import puzzle_at
from minesweeper_textual.storage.models import StoredSprint
from tests.support.browser import Cable, Tab, chromium, serving
from tests.support.sprints import SEED

RELEASES = """
window.releases = [];
addEventListener("mouseup", (event) => releases.push(event.timeStamp), true);
"""


async def test_answers_are_timed_by_the_page_and_outlast_it(database):
    def stored():
        return json.loads(database.read(lambda it: it.scalar(select(StoredSprint.answers))) or "[]")

    with serving("--ascii") as server:
        cable = Cable(server.url, delay=0.08, jitter=0.04)
        async with chromium() as browser:
            context = await browser.new_context()
            await context.add_init_script(RELEASES)
            tab = await Tab.open(context, f"{await cable.plug_in()}puzzles/sprint?seed={SEED}")
            await tab.sees("provably safe")
            rows = str(puzzle_at(SEED, 0).position).split()
            row = next(at for at, cells in enumerate(rows) if "#" in cells)
            (x, y), (across, down) = tab.find("#"), (7, 3)
            left, top = x - across * rows[row].index("#"), y - down * row
            for index in range(3):
                await tab.page.wait_for_timeout(800)
                cable.stall(0.3 * index)
                row, col = divmod(puzzle_at(SEED, index).safe[0], 8)
                await tab.click(left + across * col, top + down * row)
                await tab.sees(lambda count=index + 1: len(stored()) == count)
            first, _, last = await tab.page.evaluate("releases")
            assert abs(stored()[-1][1] - (last - first)) <= 2
            assert (tab.told.get("echo"), tab.errors) == (None, [])
            await tab.page.reload()
            await tab.sees("3:00")
            assert len(stored()) == 3
