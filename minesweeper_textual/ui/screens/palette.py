"""The command palette: the commands of the screen that it was opened on, and nothing else."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import cast

from rich.cells import cell_len
from textual import events, getters
from textual.app import ComposeResult
from textual.command import CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.filter import LineFilter
from textual.widgets import Input

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.hooks import ScreenHooks
from minesweeper_textual.ui.input.commands import COMMANDS

_ROW_WIDTH = 50


class _List(CommandList):
    def on_click(self, event: events.Click) -> None:
        """Textual raises if the row that was clicked has just been searched away."""
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()


class _Palette(CommandPalette, ScreenHooks):
    app = getters.app(MinesweeperApp)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self.app.backdrop_filters()

    def compose(self) -> ComposeResult:
        for widget in super().compose():
            yield _List() if isinstance(widget, CommandList) else widget

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False  # as in the other fields
        self.query_one("#--container").border_title = tr("Commands")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual raises if its list is paged before it has been laid out."""
        return not (action == "command_list" and "page" in str(parameters))


def command_palette(commands: Iterable[str], choose: Callable[[str], object]) -> CommandPalette:
    labels = {command: tr(COMMANDS[command].label) for command in commands}

    class Choices(Provider):
        def row(self, command: str, label: Content) -> Content:
            key = cast(MinesweeperApp, self.app).keymap.name(command)
            room = min(_ROW_WIDTH, self.app.size.width - 10) - cell_len(key)
            return label.truncate(max(room, 1), pad=True) + Content.styled(key, "bold")

        async def discover(self) -> Hits:
            for command, label in labels.items():
                yield DiscoveryHit(self.row(command, Content(label)), partial(choose, command))

        async def search(self, query: str) -> Hits:
            matcher, is_found = self.matcher(query), False
            for command, label in labels.items():
                # English finds them too, so that nobody need switch input method to search.
                if score := max(map(matcher.match, (label, COMMANDS[command].label))):
                    is_found, row = True, self.row(command, matcher.highlight(label))
                    yield Hit(score, row, partial(choose, command))
            if not is_found:  # or Textual would say so itself, in English
                yield Hit(1, tr("No command matches."), lambda: None)

    return _Palette([Choices], placeholder=tr("Find a command"))
