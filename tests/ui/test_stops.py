"""A ranked game's clock may stop only a few times."""

import pytest

from minesweeper_textual.rules.ranking import PracticeReason
from tests.support.games import SMALL
from tests.support.pilot import playing_ranked


@pytest.mark.parametrize("key", ["p", "m", "?", "b", "i", "ctrl+p", "3"])
async def test_the_fourth_stop_warns_and_goes_ahead_on_a_second_press(database, key):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        game = player.game
        await player.press("p")
        await player.sees("Stops left in this ranked game: 2.")
        await player.press(*"ppppp", key)
        await player.sees("No stops left")
        await player.press("l", key)  # any other key withdraws the question
        await player.press(key)  # a double press is no answer
        assert (game.is_running, game.rules.may_be_ranked) == (True, True)
        player.wait()
        await player.press(key)
        assert game.rules.practice_reason is PracticeReason.STOPPED_TOO_OFTEN


@pytest.mark.parametrize(
    "keys",
    [
        ["m", "b", "escape"],
        ["m", "p", "p"],
        ["m", "end", "enter", "enter", "escape"],
        ["ctrl+p", *"history", "enter", "escape"],
    ],
)
async def test_going_on_from_the_menu_costs_one_stop(database, keys):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        for key in keys:
            await player.press(key)
        await player.sees(lambda: player.game.is_running)
        assert player.game.stops_left == 2


async def test_the_second_press_may_come_through_the_menu(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        player.wait(21)
        for key in "mnmn":
            player.wait()
            await player.press(key)
        assert not player.game.is_under_way
