"""The player's past games."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.language import columns
from minesweeper_textual.language.labels import size_name
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import COMPETITIVE, Leaderboard
from minesweeper_textual.storage.values import Listing, Order
from minesweeper_textual.ui.input.commands import COMMANDS, Actions, Scope
from minesweeper_textual.ui.records.lists import GameListScreen
from minesweeper_textual.ui.records.table import Column
from minesweeper_textual.ui.routes import History
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item
from minesweeper_textual.ui.widgets.background import BackgroundJob

_NOTE_WIDTH = 12
_OTHER_ORIGINS = tuple(
    each for each in Origin if each not in (*COMPETITIVE, Origin.RACE, Origin.IMPORT)
)
_ORIGINS: dict[str, tuple[Origin, ...]] = {
    "random": (Origin.RANDOM,),
    "daily": (Origin.DAILY,),
    "race": (Origin.RACE,),
    "imported": (Origin.IMPORT,),
    "other": _OTHER_ORIGINS,
}
_KINDS = {
    "": gettext_noop("All kinds of game"),
    "random": gettext_noop("Ordinary games"),
    "daily": gettext_noop("Daily boards"),
    "race": gettext_noop("Races"),
    "imported": gettext_noop("Imported games"),
    "other": gettext_noop("Practice boards"),
}
_RESULTS = {
    "": gettext_noop("Won and lost"),
    Result.WON: gettext_noop("Wins"),
    Result.LOST: gettext_noop("Losses"),
    Result.ABANDONED: gettext_noop("Abandoned games"),
    "all": gettext_noop("All results"),
}
_ORDERS = {
    Order.DATE: gettext_noop("By date"),
    Order.TIME: gettext_noop("By time"),
    Order.RATE: gettext_noop("By 3BV/s"),
}
_MARKS = {
    Result.WON: ("✓", "bold $success"),
    Result.LOST: ("✗", "$error"),
    Result.ABANDONED: ("-", "$text-muted"),
}
_FIELDS = {
    "filter_board": "size",
    "filter_result": "result",
    "filter_origin": "origin",
    "order": "order",
}
"""The field of the route that each command chooses."""


class HistoryScreen(GameListScreen[History, Entry]):
    SCOPE, TAB = Scope.HISTORY, "history"

    def __init__(self, place: History) -> None:
        origin, result = (
            place.origin * (place.origin in _ORIGINS),
            place.result * (place.result in _RESULTS),
        )
        super().__init__(replace(place, origin=origin, result=result))
        self._title = ""
        self._played: list[Leaderboard] = []
        self._filter_bar = ActionBar(name="filters")

    def columns(self) -> Sequence[Column]:
        return (
            Column.of(columns.RESULT, cell=_result),
            Column.of(columns.BOARD, cell=_board, is_flexible=True),
            *map(Column.of, (columns.MODE, columns.TIME, columns.RATE)),
            Column.of(columns.NOTE, cell=self._note),
            Column.of(columns.WHEN, priority=1),
        )

    @property
    def leaderboard(self) -> Leaderboard:
        return entry.leaderboard if (entry := self.table.selected) else super().leaderboard

    def controls(self) -> Iterable[Widget]:
        """A touch screen has no room for them, and uses the Filter key."""
        return [] if self.app.client.is_touch else [self._filter_bar]

    def own_keys(self) -> dict[str, str]:
        return ({"delete": tr("Delete")} if self.table.selected else {}) | {"filters": tr("Filter")}

    def on_mount(self) -> None:
        club = self.app.club
        BackgroundJob(self).run(
            lambda: club.progress.boards_of(club.viewer_id), self._played.extend
        )

    def commands(self) -> Actions:
        return {
            **super().commands(),
            **{command: partial(self._ask_choice, command) for command in _FIELDS},
            "filters": lambda: self.ask(tr("Filter"), self._chosen, self._ask_choice),
            "clear_filters": lambda: self.change(size=None, result="", origin=""),
        }

    def load(self) -> None:
        place, chosen = self.place, self._chosen
        result = next((each for each in Result if each == place.result), None)
        origins = _ORIGINS.get(place.origin, ())
        listing = Listing(place.size, None, result, origins, place.order, not place.result)
        self.table.list_rows(partial(self.app.club.games.page, listing))
        on = [
            each
            for each, field in _FIELDS.items()
            if getattr(place, field) != getattr(History, field)
        ]
        self._filter_bar.show(
            [Item(each, f"{chosen[each]} ▼", is_on=each in on) for each in chosen]
        )
        self._title = " · ".join([tr("My games"), *(chosen[each] for each in on)])

    def on_paged_table_shown(self) -> None:
        page, span = self.table.page, ""
        if page and page.entries:
            last = page.first_place + len(page.entries) - 1
            span = tr("Games {first} to {last}", first=page.first_place, last=last)
        self.list_panel.show_title(self._title, span)

    def _choices(self, field: str) -> Mapping[Any, str]:
        if field == "size":
            sizes = {each.size for each in self._played} | {self.place.size}
            in_order = sorted(filter(None, sizes), key=lambda s: (s.area, s.mines, s.width))
            return {None: tr("All boards"), **{each: size_name(each) for each in in_order}}
        tables: dict[str, Mapping[Any, str]] = {
            "result": _RESULTS,
            "origin": _KINDS,
            "order": _ORDERS,
        }
        return {choice: tr(label) for choice, label in tables[field].items()}

    @property
    def _chosen(self) -> dict[str, str]:
        """The label of each command's present choice."""
        return {
            command: self._choices(field)[getattr(self.place, field)]
            for command, field in _FIELDS.items()
        }

    def _ask_choice(self, command: str) -> None:
        field, title = _FIELDS[command], tr(COMMANDS[command].label)
        self.ask(title, self._choices(field), lambda choice: self.change(**{field: choice}))

    def _note(self, row: Entry) -> str:
        """An import is noted by the name in its file."""
        if row.origin is Origin.IMPORT and row.player != self.app.account.name:
            whose = Content(tr("by {name}", name=row.player))
            return whose.truncate(_NOTE_WIDTH, ellipsis=True).plain
        return columns.NOTE.cell(row)

    def why_empty(self) -> tuple[str, str]:
        if self.place.size or self.place.result not in ("", "all") or self.place.origin:
            return tr("No game matches these filters."), "clear_filters"
        return tr("No games yet.\nEvery game that you win or lose is listed here."), "play_board"


def _result(row: Entry) -> Content:
    mark, style = _MARKS[row.result]
    return Content.styled(f"{mark} {columns.RESULT.cell(row)}", style)


def _board(row: Entry) -> str:
    day = row.leaderboard.day
    return tr("Daily {day}", day=format(day, "%m-%d")) if day else size_name(row.leaderboard.size)
