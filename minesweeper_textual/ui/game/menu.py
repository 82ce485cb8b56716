"""The menu: everything that the game screen can do, under headings."""

from collections.abc import Iterable, Iterator

from textual import events
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.language.translation import later, tr
from minesweeper_textual.ui.input.commands import COMMANDS, Scope
from minesweeper_textual.ui.input.keymap import key_of
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.screens.dialog import Dialog

_GROUPS = {
    later("This game"): ("new_game", "retry", "pause", "review", "share"),
    later("Boards"): (
        "beginner",
        "intermediate",
        "expert",
        "custom",
        "daily",
        "race",
        "mode",
        "logic",
        "enter_code",
    ),
    later("Coach"): ("hint", "odds", "undo", "watch", "drill", "learn"),
    later("Records"): ("best_times", "history", "progress", "rename"),
    later("Options"): ("theme", "settings", "remap", "link_device", "help", "quit"),
}
_HEADINGS = list(_GROUPS)
_LAYOUTS = (  # the least width for each, and the groups in each of its columns
    (76, (_HEADINGS[:2], _HEADINGS[2:4], _HEADINGS[4:])),
    (36, (_HEADINGS[:2], _HEADINGS[2:])),
    (0, (_HEADINGS,)),
)
_KEY_WIDTH = 2
_LEAST_WIDTH_FOR_TWO_WITH_KEYS = 50


class MenuDialog(Dialog[str]):
    """Closes with the name of the chosen command."""

    def __init__(self) -> None:
        super().__init__(tr("Menu"), close=tr("Back to the game"))

    def body(self) -> Iterable[Widget]:
        width = self.app.size.width
        is_cramped = width < _LEAST_WIDTH_FOR_TWO_WITH_KEYS and not self.app.client.is_touch
        columns = next(each for least, each in _LAYOUTS if (0 if is_cramped else width) >= least)
        lists = [OptionList(*self._options(each), compact=True) for each in columns]
        for each in lists:  # taking the focus would scroll the menu from under a finger
            each.can_focus = not self.app.client.is_touch
        yield HorizontalGroup(*lists)

    def _options(self, headings: list[str]) -> Iterator[Option]:
        for heading in headings:
            gap = "\n" * (heading != headings[0] and not self.app.client.is_touch)
            yield Option(Content.styled(gap + tr(heading), "bold $text-muted"), disabled=True)
            for command in _GROUPS[heading]:
                if self.app.offers(command):
                    yield Option(self.for_a_finger(self._row(command)), command)

    def _row(self, command: str) -> Content:
        label = tr(COMMANDS[command].label)
        if self.app.client.is_touch:
            return Content(label)
        key = "" if command == "quit" else self.app.keymap.name(command)
        return Content.assemble((padded(key, max(_KEY_WIDTH, len(key))), "bold"), " ", label)

    def on_key(self, event: events.Key) -> None:
        key = key_of(event)
        command = None if key in ("enter", "space") else self.app.keymap.command(Scope.GAME, key)
        if command in ("left", "right"):
            (self.focus_next if command == "right" else self.focus_previous)()
        elif command in ("up", "down") and isinstance(column := self.focused, OptionList):
            (column.action_cursor_up if command == "up" else column.action_cursor_down)()
        elif command == "menu":
            self.action_close()
        elif command != "quit" and any(command in group for group in _GROUPS.values()):
            self.finish(command)
        else:
            return
        event.stop()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(event.option_id)
