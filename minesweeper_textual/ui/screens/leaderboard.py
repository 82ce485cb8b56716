"""The leaderboard screen, with a view for each difficulty."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, time, timedelta

from textual.app import ComposeResult
from textual.containers import Vertical

from minesweeper_textual.analysis.statistics import seconds
from minesweeper_textual.play.announce import score_cells, totals_in_words
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage import rankings, results
from minesweeper_textual.storage.entries import Entry, Leaderboard
from minesweeper_textual.storage.rankings import Ranking
from minesweeper_textual.ui.keymap import Scope
from minesweeper_textual.ui.screens.board_tabs import BoardTabs
from minesweeper_textual.ui.screens.dialog import ConfirmDialog, name_dialog
from minesweeper_textual.ui.screens.game_list import PAGE_SIZE, Column, GameListScreen, Page
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item
from minesweeper_textual.ui.widgets.line import Line

_FILTERS = {
    "only_mine": "Mine",
    "best_per_player": "Best per player",
    "no_flag": "No-flag",
    "this_week": "This week",
}


class LeaderboardScreen(BoardTabs, GameListScreen):
    SCOPE = Scope.LEADERBOARD
    COLUMNS = (
        Column("Rank", 5, is_number=True),
        Column("Player", 0),
        Column("Time", 8, is_number=True),
        Column("3BV", 4, is_number=True),
        Column("3BV/s", 5, is_number=True),
        Column("Eff.", 4, is_number=True),
        Column("Input", 8),
        Column("Date", 10),
    )

    def __init__(self, board: Leaderboard, session: Session) -> None:
        """It opens on the row of the game in hand, if that was ranked."""
        BoardTabs.__init__(self, board)
        GameListScreen.__init__(self, session)
        self._latest_uid = session.game.uid
        self._heading = Line(name="heading")
        self._filter_bar = ActionBar(name="filters")
        self._filters: set[str] = set()
        self._by_rate = False

    def compose(self) -> ComposeResult:
        yield from (self.menu_bar, self._heading, self._filter_bar)
        yield Vertical(self.table, self.empty, classes="list")
        yield from (self.footer, self.key_bar)

    def loader(self, page_number: int) -> Callable[[], Page]:
        account, board, ranking = self.app.account, self.board, self._ranking()
        latest, self._latest_uid = self._latest_uid, ""

        def load() -> Page:
            read = account.database.read
            standing = read(results.standing_now, latest) if latest else None
            number = (standing.rank - 1) // PAGE_SIZE if standing and standing.rank else page_number
            self.played = read(rankings.leaderboards_played)
            return Page(
                read(rankings.ranked_wins, ranking, PAGE_SIZE + 1, number * PAGE_SIZE),
                totals_in_words(account.name, account.read(rankings.totals, board)),
                number,
                standing.game_id if standing else None,
            )

        return load

    def cells(self, entry: Entry, place: int) -> Sequence[str]:
        return str(place), *score_cells(entry)

    def empty_words(self) -> str:
        if self._filters:
            return "No ranked win matches these filters."
        return f"No ranked wins on {self.board} yet.\nWin it without help, and your time is here."

    def show_bars(self) -> None:
        self.menu_bar.show_board(self.board, Item("help", "Help"), Item("back", "Back"))
        self._heading.show(f"Best times: {self.board}")
        sort = self.item("sort", "By 3BV/s" if self._by_rate else "By time")
        filters = [
            self.item(name, label, is_on=name in self._filters) for name, label in _FILTERS.items()
        ]
        self._filter_bar.show([sort, *filters])
        pages = {"previous_page": "Earlier", "next_page": "More"} if self.has_pages else {}
        self.show_keys(
            review="Review", mode="Mode", **pages, rename="Name", delete="Delete", back="Back"
        )

    def board_changed(self) -> None:
        self.load(0)

    def action_sort(self) -> None:
        self._by_rate = not self._by_rate
        self.load(0)

    def perform(self, command: str, moment: float | None = None) -> None:
        if command in _FILTERS:
            self._filters ^= {command}
            self.load(0)
        else:
            super().perform(command, moment)

    def action_rename(self) -> None:
        self.app.push_screen(name_dialog(self.app), lambda _: self.refresh_page())

    def action_delete(self) -> None:
        account, entry = self.app.account, self.selected
        if entry is None or entry.player_id != account.id:
            self.footer.show("You can delete only your own entries.")
            return

        def delete(agreed: bool | None) -> None:
            if agreed:
                self.errands.run(
                    lambda: account.write(results.delete_game, entry.id),
                    lambda _: self.refresh_page(),
                )

        question = f"Delete your win in {seconds(entry.time_ms)}, and its replay, for good?"
        self.app.push_screen(ConfirmDialog("Delete", question, safe_to_accept=False), delete)

    def _ranking(self) -> Ranking:
        return Ranking(
            self.board,
            by_rate=self._by_rate,
            player_id=self.app.account.id if "only_mine" in self._filters else None,
            best_per_player="best_per_player" in self._filters,
            no_flag="no_flag" in self._filters,
            since=_start_of_week() if "this_week" in self._filters else None,
        )


def _start_of_week() -> datetime:
    """Monday at midnight, local time."""
    today = datetime.now(UTC).astimezone().date()
    return datetime.combine(today - timedelta(days=today.weekday()), time()).astimezone()
