from pathlib import Path

import pytest

from minesweeper_textual.engine import BoardSize, InputError, Layout
from minesweeper_textual.formats.board_link import board_link_of
from minesweeper_textual.formats.exchange import load_layout
from minesweeper_textual.formats.files import decode_text
from minesweeper_textual.solver import Position
from tests.support.commands import json_from, minesweeper

CLEAN = "#F1.\n##1.\n###1\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        f"\n\n{CLEAN}\n  \n".encode(),
        f"My puzzle no. 1\n\n{CLEAN}".encode(),
        f"My puzzle\nSource: a friend\n\n{CLEAN}".encode(),
        f"Rätsel\n{CLEAN}".encode("cp1252"),
        CLEAN.lower().replace(".", "0").encode(),
        f"```text\n{CLEAN}```\n".encode(),
        f"4x3x3\n{CLEAN}".replace("#", "H").encode(),
        f"Puzzle\n~~~\n4 3\n{CLEAN}~~~".replace("#", "x").encode(),
        b"  1 2 3 4\n1 # F 1 .\n2 # # 1 .\n3 # # # 1\n2 mines left.",
        b"#;F;1,0;0,0\n#;#;1,0;0,0\n#;#;#;1,0",
        b"  #F1.\n  ##1.\n  ###1",
        b"# F 1 .\n# # 1 .\n# # # 1",
        b"#\tF\t1\t.\n#\t#\t1\t.\n#\t#\t#\t1",
        b"Title;;;\n#;F;1;.;\n#;#;1;.;\n#;#;#;1;\n;;;;\n",
        b'"#","F",1,0\n"#", "#", 1, 0\n"#","#","#",1',
    ],
)
@pytest.mark.filterwarnings("ignore:Line . was skipped")
def test_a_position_as_people_save_it_reads_the_same(saved):
    assert Position.parse(decode_text(saved), 3) == Position.parse(CLEAN, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("*  *\n *\n*", "only stars and blanks, and lines 1 and 2 differ"),
        ("....\n..x.\n....", "Line 2, column 3: 'x'"),
        ("..x.\n....\n....", "Line 1, column 3: 'x'"),
        ("###\n121\n...", "Line 1, column 1: '#'"),
        ("....\n...\n....", "Line 2 has 3 cells, but line 1 has 4"),
        ("..\n\n..", "Line 2 is blank"),
        pytest.param(".." + "\r" * 200_000 + "..", "is blank", id="many returns"),
        ("*,,.\n.,,.", "Line 1, column 3: a cell is empty"),
        ("*,10\n.,10", "one character"),
        ("." * 256, "the limit is 255"),
        (".\n" * 256, "the limit is 255"),
        ("**\n**", "0 to 3 mines"),
        ("oooo\n.*..", "Line 1, column 1: 'o'"),
        ("0 1 0\n0 0 1", "no mines that they count"),
        ("1 1 1\n1 9 2\n1 1 1", "The 2 at row 2, column 3 should be 1"),
        ("*,1,\n1,1,\n", "ends with a blank, which could be an empty cell"),
        ("3x3x1\n*..\n...", "size of 3x3, but the grid is 3x2"),
        ("3x2x2\n*..\n...", "gives 2 as the mine total, which is not 1"),
        ("0.5,*\n1.0,1.0", "one character, not '0.5'"),
    ],
)
def test_a_bad_grid_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Layout.parse(text)


@pytest.mark.parametrize(
    ("posted", "meant"),
    [
        ("*1 1*", "*...*"),
        (" 1*\n 11\n111\n1*1", "..*/.../.../.*."),
        ("1 1 1\n1 9 1\n1 1 1", ".../.*./..."),
        (
            "09 09 00 02 01 01 05 03",
            "/".join(["." * 9, ".*" + "." * 7, "." * 9, ".....*...", *["." * 9] * 5]),
        ),
        ("```\n0301 0001 0200\n```", "..*"),
        ("2 2\n*.\n..", "*./.."),
        ("2 2\n* .\n. .", "*./.."),
        ("2 2\n* *\n2 2", "../**/.."),
        ("0.0,1.0,*,1.0", "..*."),
        ("0.0 1.0 * 1.0", "..*."),
        ("\t0,0\n\t0,0", "../.."),
        ("\t1;1\n\t1;*", "../.*"),
        ("*,1,,\n1,1,,\n,,,\n", "*.../..../...."),
        ("*1  \n11  \n    ", "*.../..../...."),
        ("4x3x1\n*1\n11", "*.../..../...."),
        ("1,*,\n1,1,\n", ".*/.."),
        ("```\n*.\n```\nthanks!", "*."),
        ("*00\n000", "*../..."),
        ("*  *\n    \n *  \n    \n", "*..*/..../.*../...."),
        ("```\r\n * \r\n  *\r\n```", ".*./..*"),
        ("*,,\n,*,", "*../.*."),
        ("b=32&m=hg", "*../.**"),
        ("<https://example.org/#/editor?m=HG&amp;b=\n32>\n", "*../.**"),
        ("00\n00\n00\n00", "../../../.."),
    ],
)
def test_a_layout_as_people_post_it(posted, meant):
    Path("posted.txt").write_text(posted)
    assert str(load_layout("posted.txt")[0]) == meant.replace("/", "\n")


