"""The analysis board, and what it costs a ranked game."""

import asyncio
from datetime import timedelta
from pathlib import Path

import pytest
from PIL import Image
from textual import events
from textual.geometry import Region

from minesweeper_textual.art.look import Mark
from minesweeper_textual.client import Client
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.position import COVERED, FLAG, Position
from minesweeper_textual.engine.sketch import Edges, Sketch
from minesweeper_textual.formats.position_code import position_code_of
from minesweeper_textual.formats.positions import GivenPosition
from minesweeper_textual.formats.screenshot.reader import Reading
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.play.sprint import LiveSprint
from minesweeper_textual.rules.ranking import PracticeReason
from minesweeper_textual.ui.analyse.picture import PictureView
from minesweeper_textual.ui.analyse.sources import read_source
from minesweeper_textual.ui.routes import Analysis, AnalysisOf, FindTheSafeCell, Play, Race
from minesweeper_textual.ui.screens.confirm import ConfirmDialog
from tests.support.games import BEGINNER, EXPERT, played_like_a_person, store
from tests.support.pilot import LEFT, RIGHT, playing
from tests.support.races import open_round, race_with
from tests.support.sessions import begin, finish

GRID = "#####\n#####\n11211\n....."
CODE = position_code_of(Sketch.of(Position.parse(GRID, 4)))


async def paste(player, text):
    player.post(events.Paste(text))
    await player.settle()


def drawn(player):
    return str(player.view.board.position)


async def test_a_paste_is_answered_and_an_impossible_change_is_marked_and_kept(database):
    async with playing(database, trail=["/analyse"]) as player:
        await player.sees("Where is your next move?")
        await paste(player, f"5x4x4\r{GRID}".replace("\n", "\r"))
        await player.sees("Row 2, column 1 is safe.")
        await player.sees("✹ 100%")
        assert [player.view.risks[cell] for cell in (0, 5, 6)] == [0.4, 0, 1]
        assert player.app.navigator.addresses[-1] == f"/analyse?code={CODE}"
        await player.press("down", "2")
        await player.sees("These numbers cannot all be right")
        assert drawn(player).split()[2] == "21211"
        assert player.view.marks[10] is Mark.CONFLICT
        assert not player.view.risks
        await paste(player, "###\n##")
        await player.sees("Line 2 has 2 cells")
        await player.press("u")
        await player.press(".")
        await player.sees("Next step")
        assert drawn(player) == GRID


async def test_a_stroke_of_the_mouse_is_one_change_and_the_size_keeps_it(database):
    async with playing(database, trail=["/analyse"]) as player:
        await player.click_on("2  3  4")
        for kind, cell in [(events.MouseDown, 0), (events.MouseMove, 1), (events.MouseUp, 1)]:
            await player.mouse(kind, cell, LEFT)
        await player.click(9, RIGHT)
        assert [player.view.board.cells[cell] for cell in (0, 1, 9)] == [2, 2, FLAG]
        await player.press("u", "u")
        assert set(player.view.board.cells) == {COVERED}
        await player.press("ctrl+y", "%", "3", "tab", "2")
        await player.click_on("It is only a fragment")
        await player.click_on("Top: open")
        await player.click_on("Left: open")
        await player.click_on("OK")
        await player.sees("Row 2, column 3 is safe.")
        assert drawn(player) == "22##\n####\n####"


async def test_a_quick_stroke_also_draws_the_cells_between_the_mouses_reports(database):
    async with playing(database, trail=["/analyse"]) as player:
        for kind, cell in [(events.MouseDown, 9), (events.MouseMove, 13), (events.MouseMove, 33)]:
            await player.mouse(kind, cell, LEFT)
        ones = [cell for cell, shown in enumerate(player.view.board.cells) if shown == 1]
        assert ones == [9, 10, 11, 12, 13, 23, 33]


async def test_at_80x24_its_words_keep_to_one_place_and_are_said_once(database):
    async with playing(database, trail=["/analyse"]) as player:
        await player.press("1", "right", "2", "right", "1", "down", "Q")
        await player.sees("is a mine")
        assert player.text.count("This cell is a mine") == 1
        place = player.find("Row ")
        await player.press("1")
        await player.sees("Impossible.")
        assert player.find("Impossible.") == place


