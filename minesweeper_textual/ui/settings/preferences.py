"""The player's preferences. A change takes effect at once."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rich.cells import cell_len
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.language.translation import LANGUAGES, current_language, gettext_noop, tr
from minesweeper_textual.ui.input.commands import COMMANDS
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.screens.dialog import Dialog, text

_ON_OR_OFF = {True: gettext_noop("on"), False: gettext_noop("off")}
_SETTINGS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "language": (
        gettext_noop("Language (语言)"),
        {"": gettext_noop("automatic"), **dict(reversed(LANGUAGES.items()))},
    ),
    "graphics": (
        gettext_noop("Board as pictures"),
        {
            "auto": gettext_noop("automatic"),
            "off": gettext_noop("off"),
            "kitty": "kitty",
            "sixel": "sixel",
        },
    ),
    "click_chords": (gettext_noop("Opening a number chords it"), _ON_OR_OFF),
    "tap_flags": (gettext_noop("Tap flags, hold opens"), _ON_OR_OFF),
    "hold_ms": (
        gettext_noop("Length of a hold"),
        {each: f"{each} ms" for each in (200, 350, 500, 800)},
    ),
    "ghost": (
        gettext_noop("Ghost to chase"),
        {
            "best": gettext_noop("your best"),
            "next": gettext_noop("next player"),
            "off": gettext_noop("off"),
        },
    ),
    "shows_clock": (gettext_noop("Show the clock"), _ON_OR_OFF),
    "question_marks": (gettext_noop("Question marks"), _ON_OR_OFF),
    "motion": (gettext_noop("Motion when a game ends"), _ON_OR_OFF),
    "confirm_giving_up": (gettext_noop("Giving up after 20 s asks twice"), _ON_OR_OFF),
}
_FOR_A_FINGER = ("tap_flags", "hold_ms")
_COMMANDS = ("rename", "remap", "link_device")
_LABEL_WIDTH = 34


class SettingsDialog(Dialog[str]):
    """Closes with the name of a command, if one was chosen."""

    def __init__(self, on_change: Callable[[str], None]) -> None:
        """``on_change`` is given the name of a setting, for the screen that shows behind."""
        super().__init__("", close="")
        self._on_change = on_change
        self._introduction = text(classes="introduction")
        self._names = [
            each for each in _SETTINGS if self.app.client.is_touch or each not in _FOR_A_FINGER
        ]
        self._commands = list(filter(self.app.offers, _COMMANDS))
        rows = (Option("", name) for name in (*self._names, *self._commands))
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
        choices = list(_SETTINGS[name][1])
        if name == "graphics" and self.app.client.is_browser:  # which has no protocol to choose
            del choices[2:]
        value = next_after(self._value(name), choices)
        self.app.account.prefer(**{name: value})
        if name == "language":
            self.app.use_language(value)
        elif name == "graphics":
            self.app.use_graphics(value)
        self.app.page.tell(hold=self.app.account.preferences.hold_ms)
        self._on_change(name)
        self._word()

    def _value(self, name: str) -> Any:
        """An option or the environment may have overruled what is stored."""
        if name == "graphics":
            return self.app.graphics
        value = getattr(self.app.account.preferences, name)
        return current_language() if name == "language" and value else value

    def _word(self) -> None:
        self.frame.border_title = tr("Settings")
        self._introduction.show(tr("Choose a setting to change it."))
        self.query_one(Button).label = tr("Done")
        for name in self._names:
            (label, values), value = _SETTINGS[name], self._value(name)
            other = (
                gettext_noop("a chosen game") if name == "ghost" else next(iter(values.values()))
            )
            shown = tr(values.get(value) or other)
            if self.app.client.is_touch:  # it has no room for one long row
                row = self.for_a_finger(Content(tr(label)), Content.styled(f"  {shown}", "bold"))
            else:
                room = min(_LABEL_WIDTH, self.app.size.width - 6 - cell_len(shown))
                row = Content.assemble(padded(tr(label), max(room, 1)), " ", (shown, "bold"))
            self._list.replace_option_prompt(name, row)
        for name in self._commands:
            row = Content(tr(COMMANDS[name].label) + "…")
            self._list.replace_option_prompt(name, self.for_a_finger(row))
