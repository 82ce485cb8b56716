"""The top bar, the modes, the size of cells, and a board that never moves."""

from collections import defaultdict

import pytest
from textual import events

from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.ui.input.commands import COMMANDS
from tests.support.games import BEGINNER, EXPERT
from tests.support.pilot import playing

ONE_MEANING = [
    {"open", "open_day", "explain", "join", "play", "practise"},
    {"watch", "watch_game"},
    {"overall", "all_levels"},
    {"left", "step_back", "previous_board"},
    {"right", "step_forward", "next_board"},
    {"top_edge", "previous_month", "previous_step", "previous_win", "previous_mark"},
    {"bottom_edge", "next_month", "next_step", "next_win", "next_mark"},
    {"left_edge", "to_start"},
    {"right_edge", "to_end"},
    {"next_number", "next_mark", "next_tab", "next_lesson", "next_win", "next_page"},
    {"previous_number", "previous_mark", "previous_tab", "previous_win", "previous_page"},
    {"new_game", "new_position", "new_race", "next_puzzle", "sprint", "start_round"},
    {"retry", "try_again", "same_puzzles", "chase"},
    {"pause", "play", "play_day", "play_board", "sit_out"},
    {"speed", "progress"},
    {"day_times", "best_sprints"},
    {"drill_pauses", "drill"},
    {"copy_result", "copy_standings", "copy_news"},
    {"share", "copy", "invite"},
    {"measure", "sort", "order"},
    {"delete", "remove_player"},
    {"menu", "back"},
]


def test_a_key_means_one_thing_on_every_screen():
    users = defaultdict(set)
    for command in COMMANDS.values():
        for key in command.keys.split():
            users[key].add(command.id)
    shared = {key: ids for key, ids in users.items() if len(ids) > 1}
    assert {key for key, ids in shared.items() if not any(map(ids.issubset, ONE_MEANING))} == set()


async def test_the_top_bar_leads_from_any_part_to_any_other(database):
    async with playing(database) as player:
        for label, path in [
            ("Puzzles", "/puzzles"),
            ("Learn", "/learn"),
            ("Records", "/records/best"),
            ("Daily", "/records/daily"),
        ]:
            await player.click_on(label)
            assert [each.split("?")[0] for each in player.app.navigator.addresses] == ["/", path]
        await player.click_on("Play")
        assert player.app.navigator.addresses == ["/"]


async def test_a_mode_is_one_click_and_says_what_it_is(database):
    async with playing(database) as player:
        await player.click_on("No-guess")
        await player.sees("No-guess: The first click clears an area, and logic alone wins.")
        await player.click_on("No-guess")
        await player.sees("After that you may have to guess.")
        await player.click_on("Choose")
        assert player.game.record.mode is Mode.CLASSIC


async def test_the_size_of_cells_is_chosen_by_key_and_kept(database):
    async with playing(database, terminal=(120, 40)) as player:
        largest = player.view.viewport.tile
        await player.press("<", "<")
        chosen = player.view.viewport.tile
        await player.press("3")
        assert player.view.viewport.tile == chosen < largest
    async with playing(database, terminal=(200, 60), size=BEGINNER) as player:
        assert player.view.viewport.tile == chosen
        await player.press(">")
        assert player.view.viewport.tile > chosen


@pytest.mark.parametrize(
    ("size", "terminal", "is_touch"),
    [
        (EXPERT, (80, 24), False),
        (BEGINNER, (80, 24), False),
        (EXPERT, (120, 36), False),
        (BEGINNER, (43, 46), True),
    ],
)
async def test_no_hint_pause_or_loss_moves_the_board(database, size, terminal, is_touch):
    async with playing(database, size=size, seed=4, terminal=terminal, is_touch=is_touch) as player:
        places = {player.view.region}
        await player.click(size.area // 2)
        for key in "iiiopp":
            await player.press(key)
            places.add(player.view.region)
        player.app.screen.say("A very long message. " * 20)
        await player.settle()
        places.add(player.view.region)
        player.app.screen.panel.play(Action.OPEN, min(player.game.board.layout.mines))
        await player.sees("You lost")
        assert (places | {player.view.region}, player.view.viewport.is_whole) == (
            {player.view.region},
            True,
        )


async def test_a_pinch_that_changes_nothing_stores_nothing(database):
    async with playing(database, terminal=(50, 46), is_touch=True) as player:
        for kind, zoom in [(events.MouseScrollDown, 2), (events.MouseScrollUp, 3)]:
            player.post(kind(None, 20, 20, 0, 0, 0, False, True, True, 20, 20))
            await player.settle()
            assert player.app.account.preferences.zoom == zoom
