import pytest
from textual import events

from minesweeper_textual.engine import BoardSize, Layout, Status
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.ranking import Rules
from minesweeper_textual.solver import generator
from minesweeper_textual.storage import players
from minesweeper_textual.ui.input.commands import COMMANDS
from minesweeper_textual.ui.input.keymap import Keymap
from tests.support.games import EXPERT, SMALL, record_of, store, won
from tests.support.pilot import LEFT, MIDDLE, RIGHT, playing, playing_ranked


async def test_a_keyboard_win_shows_its_rank_and_the_leaderboard_opens_on_it(database):
    store(database, won(0), "Ada")
    async with playing_ranked(database, SMALL) as player:
        await player.press("g", "0", "space")
        player.wait()
        await player.press("G", "enter", "l", "f", "l", "space", "$", "space")
        await player.sees("behind your best")
        assert "Rank 2 of all wins." in player.prose
        await player.press("b")
        await player.sees("You won 2 of 2 · streak 2")
        assert player.app.screen.table.selected.id == player.game.standing.game_id


@pytest.mark.parametrize("chord", ["left", "middle", "both", "key"])
async def test_every_way_to_chord(database, chord):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        await player.click(16, RIGHT)
        buttons = {"left": [LEFT], "middle": [MIDDLE], "both": [RIGHT, LEFT], "key": []}[chord]
        for button in buttons:
            await player.mouse(events.MouseDown, 11, button)
        assert player.view.pressed == ({15, 17} if buttons else set())
        for button in buttons:
            await player.mouse(events.MouseUp, 11, button)
        if not buttons:
            await player.mouse(events.MouseMove, 11)
            await player.press("space")
        assert str(player.game.board.position).endswith("1F2##")
        assert [move.action for move in player.game.board.moves] == ["o", "f", "c"]


async def test_a_move_is_timed_when_its_input_arrived_however_late_it_is_handled(database):
    async with playing_ranked(database, SMALL) as player:
        point = player.point_of_cell
        for cell in (0, 15):
            player.post_mouse(events.MouseDown, *point(cell), LEFT)
            player.post_mouse(events.MouseUp, *point(cell), LEFT)
            player.wait(2)
        for key in ("l", "l", "space"):
            player.post_key(key)
        player.wait(60)
        await player.settle()
        assert [round(move.time_ms, -3) for move in player.game.board.moves] == [0, 2000, 4000]


def test_input_is_stamped_by_the_games_own_clock():
    assert clock.now() <= events.Key("a", "a").time <= clock.now()


async def test_a_deleted_win_loses_its_rank_on_the_game_screen(database):
    async with playing_ranked(database, SMALL) as player:
        await player.win()
        await player.sees("Rank 1")
        await player.press("b")
        await player.sees("You won 1 of 1")
        await player.press("x", "y")
        await player.sees("No ranked wins")
        await player.press("escape")
        await player.sees("This win has been deleted")


@pytest.mark.parametrize(
    ("layout", "script", "is_marked"),
    [
        (SMALL, "o0 f15 f17 f19 o16", True),  # every safe cell has a flag on it
        (Layout.parse(".**..\n.....\n....*"), "o0 o5 f6 c5", False),  # the chord opened them all
        (Layout.parse("*" + "." * 97 + "*."), "o50 o0", True),  # it is scrolled out of sight
    ],
)
async def test_a_safe_cell_is_said_to_be_marked_only_if_it_is(database, layout, script, is_marked):
    async with playing(database, layout=layout) as player:
        for move in record_of(layout, script).moves:
            player.session.play(move.action, move.cell)
        await player.sees(lambda: "Mistake" in player.text or "could have proved" in player.prose)
        assert ("✓" in player.text, bool(player.view.marks)) == (is_marked, is_marked)


