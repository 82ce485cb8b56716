"""A whole race, with a phone, a terminal and a projector."""

import asyncio
import re
from contextlib import AsyncExitStack

import psutil
import pytest

from minesweeper_textual.hosting.web import address
from minesweeper_textual.hosting.web.address import Address
from minesweeper_textual.hosting.web.spectators import MOST_SPECTATORS
from tests.support.browser import Tab, chromium, free_port, serving
from tests.support.commands import json_from, minesweeper
from tests.support.races import (
    host_of,
    let_pass,
    open_round,
    race_with,
    run,
    safe_cells,
    secret_board,
)
from tests.support.services import posix_only
from tests.support.terminal import Terminal
from tests.support.visitor import visiting

pytestmark = posix_only
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
BAR_AND_CUT = """(rows) => rows.map((row) => {
  const name = row.querySelector(".name");
  return [row.querySelector(".track").offsetWidth, name.scrollWidth > name.clientWidth];
})"""


def keys_to_open(cells, width=9):
    return "".join("g0" + "j" * (cell // width) + "l" * (cell % width) + " " for cell in cells)


async def until(holds):
    async with asyncio.timeout(30):
        while not holds():
            await asyncio.sleep(0.05)


async def test_a_race_survives_a_killed_player_and_a_restart(any_url, any_database, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", any_url)
    database, options = any_database, ("--ascii", "--port", str(free_port()))
    host = host_of(database)
    async with chromium() as browser:
        with serving(*options) as server:
            made = minesweeper("race", "new", "--level", "intermediate", "--rounds", 1).out
            code, link = made.split()[0], re.search(r"Join: (\S+)", made)[1]
            watch = await Tab.open(await browser.new_context(), f"{link}/watch")
            phone = await Tab.open(await browser.new_context(**PHONE), link)
            await phone.sees("Your name for Race")
            await phone.type_line("<b>Mo")
            await watch.reads("1 player in the lobby")
            with Terminal("--race", code, "--player", "Ada") as laptop:
                await asyncio.to_thread(laptop.wait_for, "2 players in the lobby")
                open_round(database, code)
                await asyncio.to_thread(laptop.wait_for, "Place")
                await phone.sees("Place")
                first, *rest = safe_cells(secret_board(database))
                laptop.send(keys_to_open([first], 16))
                await phone.page.keyboard.type(keys_to_open([first], 16))
                await until(lambda: all(run.time_ms for run in host.state(code).live_runs))
            assert await watch.page.locator("canvas").count() == 0
            server.kill() if any_url.startswith("sqlite") else server.terminate()
            await asyncio.to_thread(server.wait)
        await watch.reads("Reconnecting")
        with serving(*options), Terminal("--player", "Ada") as laptop:
            await asyncio.to_thread(laptop.wait_for, "Place")
            laptop.send(keys_to_open(rest, 16))
            await asyncio.to_thread(laptop.wait_for, "You cleared the board")
            await phone.page.wait_for_selector("body.-first-byte")
            await phone.sees("Place 2 of 2")
            for words in ("Give up", "Yes"):
                await phone.tap_on(words)
            await phone.sees("Final standings")
            await watch.page.locator("figure", has_text="2. <b>Mo").wait_for()
            assert await watch.page.locator("canvas").count() == 2
            assert watch.errors == phone.errors == []
    winner, other = json_from("race", "results", code)
    assert (winner["player"], other["rounds"][0]["result"]) == ("Ada", "abandoned")
    assert {host.ended_record(code, 1, each).moves[1].cell for each in host.state(code).names} == {
        first
    }
    assert winner["rounds"][0]["time_ms"] > 1000  # the time away was on the clock


@pytest.mark.parametrize(("count", "share"), [(3, 0.9), (40, 0.45)])
async def test_the_projectors_bars_use_its_width_and_names_stay_whole(database, count, share):
    code = race_with(database, *(f"Christopher {number}" for number in range(count)))
    open_round(database, code)
    with serving() as server:
        async with chromium() as browser:
            for width, height in [(1280, 720), (1920, 1080)]:
                context = await browser.new_context(viewport={"width": width, "height": height})
                watch = await Tab.open(context, f"{server.url}race/{code}/watch")
                await watch.reads("Christopher 0")
                await watch.page.evaluate("document.fonts.ready.then(placeRacers)")
                rows = await watch.page.locator("#racers li:visible").evaluate_all(BAR_AND_CUT)
                assert len(rows) == count
                assert all(bar >= share * width and not is_cut for bar, is_cut in rows)


async def test_spectators_have_a_cap_of_their_own_and_an_unknown_race_says_so(database):
    code = race_with(database, "Ada")
    with serving("--max-players", "1") as server:
        async with visiting(server.url) as player, AsyncExitStack() as stack:
            feed = f"{server.url}race/{code}/feed"
            for _ in range(MOST_SPECTATORS):
                socket = await stack.enter_async_context(player.http.ws_connect(feed))
                assert (await socket.receive_json())["racers"][0]["name"] == "Ada"
            async with player.http.ws_connect(feed) as socket:
                assert (await socket.receive()).extra == "spectators_full"
            await player.connect("&at=/race/--help")
            await player.sees("Quit")
            for path in ("race/BBBBB", "race/x/watch"):
                async with player.http.get(server.url + path) as page:
                    assert (page.status, "no race with that code" in await page.text()) == (
                        404,
                        True,
                    )


async def test_a_cups_pages_and_feed_show_no_board_until_it_closes(database):
    code = race_with(database, "<b>Ada", "Bo", rounds=2, days=1)
    run(database, code, "<b>Ada")
    with serving() as server:
        async with visiting(server.url) as visitor:

            async def page(path, status=200):
                async with visitor.http.get(server.url + path) as answer:
                    assert answer.status == status
                    return await answer.text()

            assert "Open until" in await page("races")
            assert "Boards left" in await page(f"race/{code}/results")
            for path in ("game/1/picture.png", f"race/{code}/results?page=2", "race/x/results"):
                await page(path, 404)
            async with visitor.http.ws_connect(f"{server.url}race/{code}/feed") as feed:
                scene = await feed.receive_json()
                assert (scene["kind"], scene["replays"]) == ("Cup", [])
                assert [each["figure"] for each in scene["racers"]] == ["1 left", "2 left"]
                let_pass(database, 86_400_000)
                while not (news := await feed.receive_json(timeout=20)).get("replays"):
                    continue
                assert news["replays"][0]["name"] == "1. <b>Ada"
            assert "Won by &lt;b&gt;Ada" in await page("races")
            assert "Final standings" in await page(f"race/{code}/results")


async def test_two_browsers_become_one_player():
    with serving() as server:
        async with chromium() as browser:
            first, second = [await Tab.open(await browser.new_context(), server.url) for _ in "12"]
            await first.sees("Quit")
            await first.type_line("cAda")
            for tab in (first, second):
                for words in ("Menu", "Settings", "Link a device"):
                    await tab.click_on(words)
            await first.sees(lambda: re.search(r"[A-Z]{4} [A-Z]{4}", first.text))
            await second.type_line(re.search(r"[A-Z]{4} [A-Z]{4}", first.text)[0])
            await second.sees(
                lambda: "You now play as Ada." in second.text and "Cancel" not in second.text
            )
            await first.sees("The other device now plays as you.")
            await second.click_on("OK")
            await second.sees(lambda: "Linked" not in second.text and "Quit" in second.text)
            await asyncio.sleep(0.3)  # the old process may have painted that
            await second.page.keyboard.press("b")
            await second.sees(lambda: "No ranked wins" in second.text and "Ada" in second.lines[0])


async def test_children_share_no_database_file_and_no_board(database_file):
    with serving("--ascii") as server:
        async with visiting(server.url) as first, visiting(server.url) as second:
            for visitor in (first, second):
                await visitor.connect()
                await visitor.sees("Quit")
                await visitor.send("3 ")
                await visitor.sees(visitor.clock_has_run)
            assert first.lines[2:19] != second.lines[2:19]
            [parent] = [each for each in psutil.Process(server.pid).children() if each.children()]
            assert len(parent.children()) == 2
            assert [each for each in parent.open_files() if ".db" in each.path] == []


def test_the_address_for_others_is_one_that_they_can_use(monkeypatch):
    adapters = [
        address.ifaddr.Adapter(name, name, [address.ifaddr.IP(ip, 24, name)])
        for name, ip in [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "192.0.2.7")]
    ]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: adapters)
    everywhere = Address("0.0.0.0", 80)
    assert everywhere.reachable == ["http://192.0.2.7:80/", "http://172.17.0.1:80/"]
    assert everywhere.site_for("localhost:80") == "http://192.0.2.7:80/"
    assert everywhere.site_for("school.example:81") == "http://school.example:81/"
    assert Address("::1", 80, "https://club.example/m").site_for("x") == "https://club.example/m/"
