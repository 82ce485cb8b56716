"""Asks a terminal what it can draw, and chooses how pictures get there."""

import re
from dataclasses import dataclass

from textual.message import Message

from minesweeper_textual.ui.terminal.outlets import Canvas, Kitty, Outlet, Sixel, through_tmux

CELL_QUESTION = "\x1b[16t"
_NAME_QUESTION = "\x1b[>0q"
QUESTIONS = f"{_NAME_QUESTION}{CELL_QUESTION}\x1b[c"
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
_OUR_PAGE = "minesweeper"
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

    def hear(self, answer: re.Match[str]) -> str:
        """Returns whatever should be asked next."""
        if answer["width"]:
            self.measure(int(answer["width"]), int(answer["height"]))
        elif answer["kitty"]:
            self.has_kitty_protocol = answer["kitty"].startswith("OK")
        elif answer["attributes"]:
            self.has_sixel = "4" in answer["attributes"].split(";")[1:]
        elif (name := (answer["name"] or "").lower()).startswith("tmux"):
            was_known, self.is_in_tmux = self.is_in_tmux, True
            return "" if was_known else through_tmux(_NAME_QUESTION)
        elif name:
            self.name = name
            question = through_tmux(_KITTY_QUESTION) if self.is_in_tmux else _KITTY_QUESTION
            return question if self._has_placeholders else ""
        return ""

    def measure(self, width: int, height: int) -> None:
        if 2 <= width <= 100 and width <= height <= 4 * width:
            self.cell = width, height

    @property
    def cell_or_guess(self) -> tuple[int, int]:
        return self.cell or _USUAL_CELL

    def outlet(self, wanted: str, *, is_browser: bool) -> Outlet | None:
        """``wanted`` is a value of ``--graphics``. None means characters."""
        if wanted == "off" or is_browser:
            return Canvas() if wanted != "off" and self.name == _OUR_PAGE else None
        has_kitty = self._has_placeholders and self.has_kitty_protocol
        if wanted == "kitty" or (wanted == "auto" and has_kitty):
            return Kitty(is_in_tmux=self.is_in_tmux)
        # A sixel is not scaled to its cells, and tmux does not keep one in its place.
        has_sixel = self.has_sixel and self.cell and not self.is_in_tmux
        return Sixel() if wanted == "sixel" or has_sixel else None

    @property
    def _has_placeholders(self) -> bool:
        """Others have kitty's protocol in part, and no question tells them apart but the name."""
        if version := _KITTY_VERSION.match(self.name):
            return tuple(map(int, version.groups())) >= _FIRST_WITH_PLACEHOLDERS
        return self.name.startswith(("ghostty", "libghostty"))
