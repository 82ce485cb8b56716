"""The command palette: the commands of the screen that it was opened on, and nothing else."""

from collections.abc import Callable, Iterable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.command import CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.widgets import Input

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.hooks import ScreenHooks
from minesweeper_textual.ui.input.commands import COMMANDS


class _List(CommandList):
    def on_click(self, event: events.Click) -> None:
        """Textual raises if the row that was clicked has just been searched away."""
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()


class _Palette(CommandPalette, ScreenHooks):
    def compose(self) -> ComposeResult:
        for widget in super().compose():
            yield _List() if isinstance(widget, CommandList) else widget

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False  # as in the other fields

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual raises if its list is paged before it has been laid out."""
        return not (action == "command_list" and "page" in str(parameters))


def command_palette(commands: Iterable[str], choose: Callable[[str], object]) -> CommandPalette:
    choices = {tr(COMMANDS[command].label): partial(choose, command) for command in commands}
    # English finds them too, so that nobody need switch input method to search.
    english = {tr(command.label): command.label for command in COMMANDS.values()}

    class Choices(Provider):
        async def discover(self) -> Hits:
            for label, choice in choices.items():
                yield DiscoveryHit(label, choice)

        async def search(self, query: str) -> Hits:
            matcher = self.matcher(query)
            scores = {label: max(map(matcher.match, (label, english[label]))) for label in choices}
            found = [label for label in choices if scores[label]]
            for label in found:
                yield Hit(scores[label], matcher.highlight(label), choices[label])
            if not found:  # or Textual would say so itself, in English
                yield Hit(1, tr("No command matches."), lambda: None)

    return _Palette([Choices], placeholder=tr("Find a command"))
