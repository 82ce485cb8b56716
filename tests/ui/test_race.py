import re

import pytest

from minesweeper_textual.play.account import Account
from minesweeper_textual.storage import rounds
from minesweeper_textual.ui.game import top_times
from minesweeper_textual.ui.race import screen as race
from minesweeper_textual.ui.settings.link_device import LinkDeviceDialog
from tests.support.commands import minesweeper
from tests.support.games import EXPERT, SMALL, store, won
from tests.support.pilot import RIGHT, playing
from tests.support.races import host_of, open_round, race_with, run, safe_cells

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def quick_rounds(monkeypatch):
    monkeypatch.setattr(rounds, "COUNTDOWN_MS", 200)
    monkeypatch.setattr(race, "_LOOK_SECONDS", 0.1)
    monkeypatch.setattr("minesweeper_textual.ui.race.round._LAST_LOOK_SECONDS", 60)


async def join(player, code):
    for words in ("Menu", "Race", "Join by code"):
        await player.click_on(words)
    await player.press(*code.lower(), "enter")


async def test_a_race_from_the_menu(database):
    async with playing(database) as player:
        for words in ("Menu", "Race", "New race", "-1", "-1"):
            await player.click_on(words)
        await player.click_on("Make it", times=2)
        await player.sees("1 player in the lobby")
        assert "1 round · 5 min" in player.text
        await player.press("n", "n")
        await player.sees("Place 1 of 1")
        for cell in safe_cells(player.app.screen.session.game.record):
            await player.click(cell)
        await player.sees("You cleared the board")
        await player.press("escape")
        await player.sees("First place: Ada.")
        await player.press("v")
        await player.sees("3BV/s")
        await player.press("escape", "escape", "y")
        await player.sees(lambda: re.search("won .* race", player.text))


async def test_a_round_gives_no_help_and_shows_no_mines(database):
    code = race_with(database, "Bo", size=EXPERT)
    async with playing(database, ascii_only=True) as player:
        await join(player, code)
        await player.sees("2 players in the lobby")
        await player.press("n", "x", "E", "?")  # only the maker has those
        open_round(database, code)
        await player.sees("Place 1 of 2")
        game = player.app.screen.session.game
        await player.press("p")
        await player.sees("A race has no pause")
        await player.press(*"iourwnqv?")
        await player.sees("your clock is running")
        player.wait(20)
        await player.press("escape")
        assert (game.is_running, len(game.board.moves), game.time_ms() > 20_000) == (True, 1, True)
        run(database, code, "Bo", 40)
        await player.sees("Place 2 of 2")
        await player.click(safe_cells(game.record)[0], RIGHT)
        await player.click(min(game.board.layout.mines))
        await player.sees("You hit a mine.")
        board = "".join(player.lines[slice(*player.view.region.line_span)])
        assert (board.count("*") + board.count("X"), board.count("F")) == (1, 1), player.text
        await player.press("escape")
        await player.sees("The round ends when everyone has finished.")
        assert "Review" not in player.text


async def test_a_latecomer_waits_and_a_move_past_the_limit_does_not_count(database):
    code = race_with(database, "Bo", size=EXPERT, minutes=1)
    open_round(database, code)
    async with playing(database) as player:
        await join(player, code)
        await player.sees("You are in the next one.")
        run(database, code, "Bo")
        open_round(database, code)
        await player.sees("Place 1 of 2")
        game = player.app.screen.session.game
        player.wait(61)
        await player.click(safe_cells(game.record)[0])
        await player.sees("Your round is over.")
        assert game.statistics.clicks == 1


async def test_a_visitor_gives_a_name_or_leaves_and_can_be_removed(database):
    code = race_with(database)
    async with playing(database, account=Account.of_visitor(database, "key")) as player:
        await join(player, code)
        await player.sees("Your name for Race")
        await player.press("escape")
        await player.sees("Open any cell")
        await join(player, code)
        await player.sees("Your name for Race")
        await player.press(*"[/]", "enter")
        await player.sees("● [/]")
        host_of(database).remove(code, player.app.account.id)
        await player.sees("You have been removed")


async def test_a_hidden_player_leaves_the_times_beside_the_board(database, monkeypatch):
    monkeypatch.setattr(top_times, "_REFRESH_SECONDS", 0.5)
    store(database, won(), "Rude")
    async with playing(database, size=SMALL.size) as player:
        await player.sees("Rude")
        minesweeper("players", "hide", "Rude")
        await player.sees("No times yet")


async def test_a_player_who_is_hidden_and_shown_goes_on_with_the_round(database):
    code = race_with(database, "Bo", size=EXPERT)
    async with playing(database) as player:
        await join(player, code)
        await player.sees("2 players in the lobby")
        await player.press("escape")
        await player.sees("Leave the race?")
        open_round(database, code)
        await player.sees("Place 1 of 2")
        minesweeper("players", "hide", "Ada")
        await player.sees("You have been removed")
        minesweeper("players", "show", "Ada")
        await player.sees("Place 1 of 2")


async def test_a_link_code_that_has_run_out_says_so(database):
    async with playing(database, account=Account.of_visitor(database, "key")) as player:
        await player.app.push_screen(LinkDeviceDialog())
        await player.sees(lambda: re.search("[A-Z]{4} [A-Z]{4}", player.text))
        player.wait(5 * 60)
        await player.sees("The code is out of date")


async def test_on_a_phone_a_tie_leaves_room_for_names(database):
    code = race_with(database, "Roberta", "Bo")
    open_round(database, code)
    for name in ("Roberta", "Bo"):
        run(database, code, name, 0, then_mine=True)
    async with playing(database, terminal=(39, 42), is_touch=True) as player:
        await player.app.push_screen(race.RaceScreen(code))
        await player.sees(lambda: re.search("Roberta .*total 300.000", player.text))


async def test_a_player_who_is_shown_again_gets_into_the_lobby(database, monkeypatch):
    monkeypatch.setattr("minesweeper_textual.play.account._CLUB_CHECK_SECONDS", 0)
    code = race_with(database, "Bo")
    store(database, won())
    minesweeper("players", "hide", "Ada")
    async with playing(database) as player:
        await join(player, code)
        await player.sees("The host has hidden your name")
        minesweeper("players", "show", "Ada")
        await player.sees("2 players in the lobby")


async def test_standings_say_when_a_total_holds_a_rounds_limit(database):
    code, note = race_with(database, "Bo", rounds=2, minutes=1), "counts as its limit, 60 s."
    open_round(database, code)
    run(database, code, "Bo")
    assert note not in minesweeper("race", "results", code).out
    async with playing(database) as player:
        await join(player, code)
        await player.sees("After round 1")
        host_of(database).start_round(code)
        await player.sees("Place 1 of 2")
        run(database, code, "Bo")
        for cell in safe_cells(player.app.screen.session.game.record):
            await player.click(cell)
        await player.sees("You cleared the board")
        await player.press("escape")
        await player.sees(note)
    assert note in minesweeper("race", "results", code).out
