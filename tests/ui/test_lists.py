import asyncio
import threading
from datetime import UTC, datetime
from unittest.mock import patch

import pytest

from minesweeper_textual.engine.layout import Mode
from tests.support.games import BEGINNER, SMALL, lost, played_like_a_person, store, won
from tests.support.pilot import PATIENCE_SECONDS, playing, playing_ranked


def players_listed(player):
    page = player.app.screen.table.page
    return page and [entry.player for entry in page.entries]


async def test_views_filters_and_awkward_names(database):
    names = ["[/]", "=1+1", "无名氏", "Ada", "Ada"]
    for index, name in enumerate(names):
        store(database, won(3000 + index), name, ended_at=datetime.now(UTC), days=-10 * index)
    store(database, played_like_a_person(BEGINNER, mode=Mode.NO_GUESS), "Bo")
    async with playing(database, terminal=(140, 36)) as player:
        await player.press("b")
        await player.sees("No ranked wins on Beginner, clear start yet")
        await player.click_on("Custom")
        await player.sees("1 [/] 3.000")
        assert "★ 2 =1+1 3.001 +0.00 1.33 100% 10 days ago" in player.prose
        await player.click_on("No flags")
        await player.sees("☑ No flags")
        await player.click_on("No flags")
        await player.sees("☐ No flags")
        for keys, expected in [("B", names[:4]), ("BI", names[3:]), ("IW", names[:1])]:
            await player.press(*keys)
            await player.sees(lambda expected=expected: players_listed(player) == expected)
        await player.press("W", "1", "M")
        await player.sees(lambda: players_listed(player) == ["Bo"])


@pytest.mark.parametrize(
    ("screen", "reader", "method"),
    [("b", "rankings", "page"), ("s", "progress", "all_figures")],
)
async def test_custom_may_be_chosen_before_its_sizes_are_read(database, screen, reader, method):
    store(database, won(4000))
    async with playing(database) as player:
        reads, may_read = getattr(player.app.club, reader), threading.Event()
        read = getattr(reads, method)

        def slowly(*args, **options):
            may_read.wait(PATIENCE_SECONDS)
            return read(*args, **options)

        with patch.object(reads, method, slowly):
            for key in (screen, "4"):
                player.post_key(key)
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not getattr(getattr(player.app.screen, "place", None), "board", None):
                    await player.pilot.pause(0.01)
            may_read.set()
            await player.sees(f"{SMALL.size}, clear start")


async def test_another_players_win_appears_without_moving_the_selection(database):
    for time_ms in (4000, 5000, 6000):
        store(database, won(time_ms))
    async with playing(database, size=SMALL.size) as player:
        await player.press("b")
        await player.sees("5.000")
        await player.press("j")
        store(database, won(3000), "Bo")
        await player.sees("1 Bo 3.000")
        assert player.app.screen.table.selected.time_ms == 5000


async def test_deleting_and_renaming(database):
    store(database, won(3000), "Bo")
    store(database, won(4000))
    store(database, won(5000))
    async with playing(database, size=SMALL.size) as player:
        await player.press("b")
        await player.sees("4.000")
        await player.press("x")
        await player.sees("only your own")
        await player.press("down", "x", "enter")  # the default answer is no
        await player.press("down", "x", "y")
        await player.sees(lambda: players_listed(player) == ["Bo", "Ada"])
        assert "4.000" in player.text
        await player.press("c", "b", "o", "enter")
        await player.sees("That name is taken")
        await player.press("q", "enter")
        await player.sees("2 boq 4.000")


async def test_the_leaderboard_opens_on_a_row_beyond_the_first_page(database):
    for _ in range(130):
        store(database, won(0), "Bo")
    async with playing_ranked(database, SMALL) as player:
        await player.win()
        await player.press("b")
        await player.sees("131 Ada")
        await player.press("[")
        await player.sees("★ 1 Bo")


async def test_history_and_progress_with_none_one_and_more(database):
    async with playing(database, size=SMALL.size) as player:
        await player.press("y")
        await player.sees("No games yet")
        await player.press("s")
        await player.sees("Play some, and your progress is here")
        store(database, lost())
        await player.press("escape", "s")
        await player.sees("No ranked win yet")
        store(database, won())
        await player.press("escape", "s")
        await player.click_on("won 1 of 2")
        await player.sees("Most wins in 100 1")
        assert "bad luck 0 (0%)" in player.prose


async def test_end_and_home_go_to_the_last_and_first_game(database):
    for day in range(3):
        store(database, won(), days=day)
    async with playing(database) as player:
        await player.press("y")
        await player.sees("✓ won")
        for key, game_id in (("end", 1), ("home", 3)):
            await player.press(key)
            await player.sees(lambda wanted=game_id: player.app.screen.table.selected.id == wanted)


async def test_on_a_phone_every_rows_second_line_has_the_same_figures_with_units(database):
    for time_ms in (3000, 4000):
        store(database, won(time_ms))
    async with playing(database, size=SMALL.size, terminal=(36, 30), is_touch=True) as player:
        await player.press("b")
        under = [player.lines[player.find(time)[1] + 1].strip(" │") for time in ("3.000", "4.000")]
        assert under == ["1.33 3BV/s", "1.00 3BV/s"]


async def test_space_ticks_a_filter_in_its_dialog(database):
    async with playing(database) as player:
        await player.press("b", "/", "down", "space")
        await player.sees("☑ Best each")
