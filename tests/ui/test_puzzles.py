"""Sprints, training and drills, as a player meets them."""

import asyncio
from threading import Event

import pytest

from minesweeper_textual.art.look import Mark
from minesweeper_textual.club.club import Club
from minesweeper_textual.club.training import Training
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.series import puzzle_at
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.play import sprint
from minesweeper_textual.rules.sprint import Period
from minesweeper_textual.storage.errors import Fault, StorageError
from minesweeper_textual.storage.outbox import Outbox
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.input.commands import COMMANDS
from tests.support.games import EXPERT, SMALL, played_like_a_person, store
from tests.support.pilot import playing, playing_ranked
from tests.support.sprints import SEED, store_sprint, wrong_cell


@pytest.fixture(autouse=True)
def known_seed(monkeypatch):
    monkeypatch.setattr(sprint.secrets, "randbelow", lambda _: SEED)


async def sees_puzzle(player, index):
    await player.sees(lambda: player.view.board.position == puzzle_at(SEED, index).position)
    player.wait()
    return puzzle_at(SEED, index)


async def solve(player, index):
    await player.click((await sees_puzzle(player, index)).safe[0])


def scores(database):
    return [each.solved for each in Club(database).sprints.bests(Period.ALL)]


async def test_a_sprint_from_its_first_answer_to_its_lesson_and_the_next_run(database):
    store_sprint(database, "++")
    store_sprint(database, "+++++", "Bo")
    async with playing(database) as player:
        await player.press("z", "enter")
        await player.sees("The clock starts at your first answer.")
        player.wait(300)
        for index in range(3):
            await solve(player, index)
        assert (player.view.marks, player.app.navigator.addresses[-1]) == ({}, "/puzzles/sprint")
        puzzle = await sees_puzzle(player, 3)
        await player.press("b", "t", "i", "p")
        await player.click(wrong_cell(puzzle))
        assert {at for at, it in player.view.marks.items() if it is Mark.SAFE} == set(puzzle.safe)
        assert not player.view.shows_aim
        await player.click(puzzle.safe[0])
        await player.sees("Time left -10")
        await sees_puzzle(player, 4)
        assert player.view.shows_aim
        await player.press("?")
        player.wait(170)
        await player.sees("Your best ever, by 1! To pass Bo today: 6.")
        assert ("Accuracy 75%" in player.prose, scores(database)) == (True, [5, 3])
        await player.press("C")
        assert player.app.clipboard == (
            "Minesweeper Sprint · 3 solved · best run 3 · 75% ✓✓✓✗ minesweeper sprint --seed 1"
        )
        await player.press("escape", "enter")
        await player.sees("4: corner 1")
        await player.sees("Not that one.")
        await player.press("a")
        assert player.app.navigator.addresses[-1] == "/learn/corner"
        await player.press("escape", "escape", "A")
        await player.sees("You are 2 of 2.")
        await player.press("escape", "n")
        await sees_puzzle(player, 0)
        assert player.app.navigator.addresses == ["/", "/puzzles", "/puzzles/sprint"]


async def test_a_double_click_or_a_held_key_never_answers_the_next_position(database):
    puzzles = [puzzle_at(SEED, index) for index in range(12)]
    index, cell = next(
        (at, cell)
        for at, puzzle in enumerate(puzzles)
        for cell in puzzle.safe
        if puzzles[at + 1].position.cells[cell] == COVERED
    )
    async with playing(database) as player:
        for presses in ("clicks", "keys"):
            await player.press("z", "n")
            for earlier in range(index):
                await solve(player, earlier)
            await sees_puzzle(player, index)
            if presses == "clicks":
                await player.click_at(*player.point_of_cell(cell), times=2)
            else:
                player.view.move_cursor(cell)
                for gap in (0.6, *[0.1] * 8):
                    await player.press("space")
                    player.wait(gap)
            assert len(player.app.screen.sprint.score.judged) == index + 1
            for _ in range(2):  # Each takes half a second, so these are meant.
                await player.click(cell)
            assert len(player.app.screen.sprint.score.judged) > index + 1
            await player.press("escape", "escape")


