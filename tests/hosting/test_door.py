"""Who gets in by a browser. The server runs in the test's own process."""

import re
from contextlib import AsyncExitStack
from datetime import timedelta

import pytest
from aiohttp import ClientSession, CookieJar, WSServerHandshakeError

from minesweeper_textual import storage
from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.qr import qr_lines
from minesweeper_textual.hosting import admission, ssh
from minesweeper_textual.hosting.web.address import Address
from minesweeper_textual.hosting.web.identity import COOKIE, key_of
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.address_limits import MOST_IN_A_DAY, Made
from minesweeper_textual.rules.races import RacePlan
from minesweeper_textual.ui.routes import Race
from tests.support.commands import minesweeper
from tests.support.doors import web_door
from tests.support.games import BEGINNER, store_daily, store_level, today
from tests.support.pilot import playing
from tests.support.races import race_with

PUBLIC = "http://club.example/"


@pytest.fixture
async def browser():
    """Makes a browser with no cookie. A proxy on this machine says where it is."""

    def browser(address="192.0.2.1", **headers):
        headers["X-Forwarded-For"] = address
        http = ClientSession(cookie_jar=CookieJar(unsafe=True), headers=headers)
        stack.push_async_callback(http.close)
        return http

    async with AsyncExitStack() as stack:
        yield browser


async def get(http, url):
    async with http.get(url) as answer:
        return answer.status, (await answer.read()).decode(errors="replace")


async def status(http, url):
    return (await get(http, url))[0]


async def takes_a_seat(http, door):
    """Returns why the visit ended."""
    async with http.ws_connect(f"{door.url}ws") as socket:
        return (await socket.receive()).extra


async def test_a_positions_link_has_a_preview_for_a_chat_and_nothing_more(database, browser):
    code, stranger = "mp1-BQQABP_j5AQBLiBmZGRiZGQAAQDqbQ", browser()
    async with web_door(database, "http://club.example") as door:
        answer, page = await get(stranger, f"{door.url}position/{code}")
        picture = await status(stranger, f"{door.url}position/{code}/picture.png")
        assert await status(stranger, f"{door.url}position/x") == 403
    assert (answer, picture, 'name="invite"' in page, "page.js" in page) == (200, 200, True, False)
    assert f'content="http://club.example/position/{code}/picture.png"' in page


@pytest.mark.parametrize("prefix", ["", "/mines"])
async def test_a_stranger_gets_the_door_on_every_route_but_a_few(database, browser, prefix):
    game_id = store_level(database, BEGINNER, "Zenobia").game_id
    Club(database).change_settings("Acme <b>", None)
    values = {"id": game_id, "name": "Zenobia", "day": today(), "code": race_with(database, "Zed")}
    values |= {"uid": database.read(storage.history.uid_of, game_id), "slash": "", "side": 180}
    values |= {"screen": "records/best"}
    passed, stranger = set(), browser()
    async with web_door(database, f"http://club.example{prefix}") as door:
        routes = [
            (each.method, each.resource.canonical) for each in door._runner.app.router.routes()
        ]
        for method, route in [*routes, ("GET", "/no/such/page"), ("DELETE", "/health")]:
            path = re.sub(r"\{(\w+)\}", lambda part: str(values.get(part[1], "x")), route)
            async with stranger.request(method, door.url + path[1:]) as answer:
                page = (await answer.read()).decode(errors="replace")
            if answer.status != 403:
                passed.add(route.removeprefix(prefix))
            elif method != "HEAD":
                assert ("Acme &lt;b&gt;" in page, 'name="invite"' in page) == (True, True), path
                assert not re.search(f"Zenobia|Zed|40\\.000|{door.code}", page), path
        made_up = {"Cookie": f"{COOKIE}={'a' * 64}"}
        for path in ("ws", f"race/{values['code']}/feed"):
            with pytest.raises(WSServerHandshakeError, match="403"):
                await stranger.ws_connect(door.url + path, headers=made_up)
    assert door.room.clients == []
    assert {each.split("/")[1] for each in passed} == {
        *("health", "assets", "icon-{side}.png", "manifest.json", "win", "my-games", "position")
    }


