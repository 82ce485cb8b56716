"""The half of the app that faces the terminal: its colours, pictures, theme and frames."""

import os
import sys
from collections.abc import Sequence

from textual import constants
from textual.filter import LineFilter, NoColor
from textual.geometry import Size

from minesweeper_textual.art.palettes import PALETTES
from minesweeper_textual.art.skins import SKINS
from minesweeper_textual.client import Client
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.internals.app import PatchedApp, Rows
from minesweeper_textual.ui.look.artist import Artist
from minesweeper_textual.ui.look.ascii_filter import AsciiFilter
from minesweeper_textual.ui.look.themes import GreyBlends, PlainBlack, palette_for, textual_theme
from minesweeper_textual.ui.terminal.abilities import Answered
from minesweeper_textual.ui.terminal.decoder import InputDecoder
from minesweeper_textual.ui.terminal.display import Display
from minesweeper_textual.ui.terminal.page_link import PageLink
from minesweeper_textual.ui.terminal.variables import colour_system

_PLAIN_BLACK = PlainBlack()


class TerminalApp(PatchedApp):
    def __init__(self, client: Client, theme: str, graphics: str) -> None:
        """``theme`` and ``graphics`` are the player's stored choices."""
        self.client = client
        self.plainness_filters: list[LineFilter] = [AsciiFilter()] if client.ascii_only else []
        super().__init__()
        # Windows's own console sets no variables. Rich asks it, which is right only for its user.
        if constants.COLOR_SYSTEM == "auto" and (client.is_served or sys.platform != "win32"):
            self.colours = colour_system(os.environ)
        if self.no_color:
            self.plainness_filters.append(NoColor())  # Textual alone would still send greys.
        self.decoder = InputDecoder(self.wants_key)
        self.page = PageLink(self, is_own_page=client.is_own_page)
        self.output = Display(self.colours, self._write, is_browser=client.is_browser)
        self.graphics = client.graphics or ("off" if self.no_color else graphics)
        if client.cell:
            self.output.abilities.measure(*client.cell)
        self.use_theme(theme)
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_for = self.theme

    def refresh_css(self, animate: bool = True) -> None:
        """Textual would parse every style twice before the first frame, for the same theme."""
        if self._styled_for != self.theme:
            self._styled_for = self.theme
            super().refresh_css(animate)

    def wants_key(self, key: str) -> bool:
        """Whether Alt with a key is meant as one key, and not as Esc and then that key."""
        return False

    def get_line_filters(self) -> Sequence[LineFilter]:
        own = [_PLAIN_BLACK] if self.palette.is_terminals_own else []
        return [*super().get_line_filters(), *own, *self.plainness_filters]

    def backdrop_filters(self) -> Sequence[LineFilter]:
        """The filters for a dialog's own screen, which shows the one beneath it, faded."""
        filters = self.get_line_filters()
        return [GreyBlends(), *filters] if self.console.color_system == "256" else filters

    def on_mount(self) -> None:
        self.follow_display()

    def use_theme(self, name: str) -> None:
        self.theme_name = name = name if name in PALETTES else "dark"
        self.palette = palette_for(name, self.console.color_system)
        self.register_theme(theme := textual_theme(name, self.palette))
        self.theme = theme.name
        self.follow_display()

    def use_graphics(self, wanted: str) -> None:
        self.graphics = wanted
        self.follow_display()

    @property
    def artist(self) -> Artist | None:
        return self.output.artist

    def follow_display(self) -> None:
        """Draw as the theme, the setting and the terminal's answers so far now call for."""
        is_off = self.client.ascii_only or self.client.is_stock_page
        wanted = "off" if is_off else self.graphics
        if wanted != "off" and self.driver and not self.is_headless:
            self.output.ask()
        has_changed = self.output.draw_with(wanted, SKINS[self.theme_name], self.palette.background)
        if has_changed and self.screen_stack:
            self.theme_changed_signal.publish(self.current_theme)
            self.redraw_everything()

    def encode_frame(self, rows: Rows, size: Size) -> str:
        return self.output.memory.encode(rows, size)

    def after_frame(self) -> None:
        if self.artist and self.artist.gallery.is_full:
            self.call_later(self.follow_display)

    def redraw_everything(self) -> None:
        self.output.memory.forget()
        self.screen.refresh(layout=True)

    def on_answered(self, message: Answered) -> None:
        self.output.hear(message)
        self.follow_display()
        lacks_sixel = message.answer["attributes"] and not self.output.abilities.has_sixel
        if lacks_sixel and self.graphics == "sixel":
            self.notify(tr("This terminal reports no sixel. Try --graphics auto."), timeout=15)

    def on_resize(self) -> None:
        self.output.note_resize()
        self.follow_display()
        self.call_after_refresh(self.screen.refresh)

    def on_app_focus(self) -> None:
        if self.output.note_return():
            self.redraw_everything()

    def _write(self, data: str) -> None:
        if data and self.driver:
            self.driver.write(data)
