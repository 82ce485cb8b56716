"""The app: it holds the player, the keys and the look, and hands input to the screens."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, NoColor
from textual.screen import Screen
from textual.widget import AwaitMount

from minesweeper_textual.play.account import Account
from minesweeper_textual.ui.ascii_filter import AsciiFilter
from minesweeper_textual.ui.cell_art import CellPainter
from minesweeper_textual.ui.keymap import Keymap
from minesweeper_textual.ui.themes import PALETTES, for_256_colours, textual_theme


class MinesweeperApp(App[None]):
    TITLE = "Minesweeper"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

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
        self.animation_level = "none"
        self.when_started: Callable[[], None] = lambda: None
        self._first_screen = first_screen
        self._mounting: AwaitMount | None = None
        self.use_theme(account.preferences.theme)

    def get_default_screen(self) -> Screen[Any]:
        return self._first_screen()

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

    def show(self, screen: Screen[Any], then: Callable[[Any], None] | None = None) -> None:
        """Push a screen. Input that follows waits until it is ready."""
        self._mounting = self.push_screen(screen, then)

    async def on_event(self, event: events.Event) -> None:
        """Offer input to the screen at once.

        Textual's own route passes keys and clicks through separate queues and stamps clicks
        again, which would reorder fast play and mistime it.
        """
        if isinstance(event, events.InputEvent) and not event.is_forwarded:
            if mounting := self._mounting:
                self._mounting = None
                await mounting
            take_input = getattr(self.screen, "take_input", None)
            if take_input and await take_input(event):
                return
        await super().on_event(event)
