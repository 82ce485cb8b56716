"""A player's games, wins and streaks on one leaderboard."""

from typing import NamedTuple

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.rules.ranking import COMPETITIVE


class Totals(NamedTuple):
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, origin: str, assisted: bool, result: str, is_deleted: bool = False) -> "Totals":
        """Practice is not counted.

        Taking help ends a streak, and so does a deleted loss, or either could be used to keep one.
        """
        if origin not in COMPETITIVE:
            return self
        won = result == Result.WON and not assisted
        if is_deleted:
            return self if won else self._replace(streak=0)
        streak = self.streak + 1 if won else 0
        best = max(self.best_streak, streak)
        return Totals(self.games + (not assisted), self.wins + won, streak, best)
