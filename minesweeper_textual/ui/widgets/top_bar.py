"""The bar at the top of every screen, which leads to the main parts of the app."""

from minesweeper_textual.language.labels import player_name
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.ui.widgets.action_bar import GAP, ActionBar, Item

SECTIONS = {
    "home": gettext_noop("Play"),
    "calendar": gettext_noop("Daily"),
    "puzzles": gettext_noop("Puzzles"),
    "learn": gettext_noop("Learn"),
    "best_times": gettext_noop("Records"),
    "club": gettext_noop("Club"),
}
"""By the command that leads to each."""


class TopBar(ActionBar):
    """Textual's ``Tabs`` would add eight widgets and their styles to the first frame."""

    def __init__(self, section: str) -> None:
        super().__init__(name="top")
        self._section = section
        self.display = not self.app.client.is_touch  # A phone has the menu and Back instead.

    def on_mount(self) -> None:
        self.update()

    def update(self) -> None:
        """With no game beneath it, as under ``minesweeper review``, it names only its own part."""
        names = SECTIONS if self.app.session else [self._section]
        sections = [Item(each, tr(SECTIONS[each]), is_on=each == self._section) for each in names]
        name = self.app.account.name
        player = [Item("rename", player_name(name), is_quiet=True)] if name else []
        self.show([Item("home", "", "⚑"), *sections, GAP, *player, Item("help", tr("Help"))])
