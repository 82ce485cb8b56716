"""The app: it holds the player, the keys and the language, and hands input on."""

import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.screen import Screen

from minesweeper_textual.art.palettes import PALETTES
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
from minesweeper_textual.play.session import Session
from minesweeper_textual.protocol import Packet
from minesweeper_textual.settings import language_setting
from minesweeper_textual.ui.hooks import ScreenHooks
from minesweeper_textual.ui.input.commands import COMMANDS
from minesweeper_textual.ui.input.in_order import InputLine, has_messages
from minesweeper_textual.ui.input.keymap import Keymap
from minesweeper_textual.ui.input.messages import Say
from minesweeper_textual.ui.input.slips import SlipGuard
from minesweeper_textual.ui.navigator import Navigator
from minesweeper_textual.ui.routes import AnalysisOf, Play, Route, route_at
from minesweeper_textual.ui.terminal.page_input import FieldEdited, PacketArrived
from minesweeper_textual.ui.terminal.terminal_app import TerminalApp

if TYPE_CHECKING:
    from minesweeper_textual.club.club import Club

SCREENS_CSS = Path(__file__).resolve().with_name("screens.tcss")
_FIRST_FRAME_SECONDS = 0.05
_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3


class MinesweeperApp(TerminalApp):
    TITLE = "Minesweeper"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (60, "wide")]  # noqa: RUF012 - as Textual declares it
    COMMAND_PALETTE_BINDING = "unbound"  # Each screen opens its own, with only its own commands.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(
        self,
        account: Account,
        client: Client,
        screen_for: Callable[[Route], Screen[Any]],
        trail: Sequence[Route],
        session: Session | None = None,
    ) -> None:
        """With a ``session``, the game screen lies under the trail. Otherwise its first does."""
        self.account, self.session = account, session
        super().__init__(client, account.preferences.theme, account.preferences.graphics)
        if not session:  # Textual reads no styles for the screen that an app starts with.
            self.css_path.append(SCREENS_CSS)
        if client.is_touch:
            self.add_class("touch")
            self.scroll_sensitivity_y = 1  # A list follows the finger, a row for a row.
        self.animation_level = "none"
        self.when_started: Callable[[], None] = lambda: None
        self.keymap = Keymap(account.preferences.keys)
        self.slips = SlipGuard()
        self.input_line = InputLine(self, self._deliver)
        self.navigator = Navigator(
            self,
            self.input_line,
            screen_for,
            lambda at: self.club.games.get(at).replay,
            self.say_error,
        )
        self._screen_for, self._trail = screen_for, [Play(), *trail] if session else trail
        self._asked_trail = list(client.trail)
        self._names_version = account.club_names_version

    @cached_property
    def club(self) -> "Club":
        from minesweeper_textual.club.club import Club  # The first frame does not need it.

        return Club.of(self.account)

    @property
    def top(self) -> ScreenHooks:
        return self.navigator.screens[-1]

    def get_default_screen(self) -> Screen[Any]:
        return self._screen_for(self._trail[0])

    def get_driver_class(self) -> type[Driver]:
        if self.client.is_served:
            from minesweeper_textual.ui.terminal.served import ServedDriver

            return ServedDriver
        if sys.platform == "win32":
            return super().get_driver_class()
        from minesweeper_textual.ui.terminal.posix import PosixDriver

        return PosixDriver

    def on_mount(self) -> None:
        self.when_started()
        self.use_keymap(self.keymap)
        writer = self.account.writer
        writer.wake = lambda: self.call_later(writer.run_callbacks)
        writer.listeners.append(self._check_names)
        self.after_first_frame(self.parse_other_styles)
        self.after_first_frame(writer.start)
        self.navigator.start(self._trail[1:])

    def after_first_frame(self, callback: Callable[[], object]) -> None:
        """For whatever loads the database, which would otherwise delay that frame."""
        self.call_after_refresh(self.set_timer, _FIRST_FRAME_SECONDS, callback)

    def after_frame(self) -> None:
        super().after_frame()
        if self.client.is_own_page and not self.input_line.is_held:
            palette = PALETTES["dark"] if self.palette.is_terminals_own else self.palette
            colours = {
                "background": palette.background,
                "panel": palette.panel,
                "text": palette.text,
                "accent": palette.accent,
            }
            hold = self.account.preferences.hold_ms
            trail = {"now": self.navigator.addresses, "asked": self._asked_trail}
            self.page.tell(language=current_language(), colours=colours, hold=hold, trail=trail)
        if self.page.has_stamps:
            self.page.tell(echo=self.top.echo, field=self.page.field, chooser=self.top.file_button)

    def on_packet_arrived(self, message: PacketArrived) -> None:
        match message.kind, message.fields:
            case Packet.REST, {"is_urgent": is_urgent}:
                self._tell_server_where(Packet.REST, is_willing=self.may_rest(is_urgent=is_urgent))
            case Packet.CELL_SIZE, {"pixels": [width, height]}:
                self.output.abilities.measure(width, height)
                self.follow_display()
            case Packet.FILE, part if (data := self.page.receive(part)) is not None:
                self._open_file(data)
            case Packet.GO, {"trail": addresses}:
                self.page.forget("trail")
                self._asked_trail = addresses
                self.navigator.follow(list(map(route_at, addresses)))
                self.call_after_refresh(self.after_frame)

    def _open_file(self, data: bytes) -> None:
        screens = self.navigator.screens
        if not any(each.take_file(data) for each in reversed(screens)) and screens[0].may_leave():
            self.navigator.open(AnalysisOf(data))

    def may_rest(self, *, is_urgent: bool) -> bool:
        """Whether this process could end now, and a later one go on from the same trail."""
        screens, tokenizer = self.navigator.screens, self.decoder.tokenizer
        return not (
            not self.account.writer.is_idle
            or any(not worker.is_finished for worker in self.workers)
            or (tokenizer.unfinished and not tokenizer.is_after_escape)
            or any(each.is_active_by_itself for each in screens)
            or (not is_urgent and any(each.has_unfinished_work for each in screens))
        )

    def start_afresh(self) -> None:
        """Have the server start another process for this visitor."""
        self._tell_server_where(Packet.RESTART, is_willing=True)

    def control_for(self, command: str) -> str:
        """What to press for a command: its key, or on a touch screen its label."""
        if self.client.is_touch:
            label = self.top.label_of(command) or tr(COMMANDS[command].label)
            return tr("“{label}”", label=label)
        return self.keymap.name(command)

    def press(self, command: str) -> str:
        """The start of a sentence that tells the player how to give a command."""
        message = gettext_noop("Tap {key}") if self.client.is_touch else gettext_noop("Press {key}")
        return tr(message, key=self.control_for(command))

    def offers(self, command: str) -> bool:
        """Whether a command makes sense on this player's device."""
        return {
            "suspend": not self.client.is_served,
            "remap": not self.client.is_touch,
            "download_games": self.client.is_served,
            "link_device": bool(self.client.visitor_key) and not self.client.is_guest,
        }.get(command, True)

    def describe(self, error: Exception) -> str:
        return describe_error(error, for_visitor=self.account.is_visitor)

    def say_error(self, error: Exception) -> None:
        self.screen.post_message(Say(self.describe(error)))

    def wants_key(self, key: str) -> bool:
        return self.keymap.is_bound(key) or self.top.wants_any_key

    def use_keymap(self, keymap: Keymap) -> None:
        self.keymap = keymap
        self.set_keymap(keymap.for_textual)

    def use_language(self, preference: str) -> None:
        use_language(preference or language_setting() or system_language())

    def action_interrupt(self) -> None:
        """In a browser, Ctrl+C means copy."""
        if self.client.is_browser:
            self.top.action_copy()
        else:
            self.exit()

    def action_suspend(self) -> None:
        if sys.platform != "win32" and not (self.client.is_served or self.is_headless):
            from minesweeper_textual.ui.terminal.posix import stop_until_in_foreground

            with self.suspend():
                stop_until_in_foreground(sys.stdin.fileno())
            self.redraw_everything()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self.input_line.join(event)
        elif not isinstance(event, events.AppBlur):  # It would keep the focus from every dialog.
            await super().on_event(event)

    async def _deliver(self, event: events.Event) -> bool:
        """Returns whether the input may have effects that are still to come."""
        if self.page.takes(event):
            return isinstance(event, FieldEdited)
        if self._is_slip(event):
            return False
        if self.top.take_input(event):
            return has_messages(self.screen_stack)
        await super().on_event(event)
        return True

    def treat_hold_as_tap(self, event: events.Event) -> None:
        """Our page sends a long press as the right button, which only the board has a use for."""
        if self.client.is_touch and isinstance(event, events.MouseEvent):
            event.button = _LEFT_BUTTON if event.button == _RIGHT_BUTTON else event.button

    def _is_slip(self, event: events.Event) -> bool:
        screen = self.screen
        if isinstance(event, events.MouseEvent):
            return self.slips.drops_mouse(event, (screen, self.top.scene))
        if isinstance(event, events.Key):
            return self.slips.drops_key(event, screen if screen.is_modal else None)
        return False

    def parse_other_styles(self) -> None:
        """Otherwise the first dialog would wait while Textual parsed every style again."""
        if not self.stylesheet.has_source(str(SCREENS_CSS)):
            self.stylesheet.read(SCREENS_CSS)
            self.stylesheet.parse()

    def _check_names(self) -> None:
        if self._names_version != (version := self.account.club_names_version):
            self._names_version = version
            for screen in self.screen_stack:
                if isinstance(screen, ScreenHooks):  # Its queue waits until it has been mounted.
                    screen.call_later(screen.follow_names)
            self.navigator.read_games_again()

    def _tell_server_where(self, kind: Packet, *, is_willing: bool) -> None:
        trail = self.navigator.addresses if is_willing else []
        self.page.tell_server(kind, trail=trail, language=current_language())
