"""The page, judged by its pixels."""

from io import BytesIO

import pytest
from PIL import Image, ImageColor

from minesweeper_textual.art.skins import SKINS
from tests.support.browser import Tab, chromium, serving
from tests.support.races import open_round, race_with, run

DRAWN_BOX = """() => {
  const { width, height } = pictures.canvas;
  const { data } = pictures.canvas.getContext("2d").getImageData(0, 0, width, height);
  let [left, right, count] = [width, 0, 0];
  for (let at = 0; at < width * height; at++) {
    if (data[4 * at + 3] < 255) continue;
    [left, right, count] = [Math.min(left, at % width), Math.max(right, at % width), count + 1];
  }
  return { left, right, count, scale: width / pictures.canvas.getBoundingClientRect().width };
}"""


async def shows(tab, colour, least):
    """Wait until at least that many pixels have exactly this colour."""
    for _ in range(100):
        image = Image.open(BytesIO(await tab.page.screenshot())).convert("RGB")
        counts = {each: count for count, each in image.getcolors(1 << 24)}
        if counts.get(ImageColor.getrgb(colour), 0) >= least:
            return counts
    raise AssertionError(f"never saw {colour}")


@pytest.mark.parametrize(("width", "height", "ratio"), [(1280, 800, 1), (1366, 660, 1.5)])
async def test_the_board_is_sharp_and_whole_in_play_and_in_review(width, height, ratio):
    with serving() as server:
        async with chromium(ratio) as browser:
            viewport = {"width": width, "height": height}
            context = await browser.new_context(viewport=viewport, device_scale_factor=ratio)
            tab = await Tab.open(context, server.url)
            await tab.sees("q Quit")
            await shows(tab, SKINS["dark"].case, 1000)
            type_size = await tab.page.evaluate("terminal.options.fontSize")
            await tab.page.keyboard.type("3 ")
            await shows(tab, SKINS["dark"].palette.numbers[0], 30)
            box = await tab.page.evaluate(DRAWN_BOX)
            assert box["scale"] == pytest.approx(ratio, abs=0.01)
            assert box["right"] - box["left"] >= 30 * 32 * ratio
            assert 12 <= type_size == await tab.page.evaluate("terminal.options.fontSize") <= 20
            await tab.page.keyboard.type("g0" + " l" * 29 + "G" + " h" * 29)
            await tab.sees("You lost")
            await tab.page.keyboard.press("v")
            await tab.sees("Try again")
            assert tab.screen.lines >= 16 * 2 + 7
            await tab.page.keyboard.press("Escape")
            await tab.page.keyboard.press("D")
            await tab.sees("Today's board")
            await tab.page.wait_for_function(f"() => ({DRAWN_BOX})().count === 0")
            assert tab.errors == []


@pytest.mark.parametrize(("players", "height", "pages"), [(60, 720, ""), (60, 480, "/2")])
async def test_the_watch_page_keeps_names_readable(database, players, height, pages):
    names = [f"Player {number}" for number in range(players)]
    code = race_with(database, *names)
    open_round(database, code)
    for number, name in enumerate(names):
        run(database, code, name, time_ms=5000 + number)
    with serving() as server:
        async with chromium() as browser:
            context = await browser.new_context(viewport={"width": 1280, "height": height})
            tab = await Tab.open(context, f"{server.url}race/{code}/watch")
            await shows(tab, SKINS["dark"].floor, 500)
            size = await tab.page.evaluate(
                "getComputedStyle(document.querySelector('.name')).fontSize"
            )
            assert float(size.removesuffix("px")) >= 18
            assert (await tab.page.text_content("#page"))[1:] == pages
