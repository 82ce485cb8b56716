"""Sounds and the buzz, in a real Chromium."""

import asyncio

import pytest

from minesweeper_textual.client import Client
from minesweeper_textual.ui.settings.table import settings_for
from tests.support.browser import Cable, Tab, chromium, game_in, phone, serving
from tests.support.games import winning_clicks

HOLD = 0.6
LISTEN = """
heard = [];
navigator.vibrate = () => heard.push("buzz");
const setValue = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (pitch, time) {
  heard.push(...Object.keys(TUNES).filter((name) => TUNES[name][0][2] === pitch));
  return setValue.call(this, pitch, time);
};
"""


async def heard_in(tab):
    """Since it was last asked, once the game has answered every input."""
    await tab.page.wait_for_function("() => confirmed === sent")
    return await tab.page.evaluate("heard.splice(0)")


async def switch_on(tab, setting):
    await tab.page.keyboard.press("Control+p")
    await tab.page.wait_for_selector("#field:focus")
    await tab.type_line("Settings")
    await tab.sees("Language")
    await tab.page.keyboard.press("End")
    await (tab.tap_on if setting.startswith("Buzz") else tab.click_on)(setting)
    await tab.page.wait_for_function("() => heard.splice(0).length")  # a sample
    await tab.page.keyboard.press("Escape")
    await tab.sees(lambda: setting not in tab.text)
    await asyncio.sleep(HOLD)  # A click so soon after a dialog would be taken for a slip.


@pytest.mark.parametrize(
    ("client", "offered"),
    [
        (Client(), set()),
        (Client(visitor_key="ssh"), set()),
        (Client(is_browser=True), set()),
        (Client(is_browser=True, visitor_key="page"), {"sounds"}),
        (Client(is_browser=True, visitor_key="page", is_touch=True), {"sounds", "buzz"}),
    ],
)
def test_only_our_page_offers_them(client, offered):
    assert {each.name for each in settings_for(client)} & {"sounds", "buzz"} == offered


async def test_each_move_sounds_once_and_with_its_press(database):
    async def click(cell, **options):
        await tab.page.mouse.click(*await tab.pixel_of_cell(*divmod(cell, 9)), **options)

    with serving() as server:
        cable = Cable(server.url)
        async with chromium() as browser:
            context = await browser.new_context()
            await context.add_init_script(LISTEN)
            tab = await Tab.open(context, await cable.plug_in())
            await click(0, button="right")
            await click(0, button="right")
            assert await heard_in(tab) == []
            await switch_on(tab, "Sounds")

            cable.stall(2)
            await click(40)
            assert await tab.page.evaluate("[heard, confirmed < sent]") == [["open"], True]
            assert await heard_in(tab) == ["open"]
            record = await game_in(tab, database)
            layout, cells = record.layout, record.replay().cells
            number = next(cell for cell, shown in enumerate(cells) if 0 < shown < 9)
            await click(number)  # a chord without its flags
            assert await heard_in(tab) == []
            await click(min(layout.mines), button="right")
            await tab.page.keyboard.press("f")
            assert await heard_in(tab) == ["flag", "flag"]

            for cell in (rest := winning_clicks(layout, 40)[1:]):
                await click(cell)
                await tab.page.wait_for_function("() => confirmed === sent")
            assert await heard_in(tab) == ["open"] * len(rest) + ["win"]

            tab.told.clear()
            await tab.page.reload()
            await tab.sees(lambda: "colours" in tab.told)
            await tab.page.wait_for_selector("body.-first-byte")
            assert await heard_in(tab) == []
            await tab.page.keyboard.press("2")
            await tab.sees(lambda: (tab.told.get("echo") or {}).get("cells") == [16, 16])
            await tab.page.keyboard.press(" ")
            await tab.page.wait_for_function("() => heard.length")
            assert await heard_in(tab) == ["open"]
            mine = min((await game_in(tab, database)).layout.mines)
            await tab.page.mouse.click(*await tab.pixel_of_cell(*divmod(mine, 16)))
            assert await heard_in(tab) == ["open", "loss"]
            assert tab.errors == []


async def test_a_held_finger_buzzes_once_for_its_flag():
    async def hold(row, col):
        await tab.fingers({0: await tab.pixel_of_cell(row, col)}, rest=HOLD)

    with serving() as server:
        async with chromium() as browser:
            tab = await phone(browser, server.url)
            await tab.page.evaluate(f"() => {{{LISTEN}}}")
            await hold(1, 1)
            assert await heard_in(tab) == []
            await switch_on(tab, "Buzz")
            await hold(2, 2)
            assert await heard_in(tab) == ["buzz"]
            await tab.fingers({0: await tab.pixel_of_cell(5, 5)})
            assert await heard_in(tab) == []
            assert tab.errors == []