async def test_the_code_lets_a_browser_in_for_good(any_database, any_url, browser, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", any_url)
    ada, bo, late = browser(), browser(), browser()
    async with web_door(any_database, PUBLIC) as door:
        old = door.code
        assert await status(ada, f"{door.url}?invite={old}") == 200
        assert await status(bo, f"{door.url}scores?invite= {old[:5].lower()}-{old[5:]}") == 200
        new = minesweeper("club", "invite", "--new").out.splitlines()[0]
        assert "has a new one" in (await get(late, f"{door.url}?invite={old}"))[1]
        assert await status(late, door.url) == 403
        assert await status(late, f"{door.url}?invite={PUBLIC}%3Finvite%3D{new}") == 200
    async with web_door(any_database, PUBLIC) as door:
        assert door.code == new != old
        for each in (ada, bo, late):
            await takes_a_seat(each, door)
    assert len({each.visitor_key for each in door.room.clients}) == 3


async def test_the_doors_form_keeps_the_address_and_shows_a_slip_as_text(database, browser):
    async with web_door(database, PUBLIC) as door:
        chinese = browser(**{"Accept-Language": "zh-CN"})
        code, page = await get(chinese, f'{door.url}scores?level=expert&invite="><i>')
    assert (code, "<i>" in page, "邀请码" in page) == (403, False, True)
    assert 'name="level" value="expert"' in page


async def test_a_player_from_before_is_in_and_so_is_a_device_with_their_code(database, browser):
    (ada := Account.of_visitor(database, key_of("a" * 64))).rename("Ada")
    codes = [ada.offer_link_code(), Club(database).players.recovery_code("Ada")]
    async with web_door(database, PUBLIC) as door:
        assert await status(browser(Cookie=f"{COOKIE}={'a' * 64}"), door.url) == 200
        for code in codes:
            phone, second = browser(), browser()
            assert await status(phone, f"{door.url}?invite={code}") == 200
            await takes_a_seat(phone, door)
            assert Account.of_visitor(database, door.room.clients[-1].visitor_key).name == "Ada"
            assert await status(second, f"{door.url}?invite={code}") == 403
            assert await status(second, door.url) == 403


@pytest.mark.parametrize("options", [{}, {"public_url": PUBLIC, "is_open": True}])
async def test_an_open_club_and_loopback_have_no_door(database, browser, options):
    async with web_door(database, **options) as door:
        anyone = browser()
        assert await status(anyone, door.url) == 200
        await takes_a_seat(anyone, door)
    assert door.room.clients[0].address == ("192.0.2.1" if options else None)
    assert Club(database).settings().daily_boards.is_own(today() + timedelta(1)) == bool(options)
    assert Club(database).races.state(race_with(database)).invitation is None


@pytest.mark.parametrize(
    ("host", "ssh_host", "is_for_others"),
    [("localhost", "::1", False), ("0.0.0.0", "::1", True), ("127.0.0.1", "::", True)],
)
def test_either_way_in_beyond_loopback_serves_others(host, ssh_host, is_for_others):
    assert Address(host, 80).is_for_others(ssh_host) == is_for_others


async def test_while_the_database_is_away_the_door_stays_shut_to_strangers(
    database, database_file, browser
):
    async with web_door(database, PUBLIC) as door:
        member, link = browser(), f"{door.url}?invite={door.code}"
        assert [await status(member, each) for each in (link, door.url)] == [200, 200]
        database.close()
        database_file.unlink()
        database_file.mkdir()
        assert await status(member, door.url) == 200
        assert [await status(browser(), each) for each in (link, door.url)] == [503, 503]
        assert await status(browser(), f"{door.url}health") == 503


@pytest.mark.parametrize(
    ("login", "name"),
    [("schwartz", "schwartz"), ("fjzgd-wvsvw", ""), ("FJZGDWVSVA", ""), ("a\x1b", "")],
)
def test_an_ssh_login_is_offered_as_a_name_unless_it_may_be_a_code(login, name):
    assert ssh._name_in(login) == name


async def test_wrong_codes_are_limited_for_each_address(database, browser, monkeypatch):
    monkeypatch.setattr(admission, "MOST_WRONG_CODES", 3)
    async with web_door(database, PUBLIC) as door:
        right, member = f"{door.url}?invite={door.code}", browser("2001:db8::1")
        for _ in range(4):  # A class opens one stale link.
            assert await status(member, f"{door.url}?invite=BBBBBBBBBB") == 403
        assert await status(member, right) == 200
        # It changes its address within its network, and claims another in front of that.
        tries = [browser(f"198.51.100.{at}, 2001:db8::{at}") for at in range(3)]
        answers = [await get(each, f"{door.url}?invite=x{id(each)}") for each in tries]
        assert [code for code, _ in answers] == [403, 403, 429]
        assert "Try again in 5 minutes" in answers[-1][1]
        assert await status(tries[0], right) == 429
        assert await status(member, door.url) == await status(browser(), right) == 200
        later = admission.monotonic() + 301
        monkeypatch.setattr(admission, "monotonic", lambda: later)
        assert await status(tries[0], right) == 200


@pytest.mark.parametrize(("trusted", "wanted"), [("127.0.0.0/8", 200), ("10.0.0.1", 403)])
async def test_headers_are_believed_only_from_a_trusted_proxy(database, browser, trusted, wanted):
    async with web_door(database, PUBLIC, header="User", trusted=[trusted]) as door:
        code = Club(database).members.invitation().code
        assert await status(browser(User="zoe"), door.url) == wanted
        assert await status(browser(), f"{door.url}?invite={code}") == 403
    source = admission.Proxy([trusted]).visitor("127.0.0.1", ["192.0.2.1"])
    assert source == ("192.0.2.1" if wanted == 200 else "127.0.0.1")


async def test_a_shared_win_shows_that_game_alone_and_never_another(database, browser):
    store_level(database, BEGINNER, "Ada")
    assert minesweeper("backup", "before.db").status == 0
    game_id = store_level(database, BEGINNER, "Bo", time_ms=30_000).game_id
    path, stranger = Club(database).games.share_path(game_id), browser()
    async with web_door(database, PUBLIC) as door:
        code, page = await get(stranger, door.url + path)
        assert (code, "Bo: " in page, "Ada" in page, door.code in page) == (200, True, False, False)
        links = re.findall(
            r'(?:href|src|data-steps|content)="(?:http://club.example)?/(.*?)"', page
        )
        assert f"{path}/picture.png" in links
        assert {await status(stranger, door.url + each) for each in links} == {200}
        for guess in (f"win/{game_id}", f"win/{'0' * 32}", "win/%00"):
            assert await status(stranger, door.url + guess) == 404
        member = await get(browser(), f"{door.url}game/{game_id}?invite={door.code}")
        assert f'href="/game/{game_id}/play"' in member[1]
    assert minesweeper("backup", "after.db").status == 0
    for backup, wanted in (("before.db", 404), ("after.db", 200)):
        database.close()
        assert minesweeper("restore", backup).status == 0
        if wanted == 404:
            assert store_level(database, BEGINNER, "Cy").game_id == game_id
        async with web_door(database, PUBLIC) as door:
            assert await status(stranger, door.url + path) == wanted


async def test_a_shared_daily_win_keeps_its_board_closed(database, browser):
    path = Club(database).games.share_path(store_daily(database, today()).game_id)
    async with web_door(database, PUBLIC) as door:
        parts = ("", "/replay.json", "/replay.evf", "/picture.png")
        found = [await status(browser(), door.url + path + part) for part in parts]
    assert found == [200, 404, 404, 404]


async def test_a_races_links_carry_the_code_of_the_moment(database, browser):
    async with web_door(database, PUBLIC) as door:
        Club(database).members.announce_site(PUBLIC, "club.example", 2222)
        code, link, ssh = minesweeper("club", "invite", "--new").out.splitlines()
        assert (link, ssh) == (f"{PUBLIC}?invite={code}", f"ssh -p 2222 {code}@club.example")
        race = (made := minesweeper("race", "new").out).split()[0]
        join, watch = re.findall(r"http://club.example/(\S+)", made)
        assert await status(browser(), door.url + join) == 200
        projector = browser()
        assert await status(projector, door.url + watch) == 200
        async with projector.ws_connect(f"{door.url}race/{race}/feed") as feed:
            assert (await feed.receive_json())["link"] == f"{PUBLIC}race/{race}?invite={code}"


@pytest.mark.parametrize("is_open", [False, True])
async def test_one_address_makes_only_so_many_players(database, browser, monkeypatch, is_open):
    async def arrives(http):
        code, page = await get(http, f"{door.url}?invite={door.code}")
        return await takes_a_seat(http, door) if code == 200 else page

    monkeypatch.setitem(MOST_IN_A_DAY, Made.PLAYERS, 2)
    async with web_door(database, PUBLIC, is_open=is_open) as door:
        first = browser()
        assert [await arrives(each) for each in (first, browser(), first)] == ["", "", ""]
        cause = "too_many_players" if is_open else "limit of 2 new players a day"
        assert cause in await arrives(browser())
        assert await arrives(browser("192.0.2.2")) == ""


def test_and_so_many_names_and_races_in_a_day(any_database, monkeypatch):
    def visitor(key, address="192.0.2.1"):
        (account := Account.of_visitor(any_database, key)).address = address
        return account

    for kind, make in (
        (Made.NAMES, lambda account: account.rename(account.identity.token_hash)),
        (Made.RACES, lambda account: Club.of(account).races.create(RacePlan(BEGINNER))),
    ):
        monkeypatch.setitem(MOST_IN_A_DAY, kind, 2)
        for account in (visitor("a"), visitor("b"), visitor("c", "192.0.2.2")):
            make(account)
        with pytest.raises(InputError, match=f"limit of 2 new {kind} a day"):
            make(visitor("d"))
        tomorrow = clock.utc_now() + timedelta(1)
        monkeypatch.setattr(clock, "utc_now", lambda tomorrow=tomorrow: tomorrow)
        make(visitor("d"))


def test_a_taken_name_says_how_to_get_it_back(database):
    Account.of_visitor(database, "laptop").rename("Ada")
    with pytest.raises(InputError, match=r"taken.*Link a device.*recovery code"):
        Account.of_visitor(database, "phone").rename("ada")


@pytest.mark.parametrize(
    "options", ["--trusted-proxy proxy.example", "--ssh-host ::1", "--ssh-port 0 --ssh-host="]
)
def test_a_bad_option_is_named_and_changes_nothing(options, database_file):
    outcome = minesweeper("serve", *options.split())
    assert (outcome.status, database_file.exists()) == (2, False)
    assert re.findall(r"--[a-z-]+", options)[-1] in outcome.err


async def test_a_lobby_of_80x24_has_room_for_the_longer_link_and_its_qr_code(database):
    (members := Club(database).members).serve_to_others(is_by_invitation=True)
    members.announce_site("http://192.168.100.120:8000/", None, None)
    code = members.invitation().code
    async with playing(database) as player:
        race = player.app.club.races.create(RacePlan(BEGINNER))
        player.app.navigator.open(Race(race))
        await player.sees("1 player in the lobby")
        link = f"http://192.168.100.120:8000/race/{race}?invite={code}"
        await player.sees(lambda: all(each in player.text for each in (link, *qr_lines(link))))


async def test_a_hidden_player_is_not_told_the_code(database):
    code = race_with(database, "Zed")
    async with web_door(database, "http://club.example") as door:
        for name in ("Ada", "Hid"):
            Account.of_visitor(database, key_of(name.lower()[0] * 64)).rename(name)
        Club(database).players.set_hidden("Hid", is_hidden=True)
        for name, is_told in (("Ada", True), ("Hid", False)):
            account = Account.of_visitor(database, key_of(name.lower()[0] * 64))
            assert (Club.of(account).members.needed_code() == door.code) == is_told
            async with playing(database, account=account, trail=[f"/race/{code}"]) as player:
                await player.sees("Zed")
                assert player.app.screen._state.invitation == (door.code if is_told else None)
