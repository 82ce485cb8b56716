"""In real headless Chromium."""

import os
import socket
import sys
from pathlib import Path

from minesweeper_textual.formats.exchange import load_replay
from tests.support.browser import Tab, chromium, running, serving
from tests.support.commands import json_from
from tests.support.services import posix_only

pytestmark = posix_only


async def test_two_browsers_are_two_players():
    with serving("--ascii") as server:
        async with chromium() as browser:
            ada, bo = [await Tab.open(await browser.new_context(), server.url) for _ in range(2)]
            await ada.sees_board()
            await ada.win_a_no_guess_game()
            await ada.sees("Your name for the leaderboard")
            await ada.type_line("hostlogin")
            await ada.sees("That name is taken")
            await ada.page.keyboard.press("Control+u")
            await ada.type_line("Ada")
            await ada.sees(lambda: "Your name" not in ada.text)

            await ada.page.keyboard.press("e")
            await ada.sees("EVF replay")
            async with ada.page.expect_download() as download:
                await ada.click(*ada.find("EVF replay"))
            assert load_replay(str(await (await download.value).path())).player == "Ada"
            await ada.click(*ada.find("Close"))
            await ada.sees(lambda: "Copy code" not in ada.text)
            await ada.page.keyboard.press("b")
            await ada.sees("best streak")

            await bo.sees_board()
            await bo.win_a_no_guess_game()
            await bo.sees("Your name for the leaderboard")
            await bo.type_line("Bo")
            await ada.sees(" Bo ")
            assert all(url.startswith(server.url) for url in ada.requests)
            assert (await ada.page.title(), ada.errors) == ("Minesweeper", [])
    assert {game["player"] for game in json_from("scores")} == {"Ada", "Bo"}


async def test_keys_buttons_and_reload_on_expert():
    with serving("--ascii") as server:
        async with chromium() as browser:
            context = await browser.new_context(viewport={"width": 1280, "height": 720})
            tab = await Tab.open(context, server.url)
            await tab.sees_board()
            await tab.page.keyboard.press("3")
            await tab.sees(lambda: tab.text.count("#") == 480)
            tab.find_board()
            await tab.page.evaluate(
                "addEventListener('contextmenu', e => window.menuShown = !e.defaultPrevented)"
            )
            await tab.open_cell(8, 15)
            row, col = divmod(tab.grid.index("#"), 31)
            await tab.click(*tab.point_of(row, col), "right")
            await tab.sees(lambda: tab.grid.count("F") == 1)
            assert await tab.page.evaluate("window.menuShown") is False
            await tab.click(*tab.point_of(8, 15), "middle")
            await tab.click(*tab.point_of(8, 15), "left", "right")
            before = tab.grid

            await tab.page.reload()
            await tab.sees("Paused")
            await tab.page.keyboard.press("p")
            await tab.sees(lambda: tab.grid == before)
            await tab.page.keyboard.press("n")
            await tab.sees(lambda: json_from("history"))
            review = json_from("review", 1)
            assert (review["left"], review["right"], review["chord"]) == (1, 1, 2)

            await Tab.open(context, server.url)
            await tab.page.get_by_text("open in another tab").wait_for()


async def test_plain_textual_serve_plays_as_a_guest():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
    scripts = Path(sys.executable).parent
    command = [scripts / "textual", "serve", "-h", "127.0.0.1", "-p", port, "minesweeper --ascii"]
    environment = os.environ | {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    with running(command, env=environment | {"MINESWEEPER_PLAYER": "Host"}) as server:
        next(line for line in server.stdout if "Ctrl+C" in line)
        async with chromium() as browser:
            context = await browser.new_context()
            # The stock page asks another host for a font; that request must not leave this machine.
            await context.route(lambda url: "127.0.0.1" not in url, lambda route: route.abort())
            tab = await Tab.open(context, f"http://127.0.0.1:{port}/")
            await tab.sees_board()
            assert "point and press f" in tab.text
            await tab.win_a_no_guess_game()
            await tab.sees("Your name for the leaderboard")
            await tab.type_line("Guest")
            await tab.sees(lambda: [game["player"] for game in json_from("scores")] == ["Guest"])
