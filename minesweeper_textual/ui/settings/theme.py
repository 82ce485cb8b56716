"""Chooses a theme. Each is tried on the whole app, and on a sample board, as it is reached."""

from collections.abc import Iterable

from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.engine.position import Position
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.board.diagram import Diagram
from minesweeper_textual.ui.look.themes import THEME_NAMES
from minesweeper_textual.ui.screens.dialog import Dialog

_SAMPLE = "..1F##\n112F##\n1F35F#\n24FF##\nFF6###"


class ThemeDialog(Dialog[None]):
    def __init__(self) -> None:
        super().__init__(tr("Theme"), keep=tr("OK"), close=tr("Cancel"))
        rows = (
            Option(self.for_a_finger(Content(tr(label))), name)
            for name, label in THEME_NAMES.items()
        )
        self._list = OptionList(*rows, compact=True)
        self._sample = Diagram()

    def body(self) -> Iterable[Widget]:
        yield HorizontalGroup(self._list, self._sample)

    def on_mount(self) -> None:
        self._sample.view.shows_aim = True
        self._sample.show(Position.parse(_SAMPLE, 12), {})
        self._list.highlighted = list(THEME_NAMES).index(self.app.theme_name)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.app.use_theme(str(event.option_id))

    def key_enter(self) -> None:
        """A click only tries a theme, since a finger cannot hover."""
        if self._list.has_focus:
            self.action_keep()

    def action_keep(self) -> None:
        self.app.account.prefer(theme=self.app.theme_name)
        self.finish(None)

    def action_close(self) -> None:
        self.app.use_theme(self.app.account.preferences.theme)
        self.finish(None)
