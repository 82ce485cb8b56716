"""The club's pages, from a real server."""

import html
import re
import sqlite3
from contextlib import closing
from datetime import timedelta
from io import BytesIO

import aiohttp
import pytest
from PIL import Image
from sqlalchemy import text

from minesweeper_textual import storage
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.board_code import board_code_of
from minesweeper_textual.formats.exchange import read_replay
from minesweeper_textual.hosting.web.identity import COOKIE, key_of
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.solver.generator import daily_record
from minesweeper_textual.storage.values import EndedGame
from tests.support.browser import Tab, chromium, game_in, games_of, serving
from tests.support.commands import json_from, minesweeper
from tests.support.games import BEGINNER, NOON, lost, store, store_daily, store_level, won
from tests.support.pilot import playing
from tests.support.services import posix_only
from tests.support.visitor import visiting

pytestmark = posix_only
NAMES = ["a/b", "..", "<b>&\"'", "100% ?#", "小明", "a%2Fb"]
PARTS = ("", "/play", "/replay.json", "/replay.evf", "/picture.png")


async def fetch(server, path, **options):
    async with aiohttp.request("GET", server.url + path, **options) as answer:
        body = await answer.read()
        return answer.status, body.decode() if "html" in answer.content_type else body


async def test_pages_show_what_the_leaderboards_show_and_no_more(
    any_database, any_url, monkeypatch
):
    database, today = any_database, clock.utc_now().date()
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", any_url)
    wins = [store_level(database, BEGINNER, name, 9000 + at) for at, name in enumerate(NAMES)]
    unlisted = [store(database, lost(), "Loser"), store(database, won(origin=Origin.SEED))]
    unlisted.append(store_level(database, BEGINNER, "Hid"))
    database.write(storage.players.set_hidden, "Hid", is_hidden=True)
    past, running = (store_daily(database, today - timedelta(days), "Bo") for days in (2, 0))
    with serving() as server:
        status, page = await fetch(server, "scores?level=beginner&mode=opening")
        assert (status, "Hid" in page, "<b>" in page) == (200, False, False)
        for name, link in zip(NAMES, re.findall(r'href="/(player/[^"]+)"', page), strict=True):
            status, card = await fetch(server, link)
            assert html.unescape(re.search("<h1><bdi>(.*)</bdi>", card)[1]) == name

        status, page = await fetch(server, f"game/{wins[0].game_id}")
        assert 'og:title" content="a/b: Beginner' in page
        image = re.search(r'og:image" content="([^"]+)', page)[1].removeprefix(server.url)
        assert Image.open(BytesIO((await fetch(server, image))[1])).size == (1200, 630)
        evf = (await fetch(server, f"game/{past.game_id}/replay.evf"))[1]
        assert read_replay(evf).record.layout == daily_record(today - timedelta(2)).layout

        status, page = await fetch(server, f"game/{running.game_id}")
        assert (status, "40.000" in page, "<canvas" in page) == (200, True, False)
        assert board_code_of(daily_record(today)) not in page + (await fetch(server, "daily"))[1]
        zh = (await fetch(server, "daily", headers={"Accept-Language": "zh-CN"}))[1]
        assert ("Bo" in zh, "每日挑战" in zh) == (True, True)

        refused = [f"game/{each.game_id}{part}" for each in unlisted for part in PARTS]
        refused += [f"game/{running.game_id}{part}" for part in PARTS[1:]]
        refused += [f"game/{bad}" for bad in ("0", "-1", "x", "١", "9" * 11, "9" * 5000)]
        refused += [f"player/{bad}" for bad in ("Hid", "Loser", "%00", "%ff", "%0a", "x" * 99, "")]
        refused += [f"daily/{bad}" for bad in ("2026-02-30", "x", today + timedelta(1), "0000-1-1")]
        for path in [*refused, "scores?level=x", "scores?mode=%00"]:
            status, page = await fetch(server, path)
            assert (path, status, "<h1>" in page) == (path, 404, True)
        assert (await fetch(server, "daily/0001-01-01"))[0] == 200
        assert games_of(server) == []


async def test_a_database_that_fails_is_named_by_health_and_the_pages(database_file):
    database_file.write_text("not a database" * 100)
    with serving() as server:
        status, body = await fetch(server, "health")
        assert (status, b'"database": false' in body, b'"free_places": 40' in body) == (503, 1, 1)
        status, page = await fetch(server, "scores")
        assert (status, "damaged" in page, "games.db" in page) == (503, True, False)


