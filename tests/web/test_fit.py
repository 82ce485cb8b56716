"""The page in windows of many sizes, in a real Chromium."""

import asyncio
from functools import partial

import pytest

from tests.support.browser import Tab, chromium, phone, serving


def window(width, height):
    return {"width": width, "height": height}


def fills(width, height, across, down):
    return 0.55 * width <= across <= width or 0.5 * height <= down <= height


async def board_that(tab, cells, is_right):
    """Wait for a fresh board, all in sight and at rest, of the right size in pixels."""
    (columns, rows), seen, pixels = cells, None, None
    for _ in range(50):
        await asyncio.sleep(0.4)
        if seen == (seen := tab.text) and seen.count("#") == columns * rows:
            tab.find_board()
            first, second = [await tab.pixel(*tab.point_of(at, at)) for at in (0, 1)]
            pixels = columns * (second[0] - first[0]), rows * (second[1] - first[1])
            if is_right(*pixels):
                return
    pytest.fail(f"the board is {pixels} pixels:\n{tab.text}")


async def type_in(tab, width, height):
    """The columns, rows, type size, and a tile's width and height as drawn, in such a window."""
    await tab.page.set_viewport_size(window(width, height))
    await tab.page.wait_for_function(f"() => fittedWidth == {width}")
    columns, rows, size = await tab.page.evaluate(
        "[terminal.cols, terminal.rows, terminal.options.fontSize]"
    )
    box = await tab.page.locator(".xterm-screen").bounding_box()
    assert box["width"] <= width
    assert box["height"] <= height
    return columns, rows, size, 4 * box["width"] / columns, 2 * box["height"] / rows


@pytest.mark.parametrize(
    ("ratio", "tiles", "phone_tile"),
    [
        (1, (28, 28, 32, 44, 64), 36),
        (1.5, (26.7, 29.3, 32, 45.3, 64), 37.3),
        (2, (28, 30, 32, 46, 64), 36),
    ],
)
async def test_the_type_is_the_largest_that_holds_expert(ratio, tiles, phone_tile):
    windows = [(1280, 585), (960, 1000), (1366, 650), (1920, 950), (2560, 1300)]
    with serving("--ascii") as server:
        async with chromium(ratio) as browser:
            context = await browser.new_context(device_scale_factor=ratio)
            tab = await Tab.open(context, server.url)
            await tab.page.wait_for_selector("body.-first-byte")
            for each, tile in zip(windows, tiles, strict=True):
                columns, rows, size, *drawn = await type_in(tab, *each)
                assert (columns >= 158 and rows >= 40) or (columns >= 126 and rows >= 44)
                assert size >= 12
                assert drawn == pytest.approx([tile, tile], abs=0.1)
            assert (await type_in(tab, 700, 400))[2] == 12
            await context.close()

            tab = await phone(browser, server.url, device_scale_factor=ratio)
            for each in [(390, 844), (844, 390)]:
                assert (await type_in(tab, *each))[3:] == pytest.approx([phone_tile] * 2, abs=0.1)


async def test_the_board_fills_the_window_and_the_page_follows_the_theme():
    with serving("--ascii") as server:
        async with chromium() as browser:
            tab = await Tab.open(await browser.new_context(), server.url)
            await tab.sees_board()
            for key, cells in {"1": (9, 9), "2": (16, 16), "3": (30, 16)}.items():
                await tab.page.keyboard.type(key)
                for width, height in [(1920, 1080), (1366, 650)]:
                    await tab.page.set_viewport_size(window(width, height))
                    await board_that(tab, cells, partial(fills, width, height))
            for words in ("Menu", "Theme", "light"):
                await tab.click_on(words)
            await tab.page.wait_for_function(
                "() => getComputedStyle(document.body).backgroundColor == 'rgb(233, 238, 245)'"
            )


async def test_expert_has_large_cells_and_a_whole_case_in_an_ordinary_window():
    with serving() as server:
        async with chromium() as browser:
            for size in [(1280, 585), (960, 1000), (1366, 650), (2560, 1300)]:
                context = await browser.new_context(viewport=window(*size))
                tab = await Tab.open(context, f"{server.url}?board=expert")
                await tab.sees(
                    lambda tab=tab: (tab.told.get("echo") or {}).get("cells") == [30, 16]
                )
                (left, _), (right, _) = [await tab.pixel_of_cell(0, col) for col in (0, 1)]
                facts = tab.told["echo"]
                panel_and_frame = facts["corner"][1] - facts["face"][1]
                assert (right - left >= 26, panel_and_frame > facts["tile"][1]) == (True, True)
                await context.close()


async def test_a_large_board_scrolls_sideways_by_shift_and_wheel_or_trackpad():
    with serving("--ascii") as server:
        async with chromium() as browser:
            tab = await Tab.open(await browser.new_context(), server.url)
            await tab.sees_board()
            await tab.page.keyboard.type("4")
            await tab.sees("Width")
            await tab.type_line("200\t9\t99")
            await tab.sees("200x9")
            await tab.page.keyboard.type("0")
            await tab.sees(lambda: "<" not in tab.text)
            await tab.point_at(tab.screen.columns // 2, tab.find("#")[1])
            await tab.page.mouse.wheel(120, 0)
            await tab.sees("<")
            await tab.page.keyboard.down("Shift")
            await tab.page.mouse.wheel(0, -120)
            await tab.sees(lambda: "<" not in tab.text)