async def test_a_lessons_position_is_analysed_only_once_it_is_answered(database):
    async with playing(database, trail=["/learn/1-1"]) as player:
        await player.press("n")
        await player.sees("Open a cell that is provably safe.")
        position = player.view.board.position
        await player.press("Y")
        assert player.app.navigator.addresses[-1] == "/learn/1-1"
        assert "Open a cell that is provably safe." in player.prose
        await player.press("i")
        await player.press("Y")
        await player.sees("What if")
        assert player.view.board.position == position


async def test_what_if_lists_each_numbers_chance_and_can_be_taken_back(database):
    async with playing(database, trail=[f"/analyse?code={CODE}"]) as player:
        await player.sees("is safe.")
        await player.sees("2: 60%")
        await player.press("Q")
        for row in (
            "1 30% 2 more safe cells",
            "2 60% 0 more safe cells",
            "3 10% 3 more safe cells",
        ):
            await player.sees(row)
        await player.press("enter")
        await player.sees("Supposing a 1.")
        assert player.view.risks[0] == 0
        assert player.app.navigator.addresses[-1] == f"/analyse?code={CODE}"
        await player.press("right", "right", "right")
        await player.sees("risk")
        await player.press("u")
        assert drawn(player) == GRID


async def test_a_picture_gives_no_answer_until_its_doubts_are_settled(database):
    cells = Position.parse("#####\n#####\n77277\n.....", 0).cells
    reading = Reading(
        (5, 4), cells, frozenset({10, 11, 12}), tuple(cells), Image.new("RGB", (9, 9))
    )
    given = GivenPosition(Sketch(BoardSize(5, 4, 0), cells, Edges.ALL), reading)
    async with playing(database) as player:
        player.app.navigator.open(AnalysisOf(given))
        await player.sees("Check 3 marked cells. The one at row 3, column 1 was read as “7”.")
        assert list(player.view.marks.values()) == [Mark.DOUBT] * 3
        assert player.app.navigator.addresses[-1] == "/analyse"
        await player.press("1")
        await player.sees("the 2 other tiles that look the same")
        await player.press("*")
        await player.sees("Check 1 marked cell.")
        assert not player.view.risks
        await player.press("space")
        await player.sees("Row 2, column 1 is safe.")
        assert player.app.screen.query_one(PictureView)._ringed == 5


async def test_a_guessed_total_gives_way_but_one_that_the_player_gave_does_not(database):
    sketch = Sketch.of(Position.parse(GRID, 1))
    picture, groups = Image.new("RGB", (9, 9)), tuple(sketch.cells)
    reading = Reading((5, 4), sketch.cells, frozenset({12}), groups, picture, assumed_mines=1)
    async with playing(database) as player:
        player.app.navigator.open(AnalysisOf(GivenPosition(sketch, reading)))
        await player.sees("Check 1 marked cell.")
        await player.press("space")
        await player.sees("The usual total of 1 does not fit")
        await player.sees("Row 2, column 3 is safe.")
        assert drawn(player) == GRID
        await player.press("!")
        await player.press("1", "enter")
        await player.sees("do not fit a mine total of 1")


async def test_a_number_typed_on_a_screenshot_is_a_move_and_a_conflict_offers_open_edges(database):
    sketch = Sketch.of(Position.parse(GRID, 2))
    picture, groups = Image.new("RGB", (9, 9)), tuple(sketch.cells)
    reading = Reading((5, 4), sketch.cells, frozenset(), groups, picture, assumed_mines=2)
    async with playing(database, terminal=(120, 36)) as player:
        player.app.navigator.open(AnalysisOf(GivenPosition(sketch, reading)))
        await player.sees("is safe.")
        await player.press("g", "$", "8")
        await player.sees("to open its edges")
        assert "All alike" not in player.text


async def test_a_phone_keeps_its_pens_away_until_they_are_asked_for(database):
    trail = [f"/analyse?code={CODE}"]
    async with playing(database, trail=trail, is_touch=True, terminal=(44, 42)) as player:
        await player.sees("is safe.")
        assert "Covered" not in player.prose
        await player.click_on("Edit")
        await player.sees("Covered")


async def test_a_dropped_file_is_opened_only_for_the_machines_own_user(database):
    Path("my grid.txt").write_text(GRID)
    async with playing(database, trail=["/analyse"]) as player:
        await paste(player, f"'{Path('my grid.txt').resolve()}' ")
        await player.sees("5x4 · no total")
    with pytest.raises(InputError, match="is not a cell"):
        read_source("my grid.txt", Client(visitor_key="visitor"))


