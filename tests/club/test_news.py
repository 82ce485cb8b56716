"""The club's news, who is here, and the digest, on the screen, the pages and the command line."""

import asyncio
import json
import os
import re
import shlex
import shutil
from datetime import UTC, date, datetime, timedelta

import pytest
from aiohttp import ClientSession, web
from aiohttp.test_utils import TestServer

from minesweeper_textual.club.club import Club
from minesweeper_textual.hosting.presence import Attendance
from minesweeper_textual.language import news
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.ui import routes
from tests.support.commands import minesweeper
from tests.support.doors import web_door
from tests.support.games import BEGINNER, EXPERT, store_daily, store_level
from tests.support.pilot import playing
from tests.support.races import race_with, run
from tests.support.services import COMMAND, ROOT, require
from tests.support.sprints import store_sprint

NOW = datetime(2026, 3, 3, 15, tzinfo=UTC)
LOUD = "@everyone *x*"


@pytest.fixture
def in_march(monkeypatch):
    monkeypatch.setattr(clock, "utc_now", lambda: NOW)


def win(database, name, seconds, days_ago, size=BEGINNER):
    store_level(database, size, name, 1000 * seconds, ended_at=NOW - timedelta(days_ago))


def headlines(database, days=7):
    return [news.headline(item) for item in Club(database).bulletins.latest(days).news]


def test_records_bests_and_firsts_are_news_for_a_week(any_database, in_march):
    win(any_database, "Old", 20, 30)
    win(any_database, "Ada", 50, 20)
    win(any_database, "Ada", 40, 3)
    win(any_database, "Ada", 45, 2)
    win(any_database, "Bo", 60, 2)
    win(any_database, "Cy", 10, 1)
    win(any_database, "Di", 90, 0, EXPERT)
    assert headlines(any_database) == [
        "Di had a first win on Expert, clear start: 90.000 s.",
        "Cy set the record on Beginner, clear start: 10.000 s.",
        "Bo had a first win on Beginner, clear start: 60.000 s.",
        "Ada cut 10.000 s from their best on Beginner, clear start: 40.000 s.",
    ]
    assert len(headlines(any_database, 1)) == 2


def test_a_day_or_a_season_is_won_only_once_it_has_closed(any_database, in_march):
    for day, name, time_ms in [(28, "Ada", 40_000), (28, "Bo", 30_000)]:
        store_daily(any_database, date(2026, 2, day), name, time_ms)
    store_daily(any_database, NOW.date(), "Cy")
    assert headlines(any_database) == [
        "Bo won the season of 2026-02, with 10 pts.",
        "Bo won the daily of 2026-02-28 in 30.000 s, the fastest of 2.",
    ]
    Club(any_database).players.set_hidden("Bo", is_hidden=True)
    assert headlines(any_database) == [
        "Ada won the season of 2026-02, with 10 pts.",
        "Ada won the daily of 2026-02-28 in 40.000 s.",
    ]


def test_who_is_here_follows_the_servers_and_leaves_out_the_hidden(any_database, monkeypatch):
    club = Club(any_database)
    for key, name in [("a", "Ada"), ("b", "Bo"), ("c", "Cy")]:
        Account.of_visitor(any_database, key).rename(name)
    club.players.set_hidden("Cy", is_hidden=True)
    first, second = Attendance(club.bulletins), Attendance(club.bulletins)
    first.note({"a", "c", "nameless"})
    second.note({"a", "b"})
    assert news.who_is_here(club.bulletins.latest().company) == "Ada, Bo and 1 more"
    first.note(set())
    assert news.who_is_here(club.bulletins.latest().company) == "Ada, Bo"
    later = clock.utc_now() + timedelta(minutes=2)  # The second server was killed.
    monkeypatch.setattr(clock, "utc_now", lambda: later)
    assert news.who_is_here(club.bulletins.latest().company) == "Nobody"


