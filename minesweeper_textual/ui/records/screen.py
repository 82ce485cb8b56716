"""What the screens of the Records share: the tabs that lead between them, and picking a game."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.widget import Widget
from textual.widgets import Tab, Tabs

from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.values import PastGame
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line

Place = TypeVar("Place", bound=routes.Records)
_TABS: dict[str, tuple[str, type[routes.Records]]] = {
    "best_times": (gettext_noop("Best times"), routes.BestTimes),
    "calendar": (gettext_noop("Daily"), routes.DailyCalendar),
    "history": (gettext_noop("History"), routes.History),
    "progress": (gettext_noop("Progress"), routes.ProgressChart),
}


class RecordsScreen(BaseScreen, Generic[Place]):
    """Its ``place`` holds all of its choices, so that its address brings them back."""

    SECTION = "best_times"
    TAB: ClassVar[str] = "best_times"

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place
        self.heading = Line(name="heading", grows=True)
        self.footer = Line(name="footer", grows=True)
        self.job = BackgroundJob(self)

    @property
    def route(self) -> Place:
        return self.place

    @property
    def leaderboard(self) -> Leaderboard:
        """The one that the next tab opens on."""
        usual = self.app.account.preferences
        return self.place.board or Leaderboard(usual.size, usual.mode)

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def load(self) -> None:
        """Read and show whatever ``place`` now calls for."""
        raise NotImplementedError

    def keys(self) -> dict[str, str]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        tabs = Tabs(
            *(Tab(tr(title), id=name) for name, (title, _) in _TABS.items()), active=self.TAB
        )
        tabs.can_focus, more = False, ActionBar(name="more")
        more.show([self.item("next_tab", "▶"), Item("help", tr("Help"))])
        yield HorizontalGroup(tabs, more, classes="tabs")
        yield from (Vertical(*self.body()), self.key_bar)

    def commands(self) -> Actions:
        return super().commands() | {
            "next_tab": lambda: self._open_tab(next_after(self.TAB, list(_TABS))),
            "previous_tab": lambda: self._open_tab(next_after(self.TAB, list(_TABS), -1)),
            "history": lambda: self._open_tab("history"),
            "progress": lambda: self._open_tab("progress"),
            "overall": lambda: self.switch_to(routes.OverallRanking),
        }

    def on_mount(self) -> None:
        self.load()
        self.update_keys()

    def on_tabs_tab_activated(self, message: Tabs.TabActivated) -> None:
        if message.tab.id != self.TAB and self.is_active:
            self._open_tab(str(message.tab.id))

    def change(self, **choices: Any) -> None:
        self.place = replace(self.place, **choices)
        self.load()

    def switch_to(self, kind: type[routes.Records]) -> None:
        self.app.navigator.open(kind(self.leaderboard, self.place.compare), replacing=True)

    def say(self, notice: str) -> None:
        self.footer.show(notice)

    def update_keys(self) -> None:
        self.show_keys(**self.keys(), back=tr("Back"))

    def with_game(self, game_id: int, then: Callable[[PastGame], object]) -> None:
        # It has a job of its own, or a quick second pick would undo the first.
        BackgroundJob(self).run(
            lambda: self.app.club.games.get(game_id), lambda game: self.is_active and then(game)
        )

    def _open_tab(self, name: str) -> None:
        self.switch_to(_TABS[name][1])
