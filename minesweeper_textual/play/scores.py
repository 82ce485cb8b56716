"""The service that screens and commands ask about ended games. Its methods may be slow."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Generic, TypeVar

from minesweeper_textual import storage
from minesweeper_textual.analysis.verdicts import MISTAKES
from minesweeper_textual.engine.position import Position
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_record
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.seasons import Attempt
from minesweeper_textual.rules.streaks import Totals
from minesweeper_textual.storage.values import HOST, Entry, Listing, PastGame, Ranking

if TYPE_CHECKING:
    from minesweeper_textual.coach.exercises import Exercise

Row = TypeVar("Row")

PAGE_SIZE, STANDINGS_PAGE = 100, 30
_READ_AT_ONCE = 500
_DRILLED_GAMES = 50
_DRILL_LENGTH = 10
_MOST_DRILLED_FROM_ONE_GAME = 3


@dataclass(frozen=True)
class Page(Generic[Row]):
    entries: list[Row]
    number: int = 0
    has_more: bool = False
    wanted_id: int | None = None
    """The game that this page was chosen to show."""
    size: int = field(default=PAGE_SIZE, kw_only=True)

    @classmethod
    def of(cls, rows: list[Row], number: int, size: int = PAGE_SIZE) -> "Page[Row]":
        start = number * size
        return cls(rows[start : start + size], number, len(rows) > start + size, size=size)

    @property
    def first_place(self) -> int:
        return self.number * self.size + 1


@dataclass(frozen=True)
class LeaderboardPage(Page[Entry | Attempt]):
    """After its last win, a day's whole table lists everyone else who began."""

    totals: Totals = field(default_factory=Totals)
    """This player's, on the leaderboard."""
    leader: Entry | None = None
    played: tuple[Leaderboard, ...] = ()
    """Every size and mode that anyone has played."""


class Scores:
    def __init__(self, account: Account) -> None:
        self._account = account
        self._database = account.database

    def ranked_wins(self, ranking: Ranking, limit: int, offset: int = 0) -> list[Entry]:
        return self._database.read(storage.rankings.ranked_wins, ranking, limit, offset)

    def ranked_ids(self, ranking: Ranking, limit: int) -> list[int]:
        return self._database.read(storage.rankings.ranked_ids, ranking, limit)

    def ended_ids(self, listing: Listing, limit: int, *, own: bool) -> list[int]:
        self._settle_races()
        if own:
            return self._account.read(storage.history.ended_ids, listing, limit)
        return self._database.read(storage.history.ended_ids, None, listing, limit)

    def entries(self, ids: list[int], on_damage: Callable[[int], object]) -> Iterator[Entry]:
        """A few at a time, so that a long list is never all in memory."""
        for start in range(0, len(ids), _READ_AT_ONCE):
            found = self._database.read(
                storage.entries.by_id, HOST, few := ids[start : start + _READ_AT_ONCE]
            )
            for game_id in few:
                if game_id in found:
                    yield found[game_id]
                else:
                    on_damage(game_id)

    def leaderboard_page(
        self, ranking: Ranking, number: int, *, own: bool = False, showing_uid: str = ""
    ) -> LeaderboardPage:
        """The page of that ``number``, or else the one that shows a ranked game."""
        assert ranking.leaderboard is not None
        self._account.catch_up()
        read = self._database.read
        standing = read(storage.results.standing_now, showing_uid) if showing_uid else None
        if standing and standing.rank:
            number = (standing.rank - 1) // PAGE_SIZE
        totals = self._account.read(storage.rankings.totals, ranking.leaderboard)
        ranking = replace(ranking, player_id=self._account.id) if own else ranking
        entries = self.ranked_wins(ranking, PAGE_SIZE + 1, number * PAGE_SIZE)
        others, day = [], ranking.leaderboard and ranking.leaderboard.day
        is_filtered = own or ranking.no_flag or ranking.since
        if day and not is_filtered and len(entries) <= PAGE_SIZE:
            others = read(storage.daily.unranked_attempts, day)
        return LeaderboardPage(
            [*entries[:PAGE_SIZE], *others],
            number,
            len(entries) > PAGE_SIZE,
            standing.game_id if standing else None,
            totals,
            next(iter(self.ranked_wins(ranking, 1) if number else entries), None),
            tuple(read(storage.rankings.leaderboards_played)),
        )

    def top_times(self, leaderboard: Leaderboard, count: int) -> tuple[list[Entry], Entry | None]:
        """The best time of each of the fastest players, and this player's own."""
        self._account.catch_up()
        leaders = self.ranked_wins(Ranking(leaderboard, best_per_player=True), count)
        own = self.ranked_wins(Ranking(leaderboard, player_id=self._account.id), 1)
        return leaders, next(iter(own), None)

    def history_page(self, listing: Listing, number: int) -> Page[Entry]:
        self._account.catch_up()
        self._settle_races()
        entries = self._account.read(
            storage.history.ended_games, PAGE_SIZE + 1, number * PAGE_SIZE, listing
        )
        return Page(entries[:PAGE_SIZE], number, len(entries) > PAGE_SIZE)

    def leaderboards_played(self) -> list[Leaderboard]:
        """With today's daily, for a player who has ever won one."""
        played = self._account.read(storage.rankings.leaderboards_played)
        today = self._account.today
        has_dailies = self._account.read(storage.daily.streak, today).best
        return played + [Leaderboard.daily(today)] * bool(has_dailies)

    def past_game(self, game_id: int) -> PastGame:
        return self._account.read(storage.history.past_game, game_id, clock.utc_now())

    def is_own(self, entry: Entry | Attempt) -> bool:
        return entry.player_id == self._account.id

    def own_entries(self, ids: list[int]) -> list[Entry]:
        return self._account.read(storage.history.own_entries, ids)

    def delete(self, ids: list[int]) -> None:
        self._account.write(storage.results.delete_games, ids)

    def fastest_win(self, *leaderboards: Leaderboard) -> PastGame | None:
        """This player's, ranked or imported."""
        game_id = self._account.read(storage.history.fastest_id, leaderboards)
        return self.past_game(game_id) if game_id else None

    def recent_mistakes(self) -> "list[Exercise]":
        """A drill's worth, newest first."""
        from minesweeper_textual.analysis.review import Review  # not needed for a first frame

        self._account.catch_up()
        # By position, since a game that went on after an undo repeats its lost self's mistakes.
        found: dict[Position, Exercise] = {}
        for data in self._account.read(storage.history.recent_records, _DRILLED_GAMES):
            with suppress(UnreadableRecordError):
                review = Review.analysed(decode_record(data))
                latest = review.steps_judged(MISTAKES)[::-1][:_MOST_DRILLED_FROM_ONE_GAME]
                found |= {each.position: each for each in map(review.exercise, latest)}
            if len(found) >= _DRILL_LENGTH:
                break
        return list(found.values())[:_DRILL_LENGTH]

    def awaiting_race(self) -> str | None:
        """The code of a race in which this player's clock is running."""
        return self._account.read(storage.races.awaiting) if self._account.id else None

    def _settle_races(self) -> None:
        from minesweeper_textual.play.races import Races  # not needed for a first frame

        Races(self._account).settle_all()
