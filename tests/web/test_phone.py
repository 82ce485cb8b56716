"""Emulated fingers and input methods, in a real Chromium."""

import asyncio

import pytest

from minesweeper_textual.engine.moves import Action
from tests.support.browser import chromium, game_in, phone, serving
from tests.support.commands import json_from

HOLD = 0.6


async def pitch(tab):
    """The pixels from one cell to the next, down and across."""
    (x, y), (next_x, next_y) = [await tab.pixel_of_cell(at, at) for at in (0, 1)]
    return next_x - x, next_y - y


async def test_taps_holds_and_the_switch_on_a_sharp_screen_in_ascii():
    with serving("--ascii") as server:
        async with chromium(2) as browser:
            tab = await phone(browser, server.url, device_scale_factor=2)
            tab.find_board()
            assert await tab.page.evaluate("terminal.textarea.inputMode") == "none"
            await tab.touch(tab.point_of(0, 0), rest=HOLD)
            await tab.touch(*(tab.point_of(4, col) for col in range(2, 6)), rest=HOLD)
            for words in ("Open <", "F Flag", "F Flag"):
                await tab.tap_on(words)
            await tab.tap(*tab.point_of(0, 1))
            await tab.sees(lambda: tab.grid.startswith("FF"))
            assert tab.grid.count("#") == 79
            await tab.touch(tab.point_of(4, 4), rest=HOLD)
            await tab.sees(lambda: tab.grid.split()[4][3:6].count("#") == 0)
            for words in ("Beginner, clear start", "Expert"):
                await tab.tap_on(words)
            await tab.sees("Expert, clear start")
            await tab.settled_place_of("#")
            tab.find_board()
            first, second = [await tab.pixel(*tab.point_of(at, at)) for at in (0, 1)]
            assert min(second[0] - first[0], second[1] - first[1]) >= 35.9
            assert (await tab.pixel(0, 3))[1] - (await tab.pixel(0, 0))[1] >= 44  # a control
            assert tab.errors == []


@pytest.mark.parametrize(("width", "height"), [(390, 844), (360, 640)])
async def test_expert_pans_zooms_turns_and_takes_two_thumbs(database, width, height):
    async def pinch(*gaps):
        await tab.fingers(*({0: (180 - gap, 300), 1: (180 + gap, 300)} for gap in gaps))

    def fact(name):
        return (tab.told.get("echo") or {}).get(name)

    with serving() as server:
        async with chromium() as browser:
            tab = await phone(browser, server.url, width, height)
            await tab.page.keyboard.type("3")
            await tab.sees("Expert, clear start")
            await tab.sees(lambda: fact("scroll") not in (None, [0, 0]))
            assert min(await pitch(tab)) >= 35.9
            left = fact("scroll")[0]
            await tab.fingers(*({0: (x, 250)} for x in range(100, 212, 12)), rest=HOLD)
            await tab.sees(lambda: fact("scroll")[0] == left - 3)

            await pinch(40, 50, 62)
            await tab.sees(lambda: fact("tile") == [6, 3])
            await pinch(150, 100, 60, 40)
            await tab.sees(lambda: fact("tile") == [2, 1])
            across, down = await pitch(tab)
            assert across == pytest.approx(down, abs=0.6)
            await pinch(40, 50, 62)
            await tab.sees(lambda: fact("tile") == [4, 2])
            assert "Open any cell" in tab.text

            await asyncio.sleep(HOLD)
            left, top = fact("scroll")
            cells = [(top + 1, left + 1), (top + 1, left + 6), (top + 3, left + 3)]
            one, two, three = [await tab.pixel_of_cell(*cell) for cell in cells]
            await tab.tap_on("Flag  ")
            await tab.fingers({0: one}, {0: one, 1: two}, {1: two})
            await tab.fingers({0: three}, rest=HOLD)
            *moves, _pause = (await game_in(tab, database)).moves
            assert [divmod(move.cell, 30) for move in moves] == cells
            assert [move.action for move in moves] == [Action.FLAG, Action.FLAG, Action.OPEN]

            await tab.page.keyboard.type("n")
            await tab.sees("Open any cell")
            await pinch(40, 50, 62)
            await tab.sees(lambda: fact("tile") == [6, 3])
            await tab.page.set_viewport_size({"width": height, "height": width})
            tab.told.clear()
            await tab.page.reload()
            assert min(await pitch(tab)) >= 53.9
            assert tab.errors == []


async def test_composed_text_arrives_once_and_whole():
    async def compose(text):
        at = {"selectionStart": len(text), "selectionEnd": len(text)}
        await method.send("Input.imeSetComposition", {"text": text, **at})

    with serving() as server:
        async with chromium() as browser:
            tab = await phone(browser, server.url)
            method = await tab.page.context.new_cdp_session(tab.page)
            await tab.page.keyboard.type("c")
            await tab.page.wait_for_selector("#field:focus")
            for text in ("n", "ni"):
                await compose(text)
            escape = {"type": "keyDown", "key": "Escape", "windowsVirtualKeyCode": 229}
            await method.send("Input.dispatchKeyEvent", escape)
            await method.send("Input.insertText", {"text": "你好 👩‍💻 "})
            for text in ("A", "Ad", "Ada"):
                await compose(text)
            await tab.tap_on("OK")  # with the last word still being composed
            await tab.page.wait_for_selector("#field", state="hidden")
            await tab.sees(lambda: "Your name" not in tab.text)
            assert "你好 👩‍💻 Ada" in [each["player"] for each in json_from("players")]

            await tab.page.keyboard.press("Control+p")
            await tab.page.wait_for_selector("#field:focus")
            await tab.page.keyboard.type("Settings")
            await tab.sees(lambda: "Settings/language" in tab.text and "Flag mode" not in tab.text)

            manifest = await (await tab.page.request.get(f"{server.url}manifest.json")).json()
            assert manifest["display"] == "fullscreen"
            for icon in manifest["icons"]:
                assert b"PNG" in await (await tab.page.request.get(server.url + icon["src"])).body()