async def test_the_game_in_hand_is_hidden_until_it_is_agreed_to_be_practice(database):
    async with playing(database, size=EXPERT) as player:
        await player.click(200)
        await player.press("Y")
        await player.sees("your unfinished game becomes practice")
        assert player.app.navigator.addresses == ["/", "/analyse"]
        assert set(player.app.screen_stack[1].panel.view.board.cells) == {COVERED}
        await player.press("n")
        await player.sees(lambda: player.game.is_running)
        assert player.game.rules.may_be_ranked
        await player.press("Y")
        await player.press("y")
        await player.sees("30x16 · 99 mines")
        assert player.view.board.position == player.game.board.position
        assert not player.game.rules.may_be_ranked


async def test_a_blank_board_also_costs_a_ranked_game_that_was_set_aside(database):
    async with playing(database, size=EXPERT) as player:
        await player.click(200)
        await player.press("1")
        player.app.navigator.open(Analysis())
        await player.sees("your unfinished game becomes practice")
        await player.press("y")
        await player.sees("Where is your next move?")
    async with playing(database, size=EXPERT) as player:
        await player.sees(lambda: not player.game.rules.may_be_ranked)
        assert player.game.is_under_way


async def test_a_link_is_help_too_since_it_could_show_the_game_in_hand(database):
    async with playing(database, size=EXPERT) as player:
        await player.click(200)
        for answer, then in (("n", "Expert"), ("y", "Open a cell that is provably safe.")):
            assert player.game.rules.may_be_ranked
            player.app.navigator.open(FindTheSafeCell(CODE))
            await player.sees("your unfinished game becomes practice")
            await player.press(answer)
            await player.sees(then)
        assert not player.game.rules.may_be_ranked


async def test_it_is_shut_while_the_players_round_is_on_in_any_window(database):
    async with playing(database, trail=[f"/analyse?code={CODE}"]) as player:
        await player.sees("is safe.")
        await player.press("?")
        open_round(database, race_with(database, "Ada"))
        await player.press("escape")
        await player.sees("cannot be analysed during a round or a Sprint")
        await paste(player, GRID)
        await player.press("1", ".", "Q")
        assert (player.view.veil != "", "safe." in player.prose, drawn(player)) == (
            True,
            False,
            GRID,
        )
        player.app.navigator.open(FindTheSafeCell(CODE))
        await player.sees("Find the safe cell")
        await player.sees("cannot be analysed during a round or a Sprint")
        assert not player.view.display


@pytest.mark.parametrize("is_a_file", [True, False])
async def test_a_round_stays_on_show_and_says_why_it_cannot_be_analysed(database, is_a_file):
    code = race_with(database, "Bo", size=EXPERT)
    async with playing(database) as player:
        player.app.navigator.open(Race(code))
        await player.sees("2 players in the lobby")
        open_round(database, code)
        await player.sees("Place 1 of 2")
        screen = player.app.screen
        if is_a_file:
            player.app.call_later(player.app._open_file, GRID.encode())
        else:
            await player.press("Y")
        await player.sees("cannot be analysed")
        assert player.app.screen is screen


async def test_a_review_opens_on_the_moment_that_it_shows(database):
    store(database, played_like_a_person(BEGINNER, seed=3))
    async with playing(database, trail=["/review/1?move=3"]) as player:
        await player.sees("Analyse")
        moment = player.view.board.position
        await player.press("Y")
        await player.sees("9x9 · 10 mines")
        assert (player.view.board.position, player.view.board.layout) == (moment, None)


async def test_a_link_opens_as_a_puzzle_with_its_answer_hidden(database):
    async with playing(database, trail=[f"/position/{CODE}"]) as player:
        await player.sees("Open a cell that is provably safe.")
        await player.click(0)
        await player.sees("Not that one. This cell: 40% risk.")
        assert (player.view.risks, player.view.marks) == ({}, {})
        await player.click(7)
        await player.sees("Right.")
        await player.press("Y")
        await player.sees("5x4 · 4 mines")


async def test_a_fragments_margin_is_quiet_and_clear_of_the_row_labels(database):
    async with playing(database, trail=["/analyse"]) as player:
        await paste(player, f"{'#' * 25}\n{'11211' * 5}\n{'.' * 25}")
        await player.sees("0 ? ? ?")
        ((mark,),) = player.view.render_lines(Region(0, 0, 2, 1))
        assert (mark.style.bold, mark.style.bgcolor.name) == (False, player.app.palette.background)


def another_window(database):
    """Ada has begun a ranked game there, and it has been saved."""
    session = begin(Session(Account.at_terminal(database, "Ada"), GameRequest()))
    assert session.flush(10)
    return session


