"""The three ways that a picture reaches a screen. Each draws a strip of one row at a time."""

import secrets
from abc import ABC, abstractmethod
from base64 import b64encode
from dataclasses import dataclass, field
from functools import cache

from minesweeper_textual.art.surfaces import png_of
from minesweeper_textual.protocol import picture_definition
from minesweeper_textual.ui.look.gallery import Picture, character_of

_PLACEHOLDER = "\U0010eeee"
_NUMBERING = (  # kitty's combining marks for rows and columns 0, 1, 2 and so on
    "\u0305\u030d\u030e\u0310\u0312\u033d\u033e\u033f\u0346\u034a\u034b\u034c\u0350\u0351\u0352"
    "\u0357\u035b\u0363\u0364\u0365\u0366\u0367\u0368\u0369\u036a\u036b\u036c\u036d\u036e\u036f"
)
_CHUNK = 4096
_REPORT_FOCUS = "\x1b[?1004h"

RGB = tuple[int, int, int]


@dataclass
class Outlet(ABC):
    is_cheap = True
    """Whether a picture is sent only once, so that whole boards may be dimmed or animated."""
    _sent: set[Picture] = field(default_factory=set, compare=False)

    @abstractmethod
    def strip(self, picture: Picture, row: int, start: int, end: int) -> str:
        """Draws some columns of one row at the cursor, which may then be anywhere."""

    def greeting(self) -> str:
        """Prepares the terminal."""
        return ""

    def forget_if_unreliable(self) -> bool:
        """Call when the window comes back. Returns whether pictures must be sent again."""
        return False

    def farewell(self) -> str:
        """Frees whatever the terminal holds."""
        self._sent.clear()
        return ""

    def _is_new(self, picture: Picture) -> bool:
        is_new = picture not in self._sent
        self._sent.add(picture)
        return is_new


class Canvas(Outlet):
    """Our page is sent the SVG, and draws it over the private characters, which stay hidden."""

    def strip(self, picture: Picture, row: int, start: int, end: int) -> str:
        patches = "".join(character_of(picture, row, column) for column in range(start, end))
        return f"{self.introduction(picture)}\x1b[8m{patches}\x1b[28m"

    def introduction(self, picture: Picture) -> str:
        fields = (picture.number, picture.columns, picture.rows, picture.role, picture.svg)
        return picture_definition(*fields) if self._is_new(picture) else ""

    def farewell(self) -> str:
        return super().farewell() + picture_definition()


@dataclass
class Kitty(Outlet):
    """Unicode placeholders, whose colour is the picture's id."""

    is_in_tmux: bool = False
    _red: int = field(default_factory=lambda: 1 + secrets.randbelow(255), compare=False)
    """The top byte of each id, which keeps them apart from another program's."""
    _in_doubt: set[Picture] = field(default_factory=set, compare=False)
    """Pictures that were sent, but may not have reached the terminal that is now attached."""

    def strip(self, picture: Picture, row: int, start: int, end: int) -> str:
        green, blue = divmod(picture.number, 256)
        patches = "".join(_PLACEHOLDER + _NUMBERING[row] + mark for mark in _NUMBERING[start:end])
        upload = self._upload(picture) if self._is_new(picture) else ""
        return f"{upload}\x1b[38;2;{self._red};{green};{blue}m{patches}"

    def greeting(self) -> str:
        return _REPORT_FOCUS * self.is_in_tmux

    def forget_if_unreliable(self) -> bool:
        """tmux keeps no pictures, and passes on none while the window is hidden or detached."""
        if self.is_in_tmux:
            self._in_doubt |= self._sent
            self._sent.clear()
        return self.is_in_tmux

    def farewell(self) -> str:
        held, self._in_doubt = self._sent | self._in_doubt, set()
        freeing = (self._command(f"a=d,d=I,q=2,i={self._id(each)}") for each in held)
        return "".join(freeing) + super().farewell()

    def _upload(self, picture: Picture) -> str:
        data = b64encode(png_of(picture.svg)).decode()
        head = f"a=T,U=1,f=100,i={self._id(picture)},c={picture.columns},r={picture.rows},"
        return "".join(
            self._command(
                f"{head * (not at)}q=2,m={at + _CHUNK < len(data):d};{data[at : at + _CHUNK]}"
            )
            for at in range(0, len(data), _CHUNK)
        )

    def _id(self, picture: Picture) -> int:
        return self._red << 16 | picture.number

    def _command(self, body: str) -> str:
        command = f"\x1b_G{body}\x1b\\"
        return _through_tmux(command) if self.is_in_tmux else command


@dataclass
class Sixel(Outlet):
    """The terminal keeps no pictures, so each strip is sent whenever it is shown."""

    is_cheap = False
    ground: RGB | None = None
    """The colour behind the pictures. It is unknown when it is the terminal's own."""

    def __post_init__(self) -> None:
        self._strips = cache(_sixel_strip)

    def strip(self, picture: Picture, row: int, start: int, end: int) -> str:
        return self._strips(picture, row, start, end, self.ground)


def _sixel_strip(picture: Picture, row: int, start: int, end: int, ground: RGB | None) -> str:
    from minesweeper_textual.ui.terminal.sixel import encode_part

    across, down = picture.columns, picture.rows
    part = (start / across, row / down, end / across, (row + 1) / down)
    sixel, is_opaque = encode_part(png_of(picture.svg), part, ground)
    return sixel if is_opaque else f"\x1b7{' ' * (end - start)}\x1b8{sixel}"


def _through_tmux(sequence: str) -> str:
    return "\x1bPtmux;" + sequence.replace("\x1b", "\x1b\x1b") + "\x1b\\"
