import asyncio
import re
import signal
import sqlite3
import subprocess
from contextlib import closing
from hashlib import sha256

import aiohttp
import ifaddr
import psutil
import pytest

from minesweeper_textual.client import Client
from minesweeper_textual.formats.stored import decode_record
from minesweeper_textual.hosting.visit import Visit
from minesweeper_textual.hosting.web.address import Address
from minesweeper_textual.hosting.web.identity import COOKIE
from tests.support.browser import games_of, serving, until
from tests.support.commands import minesweeper
from tests.support.services import posix_only
from tests.support.visitor import visiting

pytestmark = posix_only


@pytest.mark.parametrize(
    ("listens_on", "public", "host", "origin", "accepted"),
    [
        ("127.0.0.1", None, "localhost:8000", "http://localhost:8000", True),
        ("127.0.0.1", None, "127.0.0.1:8000", "http://127.0.0.1:9000", False),
        ("127.0.0.1", None, "127.0.0.1:8000", "null", False),
        ("127.0.0.1", None, "other.example:8000", "http://other.example:8000", False),
        ("0.0.0.0", None, "office.example:8000", "http://office.example:8000", True),
        ("0.0.0.0", None, "office.example:8000", "http://other.example", False),
        ("127.0.0.1", "https://club.example/m", "127.0.0.1:8000", "https://club.example", True),
        ("127.0.0.1", "https://club.example/m", "club.example", None, True),
        ("127.0.0.1", "https://club.example/m", "club.example", "https://other.example", False),
        ("127.0.0.1", "https://club.example/m", "other.example", "http://other.example", False),
    ],
)
def test_which_requests_are_accepted(listens_on, public, host, origin, accepted):
    assert Address(listens_on, 8000, public).accepts(host, origin) is accepted


async def test_a_visitor_gets_the_game_and_nothing_else(database_file):
    database_file.write_text("not a database" * 100)
    with serving() as server:
        async with visiting(server.url) as visitor:
            assert visitor.response.cookies[COOKIE]["httponly"]
            for path in ("assets/", "assets/..%2fserver.py", "download/none"):
                async with visitor.http.get(server.url + path) as response:
                    assert response.status in (403, 404)
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await visitor.connect(origin="http://other.example")
            await visitor.connect()
            for junk in ("{", "7", '["resize", {"width": "x", "height": null}]', '["stdin", 1]'):
                await visitor.socket.send_str(junk)
            await visitor.sees("Not recorded. The database")
            await visitor.sees("is damaged")
            assert "games.db" not in visitor.text


def test_a_taken_port_is_named():
    with serving() as server:
        outcome = minesweeper("serve", "--port", server.url.split(":")[2][:-1])
    assert (outcome.status, "already in use" in outcome.err) == (1, True)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
async def test_stopping_saves_every_game_and_leaves_no_process(ending, database_file):
    with serving() as server:
        async with visiting(server.url) as first, visiting(server.url) as second:
            for visitor in (first, second):
                await visitor.connect()
                await visitor.sees("Quit")
                await visitor.send("3")
                await visitor.sees(" 99 ")
                await visitor.send("g0fG ")
                await visitor.sees(visitor.clock_has_run)
                await visitor.send("gf")
                await visitor.sees(" 99 ")
            games = psutil.Process(server.pid).children(recursive=True)
            server.send_signal(ending)
            assert await asyncio.to_thread(server.wait, 20) == (-9 if ending == 9 else 0)
    assert len(games) == 4  # with the fork server, and its tracker
    _, alive = psutil.wait_procs(games, timeout=10)
    assert [game for game in alive if game.status() != psutil.STATUS_ZOMBIE] == []
    with closing(sqlite3.connect(database_file)) as connection:
        saved = connection.execute("SELECT data FROM saved_games").fetchall()
    logs = ["".join(move.action for move in decode_record(data).moves) for (data,) in saved]
    assert logs == ["fofp"] * 2  # a flag, the opening, the flag taken off, and a pause


