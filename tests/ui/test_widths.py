"""Names in a full line, on a terminal that draws each part of an emoji by itself."""

import re

import pytest
from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Size
from textual.strip import Strip

from minesweeper_textual.ui.look.widths import room_for
from minesweeper_textual.ui.terminal.screen_memory import ScreenMemory


def drawn_in_parts(line):
    width = cell_len(line)
    frame = ScreenMemory(None, None).encode([(0, [(0, Strip([Segment(line)]))])], Size(width, 1))
    row, x = [""] * width, 0
    for column, character in re.findall(r"\x1b\[1;(\d+)H|\x1b\[[\d;]*m|(.)", frame):
        if column:
            x = int(column) - 1
        elif (room := room_for(character)) and (x := x + room) <= width:
            row[x - room : x] = [character, ""][:room]
    return "".join(row)


@pytest.mark.parametrize("emoji", ["👍🏽", "👩\u200d💻", "👨\u200d👩\u200d👧", "👍🏽👍🏿"])
@pytest.mark.parametrize(
    "line", ["Ann {}: 3 games", "{} Ann: 3 games ", "│{} Ann│", "Ann {}  Help"]
)
def test_an_emoji_costs_a_full_line_no_letter(emoji, line):
    shown = drawn_in_parts(line.format(emoji))
    assert emoji[0] in shown
    assert re.findall(r"[!-~│]", shown) == re.findall(r"[!-~│]", line.format(""))


def test_an_emoji_keeps_its_parts_where_there_is_room():
    assert drawn_in_parts("👍🏽 Ann    3.000") == "👍🏽 Ann  3.000"
