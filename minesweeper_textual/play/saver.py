"""Follows a session's events, and gets its games into the database without holding up play."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Lock, Timer

from minesweeper_textual import storage
from minesweeper_textual.engine.moves import ASSISTS
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.play import events
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.live_game import Custody, LiveGame
from minesweeper_textual.rules.entries import Standing
from minesweeper_textual.rules.races import Turn
from minesweeper_textual.storage.errors import Fault, StorageError
from minesweeper_textual.storage.values import EndedGame, GameCopy, Hold, Holder

HANDOVER_SECONDS = 2.5
"""How long a claim waits for the window in which the clock runs. That one may have been killed."""
_POLL_SECONDS = 0.05
_SECONDS_TO_SHOW_A_MOVE = 0.4
"""In a race, where others watch. Quick moves share one save, and none competes with painting."""


class Saver:
    """It only reads games. What it learns goes to the three callbacks, on the session's thread."""

    def __init__(
        self,
        account: Account,
        turn: Turn | None,
        on_hold: Callable[[LiveGame, Hold], None],
        on_result: Callable[[LiveGame, Standing | None], None],
        on_repeat: Callable[[LiveGame], None],
    ) -> None:
        self._account, self._writer, self._turn = account, account.writer, turn
        self._on_hold, self._on_result, self._on_repeat = on_hold, on_result, on_repeat
        self._window = secrets.token_hex(8)
        self._in_hand: LiveGame | None = None
        self._saved_uid = ""
        self._sending = Lock()
        self._soon: Timer | None = None

    def follow(self, event: events.Event) -> None:
        match event:
            case events.GameOpened(game):
                self._in_hand = game
                self._check_daily(game)
            case events.Moved(game) if game.rules.is_race:
                if not self._soon:
                    self._soon = Timer(_SECONDS_TO_SHOW_A_MOVE, self._save, [game])
                    self._soon.start()
            case events.Moved(game, move) if game.uid != self._saved_uid or move.action in ASSISTS:
                self._save(game)
                self._check_daily(game)
            case events.ClockSwitched(game) if not game.rules.is_race:
                self._save(game)
                self._check_daily(game)
            case events.GameEnded(game):
                self._record(game)

    def claim(self, game: LiveGame, then: Callable[[Hold], None]) -> None:
        """Take the game over from whichever window had it."""

        def take_over() -> Hold:
            deadline = time.monotonic() + HANDOVER_SECONDS
            while True:
                if turn := self._turn:
                    hold = write(storage.rounds.take_run, turn, self._window)
                else:
                    hold = write(storage.saves.claim, copy, may_wait=time.monotonic() < deadline)
                if hold.holder is not Holder.ANOTHER_WINDOW:
                    return hold
                time.sleep(_POLL_SECONDS)

        copy, write = GameCopy(self._window, game.uid, game.record), self._account.write
        self._writer.ask(take_over, then)

    def save_waiting_moves(self) -> None:
        if (soon := self._soon) and self._in_hand:
            soon.cancel()
            self._save(self._in_hand)

    def heartbeat(self) -> None:
        """Save a clock that could be stopped. Otherwise, look whether the game is still ours."""
        game = self._in_hand
        if game and _is_daily_attempt(game) and self._is_repeat_despite_a_fault(game):
            self._writer.tell(self._on_repeat, game)
        if not (game and game.is_under_way and game.custody is Custody.HELD):
            return
        if game.is_running and not game.rules.is_race:
            self._save(game)
        elif self._soon:
            self.save_waiting_moves()
        elif self._writer.is_idle:
            with suppress(StorageError):  # nothing is waiting to be written
                read = self._account.database.read
                if game.run_id:
                    holder = read(storage.rounds.holder_of, self._window, game.run_id)
                else:
                    holder = read(storage.saves.holder_of, self._window, game.uid)
                if holder is not Holder.THIS_WINDOW:
                    self._writer.tell(self._on_hold, game, Hold(holder))

    def _save(self, game: LiveGame) -> None:
        if not (self._account.keeps_unfinished_games or game.rules.is_race):
            return
        with self._sending:
            self._saved_uid, self._soon = game.uid, None
            is_running = game.is_running
            copy = GameCopy(self._window, game.uid, game.record_if_stopped, is_running, game.run_id)
            # Checked after the snapshot, so that a snapshot never has the move that ended the game.
            if game.is_under_way:
                self._account.send(copy, partial(self._on_hold, game))

    def _record(self, game: LiveGame) -> None:
        assert game.ended_at is not None
        ended = EndedGame(
            game.uid, game.record, game.ended_at, window=self._window, run_id=game.run_id
        )
        then = None if game.rules.is_race else partial(self._on_result, game)
        with self._sending:
            self._account.send(ended, then)

    def _check_daily(self, game: LiveGame) -> None:
        if _is_daily_attempt(game):
            self._writer.ask(
                partial(self._account.read, storage.daily.is_repeat, game.uid, game.record),
                lambda is_repeat: self._on_repeat(game) if is_repeat else None,
            )

    def _is_repeat_despite_a_fault(self, game: LiveGame) -> bool:
        """During one, ``_check_daily`` waits behind writes, and the first attempt may be one."""
        if not (error := self._writer.error) or game.ended_at:
            return False
        ended = (each for each in self._account.waiting_writes() if isinstance(each, EndedGame))
        if any(each.uid != game.uid and each.record.layout == game.setup.layout for each in ended):
            return True
        with suppress(StorageError):
            if error.fault is not Fault.UNREACHABLE:  # To try would hold up the next save.
                return self._account.read(storage.daily.is_repeat, game.uid, game.record)
        return False


def _is_daily_attempt(game: LiveGame) -> bool:
    return game.rules.may_be_ranked and game.setup.origin is Origin.DAILY
