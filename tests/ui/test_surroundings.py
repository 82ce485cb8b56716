"""What is around the board, and how it all fits."""

import re

import pytest
from textual import events

from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.play.account import Account
from minesweeper_textual.ui.board import ripple
from minesweeper_textual.ui.board.view import BoardView
from tests.support.games import BEGINNER, EXPERT, INTERMEDIATE, SMALL, store, won
from tests.support.pilot import playing, playing_ranked


@pytest.mark.parametrize(
    ("size", "terminal", "tile"),
    [
        (BEGINNER, (80, 24), (5, 2)),
        (BEGINNER, (100, 36), (7, 3)),
        (BEGINNER, (120, 50), (7, 3)),
        (INTERMEDIATE, (80, 24), (3, 1)),
        (EXPERT, (80, 24), (2, 1)),
        (EXPERT, (130, 40), (3, 1)),
    ],
)
async def test_the_whole_board_is_drawn_as_large_as_fits(database, size, terminal, tile):
    async with playing(database, size=size, terminal=terminal) as player:
        assert (player.view.viewport.tile, player.view.viewport.is_whole) == (tile, True)


async def test_a_large_board_keeps_its_scroll_position_on_a_resize(database):
    async with playing(database, size=BoardSize(100, 100, 900)) as player:
        for kind in [events.MouseScrollUp] * 9 + [events.MouseScrollRight] * 4:
            player.post_mouse(kind, 40, 10)
        await player.settle()
        before = player.view.viewport.left, player.view.viewport.top
        assert not player.view.viewport.region_of(player.view.cursor)
        await player.pilot.resize_terminal(100, 30)
        await player.sees(lambda: player.view.viewport.columns == 46)
        assert (player.view.viewport.left, player.view.viewport.top) == before


async def test_row_and_column_numbers_show_while_words_name_a_cell(database):
    async with playing(database, layout=SMALL, ascii_only=True) as player:
        await player.click(0)
        await player.press("i")
        await player.sees("Look at")
        assert "1 2 3 4 5" not in player.prose
        await player.press(*"iii")
        await player.sees("1 2 3 4 5")
        assert re.search(r"Row \d, column \d", player.text)


async def test_the_side_panel_lists_the_leaders_and_follows_a_win(database):
    for name, time_ms in [("Ada", 9000), ("Bo", 4000), ("Ada", 7000)]:
        store(database, won(time_ms), name)
    async with playing_ranked(database, SMALL, terminal=(120, 40)) as player:
        await player.sees("★ 2 Ada 7.000")
        assert re.search(r"★ 1 Bo +4.000", player.text)
        await player.win()
        await player.sees(lambda: re.search(r"★ 1 Ada +[0-3]\.", player.text))


async def test_how_to_play_is_said_until_a_game_has_ended(database):
    async with playing_ranked(database, SMALL) as player:
        await player.sees("right-click to flag")
        await player.win()
        await player.press("n")
        await player.sees("Open any cell")
        assert "right-click" not in player.text


@pytest.mark.parametrize("motion", [True, False])
async def test_a_loss_ripples_briefly_unless_turned_off(database, monkeypatch, motion):
    frames, set_glows = [], BoardView._set_glows
    monkeypatch.setattr(
        BoardView, "_set_glows", lambda view, glows: (frames.append(glows), set_glows(view, glows))
    )
    async with playing_ranked(database, SMALL) as player:
        player.session.account.prefer(motion=motion)
        await player.click(0)
        await player.click(16)
        await player.sees("could have proved")
        await player.pilot.pause(0.2)
        assert any(frames) == motion
        player.wait(ripple.SECONDS)
        await player.sees(lambda: not frames or not frames[-1])


async def test_a_theme_is_previewed_and_kept_only_on_ok(database):
    async with playing(database) as player:
        for words in ("Menu", "Theme", "bright"):
            await player.click_on(words)
        assert player.app.theme_name == "bright"
        await player.press("escape")
        assert player.app.theme_name == "dark"
    assert Account.at_terminal(database, "Ada").preferences.theme == "dark"
