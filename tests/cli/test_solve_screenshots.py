import random
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.position import COVERED, QUESTION, Position
from minesweeper_textual.engine.sketch import Sketch
from minesweeper_textual.formats.positions import read_given
from tests.support.commands import json_from, minesweeper
from tests.support.screenshots import TUNED, played, saved, window

GAME = played(LEVELS["beginner"], random.Random(2))


def picture_of(position):
    return window(position, TUNED["pale"], 20)


def test_it_prints_what_it_read_and_the_total_that_it_took():
    status, out, err = minesweeper("solve", "-", stdin=saved(picture_of(GAME)))
    heading, _, rest = out.partition("\n")
    grid, _, answer = rest.partition("\n\n")
    assert (status, heading) == (0, "Read from the picture:")
    assert "taken to be 10, as is usual for 9x9" in err
    assert answer == minesweeper("solve", "-", "--mines", 10, stdin=str(GAME)).out
    assert answer == minesweeper("solve", "-", "--mines", 10, stdin=grid).out


def test_another_size_is_a_fragment_without_its_total_and_json_stays_json():
    game = played(BoardSize(11, 7, 12), random.Random(2))
    data = saved(picture_of(game), 80)
    status, _, err = minesweeper("solve", "-", stdin=data)
    assert (status, "solved as a fragment" in err) == (0, True)
    as_text = json_from("solve", "-", "--mines", 12, stdin=str(game))
    assert json_from("solve", "-", "--mines", 12, stdin=data) == as_text


def test_solve_and_analyse_take_a_framed_board_as_whole_and_a_crop_as_a_fragment():
    whole = saved(picture_of(GAME))
    crop = saved(picture_of(GAME).crop((15, 60, 15 + 9 * 20, 60 + 9 * 20)))
    assert read_given(whole).sketch == Sketch.of(GAME)
    assert read_given(crop).sketch == Sketch.parse_fragment(str(GAME))
    as_text = json_from("solve", "-", "--fragment", stdin=str(GAME))
    assert json_from("solve", "-", stdin=crop) == as_text
    assert json_from("solve", "-", "--fragment", stdin=whole) == as_text
    assert "only part of the board" in minesweeper("solve", "-", "--mines", 10, stdin=crop).err


def test_a_players_question_mark_is_a_covered_cell():
    asked = Position(GAME.size, GAME.cells.replace(bytes([COVERED]), bytes([QUESTION]), 3))
    assert read_given(saved(picture_of(asked))).sketch == Sketch.of(GAME)


def test_it_says_when_the_picture_has_another_board():
    picture = Image.new("RGB", (900, 400), "teal")
    picture.paste(picture_of(GAME), (20, 20))
    assert "more than one" not in minesweeper("solve", "-", stdin=saved(picture)).err
    picture.paste(picture_of(GAME), (560, 70))
    assert "more than one board" in minesweeper("solve", "-", stdin=saved(picture)).err


def test_it_refuses_a_doubtful_cell_by_name():
    row, col = divmod(GAME.cells.index(1), 9)
    left, top = 15 + col * 20, 60 + row * 20
    picture = picture_of(GAME)
    ImageDraw.Draw(picture).line((left + 4, top + 5, left + 15, top + 14), "purple", 5)
    status, out, err = minesweeper("solve", "-", stdin=saved(picture))
    assert (status, "Chance" in out) == (2, False)
    assert f"(row,column): {row + 1},{col + 1}." in err


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "BMP", "TIFF"])
def test_another_kind_of_picture_is_told_which_kinds_are_read(kind):
    picture_of(GAME).save(file := BytesIO(), kind)
    assert "PNG or a JPEG" in minesweeper("solve", "-", stdin=file.getvalue()).err


def test_a_replay_and_a_grid_with_no_total_are_told_where_to_go():
    replay = "RawVF_Version: Rev5\nWidth: 2\nBoard:\n*0\n00\n"
    (line,) = minesweeper("solve", "-", stdin=replay).err.splitlines()
    assert "minesweeper review" in line
    assert "--fragment" in minesweeper("solve", "-", stdin=str(GAME)).err


def test_review_points_a_picture_to_where_analyse_is():
    Path("board.png").write_bytes(saved(picture_of(GAME)))
    assert "Analyse under Puzzles" in minesweeper("review", "board.png").err


def test_text_keeps_its_own_limit_and_loads_no_reader():
    assert "1,000,000 bytes" in minesweeper("solve", "-", stdin="#" * 1_000_001).err
    Path("grid.txt").write_text(f"9x9x10\n{GAME}")
    code = (
        "import sys; from minesweeper_textual import cli;"
        "assert cli.run(['solve', 'grid.txt']) == 0; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "PIL"}.intersection(loaded)
