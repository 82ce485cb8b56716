"""Races and cups, as a player meets them."""

import asyncio
import re
from datetime import timedelta

import pytest

from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.races import Phase
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.game import top_times
from minesweeper_textual.ui.race import screen as race
from minesweeper_textual.ui.settings.link_device import LinkDeviceDialog
from tests.support.commands import minesweeper
from tests.support.games import EXPERT, SMALL, store, won
from tests.support.pilot import RIGHT, playing
from tests.support.races import host_of, let_pass, open_round, race_with, run, safe_cells, take_run
from tests.support.sessions import locked

pytestmark = pytest.mark.slow

DAY = 86_400_000


@pytest.fixture(autouse=True)
def quick_rounds(monkeypatch):
    for name, value in {
        "storage.rounds.COUNTDOWN_MS": 200,
        "ui.race.round.COUNTDOWN_MS": 100,
        "ui.race.round._LAST_LOOK_SECONDS": 60,
        "ui.race.screen._LOOK_SECONDS": 0.1,
        "ui.race.news._WAIT_SECONDS": 0.05,
        "play.account._CLUB_CHECK_SECONDS": 0,
        "play.writer.HEARTBEAT_SECONDS": 0.1,
    }.items():
        monkeypatch.setattr(f"minesweeper_textual.{name}", value)


async def choose(player, *labels):
    for words in ("Menu", "Race", *labels):
        await player.click_on(words)


async def join(player, code):
    await choose(player, "Join by code")
    await player.press(*code.lower(), "enter")


async def clear_the_board(player):
    for cell in safe_cells(player.app.screen.session.game.record):
        await player.click(cell)
    await player.sees("You cleared the board")
    await player.press("escape")


async def test_a_race_from_the_menu(database):
    async with playing(database) as player:
        await choose(player, "New race", "-1", "-1")
        await player.click_on("Make it", times=2)
        await player.sees("1 player in the lobby")
        assert "1 round · 5 min" in player.text
        await player.sees("You get 1 point a round")
        assert "Copy link" not in player.text  # There is no server, and so only a code.
        await player.press("n", "n")
        await player.sees("Place 1 of 1")
        await clear_the_board(player)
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


async def test_a_player_who_is_shown_again_gets_into_the_lobby(database):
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
        await clear_the_board(player)
        await player.sees(note)
    assert note in minesweeper("race", "results", code).out


async def test_a_cup_from_the_menu_to_its_review(database):
    async with playing(database) as player:
        await choose(player, "New cup", "Make it")
        await player.sees("You have 3 boards left.")
        assert "closes in 7 days" in player.text
        await player.press("n", "n")
        await player.sees("Board 1 of 3")
        await clear_the_board(player)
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


async def test_the_club_screen_counts_down_a_cups_time(database, monkeypatch):
    monkeypatch.setattr("minesweeper_textual.ui.club.screen._REFRESH_SECONDS", 0.1)
    race_with(database, days=3)
    async with playing(database, trail=["/clubhouse"]) as player:
        await player.sees("3 days left")
        tomorrow = clock.utc_now() + timedelta(1)
        monkeypatch.setattr(clock, "utc_now", lambda: tomorrow)
        await player.sees("2 days left")


async def test_a_race_may_end_while_its_round_is_being_opened(database, monkeypatch):
    async def end_and_open(screen, round_screen):
        host_of(database).finish(code)
        screen._follow(host_of(database).state(code))
        await open_it(screen, round_screen)

    open_it, code = race.RaceScreen._open_round, race_with(database, "Ada")
    monkeypatch.setattr(race.RaceScreen, "_open_round", end_and_open)
    monkeypatch.setattr("minesweeper_textual.ui.race.round._LAST_LOOK_SECONDS", 0.1)
    async with playing(database, trail=[f"/race/{code}"]) as player:
        await player.sees("in the lobby")
        open_round(database, code)
        await player.sees(lambda: host_of(database).state(code).phase is Phase.FINISHED)
        await player.sees(lambda: player.app.top.route == routes.Race(code))


async def test_a_cups_board_won_while_the_database_is_locked_is_not_offered_again(
    database, database_file
):
    code = race_with(database, "Ada", days=1)
    async with playing(database, trail=[f"/race/{code}"]) as player:
        await player.click_on("Play board 1")
        await player.sees("Board 1 of 3")
        with locked(database_file):
            await clear_the_board(player)
            await player.sees("Not recorded")
            await player.press("n")
            assert (player.app.top.route, "Continue" in player.text) == (routes.Race(code), False)
        await player.sees("You have 2 boards left.")
