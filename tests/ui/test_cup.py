import asyncio

import pytest

from minesweeper_textual.ui import routes
from tests.support.games import EXPERT, SMALL, store, won
from tests.support.pilot import playing
from tests.support.races import host_of, let_pass, race_with, run, safe_cells, take_run

pytestmark = pytest.mark.slow

DAY = 86_400_000


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    for name, value in {
        "ui.race.round.COUNTDOWN_MS": 100,
        "ui.race.screen._LOOK_SECONDS": 0.1,
        "ui.race.news._WAIT_SECONDS": 0.05,
        "play.account._CLUB_CHECK_SECONDS": 0,
        "play.writer.HEARTBEAT_SECONDS": 0.1,
    }.items():
        monkeypatch.setattr(f"minesweeper_textual.{name}", value)


async def test_a_cup_from_the_menu_to_its_review(database):
    async with playing(database) as player:
        for words in ("Menu", "Race", "New cup", "Make it"):
            await player.click_on(words)
        await player.sees("You have 3 boards left.")
        assert "closes in 7 days" in player.text
        await player.press("n", "n")
        await player.sees("Board 1 of 3")
        for cell in safe_cells(player.app.screen.session.game.record):
            await player.click(cell)
        await player.sees("You cleared the board")
        await player.press("escape")
        await player.sees("You have 2 boards left.")
        assert "Review" not in player.text
        let_pass(database, 7 * DAY)
        await player.sees("First place: Ada.")
        await player.press("v")
        await player.sees("3BV/s")


async def test_a_board_is_not_spent_by_a_countdown_or_taken_from_another_device(
    database, monkeypatch
):
    monkeypatch.setattr("minesweeper_textual.ui.race.round.COUNTDOWN_MS", 60_000)
    code = race_with(database, "Ada", "@all *x*", days=1)
    run(database, code, "@all *x*")
    async with playing(database) as player:
        player.app.navigator.open(routes.Race(code))
        await player.click_on("Play board 1")
        await player.sees("Board 1 starts in")
        await player.press("escape")
        await player.sees("You have 3 boards left.")
        assert not host_of(database).state(code).started
        take_run(database, code, "Ada")
        await player.sees("Your clock is running.")
        await player.press("C")
        assert player.app.clipboard.splitlines()[1:] == [
            "1 · \uff20all \uff0ax\uff0a · 1 pt · 2 left",
            "Ada · 3 left",
        ]
    async with playing(database) as player:  # After a restart, the board comes back by itself.
        await player.sees("Board 1 of 3")


async def test_a_race_is_announced_only_after_the_game(database):
    async with playing(database, size=EXPERT) as player:
        await player.click(0)
        code = race_with(database)
        await player.sees(lambda: player.app.account.newest_race_id)
        await asyncio.sleep(0.3)
        assert code not in player.text
        await player.click(min(player.app.session.game.board.layout.mines))
        await player.sees("A race is open")
        await player.press("n")
        await player.sees(f"Host has opened Race {code}.")
        await player.click(0)
        await player.sees(lambda: code not in player.text)


async def test_one_key_copies_a_leaderboard(database):
    store(database, won(), "@here")
    async with playing(database, size=SMALL.size) as player:
        await player.press("b")
        await player.sees("Copy")
        await player.press("C")
        _, line = player.app.clipboard.splitlines()
        assert line.startswith("1 · \uff20here · ")
        await player.press("escape", "5")
        await player.sees("Nobody has won all three")
        await player.press("C")
        await player.sees("no standings to copy")
