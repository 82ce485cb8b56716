"""The player's preferences. A change takes effect at once."""

from collections.abc import Callable, Iterable

from rich.cells import cell_len
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.board.game_panel import GamePanel
from minesweeper_textual.ui.input.commands import COMMANDS
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.screens.dialog import Dialog, text
from minesweeper_textual.ui.settings.table import Setting, settings_for

_COMMANDS = ("rename", "remap", "link_device", "download_games")
_ROW_WIDTH = 50


class SettingsDialog(Dialog[str]):
    """Closes with the name of a command, if one was chosen."""

    def __init__(self, panel: GamePanel, on_change: Callable[[], None]) -> None:
        """``on_change`` is for the screen that shows behind."""
        super().__init__("", close="")
        self._panel, self._on_change = panel, on_change
        self._introduction = text(classes="introduction")
        self._settings = {each.name: each for each in settings_for(self.app.client)}
        self._commands = list(filter(self.app.offers, _COMMANDS))
        rows = (Option("", name) for name in (*self._settings, *self._commands))
        self._list = OptionList(*rows, compact=True)

    def body(self) -> Iterable[Widget]:
        yield from (self._introduction, self._list)

    def on_mount(self) -> None:
        self._word()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        name = str(event.option_id)
        if name in self._commands:
            self.finish(name)
            return
        setting = self._settings[name]
        value = next_after(self._value(setting), list(setting.choices))
        self.app.account.prefer(**{name: value})
        setting.effect(self._panel, value)
        self._on_change()
        self._word()

    def _value(self, setting: Setting) -> object:
        return setting.in_force(self.app, getattr(self.app.account.preferences, setting.name))

    def _word(self) -> None:
        self.frame.border_title = tr("Settings")
        is_touch = self.app.client.is_touch
        self._introduction.show(
            tr("Tap a setting to change it.") if is_touch else tr("Choose a setting to change it.")
        )
        self.query_one(Button).label = tr("Done")
        for name, setting in self._settings.items():
            label, other = setting.label, setting.other or next(iter(setting.choices.values()))
            shown = tr(setting.choices.get(self._value(setting), other))
            if is_touch:  # it has no room for one long row
                row = self.for_a_finger(Content(tr(label)), Content.styled(f"  {shown}", "bold"))
            else:
                room = min(_ROW_WIDTH, self.app.size.width - 9) - cell_len(shown)
                row = Content.assemble(padded(tr(label), max(room, 1)), " ", (shown, "bold"))
            self._list.replace_option_prompt(name, row)
        for name in self._commands:
            row = Content(tr(COMMANDS[name].label) + "…")
            self._list.replace_option_prompt(name, self.for_a_finger(row))
