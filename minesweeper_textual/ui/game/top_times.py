"""Beside the board: its fastest players, and this player's own best. It leads to the Records."""

from dataclasses import dataclass
from functools import partial

from textual import events, getters
from textual.content import Content
from textual.message import Message
from textual.reactive import var

from minesweeper_textual.language.labels import player_name, time_figure
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.look.text import place_mark, ranking_row
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.control import Control

_MOST_LISTED = 9
_REFRESH_SECONDS = 4.0
"""Others win, are renamed and are hidden."""


class TopTimes(Control):
    app = getters.app(MinesweeperApp)
    leaderboard: var[Leaderboard | None] = var(None, init=False)

    @dataclass
    class Pointed(Message):
        entry: Entry

    def __init__(self) -> None:
        super().__init__("best_times")
        self._found: tuple[list[Entry], Entry | None] | None = None
        self._fault = ""
        self._loading = BackgroundJob(self, self._show_fault)

    def on_mount(self) -> None:
        self.set_interval(_REFRESH_SECONDS, self._load_if_seen)
        self.load()

    def on_resize(self) -> None:
        self.load()

    def on_click(self, event: events.Click) -> None:
        listed = self._leaders
        if event.button == 1 and event.y < len(listed):
            event.prevent_default()
            self.post_message(self.Pointed(listed[event.y]))

    def watch_leaderboard(self) -> None:
        self._loading.cancel()
        self._found = None

    def _load_if_seen(self) -> None:
        if self.region:
            self.load()

    def load(self) -> None:
        is_current = self.is_attached and self.screen.is_active
        if self.leaderboard and is_current and self.app.account.writer.has_started:
            query = partial(self.app.club.rankings.top_times, self.leaderboard, _MOST_LISTED)
            self._loading.run(query, self._keep)

    def render(self) -> Content:
        if self._found is None:
            return self.broken(Content.styled(self._fault, "$error"))
        lines = []
        leaders, own_best = self._found
        for place, entry in enumerate(self._leaders, 1):
            lines.append(self._row(place_mark(place, 3), player_name(entry.player), entry))
        if not leaders:
            lines.append(Content.styled(tr("No times yet. Set the first!"), "$text-muted"))
        elif own_best and own_best not in self._leaders:
            lines.append(self._row(Content(), tr("Your best"), own_best))
        return self.broken(Content("\n").join(lines))

    @property
    def own_best(self) -> Entry | None:
        return self._found[1] if self._found else None

    @property
    def _leaders(self) -> list[Entry]:
        return self._found[0][: max(self.size.height - 1, 1)] if self._found else []

    def _row(self, mark: Content, name: str, entry: Entry) -> Content:
        is_own = entry.player_id == self.app.account.id
        return ranking_row(mark, name, time_figure(entry.time_ms), self.size.width, is_own=is_own)

    def _show_fault(self, error: Exception) -> None:
        self._found, self._fault = None, tr("The best times cannot be read just now.")
        self.refresh()

    def _keep(self, found: tuple[list[Entry], Entry | None]) -> None:
        if found != self._found:
            self._found, self._fault = found, ""
            self.refresh()
            self.post_message(BoardPanel.Changed())
