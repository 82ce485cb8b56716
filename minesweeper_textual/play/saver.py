"""Follows a session's events, and gets its games into the database without holding up play."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from time import monotonic, sleep
from typing import Any

from minesweeper_textual import storage
from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.moves import ASSISTS
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_record
from minesweeper_textual.play import events
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.live_game import Custody, LiveGame, Unstored
from minesweeper_textual.play.write_queue import WriteQueue
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.values import EndedGame, GameCopy, Holder, Standing

HANDOVER_SECONDS = 2.5
"""How long a claim waits for the window in which the clock runs. That one may have been killed."""
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Claimed:
    game: LiveGame
    newer: tuple[str, Record] | None
    """The uid and record to go on from, if another window has changed the game."""


@dataclass(frozen=True)
class SeenBefore:
    """The player has had this daily attempt's layout in another game."""

    game: LiveGame


@dataclass(frozen=True)
class HoldLost:
    game: LiveGame
    has_ended: bool


@dataclass(frozen=True)
class Placed:
    game: LiveGame
    standing: Standing | Unstored


@dataclass(frozen=True)
class Health:
    error: StorageError | None


Report = Claimed | SeenBefore | HoldLost | Placed | Health


class Saver:
    """Its thread only reads games. What it learns goes to ``report``, for the session to apply."""

    def __init__(self, account: Account, report: Callable[[Report], None]) -> None:
        self._account = account
        self._report = report
        self._window = secrets.token_hex(8)
        self._keeps_saves = not account.identity.is_guest
        self._in_hand: LiveGame | None = None
        self._saved_uid = ""
        self._unstored_results: set[str] = set()
        self._queue = WriteQueue(
            self._heartbeat, lambda error: report(Health(error)), account.load_error
        )
        if account.is_remembered:
            self._queue.submit(account.remember_as_last_name)

    def follow(self, event: events.Event) -> None:
        match event:
            case events.GameOpened(game):
                self._in_hand = game
                self._check_daily(game)
            case events.Moved(game, move) if game.uid != self._saved_uid or move.action in ASSISTS:
                self._save(game)
                self._check_daily(game)
            case events.ClockSwitched(game):
                self._save(game)
                self._check_daily(game)
            case events.GameEnded(game):
                self._record(game)
            case events.PreferencesChanged(changes) if self._keeps_saves:
                self._queue.submit(partial(self._store_preferences, changes))

    def claim(self, game: LiveGame) -> None:
        """Take the game over from whichever window had it. The answer is a report."""
        self._queue.submit(partial(self._claim, game, game.record))

    def look_up_standing(self, game: LiveGame) -> None:
        def look_up() -> None:
            standing = self._account.database.read(storage.results.standing_now, game.uid)
            self._report(Placed(game, standing or Unstored.DELETED))

        self._queue.submit(look_up, ("standing", game.uid))

    def submit(self, job: Callable[[], None], key: str) -> None:
        """Another part's write, made in turn and tried again like the saver's own."""
        self._queue.submit(job, key)
        self._queue.start()

    def start(self) -> None:
        """Begin writing. It is a step of its own so that it never delays the first frame."""
        self._queue.start()

    def flush(self, seconds: float) -> bool:
        return self._queue.flush(seconds)

    def close(self, seconds: float) -> bool:
        """An unstored result is worth waiting out a lock or an outage for, up to a point."""
        queue, deadline = self._queue, monotonic() + seconds
        while not (written := queue.flush(deadline - monotonic())):
            may_pass = queue.error and queue.error.may_soon_pass and not queue.is_stopped
            if not (self._unstored_results and may_pass) or monotonic() > deadline:
                break
            sleep(_POLL_SECONDS)
        queue.stop()
        return written

    def _heartbeat(self) -> None:
        if (game := self._in_hand) and game.is_under_way and game.custody is Custody.HELD:
            if game.is_running:
                self._save(game)
            elif self._keeps_saves:
                with suppress(StorageError):  # nothing is waiting to be written
                    holder = self._account.database.read(
                        storage.saves.holder_of, self._window, game.uid
                    )
                    self._report_unless_held(game, holder)

    def _save(self, game: LiveGame) -> None:
        if game.is_under_way and self._keeps_saves:
            self._saved_uid = game.uid
            self._queue.submit(partial(self._store_unfinished, game), ("save", game.uid))

    def _check_daily(self, game: LiveGame) -> None:
        def check() -> None:
            if self._account.read(storage.daily.is_repeat, game.uid, game.record):
                self._report(SeenBefore(game))

        if game.rules.may_be_ranked and game.record.origin is Origin.DAILY:
            self._queue.submit(check)

    def _record(self, game: LiveGame) -> None:
        ended_at = game.ended_at or datetime.now(UTC)
        ended = EndedGame(game.uid, game.record, game.statistics, ended_at, window=self._window)
        self._unstored_results.add(game.uid)
        self._queue.submit(partial(self._store_result, game, ended))
        if game.board.status is Status.LOST:
            self._queue.submit(partial(self._store_verdict, game))

    def _claim(self, game: LiveGame, record: Record) -> None:
        copy, deadline = GameCopy(self._window, game.uid, record), monotonic() + HANDOVER_SECONDS
        while True:
            claim = self._account.write(storage.saves.claim, copy, may_wait=monotonic() < deadline)
            if claim.holder is not Holder.ANOTHER_WINDOW:
                break
            sleep(_POLL_SECONDS)
        newer = None
        if claim.saved:
            with suppress(UnreadableRecordError):  # this window's copy then replaces it
                newer = claim.saved[0], decode_record(claim.saved[1])
        if self._report_unless_held(game, claim.holder):
            is_changed = newer != (game.uid, record)
            self._report(Claimed(game, newer if is_changed else None))

    def _store_unfinished(self, game: LiveGame) -> None:
        is_running, copy = game.is_running, GameCopy(self._window, game.uid, game.record_if_stopped)
        if not game.board.is_over:  # asked after the snapshot, which so holds no last move
            holder = self._account.write(storage.saves.save_game, copy, is_running=is_running)
            self._report_unless_held(game, holder)

    def _store_result(self, game: LiveGame, ended: EndedGame) -> None:
        try:
            standing = self._account.write(storage.results.record_game, ended)
        except StorageError:
            raise  # and it is tried again
        except Exception:
            self._report(Placed(game, Unstored.FAILED))
            raise
        self._unstored_results.discard(game.uid)
        self._report(Placed(game, standing or Unstored.ELSEWHERE))

    def _store_verdict(self, game: LiveGame) -> None:
        self._account.database.write(storage.results.set_loss_verdict, game.uid, game.loss.verdict)

    def _store_preferences(self, changes: dict[str, Any]) -> None:
        self._account.write(storage.players.update_preferences, changes)

    def _report_unless_held(self, game: LiveGame, holder: Holder) -> bool:
        """Returns whether this window holds the game."""
        if holder is not Holder.THIS_WINDOW:
            self._report(HoldLost(game, has_ended=holder is Holder.NOBODY))
        return holder is Holder.THIS_WINDOW
