"""The screens of the Records that list players or games."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import ClassVar, Generic

from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.language.chat import standings_text
from minesweeper_textual.language.labels import leaderboard_name, player_name, seconds
from minesweeper_textual.language.results import whose_outcome
from minesweeper_textual.language.translation import sentences, tr, trc
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.seasons import Attempt
from minesweeper_textual.storage.values import PastGame
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.look.text import place_mark
from minesweeper_textual.ui.records.empty import Empty
from minesweeper_textual.ui.records.preview import Preview
from minesweeper_textual.ui.records.screen import Place, RecordsScreen
from minesweeper_textual.ui.records.table import Column, Listed, PagedTable, Row
from minesweeper_textual.ui.screens.confirm import confirm
from minesweeper_textual.ui.screens.copy import copy_and_show
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import Panel

_PREVIEW_WIDTHS = (26, 38, 64)
"""Each has room for a whole level: Beginner, Intermediate and Expert."""


class ListScreen(RecordsScreen[Place], Generic[Place, Row]):
    """A panel with a table in it, or words in its place when it is empty or has failed."""

    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self.table: PagedTable[Row] = PagedTable(self.columns())
        self.empty, self.note = Empty(), Line(name="footer", grows=True)
        self.list_panel = Panel("", self.table, self.empty, self.note, classes="list")

    def columns(self) -> Sequence[Column]:
        raise NotImplementedError

    def why_empty(self) -> tuple[str, str]:
        """The words, and the command that would fill the list."""
        raise NotImplementedError

    def note_words(self) -> str:
        return ""

    def commands(self) -> Actions:
        own: Actions = {"player": self._open_player, "copy_standings": self._copy_standings}
        return super().commands() | self.table.commands() | own

    def title_to_copy(self) -> str:
        raise NotImplementedError

    def figures_to_copy(self, row: Row) -> Sequence[str]:
        """What follows the place and the name, in a ranking that is copied as text."""
        raise NotImplementedError

    def copy_key(self) -> dict[str, str]:
        return {"copy_standings": tr("Copy")} if self.table.selected else {}

    def _copy_standings(self) -> None:
        if not ((page := self.table.page) and page.entries):
            self.say(tr("There are no standings to copy yet."))
            return
        rows = (
            [
                place * (not isinstance(row, Attempt)),
                player_name(row.player),
                *self.figures_to_copy(row),
            ]
            for place, row in enumerate(page.entries, page.first_place)
        )
        copy_and_show(self.app, standings_text(self.title_to_copy(), rows))

    def page_keys(self) -> dict[str, str]:
        page = self.table.page
        earlier = {"previous_page": tr("Page up")} if page and page.number else {}
        return earlier | ({"next_page": tr("More")} if page and page.has_more else {})

    def rank_column(self) -> Column:
        return Column(tr("Rank"), self.rank_of, is_number=True)

    def rank_of(self, row: Row) -> Content:
        """A daily's only winner is given no place."""
        is_own, page = row.player_id == self.app.account.id, self.table.page
        is_alone = is_own and page and len(page.entries) == 1 and not page.number
        is_placed = not (isinstance(row, Attempt) or (is_alone and _is_daily(row)))
        return place_mark(self.table.place_of(row), 3) if is_placed else Content("-")

    def player_column(self) -> Column:
        def name(row: Listed) -> Content:
            return self.lit_if_own(row, player_name(row.player))

        return Column(tr("Player"), name, is_flexible=True, is_player=True)

    def lit_if_own(self, row: Listed, cell: str) -> Content:
        is_own = row.player_id == self.app.account.id
        return Content.styled(cell, "bold $accent") if is_own else Content(cell)

    def own_place(self, rows: Sequence[Listed]) -> str:
        places = (at for at, row in enumerate(rows, 1) if row.player_id == self.app.account.id)
        place = next(places, None)
        return (
            tr("You are {place} of {all}.", place=place, all=len(rows))
            if place and rows[1:]
            else ""
        )

    def open_row(self) -> None:
        self._open_player()

    def follow_names(self) -> None:
        self.table.refresh_page()

    def on_screen_resume(self) -> None:
        self.table.refresh_page()

    def on_data_table_row_selected(self) -> None:
        if self.is_active:
            self.open_row()

    def on_paged_table_shown(self) -> None:
        self.empty.display = not self.table.display
        self.empty.show(*self.why_empty())
        self.say(self.note_words())
        self.update_keys()

    def on_paged_table_failed(self, message: PagedTable.Failed) -> None:
        self.empty.display, words = not self.table.display, self.app.describe(message.error)
        self.empty.show(words)
        self.say(words * self.table.display)

    def say(self, notice: str) -> None:
        """Under the list, since a toast would cover the buttons beside it."""
        self.note.display = bool(notice)
        self.note.show(notice)

    def _open_player(self) -> None:
        if row := self.table.selected:
            page = routes.PlayerPage(self.leaderboard, self.place.compare, player=row.player_id)
            self.app.navigator.open(page)


