"""The player's past games."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.language import columns
from minesweeper_textual.language.labels import result_name, size_name
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import COMPETITIVE, Leaderboard
from minesweeper_textual.storage.values import Listing, Order
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.records.lists import GameListScreen
from minesweeper_textual.ui.records.table import Column
from minesweeper_textual.ui.routes import History
from minesweeper_textual.ui.widgets.action_bar import ActionBar
from minesweeper_textual.ui.widgets.background import BackgroundJob

_KEY_WIDTH = 15
_NOTE_WIDTH = 12
_OTHER_ORIGINS = tuple(
    each for each in Origin if each not in (*COMPETITIVE, Origin.RACE, Origin.IMPORT)
)
_ORIGINS: dict[str, tuple[Origin, ...]] = {
    gettext_noop("random"): (Origin.RANDOM,),
    gettext_noop("daily"): (Origin.DAILY,),
    gettext_noop("race"): (Origin.RACE,),
    gettext_noop("imported"): (Origin.IMPORT,),
    gettext_noop("other"): _OTHER_ORIGINS,
}
_ORDERS = {
    Order.DATE: gettext_noop("By date"),
    Order.TIME: gettext_noop("By time"),
    Order.RATE: gettext_noop("By 3BV/s"),
}


class HistoryScreen(GameListScreen[History, Entry]):
    SCOPE, TAB = Scope.HISTORY, "history"

    def __init__(self, place: History) -> None:
        super().__init__(place if place.origin in _ORIGINS else replace(place, origin=""))
        self._played: list[Leaderboard] = []
        self._filter_bar = ActionBar(name="filters")

    def columns(self) -> Sequence[Column]:
        return (
            Column.of(columns.ENDED),
            Column.of(columns.BOARD, is_flexible=True),
            *map(Column.of, (columns.RESULT, columns.TIME, columns.RATE)),
            Column.of(columns.NOTE, cell=self._note),
        )

    @property
    def leaderboard(self) -> Leaderboard:
        return entry.leaderboard if (entry := self.table.selected) else super().leaderboard

    def above(self) -> Iterable[Widget]:
        return [self._filter_bar]

    def on_mount(self) -> None:
        club = self.app.club
        BackgroundJob(self).run(
            lambda: club.progress.boards_of(club.viewer_id), self._played.extend
        )

    def commands(self) -> Actions:
        place = self.place
        sizes = sorted(
            {each.size for each in self._played}, key=lambda s: (s.area, s.mines, s.width)
        )
        return super().commands() | {
            "filter_board": lambda: self.change(size=next_after(place.size, [None, *sizes])),
            "filter_result": lambda: self.change(result=next_after(place.result, [None, *Result])),
            "filter_origin": lambda: self.change(origin=next_after(place.origin, ["", *_ORIGINS])),
            "order": lambda: self.change(order=next_after(place.order, list(Order))),
        }

    def load(self) -> None:
        size, result, origin = self.place.size, self.place.result, self.place.origin
        listing = Listing(size, None, result, _ORIGINS.get(origin, ()), self.place.order)
        self.table.list_rows(partial(self.app.club.games.page, listing))
        labels = {
            "filter_board": size_name(size) if size else tr("All boards"),
            "filter_result": result_name(result) if result else tr("All results"),
            "filter_origin": tr(origin) if origin else tr("All origins"),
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

    def _note(self, row: Entry) -> str:
        """An import is noted by the name in its file."""
        if row.origin is Origin.IMPORT and row.player != self.app.account.name:
            whose = Content(tr("by {name}", name=row.player))
            return whose.truncate(_NOTE_WIDTH, ellipsis=True).plain
        return columns.NOTE.cell(row)

    def why_empty(self) -> str:
        if self.place.size or self.place.result or self.place.origin:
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
