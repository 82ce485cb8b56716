"""What the full screens share: running commands, the key bar, help and the palette."""

from collections.abc import Callable, Iterable
from functools import partial

from textual import events, getters
from textual.app import ComposeResult
from textual.dom import DOMNode
from textual.screen import Screen

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.input.commands import COMMANDS, SHARED_ACTIONS, Scope
from minesweeper_textual.ui.input.keymap import is_foreign_letter, key_of
from minesweeper_textual.ui.rest import Opener
from minesweeper_textual.ui.screens.compositor import SparingCompositor
from minesweeper_textual.ui.screens.palette import command_palette
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item
from minesweeper_textual.ui.widgets.messages import Chosen, Say

_NOT_FOR_A_FINGER = {"open", "flag", "menu", "mode", "next_board", "quit"}
"""A touch screen has the board or the top bar for these, and little room for keys."""


class BaseScreen(Screen[None]):
    """A key, a click, the menu and the palette all send it ``Chosen``.

    It then runs the action of that name, which may be its own or any of its widgets'.
    """

    SCOPE: Scope
    panel: BoardPanel | None = None
    opener: Opener = None
    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__()
        self._compositor = SparingCompositor()
        self.key_bar = ActionBar(name="keys")
        self._keys_shown: object = None

    def compose(self) -> ComposeResult:
        yield from filter(None, [self.panel])

    def on_mount(self) -> None:
        self._names_version = self.app.account.club_names_version
        self.app.account.queue.listeners.append(self._check_names)

    def on_unmount(self) -> None:
        self.app.account.queue.listeners.remove(self._check_names)

    def follow_names(self) -> None:
        """Called when any player has been renamed, hidden or shown."""

    def _check_names(self) -> None:
        if self._names_version != (version := self.app.account.club_names_version):
            self._names_version = version
            self.call_later(self.follow_names)

    @property
    def scene(self) -> object:
        return self.panel and self.panel.scene

    @property
    def echo(self) -> object:
        return self.panel and self.panel.echo

    def take_input(self, event: events.InputEvent) -> bool:
        """Offered each input before any widget is. Returns whether it was used up."""
        if self.panel is not None and self.panel.take_input(event):
            return True
        if not isinstance(event, events.Key):
            self.app.treat_hold_as_tap(event)
            return False
        if command := self.app.keymap.command(self.SCOPE, key := key_of(event)):
            self.post_message(Chosen(command, key))
        elif is_foreign_letter(key):
            self.say(
                tr("The keys are Latin letters: switch your keyboard's layout or input method.")
            )
        return bool(command)

    def on_chosen(self, message: Chosen) -> None:
        if self.is_active and not (
            self.panel and self.panel.perform(message.command, message.time)
        ):
            self.obey(message)

    def obey(self, chosen: Chosen) -> None:
        self.run_command(chosen.command)

    def run_command(self, command: str) -> None:
        """Run a command. Any screen that it opens remembers it, to be opened so again."""
        if action := self._action_for(command):
            action()
            *beneath, top = self.app.screen_stack
            if beneath[-1:] == [self] and not getattr(top, "opener", None):
                top.opener = command  # type: ignore[attr-defined]

    def offers(self, command: str) -> bool:
        return self.SCOPE in COMMANDS[command].scope and self.app.offers(command)

    def actors(self) -> Iterable[DOMNode]:
        """Whatever may have a command's action. The first to have it runs it."""
        return self.walk_children(with_self=True)

    def choose(self, command: str | None) -> None:
        """For a dialog's answer."""
        if command:
            self.post_message(Chosen(command))

    def on_say(self, message: Say) -> None:
        self.say(message.notice)

    def say(self, notice: str) -> None:
        self.app.clear_notifications()
        self.notify(notice, markup=False)

    def item(self, command: str, label: str, *, is_on: bool = False) -> Item:
        return Item(command, label, self.app.keymap.name(command), is_on)

    def show_keys(self, **labels: str) -> None:
        if self._keys_shown != (labels, self.app.keymap):
            self._keys_shown = (labels, self.app.keymap)
            left_out = _NOT_FOR_A_FINGER if self.app.client.is_touch else ()
            self.key_bar.show(
                [self.item(*each) for each in labels.items() if each[0] not in left_out]
            )

    async def close_screens_above(self) -> None:
        """For the app to call, since a screen cannot wait for its own return to the top."""
        while self in self.app.screen_stack[:-1]:
            await self.app.pop_screen()

    def action_palette(self) -> None:
        listed = (name for name in COMMANDS if name not in ("palette", "up", "down"))
        self.app.push_screen(command_palette(filter(self._action_for, listed), self.choose))

    def action_help(self) -> None:
        from minesweeper_textual.ui.screens.help import HelpDialog

        self.app.push_screen(HelpDialog(self.SCOPE))

    def action_rename(self, prompt: str = "") -> None:
        from minesweeper_textual.ui.screens.prompt import name_dialog

        self.app.push_screen(dialog := name_dialog(self.app.account, prompt))
        dialog.opener = "rename"

    def action_back(self) -> None:
        if len(self.app.screen_stack) > 1:
            self.dismiss()
        else:
            self.app.exit()

    def action_suspend(self) -> None:
        self.app.call_later(self.app.action_suspend)

    def action_quit(self) -> None:
        self.app.exit()

    def _action_for(self, command: str) -> Callable[[], object] | None:
        for node in self.actors() if self.offers(command) else ():
            if own := getattr(node, f"action_{command}", None):
                return partial(own)
            if shared := getattr(node, f"action_{SHARED_ACTIONS.get(command)}", None):
                return partial(shared, command)
        return None
