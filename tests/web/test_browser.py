"""In real headless Chromium."""

import os
import sys
from pathlib import Path

from minesweeper_textual.formats.exchange import load_replay
from tests.support.browser import PLAIN_HOST, Cable, Tab, chromium, free_port, running, serving
from tests.support.commands import json_from
from tests.support.games import BEGINNER, played_like_a_person, store
from tests.support.services import posix_only

pytestmark = posix_only

# Asks the browser's own terminal, since the mirror measures text in another way.
COLUMNS_OF_DATES = """() => {
  const lines = Array.from({length: terminal.rows}, (_, y) => terminal.buffer.active.getLine(y));
  const endsDate = (line, x) => line.translateToString(false, x, x + 4) === " ago";
  const columns = [...Array(terminal.cols).keys()];
  return lines.flatMap((line) => columns.filter((x) => endsDate(line, x)));
}"""
NOTE_KEYS_LEFT_TO_BROWSER = """
window.kept = {};
addEventListener("keydown", (e) => setTimeout(() => (kept[e.key] = !e.defaultPrevented)), true)"""


async def test_two_strangers_win_give_their_names_and_find_them():
    with serving("--ascii") as server:
        async with chromium() as browser:
            ada = await Tab.first_win(browser.new_context, server.url)
            await ada.type_line("hostlogin")
            await ada.sees("That name is taken")
            await ada.page.keyboard.press("Control+u")
            await ada.type_line("Ada")
            await ada.sees(lambda: "Your name" not in ada.text)
            await ada.page.wait_for_selector("#field", state="hidden")  # or it would take the key

            await ada.page.keyboard.press("e")
            await ada.sees("EVF replay")
            async with ada.page.expect_download() as download:
                await ada.click(*ada.find("EVF replay"))
            assert load_replay(str(await (await download.value).path())).player == "Ada"
            await ada.click(*ada.find("Close"))
            await ada.sees(lambda: "Copy code" not in ada.text)
            await ada.page.keyboard.press("b")
            await ada.sees("You won 1 of 1")

            monique = await Tab.first_win(browser.new_context, server.url)
            await monique.click(1, 1)
            await monique.type_line("Monique")
            await ada.sees(" Monique ")
            assert all(url.startswith(server.url) for url in ada.requests)
            assert (await ada.page.title(), ada.errors) == ("Minesweeper", [])
    assert {game["player"] for game in json_from("scores")} == {"Ada", "Monique"}


async def test_keys_buttons_and_reload_on_expert():
    with serving("--ascii") as server:
        async with chromium() as browser:
            context = await browser.new_context(viewport={"width": 1280, "height": 720})
            tab = await Tab.open(context, server.url)
            await tab.sees_board()
            await tab.page.keyboard.type("430\t16\t99\n")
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

            await tab.page.keyboard.press("Control+c")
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


async def test_the_page_behaves_like_a_page_over_plain_http(database):
    for seed, name in enumerate(["Ann 👍🏽", "राहुल शर्मा", "Bo"], 2):
        store(database, played_like_a_person(BEGINNER, seed), name, days=0.4)
    port = free_port()
    url = f"http://{PLAIN_HOST}:{port}/"
    with serving("--ascii", "--port", str(port), "--public-url", url, "--open") as server:
        async with chromium() as browser:
            context = await browser.new_context(timezone_id="Asia/Tokyo")
            await context.add_init_script(NOTE_KEYS_LEFT_TO_BROWSER)
            tab = await Tab.open(context, url)
            keyboard = tab.page.keyboard
            await tab.sees_board()
            assert await tab.page.evaluate("navigator.clipboard") is None
            await keyboard.press("b")
            await tab.sees("2026-03-05")  # at 21:36 UTC the day before
            await tab.page.wait_for_function(f"() => ({COLUMNS_OF_DATES})().length >= 3")
            columns = await tab.page.evaluate(COLUMNS_OF_DATES)
            assert columns == columns[:1] * 3
            await keyboard.press("v")
            await tab.sees("Try again")
            await keyboard.press("e")
            await tab.sees("ms1-")
            await tab.click(*tab.find("Copy code"))
            await tab.reads("Copied.")
            for words in ("Close", "Back", "Back", "Menu", "Other boards", "Play a board code"):
                await tab.click_on(words)
            await tab.sees("Paste a board code")
            await keyboard.press("Control+v")
            await keyboard.press("Enter")
            await tab.sees("Start at the marked cell")
            for key in ("F5", "Control+r"):  # a headless browser has no window to reload
                await keyboard.press(key)
                await tab.page.wait_for_function(f"() => kept['{key.split('+')[-1]}']")

            await keyboard.type(" q")
            await tab.reads("Thanks for playing. Your game is saved.")
            await keyboard.press("Enter")
            await tab.sees("Paused")
            server.terminate()
            await tab.reads("The server has stopped. Your game is saved.")
            assert await tab.page.evaluate("document.activeElement.textContent") == "Play"


async def test_the_page_and_the_game_follow_the_browsers_language_and_then_the_players():
    with serving() as server:
        async with chromium() as browser:
            tab = await Tab.open(await browser.new_context(locale="zh-CN"), server.url)
            await tab.sees("任意翻开一格")
            await tab.page.keyboard.press("q")
            await tab.reads("感谢游玩。")
            await tab.page.keyboard.press("Enter")
            await tab.page.wait_for_selector("body.-first-byte")
            await tab.page.keyboard.press("m")
            for words in ("设置、语言", "自动", "简体中文"):
                await tab.click_on(words)
            await tab.sees("Question marks")
            await tab.page.keyboard.press("Control+q")
            await tab.reads("Thanks for playing.")


async def test_a_cut_connection_says_so_and_mends_itself():
    with serving("--ascii") as server:
        cable = Cable(server.url)
        async with chromium() as browser:
            tab = await Tab.open(await browser.new_context(), await cable.plug_in())
            await tab.sees_board()
            await tab.page.keyboard.type("3 ")
            await tab.sees(tab.clock_has_run)
            cable.is_in = False
            await tab.reads("Reconnecting")
            cable.is_in = True
            await tab.sees("Paused")
            await tab.page.keyboard.press("p")
            await tab.sees("#")


async def test_plain_textual_serve_plays_as_a_guest():
    port = str(free_port())
    scripts = Path(sys.executable).parent
    command = [scripts / "textual", "serve", "-h", "127.0.0.1", "-p", port, "minesweeper --ascii"]
    environment = os.environ | {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    with running(command, env=environment | {"MINESWEEPER_PLAYER": "Host"}) as server:
        next(line for line in server.stdout if "Ctrl+C" in line)
        async with chromium() as browser:

            async def new_context():
                context = await browser.new_context()
                # The stock page asks another host for a font. That must not leave this machine.
                await context.route(lambda url: "127.0.0.1" not in url, lambda route: route.abort())
                return context

            tab = await Tab.first_win(new_context, f"http://127.0.0.1:{port}/")
            await tab.type_line("Guest")
            await tab.sees(
                lambda: [game["player"] for game in json_from("scores")] == ["(guest) Guest"]
            )
