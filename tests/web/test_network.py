"""A real Chromium at the far end of a slow link."""

import asyncio

from minesweeper_textual.engine.geometry import neighbours
from tests.support.browser import Cable, Tab, chromium, game_in, phone, serving
from tests.support.commands import json_from
from tests.support.games import winning_clicks

RELEASES = "releases = []; addEventListener('mouseup', (e) => releases.push(e.timeStamp), true);"
OLD_BROWSER = """
delete window.OffscreenCanvas;
const context = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...more) {
  return kind.startsWith("webgl") ? null : context.call(this, kind, ...more);
};
"""
PATCH = """([x, y]) => {
  const box = pictures.canvas.getBoundingClientRect();
  return pictures.canvas.getContext("2d").getImageData(x - box.left - 9, y - box.top - 9, 18, 18)
    .data.join();
}"""


async def test_the_page_draws_ahead_and_a_win_is_timed_by_its_clock(database):
    async def look(cell):
        return await tab.page.evaluate(PATCH, await tab.pixel_of_cell(*divmod(cell, 9)))

    async def click(cell, **options):
        await tab.page.mouse.click(*await tab.pixel_of_cell(*divmod(cell, 9)), **options)

    with serving() as server:
        cable = Cable(server.url, delay=0.08, jitter=0.04)
        async with chromium() as browser:
            context = await browser.new_context()
            await context.add_init_script(RELEASES)
            tab = await Tab.open(context, await cable.plug_in())
            await tab.page.wait_for_selector("#delay:visible")
            await tab.page.mouse.move(*await tab.pixel_of_cell(4, 4))
            covered = await look(40)
            cable.stall(0.5)
            await click(40)
            assert await look(40) != covered
            layout = (await game_in(tab, database)).layout

            await tab.page.mouse.move(*await tab.pixel_of_cell(*divmod(min(layout.mines), 9)))
            cable.stall(0.8)
            await click(min(layout.mines), button="right")
            guessed = await look(min(layout.mines))
            assert guessed != covered
            await asyncio.sleep(1.5)
            assert await look(min(layout.mines)) == guessed

            for cell in winning_clicks(layout, 40)[1:]:
                await click(cell)
            await tab.sees("You won")
            await tab.sees(lambda: tab.told["echo"] is None and json_from("scores"))
            first, *_, last = await tab.page.evaluate("releases")
            assert abs(json_from("scores")[0]["time_ms"] - (last - first)) <= 2
            assert tab.errors == []


async def test_an_old_browser_fits_its_window_and_shift_click_chords(database):
    with serving() as server:
        async with chromium() as browser:
            context = await browser.new_context(viewport={"width": 1111, "height": 777})
            await context.add_init_script(OLD_BROWSER)
            tab = await Tab.open(context, server.url)
            await tab.page.mouse.click(*await tab.pixel_of_cell(4, 4))
            box = await tab.page.locator(".xterm-screen").bounding_box()
            assert box["x"] >= 0 <= box["y"]
            assert (box["x"] + box["width"] <= 1111) & (box["y"] + box["height"] <= 777)
            size = (await game_in(tab, database)).size
            await tab.page.keyboard.down("Shift")
            await tab.page.mouse.click(
                *await tab.pixel_of_cell(*divmod(neighbours(size)[40][0], 9))
            )
            async with asyncio.timeout(20):
                while len(moves := (await game_in(tab, database)).moves) < 3:
                    await asyncio.sleep(0.1)
            assert (moves[1].action, tab.errors) == ("c", [])


async def test_a_tap_lands_on_what_is_drawn_while_a_pan_is_on_its_way(database):
    with serving() as server:
        cable = Cable(server.url)
        async with chromium() as browser:
            tab = await phone(browser, await cable.plug_in())
            await tab.page.keyboard.type("3")
            await tab.sees(lambda: (tab.told.get("echo") or {}).get("scroll", [0])[0])
            await asyncio.sleep(0.6)
            pixel = await tab.pixel_of_cell(8, 15)
            cable.stall(1.5)
            await tab.fingers(*({0: (x, 250)} for x in range(300, 140, -20)))
            await tab.page.touchscreen.tap(*pixel)
            assert (await game_in(tab, database)).start == 8 * 30 + 15
