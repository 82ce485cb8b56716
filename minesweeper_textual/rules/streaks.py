"""A player's games, wins and streaks on one leaderboard."""

from typing import NamedTuple

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.rules.ranking import COMPETITIVE


class Totals(NamedTuple):
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, origin: str, assisted: bool, result: str) -> "Totals":
        """Practice is not counted. Taking help ends a streak, or it could be used to keep one."""
        if origin not in COMPETITIVE:
            return self
        won = result == Result.WON and not assisted
        streak = self.streak + 1 if won else 0
        best = max(self.best_streak, streak)
        return Totals(self.games + (not assisted), self.wins + won, streak, best)
