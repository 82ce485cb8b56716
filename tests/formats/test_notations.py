"""Labelled grids and other programs' notations."""

import json
import random
from collections import Counter
from itertools import product
from pathlib import Path
from string import ascii_uppercase

import pytest

from minesweeper_textual.engine import BoardSize, Game, InputError, Layout, Status
from minesweeper_textual.engine.position import read_position
from minesweeper_textual.formats.exchange import decode_shared, load_layout
from minesweeper_textual.solver import Position
from tests.support.commands import json_from, minesweeper

LAYOUT = "..*./..../*..."
LETTERS = [*ascii_uppercase, *("A" + letter for letter in ascii_uppercase)]
LABELS = {"0": list(map(str, range(40))), "1": list(map(str, range(1, 41))), "A": LETTERS}
EMOJI = {"*": "💣", "#": "⬜", "F": "🚩"} | {each: each + "\ufe0f\u20e3" for each in "012345678"}
NUMBERS = {"*": -1, "#": 10, "F": 11} | {str(each): each for each in range(9)}
BOARD = "# MINESWEEPER-BOARD v0.1\n# Render: ascii\n\nauthor: Ada\nrows: {}\ncolumns: {}\nmines: {}"
BOARD += "\ngame_mode: classic\n\n"


def lines(text):
    return text.replace("/", "\n")


def table(rows, style, top, left, corner):
    cells = [[LABELS[left][at], *row] if left else list(row) for at, row in enumerate(rows)]
    if top:
        cells.insert(0, [corner] * bool(left) + LABELS[top][: len(rows[0])])
    if style == "aligned":
        width = max(len(cell) for row in cells for cell in row)
        return "\n".join(" ".join(cell.rjust(width) for cell in row) for row in cells)
    if style == "markdown":
        first, *others = ("| " + " | ".join(row) + " |" for row in cells)
        return "\n".join([first, "|" + "---|" * len(cells[0]), *others])
    if style == "packed":
        head = (
            ["   " * bool(left) + "".join(each[-1] for each in cells.pop(0)[bool(left) :])]
            if top
            else []
        )
        return "\n".join(
            head + [(f"{row.pop(0):>2} " if left else "") + "".join(row) for row in cells]
        )
    return "\n".join(style.join(row) for row in cells)


def notations(rows, mines, rng):
    """Each notation's name, and the rows written in it."""
    zeros = [row.replace(".", "0") for row in rows]
    styles = ("aligned", "markdown", "packed", " ", ",", ";", "\t")
    for top, left in product(("", *LABELS), repeat=2):
        style, corner = rng.choice(styles), rng.choice(["", "", "#", "y", "0"])
        if style == "packed" and top == "A" and len(rows[0]) > 26:
            style = "aligned"
        yield "labelled" if top or left else "clean", table(rows, style, top, left, corner)
    for style in styles:
        yield "clean", table(rows, style, "", "", "")
    yield "list", json.dumps(rows, indent=rng.choice([None, 2]))
    yield "list", f"board = {[list(row) for row in rows]}"
    yield "list", json.dumps([[NUMBERS[cell] for cell in row] for row in zeros])
    emoji = ["".join(map(EMOJI.get, row)) for row in zeros]
    yield "list", json.dumps(emoji)
    yield "emoji", "\n".join(emoji)
    section = "[view]" if set("".join(rows)) & set("#F") else "[real]"
    for grid in (emoji, [row.replace("#", "U") for row in zeros]):
        yield ".board", BOARD.format(len(rows), len(rows[0]), mines) + "\n".join([section, *grid])


