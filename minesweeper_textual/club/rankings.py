"""The leaderboards."""

from dataclasses import dataclass, field

from minesweeper_textual import storage
from minesweeper_textual.club.access import Access
from minesweeper_textual.club.pages import PAGE_SIZE, Page
from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.rivals import Overall, overall_of
from minesweeper_textual.rules.seasons import Attempt
from minesweeper_textual.rules.streaks import Totals
from minesweeper_textual.storage.values import Ranking


@dataclass(frozen=True)
class LeaderboardPage(Page[Entry | Attempt]):
    """After its last win, a day's whole table lists everyone else who began."""

    totals: Totals = field(default_factory=Totals)
    """The viewer's, on the leaderboard."""
    leaders: tuple[Entry, ...] = ()
    """The first three, whichever page this is."""
    played: tuple[Leaderboard, ...] = ()
    """Every size and mode that anyone has played."""


class Rankings(Access):
    def wins(self, ranking: Ranking, limit: int, offset: int = 0) -> list[Entry]:
        return self._read(storage.rankings.ranked_wins, ranking, limit, offset)

    def ids(self, ranking: Ranking, limit: int) -> list[int]:
        return self._read(storage.rankings.ranked_ids, ranking, limit)

    def page(
        self, ranking: Ranking, number: int, *, own: bool = False, showing_uid: str = ""
    ) -> LeaderboardPage:
        """The page of that ``number``, or else the one that shows a ranked game."""
        assert ranking.leaderboard is not None
        own_id, leaderboard = self.viewer_id, ranking.leaderboard
        standing = self._read(storage.results.standing_now, showing_uid) if showing_uid else None
        if standing and standing.rank:
            number = (standing.rank - 1) // PAGE_SIZE
        ranking = ranking._replace(player_id=own_id) if own else ranking
        entries, others = self.wins(ranking, PAGE_SIZE + 1, number * PAGE_SIZE), []
        is_filtered = own or ranking.no_flag or ranking.since
        if leaderboard.day and not is_filtered and len(entries) <= PAGE_SIZE:
            others = self._read(storage.daily.unranked_attempts, leaderboard.day)
        return LeaderboardPage(
            [*entries[:PAGE_SIZE], *others],
            number,
            len(entries) > PAGE_SIZE,
            standing.game_id if standing else None,
            self._read(storage.rankings.totals, own_id, leaderboard),
            tuple(self.wins(ranking, 3) if number else entries[:3]),
            tuple(self._read(storage.rankings.leaderboards_played)),
        )

    def top_times(self, leaderboard: Leaderboard, count: int) -> tuple[list[Entry], Entry | None]:
        """The best time of each of the fastest players, and the viewer's own."""
        own = self.wins(Ranking(leaderboard, player_id=self.viewer_id), 1)
        return self.wins(Ranking(leaderboard, best_per_player=True), count), next(iter(own), None)

    def overall(self, mode: Mode) -> Overall:
        own_id, boards = self.viewer_id, [Leaderboard(size, mode) for size in LEVELS.values()]
        return overall_of(
            {each.size: self._read(storage.rankings.bests, each) for each in boards}, own_id
        )
