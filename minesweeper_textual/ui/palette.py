"""The command palette: the commands of the screen that it was opened on, and nothing else."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.input.commands import COMMANDS


def command_palette(commands: Iterable[str], choose: Callable[[str], object]) -> CommandPalette:
    choices = {tr(COMMANDS[command].label): partial(choose, command) for command in commands}

    class Choices(Provider):
        async def discover(self) -> Hits:
            for label, choice in choices.items():
                yield DiscoveryHit(label, choice)

        async def search(self, query: str) -> Hits:
            matcher = self.matcher(query)
            found = [label for label in choices if matcher.match(label)]
            for label in found:
                yield Hit(matcher.match(label), matcher.highlight(label), choices[label])
            if not found:  # or Textual would say so itself, in English
                yield Hit(1, tr("No command matches."), lambda: None)

    return CommandPalette([Choices], placeholder=tr("Find a command"))
