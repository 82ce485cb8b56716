"""What the full screens share: running commands, the key bar, help and the palette."""

from typing import ClassVar

from textual import events, getters
from textual.binding import ActiveBinding
from textual.screen import Screen

from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.arrangement import grids_wanted
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.input.commands import COMMANDS, Scope
from minesweeper_textual.ui.input.keymap import is_foreign_letter, key_of
from minesweeper_textual.ui.screens.palette import command_palette
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Chosen, Item


class BaseScreen(Screen[None]):
    SCOPE: ClassVar[Scope]
    panel: BoardPanel | None = None
    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__()
        self.key_bar = ActionBar(name="keys")
        self._keys_shown: object = None

    @property
    def scene(self) -> object:
        return self.panel and self.panel.scene

    def take_input(self, event: events.InputEvent) -> bool:
        """Offer an input to the board first. Returns whether it was used up."""
        return self.panel is not None and self.panel.take_input(event)

    def on_screen_resume(self) -> None:
        if self.panel is None:  # a board asks for its own
            self.app.tell_page(grids=grids_wanted(None))

    def item(self, command: str, label: str, *, is_on: bool = False) -> Item:
        return Item(command, label, self.app.keymap.name(command), is_on)

    def show_keys(self, **labels: str) -> None:
        if self._keys_shown != (labels, self.app.keymap):
            self._keys_shown = (labels, self.app.keymap)
            self.key_bar.show([self.item(command, label) for command, label in labels.items()])

    def say(self, notice: str) -> None:
        self.app.clear_notifications()
        self.notify(notice, markup=False)

    def choose(self, command: str | None) -> None:
        """Run a command, once this screen has handled its return from a dialog."""
        if command:
            self.post_message(Chosen(command))

    async def on_chosen(self, message: Chosen) -> None:
        if not self.is_active or (self.panel and self.panel.perform(message.command, message.time)):
            return
        if active := self._bindings_by_id().get(message.command):
            await self.app.run_action(active.binding.action, active.node)

    def on_key(self, event: events.Key) -> None:
        """No binding took this key, but it may be one of them on another layout or in capitals."""
        if command := self.app.keymap.command(self.SCOPE, key := key_of(event)):
            event.stop()
            self.choose(command)
        elif is_foreign_letter(key):
            self.say(
                tr("The keys are Latin letters: switch your keyboard's layout or input method.")
            )

    def action_palette(self) -> None:
        active = self._bindings_by_id().keys() - {"palette", "up", "down"}
        offered = [name for name in COMMANDS if name in active and self.app.offers(name)]
        self.app.push_screen(command_palette(offered, self.choose))

    def action_help(self) -> None:
        from minesweeper_textual.ui.screens.help import HelpDialog

        self.app.push_screen(HelpDialog(self.SCOPE))

    def open_lesson(self, pattern: Pattern | None) -> None:
        from minesweeper_textual.ui.learn.lesson import LessonScreen

        if pattern:
            self.app.push_screen(LessonScreen(pattern))

    async def close_screens_above(self) -> None:
        """For the app to call, since a screen cannot wait for its own return to the top."""
        while self in self.app.screen_stack[:-1]:
            await self.app.pop_screen()

    def action_back(self) -> None:
        if len(self.app.screen_stack) > 1:
            self.dismiss()
        else:
            self.app.exit()

    def action_suspend(self) -> None:
        self.app.call_later(self.app.action_suspend)

    def action_quit(self) -> None:
        self.app.exit()

    def _bindings_by_id(self) -> dict[str | None, ActiveBinding]:
        return {active.binding.id: active for active in self.active_bindings.values()}
