"""What is sent for a row that the terminal already shows."""

import pytest
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.strip import Strip

from minesweeper_textual.ui.terminal.screen_memory import ScreenMemory


@pytest.mark.parametrize(
    ("text", "style", "sent"),
    [
        ("3", "red", ""),
        ("4", "red", "\x1b[1;3H\x1b[0;31m4"),
        ("3", "green", "\x1b[1;3H\x1b[0;32m3"),
        ("3", "red on blue", "\x1b[1;3H\x1b[0;31;44m3"),
        ("3", "reverse red", "\x1b[1;3H\x1b[0;7;31m3"),
    ],
)
def test_a_cell_is_sent_if_its_text_or_only_its_style_has_changed(text, style, sent):
    def frame(text, style):
        row = Strip([Segment("ab"), Segment(text, Style.parse(style)), Segment("cd")])
        return memory.encode(iter([(0, [(0, row)])]), Size(5, 2))

    memory = ScreenMemory(ColorSystem.TRUECOLOR, None)
    frame("3", "red")
    assert frame(text, style) == sent + "\x1b[0m"