async def test_leaving_ends_a_run_with_what_was_solved_and_a_seed_is_practice(database):
    async with playing(database, trail=["/puzzles/sprint?seed=1"]) as player:
        for index in range(2):
            await solve(player, index)
        await player.press("escape")
        await player.sees("Practice: a run from a given seed is not ranked.")
        await player.press("n")
        await solve(player, 0)
        assert not player.app.may_rest(is_urgent=True)
    assert scores(database) == [1]


@pytest.mark.parametrize("terminal", [(43, 46), (88, 22), (73, 17)])
async def test_a_phone_shows_the_whole_position_whatever_its_zoom(database, terminal):
    async with playing(database, terminal=terminal, is_touch=True) as player:
        player.app.account.prefer(zoom=4)
        await player.press("z")
        await player.click_on("Three minutes")
        await player.sees("10.")
        await solve(player, 0)
        assert (player.view.viewport.is_whole, player.view.viewport.tile.height) == (True, 2)
        await player.click_on("End the run")
        await player.sees("Your first score.")


async def test_train_says_why_and_its_answers_reach_the_profile(database):
    for _ in range(3):
        store_sprint(database, "+++--")
    async with playing(database, ascii_only=True) as player:
        await player.press("z")
        await player.sees("Corner 1 0% -")
        assert (player.text.isascii(), "#" in player.text) == (True, False)
        await player.press("X")
        await player.sees("Your weakest: corner 1.")
        await player.sees("1 of 10")
        pattern = player.app.screen.panel.exercise.pattern
        await player.press("i")
        assert [it.is_right for it in player.app.club.course.attainments()[pattern].answers] == [
            False
        ]


