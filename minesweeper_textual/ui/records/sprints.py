"""The best Sprints of today, this week or all time."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.club.pages import STANDINGS_PAGE, Page
from minesweeper_textual.language import sprint as words
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.sprint import Period, SprintEntry
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.records.lists import ListScreen
from minesweeper_textual.ui.records.table import Column
from minesweeper_textual.ui.routes import BestSprints, Seed, Sprint
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item
from minesweeper_textual.ui.widgets.podium import Podium

_COMMANDS = {Period.TODAY: "today", Period.WEEK: "this_week", Period.ALL: "all_time"}


class BestSprintsScreen(ListScreen[BestSprints, SprintEntry]):
    SCOPE, TAB = Scope.BEST_SPRINTS, "best_sprints"

    def __init__(self, place: BestSprints) -> None:
        super().__init__(place)
        self._periods, self._podium = ActionBar(name="levels"), Podium()
        self._rows: list[SprintEntry] = []

    @property
    def _period(self) -> Period:
        return Period(self.place.period) if self.place.period in list(Period) else Period.TODAY

    def columns(self) -> Sequence[Column]:
        def cell(index: int, row: SprintEntry) -> str | Content:
            text = words.entry_cells(row)[index]
            return text if index else self.lit_if_own(row, text)

        figures = (
            Column(title, partial(cell, index), is_number=True, priority=index)
            for index, title in enumerate(words.entry_titles())
        )
        return self.rank_column(), self.player_column(), *figures

    def controls(self) -> Iterable[Widget]:
        return [self._periods]

    def body(self) -> Iterable[Widget]:
        return [Vertical(self._podium, self.list_panel)]

    def commands(self) -> Actions:
        periods = {name: period for period, name in _COMMANDS.items()} | {
            "next_board": next_after(self._period, list(Period)),
            "previous_board": next_after(self._period, list(Period), -1),
        }
        return {
            **super().commands(),
            **{name: partial(self.change, period=period) for name, period in periods.items()},
            "sprint": lambda: self.app.navigator.open(Sprint()),
            "same_puzzles": self._try_same_puzzles,
        }

    def keys(self) -> dict[str, str]:
        same = {"same_puzzles": tr("Same puzzles")} if self.table.selected else {}
        return {"sprint": tr("Run a Sprint"), **same, **self.copy_key(), **self.page_keys()}

    def load(self) -> None:
        def read(number: int) -> Page[SprintEntry]:
            self._rows = self.app.club.sprints.bests(period)
            return Page.of(self._rows, number, STANDINGS_PAGE)

        period = self._period
        self._periods.show(
            [
                Item(name, words.period_name(it), is_on=it is period)
                for it, name in _COMMANDS.items()
            ]
        )
        self.list_panel.show_title(words.sprint_title(period))
        self.table.list_rows(read)

    def on_paged_table_shown(self) -> None:
        self._podium.show([(each.player, str(each.solved)) for each in self._rows], tr("solved"))

    def why_empty(self) -> tuple[str, str]:
        return words.no_sprints(self._period), "sprint"

    def note_words(self) -> str:
        return self.own_place(self._rows)

    def title_to_copy(self) -> str:
        return words.sprint_title(self._period)

    def figures_to_copy(self, row: SprintEntry) -> Sequence[str]:
        return [tr("{count} solved", count=row.solved)]

    def _try_same_puzzles(self) -> None:
        if (row := self.table.selected) and row.seed:
            self.app.navigator.open(Sprint(Seed(int(row.seed))))
        elif row:
            self.say(tr("That run may still be going. Its puzzles open in a few minutes."))
