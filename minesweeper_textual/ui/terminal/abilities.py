"""Asks a terminal what it can draw, and chooses how pictures get there."""

import re
from dataclasses import dataclass

from textual.message import Message

from minesweeper_textual.ui.terminal.outlets import RGB, Canvas, Kitty, Outlet, Sixel

CELL_QUESTION = "\x1b[16t"
QUESTIONS = f"\x1b[>0q{CELL_QUESTION}\x1b[c"
"""Its name, the size of a cell, and its attributes, which nearly every terminal gives."""
_KITTY_QUESTION = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
"""Asked only of those that may know it, since some others would print it."""
ANSWER = re.compile(
    r"\x1bP>\|(?P<name>[^\x1b\x07]*).*"
    r"|\x1b_G[^;]*;(?P<kitty>.*)"
    r"|\x1b\[6;(?P<height>\d{1,3});(?P<width>\d{1,3})t"
    r"|\x1b\[\?(?P<attributes>[\d;]*)c"
)
_KITTY_VERSION = re.compile(r"kitty\D*(\d{1,4})\.(\d{1,4})")
_FIRST_WITH_PLACEHOLDERS = (0, 28)
_RIGHT_IN_SIXEL = ("xterm(", "foot(")
"""Others claim sixel too, but round a picture's height up, or leave it on top of later text."""
_MULTIPLEXERS = ("tmux", "zellij", "screen")
_USUAL_CELL = (10, 20)


@dataclass
class Answered(Message):
    answer: re.Match[str]


@dataclass
class Abilities:
    """What has been heard so far. A terminal that says nothing has none."""

    name: str = ""
    cell: tuple[int, int] | None = None
    has_sixel: bool = False
    has_kitty_protocol: bool = False
    is_in_tmux: bool = False
    is_multiplexed: bool = False
    """If so, any other answer may be the outer terminal's, and another may be attached later."""

    def hear(self, answer: re.Match[str]) -> str:
        """Returns whatever should be asked next."""
        if answer["width"]:
            self.measure(int(answer["width"]), int(answer["height"]))
        elif answer["kitty"]:
            self.has_kitty_protocol = answer["kitty"].startswith("OK")
        elif answer["attributes"]:
            self.has_sixel = "4" in answer["attributes"].split(";")[1:]
        elif name := (answer["name"] or "").lower():
            self.name = name
            self.is_in_tmux |= name.startswith("tmux")
            self.is_multiplexed |= name.startswith(_MULTIPLEXERS)
            return _KITTY_QUESTION if self._has_placeholders and not self.is_multiplexed else ""
        return ""

    def measure(self, width: int, height: int) -> None:
        if 2 <= width <= 100 and width <= height <= 4 * width:
            self.cell = width, height

    @property
    def cell_or_guess(self) -> tuple[int, int]:
        return self.cell or _USUAL_CELL

    def outlet(self, wanted: str, *, is_browser: bool, ground: RGB | None = None) -> Outlet | None:
        """``wanted`` is a value of ``--graphics``. None means characters."""
        if wanted == "off" or is_browser:
            return Canvas() if wanted != "off" and self.cell else None
        way = self._way_known_to_be_right if wanted == "auto" else wanted
        if way == "kitty":
            return Kitty(is_in_tmux=self.is_in_tmux)
        return Sixel(ground=ground) if way == "sixel" else None

    @property
    def _way_known_to_be_right(self) -> str:
        """A wrong board is far worse than a plain one, so a terminal's claim is not enough."""
        if self.is_multiplexed:
            return "off"
        if self._has_placeholders and self.has_kitty_protocol:
            return "kitty"
        # A sixel is not scaled to its cells, so their size must be known.
        is_right = self.name.startswith(_RIGHT_IN_SIXEL) and self.has_sixel and self.cell
        return "sixel" if is_right else "off"

    @property
    def _has_placeholders(self) -> bool:
        """Others have kitty's protocol in part, and no question tells them apart but the name."""
        if version := _KITTY_VERSION.match(self.name):
            return tuple(map(int, version.groups())) >= _FIRST_WITH_PLACEHOLDERS
        return self.name.startswith(("ghostty", "libghostty"))
