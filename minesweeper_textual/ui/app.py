"""The app: it holds the player, the keys, the language and the look, and hands input on."""

import asyncio
import os
import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from rich.console import RenderableType
from textual import constants, events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from minesweeper_textual.art.palettes import PALETTES
from minesweeper_textual.art.skins import SKINS
from minesweeper_textual.client import Client
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.translation import (
    current_language,
    gettext_noop,
    system_language,
    tr,
    use_language,
)
from minesweeper_textual.play.account import Account
from minesweeper_textual.settings import language_setting
from minesweeper_textual.ui import rest
from minesweeper_textual.ui.input.commands import COMMANDS
from minesweeper_textual.ui.input.in_order import InputLine, has_messages
from minesweeper_textual.ui.input.keymap import Keymap
from minesweeper_textual.ui.input.slips import SlipGuard
from minesweeper_textual.ui.look.artist import Artist
from minesweeper_textual.ui.look.ascii_filter import AsciiFilter
from minesweeper_textual.ui.look.themes import palette_for, textual_theme
from minesweeper_textual.ui.terminal.abilities import Answered
from minesweeper_textual.ui.terminal.display import Display
from minesweeper_textual.ui.terminal.page_input import AskedToRest, FieldEdited
from minesweeper_textual.ui.terminal.page_link import PageLink
from minesweeper_textual.ui.terminal.variables import colour_system

if TYPE_CHECKING:
    from minesweeper_textual.club.club import Club

_FIRST_FRAME_SECONDS = 0.05


