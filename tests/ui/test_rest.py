import re

import pytest

from minesweeper_textual.ui import rest
from tests.support.games import BEGINNER, SMALL, lost, store, store_level, won
from tests.support.pilot import playing, playing_ranked

WIN, LOSS = "g 0 space G space l l space l l space", "g 0 space G l space"


def picture(player):
    """With its colours, which show the cursor and the selection, but without running clocks."""
    return [
        [
            (re.sub(r"\d+ min", "", text), style and str(style).split(" link")[0])
            for text, style, _ in strip
        ]
        for strip in (strip.simplify() for strip in player.strips)
    ]


@pytest.mark.parametrize(
    ("steps", "next_keys"),
    [
        (["l j F f"], "space"),
        (["g 0 space p"], "?"),
        ([WIN], "e"),
        ([LOSS], "i"),
        ([LOSS, "v", "left", "o"], "right"),
        ([WIN, "v", "s"], "escape"),
        ([LOSS, "v", "t", "i"], "escape"),
        (["m", "right down down"], "up enter"),
        (["g 0 space", "i"], "n"),
        (["c", "N e w left"], "x"),
        (["4", "1 2 tab 7"], "3"),
        (["ctrl+p", "d a i l"], "escape"),
        (["b", "1", "down", "i"], "escape"),
        (["y", "2", "down", "v", "left"], "escape"),
        (["y", "down", "x"], "n"),
        (["y", "a down", "a", "right"], "right"),
        (["D", "up left"], "left"),
        (["s", "1", "enter"], "escape"),
        (["t", "enter", "space"], "escape"),
        (["t", "down down", "enter", "n", "i"], "escape"),
    ],
)
async def test_a_later_process_shows_the_same_screen_and_goes_on_alike(database, steps, next_keys):
    for name, time_ms in (("Ada", 9000), ("Bo", 8000), ("Ada", 7000)):
        store_level(database, BEGINNER, name, time_ms)
    store(database, lost())
    store(database, won())
    async with playing_ranked(database, SMALL) as player:
        for keys in steps:
            player.wait()
            await player.press(*keys.split())
        for panel in player.app.screen_stack[0].query("BoardView"):
            panel.stop_ripple()
        await player.pilot.pause(0.3 * ("ctrl+p" in steps))
        await player.settle()
        assert not rest.is_busy(player.app)
        packed, before = player.app.bookmark().packed(may_lose_screen=False), picture(player)
        lines = player.lines
        player.wait()
        await player.press(*next_keys.split())
        after = type(player.app.screen)
    async with playing(database, bookmark=rest.Bookmark.unpacked(packed)) as player:
        await player.pilot.pause(0.3 * ("ctrl+p" in steps))
        assert player.lines == lines
        assert picture(player) == before
        player.wait()
        await player.press(*next_keys.split())
        assert type(player.app.screen) is after


@pytest.mark.parametrize("keys", ["g 0 space", f"{WIN} v space"])
async def test_whatever_goes_on_by_itself_keeps_the_process(database, keys):
    async with playing_ranked(database, SMALL) as player:
        for key in keys.split():
            player.wait()
            await player.press(key)
        assert rest.is_busy(player.app)


async def test_a_yes_meant_for_one_game_never_deletes_another(database):
    ids = [store(database, won(time_ms)).game_id for time_ms in (3000, 4000)]
    async with playing(database) as player:
        await player.press("y")
        await player.press("x")
        await player.sees("4.000")
        bookmark = player.app.bookmark()
        player.app.club.games.delete(ids[1:])
    async with playing(database, bookmark=bookmark) as player:
        assert not await rest.reopen(player.app, bookmark.leaves[-1:])


async def test_a_screen_that_cannot_be_reopened_gives_way_only_when_urgent(database):
    async with playing(database) as player:
        for words in ("Menu", "Race", "New race"):
            await player.click_on(words)
        bookmark = player.app.bookmark()
    assert bookmark.packed(may_lose_screen=False) == ""
    lesser = rest.Bookmark.unpacked(bookmark.packed(may_lose_screen=True))
    async with playing(database, bookmark=lesser) as player:
        assert (player.game.uid, len(player.app.screen_stack)) == (bookmark.game.uid, 1)
