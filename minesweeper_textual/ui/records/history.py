"""The player's past games."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.language.labels import result_name, size_name
from minesweeper_textual.language.results import history_cells, rate_figure
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import COMPETITIVE, Leaderboard
from minesweeper_textual.storage.values import Listing, Order
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.records.tab import GamesTab
from minesweeper_textual.ui.records.table import Column
from minesweeper_textual.ui.widgets.action_bar import ActionBar
from minesweeper_textual.ui.widgets.background import BackgroundJob

_KEY_WIDTH = 15
_NOTE_WIDTH = 12
_OTHER_ORIGINS = tuple(
    each for each in Origin if each not in (*COMPETITIVE, Origin.RACE, Origin.IMPORT)
)
_ORIGINS: dict[tuple[Origin, ...], str] = {
    (): gettext_noop("All origins"),
    (Origin.RANDOM,): gettext_noop("random"),
    (Origin.DAILY,): gettext_noop("daily"),
    (Origin.RACE,): gettext_noop("race"),
    (Origin.IMPORT,): gettext_noop("imported"),
    _OTHER_ORIGINS: gettext_noop("other"),
}
_ORDERS = {
    Order.DATE: gettext_noop("By date"),
    Order.TIME: gettext_noop("By time"),
    Order.RATE: gettext_noop("By 3BV/s"),
}


class HistoryTab(GamesTab[Entry]):
    SCOPE, COMMAND = Scope.HISTORY, "history"
    KEPT = ("_listing",)

    def __init__(self, leaderboard: Leaderboard) -> None:
        columns = (
            Column(tr("Ended"), priority=1),
            Column(tr("Board"), is_flexible=True),
            Column(tr("Result")),
            Column(tr("Time"), is_number=True),
            Column("3BV/s", is_number=True, priority=3, unit=" 3BV/s"),
            Column(tr("Note"), priority=2),
        )
        super().__init__(leaderboard, columns)
        self._listing = Listing()
        self._played: list[Leaderboard] = []
        self._filter_bar = ActionBar(name="filters")

    @property
    def leaderboard(self) -> Leaderboard:
        return entry.leaderboard if (entry := self.table.selected) else super().leaderboard

    def above(self) -> Iterable[Widget]:
        return [self._filter_bar]

    def on_mount(self) -> None:
        self._list_games()
        BackgroundJob(self, lambda _: None).run(
            lambda: self.app.club.progress.boards_of(self.app.club.viewer_id), self._played.extend
        )

    def show_kept(self) -> None:
        self._list_games()

    def action_filter_board(self) -> None:
        """Each size that has been played, in any mode."""
        sizes = sorted(
            {each.size for each in self._played}, key=lambda s: (s.area, s.mines, s.width)
        )
        self._list_games(size=next_after(self._listing.size, [None, *sizes]))

    def action_filter_result(self) -> None:
        self._list_games(result=next_after(self._listing.result, [None, *Result]))

    def action_filter_origin(self) -> None:
        self._list_games(origins=next_after(self._listing.origins, list(_ORIGINS)))

    def action_order(self) -> None:
        self._list_games(order=next_after(self._listing.order, list(Order)))

    def _list_games(self, **changes: Any) -> None:
        self._listing = listing = replace(self._listing, **changes)
        self.table.list_rows(partial(self.app.club.games.page, listing))
        size, result = listing.size, listing.result
        labels = {
            "filter_board": size_name(size) if size else tr("All boards"),
            "filter_result": result_name(result) if result else tr("All results"),
            "filter_origin": tr(_ORIGINS[listing.origins]),
            "order": tr(_ORDERS[listing.order]),
        }
        if self.app.client.is_touch:  # of one width, so that none moves from under the finger
            labels = {name: padded(label, _KEY_WIDTH, "centre") for name, label in labels.items()}
        are_on = (size, result, listing.origins, None)
        self._filter_bar.show(
            [
                self.item(*each, is_on=bool(on))
                for each, on in zip(labels.items(), are_on, strict=True)
            ]
        )

    def cells_of(self, row: Entry, place: int) -> tuple[str, ...]:
        """An import is noted by the name in its file."""
        *first, note = history_cells(row)
        is_named = row.origin is Origin.IMPORT and row.player != self.app.account.name
        if is_named:
            whose = Content(tr("by {name}", name=row.player))
            note = whose.truncate(_NOTE_WIDTH, ellipsis=True).plain
        return *first, rate_figure(row), note

    def why_empty(self) -> str:
        if replace(self._listing, order=Order.DATE) != Listing():
            return tr("No game matches these filters.")
        return tr("No games yet.\nEvery game that you win, lose or give up is listed here.")

    def footer_words(self) -> str:
        page, entry = self.table.page, self.table.selected
        if not (page and entry):
            return ""
        return tr(
            "Games {first} to {last}. This one's ID is {id}.",
            first=page.first_place,
            last=page.first_place + len(page.entries) - 1,
            id=entry.id,
        )