async def test_a_loss_names_the_costliest_pattern_and_one_press_trains_it(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        await player.click(16)
        await player.sees("Costliest lately: 1-1.")
        await player.press("X")
        await player.sees("You chose to train 1-1.")
        assert player.app.screen.panel.exercise.pattern is Pattern.ONE_ONE


async def test_a_drill_shows_one_part_and_takes_only_the_missed_deduction(database):
    store(database, played_like_a_person(EXPERT, 3, blunder=0.04))
    async with playing(database, trail=["/learn/drill"]) as player:
        await player.sees("that you could have proved here")
        puzzle, viewport = player.app.screen.panel._puzzle, player.view.viewport
        assert viewport.columns * viewport.rows < EXPERT.area / 3
        assert viewport.region_of(puzzle.exercise.missed.cell)
        other = next(it for it in puzzle.explainer.odds.safe_cells() if it not in puzzle.answers)
        assert list(player.view.marks) == puzzle.exercise.missed.key_numbers != []
        tries = {"not what you missed": other, "Right, in": puzzle.answers[0], "sound too": other}
        for words, cell in tries.items():
            player.view.move_cursor(cell)
            await player.press("space")
            await player.sees(words)
        assert player.app.screen.panel.walkthrough


async def test_a_result_says_that_it_is_not_saved_only_until_it_is(database, monkeypatch):
    def refuse(*_, **__):
        raise StorageError(Fault.LOCKED)

    async with playing(database, trail=["/puzzles/sprint"]) as player:
        with monkeypatch.context() as lock:
            lock.setattr(Outbox, "drain", refuse)
            await solve(player, 0)
            await player.press("escape")
            await player.sees("Not saved yet.")
        assert player.app.account.writer.flush(5)
        await player.sees("Your first score.")


async def test_the_rival_is_the_next_player_to_pass_and_a_small_phone_has_room_for_them(database):
    store_sprint(database, "+", "Bo")
    store_sprint(database, "++", "Cy")
    options = {"terminal": (40, 34), "is_touch": True, "trail": ["/puzzles/sprint"]}
    async with playing(database, **options) as player:
        for index, words in enumerate(["Bo, today 1", "Cy, today 2", "Today you lead"]):
            await solve(player, index)
            await player.sees(words)


async def test_training_ends_with_its_patterns_and_explains_its_misses(database):
    for _ in range(3):
        store_sprint(database, "+++--")
    async with playing(database, trail=["/puzzles/train?pattern=corner"]) as player:
        for number in range(1, 11):
            await player.sees(f"{number} of 10")
            player.wait()
            if number != 3:
                player.view.move_cursor(player.app.screen.panel._puzzle.answers[0])
                await player.press("space")
            await player.press("n")
        await player.sees("corner 1 ✓✓✗✓✓✓✓✓✓✓ 0% → 56%")
        await player.sees("3 corner 1")
        await player.press("i")
        await player.sees("3 of 10")
        assert player.app.screen.panel.walkthrough
        await player.press("n")
        await player.sees("Score: 9 of 10")


async def test_the_first_answers_show_in_the_profile_and_none_is_yet_the_weakest(database):
    store_sprint(database, "++-")
    async with playing(database, trail=["/puzzles"]) as player:
        await player.sees("One number ✓✓✗ too few")
        await player.sees("Missed or slow lately: one number.")
        assert "weakest" not in player.prose


async def test_the_profile_gives_no_advice_while_games_are_being_read(database, monkeypatch):
    store_sprint(database, "++-")
    is_read = Event()
    monkeypatch.setattr(Training, "study_games", lambda *_: is_read.wait(20))
    async with playing(database) as player:
        player.post_key("z")
        async with asyncio.timeout(15):
            while "too few" not in player.prose:
                await asyncio.sleep(0.05)
        meanwhile = player.prose
        is_read.set()
        assert ("Reading your games" in meanwhile, "lately" in meanwhile) == (True, False)
        await player.sees("lately")


async def test_the_count_of_mines_has_a_line_of_its_own(database, monkeypatch):
    counting = puzzle_at(SEED, 33)
    monkeypatch.setattr("minesweeper_textual.rules.sprint.puzzle_at", lambda *_: counting)
    async with playing(database, trail=["/puzzles/sprint"]) as player:
        await player.sees("provably safe")
        [line] = (each for each in player.lines if "Mines left" in each)
        assert f"  Mines left: {player.view.board.mines_left}  " in line


async def test_a_run_says_why_it_refuses_a_key_and_its_help_leaves_that_key_out(database):
    async with playing(database, terminal=(80, 50), trail=["/puzzles/sprint"]) as player:
        await solve(player, 0)
        await player.press("b")
        assert [it.message for it in player.app._notifications] == [
            "Not during a Sprint. Esc ends the run."
        ]
        await player.press("?")
        assert (COMMANDS["quit"].label in player.prose, " U " in player.prose) == (True, False)


async def test_a_link_with_a_bad_seed_says_so_and_starts_no_run(database):
    async with playing(database, trail=["/puzzles/sprint?seed=abc"]) as player:
        await player.sees("seed is not a number")
        assert player.app.navigator.addresses == ["/"]


async def test_a_result_comes_back_at_its_address_for_its_player_alone(database):
    async with playing(database, trail=["/puzzles/sprint"]) as player:
        await solve(player, 0)
        await player.click(wrong_cell(await sees_puzzle(player, 1)))
        player.wait(9)
        await player.press("escape")
        await player.sees("Your first score.")
        trail, before = player.app.navigator.addresses, player.prose
    async with playing(database, trail=trail) as player:
        await player.sees("Your first score.")
        assert (player.prose, "stuck" in before) == (before, True)
    async with playing(database, name="Bo", trail=trail) as player:
        await player.sees("There is no such page.")


async def test_the_browsers_back_ends_a_sprint_with_its_result(database):
    async with playing(database, trail=["/puzzles", "/puzzles/sprint"]) as player:
        await solve(player, 0)
        player.app.navigator.follow([routes.Puzzles()])
        await player.sees("Missed or slow")


async def test_the_puzzles_of_a_run_that_may_still_be_going_cannot_be_opened(database):
    store_sprint(database, "+++", "Bo")
    async with playing(database, trail=["/records/sprint"]) as player:
        await player.sees("Bo")
        await player.press("r")
        await player.sees("That run may still be going.")
