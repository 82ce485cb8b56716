"""The Sprint's leaderboards."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from minesweeper_textual import storage
from minesweeper_textual.club.access import Access
from minesweeper_textual.play import clock
from minesweeper_textual.rules.sprint import Period, SprintEntry, SprintScore

_RECENT_RUNS = 30
_STILL_ON = timedelta(seconds=20)


class SprintStanding(NamedTuple):
    """The viewer's, in one period."""

    best: int
    place: int | None
    rows: list[SprintEntry]

    @property
    def next_above(self) -> SprintEntry | None:
        return self.rows[self.place - 2] if self.place and self.place > 1 else None

    def next_to_pass(self, solved: int) -> SprintEntry | None:
        """The lowest player above the viewer whom a run with this score has not passed."""
        above = self.rows[: self.place - 1] if self.place else self.rows
        return next((each for each in reversed(above) if each.solved >= solved), None)


class Sprints(Access):
    def bests(self, period: Period) -> list[SprintEntry]:
        """Each player's best run, in order."""
        return self._bests(self._start_of(period))

    def is_on_elsewhere(self) -> bool:
        """Only answers are stored, so a run in another window is taken to be on just after one."""
        since = clock.utc_now() - _STILL_ON
        uids = self._read(storage.sprints.answered_since, self.viewer_id, since)
        return not self._account.own_sprints.issuperset(uids)

    def bests_since(self, moment: datetime) -> list[SprintEntry]:
        """The runs since then that are their players' best of all time, newest first."""
        found = self._read(storage.sprints.new_bests, moment)
        return [each for each in found if each.is_surely_over(clock.utc_now())]

    def standings(self, other_than: str = "") -> dict[Period, SprintStanding]:
        """Each ``best`` leaves out the run with that uid, so that it can be compared with them."""
        own_id, found = self.viewer_id, {}
        for period in Period:
            since = self._start_of(period)
            rows = self._bests(since)
            place = next((at for at, row in enumerate(rows, 1) if row.player_id == own_id), None)
            best = self._read(storage.sprints.own_best, own_id, since, other_than)
            found[period] = SprintStanding(best, place, rows)
        return found

    def own_score(self, uid: str) -> tuple[SprintScore, bool] | None:
        """Of one of the viewer's runs, with whether it was ranked."""
        run = uid.isalnum() and self._read(storage.sprints.own_run, self.viewer_id, uid)
        return (run.score, run.is_ranked) if run else None

    def recent_scores(self) -> list[int]:
        """The viewer's, oldest first."""
        return self._read(storage.sprints.recent_scores, self.viewer_id, _RECENT_RUNS)

    def link_to(self, seed: int, site: str | None) -> str:
        """To the same puzzles. With no ``site``, the latest server's is used, if there is one."""
        site = site or self._read(storage.races.site)
        return f"{site}puzzles/sprint?seed={seed}" if site else ""

    def _bests(self, since: datetime | None) -> list[SprintEntry]:
        found, now = self._read(storage.sprints.bests, since), clock.utc_now()
        return [each if each.is_surely_over(now) else replace(each, seed=None) for each in found]

    def _start_of(self, period: Period) -> datetime | None:
        return period.start(self._read(storage.club.schedule), clock.utc_now())