class GameListScreen(ListScreen[Place, Row]):
    """A list of games, and beside it a preview of the chosen one."""

    LIST_WIDTH: ClassVar[int] = 76
    """What the list keeps before the preview may grow."""

    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self.preview = Preview()
        self.preview.display = False

    def body(self) -> Iterable[Widget]:
        return self.list_panel, self.preview

    def own_keys(self) -> dict[str, str]:
        return {}

    def keys(self) -> dict[str, str]:
        if not self.table.selected:
            return self.own_keys()
        review = {"review": tr("Review")}
        if not self.app.client.is_touch:  # There, the preview's buttons are enough.
            review |= {"watch_game": trc("a replay", "Watch"), "chase": tr("Ghost")}
        compare = {"compare": tr("With this") if self.place.compare else tr("Compare")}
        return review | compare | self.page_keys() | self.own_keys()

    def commands(self) -> Actions:
        return super().commands() | {
            "review": self.open_row,
            "watch_game": lambda: self._pick(self._play_back),
            "chase": lambda: self._pick(self._chase),
            "compare": self._compare,
            "delete": self._delete,
        }

    def on_resize(self) -> None:
        self.fit_preview()

    def fit_preview(self) -> None:
        self.preview.styles.width = "100%" if self.size.width < 60 else self.preview_width

    @property
    def preview_width(self) -> int:
        room = self.size.width - self.LIST_WIDTH
        return max(filter(room.__ge__, self.preview_widths()), default=_PREVIEW_WIDTHS[0])

    def preview_widths(self) -> Sequence[int]:
        return _PREVIEW_WIDTHS

    def on_paged_table_shown(self) -> None:
        self._follow_cursor()

    def on_paged_table_failed(self, message: PagedTable.Failed) -> None:
        self.preview.display &= self.table.display

    def on_data_table_row_highlighted(self) -> None:
        if self.table.page:
            self.say(self.note_words())
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        self.preview.display = (row := self.table.selected) is not None
        if isinstance(row, Entry | Attempt):
            self.preview.follow(row)

    def open_row(self) -> None:
        self._pick(lambda game: self.app.navigator.open(routes.GameReview(game.replay)))

    def _pick(self, then: Callable[[PastGame], object]) -> None:
        if isinstance(entry := self.table.selected, Entry):
            self.with_game(entry.id, then)
        elif entry:
            self.say(tr("Only a ranked win can be opened from here."))

    def _chase(self, game: PastGame) -> None:
        if game.entry.result is Result.WON:
            self.app.account.prefer(ghost=str(game.entry.id))
            self.app.navigator.open(routes.Play(replace(game.entry.leaderboard, day=None)))
        else:
            self.say(tr("Only a win can be raced as a ghost."))

    def _play_back(self, game: PastGame) -> None:
        self.app.navigator.open(routes.GameReview(game.replay, 0, autoplay=True))

    def _compare(self) -> None:
        """The first choice is noted at once, so that a quick second one finds it."""

        def compare(game: PastGame) -> None:
            self.job.run(read_first, lambda first: go_on(first, game))

        def read_first() -> PastGame | None:
            with suppress(InputError):  # It may have been deleted since, and this one replaces it.
                return self.app.club.games.get(first_id)
            return None

        def go_on(first: PastGame | None, game: PastGame) -> None:
            if not self.is_active:
                return
            self._mark_to_compare(None if first else game.entry.id)
            if first:
                self.say("")
                self.app.navigator.open(routes.Comparison(first.replay, game.replay))
            else:
                ask_for_another(game)

        def ask_for_another(game: PastGame) -> None:
            if self.place.compare == game.entry.id:
                chosen = whose_outcome(game.replay)
                self.say(tr("{game}. Choose another game, and then “With this”.", game=chosen))

        first_id, entry = self.place.compare or 0, self.table.selected
        if isinstance(entry, Entry) and first_id in (0, entry.id):
            self._mark_to_compare(entry.id)
            self._pick(ask_for_another)
        else:
            self._pick(compare)

    def _mark_to_compare(self, game_id: int | None) -> None:
        """On the lists beneath too, so that the choice outlasts a player's page."""
        for screen in self.app.screen_stack:
            if isinstance(screen, RecordsScreen):
                screen.place = replace(screen.place, compare=game_id)
                screen.update_keys()

    def _delete(self) -> None:
        entry = self.table.selected
        if not (isinstance(entry, Entry) and entry.player_id == self.app.account.id):
            self.say(tr("You can delete only your own games."))
            return

        def delete() -> None:
            if self.place.compare == entry.id:
                self._mark_to_compare(None)
            deletion = partial(self.app.club.games.delete, [entry.id])
            BackgroundJob(self).run(deletion, lambda _: self.table.refresh_page())

        question = tr(
            "Delete this game of {time} on {board}, and its replay, for good?",
            time=seconds(entry.time_ms),
            board=leaderboard_name(entry.leaderboard),
        )
        if entry.ranked and entry.leaderboard.day:
            question = sentences(question, tr("That day then leaves your streak and the season."))
        confirm(self.app, tr("Delete"), question, delete)


def _is_daily(row: Row) -> bool:
    return isinstance(row, Entry) and bool(row.leaderboard.day)
