"""One player's game in a round. Its clock never stops, and it is saved as it goes."""

from dataclasses import replace
from threading import Event

from minesweeper_textual import storage
from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import Action, Device
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.races import RunCopy

_SECONDS_BEFORE_SAVING = 0.4
"""So that a save never competes with painting the move, and quick moves share one."""


class RaceGame:
    def __init__(self, session: Session, copy: RunCopy, limit_ms: int) -> None:
        self.copy = copy
        self.game = LiveGame(copy.record)
        self._session, self._limit_ms = session, limit_ms
        self._ended = Event()
        self.game.resume()

    @property
    def has_ended(self) -> bool:
        return self._ended.is_set()

    @property
    def time_left_ms(self) -> int:
        return max(self._limit_ms - self.game.time_ms(), 0)

    def play(self, action: Action, cell: Cell, device: Device, moment: float) -> list[Cell]:
        """Returns the cells that changed. A move past the limit ends the game instead."""
        if self.has_ended or self.game.time_ms(moment) > self._limit_ms:
            self.give_up()
            return []
        changed = self.game.play(action, cell, device, moment)
        if self.game.board.is_over:
            self._ended.set()
        self._session.saver.submit(self._save, self.copy.window)
        return changed

    def give_up(self) -> None:
        if not self.has_ended:
            self.game.give_up()
            self._ended.set()
            self._session.saver.submit(self._save, self.copy.window)

    def _save(self) -> None:
        has_ended, record = self._ended.wait(_SECONDS_BEFORE_SAVING), self.game.record
        board = record.replay()
        self._session.account.database.write(
            storage.rounds.save_run,
            replace(self.copy, record=record),
            statistics_of(record, board),
            has_ended=has_ended or board.is_over,
        )
