"""Two servers on one PostgreSQL, behind nginx as the manual sets it up."""

import re
import shutil
import socket
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path

from minesweeper_textual.storage.database import Database
from tests.support.browser import (
    Tab,
    chromium,
    free_port,
    games_of,
    running,
    serving,
    until,
)
from tests.support.races import open_round, race_with
from tests.support.services import ROOT, posix_only, require
from tests.support.visitor import visiting

pytestmark = posix_only


@contextmanager
def nginx(port, first, second):
    program = require(shutil.which("nginx", path="/usr/sbin:/usr/bin"), "nginx is not installed")
    recipe = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[
        -1
    ]
    for written, used in {"one:8000": first, "two:8000": second, "listen 80": port}.items():
        recipe = recipe.replace(written, f"{'listen ' * ('listen' in written)}127.0.0.1:{used}")
    temporary = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    Path("nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}}"
        f"http {{ access_log off; {temporary} {recipe} }}"
    )
    with running([program, "-p", Path.cwd(), "-c", "nginx.conf", "-e", "nginx.log"]):
        yield


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


async def test_two_servers_are_one_club(postgres_url, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", postgres_url)
    url = f"http://127.0.0.1:{(port := free_port())}/"
    options, database = ("--public-url", url, "--open", "--ascii"), Database(postgres_url)
    with serving(*options) as one, serving(*options) as two:
        async with visiting(one.url) as ada, visiting(two.url) as bo:
            await ada.connect("&tab=1")
            await ada.sees("Quit")
            await ada.send("3 ")
            await ada.sees(ada.clock_has_run)
            code, older = race_with(database), copy(ada)
            ada.url = two.url
            await ada.connect("&tab=2")
            await ada.sees("Paused")
            await older.sees("opened in another window")
            await older.socket.close()
            ada.url = one.url

            for visitor, name in ((ada, "Ada"), (bo, "Bo")):
                await visitor.connect(f"&tab=3&at=/race/{code}")
                visitor.read_ahead()
                await visitor.sees("Your name")
                await visitor.send(f"{name}\r")
            await ada.sees("Bo")
            open_round(database, code)
            for visitor in (ada, bo):
                await visitor.sees("Round 1")
        database.close()

        await until(lambda: not games_of(one) + games_of(two))
        with nginx(port, *(each.url.split(":")[2][:-1] for each in (one, two))):
            await until(lambda: is_listening(port))
            async with chromium() as browser:
                tab = await Tab.open(await browser.new_context(), url)
                await tab.sees_board()
                await tab.page.keyboard.type("3")
                await tab.sees(" 99 ")
                tab.find_board()
                await tab.open_cell(5, 5)
                grid = tab.grid
                (one if games_of(one) else two).terminate()
                await tab.sees("Paused")
                await tab.page.keyboard.type("p")
                await tab.sees(lambda: tab.grid == grid)
