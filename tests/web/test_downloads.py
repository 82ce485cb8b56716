import re
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from tests.support.browser import Tab, chromium, serving
from tests.support.commands import json_from, minesweeper
from tests.support.games import store, won
from tests.support.services import posix_only
from tests.support.sessions import wait_until
from tests.support.ssh import ssh_terminal

WIN_AN_EMPTY_BOARD = "42\t1\t0\r "


def players_at_home(file, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", "sqlite:///home.db")
    assert minesweeper("import", str(file)).status == 0
    return [row["player"] for row in json_from("history")]


@posix_only
def test_a_link_shown_by_ssh_gives_the_visitors_games(database, monkeypatch):
    store(database, won(), "Someone else")
    with serving("--ssh-port", "0") as server, ssh_terminal(server, "key", "--ascii") as game:
        game.wait_for("q Quit")
        game.send(WIN_AN_EMPTY_BOARD)
        wait_until(lambda: len(json_from("history")) == 2)
        game.send("\x10Download my")
        game.wait_for("Download my games")
        game.send("\r")
        game.wait_for("my-games/")
        link = re.search(r"http://\S+", game.text)[0]
        with urlopen(link) as answer:
            Path("mine.db").write_bytes(answer.read())
        with pytest.raises(HTTPError, match="404") as refusal:
            urlopen(link.replace(".db", "x.db"))
        refusal.value.close()
    assert players_at_home("mine.db", monkeypatch) == ["hostlogin"]


async def test_the_page_downloads_them(database, monkeypatch):
    store(database, won(), "Someone else")
    with serving() as server:
        async with chromium() as browser:
            tab = await Tab.open(await browser.new_context(), server.url)
            await tab.sees("Quit")
            for key in ("4", "2", "Tab", "1", "Tab", "0", "Enter", "Space", "Control+p"):
                await tab.page.keyboard.press(key, delay=150)
            await tab.sees("Find a command")
            await tab.page.keyboard.type("Download my")
            await tab.sees("Download my games")
            await tab.page.keyboard.press("Enter")
            await tab.sees("The file holds your 1 game.")
            async with tab.page.expect_download() as download:
                await tab.page.keyboard.press("Space")
            await (await download.value).save_as("mine.db")
    assert players_at_home("mine.db", monkeypatch) == ["hostlogin"]