def test_no_name_in_the_digest_pings_or_formats(database, in_march):
    minesweeper("club", "set", "--name", "<!here> _club_")
    win(database, LOUD, 40, 1)
    store_daily(database, NOW.date() - timedelta(1), LOUD)
    store_daily(database, NOW.date(), LOUD)
    store_sprint(database, "++", LOUD, ended_at=NOW - timedelta(minutes=3))
    posted = json.loads(minesweeper("club", "digest", "--format", "json").out)
    assert posted == {"text": minesweeper("club", "digest").out.rstrip("\n")}
    assert posted["text"].count("＠everyone ＊x＊") == 5
    unheaded = re.sub(r"(?m)^\*(.*)\*$", r"\1", posted["text"])
    assert re.findall(r"[@*_<>]", unheaded) == []


@pytest.mark.parametrize("days", ["0", "-1", "93", "week"])
def test_a_bad_number_of_days_is_refused(days):
    refusal = minesweeper("club", "digest", "--days", days)
    assert (refusal.status, "--days" in refusal.err) == (2, True)


def test_a_quiet_week_says_so(in_march):
    text = minesweeper("club", "digest").out
    assert text == "*Minesweeper, 2026-02-24 to 2026-03-03*\n\nNo news.\n"


async def test_the_screen_shows_the_club_and_one_press_joins_a_race(database):
    Club(database).change_settings("[b]Fourth floor", None)
    store_level(database, BEGINNER, "Bo", ended_at=clock.utc_now())
    code = race_with(database, "Bo")
    async with playing(database) as player:
        await player.press("U")
        for words in ("[b]Fourth floor", "Bo had a first win", f"Race {code} · In the lobby"):
            await player.sees(words)
        await player.press("enter")
        await player.sees("2 players in the lobby")
        assert player.app.screen.route == routes.Race(code)


async def test_the_club_and_past_seasons_have_pages(database, in_march):
    store_daily(database, date(2026, 2, 27), "<i>Bo")
    async with web_door(database) as door, ClientSession() as browser:
        paths = ("club", "season/2026-02", "season", "season/2026-04", "season/soon")
        answers = await asyncio.gather(*(browser.get(door.url + path) for path in paths))
        club, february, march, *_ = [await each.text() for each in answers]
    assert [each.status for each in answers] == [200, 200, 200, 404, 404]
    assert 'href="/season/2026-02"' in club
    assert ["&lt;i&gt;Bo" in page for page in (club, february, march)] == [True, True, False]


async def test_the_manuals_recipe_posts_the_digest_to_a_webhook(database):
    async def receive(request):
        posted.append((request.content_type, await request.json()))
        return web.Response(text="ok")

    require(shutil.which("curl"), "curl is not on PATH")
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    recipe = re.search(r"(?m)^minesweeper (club digest.*curl.*)$", manual)[1]
    store_level(database, BEGINNER, LOUD, ended_at=datetime.now(UTC))
    posted, mock = [], web.Application()
    mock.router.add_post("/hook", receive)
    async with TestServer(mock) as server:
        environment = os.environ | {"WEBHOOK": str(server.make_url("/hook")), "no_proxy": "*"}
        shell = await asyncio.create_subprocess_shell(
            f"{shlex.join(COMMAND)} {recipe}", env=environment
        )
        assert await shell.wait() == 0
    [(kind, message)] = posted
    assert (kind, "＠everyone ＊x＊ had a first win" in message["text"]) == (
        "application/json",
        True,
    )


def test_the_digest_gives_a_cups_first_three_and_its_page(database):
    Club(database).members.announce_site("http://club.example/", None, None)
    code = race_with(database, "Ada", LOUD, rounds=1, days=7)
    run(database, code, "Ada", time_ms=9000)
    run(database, code, LOUD, time_ms=8000)
    assert minesweeper("club", "digest").out.splitlines()[4:7] == [
        "    1 · ＠everyone ＊x＊ · 2 pts",
        "    2 · Ada · 1 pt",
        f"    http://club.example/race/{code}/results",
    ]
