"""What a race's watch page is sent, from a server in the test's own process."""

from aiohttp import ClientSession

from minesweeper_textual.club.club import Club
from minesweeper_textual.play.account import Account
from tests.support.doors import web_door
from tests.support.races import open_round, race_with, run


async def test_a_replay_names_its_player_as_the_list_of_racers_does(database):
    code = race_with(database, rounds=1)
    (guest := Account.of_visitor(database, "key", is_guest=True)).rename("Ada")
    Club.of(guest).races.join(code)
    open_round(database, code)
    run(database, code, guest)
    async with (
        web_door(database) as door,
        ClientSession(headers={"Accept-Language": "zh"}) as browser,
        browser.ws_connect(f"{door.url}race/{code}/feed") as feed,
    ):
        scene = await feed.receive_json()
    [racer], [replay] = scene["racers"], scene["replays"]
    assert "访客" in racer["name"]
    assert replay["name"] == f"1. {racer['name']}"
