import asyncio
import threading
from dataclasses import replace
from pathlib import Path

from textual import events

from minesweeper_textual.art.look import Mark
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.engine import Status
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.exchange import load_replay
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.ui.game import coach
from minesweeper_textual.ui.review.screen import ReviewScreen
from minesweeper_textual.ui.routes import GameReview
from tests.support.games import BEGINNER, SMALL, lost, played_like_a_person, store
from tests.support.pilot import LEFT, playing, playing_ranked


async def test_a_hint_asks_then_points_then_explains(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        await player.press("i", "n")
        assert player.game.rules.practice_reason is None
        await player.press("i", "y")
        await player.sees("Look at the marked numbers")
        assert set(player.view.marks.values()) == {Mark.NUMBER}
        await player.press("i")
        await player.sees("A lets the shaded cells hold only 1 mine")
        assert sorted(player.view.tags.values()) == ["A", "B"]
        assert player.view.marks[15] is Mark.SAFE
        assert Mark.SHADED in player.view.marks.values()
        assert "Row 4, column 1 is safe." in player.prose
        await player.press(",")
        await player.sees("Look at the marked numbers")
        assert "Practice" in player.text


async def test_a_stale_hint_is_never_shown(database, monkeypatch):
    def slow_hint(*args):
        asked.set()
        assert moved.wait(20)
        return hint(*args)

    asked, moved, hint = threading.Event(), threading.Event(), Explainer.next_move
    monkeypatch.setattr(Explainer, "next_move", slow_hint)
    async with playing(database, layout=SMALL) as player:
        await player.click(0)
        player.post_key("i")
        assert await asyncio.to_thread(asked.wait, 20)
        player.session.subscribe(lambda _: player.game.board.cells[15] < 9 and moved.set())
        for kind in (events.MouseDown, events.MouseUp):
            player.post_mouse(kind, *player.point_of_cell(15), LEFT)
        await player.settle()
        assert player.view.marks == {}


async def test_a_tremor_of_the_mouse_leaves_the_aim_on_the_cell_that_a_hint_names(database):
    async with playing(database, layout=SMALL) as player:
        await player.click(0)
        await player.mouse(events.MouseMove, 16)
        await player.press("i")
        await player.sees(lambda: player.app.screen.panel.walkthrough)
        await player.press(*"....")
        named = player.view.aim
        await player.mouse(events.MouseMove, 16)
        assert player.view.aim == named != 16
        await player.mouse(events.MouseMove, 18)
        assert player.view.aim == 18


async def test_odds_follow_the_cursor_and_the_position(database):
    async with playing(database, layout=SMALL) as player:
        await player.press("g", "0", "space", "o", "G")
        await player.sees("This cell is safe: 0% risk.")
        await player.press("space", "l")
        await player.sees("This cell is a mine: 100% risk.")
        assert 15 not in player.view.risks


async def test_undoing_a_fatal_move(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        await player.click(16)
        await player.press("u")
        await player.sees("The loss stays on your record")
        await player.win()
        await player.press("y")
        await player.sees("mistake")
        assert [entry.result for entry in player.app.screen.table.page.entries] == [
            "won",
            "lost",
        ]


async def test_the_solver_wins_a_no_guess_board_while_watched(database, monkeypatch):
    monkeypatch.setattr(coach, "PACES", (*[600] * 4, 0.03))  # Its first words wait for the test.
    async with playing(database, mode=Mode.NO_GUESS) as player:
        await player.press("w", "y")
        await player.sees("It is the first click")
        await player.press("+", "+")
        await player.sees("Practice (assisted), so not ranked")
        assert player.game.board.status is Status.WON


async def test_review_and_try_again(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        await player.click(16)
        await player.press("v")
        await player.sees("You could have proved that was a mine.")
        await player.press(*"....")
        await player.sees("Row 4, column 2 is a")
        await player.press("left")
        await player.sees("First click")
        await player.press("]", "o")
        await player.sees("100% risk")
        await player.press("r")
        await player.sees("Open a cell that is provably")
        assert "✹" not in player.text
        await player.click(18)
        await player.sees("Not that one. It is a mine.")
        await player.click(19)
        await player.sees("Right.")
        await player.press(*"....")
        assert "Row 4, column 5 is safe." in player.app.screen.panel.words.text.plain


async def test_a_replay_plays_and_its_timeline_drags(database):
    store(database, played_like_a_person(BEGINNER, seed=2))
    async with playing(database) as player:
        await player.press("y")
        await player.sees("✓ won")
        await player.press("enter")
        await player.sees("3BV/s")
        await player.sees(lambda: "analysing" not in player.text)
        await player.press("+", "+", "+", "+", "space")
        await player.sees("The game was won.")
        x, y = player.find("━" * 5)
        player.post_mouse(events.MouseDown, 40, y, LEFT)
        await player.sees(lambda: "The game was" not in player.text)
        player.post_mouse(events.MouseMove, x - 1, y - 3, LEFT)
        await player.sees("First click")


async def test_the_drill_serves_recent_mistakes(database):
    async with playing(database) as player:
        await player.press("t")
        await player.click_on("Drill")
        await player.sees("No mistakes to practise")
        store(database, lost())
        store(database, lost())
        await player.press("escape")
        await player.click_on("Drill")
        await player.sees("1 of 1")
        await player.sees("Flag the mine that you could have proved here.")
        await player.click(16, 3)
        await player.press("n")
        await player.sees("Score: 1 of 1 right")


async def test_sharing_by_code_and_by_file(database):
    async with playing_ranked(database, SMALL) as player:
        await player.win()
        await player.press("e")
        await player.sees("ms1-")
        await player.click_on("Copy code")
        await player.click_on("EVF replay")
        await player.sees("Saved")
        [exported] = Path().glob("*.evf")
        assert load_replay(str(exported)).record.layout == SMALL
        await player.press("escape", "m")
        await player.click_on("Other boards")
        await player.click_on("Play a board code")
        await player.press(*player.app.clipboard, "enter")
        await player.sees("Start at the marked cell")
        assert (player.game.board.layout, player.game.record.start) == (SMALL, 0)


async def test_with_the_odds_on_show_a_first_tap_only_asks(database):
    async with playing(database, layout=SMALL, is_touch=True) as player:
        await player.click(0)
        await player.press("o")
        await player.sees(lambda: player.view.risks)
        await player.click(16)
        await player.sees("100%")
        assert player.game.board.status is Status.PLAYING
        await player.click(16)
        assert player.game.board.status is Status.LOST


async def test_the_reviews_title_gives_up_details_before_it_is_cut(database):
    record = replace(played_like_a_person(seed=3), origin=Origin.IMPORT)
    async with playing(database) as player:
        await player.app.push_screen(ReviewScreen(GameReview(Replay(record, "Alex", None))))
        await player.sees("chance to survive")
        assert player.lines[1].rstrip().endswith("guess · Alex · imported")
        await player.pilot.resize_terminal(120, 24)
        await player.sees(
            lambda: "Chance to survive" in player.text and "imported" in player.lines[1]
        )
