"""What counts as a club's news. It is derived from results, and never stored."""

from datetime import date, datetime
from typing import NamedTuple

from minesweeper_textual.rules.races import ListedRace
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.rivals import Best
from minesweeper_textual.rules.seasons import Month, SeasonRow
from minesweeper_textual.rules.sprint import SprintEntry


class NewBest(NamedTuple):
    """A player's best time on a level, which they have not beaten since."""

    leaderboard: Leaderboard
    best: Best
    earlier_ms: int | None
    """Their best before it. None if it was their first ranked win there."""
    is_record: bool
    """Whether it leads a leaderboard that has other players."""


class DailyWinner(NamedTuple):
    day: date
    best: Best
    winners: int


class SeasonWinner(NamedTuple):
    month: Month
    row: SeasonRow


class NewsItem(NamedTuple):
    at: datetime
    event: NewBest | DailyWinner | SeasonWinner | ListedRace | SprintEntry

    @property
    def is_a_win(self) -> bool:
        """Whether it is about beating the others, and not one's own best."""
        if isinstance(self.event, NewBest):
            return self.event.is_record
        return not isinstance(self.event, SprintEntry)


class Company(NamedTuple):
    """The people who are here now."""

    names: list[str]
    unnamed: int = 0
