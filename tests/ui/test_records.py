"""The Records screen, the ghost and the news."""

from datetime import UTC, date, datetime

import pytest

from minesweeper_textual.club.course import TUTORIAL
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage import players
from minesweeper_textual.storage.values import Answer
from minesweeper_textual.ui.game.menu import MenuDialog
from minesweeper_textual.ui.input.commands import COMMANDS, Scope
from minesweeper_textual.ui.widgets.plot import _Axes
from tests.support.games import BEGINNER, SMALL, played_like_a_person, store, store_daily, won
from tests.support.pilot import playing, playing_ranked


@pytest.fixture
def regular(database, monkeypatch):
    """Ada, with a minute of 2 March left."""
    monkeypatch.setattr(clock, "utc_now", lambda: datetime(2026, 3, 2, 23, 59, tzinfo=UTC))
    account = Account.at_terminal(database, "Ada")
    account.prefer(has_ended_a_game=True)
    assert account.writer.close(5)
    for day in (date(2026, 2, 28), date(2026, 3, 1)):
        store_daily(database, day, "Bo", 30_000)
        store_daily(database, day)
    store_daily(database, date(2026, 2, 26), clicks=2)


async def test_the_calendar_copies_a_result_and_leads_to_a_past_day(database, regular):
    async with playing(database, terminal=(100, 24)) as player:
        await player.sees("Today's board is waiting (d). Streak: 2 days.")
        await player.press("D")
        await player.sees("next board in 0 h 01 min")
        assert "Streak 2 days" in player.prose
        await player.press("right", "left", "e")
        await player.sees(f"select it with Shift held. {player.app.clipboard} ")
        assert "Copied" not in player.text
        await player.press("escape")
        await player.sees("Won, in place 2 of 2.")
        assert player.app.clipboard.startswith("Minesweeper Daily 2026-03-01 · won in 40.000 s")
        assert "streak 2" in player.app.clipboard
        await player.press("left", "left")
        await player.sees("Season 2026-02, won by Bo")
        assert "Missed." in player.prose
        assert (player.text.count("✗"), player.text.count("40.0")) == (1, 1)
        await player.press("right", "A")
        await player.click_on("Bo  ")
        await player.sees("Bo: bests and recent wins")
        await player.press("escape", "escape", "p")
        await player.sees("Start at the marked cell")
        assert player.game.record.origin is Origin.LAYOUT
        assert "This is the daily board of 2026-02-28." in player.text


async def test_a_ghost_runs_beside_a_game_that_stays_ranked(database, regular):
    store(database, won(9000), days=-4)
    store(database, won(3000), "Bo", days=-9)
    store(database, won(8000), "[/]", days=-3)
    async with playing_ranked(database, SMALL) as player:
        await player.sees("[/] passed your time on 5x4/2, clear start.")
        await player.click(0)
        player.wait(3)
        await player.sees("s behind your best")
        await player.win()
        await player.sees("You passed [/]. Bo is")
        await player.press("b")
        await player.sees("You won 2 of 2")
        await player.press("home", "r")
        await player.sees("Ghost: Bo (3.000 s)")
        assert player.game.rules.may_be_ranked


async def test_the_clock_and_the_ghost_can_be_turned_off(database):
    store(database, won(9000))
    async with playing_ranked(database, SMALL, ascii_only=True) as player:
        for words in ("Menu", "Settings", "Show the clock", "Ghost to", "Ghost to", "Done"):
            await player.click_on(words)
        await player.click(0)
        player.wait(7)
        await player.pilot.pause(0.6)
        assert ("0:07" in player.text, "your best" in player.text) == (False, False)
        await player.win()
        await player.sees(f"{player.game.time_ms() / 1000:.3f}")


async def test_a_point_opens_its_game_and_two_games_play_side_by_side(database):
    for day, seed in enumerate((1, 2, 3, 1)):
        store(database, played_like_a_person(BEGINNER, seed), days=30 * day)
    async with playing(database) as player:
        await player.press("s", "1")
        await player.sees("◆ 2026-06-02")
        y, line = next((y, line) for y, line in enumerate(player.lines[6:], 6) if "•" in line[:12])
        await player.click_at(line.index("•"), y)
        await player.sees(f"won in {played_like_a_person(BEGINNER, 1).time_ms / 1000:.3f} s")
        await player.press("escape", "y")
        await player.press("V")
        await player.press("end", "V")
        await player.sees("Neither gained")
        await player.press("end")
        await player.sees("A 100% · B 100%")
        assert len(player.app.screen.query("BoardView")) == 2


async def test_the_menu_is_short_and_the_tutorial_is_offered_until_it_is_done(database):
    async with playing(database) as player:
        await player.sees("for a tutorial")
        await player.press("m")
        assert isinstance(menu := player.app.screen, MenuDialog)
        assert sum(each.option_count for each in menu.query("OptionList")) <= 15
        player.app.account.send(Answer(TUTORIAL, True, 1))
        await player.press("escape")
        await player.sees(lambda: "Open any cell" in player.text and "tutorial" not in player.text)


def test_no_two_commands_of_a_screen_share_a_key():
    for scope in Scope:
        keys = [
            key for each in COMMANDS.values() if scope in each.scope for key in each.keys.split()
        ]
        assert len(keys) == len(set(keys)), scope


async def test_a_visitor_gives_a_name_before_the_daily_is_dealt_and_is_listed_at_once(database):
    async with playing(database, account=Account.of_visitor(database, "key")) as player:
        await player.press("d")
        await player.sees("You get one ranked attempt a day")
        await player.press("escape")
        assert player.game.record.day is None
        await player.press("d")
        await player.press(*"Bo", "enter")
        await player.sees("Only your first attempt today is ranked")
        await player.press("space")
        await player.press("b")
        await player.sees("- Bo unfinished")
        await player.press("v")
        await player.sees("Only a ranked win can be opened from here.")


@pytest.mark.parametrize("keys", ["", "bP", "bv"], ids=["ghost", "card", "review"])
async def test_an_open_screen_follows_a_rename_and_a_hiding(database, keys, monkeypatch):
    monkeypatch.setattr("minesweeper_textual.play.account._CLUB_CHECK_SECONDS", 0)
    monkeypatch.setattr("minesweeper_textual.ui.records.table._REFRESH_SECONDS", 0.2)
    (account := Account.at_terminal(database, "Ada")).prefer(
        ghost=str(store(database, won(), "Rude").game_id)
    )
    async with playing(database, account=account, size=SMALL.size, terminal=(120, 30)) as player:
        for key in keys:
            await player.press(key)
        await player.sees("Rude")
        database.write(players.rename_as_host, "Rude", "Crude")
        await player.sees(lambda: "Crude" in player.text and "Rude" not in player.text)
        database.write(players.set_hidden, "Crude", is_hidden=True)
        await player.sees(lambda: "rude" not in player.text and "3.0" not in player.text)


@pytest.mark.parametrize(
    ("values", "labels"),
    [([140.13], (126, 145)), ([100, 100], (90, 100)), ([0], (0, 1)), ([9e4, 123456], (8e4, 13e4))],
)
def test_an_axis_has_whole_labels_around_its_values(values, labels):
    axes = _Axes.around(list(enumerate(values)), 60, 15)
    texts = list(axes.levels.values())
    levels = [float(each.replace("k", "e3")) for each in texts]
    assert max(map(len, texts)) <= 5
    assert levels == sorted(set(levels))
    assert 0.95 * labels[0] <= levels[0] <= min(values) <= max(values) <= levels[-1] <= labels[1]
