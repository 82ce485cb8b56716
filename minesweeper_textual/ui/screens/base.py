"""What the full screens share: keys from the keymap, a key bar, and help."""

from typing import ClassVar

from textual import events, getters
from textual.screen import Screen

from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.keymap import Scope, is_foreign_letter, key_of
from minesweeper_textual.ui.screens.help import HelpDialog
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Chosen, Item


class KeyedScreen(Screen[None]):
    SCOPE: ClassVar[Scope]
    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__()
        self.key_bar = ActionBar(name="keys")
        self._keys_shown: object = None

    def take_input(self, event: events.InputEvent) -> bool:
        """Returns whether the event was used up."""
        if not isinstance(event, events.Key):
            return False
        if command := self.app.keymap.command(self.SCOPE, key := key_of(event)):
            self.perform(command, event.time)
        elif is_foreign_letter(key):
            self.say("The keys are Latin letters: switch your keyboard's layout or input method.")
        return command is not None

    def on_chosen(self, message: Chosen) -> None:
        if self.is_active:
            self.perform(message.action)

    def perform(self, command: str, moment: float | None = None) -> None:
        getattr(self, f"action_{command}")()

    def say(self, notice: str) -> None:
        self.app.clear_notifications()
        self.notify(notice, markup=False)

    def item(self, command: str, label: str, *, is_on: bool = False) -> Item:
        return Item(command, label, self.app.keymap.name(command), is_on)

    def show_keys(self, **labels: str) -> None:
        if self._keys_shown != (labels, self.app.keymap):
            self._keys_shown = (labels, self.app.keymap)
            self.key_bar.show([self.item(command, label) for command, label in labels.items()])

    def action_help(self) -> None:
        self.app.push_screen(HelpDialog(self.SCOPE))

    def action_back(self) -> None:
        if len(self.app.screen_stack) > 1:
            self.dismiss()
        else:
            self.app.exit()

    def action_suspend(self) -> None:
        self.app.action_suspend()

    def action_quit(self) -> None:
        self.app.exit()
