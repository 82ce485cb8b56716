"""The app's side of the screen: what the terminal can draw, and what it has been sent."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

from rich.color import Color, ColorSystem
from rich.segment import Segment

from minesweeper_textual.art.skins import Skin
from minesweeper_textual.ui.look.artist import Artist
from minesweeper_textual.ui.look.gallery import Gallery
from minesweeper_textual.ui.terminal.abilities import CELL_QUESTION, QUESTIONS, Abilities, Answered
from minesweeper_textual.ui.terminal.outlets import RGB, Canvas, Outlet
from minesweeper_textual.ui.terminal.screen_memory import ScreenMemory
from minesweeper_textual.ui.terminal.variables import is_multiplexed


class Display:
    def __init__(
        self, colours: ColorSystem | None, write: Callable[[str], None], *, is_browser: bool
    ) -> None:
        self.artist: Artist | None = None
        """None while boards are drawn in characters."""
        self.memory = ScreenMemory(colours, None)
        self.outlet: Outlet | None = None
        self.abilities = Abilities()
        self._colours, self._write, self._is_browser = colours, write, is_browser
        self._gallery: Gallery | None = None
        self._has_asked = False

    def ask(self) -> None:
        """Nothing waits for the answers. A browser needs no asking, and Windows hears none."""
        if not (self._has_asked or self._is_browser or sys.platform == "win32"):
            self._has_asked = True
            self.abilities.is_multiplexed |= is_multiplexed(os.environ)
            self._measure()
            self._write(QUESTIONS)

    def hear(self, message: Answered) -> None:
        self._write(self.abilities.hear(message.answer))

    def note_resize(self) -> None:
        """The terminal may have rearranged its text, and the font may be another size."""
        self.memory.forget()
        self.note_return()
        if self._has_asked:
            self._measure()
            self._write(CELL_QUESTION)

    def note_return(self) -> bool:
        """The window may have been hidden or detached. Returns whether to repaint."""
        return bool(self.outlet and self.outlet.forget_if_unreliable())

    def draw_with(self, wanted: str, skin: Skin, ground: str) -> bool:
        """Follow the theme, the setting and the answers so far. Returns whether to repaint."""
        outlet, cell = (
            self.abilities.outlet(
                wanted, is_browser=self._is_browser, ground=self._as_shown(ground)
            ),
            self.abilities.cell_or_guess,
        )
        last = self.artist
        if outlet == self.outlet and (
            not last
            or ((last.skin, last.gallery.cell) == (skin, cell) and not last.gallery.is_full)
        ):
            return False
        self.free_pictures()
        self.outlet, self.artist, self.memory = outlet, None, ScreenMemory(self._colours, None)
        if outlet:
            self._write(outlet.greeting())
            self._gallery = Gallery(cell, ground, self._gallery.next if self._gallery else 0)
            self.artist = Artist(self._gallery, skin, is_animated=outlet.is_cheap)
            self.memory = ScreenMemory(self._colours, (self._gallery, outlet))
        return True

    def introduce(self, lines: list[Segment]) -> int:
        """Give our page a picture that it may draw by itself. Returns the picture's number."""
        assert self.artist is not None
        assert isinstance(self.outlet, Canvas)
        picture = self.artist.gallery.patches[lines[0].text[0]].picture
        self._write(self.outlet.introduction(picture))
        return picture.number

    def free_pictures(self) -> None:
        self.memory.forget()
        if self.outlet:
            self._write(self.outlet.farewell())

    def _as_shown(self, colour: str) -> RGB | None:
        """The terminal may have only a near colour. None for one of its own, which we can't see."""
        system = self._colours
        shown = Color.parse(colour).downgrade(system) if system else Color.default()
        return None if shown.is_system_defined else shown.get_truecolor()

    def _measure(self) -> None:
        """For a terminal that tells the system its pixels, but does not answer the question."""
        if sys.platform != "win32":
            import fcntl
            import struct
            import termios

            with suppress(OSError, ZeroDivisionError):
                rows, columns, *size = struct.unpack(
                    "4H", fcntl.ioctl(0, termios.TIOCGWINSZ, bytes(8))
                )
                self.abilities.measure(size[0] // columns, size[1] // rows)
