"""One player at one window: the game in hand, and the games set aside."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from minesweeper_textual import storage
from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import NO_CELL, Action, Device
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_record
from minesweeper_textual.play import daily, events
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest, can_be_laid
from minesweeper_textual.play.live_game import Custody, LiveGame, Unstored
from minesweeper_textual.play.notices import (
    DailyCloses,
    Happening,
    Notice,
    TimeAwayCounts,
    UnreadableSave,
)
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.play.saver import Saver
from minesweeper_textual.play.shelf import Shelf, Slot
from minesweeper_textual.rules.entries import Standing
from minesweeper_textual.storage.values import Hold, Holder, PastGame

_GIVE_UP_FREELY_MS = 20_000


class Session:
    """It belongs to the thread that receives its account's news, and calls its listeners there.

    Only ``flush`` and ``close`` wait for the database.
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
        self.notices: list[Notice] = []
        """Whoever shows them clears them."""
        if scripted:
            account.preferences, account.keeps_preferences = Preferences(), False
        self._scripted = scripted
        self._live = partial(LiveGame, hides_board=hides_board)
        self._resumes_when_held = False
        turn = request.race.turn_of(account.id) if request.race else None
        self._saver = Saver(account, turn, self._on_hold, self._on_result, self._on_repeat)
        self._listeners: list[Callable[[events.Event], None]] = [self._saver.follow]
        account.writer.listeners.append(self._on_news)
        account.writer.heartbeats.append(self._saver.heartbeat)
        self._shelf = Shelf(() if request.race else account.saved_games)
        self._open_first_game(request)

    @property
    def preferences(self) -> Preferences:
        return self.account.preferences

    def subscribe(self, listener: Callable[[events.Event], None]) -> None:
        self._listeners.append(listener)

    def unsubscribe(self, listener: Callable[[events.Event], None]) -> None:
        self._listeners.remove(listener)

    @property
    def has_much_to_lose(self) -> bool:
        """Whether giving up the game in hand should take a second press."""
        game = self.game
        is_long = game.is_under_way and game.time_ms() > _GIVE_UP_FREELY_MS
        asks = self.preferences.confirm_giving_up and not self._scripted
        return is_long and asks and game.custody is not Custody.ELSEWHERE

    def ranked_games(self) -> list[str]:
        """The uids of the games under way that could still be ranked, in hand or set aside."""
        is_ranked = self.game.is_under_way and self.game.rules.may_be_ranked
        return [*[self.game.uid] * is_ranked, *self._shelf.ranked()]

    def note_analysis(self) -> None:
        """Log the analysis board as help. A game that is set aside logs it when it is taken up."""
        game = self.game
        is_due = game.uid in self.preferences.analysed_games and game.rules.may_be_ranked
        if is_due and game.is_under_way and game.custody is Custody.HELD:
            game.note(Action.ODDS)
            self._announce(events.ClockSwitched(game))

    def switch(self, request: GameRequest) -> None:
        """Park the game in hand, and take up the one that was asked for."""
        request.resolve(self.preferences)  # a refusal must leave the game in hand
        if request.day:
            daily.check_day(self.account, request.day, self._has_begun_daily)
        self._park()
        self._open(request)

    def new_game(self, request: GameRequest | None = None) -> None:
        """Give up the game in hand for a new one, by default of the same size.

        One that another window holds is not ours to give up, so it comes back instead.
        """
        if self.game.custody is Custody.ELSEWHERE:
            self._park()
        else:
            self.give_up()
        self._open(request or self._another_like_this())
        if self.game.is_paused:
            self.notices = [Happening.BACK_AT_SHELVED_GAME]
        self._announce(events.StatusChanged(self.game))

    def show_ended(self, past: PastGame, standing: Standing) -> None:
        """Put a stored game back on the screen. One that is under way is set aside."""
        if (game := self._live(past.record, past.uid)).board.is_over:
            self._park()
            game.standing, game.ended_at = standing, past.entry.ended_at
            self._take_up(game, is_claimed=True)

    def retry(self) -> None:
        if self.game.board.status is Status.READY:
            raise InputError("This board has not been played yet.")
        if self.game.custody is Custody.ELSEWHERE:
            raise InputError("This game is open in another window.")
        again = replace(self.game.record, origin=Origin.RETRY, moves=(), time_ms=0)
        self.give_up()
        self._take_up(self._live(self._labelled(again)))

    def give_up(self) -> None:
        self._give_up(self.game)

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
        if game.time_ms(moment) >= game.limit_ms:
            self.give_up()
            return []
        if game.would_begin(action, cell) and self.is_out_of_date:
            is_today = game.setup.day == self.account.today
            why = Happening.CLUB_HAS_OWN_DAILY if is_today else Happening.DAY_HAS_CLOSED
            self._open_daily(None, [why])
            return []
        if game.is_under_way and self.account.daily_boards.is_misdealt(game.setup):
            game.leave_its_day()
            self.notices = [Happening.DAILY_WAS_MISDEALT]
        self._enforce_closing(moment)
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
            self._enforce_closing()
            game.resume()
            self._announce(events.ClockSwitched(game))

    @property
    def is_out_of_date(self) -> bool:
        return daily.is_out_of_date(self.account, self.game.setup)

    def refresh_standing(self) -> None:
        """Wins may have been added or deleted since the game in hand got its standing."""

        def keep(standing: Standing | None) -> None:
            game.standing = standing or Unstored.DELETED

        if not isinstance((game := self.game).standing, Unstored):
            read = self.account.database.read
            self.account.writer.ask(lambda: read(storage.results.standing_now, game.uid), keep)

    def flush(self, seconds: float) -> bool:
        """Wait for the database to catch up. Returns whether it did."""
        written = self.account.writer.flush(seconds)
        self.account.writer.run_callbacks()
        return written

    def leave(self, *, is_in_sight: bool = False) -> None:
        """Save the game in hand for the last time, and stop following the database.

        If the board stays ``is_in_sight``, the clock of a ranked game runs on until it is resumed.
        """
        if is_in_sight and self.game.is_running and self.game.rules.may_be_ranked:
            self.game.leave_in_sight()
            self._announce(events.ClockSwitched(self.game))
        self.pause()
        self._saver.save_waiting_moves()
        if self._on_news in (writer := self.account.writer).listeners:
            writer.listeners.remove(self._on_news)
            writer.heartbeats.remove(self._saver.heartbeat)

    def close(self, seconds: float) -> bool:
        """Leave, and close the account's writer. Returns whether all reached the database."""
        self.leave()
        return self.account.writer.close(seconds)

    def _announce(self, event: events.Event) -> None:
        for listener in self._listeners:
            listener(event)

    def _open_first_game(self, request: GameRequest) -> None:
        shelf = self._shelf
        if race := request.race:
            # The board stays covered until ``resume`` has asked the database for it.
            self._live = partial(self._live, limit_ms=race.plan.limit_ms)
            self.game = self._live(Record(race.plan.size, Mode.NO_GUESS, Origin.RACE), race.code)
            self.game.custody = Custody.ELSEWHERE
            return
        if not (request == GameRequest() and self._resume_shelved(self.preferences.special_game)):
            self._open(request)
        if news := shelf.unreadable.keys() - self.preferences.reported_damage:
            self.notices.insert(0, UnreadableSave(shelf.unreadable[min(news)]))
            self.account.prefer(reported_damage=sorted(shelf.unreadable))

    def _another_like_this(self) -> GameRequest:
        record = self.game.record
        keeps_size = not record.day and can_be_laid(record.size, self.preferences.mode)
        return GameRequest(record.size if keeps_size else None, logic=record.logic)

    def _open(self, request: GameRequest) -> None:
        if request.daily:
            self._open_daily(request.day)
            return
        record, notices = request.resolve(self.preferences)
        if not request.layout:
            mode = record.mode if record.logic else request.mode or self.preferences.mode
            self.account.prefer(size=record.size, mode=mode, logic=str(record.logic or ""))
        self._resume_or_begin(self._labelled(record), notices)

    def _open_daily(self, day: date | None, notices: Sequence[Notice] = ()) -> None:
        if not (day or self.account.may_rank_on_daily):
            day, notices = self.account.daily_on_offer, [Happening.DAILY_NEEDS_A_PLAYER]
        record = self.account.daily_boards.record_for(day or self.account.today)
        self._resume_or_begin(replace(record, origin=Origin.LAYOUT) if day else record, notices)

    def _has_begun_daily(self, day: date) -> bool:
        is_in_hand = self.game.is_under_way and self.game.setup.day == day
        return is_in_hand or bool(self._shelf.answer_to(self.account.daily_boards.record_for(day)))

    def _enforce_closing(self, moment: float | None = None) -> DailyCloses | None:
        """Returns the closing of a ranked attempt whose day is over, whether or not it has come."""
        game = self.game
        if not (game.is_under_way and game.rules.may_be_ranked):
            return None
        if (closing := daily.closing_of(self.account, game.setup)) and closing.has_closed:
            game.note(Action.LATE, moment)
            self.notices = [closing]
        return closing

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
        self._take_up(self._live(record, uid))
        return True

    def _take_up(
        self, game: LiveGame, notices: Sequence[Notice] = (), *, is_claimed: bool = False
    ) -> None:
        self.game, self.notices = game, list(notices)
        if not is_claimed:
            self._resumes_when_held = False
            if game.is_paused or game.record.origin is Origin.DAILY:
                self._claim(game)
        if not game.rules.is_race:
            usual = Slot(self.preferences.size, self.preferences.mode, logic=self.preferences.grade)
            self.account.prefer(special_game="" if Slot.of(game.record) == usual else game.uid)
        self._announce(events.GameOpened(game))

    def _claim(self, game: LiveGame) -> None:
        is_new = game.board.status is Status.READY and not game.rules.is_race
        game.custody = Custody.HELD if is_new else Custody.CLAIMING
        self._saver.claim(game, partial(self._settle_claim, game, game.record))
        self._hold_without_database()

    def _settle_claim(self, game: LiveGame, claimed: Record, hold: Hold) -> None:
        """Go on from the stored copy, unless play has gone on meanwhile from the claimed one."""
        if game is not self.game or game.ended_at:
            return
        if hold.holder is Holder.NOBODY:
            self._let_go()
            return
        if hold.saved and game.record == claimed and not game.is_running:
            with suppress(UnreadableRecordError):  # this window's copy then replaces it
                uid, record = hold.saved[0], decode_record(hold.saved[1])
                if (uid, record) != (game.uid, claimed):
                    self._take_up(self._live(record, uid, hold.run_id), is_claimed=True)
        self._hold()

    def _hold(self) -> None:
        game = self.game
        game.custody = Custody.HELD
        self.note_analysis()
        if game.time_away_ms:  # Until this is saved, the time away would go on growing.
            self.notices, game.time_away_ms = [TimeAwayCounts(game.time_away_ms)], 0
            self._announce(events.ClockSwitched(game))
        if game.is_paused and (closing := self._enforce_closing()):
            self.notices = [closing]
        if self._resumes_when_held:
            self.resume()

    def _hold_without_database(self) -> None:
        """Play goes on through a fault, except that only the database knows a round's clock."""
        is_waiting = self.game.custody is Custody.CLAIMING
        if is_waiting and self.account.writer.error and not self.game.rules.is_race:
            self._hold()

    def _on_news(self) -> None:
        self._hold_without_database()
        self._announce(events.StatusChanged(self.game))

    def _on_hold(self, game: LiveGame, hold: Hold) -> None:
        if game is not self.game or not game.is_under_way or game.custody is not Custody.HELD:
            return
        if hold.holder is Holder.NOBODY:
            self._let_go()
        elif hold.holder is Holder.ANOTHER_WINDOW:
            was_running, game.custody = game.is_running, Custody.ELSEWHERE
            game.pause()
            if was_running:  # the other window is waiting for this last copy
                self._announce(events.ClockSwitched(game))
        elif hold.has_forked and game.rules.may_be_ranked and game.is_running:
            self.play(Action.ELSEWHERE)

    def _let_go(self) -> None:
        """The game in hand has ended without this window."""
        if self.game.rules.is_race:
            self.game.give_up()
        else:
            self._open(self._another_like_this())
            self.notices = [Happening.ENDED_ELSEWHERE]

    def _on_result(self, game: LiveGame, standing: Standing | None) -> None:
        game.standing = standing or Unstored.ELSEWHERE
        if standing:
            self._announce(events.ResultStored(game))

    def _on_repeat(self, game: LiveGame) -> None:
        # Once it has ended, its own result may be what was seen.
        if game is self.game and game.custody is Custody.HELD and not game.ended_at:
            game.become_a_repeat()
            self.notices = [Happening.DAILY_IS_REPEAT]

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

    def _labelled(self, record: Record) -> Record:
        return replace(record, origin=Origin.SCRIPT) if self._scripted else record
