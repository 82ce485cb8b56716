"""The app: it holds the player, the keys and the look, and hands input to the screens in order."""

import asyncio
import sys
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from textual import constants, events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.ui.ascii_filter import AsciiFilter
from minesweeper_textual.ui.cell_art import CellPainter
from minesweeper_textual.ui.keymap import Keymap
from minesweeper_textual.ui.slips import SlipGuard
from minesweeper_textual.ui.themes import PALETTES, for_256_colours, textual_theme

_LONGEST_WAIT_SECONDS = 1.0


class MinesweeperApp(App[None]):
    TITLE = "Minesweeper"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(
        self, account: Account, first_screen: Callable[[], Screen[Any]], *, ascii_only: bool = False
    ) -> None:
        self._extra_filters: list[LineFilter] = [AsciiFilter()] if ascii_only else []
        super().__init__()
        if self.no_color:
            self._extra_filters.append(NoColor())  # Textual alone would still send greys
        self.account = account
        self.ascii_only = ascii_only
        self.keymap = Keymap(account.preferences.keys)
        self.slips = SlipGuard()
        self.crash: Exception | None = None
        self.animation_level = "none"
        self.when_started: Callable[[], None] = lambda: None
        self._first_screen = first_screen
        self._waiting_input: deque[events.InputEvent | events.Paste] = deque()
        self.use_theme(account.preferences.theme)

    def get_default_screen(self) -> Screen[Any]:
        return self._first_screen()

    def get_driver_class(self) -> type[Driver]:
        if "web_driver" in (constants.DRIVER or ""):
            from minesweeper_textual.ui.terminal.browser import BrowserDriver

            return BrowserDriver
        if sys.platform == "win32":
            return super().get_driver_class()
        from minesweeper_textual.ui.terminal.posix import PosixDriver

        return PosixDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._extra_filters]

    def on_mount(self) -> None:
        self.when_started()

    def use_theme(self, name: str) -> None:
        name = name if name in PALETTES else "dark"
        palette = PALETTES[name]
        if self.console.color_system != "truecolor":
            palette = for_256_colours(palette)
        self.painter = CellPainter(palette, ascii_only=self.ascii_only, no_colour=self.no_color)
        self.register_theme(theme := textual_theme(name, palette))
        self.theme = theme.name

    def action_interrupt(self) -> None:
        """In a browser, Ctrl+C means copy."""
        if not self.is_web:
            self.exit()
        elif copy := getattr(self.screen, "action_copy", None):
            copy()

    def action_suspend(self) -> None:
        if sys.platform != "win32" and not (self.is_web or self.is_headless):
            from minesweeper_textual.ui.terminal.posix import stop_until_in_foreground

            with self.suspend():
                stop_until_in_foreground(sys.stdin.fileno())
            self.redraw_everything()

    def redraw_everything(self) -> None:
        self.screen.refresh(layout=True)

    async def on_event(self, event: events.Event) -> None:
        """Deliver each input only when the last has had all its effects.

        Textual passes keys and clicks through a queue for each widget, so that a fast player's
        next input could overtake the last, or reach a dialog before its field had the focus.
        """
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._waiting_input.append(event)
            if len(self._waiting_input) == 1:
                await self._deliver_input()
        elif not isinstance(event, events.AppBlur):  # it would keep the focus from every dialog
            await super().on_event(event)

    async def _deliver_input(self) -> None:
        while self._waiting_input:
            event = self._waiting_input[0]
            if self._is_busy() and clock.now() - event.time < _LONGEST_WAIT_SECONDS:
                await asyncio.sleep(0)
                self.call_later(self._deliver_input)
                return
            self._waiting_input.popleft()
            if not self._is_slip(event) and not self._screen_takes(event):
                await super().on_event(event)

    def _is_busy(self) -> bool:
        pumps = (self, *self.screen_stack, *self.screen.walk_children())
        return not self.screen.is_mounted or any(pump.message_queue_size for pump in pumps)

    def _is_slip(self, event: events.Event) -> bool:
        screen = self.screen
        if isinstance(event, events.MouseEvent):
            return self.slips.drops_mouse(event, (screen, getattr(screen, "scene", None)))
        if isinstance(event, events.Key):
            return self.slips.drops_key(event, screen if screen.is_modal else None)
        return False

    def _screen_takes(self, event: events.Event) -> bool:
        take_input = getattr(self.screen, "take_input", None)
        return bool(take_input and isinstance(event, events.InputEvent) and take_input(event))

    def _handle_exception(self, error: Exception) -> None:
        """Keep the error for the command to report, in place of Textual's traceback."""
        self.crash = self.crash or getattr(error, "error", error)
        super()._handle_exception(error)
        self._exit_renderables.clear()