async def test_the_database_holds_no_cookie(database_file):
    with serving() as server:
        async with visiting(server.url) as visitor:
            await visitor.connect()
            await visitor.sees("Quit")
            await visitor.send("3q")
            await visitor.farewell()
            cookie = visitor.response.cookies[COOKIE].value
    with closing(sqlite3.connect(database_file)) as connection:
        stored = connection.execute("SELECT token_hash FROM players WHERE name IS NULL").fetchall()
    assert stored == [(sha256(cookie.encode()).hexdigest(),)]


async def test_a_download_is_for_its_own_visitor_alone():
    with serving() as server:
        async with visiting(server.url) as owner, visiting(server.url) as other:
            for visitor in (owner, other):
                await visitor.connect()
                await visitor.sees("Quit")
            await owner.send("42\t1\t0\r ")  # It wins a board with no mines.
            await owner.sees("You won")
            await owner.send("e")
            await owner.sees("EVF replay")
            x, y = owner.find("EVF replay")
            await owner.settles(0.6)
            await owner.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")
            link = f"{server.url}download/{await owner.told('deliver_file_start')}"
            assert (await other.http.get(link)).status == 404
            assert (await (await owner.http.get(link)).read())[0] == 3


@pytest.mark.parametrize(
    ("keys", "is_damaged", "outcome"),
    [("", False, "nothing_to_save"), ("3 ", False, "saved"), ("3 ", True, "kept")],
)
async def test_the_page_is_told_whether_the_game_was_saved(
    keys, is_damaged, outcome, database_file
):
    database_file.write_text("not a database" * 100 * is_damaged)
    with serving() as server:
        async with visiting(server.url) as visitor:
            await visitor.connect("&tab=1")
            await visitor.sees("Quit")
            await visitor.send(keys + "q")
            assert await visitor.told("departure") == outcome


async def test_a_tab_that_reconnects_takes_nothing_from_a_newer_one():
    with serving() as server:
        async with visiting(server.url) as visitor:
            await visitor.connect("&tab=new")
            await visitor.sees("Quit")
            newer = visitor.socket
            await visitor.connect("&tab=old&again")
            assert (await visitor.farewell(), newer.closed) == ("replaced", False)


@pytest.mark.parametrize(
    ("zone", "offset", "expected"),
    [("Mars/Base", "-330", "LOC-5:30"), ("../../etc/passwd", "60", "LOC+1:00"), (":x", "$x", "")],
)
def test_a_time_zone_that_is_not_known_is_never_passed_on(zone, offset, expected):
    assert Visit.from_query(Client(), {"zone": zone, "offset": offset}, "en").time_zone == expected


async def test_behind_a_proxy_with_a_path():
    with serving("--public-url", "https://club.example/mines", "--open") as server:
        for url in (server.url, server.url + "mines/"):
            async with visiting(url) as visitor:
                cookie = visitor.response.cookies[COOKIE]
                assert (cookie["secure"], cookie["path"]) == (True, "/mines")
                script = re.search(r'src="/mines/(assets/\w+/page.js)"', visitor.page)[1]
                assert (await visitor.http.get(url + script)).status == 200
                headers = {"Cookie": f"{COOKIE}={cookie.value}"}
                await visitor.connect(origin="https://club.example", headers=headers)
                await visitor.sees("Quit")


def test_a_real_adapters_address_is_given_before_a_virtual_ones(monkeypatch):
    names = ["VirtualBox Host-Only Ethernet Adapter", "VMware Virtual Ethernet Adapter", "docker0"]
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(f"192.168.{at}.1", 24, name)])
        for at, name in enumerate([*names, "Intel(R) Wi-Fi 6 AX201 160MHz"])
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert Address("0.0.0.0", 80).reachable[0] == "http://192.168.3.1:80/"


async def test_a_visitor_who_leaves_while_the_game_starts_has_not_crashed():
    with serving(stderr=subprocess.PIPE) as server:
        async with visiting(server.url) as visitor:
            await visitor.connect()
            await until(lambda: games_of(server))
            await visitor.socket.close()
        log = await asyncio.to_thread(lambda: next(x for x in server.stderr if "left" in x))
    assert log.endswith("gone, nothing to save\n")
