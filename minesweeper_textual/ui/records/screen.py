"""What the screens of the Records share: the tabs that lead between them, and picking a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup
from textual.widget import Widget
from textual.widgets import Tab, Tabs

from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.values import PastGame
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.records.board_tabs import NO_CUSTOM_SIZE
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.screens.choice import ChoiceDialog
from minesweeper_textual.ui.widgets.background import BackgroundJob

T = TypeVar("T")
Place = TypeVar("Place", bound=routes.Records)
_TABS: dict[str, tuple[str, type[routes.Records]]] = {
    "best_times": (gettext_noop("Best times"), routes.BestTimes),
    "best_sprints": (gettext_noop("Sprint"), routes.BestSprints),
    "history": (gettext_noop("History"), routes.History),
    "progress": (gettext_noop("Progress"), routes.ProgressChart),
}
_TOUCH_TABS: dict[str, tuple[str, type[routes.Records]]] = {
    "best_times": (gettext_noop("Times"), routes.BestTimes),
    "calendar": (gettext_noop("Daily"), routes.DailyCalendar),
}
"""A touch screen has little room, and no top bar to lead to the calendar."""


class RecordsScreen(BaseScreen, Generic[Place]):
    """Its ``place`` holds all of its choices, so that its address brings them back."""

    SECTION = "best_times"
    VERTICAL_BREAKPOINTS = [(0, "short"), (22, "medium"), (30, "tall")]  # noqa: RUF012
    TAB: ClassVar[str] = "best_times"

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place
        self._tabs_offered = _TABS | (_TOUCH_TABS if self.app.client.is_touch else {})
        self.job = BackgroundJob(self)

    @property
    def route(self) -> Place:
        return self.place

    @property
    def leaderboard(self) -> Leaderboard:
        """The one that the next tab opens on."""
        usual = self.app.account.preferences
        return self.place.board or Leaderboard(usual.size, usual.mode)

    def controls(self) -> Iterable[Widget]:
        """What goes between the tabs and the body."""
        return ()

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def load(self) -> None:
        """Read and show whatever ``place`` now calls for."""
        raise NotImplementedError

    def keys(self) -> dict[str, str]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        offered, tabs = self._tabs_offered, []
        if self.TAB in offered:
            titles = (Tab(tr(title), id=name) for name, (title, _) in offered.items())
            tabs = [Tabs(*titles, active=self.TAB)]
            tabs[0].can_focus = False
        yield from (self.top_bar, VerticalGroup(*tabs, *self.controls(), classes="tabs"))
        yield from (Container(*self.body(), classes="halves"), self.key_bar)

    def commands(self) -> Actions:
        tabs = list(self._tabs_offered)
        return super().commands() | {
            "next_tab": lambda: self._open_tab(next_after(self.TAB, tabs)),
            "previous_tab": lambda: self._open_tab(next_after(self.TAB, tabs, -1)),
            "history": lambda: self._open_tab("history"),
            "progress": lambda: self._open_tab("progress"),
            "overall": lambda: self.switch_to(routes.OverallRanking),
            "play_board": self._play_board,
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

    def ask(self, title: str, labels: Mapping[T, str], then: Callable[[T], object]) -> None:
        def answered(label: str | None) -> None:
            if label:
                then(choices[label])

        # The dialog answers with a label, since it could not tell a choice of None from Cancel.
        choices = {label: choice for choice, label in labels.items()}
        self.app.push_screen(ChoiceDialog(title, {each: each for each in choices}), answered)

    def update_keys(self) -> None:
        self.show_keys(**self.keys(), back=tr("Back"))

    def with_game(self, game_id: int, then: Callable[[PastGame], object]) -> None:
        # It has a job of its own, or a quick second pick would undo the first.
        BackgroundJob(self).run(
            lambda: self.app.club.games.get(game_id), lambda game: self.is_active and then(game)
        )

    def _play_board(self) -> None:
        board = self.leaderboard
        self.app.navigator.open(routes.Play(None if board.size == NO_CUSTOM_SIZE else board))

    def _open_tab(self, name: str) -> None:
        self.switch_to(self._tabs_offered[name][1])
