"""The browser's address, Back, Forward and reload."""

from minesweeper_textual.formats.board_link import board_link_of
from tests.support.browser import Cable, Tab, chromium, serving
from tests.support.games import BEGINNER, SMALL, store_level
from tests.support.services import posix_only

pytestmark = posix_only


async def is_at(tab, ending, words):
    await tab.page.wait_for_url(lambda url: url.endswith(ending))
    await tab.sees(words)


async def test_the_address_follows_the_place_and_the_history_leads_back(database):
    store_level(database, BEGINNER, "Grace")
    best = "/records/best?board=beginner-opening&no_flag=1"
    with serving("--ascii") as server:
        async with chromium() as browser:
            cable = Cable(server.url)
            tab = await Tab.open(await browser.new_context(), url := await cable.plug_in())
            page = tab.page
            await tab.sees_board()
            await page.keyboard.type("bN")
            await is_at(tab, best, "Grace")
            await page.keyboard.type("P")
            await is_at(tab, "/records/player/1?board=beginner-opening", "bests and recent")
            await page.reload()
            await tab.sees("bests and recent")
            await page.go_back()
            await is_at(tab, best, "Beginner, clear start")
            await page.go_back()
            await is_at(tab, url, "Open any")
            await page.go_forward()
            await is_at(tab, best, "Beginner, clear start")
            cable.is_in = False
            await tab.reads("Reconnecting")
            cable.is_in = True
            await page.wait_for_selector("body.-first-byte")
            await is_at(tab, best, "Beginner, clear start")
            entries = await page.evaluate("history.length")
            for _ in range(2):
                await page.keyboard.press("Escape")
                await is_at(tab, url, "Open any")
                await page.keyboard.type("b")
                await is_at(tab, "/records/best?board=beginner-opening", "Grace")
            assert await page.evaluate("history.length") < entries
            assert tab.errors == []


async def test_a_shared_board_survives_a_reload_before_its_first_click():
    with serving("--ascii") as server:
        async with chromium() as browser:
            link = f"{server.url}?mode=classic&{board_link_of(SMALL)}"
            tab = await Tab.open(await browser.new_context(), link)
            await tab.sees(str(SMALL.size))
            await tab.page.reload()
            await tab.page.wait_for_selector("body.-first-byte")
            await tab.sees(str(SMALL.size))
            assert (tab.page.url, tab.errors) == (link, [])


async def test_a_bad_address_does_not_trap_back_and_quick_steps_keep_the_history(database):
    store_level(database, BEGINNER, "Grace")
    with serving("--ascii") as server:
        async with chromium() as browser:
            tab = await Tab.open(await browser.new_context(), f"{server.url}scores")
            page = tab.page
            await page.goto(f"{server.url}review/99999")
            await is_at(tab, server.url, "There is no game 99999.")
            await page.keyboard.type("b")
            await tab.sees(lambda: "Gap" in tab.text and "Grace" in tab.text)
            await page.keyboard.type("v")
            await page.wait_for_url("**/review/1*")
            for gap_ms in (30, 120):
                for step in (-1, -1, 1):
                    await page.evaluate(f"history.go({step})")
                    await page.wait_for_timeout(gap_ms)
                await page.wait_for_timeout(1500)
                assert "/records/best" in page.url
                await page.go_forward()
                await tab.sees("won in")
            # Leaving the page would destroy a script that was still to answer.
            await page.evaluate("void setTimeout(() => history.go(-3), 100)")
            await page.wait_for_url("**/scores")
