"""The Records screen: best times, the daily, history and progress, as tabs."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.app import ComposeResult
from textual.dom import DOMNode

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.language.results import whose_outcome
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.values import PastGame
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.records.daily import DailyTab
from minesweeper_textual.ui.records.history import HistoryTab
from minesweeper_textual.ui.records.leaderboard import LeaderboardTab
from minesweeper_textual.ui.records.overall import OverallTab
from minesweeper_textual.ui.records.player import PlayerTab
from minesweeper_textual.ui.records.progress import ProgressTab
from minesweeper_textual.ui.records.tab import Tab
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item

_TITLES = {
    "best_times": gettext_noop("Best times"),
    "calendar": gettext_noop("Daily"),
    "history": gettext_noop("History"),
    "progress": gettext_noop("Progress"),
}


class RecordsScreen(BaseScreen):
    KEPT = ("_to_compare", "makers_of_trail")
    opener = "best_times"

    def __init__(
        self,
        first: str | Entry,
        leaderboard: Leaderboard,
        latest_uid: str,
        play: Callable[[GameRequest, PastGame | None], None],
    ) -> None:
        """It opens on a tab, or on a game's player.

        It closes before calling ``play``, with a board and perhaps a ghost to race on it.
        """
        super().__init__()
        self._play = play
        self._makers: dict[str, Callable[[Leaderboard], Tab]] = {
            "best_times": partial(LeaderboardTab, latest_uid=latest_uid),
            **{tab.COMMAND: tab for tab in (DailyTab, HistoryTab, ProgressTab)},
        }
        self._trail = [
            self._makers[first](leaderboard)
            if isinstance(first, str)
            else PlayerTab(leaderboard, first.player_id)
        ]
        """The view on show is the last. Back returns to the one before it."""
        self._titles = ActionBar(name="tabs")
        self._to_compare: PastGame | None = None
        self.SCOPE = self.tab.SCOPE

    @property
    def tab(self) -> Tab:
        return self._trail[-1]

    @property
    def makers_of_trail(self) -> list[Callable[[], Tab]]:
        return [each.maker for each in self._trail]

    @makers_of_trail.setter
    def makers_of_trail(self, makers: list[Callable[[], Tab]]) -> None:
        for at, make in enumerate(makers):
            self._show(make(), comes_back=bool(at))

    @property
    def scene(self) -> object:
        return self.tab

    def compose(self) -> ComposeResult:
        yield from (self._titles, self.tab, self.key_bar)

    def actors(self) -> Iterable[DOMNode]:
        return [*self.tab.walk_children(with_self=True), self]

    def offers(self, command: str) -> bool:
        return command in _TITLES or super().offers(command)

    def say(self, notice: str) -> None:
        self.tab.footer.show(notice)

    def on_mount(self) -> None:
        self.on_tab_changed()

    def on_screen_resume(self) -> None:
        for table in self.tab.query("PagedTable"):
            table.refresh_page()  # type: ignore[attr-defined]

    def on_tab_changed(self) -> None:
        self.SCOPE, lit = self.tab.SCOPE, self.tab.COMMAND
        titles = [Item(name, tr(title), is_on=name == lit) for name, title in _TITLES.items()]
        more = [self.item("next_tab", "▶"), Item("help", tr("Help"))]
        self._titles.show(titles if self.app.client.is_touch else titles + more)
        keys = self.tab.keys()
        if self._to_compare and "compare" in keys:
            keys["compare"] = tr("With this")
        self.show_keys(**keys, back=tr("Back"))

    def on_tab_led(self, message: Tab.Led) -> None:
        if isinstance(to := message.to, Leaderboard):
            self._show(LeaderboardTab(to), comes_back=message.comes_back)
        else:
            self._show(PlayerTab(self.tab.leaderboard, to.player_id), comes_back=True)

    def on_tab_requested(self, message: Tab.Requested) -> None:
        self._leave_for(message.request)

    def on_tab_picked(self, message: Tab.Picked) -> None:
        from minesweeper_textual.ui.review.compare import CompareScreen
        from minesweeper_textual.ui.review.screen import ReviewScreen
        from minesweeper_textual.ui.review.share import copy_result

        game, first = message.game, self._to_compare
        if not self.is_active:
            return
        if message.command == "review":
            self.app.push_screen(ReviewScreen(game.replay))
        elif message.command == "copy_result":
            copy_result(self, game.replay)
        elif message.command == "chase" and game.entry.result is Result.WON:
            self._leave_for(GameRequest(game.record.size, game.record.mode), game)
        elif message.command == "chase":
            self.say(tr("Only a win can be raced as a ghost."))
        elif first and first != game:
            self._to_compare = None
            self.app.push_screen(CompareScreen(first.replay, game.replay))
        else:
            self._to_compare, chosen = game, whose_outcome(game.replay)
            self.say(tr("{game}. Choose another game, and then “With this”.", game=chosen))
        self.on_tab_changed()

    def action_records(self, command: str) -> None:
        self._show(self._makers[command](self.tab.leaderboard))

    def action_next_tab(self, step: int = 1) -> None:
        self.action_records(next_after(self.tab.COMMAND, list(_TITLES), step))

    def action_previous_tab(self) -> None:
        self.action_next_tab(-1)

    def action_overall(self) -> None:
        self._show(OverallTab(self.tab.leaderboard))

    def action_back(self) -> None:
        if len(self._trail) == 1:
            super().action_back()
            return
        self._trail.pop().remove()
        self.tab.display = True
        self.set_focus(next((each for each in self.tab.query("PagedTable") if each.display), None))
        self.on_tab_changed()

    def _show(self, tab: Tab, *, comes_back: bool = False) -> None:
        self.tab.display = False
        while self._trail and not comes_back:
            self._trail.pop().remove()
        self._trail.append(tab)
        self.mount(tab, before=self.key_bar)
        self.on_tab_changed()

    def _leave_for(self, request: GameRequest, ghost: PastGame | None = None) -> None:
        if self.is_active:
            self.dismiss()
            self._play(request, ghost)