async def test_a_game_that_another_window_takes_is_covered_and_can_be_taken_back(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        player.session.flush(5)
        other = Session(Account.at_terminal(database, "Ada"), GameRequest())
        other.account.writer.start()
        await player.sees("This game was opened in another window")
        x, y, width, height = player.view.region
        covered = "".join(line[x : x + width] for line in player.lines[y : y + height])
        assert covered.strip() == "In another window"
        other.flush(5)
        other.play(Action.OPEN, 15)
        other.close(5)
        await player.click(16)
        await player.sees(lambda: player.game.is_running)
        assert player.game.board.cells[15] == 1


@pytest.mark.parametrize("key", ["f", "а", "ｆ"])
async def test_keys_work_on_other_layouts_or_a_line_says_why_not(database, key):
    async with playing(database) as player:
        await player.press(key)
        assert player.game.board.mines_left == 9
        for typed, words in [
            ("F", "check Caps Lock"),
            ("φ", "switch your keyboard"),
            ("B", "No ranked wins"),
        ]:
            await player.press(typed)
            await player.sees(words)


async def test_flagging_without_a_right_button(database):
    async with playing_ranked(database, SMALL, ascii_only=True) as player:
        await player.click(0)
        await player.click(15, ctrl=True)
        await player.mouse(events.MouseMove, 16)
        await player.press("f")
        await player.click_on("Click: opens")
        await player.click(17)
        await player.press("$", "f")
        assert str(player.game.board.position).endswith("FFF#F")
        await player.sees("F* -2")


async def test_left_opens_where_it_is_released(database):
    async with playing_ranked(database, SMALL) as player:
        await player.mouse(events.MouseDown, 16, LEFT)
        player.post_mouse(events.MouseUp, 0, 0, LEFT)
        await player.mouse(events.MouseDown, 16, LEFT)
        assert player.game.board.status is Status.READY
        await player.mouse(events.MouseUp, 0, LEFT)
        assert player.game.board.status is Status.PLAYING


async def test_jumps(database):
    async with playing(database, size=EXPERT) as player:
        for keys, place in [
            ("g0kh", (0, 0)),
            ("JLL", (5, 10)),
            ("G$jl", (15, 29)),
            ("KH", (10, 24)),
        ]:
            await player.press(*keys)
            assert divmod(player.view.cursor, 30) == place
    async with playing_ranked(database, SMALL) as player:
        await player.press("g", "0", "space", "tab", "tab")
        assert player.view.cursor == 11
        await player.press("shift+tab", "shift+tab")
        assert player.view.cursor == 14


@pytest.mark.parametrize("terminal", [(80, 24), (160, 50), (41, 15), (20, 8)])
async def test_clicks_land_on_the_cell_that_is_drawn_after_resizing_and_scrolling(
    database, terminal
):
    async with playing(database, size=EXPERT) as player:
        await player.pilot.resize_terminal(*terminal)
        await player.press("G", "$", "f")
        x, y = max((line.rfind("⚑"), y) for y, line in enumerate(player.lines))
        player.post_mouse(events.MouseDown, x, y, RIGHT)
        await player.sees(lambda: len(player.game.board.moves) == 2)
        assert [move.cell for move in player.game.board.moves] == [479, 479]


async def test_a_large_board_scrolls_by_mouse_alone(database):
    async with playing(database, size=BoardSize(100, 100, 2000)) as player:
        viewport = player.view.viewport
        left, top = viewport.left, viewport.top
        await player.click_on("▶")
        player.post_mouse(events.MouseScrollDown, 40, 10)
        await player.sees(f"▲ {top + 3} more")
        assert viewport.left > left


async def test_pause_hides_the_board_and_a_click_only_continues(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        await player.press("p")
        assert "Paused" in player.text
        assert not any("1" in line for line in player.lines[player.view.region.y :][:12])
        await player.click(16)
        assert player.game.is_running
        await player.press("m")
        assert player.game.is_paused
        await player.press("escape")
        assert player.game.is_running


async def test_a_loss_shows_the_mines_the_wrong_flag_and_the_verdict(database):
    async with playing_ranked(database, SMALL, ascii_only=True) as player:
        player.find_board()
        await player.click(0)
        await player.click(15, RIGHT)
        await player.click(10)
        await player.sees("A chord on a wrong flag")
        assert player.grid.split()[-1] == "X*o*#"
        await player.click_on("Again")
        assert player.game.board.status is Status.READY


async def test_a_custom_size_is_checked_as_it_is_typed_and_works_by_mouse(database):
    async with playing(database) as player:
        await player.press("4", "3", "0", "0")
        await player.sees("The width must be from 1 to 255, not 300.")
        await player.press("enter", "backspace", "backspace", "down", "3", "down", "8")
        await player.sees("too dense for an opening")
        await player.click_on("+10")
        await player.click_on("Play")
        assert player.game.board.size == BoardSize(13, 3, 8)


async def test_settings_and_keys_persist(database):
    async with playing(database) as player:
        for words in ("Menu", "Theme", "light", "OK", "Menu", "Settings", "Question", "Done"):
            await player.click_on(words)
        for words in ("Menu", "Settings", "Change keys", "Flag  "):
            await player.click_on(words)
        await player.press("n")
        await player.sees("n is now “Flag”. “New game” still has F2.")
        await player.press("escape", "3")
    async with playing(database) as player:
        assert (player.app.theme, player.game.board.size) == ("minesweeper-light", EXPERT)
        for shown in (FLAG, QUESTION, COVERED):
            await player.press("n", "f")
            assert player.game.board.cells[player.view.cursor] == shown
        await player.press("?")
        assert "Open every cell that is not a mine" in player.prose
        await player.click_on("Keys")
        await player.sees("Flag n")


@pytest.mark.parametrize("key", ["x", ",", "$", "é", "ctrl+p", "ctrl+z", "tab", "f5", "enter"])
async def test_keys_stored_by_the_first_release_work_on_and_off_the_board(database, key):
    store(database, won())
    account = Account.at_terminal(database, "Ada")
    account.write(players.update_preferences, {"keys": {"help": [key], "hint": [], "gone": ["y"]}})
    async with playing(database) as player:
        await player.press("space", "i", "?", key)
        await player.sees("Open every cell")
        await player.press("escape", "y")
        await player.sees("Efficiency")
        player.wait()
        await player.press(key)
        await player.sees("Every game that you have ended")
        assert len(player.app.screen_stack) == 3


async def test_the_palette_offers_the_screens_own_commands_and_pauses_the_game(database):
    async with playing_ranked(database, SMALL) as player:
        await player.press("g", "0", "space", "ctrl+p")
        await player.sees("Same board again")
        assert player.game.is_paused
        await player.press(*"screenshot")
        await player.sees("No command matches")
        await player.press("ctrl+u", *"hint")
        await player.sees(lambda: "No command" not in player.text)
        await player.press("enter")
        await player.sees("A hint makes this game practice")


async def test_commands_that_the_rules_forbid_do_nothing(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        player.game.rules = Rules(may_pause=False, may_take_help=False)
        await player.press("p", "i", "o", "w", "u", "?")
        assert (player.game.is_running, len(player.app.screen_stack)) == (True, 2)


def test_no_default_key_has_two_meanings_on_one_screen():
    keymap = Keymap({})
    for command in COMMANDS:
        assert [
            rival for key in keymap.keys(command) for rival in keymap.rivals(command, key)
        ] == []


async def test_a_no_guess_board_that_cannot_be_made_is_not_replaced(database, monkeypatch):
    monkeypatch.setattr(generator, "GIVE_UP_SECONDS", 0.5)
    async with playing(database, size=BoardSize(8, 2, 1), mode=Mode.NO_GUESS) as player:
        await player.press("0", "space", "l")
        assert player.view.cursor % 8 == 1
        await player.sees("Use fewer mines")
        assert (player.game.board.layout, player.game.time_ms()) == (None, 0)


async def test_practice_and_an_unusable_database_are_plain_to_see(database, database_file):
    database_file.write_text("not a database" * 100)
    async with playing(database, layout=Layout.parse("*.\n..")) as player:
        await player.sees("Not recorded. The database")
        await player.win()
        await player.sees("You won")
        await player.press("b")
        await player.sees("damaged")


async def test_the_daily_board_starts_at_its_mark(database):
    async with playing(database) as player:
        await player.press("d")
        start = player.game.record.start
        await player.click((start + 1) % 256)
        await player.sees("starts at the marked cell")
        await player.click(start)
        await player.press("n")
        await player.sees("only ranked attempt")
        await player.press("space")
        await player.sees(lambda: player.game.is_running and player.game.record.day)


async def test_a_small_terminal_makes_room_for_a_whole_hint(database):
    async with playing(database, size=EXPERT, seed=5, terminal=(40, 14)) as player:
        await player.press("space", "i", "i")
        await player.sees("Look at the marked")
        await player.press(*"....")
        await player.sees(lambda: "is safe." in player.prose and "✓" in player.text)


async def test_a_cursor_move_draws_no_widget_beside_the_board(database):
    async with playing_ranked(database, SMALL) as player:
        await player.press("g", "0")
        drawn, key_bar = [], player.app.screen.key_bar
        draw = key_bar.render_lines
        key_bar.render_lines = lambda crop: drawn.append(crop) or draw(crop)
        await player.press("l", "l", "j")
        await player.pilot.pause(0.05)
        assert (player.view.cursor, drawn) == (7, [])