def generated(count, sides):
    """Layouts, with and without their numbers, and positions from play, each with its rows."""
    rng = random.Random(1)
    for seed in range(count):
        width, height = rng.choice(sides), rng.choice(sides)
        if (area := width * height) == 1:
            continue
        size = BoardSize(width, height, rng.randint(1, max(area // 3, 1)))
        layout = Layout.random(size, (0, 0), seed=seed, opening=False)
        shift = rng.randrange(area)
        layout = Layout(size, frozenset((cell + shift) % area for cell in layout.mines))
        yield layout, str(layout).replace(".", rng.choice(".0")).split(), rng
        cells = "".join(
            "*" if at in layout.mines else str(n) for at, n in enumerate(layout.numbers)
        )
        yield layout, [cells[at : at + width] for at in range(0, area, width)], rng
        game = Game(layout)
        for cell in rng.sample(range(area), rng.randrange(area)):
            if game.status in (Status.READY, Status.PLAYING):
                (game.flag if cell in layout.mines else game.open)(*divmod(cell, width))
        yield game.position, str(game.position).replace(".", rng.choice(".0")).split(), rng


def read_back(count, sides):
    """Each text with its notation, and whether it was read right, misread or refused."""
    for meant, rows, rng in generated(count, sides):
        mines = meant.size.mines
        for name, text in notations(rows, mines, rng):
            try:
                read = Layout.parse(text) if type(meant) is Layout else Position.parse(text, mines)
            except InputError as error:
                yield name, text, "ambiguous" if "could be" in str(error) else str(error)
            else:
                yield name, text, "right" if read == meant else "misread"


def test_generated_grids_read_back_in_every_notation():
    results = list(read_back(16, (4, 5, 9, 10, 11, 16, 30)))
    assert len(results) == 1440
    assert [each for each in results if each[2] != "right"] == []


def test_small_generated_grids_are_never_misread():
    results = list(read_back(60, (2, 3, 4)))
    assert [each for each in results if each[2] == "misread"] == []
    assert Counter(name for name, _, result in results if result != "right").keys() <= {"labelled"}


def test_a_clean_grid_of_one_row_or_column_keeps_every_cell():
    results = read_back(40, (1, 2, 3, 5))
    assert {result for name, _, result in results if name != "labelled"} == {"right"}


@pytest.mark.parametrize("text", ["0 * .", "1,*,.,.", "0/*/1", "1/0/0/1/*"])
def test_a_lone_number_that_does_not_fit_as_a_cell_is_refused(text):
    with pytest.raises(InputError, match="could be a label or a mistake"):
        Layout.parse(lines(text))


@pytest.mark.parametrize("cell", ["{} ", " {}", "{}  ", " {} "])
def test_stars_with_gaps_between_them_are_never_read_as_a_wider_board(cell):
    layouts = {each for each, _, _ in generated(150, (2, 3, 4, 9)) if type(each) is Layout}
    for layout in layouts:
        rows = str(layout).replace(".", " ").split("\n")
        text = "\n".join("".join(map(cell.format, row)) for row in rows)
        with pytest.raises(InputError, match="cells or the gaps between them"):
            Layout.parse(text)


def test_a_stray_blank_after_each_row_of_stars_is_not_read_as_a_column():
    assert Layout.parse("**  \n * *\n*** ").size.width == 4
    with pytest.raises(InputError, match="every line ends with a blank"):
        Layout.parse("**   \n * * \n***  ")
    assert Layout.parse("5x3\n**   \n * * \n***  ").size.width == 5


def test_a_size_tells_that_stars_have_no_gaps():
    assert str(Layout.parse("3x2\n*  \n  *")) == "*..\n..*"


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2,3/.,.,*,./.,.,.,./*,.,.,.",
        ",0,1,2,3/0,0,1,-1,1/1,1,2,1,1/2,-1.0,1.0,0.0,0.0",
        "1 ..*./2 ..../3 *...",
        "1 . . * ./2 . . . ./3 * . . .",
        "1. ..*./2. ..../3. *...",
        "01: ..*./02: ..../03: *...",
        "A B C D/1 . . * ./2 . . . ./3 * . . .",
        "a b c d/. . * ./. . . ./* . . .",
        " ABCD/1..*./2..../3*...",
        "4x3x2/  0 1 2 3/0 . . * ./1 . . . ./2 * . . .",
        "4 3/1 ..*./2 ..../3 *...",
        '"","A","B","C","D"/"1",".",".","*","."/"2",".",".",".","."/"3","*",".",".","."',
        "    1 2 3 4/  +---------+/1 | . . * . |/2 | . . . . |/3 | * . . . |/  +---------+",
        "| | | | |/|:-:|:-:|:-:|:-:|/| |1|*|1|/|1|2|1|1|/|*|1| | |",
        ",0,1,2,3/0,,1,*,1/1,1,2,1,1/2,*,1,,",
        ",A,B,C,D/1,,,*,/2,,,,/3,*,,,",
        "  1 2 3 4/1   1 * 1/2 1 2 1 1/3 * 1    ",
        "⬜⬜💣⬜/⬜⬜⬜⬜/💣⬜⬜⬜",
        "||⬜||||⬜||||💣||||⬜||/||⬜||||⬜||||⬜||||⬜||/||💣||||⬜||||⬜||||⬜||",
        "```python/[(' ', ' ', '*', ' '),  # the top/ '....',/ [-1, 1.0, 0, 0],/]/```",
        "[[0, 1, 9, 1], [1, 2, 1, 1], [9, 1, 0, 0]]",
        "[[ 0  1 -1  1]/ [ 1  2  1  1]/ [-1  1  0  0]]",
        "[[ 0.  1. -1.  1.]/ [ 1.  2.  1.  1.]/ [-1.  1.  0.  0.]]",
        "[['.' '.' '*' '.']/ ['.' '.' '.' '.']/ ['*' '.' '.' '.']]",
        "|A|B|C|D|/|-|-|-|-|/|.|.|*|.|/|.|.|.|.|/|*|.|.|.|",
    ],
)
def test_the_same_layout_in_each_notation(text):
    Path("board.txt").write_text(lines(text), encoding="utf-8")
    assert str(load_layout("board.txt")[0]) == lines(LAYOUT)


@pytest.mark.parametrize(
    "above", ["# comment", "# by me/# 16x16 board", "# ok", "## A puzzle/", "Level 1"]
)
@pytest.mark.parametrize("grid", ["##1./##1.", "# # 1 ./# # 1 .", '["##1.", "##1."]'])
def test_comments_above_a_grid_are_skipped_and_named(above, grid):
    with pytest.warns(UserWarning, match="skipped as a title"):
        assert str(Position.parse(lines(f"{above}/{grid}"), 2)) == "##1.\n##1."


@pytest.mark.parametrize("text", ["1 2 3 #/# # # #", "1 #/2 #/3 #/# #", "# 1/1 #", "1 # #"])
def test_cells_that_look_like_labels_are_kept(text):
    assert read_position(lines(text)).rows == text.replace(" ", "").split("/")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("..*./.3../*...", "The 3 at row 2, column 2 should be 2"),
        ("A B/1 * 2/2 . .", "The 2 at row 1, column 2 should be 1"),
        ("*9/..", "The 9 at row 1, column 2 should be 1"),
        ("1 ..*./2 ..../4 *...", "The 1 at row 1, column 1 should be 0"),
        ("A B C/..*./....", "3 column labels, but the rows have 4 cells"),
        ("1 ..*./2 .o..", "Line 2, column 4: 'o'"),
        (",0,1,2/0,.,*/1,.,.", "3 column labels, but the rows have 2 cells"),
        ("*   */  *  ", "cells or the gaps between them"),
        ("1 *    /2     *", "cells or the gaps between them"),
        ("1 * */2 ** //3 ***", "lines 1 and 3 differ in length"),
        ("0,1,2/0,*,0", "could be 2x1 or 3x1"),
        ("012/0*0", "3 column labels, but the rows have 2 cells"),
        ("[[0, 1], [1, -1]", "not valid JSON or Python"),
        ("[" * 100_000, "not valid JSON or Python"),
        ("[[]]", "no grid"),
        ("[[0, null]]", "Row 1: 'None' is not a cell"),
        ("[[0, 0], [0]]", "each row of the list as a line: Line 2 has 1 cells"),
        ("[[10, 1], [1, 1]]", "as a position does"),
        ("[[15, 1], [1, 1]]", "lost game"),
        (BOARD.format(1, 2, 1) + "[view]/U1", r"needs one \[real\] grid"),
        (BOARD.format(2, 2, 1) + "[real]/*1", "size of 2x2, but the grid is 2x1"),
        (BOARD.format(1, 2, 2) + "[real]/*1", "2 as the mine total"),
        ("[real]/*1", "needs a number after each of rows"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_layout_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Layout.parse(lines(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((f"x{other}1/xx1", "both x and") for other in "#?H⬜"),
        ("..../.121/.100", "use . or a blank for covered"),
        ("..../.1../....", "use . or a blank for covered"),
        ("..../....", "use . or a blank for covered"),
        ("0,0,1,,/0,0,1,,/1,1,2,,/,,,,/,,,,", "use . or a blank for covered"),
        ("1,,,/1,2,,/0,1,,", "use . or a blank for covered"),
        ("123/###", "could be labels or a mistake"),
        ("1#/2#", "could be labels or a mistake"),
        ("1F../11..", "use . or a blank for covered"),
        ("  1 2 3/1 . 1  /2 . 2 1/3 . . .", "use . or a blank for covered"),
        ('[[" ", 1], [" ", " "]]', "use . or a blank for covered"),
        *((f"[[10, {number}], [1, 1]]", "view of a lost game") for number in (14, 15, 16)),
        *((BOARD.format(1, 3, 1) + f"[view]/U1{each}", "view of a lost") for each in "X@#💥💣❌"),
        ("⬜💥/⬜⬜", "view of a lost game"),
        ("💣💥/⬜⬜", "lost game"),
        ("UU@/UX1", "view of a lost game"),
        ("  1 2/1 * 1/2 # 1/You hit a mine.", "a layout or a lost game"),
        (BOARD.format(1, 2, 1) + "[real]/*1", r"needs one \[view\] grid"),
    ],
)
def test_a_bad_position_names_the_cause(text, cause):
    Path("view.txt").write_text(lines(text), encoding="utf-8")
    outcome = minesweeper("solve", "view.txt", "--mines", 2)
    assert outcome.status == 2
    assert cause.replace("\\", "") in outcome.err


@pytest.mark.parametrize("is_fragment", [False, True])
@pytest.mark.parametrize(
    "text", ["1 # # 1/1 2 # 2/0 1 # 3", "1 # # #/1 2 # #/1 2 3 4", "3 1 # #/2 1 2 #/1 0 1 #"]
)
def test_labels_at_the_right_or_below_or_counting_down_are_never_cells(text, is_fragment):
    with pytest.raises(InputError, match="could be labels"):
        read_position(lines(text), is_fragment=is_fragment)


def test_a_board_file_gives_a_layout_and_a_position_with_its_total():
    Path("a.board").write_text(lines(BOARD.format(1, 4, 1) + "[real]/*100//[view]/U1UU/"))
    assert minesweeper("generate", "--board", "a.board").out == "*...\n"
    assert json_from("solve", "a.board")["best_move"]["col"] == 4


def test_a_size_with_a_nine_is_no_title():
    assert Position.parse("9 2 4\n#########\n#########").size == BoardSize(9, 2, 4)


@pytest.mark.parametrize(
    "game_id",
    [
        "9x9:4,4,m0a1b2c3d4e5f60718293a",
        "9x9n10#123456789012345",
        "9x9n10:r10,u,0123abcd",
        "50x50:4,4,m" + "a1" * 313,
        "https://example.org/puzzles/js/mines.html#9x9n10%23123",
    ],
    ids=range(5),
)
def test_a_tatham_game_id_is_named_wherever_it_is_given(game_id):
    Path("id.txt").write_text(f"{game_id}\n")
    for source in (game_id, "id.txt"):
        assert "Tatham" in minesweeper("generate", "--board", source).err
        assert "Tatham" in minesweeper("solve", source, "--mines", 10).err
    with pytest.raises(InputError, match="Tatham"):
        decode_shared(f" {game_id} ")


def test_a_file_may_be_named_like_a_game_id():
    Path("2x1#1").write_text("*.")
    assert str(load_layout("2x1#1")[0]) == "*."
