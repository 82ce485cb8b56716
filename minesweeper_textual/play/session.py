"""One player at one window: the game in hand, and the games set aside."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from queue import SimpleQueue
from typing import Any

from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL, Action, Device
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.play import clock, events, saver
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest, can_be_laid
from minesweeper_textual.play.live_game import Custody, LiveGame, Unstored
from minesweeper_textual.play.notices import Happening, Notice, UnreadableSave
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.play.scores import Scores
from minesweeper_textual.play.shelf import Shelf, Slot
from minesweeper_textual.solver.generator import daily_record
from minesweeper_textual.storage.errors import StorageError

_GIVE_UP_FREELY_MS = 20_000
_CATCH_UP_SECONDS = 0.5


class Session:
    """It belongs to one thread, on which its listeners are called too.

    Only ``flush`` and ``close`` wait for the database. When that has news, ``wake`` is called from
    another thread, and the owner should call ``receive_news``.
    """

    game: LiveGame

    def __init__(
        self,
        account: Account,
        request: GameRequest,
        *,
        hides_board: bool = True,
        scripted: bool = False,
    ) -> None:
        self.account = account
        self.preferences = Preferences() if scripted else account.preferences
        self.notices: list[Notice] = []
        """Whoever shows them clears them."""
        self.storage_error: StorageError | None = account.load_error
        self.wake: Callable[[], object] = lambda: None
        self._hides_board = hides_board
        self._scripted = scripted
        self._resumes_when_held = False
        self._reports: SimpleQueue[saver.Report] = SimpleQueue()
        self.saver = saver.Saver(account, self._report)
        self._listeners: list[Callable[[events.Event], None]] = [self.saver.follow]
        self.scores = Scores(account, self._catch_up)
        self._shelf = Shelf(account.saved_games)
        self._open_first_game(request)

    def subscribe(self, listener: Callable[[events.Event], None]) -> None:
        self._listeners.append(listener)

    def unsubscribe(self, listener: Callable[[events.Event], None]) -> None:
        self._listeners.remove(listener)

    def prefer(self, **changes: Any) -> None:
        before, self.preferences = self.preferences, replace(self.preferences, **changes)
        if not self._scripted and (changed := self.preferences.changes_since(before)):
            self.account.preferences = self.preferences
            self._announce(events.PreferencesChanged(changed))

    @property
    def has_much_to_lose(self) -> bool:
        """Whether giving up the game in hand should take a second press."""
        game = self.game
        is_long = game.is_under_way and game.time_ms() > _GIVE_UP_FREELY_MS
        asks = self.preferences.confirm_giving_up and not self._scripted
        return is_long and asks and game.custody is not Custody.ELSEWHERE

    def switch(self, request: GameRequest) -> None:
        """Park the game in hand, and take up the one that was asked for."""
        request.resolve(self.preferences)  # a refusal must leave the game in hand
        self._park()
        self._open(request)

    def new_game(self, request: GameRequest | None = None) -> None:
        """Give up the game in hand for a new one, by default of the same size."""
        if self.game.custody is not Custody.ELSEWHERE:
            self._give_up(self.game)
        self._open(request or self._another_like_this())
        if self.game.is_paused:
            self.notices = [Happening.BACK_AT_SHELVED_GAME]
        self._announce(events.StatusChanged(self.game))

    def retry(self) -> None:
        if self.game.board.status is Status.READY:
            raise InputError("This board has not been played yet.")
        if self.game.custody is Custody.ELSEWHERE:
            raise InputError("This game is open in another window.")
        again = replace(self.game.record, origin=Origin.RETRY, moves=(), time_ms=0)
        self._give_up(self.game)
        self._take_up(self._live(self._labelled(again)))

    def play(
        self,
        action: Action,
        cell: Cell = NO_CELL,
        device: Device = Device.KEYBOARD,
        moment: float | None = None,
    ) -> list[Cell]:
        """Make a move in the game in hand, and return the cells that changed."""
        game = self.game
        if game.custody is not Custody.HELD:
            raise InputError("This game is open in another window.")
        if action is Action.UNDO and game.rules.may_take_help and game.board.status is Status.LOST:
            return self._undo_loss()
        if game.would_begin(action, cell) and self._is_out_of_date(game.record):
            self._open_daily([Happening.DAY_HAS_CLOSED])
            return []
        changed = game.play(action, cell, device, moment)
        self._announce(events.Moved(game, game.board.moves[-1], changed))
        if game.board.is_over:
            self._announce(events.GameEnded(game))
        return changed

    def pause(self) -> None:
        self._resumes_when_held = False
        if self.game.is_running and self.game.rules.may_pause:
            self.game.pause()
            self._announce(events.ClockSwitched(self.game))

    def resume(self) -> None:
        """Start the clock, as soon as this window holds the game."""
        game = self.game
        if game.custody is Custody.ELSEWHERE:
            self._claim(game)
            self._announce(events.StatusChanged(game))
        self._resumes_when_held = game.custody is Custody.CLAIMING
        if game.is_paused and game.custody is Custody.HELD:
            game.resume()
            self._announce(events.ClockSwitched(game))

    def refresh_standing(self) -> None:
        """Wins may have been added or deleted since the game in hand was placed."""
        if not isinstance(self.game.standing, Unstored):
            self.saver.look_up_standing(self.game)

    def receive_news(self) -> None:
        while not self._reports.empty():
            match self._reports.get():
                case saver.Health(error):
                    self.storage_error = error
                    if error and self.game.custody is Custody.CLAIMING:
                        self._hold(self.game)  # play goes on without the database
                case saver.Placed(game, standing):
                    is_new, game.standing = game.standing is Unstored.NOT_YET, standing
                    if is_new and not isinstance(standing, Unstored):
                        self._announce(events.ResultStored(game))
                case saver.Claimed() as claimed if claimed.game is self.game:
                    self._settle_claim(claimed)
                case saver.SeenBefore(game) if game is self.game and game.custody is Custody.HELD:
                    self._make_a_repeat(game)
                case saver.HoldLost(game, has_ended) if game is self.game and game.is_under_way:
                    self._let_go(has_ended=has_ended)
            self._announce(events.StatusChanged(self.game))

    def flush(self, seconds: float) -> bool:
        """Wait for the database to catch up. Returns whether it did."""
        written = self.saver.flush(seconds)
        self.receive_news()
        return written

    def close(self, seconds: float) -> bool:
        """Save the game in hand. Returns whether everything reached the database in time."""
        self.pause()
        written = self.saver.close(seconds)
        self.receive_news()
        return written

    def _announce(self, event: events.Event) -> None:
        for listener in self._listeners:
            listener(event)

    def _report(self, report: saver.Report) -> None:
        self._reports.put(report)
        self.wake()

    def _open_first_game(self, request: GameRequest) -> None:
        shelf = self._shelf
        if not (request == GameRequest() and self._resume_shelved(self.preferences.special_game)):
            self._open(request)
        if news := shelf.unreadable.keys() - self.preferences.reported_damage:
            self.notices.insert(0, UnreadableSave(shelf.unreadable[min(news)]))
            self.prefer(reported_damage=sorted(shelf.unreadable))

    def _another_like_this(self) -> GameRequest:
        record = self.game.record
        keeps_size = not record.day and can_be_laid(record.size, self.preferences.mode)
        return GameRequest(record.size if keeps_size else None, logic=record.logic)

    def _open(self, request: GameRequest) -> None:
        if request.daily:
            self._open_daily()
            return
        record, notices = request.resolve(self.preferences)
        if not request.layout:
            self.prefer(size=record.size, mode=request.mode or self.preferences.mode)
        self._resume_or_begin(self._labelled(record), notices)

    def _open_daily(self, notices: Sequence[Notice] = ()) -> None:
        self._resume_or_begin(daily_record(clock.utc_today()), notices)

    def _resume_or_begin(self, wanted: Record, notices: Sequence[Notice]) -> None:
        while uid := self._shelf.answer_to(wanted):
            if self._resume_shelved(uid):
                return
        for uid in self._shelf.displaced_by(wanted):
            if record := self._shelf.take(uid):
                self._give_up(self._live(record, uid))
        self._take_up(self._live(wanted), notices)

    def _resume_shelved(self, uid: str) -> bool:
        """Returns whether there was such a game."""
        if (record := self._shelf.take(uid)) is None:
            return False
        self.game = game = self._live(record, uid)
        if game.board.is_over:  # version 1.0 could save a game between its last move and its result
            self._announce(events.GameEnded(game))
            self._open(self._another_like_this())
        else:
            self._take_up(game)
        return True

    def _take_up(
        self, game: LiveGame, notices: Sequence[Notice] = (), *, is_claimed: bool = False
    ) -> None:
        self.game, self.notices = game, list(notices)
        if not is_claimed:
            self._resumes_when_held = False
            if game.is_paused or game.record.origin is Origin.DAILY:
                self._claim(game)
        usual = Slot(self.preferences.size, self.preferences.mode)
        self.prefer(special_game="" if Slot.of(game.record) == usual else game.uid)
        self._announce(events.GameOpened(game))

    def _claim(self, game: LiveGame) -> None:
        must_wait = game.is_paused and not self.storage_error
        game.custody = Custody.CLAIMING if must_wait else Custody.HELD
        self.saver.claim(game)

    def _settle_claim(self, claimed: saver.Claimed) -> None:
        game = claimed.game
        if game.board.is_over:
            return
        if claimed.newer:
            uid, record = claimed.newer
            game = self._live(record, uid)
            self._take_up(game, is_claimed=True)
        self._hold(game)

    def _make_a_repeat(self, game: LiveGame) -> None:
        if not game.board.is_over:  # its own result may be what was seen
            game.become_a_repeat()
            self.notices = [Happening.DAILY_IS_REPEAT]

    def _hold(self, game: LiveGame) -> None:
        game.custody = Custody.HELD
        if self._resumes_when_held:
            self.resume()

    def _let_go(self, *, has_ended: bool) -> None:
        if has_ended:
            self._open(self._another_like_this())
            self.notices = [Happening.ENDED_ELSEWHERE]
        elif self.game.custody is Custody.HELD:
            self.game.custody = Custody.ELSEWHERE
            self.game.pause()

    def _undo_loss(self) -> list[Cell]:
        """The loss is already recorded, so play goes on as a new game that shares its past."""
        continued = self._live(replace(self.game.record, origin=Origin.UNDONE_LOSS))
        changed = continued.play(Action.UNDO)
        self._take_up(continued, [Happening.LOSS_UNDONE])
        self._announce(events.Moved(continued, continued.board.moves[-1], changed))
        return changed

    def _park(self) -> None:
        self.pause()
        if self.game.is_under_way:
            self._shelf.put(self.game.uid, self.game.record)

    def _give_up(self, game: LiveGame) -> None:
        if game.is_under_way:
            game.give_up()
            self._announce(events.GameEnded(game))

    def _is_out_of_date(self, record: Record) -> bool:
        """Once its day is over, a daily board's replays are open to all."""
        return record.origin is Origin.DAILY and record.day != clock.utc_today()

    def _catch_up(self) -> None:
        """Unlike the rest of the session, this may be called from any thread."""
        if not self.storage_error:
            self.saver.flush(_CATCH_UP_SECONDS)

    def _live(self, record: Record, uid: str | None = None) -> LiveGame:
        return LiveGame(record, uid, hides_board=self._hides_board)

    def _labelled(self, record: Record) -> Record:
        return replace(record, origin=Origin.SCRIPT) if self._scripted else record