@pytest.mark.parametrize("is_open_first", [False, True])
async def test_a_game_in_another_window_is_not_ranked_after_analysis(database, is_open_first):
    async with playing(database, trail=[f"/analyse?code={CODE}"] * is_open_first) as player:
        if is_open_first:
            await player.sees("is safe.")
        session = another_window(database)
        if not is_open_first:
            player.app.navigator.open(Analysis(CODE))
        await player.sees("your unfinished game becomes practice")
        assert "is safe." not in player.prose
        assert player.app.navigator.addresses[-1] == f"/analyse?code={CODE}"
        await player.press("y")
        await player.sees("is safe.")
    finish(session)
    session.close(5)
    standing = session.game.standing
    assert (standing.rank, standing.practice_reason) == (None, PracticeReason.ASSISTED)


async def test_a_round_that_begins_in_another_window_shuts_an_open_board(database):
    async with playing(database, trail=[f"/analyse?code={CODE}"]) as player:
        await player.sees("is safe.")
        open_round(database, race_with(database, "Ada"))
        await player.sees("cannot be analysed during a round or a Sprint")
        assert "is safe." not in player.prose


@pytest.mark.parametrize("key", ["escape", "q", "b", "t"])
async def test_no_one_key_throws_a_drawing_away(database, key):
    async with playing(database, trail=["/analyse"]) as player:
        await player.press(*("1", "right") * 6)
        await player.press(key)
        await player.sees("Leave this position?")
        await player.press("enter")
        assert drawn(player).startswith("111111#")


@pytest.mark.parametrize("size", [(44, 48), (100, 22)])
async def test_on_a_phone_the_first_tap_moves_neither_the_board_nor_the_pens(database, size):
    async with playing(database, trail=["/analyse"], is_touch=True, terminal=size) as player:
        await player.sees("Where is your next move?")
        before = player.view.region, player.find("Covered")
        await player.click(20)
        await player.sees("Undo")
        assert (player.view.region, player.find("Covered")) == before


@pytest.mark.parametrize("is_elsewhere", [True, False])
async def test_a_sprint_shuts_it_from_another_window_but_not_once_it_has_ended_here(
    database, is_elsewhere, monkeypatch
):
    account = Account.at_terminal(database, "Ada")
    runner = Account.at_terminal(database, "Ada") if is_elsewhere else account
    sprint = LiveSprint(runner)
    sprint.answer(min(sprint.score.puzzle.safe), clock.now())
    sprint.end()
    runner.drain_outbox()
    async with playing(database, account=account, trail=[f"/analyse?code={CODE}"]) as player:
        if is_elsewhere:
            await player.sees("cannot be analysed during a round or a Sprint")
            later = clock.utc_now() + timedelta(seconds=21)
            monkeypatch.setattr(clock, "utc_now", lambda: later)
        await player.sees("is safe.")


async def test_a_supposed_number_is_named_as_one_after_later_changes(database):
    async with playing(database, trail=["/analyse"]) as player:
        await player.press("1", "G")
        await player.sees("Guess")
        await player.press("Q")
        await player.sees("What if row 9, column 1 shows")
        await player.press("enter")
        await player.sees("Supposing a 0.")
        await player.press("right", "right", "right", "2")
        await player.sees("Only supposed: row 9, column 1.")


async def test_the_browsers_back_leaves_it_though_its_question_is_open(database, monkeypatch):
    async def slowly(screen):
        await asyncio.sleep(0.2)

    monkeypatch.setattr(ConfirmDialog, "on_unmount", slowly, raising=False)
    async with playing(database, size=EXPERT) as player:
        await player.click(200)
        await player.press("Y")
        await player.sees("your unfinished game becomes practice")
        player.app.navigator.follow([Play()])
        await player.sees(lambda: len(player.app.screen_stack) == 1)
        assert player.game.rules.may_be_ranked


async def test_a_player_may_keep_both_a_drawing_and_a_ranked_game_in_another_window(database):
    async with playing(database, trail=["/analyse"]) as player:
        await player.press(*("1", "right") * 6)
        session = another_window(database)
        for question in ("becomes practice", "Leave this position?"):
            await player.sees(question)
            player.wait()
            await player.press("n")
        await player.sees("stays hidden until your ranked game has ended")
        session.give_up()
        assert session.close(10)
        await player.sees(lambda: not player.view.veil)
        assert drawn(player).startswith("111111#")