@pytest.mark.parametrize(
    ("posted", "meant"),
    [
        ("xxxx\n1xx1", "####/1##1"),
        ("##\n1\ufe0f\u20e31\ufe0f\u20e3", "##/11"),
        ("1x2x1\n1x2x1", "1#2#1/1#2#1"),
        ("  1#\n 12#\n 1##", "..1#/.12#/.1##"),
        ("    1 #\n1 1 2 #\n# # # #", "..1#/112#/####"),
        ("   \n111\n1#1", ".../111/1#1"),
        ("1#1\n111\n   \n111\n###", "1#1/111/.../111/###"),
        (",,1,#\n1,1,2,#\n#,#,#,#", "..1#/112#/####"),
        ("\t\t\t\n1\t1\t1\t1\nx\tx\tx\tx", "..../1111/####"),
        ("  ##1\n  ##1", "##1/##1"),
        ("\n    1##\n    1##\n", "1##/1##"),
        ("# # 1\n#  # 1", "##1/##1"),
        ("2 2\n# #\n# #", "22/##/##"),
    ],
)
def test_a_position_as_people_post_it(posted, meant):
    assert str(Position.parse(posted, 2)) == meant.replace("/", "\n")


def test_a_blank_that_could_be_a_cell_or_an_indent_is_refused():
    for text in (" 1##\n 1##", "```\n    1##\n    1##\n```", ",1,#,#\n,1,#,#"):
        with pytest.raises(InputError, match="empty cell or an indent"):
            Position.parse(text, 1)


def test_a_first_line_can_give_the_mine_total():
    assert json_from("solve", "-", stdin="4x1x1\nH1HH")["best_move"]["col"] == 4
    assert "which is not 2" in minesweeper("solve", "-", "--mines", 2, stdin="4x1x1\nH1HH").err
    assert minesweeper("solve", "-", stdin="H1HH").status == 2


def test_what_line_play_prints_can_be_solved():
    printed = minesweeper("text", "--level", "expert", "--seed", 1, stdin="o 4 4\n").out
    last_board = printed.splitlines()[-18:]
    position = Position.parse("\n".join(last_board), 99)
    assert (position.size.width, position.size.height, position.cells[93]) == (30, 16, 0)


def test_a_huge_file_is_refused_without_being_read(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(1 << 36)  # sparse: reading it whole would exhaust memory
    with pytest.raises(InputError, match=r"huge\.txt.*limit of 1,000,000 bytes"):
        load_layout("huge.txt")


@pytest.mark.parametrize(
    "top",
    [
        "0,1,#DIV/0!,1",
        "# # # #  (here)",
        "####  <- look here",
        "top: ####",
        "#N/A,1,#N/A,1",
        "#oops##",
        "#N/A,#N/A,#N/A,1",
        "⬜1🚩🟦",
    ],
)
@pytest.mark.parametrize("title", ["", "A puzzle\n"])
def test_a_line_that_is_mostly_cells_is_never_dropped_as_a_title(top, title):
    Path("grid.txt").write_text(f"{title}{top}\n#,#,#,#\n1,1,1,1\n0,0,0,0")
    outcome = minesweeper("solve", "grid.txt", "--mines", 3)
    assert (outcome.status, f"Line {1 + bool(title)}" in outcome.err.splitlines()[-1]) == (2, True)


def test_a_numbered_last_row_with_a_note_is_not_dropped():
    with pytest.raises(InputError, match="Line 3"):
        Position.parse("  1 2 3\n1 # 1 .\n2 # 1 . (here)", 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"My puzzle\n{CLEAN}", "grid.txt: Line 1 was skipped as a title: 'My puzzle'"),
        ("xx1.\nxx1.\nxxx1", ""),
    ],
)
def test_a_skipped_title_is_named_on_standard_error(text, words):
    Path("grid.txt").write_text(text.replace("1.\n", "11\n"))
    outcome = minesweeper("solve", "grid.txt", "--mines", 3)
    said = [line for line in outcome.err.splitlines() if line.startswith("Warning")]
    assert [words in line for line in said] == [True] * bool(words)


@pytest.mark.parametrize(
    "sides", [(9, 9), (30, 16), (16, 30), (5, 12), (12, 5), (1, 111), (255, 3)]
)
def test_a_layout_goes_through_a_link(sides):
    layout = Layout.random(BoardSize(*sides, 7), (0, 0), seed=1)
    link = board_link_of(layout)
    assert load_layout(f"https://example.org/?{link}") == (layout, None)
    for broken, words in ((link[:-1], "copied whole"), (link + "z", "0 to 9"), ("b=1", "needs m=")):
        with pytest.raises(InputError, match=words):
            load_layout(broken)
