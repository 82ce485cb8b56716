"""Position codes, and positions that are given with no total or to the wrong command."""

import random
import zlib
from pathlib import Path

import pytest

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.position import Position
from minesweeper_textual.engine.sketch import Edges, Sketch
from minesweeper_textual.formats.board_code import sealed
from minesweeper_textual.formats.position_code import decode_position_code, position_code_of
from minesweeper_textual.formats.positions import read_given
from tests.support.commands import json_from, minesweeper
from tests.support.games import EXPERT
from tests.support.oracle import stuck_positions
from tests.support.screenshots import TUNED, played, saved, window

GRID = "#####\n#F###\n11211\n....."
WHOLE = Sketch.of(Position.parse(GRID, 4))


def test_a_code_brings_back_its_position_however_it_is_pasted():
    (expert,) = map(Sketch.of, stuck_positions(EXPERT, 1))
    assert len(position_code_of(expert)) < 250
    for sketch in (expert, WHOLE, WHOLE.resized(BoardSize(5, 4, 0), Edges.TOP | Edges.LEFT)):
        code = position_code_of(sketch)
        for text in (
            code,
            f" {code[:9]}\r\n{code[9:]}\n",
            f"```\n{code}\n```",
            f"https://club.example/games/position/{code}/?from=chat",
            f"http://club.example:8000/analyse?code={code}",
        ):
            assert read_given(text.encode()).sketch == sketch


def test_a_released_code_keeps_its_meaning():
    assert decode_position_code("mp1-BQQABP_j5AQBLiBmZGRiZGQAAQDqbQ") == WHOLE


def test_a_damaged_code_is_refused():
    code, header = position_code_of(WHOLE), bytes([2, 1, 0, 1, 255])
    wrong_cells = (b"\x09", b"\x09\x0c", bytes(10**7))
    for bad in (
        *(code[:end] for end in range(4, len(code))),
        *("mp1-" + sealed(header + zlib.compress(cells, 9, -15)) for cells in wrong_cells),
        "mp1-" + sealed(header[:-1] + b"\x10" + zlib.compress(b"\x09\x09", 9, -15)),
        "mp1-王",
    ):
        with pytest.raises(InputError, match="mistyped or cut short"):
            decode_position_code(bad)


@pytest.mark.parametrize("rows", ["123\n###", "01\n1#", "5#\n##", "#1\n#2\n#3"])
def test_a_fragments_edge_may_count_mines_that_are_out_of_sight(rows):
    assert str(read_given(rows.encode()).sketch) == rows.replace("0", ".")


def test_labels_are_taken_off_a_fragment_only_where_they_cannot_be_cells():
    assert str(read_given(b"  1 2 3\n1 # 2 #\n2 # # #").sketch) == "#2#\n###"
    with pytest.raises(InputError, match="labels or cells"):
        read_given(b"1 2 3\n# # #\n# # #")


def test_a_total_comes_from_the_header_or_the_option_and_is_never_guessed():
    assert (
        read_given(f"5x4x4\n{GRID}".encode()).sketch == read_given(GRID.encode(), 4).sketch == WHOLE
    )
    assert read_given(b"#########\n" * 8 + b"1########").sketch.open_edges is Edges.ALL


def test_solve_gives_a_fragment_only_what_is_proved():
    answer = json_from("solve", "-", "--fragment", stdin=GRID)
    assert [each["risk"] for each in answer["cells"]] == [None] * 5 + [0, 1, 0, 1, 0]
    assert (answer["position"], answer["best_move"]["row"], answer["exact"]) == (GRID, 2, True)
    # Against a wall, this 1-1 would clear the third cell.
    assert json_from("solve", "-", "--fragment", stdin="###\n11#")["best_move"] is None
    assert json_from("solve", "-", "--mines", 1, stdin="###\n11#")["best_move"]["risk"] == 0
    assert minesweeper("solve", "-", "--fragment", "--mines", 4, stdin=GRID).status == 2


@pytest.mark.parametrize("command", ["--board", "review"])
def test_a_position_given_for_a_layout_or_a_replay_points_to_the_analysis_board(command):
    Path("position.txt").write_text(GRID)
    Path("picture.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(40))
    Path("notes.txt").write_text("Neither a layout nor a position.")
    for source in ("position.txt", "picture.png", position_code_of(WHOLE), "notes.txt"):
        status, _, error = minesweeper(command, source)
        assert (status, "minesweeper analyse" in error) == (2, source != "notes.txt")


def test_a_total_that_was_only_guessed_never_makes_a_picture_impossible():
    dense = played(BoardSize(9, 9, 35), random.Random(3))
    picture = saved(window(dense, TUNED["pale"], 20))
    with pytest.warns(UserWarning, match="usual total of 10 does not fit"):
        assert read_given(picture).sketch == Sketch(BoardSize(9, 9, 0), dense.cells, Edges.NONE)
    assert minesweeper("solve", "-", stdin=picture).status == 0
    assert "impossible" in minesweeper("solve", "-", "--mines", 10, stdin=picture).err
