from dataclasses import replace
from datetime import date
from threading import current_thread, main_thread

import pytest

from minesweeper_textual.art.look import Mark
from minesweeper_textual.club.course import LESSONS, Attainment
from minesweeper_textual.coach.examples import TUTORIAL_LAYOUT
from minesweeper_textual.coach.judge import right_answers
from minesweeper_textual.engine.layout import Grade, Mode
from minesweeper_textual.engine.position import FLAG
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.language.translation import speaking
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.notices import Happening
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.rules.training import GOOD_SPRINT
from minesweeper_textual.solver import generator
from minesweeper_textual.solver.generator import daily_record
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.solver.playout import Playout
from minesweeper_textual.storage.values import Answer
from minesweeper_textual.ui.board.view import BoardView
from minesweeper_textual.ui.learn.lesson_list import lesson_title
from minesweeper_textual.ui.learn.tutorial import TutorialScreen
from minesweeper_textual.ui.routes import TryAgain
from tests.support.games import (
    BEGINNER,
    EXPERT,
    GUESSING,
    SMALL,
    played_like_a_person,
    store,
    today,
    won,
)
from tests.support.pilot import RIGHT, playing, playing_ranked
from tests.support.services import posix_only
from tests.support.sprints import store_sprint
from tests.support.terminal import Terminal


async def told(player, words):
    """The words beside a board are wrapped, so the screen's text has the board between them."""
    await player.sees(lambda: words in player.app.screen.panel.words.text.plain)
    assert words.split()[0] in player.text


async def answer(player, *, rightly):
    await player.press("n")
    await told(player, "Open a cell that is provably safe")
    odds = Odds.of(player.view.board.position)
    risk, wrong = min((risk, cell) for cell, risk in odds.risks().items() if risk)
    why = "It is a mine" if risk == 1 else "Its risk is"  # a rare position has no cell in doubt
    await player.click(right_answers(odds)[0] if rightly else wrong)
    await told(player, "Right, in" if rightly else f"Not that one. {why}")


async def test_a_first_visit_offers_the_tutorial_which_forgives_mistakes(database):
    async with playing(database) as player:
        await player.sees("Press t for a tutorial")
        await player.press("t", "enter")
        await player.click(4)
        await player.sees("Not quite")
        for cell, button in [(0, 1), (24, RIGHT), (18, 1), (23, 1), (4, 1)]:
            await player.click(cell, button)
        await player.sees("That would have hit a mine")
        for cell in set(range(TUTORIAL_LAYOUT.size.area)) - TUTORIAL_LAYOUT.mines:
            if player.view.board.cells[cell] > 8:
                await player.click(cell)
        await player.sees("You won!")
        assert "Mines left" not in player.text  # the mines that are left have flagged themselves
        await player.press("escape")
        await player.sees("1 of 15 learnt")
        assert "Tutorial ●●●●" in player.prose
        assert "▶ One number ○○○○" in player.prose


async def test_a_lesson_is_learnt_by_four_in_a_row_and_that_is_stored(database):
    async with playing(database) as player:
        await player.press("t")
        await player.click_on("Hole", times=2)
        await player.sees("A number in a gap in a wall")
        await answer(player, rightly=False)
        assert Mark.NUMBER in player.view.marks.values()
        for _ in range(4):
            assert "learnt" not in player.text
            await answer(player, rightly=True)
        await player.app.workers.wait_for_complete()
        await player.click_on("Next lesson")
        await player.sees("Lesson: triangle")
    async with playing(database) as player:
        await player.press("t")
        await player.click_on("Hole")
        for words in ("Hole ●●●●", "Right first time 4 of 5", "✓ learnt"):
            await player.sees(words)


