"""A server is upgraded under open pages, in real Chromium with its cache on."""

import os
import re
import shutil
import subprocess
import tarfile
from hashlib import sha256
from io import BytesIO
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest

from tests.support.browser import Tab, chromium, free_port, serving
from tests.support.races import race_with
from tests.support.services import ROOT, posix_only

pytestmark = posix_only
VERSION_1_1 = "7b00a28"
ASSETS = "minesweeper_textual/hosting/web/assets"


@pytest.fixture
def next_release(tmp_path):
    """A copy of this release with other scripts."""
    shutil.copytree(ROOT / "minesweeper_textual", tmp_path / "next/minesweeper_textual")
    shutil.copytree(ROOT / "migrations", tmp_path / "next/migrations")
    for name in ("page.js", "watch.js"):
        with (tmp_path / "next" / ASSETS / name).open("a") as script:
            script.write("window.isNext = true;")
    return tmp_path / "next"


def running_from(folder):
    return os.environ | {"PYTHONPATH": str(folder)}


def stop(server):
    server.terminate()
    server.wait()


async def becomes_next(tab):
    await tab.page.wait_for_function("() => window.isNext", timeout=60_000)


def test_every_address_follows_its_content_even_when_the_files_change(next_release):
    with serving(env=running_from(next_release)) as server:
        (next_release / ASSETS / "page.js").write_text("upgraded on disk")
        (next_release / ASSETS / "../templates/page.html").write_text("upgraded on disk")
        page = urlopen(server.url).read().decode()
        found = re.findall(r'"(/[^"]*\.(?:js|css|svg))"', page)
        urls = [urljoin(server.url, path) for path in found]
        for url in urls:
            answer = urlopen(url)
            content = answer.read()
            assert url.split("/")[-2] == sha256(content).hexdigest()[:12]
            assert "immutable" in answer.headers["Cache-Control"]
            if url.endswith(".css"):
                urls += [urljoin(url, to) for to in re.findall(r'url\("(.*?)"', content.decode())]
    assert {"textual.js", "xterm.css", "page.js"} < {url.split("/")[-1] for url in urls}
    assert urls[-1].endswith(".ttf")


async def test_open_pages_reload_once_and_the_game_is_kept(next_release, database):
    port, code, loads = free_port(), race_with(database, "Ada"), []
    async with chromium() as browser:
        with serving("--ascii", port=port) as server:
            tab = await Tab.open(await browser.new_context(), server.url)
            watch = await Tab.open(await browser.new_context(), f"{server.url}race/{code}/watch")
            await watch.reads("Ada")
            await tab.sees_board()
            await tab.page.keyboard.type("3 ")
            await tab.sees(tab.clock_has_run)
            before, name = tab.text.count("#"), await tab.page.evaluate("TAB")
            for each in (tab, watch):
                each.page.on("load", loads.append)
            stop(server)
        with serving("--ascii", port=port) as server:
            await tab.sees("Paused")
            await watch.page.wait_for_selector("body.-first-byte")
            assert loads == []
            stop(server)
        with serving("--ascii", port=port, env=running_from(next_release)):
            async with tab.page.expect_websocket(timeout=60_000) as opened:
                await becomes_next(tab)
            assert f"tab={name}&" in (url := (await opened.value).url)
            assert "again" in url  # so it takes nothing from a later tab
            await tab.sees("Paused")
            await tab.page.keyboard.press("p")
            await tab.sees(lambda: tab.text.count("#") == before)
            await becomes_next(watch)
            await watch.reads("Ada")
            assert (len(loads), tab.errors, watch.errors) == (2, [], [])


async def test_a_page_that_a_reload_would_not_change_does_not_reload():
    with serving("--ascii") as server:
        async with chromium() as browser:
            context = await browser.new_context()
            await context.add_init_script(
                """WebSocket = class extends WebSocket {
                  constructor(url) { super(url.replace("version=", "version=other")); }
                }"""
            )
            tab = await Tab.open(context, server.url)
            await tab.reads("will not start the game")
            assert sum(url.endswith("/page.js") for url in tab.requests) == 1


async def test_a_page_whose_script_is_missing_loads_again():
    with serving("--ascii") as server:
        async with chromium() as browser:
            context = await browser.new_context()
            await context.route("**/echo.js", lambda route: route.fulfill(status=404), times=1)
            await (tab := await Tab.open(context, server.url)).sees_board()
            assert tab.errors == []


async def test_an_open_page_of_version_1_1_offers_play_and_loses_nothing(next_release, tmp_path):
    archive = subprocess.run(["git", "-C", ROOT, "archive", VERSION_1_1], capture_output=True)
    if archive.returncode:
        pytest.skip("this copy has no git history")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "released")
    port = free_port()
    async with chromium() as browser:
        with serving("--ascii", port=port, env=running_from(tmp_path / "released")) as server:
            tab = await Tab.open(await browser.new_context(), server.url)
            await tab.sees_board()
            await tab.page.keyboard.type("3 ")
            await tab.sees(lambda: re.search(r"\b(?!000)\d{3} *$", tab.text, re.MULTILINE))
            stop(server)
        with serving("--ascii", port=port, env=running_from(next_release)):
            await tab.reads("Thanks for playing.")
            await tab.page.keyboard.press("Enter")
            await becomes_next(tab)
            await tab.sees("Paused")
