"""People click twice, press the wrong button, and type before a dialog is ready."""

import pytest
from rich.style import Style
from textual import events
from textual.command import CommandList

from minesweeper_textual.engine import BoardSize, Status
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import FLAG
from minesweeper_textual.play.account import Account
from minesweeper_textual.ui.input.keymap import Keymap
from tests.support.commands import json_from, minesweeper
from tests.support.games import SMALL
from tests.support.pilot import MIDDLE, RIGHT, playing, playing_ranked

pytestmark = pytest.mark.slow


def actions(player):
    return "".join(move.action for move in player.game.board.moves)


async def test_a_double_click_on_the_paused_board_only_continues(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        await player.press("p")
        await player.click_at(*player.point_of_cell(16), times=3)
        assert (player.game.is_running, actions(player)) == (True, "op")
        await player.click_at(*player.point_of_cell(15), times=2)
        assert actions(player) == "opo"


@pytest.mark.parametrize(("key", "button"), [("i", "No (n)"), ("4", "Cancel"), ("m", "Back to")])
async def test_a_double_click_on_a_dialogs_button_stops_there(database, key, button):
    async with playing(database, size=BoardSize(30, 16, 99)) as player:
        await player.press("space", key)
        await player.click_on(button, times=2)
        assert (len(player.app.screen_stack), actions(player)) == (1, "op")


@pytest.mark.parametrize("keys", [["n", "n"], ["enter", "enter"], ["space", "space"]])
async def test_a_key_that_answers_a_dialog_twice_plays_no_move(database, keys):
    async with playing_ranked(database, SMALL) as player:
        await player.press("g", "0", "space", "G", "l", "i", *keys)
        assert (len(player.app.screen_stack), actions(player)) == (1, "op")


@pytest.mark.parametrize("keys", [("i", "space"), ("o", "enter"), ("Y", "space"), ("Y", "Y")])
async def test_a_stray_key_and_the_next_do_not_make_a_ranked_game_practice(database, keys):
    async with playing_ranked(database, SMALL) as player:
        for key in ("space", *keys):
            await player.press(key)
        assert player.game.rules.may_be_ranked
        assert not player.session.preferences.analysed_games


async def test_a_later_n_after_no_asks_before_giving_up(database):
    async with playing_ranked(database, SMALL) as player:
        await player.press("space", "i", "n")
        player.wait(3)
        await player.press("n")
        await player.sees("Give up this game?")


@pytest.mark.parametrize("button", [RIGHT, MIDDLE])
async def test_only_the_left_button_works_the_face(database, button):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        await player.click_on(":)", button)
        assert player.game.is_running


@pytest.mark.parametrize("control", ["n", "r", "f2", ":)"])
async def test_giving_up_after_20_seconds_takes_a_second_press(database, control):
    async with playing_ranked(database, SMALL) as player:
        press = player.click_on if control == ":)" else player.press
        await player.click(0)
        player.wait(21)
        for between in ("l", "f"):
            await press(control)
            await player.sees("Give up this game?")
            await player.press(between)
            assert "Give up" not in player.text
        await press(control)
        assert player.game.is_running
        await press(control)
        assert player.game.board.status is Status.READY


async def test_a_double_click_on_the_face_is_one_press(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        player.wait(21)
        player.post_mouse(events.MouseMove, *player.find(":)"))
        for kind in (events.MouseDown, events.MouseUp) * 2:
            player.post_mouse(kind, *player.find(":)"), 1)
        await player.sees("Give up this game?")
        await player.settle()
        assert player.game.is_running


@pytest.mark.parametrize(("seconds", "asks"), [(15, True), (21, False)])
async def test_a_short_game_or_a_speed_players_is_given_up_at_once(database, seconds, asks):
    async with playing_ranked(database, SMALL) as player:
        player.session.account.prefer(confirm_giving_up=asks)
        await player.click(0)
        player.wait(seconds)
        await player.press("n")
        assert player.game.board.status is Status.READY


async def test_typing_ahead_reaches_each_field_of_a_first_dialog(database):
    async with playing(database) as player:
        player.app.post_message(events.AppBlur())
        await player.press(*"420", "tab", *"19", "backspace", "0", "tab", *"30", "enter", "f")
        assert (player.game.board.size, actions(player)) == (BoardSize(20, 10, 30), "f")


async def test_the_name_prompt_outlasts_stray_clicks_and_a_nameless_winner_is_told(database):
    async with playing_ranked(
        database, SMALL, account=Account.of_visitor(database, "key")
    ) as player:
        player.app.post_message(events.AppBlur())  # as a browser's connection begins
        await player.win()
        for kind in (events.MouseDown, events.MouseUp):  # a click that was already on its way
            player.post_mouse(kind, *player.find("Cancel"), 1)
        await player.click_at(1, 1)
        await player.press(*"quit")
        await player.sees("Your name for the leaderboard")
        assert player.app.focused.value == "quit"
        await player.press("escape")
        await player.sees("listed as Anonymous. Press c to name it")
        await player.press("c", *"Monique", "enter")
        await player.sees(
            lambda: len(player.app.screen_stack) == 1 and "Anonymous" not in player.text
        )
    assert [game["player"] for game in json_from("scores")] == ["Monique"]


@pytest.mark.parametrize("opener", ["m", "?", "i", "4"])
@pytest.mark.parametrize("key", ["q", "enter"])
async def test_no_key_bound_to_quit_quits_from_a_dialog(database, opener, key):
    async with playing_ranked(database, SMALL) as player:
        player.app.use_keymap(Keymap({}).with_key("quit", key))
        await player.press("space", opener, "tab", "tab", "tab", key)
        assert player.app.return_code is None


async def test_remapping_takes_no_bare_modifier_and_stops_waiting_after_a_reset(database):
    async with playing(database) as player:
        for words in ("Menu", "Settings", "Change keys", "Flag  "):
            await player.click_on(words)
        await player.press("left_shift")
        await player.sees("Press the key for Flag")
        await player.click_on("Reset all")
        await player.press("x")
        assert player.app.keymap.remapped == {}
    assert Keymap({"flag": ["left_shift"]}).keys("flag") == ["f"]


async def test_a_click_on_a_command_that_has_just_been_searched_away(database):
    async with playing(database) as player:
        await player.press("ctrl+p")
        await player.sees("Flag mode")
        commands, stale = player.app.screen.query_one(CommandList), Style(meta={"option": 999})
        commands.post_message(
            events.Click(commands, 0, 0, 0, 0, 1, False, False, False, style=stale)
        )
        await player.settle()
        await player.click_on("Expert")
        await player.sees(" 99 ")


async def test_a_double_click_does_not_chord_the_number_that_it_uncovers(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        await player.click(18, RIGHT)
        await player.click_at(*player.point_of_cell(17), times=3)
        assert (actions(player), player.game.is_running) == ("ofo", True)
        await player.click(17)
        assert actions(player) == "ofoc"


async def test_enter_in_the_name_dialog_does_not_undo_a_rename(database):
    async with playing(database, name="Rude") as player:
        player.app.account.register()
        await player.press("c")
        minesweeper("players", "rename", "Rude", "Rudy")
        await player.press("enter")
        await player.sees(lambda: player.app.account.name == "Rudy")
    assert [each["player"] for each in json_from("players")] == ["Rudy"]


async def test_the_flag_switch_comes_back_with_its_game_and_with_no_other(database):
    async with playing_ranked(database, SMALL, is_touch=True) as player:
        await player.click(0)
        await player.press("F")
    async with playing(database, is_touch=True) as player:
        await player.press("p")
        await player.click(16)
        assert (player.game.board.cells[16], player.game.is_running) == (FLAG, True)
        await player.press("n")
    async with playing(database, is_touch=True) as player:
        assert not player.app.screen.panel.pointer.flag_mode


async def test_a_slow_tap_chords_a_number_and_presses_a_button(database):
    async with playing_ranked(database, SMALL, is_touch=True) as player:
        await player.click(0)
        await player.click(16, RIGHT)
        await player.click(10, RIGHT)
        assert player.game.board.cells[15] == 1
        await player.click_on("Menu", RIGHT)
        await player.click_on("Back to the game", RIGHT)
        await player.sees(lambda: not player.app.screen.is_modal)


async def test_at_a_hints_end_the_key_opens_the_cell_that_it_names(database):
    async with playing(database, layout=SMALL) as player:
        await player.click(0)
        await player.mouse(events.MouseMove, 16)
        await player.press("i")
        while not (steps := player.app.screen.panel.walkthrough).is_at_end:
            await player.press("i")
        await player.press("space")
        assert player.game.board.moves[-1][:2] == (Action.OPEN, steps.explanation.cell)


async def test_changing_keys_survives_a_double_enter_and_asks_before_a_reset(database):
    async with playing(database) as player:
        for words in ("Menu", "Settings", "Change keys"):
            await player.click_on(words)
        await player.press("down", "enter")
        for _ in range(2):
            player.wait()
            await player.press("enter")
        await player.press(";")
        assert player.app.keymap.remapped == {"flag": [";"]}
        await player.press("tab", "tab", "enter")
        await player.sees("Put every key back")
        player.wait()
        await player.press("enter")
        assert player.app.keymap.remapped == {"flag": [";"]}
