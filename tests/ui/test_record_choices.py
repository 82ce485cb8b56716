"""The filters, days and picks of the Records, and what each of them lists."""

from datetime import datetime, timedelta

import pytest

from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.play import clock
from tests.support.games import NOON, SMALL, lost, record_of, store, store_daily, store_level, won
from tests.support.pilot import playing
from tests.support.sprints import store_sprint


@pytest.fixture(autouse=True)
def on_a_wednesday(monkeypatch):
    monkeypatch.setattr(clock, "utc_now", lambda: NOON)


def listed(player):
    return [entry.player for entry in player.app.screen.table.page.entries]


async def test_no_flag_and_this_week_each_leave_out_a_win(database):
    monday = datetime(2026, 3, 2).astimezone()
    store(database, won(3000), "Sunday", ended_at=monday - timedelta(seconds=1))
    store(database, won(4000), "Monday", ended_at=monday)
    store(database, record_of(SMALL, "o0 f16 o15 o17 o19", time_ms=5000), "Flagger")
    async with playing(database, size=SMALL.size, trail=["/records/best"]) as player:
        await player.sees("Flagger")
        await player.press("N")
        assert listed(player) == ["Sunday", "Monday"]
        await player.press("N", "W")
        assert listed(player) == ["Monday", "Flagger"]


async def test_the_daily_tab_goes_back_a_day_at_each_press(database):
    store_daily(database, NOON.date() - timedelta(1), "Bo")
    async with playing(database, trail=["/records/best"]) as player:
        await player.press("d")
        assert ("2026-03-04" in player.text, listed(player)) == (True, [])
        await player.press("d")
        assert ("2026-03-03" in player.text, listed(player)) == (True, ["Bo"])


async def test_the_calendar_stops_at_today(database):
    async with playing(database, trail=["/records/daily?day=2026-03-03"]) as player:
        await player.sees("[3]")
        await player.press("down", ".")
        assert player.app.screen.route.day == NOON.date()


async def test_the_history_filters_by_result_and_keeps_a_game_picked_on_another_tab(database):
    store(database, won())
    store(database, lost(), days=-1)
    async with playing(database, size=SMALL.size, trail=["/records/best"]) as player:
        await player.sees("3.000")
        await player.press("V")
        await player.press("y")
        assert "With this" in player.text
        for result, label in (("won", "Wins"), ("lost", "Losses")):
            await player.press("R")
            await player.click_on(label)
            assert [each.result for each in player.app.screen.table.page.entries] == [result]


@pytest.mark.parametrize(
    ("address", "figure"),
    [
        ("/records/best?board=2026-03-04", "40.000 s"),
        ("/records/daily", "10 pts"),
        ("/records/overall", "120.000"),
        ("/records/sprint", "2 solved"),
    ],
)
async def test_one_key_copies_any_standings(database, address, figure):
    store_daily(database, NOON.date(), "@Bo")
    store_sprint(database, "++", "@Bo", ended_at=NOON)
    for size in LEVELS.values():
        store_level(database, size, "@Bo")
    async with playing(database, trail=[address]) as player:
        await player.sees("@Bo")
        await player.press("C")
        assert f"1 · ＠Bo · {figure}" in player.app.clipboard
