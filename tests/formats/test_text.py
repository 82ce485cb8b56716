import pytest

from minesweeper_textual.engine import InputError, Layout
from minesweeper_textual.formats.exchange import load_layout
from minesweeper_textual.formats.files import decode_text
from minesweeper_textual.solver import Position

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
        f"Rätsel\n{CLEAN}".encode("cp1252"),
        CLEAN.lower().replace(".", "0").encode(),
        b"# F 1 .\n# # 1 .\n# # # 1",
        b"#\tF\t1\t.\n#\t#\t1\t.\n#\t#\t#\t1",
        b"Title;;;\n#;F;1;.;\n#;#;1;.;\n#;#;#;1;\n;;;;\n",
        b'"#","F",1,0\n"#", "#", 1, 0\n"#","#","#",1',
    ],
)
def test_a_position_as_people_save_it_reads_the_same(saved):
    assert Position.parse(decode_text(saved), 3) == Position.parse(CLEAN, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("....\n..x.\n....", "Line 2, column 3: 'x'"),
        ("..x.\n....\n....", "Line 1, column 3: 'x'"),
        ("###\n121\n...", "Line 1, column 1: '#'"),
        ("....\n...\n....", "Line 2 has 3 cells, but line 1 has 4"),
        ("..\n\n..", "Line 2 is blank"),
        ("*,,.\n.,,.", "Line 1, column 3: a cell is empty"),
        ("*,10\n.,10", "one character"),
        ("." * 256, "the limit is 255"),
        (".\n" * 256, "the limit is 255"),
        ("**\n**", "0 to 3 mines"),
    ],
)
def test_a_bad_grid_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Layout.parse(text)


def test_a_huge_file_is_refused_without_being_read(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(1 << 36)  # sparse: reading it whole would exhaust memory
    with pytest.raises(InputError, match=r"huge\.txt.*limit of 1,000,000 bytes"):
        load_layout("huge.txt")
