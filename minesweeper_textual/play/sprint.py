"""A Sprint in progress. It is stored as it goes, so that however it ends, what was solved stays."""

import secrets
from threading import Lock

from minesweeper_textual.coach.series import SERIES
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.sprint import Judged, SprintScore
from minesweeper_textual.storage.values import SprintRun

_SEEDS = 10**12
"""Too many to search for the one that gave the first position, and few enough to paste."""


class LiveSprint:
    def __init__(self, account: Account, seed: int | None = None) -> None:
        """With a ``seed`` it is practice, since its puzzles can be printed."""
        self.uid, self.is_ranked = secrets.token_hex(16), seed is None
        self.score = SprintScore(secrets.randbelow(_SEEDS) if seed is None else seed)
        self.ended_ms: int | None = None
        self._account = account
        account.own_sprints.add(self.uid)
        self._zero: float | None = None
        self._sent, self._sending = 0, Lock()

    @property
    def has_begun(self) -> bool:
        return self._zero is not None

    @property
    def is_running(self) -> bool:
        return self.has_begun and self.ended_ms is None

    @property
    def left_ms(self) -> int:
        return 0 if self.score.is_exhausted else max(self.score.limit_ms - self.time_ms(), 0)

    def time_ms(self, moment: float | None = None) -> int:
        if self._zero is None:
            return 0
        return round(1000 * ((clock.now() if moment is None else moment) - self._zero))

    def answer(self, cell: Cell, moment: float) -> Judged | None:
        """None if it does not count. It goes by the ``moment`` of the click, and not by now."""
        if self.ended_ms is not None:
            return None
        if self._zero is None:
            self._zero = moment
            self._account.writer.heartbeats.append(self._send)
        return self.score.answer(cell, self.time_ms(moment))

    def end(self) -> None:
        if self.is_running:
            self.ended_ms = min(self.time_ms(), self.score.limit_ms)
            self._account.writer.heartbeats.remove(self._send)
            self._send()

    def _send(self) -> None:
        """The writer's heartbeat calls this from another thread, and once more at the exit."""
        with self._sending:
            answers, seed = tuple(self.score.answers), self.score.seed
            if len(answers) > self._sent:
                self._sent = len(answers)
                run = SprintRun(self.uid, SERIES, seed, self.is_ranked, answers, clock.utc_now())
                self._account.send(run)