async def test_a_loss_by_mistake_offers_the_lesson_that_was_missed(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        await player.click(16)
        await player.sees("The pattern missed: 1-1.")
        await player.press("a")
        await player.sees("Lesson: 1-1")


async def test_a_grade_is_chosen_in_the_menu_and_kept_for_other_levels(database):
    async with playing(database) as player:
        for words in ("Menu", "Other boards", "No-guess by grade", "Medium"):
            await player.click_on(words)
        await player.press("2")
        await player.sees("Practice (graded medium)")
        assert player.game.record.logic is Grade.MEDIUM


async def test_the_review_of_a_win_marks_its_pauses_and_drills_them(database):
    times = (0, 300, 600, 5000)
    moves = tuple(move._replace(time_ms=at) for move, at in zip(won().moves, times, strict=True))
    store(database, won(3000))
    store(database, won(5000, moves=moves), days=1)
    async with playing(database) as player:
        await player.press("y")
        await player.sees("5.000")
        await player.press("enter")
        await player.sees("Cut out 1 pause to save 4.1 s")
        assert (player.view.marks, player.view.tags) == ({19: Mark.PAUSE}, {19: "1"})
        await player.press("]")
        await player.sees("Pause 1: 4.4 s")
        await player.press("s")
        await player.sees("Clicks: 4, beside a ZiNi of")
        await player.sees("your best, 3.0 s")
        await player.press("T")
        await player.sees("To beat 4.4 s")
        await player.click(19)
        await player.press("n")
        await player.sees("Score: 1 of 1")
        await player.press("escape", "escape", "escape", "end", "v")
        await player.sees("won in 3.000 s")
        await player.press("s")
        assert "ZiNi" in player.text
        assert "your best" not in player.text


async def test_progress_has_every_daily_game_on_one_tab(database):
    for day in (1, 2):
        game = played_like_a_person(BEGINNER, day, Mode.NO_GUESS)
        store(database, replace(game, origin=Origin.DAILY, day=date(2026, 3, day)), days=day - 4)
    async with playing(database) as player:
        await player.press("s", "d")
        await player.sees("Daily boards")
        await player.sees("Most wins in 100 2")
        await player.press("S", "S")
        assert "Efficiency" in player.text


@posix_only
def test_the_learn_command():
    with Terminal("learn") as course:
        course.wait_for("0 of 15 learnt")
        course.send("j\r")
        course.wait_for("Lesson: one number")
        course.send("q")
        assert course.wait_for_exit() == 0


def test_four_right_answers_with_a_wrong_one_between_are_not_in_a_row():
    def after(marks):
        return Attainment([Answer("1-1", mark == "+", 1) for mark in marks])

    assert [after(marks).is_learnt for marks in ("+++-+++", "-++++-")] == [False, True]
    assert after("+++-+").streak == 1


async def test_the_ui_thread_never_runs_the_solver(database, monkeypatch):
    def watch(name, function):
        def watched(*arguments, **options):
            threads.add((name, current_thread() is main_thread()))
            return function(*arguments, **options)

        return watched

    threads = set()
    generator.daily_record.cache_clear()
    monkeypatch.setattr(Playout, "__init__", watch("laying", Playout.__init__))
    monkeypatch.setattr(Odds, "__init__", watch("odds", Odds.__init__))
    async with playing(database) as player:
        for key in ("d", "space", "i", "y", "o", "t", "end", "enter", "n", "space", "i"):
            await player.press(key)
        await player.sees("Lesson:")
    assert threads == {("laying", False), ("odds", False)}


async def test_a_skipped_position_ends_the_run_and_a_right_one_is_marked(database):
    async with playing(database) as player:
        await player.press("t")
        await player.click_on("Supposing", times=2)
        await answer(player, rightly=True)
        assert player.view.marks[player.view.cursor] in (Mark.SAFE, Mark.SUPPOSED_MINE)
        await player.press("n")
        await player.sees("In a row 1 of 4")
        position = player.app.screen.panel.exercise.position
        await player.press("n")  # the second half of a double press
        await player.press("escape")
        await player.sees("Supposing ●○○○")
        await player.press("enter", "n")
        await player.sees("In a row 1 of 4")
        assert player.app.screen.panel.exercise.position == position
        player.wait()
        await player.press("n", "n")
        await player.sees("Skipping ends your run")
        assert "In a row 1 of 4" in player.prose
        player.wait()
        await player.press("n")
        await player.sees("In a row 0 of 4")
        assert player.app.screen.panel.exercise.position != position


@pytest.mark.parametrize(("cell", "words"), [(3, "Right"), (4, "Not that one. Its risk is 33.3%")])
async def test_a_forced_guess_is_tried_again_against_the_best_on_offer(database, cell, words):
    async with playing_ranked(database, GUESSING) as player:
        await player.click(0)
        await player.click(1)
        await player.sees("a poor one")
        for key in "vr":
            await player.press(key)
        await player.sees("Try again: move 2")
        await player.click(cell)
        await told(player, words)


async def test_in_a_retry_a_click_on_a_wrong_flag_is_an_answer(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        await player.click(17, RIGHT)
        await player.click(16)
        for key in "vr":
            await player.press(key)
        await player.click(17)
        await player.sees("Right")
        assert player.view.marks[17] in (Mark.SAFE, Mark.WRONG_FLAG)


async def test_a_grade_outlasts_a_restart_and_the_daily_but_not_a_change_of_mode(database):
    async with playing(database, logic=Grade.EASY) as player:
        assert player.game.record.logic is Grade.EASY
    async with playing(database) as player:
        assert player.game.record.logic is Grade.EASY
        for key in "d1":
            await player.press(key)
        assert player.game.record.logic is Grade.EASY
        await player.press("M", "M", "M")
        assert (player.game.record.mode, player.game.record.logic) == (Mode.NO_GUESS, None)


def test_a_code_opens_in_the_mode_that_its_board_really_has():
    daily = daily_record(date(2026, 1, 1))
    boards = [(daily.layout, daily.start), (GUESSING, 0), (daily.layout, None)]
    modes = [
        GameRequest(layout=each, start=start).recognised(lambda: daily_record(today())).mode
        for each, start in boards
    ]
    assert modes == [Mode.NO_GUESS, Mode.CLASSIC, Mode.CLASSIC]


async def test_the_tutorials_taps_are_as_it_says_even_where_a_tap_flags(database):
    async with playing(database, is_touch=True) as player:
        player.session.account.prefer(tap_flags=True)
        await player.app.push_screen(TutorialScreen())
        for cell, button in [(0, 1), (24, RIGHT)]:
            await player.click(cell, button)
        assert player.view.board.cells[24] == FLAG


def test_todays_daily_as_a_link_says_so_before_it_costs_the_attempt():
    daily = daily_record(today())
    record, notices = (
        GameRequest(layout=daily.layout).recognised(lambda: daily).resolve(Preferences())
    )
    assert (record.start, record.mode) == (daily.start, Mode.NO_GUESS)
    assert notices == [Happening.GIVEN_BOARD_IS_DAILY]


async def test_progress_points_to_no_board_that_has_only_practice(database):
    store(database, won(origin=Origin.LAYOUT))
    async with playing(database) as player:
        await player.press("s")
        await player.sees("Practice games are left out")
        assert "There are games" not in player.text


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_the_whole_course_is_in_view_with_no_name_clipped(database, language):
    async with playing(database) as player:
        with speaking(language):
            await player.press("t")
            assert [name for name in map(lesson_title, LESSONS) if name not in player.text] == []


async def test_a_click_shows_a_lessons_picture_and_practise_opens_it(database):
    async with playing(database) as player:
        await player.press("t")
        await player.click_on("1-2-1")
        await player.sees("This is a 1-2 read from both sides")
        marks = player.app.screen.query_one(BoardView).marks
        assert marks == dict(enumerate([Mark.SAFE, Mark.MINE] * 2 + [Mark.SAFE], 5))
        await player.click_on("Along a wall")  # A group's title is no lesson.
        await player.click_on("Practise")
        await player.sees("Lesson: 1-2-1")


async def test_an_empty_drill_leads_back_to_the_game(database):
    async with playing(database) as player:
        await player.press("t", "T")
        await player.sees("No mistakes to practise")
        await player.click_on("Play a game")
        assert len(player.app.screen_stack) == 1


async def test_an_expert_position_is_whole_at_80x24_with_its_words_under_it(database):
    store(database, played_like_a_person(EXPERT, 1))
    async with playing(database) as player:
        player.app.navigator.open(TryAgain(1, 5))
        await player.sees("Position 1 of 1 · Mines left")
        assert player.view.viewport.is_whole


async def test_a_lesson_that_a_sprint_taught_does_not_say_that_it_is_untried(database):
    store_sprint(database, "+" * GOOD_SPRINT)
    async with playing(database, trail=["/learn"]) as player:
        await player.sees("One number ●●●●")
        await player.click_on("One number")
        await player.sees("Learnt in a Sprint")
        assert "not tried yet" not in player.text
