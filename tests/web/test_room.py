"""Places, resting and waiting, with a real server."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import pytest

from minesweeper_textual.hosting.launcher import CAN_FORK
from minesweeper_textual.hosting.seat import _SECONDS_DEAF_AFTER_WAKING
from minesweeper_textual.rules.seasons import Month
from tests.support.browser import (
    Tab,
    chromium,
    command_with,
    games_of,
    health_of,
    serving,
    until,
)
from tests.support.games import EXPERT, store_level, today
from tests.support.services import COMMAND, posix_only
from tests.support.visitor import visiting

pytestmark = posix_only
IMPATIENT = command_with("turns", GIVES_WAY_AFTER=0.3)


@asynccontextmanager
async def connected(server, count, query=""):
    async with AsyncExitStack() as stack:
        visitors = [await stack.enter_async_context(visiting(server.url)) for _ in range(count)]

        async def arrive(visitor, words="Quit"):
            await visitor.connect(query)
            visitor.read_ahead()
            await visitor.sees(words)

        yield visitors, arrive


async def test_the_longest_idle_gives_way_and_comes_back_on_the_same_screen():
    with serving("--max-players", "2", "--ascii", command=IMPATIENT) as server:
        async with connected(server, 3) as ((first, second, third), arrive):
            await arrive(first)
            await first.send("yD")
            await first.sees("Today's board")
            [oldest] = games_of(server)
            await arrive(second)
            await arrive(third)
            assert (oldest.is_running(), health_of(server)["visitors"]) == (False, 3)
            await first.sees("resting")
            await first.send("b")  # It only wakes the game, so the calendar stays.
            await first.sees(lambda: "Today's board" in first.text and "resting" not in first.text)
            await asyncio.sleep(_SECONDS_DEAF_AFTER_WAKING)
            await first.send(",")
            await first.sees(f"Season {Month.of(today()).after(-1)}")
            assert len(games_of(server)) == 2


async def test_a_half_finished_dialog_rests_only_when_the_room_is_full():
    command = command_with("turns", GIVES_WAY_AFTER=0.3, RESTS_AFTER=1.5)
    with serving("--max-players", "1", "--ascii", command=command) as server:
        async with connected(server, 2) as ((first, second), arrive):
            await first.connect()
            first.read_ahead()
            await first.send("cZo")
            await first.sees("Zo")
            await asyncio.sleep(3)
            await first.send("e")
            await first.sees("Zoe")
            await arrive(second)
            await first.sees("resting")


async def test_those_who_wait_for_a_running_clock_are_let_in_by_turn():
    with serving("--max-players", "1", command=IMPATIENT) as server:
        async with connected(server, 3) as ((first, second, third), arrive):
            await arrive(first)
            await first.send("3 ")
            await first.sees(first.clock_has_run)
            await arrive(second, "number 1 in line")
            await arrive(third, "number 2 in line")
            await second.send("q")  # typed blind, and so dropped
            assert (health_of(server)["free_places"], health_of(server)["waiting"]) == (0, 2)
            await first.socket.close()  # a reload keeps its place
            await arrive(first, "Paused")
            await second.sees("Quit")
            await third.sees("Quit")
            assert not second.socket.closed


async def test_a_tab_that_rests_says_so_shows_no_name_and_is_only_woken_by_a_click(database):
    store_level(database, EXPERT, "Grace")
    with serving(command=command_with("turns", RESTS_AFTER=2)) as server:
        async with chromium() as browser:
            url = f"{server.url}records/best?board=expert-opening"
            tab = await Tab.open(await browser.new_context(), url)
            await tab.sees("Grace")
            name = await tab.pixel(*tab.find("Grace"))
            await tab.reads("The game is resting")
            await until(lambda: not games_of(server))
            assert "Grace" not in tab.text
            await tab.page.mouse.dblclick(*name)
            await tab.sees("Grace")
            await tab.page.wait_for_selector("body.-first-byte")
            assert (tab.page.url, "Best times" in tab.text, tab.errors) == (url, True, [])


async def test_a_clock_left_running_loses_its_place_in_the_end(tmp_path):
    command = command_with("turns", IS_DISMISSED_AFTER=4, RESTS_AFTER=3)
    with (tmp_path / "log").open("w") as log, serving(command=command, stderr=log) as server:
        async with connected(server, 1, "&tab=1") as ([visitor], arrive):
            await arrive(visitor)
            await visitor.send("3 ")
            assert await visitor.farewell() == "idle"
    lines = (tmp_path / "log").read_text().splitlines()
    assert [re.sub(r"^\S+ \S+ |after \d+ s", "", line) for line in lines] == [
        "INFO visit 1 arrived by browser from 127.0.0.1",
        "INFO visit 1 left : idle, saved",
    ]


@pytest.mark.parametrize(("limit", "places"), [("-n", 1), ("-Sn", 40)])
async def test_a_low_limit_on_open_files_is_raised_or_else_makes_newcomers_wait(limit, places):
    command = ["bash", "-c", f'ulimit {limit} 33 && exec "$@"', "-", *COMMAND]
    with serving(command=command) as server:
        async with connected(server, 3) as ((first, second, third), arrive):
            assert health_of(server)["places"] == places
            await arrive(first)
            await arrive(second)
            await third.connect()
            if places == 1:
                assert await third.farewell() == "full"
            await second.send("?")
            await second.sees("Open every cell")


@pytest.mark.skipif(not CAN_FORK, reason="only a forked game has such pipes")
async def test_visits_that_have_ended_leave_no_pipes_open():
    def pipes():
        return sum(each.is_fifo() for each in Path(f"/proc/{server.pid}/fd").iterdir())

    with serving() as server:
        before = pipes()
        async with connected(server, 4) as (visitors, arrive):
            await asyncio.gather(*map(arrive, visitors))
            assert pipes() > before
        await until(lambda: not games_of(server) and pipes() <= before)