async def test_a_wins_page_plays_its_replay_and_leads_to_its_board(database):
    game_id = store_level(database, BEGINNER, time_ms=1500).game_id
    layout = database.read(storage.history.past_game, 0, game_id, clock.utc_now()).record.layout
    with serving() as server:
        async with chromium() as browser:
            context = await browser.new_context(viewport={"width": 390, "height": 800})
            tab = await Tab.open(context, f"{server.url}scores")
            assert await tab.page.evaluate("document.documentElement.scrollWidth") == 390
            await tab.page.get_by_text("1.500", exact=True).first.click()
            await tab.page.wait_for_function(
                "() => document.querySelector('output').value == '1.500'"
            )
            canvas = tab.page.locator("canvas")
            at_the_end = await canvas.screenshot()
            await tab.page.locator("input").fill("0")
            assert await canvas.screenshot() != at_the_end
            await tab.page.get_by_text("Play this board").click()
            await tab.sees("marked cell")
            await tab.page.reload()
            await tab.sees(lambda: "marked cell" in tab.text and "Ghost: Ada (1.500 s)" in tab.text)
            await tab.page.keyboard.press("Space")
            assert (game := await game_in(tab, database)).layout == layout
            assert game.mode is Mode.OPENING
            assert (tab.page.url, tab.errors) == (f"{server.url}game/{game_id}/play", [])


async def test_a_leaderboard_on_a_wall_keeps_itself_up_to_date(database):
    store_level(database, BEGINNER, "Ada", time_ms=2500)
    with serving() as server:
        async with chromium() as browser:
            tab = await Tab.open(await browser.new_context(), f"{server.url}scores")
            store_level(database, BEGINNER, "Grace", time_ms=1500)
            minesweeper("players", "hide", "Ada")
            await tab.reads("Grace leads")
            await tab.page.get_by_text("Ada").first.wait_for(state="detached")
            assert (tab.errors, games_of(server)) == ([], [])


async def test_the_share_dialog_and_the_result_line_give_the_link(database):
    game_id = store_daily(database, clock.utc_now().date()).game_id
    database.write(storage.races.announce_site, "https://club.example/")
    async with playing(database) as player:
        await player.press("D")
        await player.press("e")
        link = f"https://club.example/win/{database.read(storage.history.uid_of, game_id)}"
        assert player.app.clipboard.endswith(f" · world board {link}")
        for key in ("escape", *"yve"):
            await player.press(key)
        await player.click_on("Copy link")
        assert player.app.clipboard == link


@pytest.mark.parametrize("header", ["X-User", None])
async def test_the_header_names_the_player_only_when_asked_to(header):
    with serving(*["--auth-header", header] * bool(header)) as server:
        for path in ("", "scores", "ws", "health"):
            assert ((await fetch(server, path))[0] == 403) == (bool(header) or path == "ws")
        assert (await fetch(server, "", headers={"X-User": "zoe@example.org"}))[0] == 200
    assert ("zoe" in [each["player"] for each in json_from("players")]) == bool(header)


async def test_a_signed_in_user_may_bring_a_cookies_games_along(database):
    token = "a" * 64
    earlier = Account.of_visitor(database, key_of(token))
    earlier.send(EndedGame("1", won(), NOON))
    assert earlier.writer.close(5)
    with serving("--auth-header", "X-User", "--ascii") as server:
        async with chromium() as browser:
            context = await browser.new_context(extra_http_headers={"X-User": "zoe"})
            await context.add_cookies([{"name": COOKIE, "value": token, "url": server.url}])
            tab = await Tab.open(context, server.url)
            await tab.page.get_by_text("They are mine").click()
            await tab.page.locator("#earlier").wait_for(state="detached")
        headers = {"X-User": "eve", "Cookie": f"{COOKIE}={token}"}
        assert 'id="earlier"' not in (await fetch(server, "", headers=headers))[1]
    assert [each["player"] for each in json_from("scores")] == ["zoe"]


async def test_a_recovery_code_outlasts_a_link_code_and_works_once(database):
    store(database, won(), "Lost")
    code = minesweeper("players", "recover", "lost").out.splitlines()[0]
    database.write(
        lambda session: session.execute(
            text("UPDATE link_codes SET expires_at_ms = expires_at_ms - 3600000")
        )
    )
    with serving() as server:
        async with visiting(server.url) as visitor:
            await visitor.connect()
            await visitor.sees("Quit")
            await visitor.send("\x10Link a")
            await visitor.sees("Link a device")
            await visitor.send("\r")
            await visitor.sees("type the code")
            await visitor.send(f"{code}\r")
            await visitor.sees("You now play as Lost")
    with pytest.raises(InputError, match="wrong, used"):
        Account.of_visitor(database, "another").link(code)
    assert minesweeper("players", "recover", "Nobody").status == 2


async def test_a_damaged_win_is_not_passed_off_as_an_open_daily(database, database_file):
    store(database, won())
    with closing(sqlite3.connect(database_file)) as file, file:
        file.execute("UPDATE game_records SET data = x'0178'")
    with serving() as server:
        status, page = await fetch(server, "game/1")
        assert (status, "cannot be opened" in page) == (404, True)
