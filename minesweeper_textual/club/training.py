"""A player's profile: how they do on each pattern, in lessons, Sprints and games."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from statistics import median

from minesweeper_textual import storage
from minesweeper_textual.analysis.pattern_use import PatternUse, patterns_used
from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.club.access import Access
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_record
from minesweeper_textual.rules.training import RECENT_ANSWERS, Attempt, Profile, Skill
from minesweeper_textual.storage.values import Listing

_PROFILED_GAMES, _LATEST_GAMES = 20, 10
_STUDIED_AFTER_A_GAME = 3
"""It is few, since the player may have begun the next one."""
_LEAST_COST_MS = 2000


class Training(Access):
    def profile(self) -> Profile:
        """Of the games, it takes in only those that have been studied."""
        own_id = self.viewer_id
        attempts = self._read(storage.training.recent_answers, own_id)
        due = self._read(storage.lessons.due_dates, own_id)
        games = self._read(storage.training.recent_games, own_id, _PROFILED_GAMES)
        for game in games:
            for pattern, use in (game.uses or {}).items():
                attempts[pattern].append(Attempt(game.ended_at, use.is_right, use.pause_ms))
        costs = _costs(game.uses for game in games[:_LATEST_GAMES])
        return {
            pattern: Skill(_latest(attempts[pattern]), due.get(pattern), costs[pattern])
            for pattern in Pattern
        }

    def study_games(self, is_wanted: Callable[[], bool], most: int = _PROFILED_GAMES) -> bool:
        """Run the solver over the recent games that it has not seen. Returns whether it did."""
        games = self._read(storage.training.recent_games, self.viewer_id, _PROFILED_GAMES)
        new = [game.id for game in games if game.uses is None][:most]
        for game_id in filter(lambda _: is_wanted(), new):
            uses = {}
            with suppress(UnreadableRecordError):
                uses = patterns_used(
                    decode_record(self._read(storage.training.record_data, game_id))
                )
            self._write(storage.training.keep_uses, game_id, uses)
        return bool(new)

    def advice_after(self, game_id: int, is_wanted: Callable[[], bool]) -> Pattern | None:
        """After a loss or a slow win, the pattern that has cost the most in the latest games."""
        own_id = self.viewer_id
        if not self._is_disappointing(own_id, game_id):
            return None
        self.study_games(is_wanted, _STUDIED_AFTER_A_GAME)
        games = self._read(storage.training.recent_games, own_id, _LATEST_GAMES)
        worst = _costs(game.uses for game in games).most_common(1)
        return next((pattern for pattern, cost_ms in worst if cost_ms >= _LEAST_COST_MS), None)

    def _is_disappointing(self, own_id: int, game_id: int) -> bool:
        """A win is slow if it took longer than the median of the last few on its board."""
        if (game := self._read(storage.entries.by_id, own_id, [game_id]).get(game_id)) is None:
            return False
        if game.result is not Result.WON:
            return True
        listing = Listing(game.leaderboard.size, game.leaderboard.mode, Result.WON)
        wins = self._read(storage.history.ended_games, own_id, _LATEST_GAMES + 1, 0, listing)
        times = [each.time_ms for each in wins if each.id != game_id]
        return bool(times) and game.time_ms > median(times)


def _costs(games: Iterable[dict[Pattern, PatternUse] | None]) -> Counter[Pattern]:
    costs = Counter[Pattern]()
    for uses in filter(None, games):
        costs.update({pattern: use.cost_ms for pattern, use in uses.items()})
    return costs


def _latest(attempts: list[Attempt]) -> list[Attempt]:
    """Answers from before version 2.0 have no date, and are the oldest."""
    oldest_first = sorted(attempts, key=lambda each: each.at.timestamp() if each.at else 0)
    return oldest_first[-RECENT_ANSWERS:]
