"""The door of a real server, by the real OpenSSH client and by Chromium."""

import asyncio
from urllib.request import Request, urlopen

import aiohttp
import pytest

from minesweeper_textual.hosting.web.identity import key_of
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage import links
from tests.support.browser import Tab, chromium, free_port, games_of, serving
from tests.support.commands import json_from, minesweeper
from tests.support.ssh import ssh_terminal

SHUT = ("--ascii", "--ssh-port", "0", "--public-url", "http://club.example")


def test_by_ssh_the_code_is_needed_once_and_is_never_a_name():
    with serving(*SHUT) as server:
        code = minesweeper("club", "invite").out.split()[0]
        assert f"http://club.example/?invite={code}" in server.greeting
        assert f"ssh -p {server.ssh_port} {code}@club.example" in server.greeting
        with ssh_terminal(server, "one", login=code.lower()) as first:
            first.wait_for("Quit")
            first.send("d")
            first.wait_for("Your name")
            assert code not in first.text.upper()
        new = minesweeper("club", "invite", "--new").out.split()[0]
        with ssh_terminal(server, "one", login="ada") as again:
            again.wait_for("Quit")
            again.send("d")
            again.wait_for("Your name")
            again.send("\r")
            again.wait_for("marked cell")
        assert "ada" in [each["player"] for each in json_from("players")]
        with ssh_terminal(server, "two", login=code) as late:
            late.wait_for("has a new one")
            late.wait_for("Code:")
            late.send(f"{new}x\x7f\r")
            late.wait_for("Quit")


def test_a_stranger_by_ssh_gets_the_clubs_name_and_no_game():
    minesweeper("club", "set", "--name", "Acme")
    with serving(*SHUT) as server:
        for key, keys in (("one", "a\rb\rc\r"), (None, "\x03")):
            with ssh_terminal(server, key) as stranger:
                stranger.wait_for("Acme")
                stranger.wait_for("Code:")
                assert games_of(server) == []
                stranger.send(keys)
                stranger.wait_for("You need a code")


def test_with_sign_in_ssh_admits_only_a_linked_key(database):
    other = Account.of_visitor(database, "never signed in").offer_link_code()
    invitation = minesweeper("club", "invite").out.split()[0]
    with serving("--ssh-port", "0", "--ssh-host", "127.0.0.1", "--auth-header", "User") as server:
        urlopen(Request(server.url, headers={"User": "zoe"})).close()
        own = Account.of_visitor(database, key_of("user:zoe")).offer_link_code()
        with ssh_terminal(server, None, login=own) as guest:
            guest.wait_for("Only an SSH key")
        with ssh_terminal(server, "one", login=invitation) as zoe:
            zoe.wait_for("not a code from Link a device")
            zoe.send(f"{other}\r")
            zoe.wait_for("not from a player who has signed in")
            assert games_of(server) == []
            zoe.send(f"{own}\r")
            zoe.wait_for("Quit")
        with ssh_terminal(server, "one") as again:
            again.wait_for("zoe")


async def test_a_browser_types_the_code_and_arrives_where_it_was_going():
    url = f"http://127.0.0.1:{(port := free_port())}/"
    with serving("--ascii", "--public-url", url, port=port) as server:
        async with chromium() as browser:
            tab = await Tab.open(await browser.new_context(), f"{url}?board=expert-classic")
            for typed in ("BBBBBBBBBB", server.code.lower()):
                assert games_of(server) == []
                await tab.page.get_by_label("Invitation code").fill(typed)
                async with tab.page.expect_navigation():
                    await tab.page.keyboard.press("Enter")
            await tab.sees(" 99 ")
            assert "invite" not in tab.page.url
            assert tab.errors == []


@pytest.mark.parametrize("is_at_once", [True, False])
async def test_a_double_click_at_the_door_does_not_waste_a_recovery_code(database, is_at_once):
    async def status(query, cookies):
        async with aiohttp.request("GET", url + query, cookies=cookies) as answer:
            return answer.status

    Account.of_visitor(database, "lost").rename("Ada")
    url = f"http://127.0.0.1:{(port := free_port())}/"
    with serving("--public-url", url, port=port):
        query = f"?invite={database.write(links.recovery_code, 'Ada')}"
        async with aiohttp.request("GET", url) as door:
            cookies = {name: each.value for name, each in door.cookies.items()}
        assert (door.status, await status("", cookies)) == (403, 403)
        clicks = [status(query, cookies) for _ in range(2)]
        found = await asyncio.gather(*clicks) if is_at_once else [await each for each in clicks]
        assert found == [200, 200]
        assert await status(query, {}) == 403