class MinesweeperApp(App[None]):
    TITLE = "Minesweeper"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (60, "wide")]  # noqa: RUF012 - as Textual declares it
    COMMAND_PALETTE_BINDING = "unbound"  # each screen opens its own, with only its own commands
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(
        self,
        account: Account,
        first_screen: Callable[[], Screen[Any]],
        client: Client,
        bookmark: rest.Bookmark | None = None,
    ) -> None:
        bookmark = bookmark or rest.Bookmark()
        self.account, self.client = account, client
        self.plainness_filters: list[LineFilter] = [AsciiFilter()] if client.ascii_only else []
        super().__init__()
        # Windows's own console sets no variables. Rich asks it, which is right only for its user.
        if constants.COLOR_SYSTEM == "auto" and (client.is_served or sys.platform != "win32"):
            self.console._color_system = colour_system(os.environ)
        if self.no_color:
            self.plainness_filters.append(NoColor())  # Textual alone would still send greys
        if client.is_touch:
            self.add_class("touch")
            self.scroll_sensitivity_y = 1  # a list follows the finger, a row for a row
        self.page = PageLink(self, client.is_own_page, lambda: getattr(self.screen, "echo", None))
        self.keymap = Keymap(account.preferences.keys)
        self.slips = SlipGuard()
        self.crash: Exception | None = None
        self.animation_level = "none"
        self.when_started: Callable[[], None] = lambda: None
        self._first_screen = first_screen
        self.input_line = InputLine(self, self._deliver)
        self._leaves_to_reopen = bookmark.leaves
        self.input_line.is_held = bool(bookmark.leaves)
        self.output = Display(
            self.console, self._write, bookmark.abilities, bookmark.next_picture, client.is_browser
        )
        self.graphics = client.graphics or (
            "off" if self.no_color else account.preferences.graphics
        )
        self.use_theme(account.preferences.theme)

    @cached_property
    def club(self) -> "Club":
        from minesweeper_textual.club.club import Club  # The first frame does not need it.

        return Club.of(self.account)

    def get_default_screen(self) -> Screen[Any]:
        return self._first_screen()

    def get_driver_class(self) -> type[Driver]:
        if self.client.is_served:
            from minesweeper_textual.ui.terminal.served import ServedDriver

            return ServedDriver
        if sys.platform == "win32":
            return super().get_driver_class()
        from minesweeper_textual.ui.terminal.posix import PosixDriver

        return PosixDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self.plainness_filters]

    def on_mount(self) -> None:
        self._follow_display()
        self.when_started()
        self._tell_page_the_look()
        queue = self.account.queue
        queue.wake = lambda: self.call_later(queue.receive_news)
        self.after_first_frame(queue.start)
        if self._leaves_to_reopen:
            self._reopening = asyncio.create_task(self._reopen())

    async def _reopen(self) -> None:
        """The visitor keeps their last picture until the same screen is ready behind it."""
        is_same = await rest.reopen(self, self._leaves_to_reopen)
        self._leaves_to_reopen = ()
        self.screen.refresh()
        self.call_later(self.input_line.release, keeps_waiting=is_same)

    def on_asked_to_rest(self, message: AskedToRest) -> None:
        packed = ""
        if self.account.queue.is_empty and not (self.input_line.is_held or rest.is_busy(self)):
            packed = self.bookmark().packed(may_lose_screen=message.is_urgent)
        self.page.tell_server(type="rest", bookmark=packed)

    def bookmark(self) -> rest.Bookmark:
        account, game = self.account, getattr(self.screen_stack[0], "game", None)
        guest = (account.name, account.preferences) if account.identity.is_guest else None
        return rest.Bookmark(*self.output.legacy, guest, game, rest.leaves_of(self))

    def start_afresh(self) -> None:
        """Have the server start another process for this visitor."""
        packed = rest.Bookmark(*self.output.legacy).packed(may_lose_screen=True)
        self.page.tell_server(type="restart", bookmark=packed)

    def after_first_frame(self, callback: Callable[[], object]) -> None:
        """For whatever loads the database, which would otherwise delay that frame."""
        self.call_after_refresh(self.set_timer, _FIRST_FRAME_SECONDS, callback)

    def control_for(self, command: str) -> str:
        """What to press for a command: its key, or on a touch screen its label."""
        if self.client.is_touch:
            return tr("“{label}”", label=tr(COMMANDS[command].label))
        return self.keymap.name(command)

    def press(self, command: str) -> str:
        """The start of a sentence that tells the player how to give a command."""
        message = gettext_noop("Tap {key}") if self.client.is_touch else gettext_noop("Press {key}")
        return tr(message, key=self.control_for(command))

    def offers(self, command: str) -> bool:
        """Whether a command makes sense where this player is."""
        return {
            "suspend": not self.client.is_served,
            "remap": not self.client.is_touch,
            "link_device": bool(self.client.visitor_key) and not self.client.is_guest,
        }.get(command, True)

    def treat_hold_as_tap(self, event: events.InputEvent) -> None:
        """Our page sends a long press as the right button, which only the board has a use for."""
        if self.client.is_touch and isinstance(event, events.MouseEvent) and event.button == 3:
            event.button = 1

    def describe(self, error: Exception) -> str:
        return describe_error(error, for_visitor=self.account.is_visitor)

    def wants_key(self, key: str) -> bool:
        return self.keymap.is_bound(key) or getattr(self.screen, "wants_any_key", False)

    def use_language(self, preference: str) -> None:
        use_language(preference or language_setting() or system_language())
        self._tell_page_the_look()

    def use_theme(self, name: str) -> None:
        self.theme_name = name = name if name in PALETTES else "dark"
        self.palette = palette_for(name, self.console.color_system)
        self.register_theme(theme := textual_theme(name, self.palette))
        self.theme = theme.name
        self._follow_display()
        self._tell_page_the_look()

    def use_graphics(self, wanted: str) -> None:
        self.graphics = wanted
        self._follow_display()

    @property
    def artist(self) -> Artist | None:
        return self.output.artist

    def _follow_display(self) -> None:
        is_off = self.client.ascii_only or self.client.is_stock_page
        wanted = "off" if is_off else self.graphics
        if wanted != "off" and self._driver and not self.is_headless:
            self.output.ask()
        if (
            self.output.draw_with(wanted, SKINS[self.theme_name], self.palette.background)
            and self._screen_stack
        ):
            self.theme_changed_signal.publish(self.current_theme)
            self.redraw_everything()

    def _write(self, data: str) -> None:
        if data and self._driver:
            self._driver.write(data)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if self._leaves_to_reopen:
            renderable = None
        if isinstance(renderable, LayoutUpdate | ChopsUpdate):
            renderable = self.output.memory.filtered(renderable, screen.outer_size)  # type: ignore[assignment]
        super()._display(screen, renderable)
        if renderable and self._screen_stack:
            self.page.follow_screen()
        if self.artist and self.artist.gallery.is_full:
            self.call_later(self._follow_display)

    def on_answered(self, message: Answered) -> None:
        self.output.hear(message)
        self._follow_display()
        if message.answer["attributes"] and self.graphics == "sixel" and not self.output.has_sixel:
            self.notify(tr("This terminal reports no sixel. Try --graphics auto."), timeout=15)

    def on_resize(self) -> None:
        self.output.note_resize()
        self._follow_display()
        self.call_after_refresh(self.screen.refresh)

    def on_app_focus(self) -> None:
        if self.output.note_return():
            self.redraw_everything()

    def action_interrupt(self) -> None:
        """In a browser, Ctrl+C means copy."""
        if not self.client.is_browser:
            self.exit()
        elif copy := getattr(self.screen, "action_copy", None):
            copy()

    def action_suspend(self) -> None:
        if sys.platform != "win32" and not (self.client.is_served or self.is_headless):
            from minesweeper_textual.ui.terminal.posix import stop_until_in_foreground

            with self.suspend():
                stop_until_in_foreground(sys.stdin.fileno())
            self.redraw_everything()

    def redraw_everything(self) -> None:
        self.output.memory.forget()
        self.screen.refresh(layout=True)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self.input_line.join(event)
        elif not isinstance(event, events.AppBlur):  # it would keep the focus from every dialog
            await super().on_event(event)

    async def _deliver(self, event: events.Event) -> bool:
        if self.page.takes(event):
            return isinstance(event, FieldEdited)
        if self._is_slip(event):
            return False
        if isinstance(event, events.Paste) and (fit := getattr(self.screen, "fit_paste", None)):
            fit(event)
        if self._screen_takes(event):  # at once, unless it has a message to pass on
            return has_messages(self.screen_stack)
        await super().on_event(event)
        return True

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

    def _tell_page_the_look(self) -> None:
        palette = PALETTES["dark"] if self.palette.is_terminals_own else self.palette
        colours = {
            name: getattr(palette, name) for name in ("background", "panel", "text", "accent")
        }
        self.page.tell(
            language=current_language(), colours=colours, hold=self.account.preferences.hold_ms
        )

    @property
    def _background_screens(self) -> list[Screen[Any]]:
        """Textual would repaint all of an opaque screen whenever the one beneath it changed."""
        return super()._background_screens if self._screen_stack and self.screen.is_modal else []

    def _handle_exception(self, error: Exception) -> None:
        """Keep the error for the command to report, in place of Textual's traceback."""
        self.crash = self.crash or getattr(error, "error", error)
        super()._handle_exception(error)
        self._exit_renderables.clear()
